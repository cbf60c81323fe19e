//! The app on a platform whose clock moves only when a test moves it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use super::platform::{HouseStore, Photo, Resident, Speaker, Street};
use super::*;
use crate::cue::Cue;
use crate::house::neighbourhood::Neighbourhood;
use crate::input::Speed;
use crate::jobs::{Jobs, OnDemand};
use crate::seed::Seed;
use crate::show::{Options, Show};
use crate::storyboard::SceneName;

#[derive(Default)]
struct Machine {
    clock: Cell<Duration>,
    /// How much of the clock each tick uses up.
    tick_cost: Cell<Duration>,
    /// Every tick that a speaker has sounded.
    heard: RefCell<Vec<u64>>,
    /// Whether the latest speaker is muted.
    muted: Cell<bool>,
}

impl Platform for Rc<Machine> {
    fn now(&self) -> Duration {
        self.clock.get()
    }

    fn jobs(&self) -> Arc<dyn Jobs> {
        Arc::new(OnDemand)
    }

    fn open_speaker(&self, silent: bool) -> Box<dyn Speaker> {
        self.muted.set(silent);
        Box::new(Listener { machine: Rc::clone(self), began: None, muted: silent })
    }

    fn open_houses(&self) -> Box<dyn HouseStore> {
        unreachable!("no house has loaded, so none can be played again")
    }

    fn open_street(&self) -> Box<dyn Street> {
        Box::new(LoadingStreet)
    }
}

struct Listener {
    machine: Rc<Machine>,
    began: Option<Duration>,
    muted: bool,
}

impl Speaker for Listener {
    fn seconds(&mut self) -> f64 {
        let now = self.machine.now();
        (now - *self.began.get_or_insert(now)).as_secs_f64()
    }

    fn hear(&mut self, show: &Show, _cues: &[Cue]) {
        self.machine.heard.borrow_mut().push(show.tick());
        self.machine.clock.update(|now| now + self.machine.tick_cost.get());
    }

    fn toggle_music(&mut self) {
        self.muted = !self.muted;
        self.machine.muted.set(self.muted);
    }

    fn is_muted(&self) -> bool {
        self.muted
    }

    fn leave(&mut self) {}
}

/// It has one house, which never arrives.
struct LoadingStreet;

impl Street for LoadingStreet {
    fn around(&mut self, _plot: usize) -> Arc<Neighbourhood> {
        Arc::new(Neighbourhood { count: 1, ..Neighbourhood::default() })
    }

    fn id_at(&self, _plot: usize) -> Option<HouseId> {
        None
    }

    fn read_residents(&mut self, _residents: &mut Vec<Resident>) -> Option<f32> {
        Some(0.0)
    }

    fn export(&mut self, _plot: usize) {}

    fn save_photo(&mut self, _photo: Photo) {}

    fn news(&mut self) -> Option<String> {
        None
    }
}

/// The first four seconds of a title, after its first frame.
struct Screening {
    app: App,
    machine: Rc<Machine>,
}

impl Screening {
    fn start(compo: bool) -> Self {
        let machine = Rc::new(Machine::default());
        let options = Options { scene: Some(SceneName::Title), ..Options::new(Seed(1)) };
        let mut run = Run::new(options, Rc::new(Rc::clone(&machine)), None).unwrap();
        run.end = 480;
        let player = Player::new(run, PlayerConfig { compo, mute: false, ask_speed: false });
        let mut screening = Self { app: App::play(player), machine };
        screening.wait(0.0);
        screening
    }

    /// Lets time pass, and then lets the app settle over a few frames. False once it has closed.
    fn wait(&mut self, seconds: f64) -> bool {
        self.machine.clock.update(|now| now + Duration::from_secs_f64(seconds));
        (0..3).all(|_| self.frame())
    }

    fn frame(&mut self) -> bool {
        self.app.frame(16.0 / 9.0, Quality::Low).is_some()
    }

    fn ticks(&self) -> usize {
        self.machine.heard.borrow().len()
    }
}

#[test]
fn every_tick_is_sounded_once_however_the_frames_fall() {
    let mut screening = Screening::start(false);
    for (seconds, ticks) in [(0.0625, 7), (0.0625, 15), (2.875, 360)] {
        assert!(screening.wait(seconds));
        assert_eq!(screening.ticks(), ticks);
    }
    assert!(!screening.wait(60.0), "it closes at the end");
    assert_eq!(*screening.machine.heard.borrow(), Vec::from_iter(1..=480));
}

#[test]
fn a_slow_machine_gets_a_frame_before_it_has_caught_up() {
    let mut screening = Screening::start(false);
    screening.machine.tick_cost.set(Duration::from_millis(30));
    screening.machine.clock.set(Duration::from_secs(3));
    assert!(screening.frame());
    assert_eq!(screening.ticks(), 7, "a fifth of a second's worth");
}

#[test]
fn the_big_screen_waits_in_black_at_both_ends_and_ignores_b() {
    let mut screening = Screening::start(true);
    screening.app.key(Key::Letter('b'));
    for (seconds, ticks) in [(0.5, 0), (0.5, 0), (1.0, 120), (3.0, 480), (0.5, 480)] {
        assert!(screening.wait(seconds));
        assert_eq!(screening.ticks(), ticks);
    }
    assert!(!screening.wait(0.5));
}

#[test]
fn the_street_pauses_the_film_and_hands_back_its_sound_as_it_was() {
    let mut screening = Screening::start(false);
    for (muted, ticks) in [(true, 120), (false, 240)] {
        screening.wait(1.0);
        screening.app.key(Key::Letter('m'));
        screening.app.key(Key::Letter('b'));
        screening.wait(60.0);
        assert!(screening.app.uses_mouse() && screening.machine.muted.get());
        assert!(screening.app.text('b', false));
        screening.wait(0.0);
        assert!(!screening.app.uses_mouse());
        assert_eq!((screening.machine.muted.get(), screening.ticks()), (muted, ticks));
    }
}

#[test]
fn a_key_pressed_just_before_the_window_closes_still_counts() {
    let Screening { mut app, .. } = Screening::start(false);
    app.key(Key::Letter('o'));
    assert_eq!(app.into_film().unwrap().stop().show.speed(), Speed::Fast);
}
