//! The app on a platform whose clock moves only when a test moves it.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::Vec2;

use super::platform::{Change, HouseStore, Photo, Resident, Speaker, Street};
use super::*;
use crate::cue::Cue;
use crate::draw::{Overlay, Timeline};
use crate::house::neighbourhood::Neighbourhood;
use crate::input::{Input, Speed};
use crate::jobs::Jobs;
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
    rests: Cell<usize>,
    /// Whether the latest speaker is muted.
    muted: Cell<bool>,
    workers: Arc<Workers>,
}

/// They leave jobs to whoever wants the result, unless the test has them take jobs on and dawdle.
#[derive(Default)]
struct Workers(Mutex<Option<Vec<Work>>>);

type Work = Box<dyn FnOnce() + Send>;

impl Workers {
    fn dawdle(&self) {
        *self.0.lock().unwrap() = Some(Vec::new());
    }

    fn finish(&self) {
        let taken_on = self.0.lock().unwrap().take();
        taken_on.into_iter().flatten().for_each(|work| work());
    }
}

impl Jobs for Workers {
    fn start(&self, work: Work) {
        if let Some(taken_on) = &mut *self.0.lock().unwrap() {
            taken_on.push(work);
        }
    }
}

impl Platform for Rc<Machine> {
    fn now(&self) -> Duration {
        self.clock.get()
    }

    fn jobs(&self) -> Arc<dyn Jobs> {
        self.workers.clone()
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

    fn rest(&mut self) {
        self.machine.rests.update(|count| count + 1);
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

    fn change(&mut self, _plot: usize, _change: Change) {}

    fn is_changing(&self) -> bool {
        false
    }

    fn news(&mut self) -> Option<String> {
        None
    }
}

/// The first four seconds of a scene, after its first frame.
struct Screening {
    app: App,
    /// The latest frame's.
    overlay: Overlay,
    machine: Rc<Machine>,
}

impl Screening {
    fn start(compo: bool) -> Self {
        Self::of(SceneName::Title, compo)
    }

    fn of(scene: SceneName, compo: bool) -> Self {
        Self::until(scene, compo, 480)
    }

    fn until(scene: SceneName, compo: bool, end: u64) -> Self {
        let machine = Rc::new(Machine::default());
        let options = Options { scene: Some(scene), ..Options::new(Seed(1)) };
        let mut run = Run::new(options, Rc::new(Rc::clone(&machine)), None).unwrap();
        run.end = end;
        machine.workers.dawdle();
        let player = Player::new(run, PlayerConfig { compo, mute: false, ask_speed: false });
        let mut screening = Self { app: App::play(player), overlay: Overlay::new(1.0), machine };
        screening.wait(0.0);
        screening
    }

    /// Lets time pass, and then lets the app settle over a few frames. False once it has closed.
    fn wait(&mut self, seconds: f64) -> bool {
        self.machine.clock.update(|now| now + Duration::from_secs_f64(seconds));
        (0..3).all(|_| self.frame())
    }

    fn frame(&mut self) -> bool {
        let list = self.app.frame(16.0 / 9.0, Quality::Low);
        list.map(|list| self.overlay = list.overlay).is_some()
    }

    fn stir(&mut self) {
        for at in [Vec2::ZERO, Vec2::splat(0.5)] {
            self.app.gesture(Gesture::Point(at));
        }
    }

    fn position(&mut self) -> u64 {
        self.app.show().unwrap().position()
    }

    /// Plays the street to where it waits for a key.
    fn at_the_end() -> Self {
        let mut screening = Self::until(SceneName::Street, false, u64::MAX);
        screening.app.key(Key::Letter('p'));
        while !screening.app.show().unwrap().is_ending() {
            assert!(screening.wait(0.25));
        }
        screening.machine.workers.finish();
        screening
    }

    fn ticks(&self) -> usize {
        self.machine.heard.borrow().len()
    }
}

#[test]
fn the_keys_are_introduced_once_and_stay_if_they_are_asked_for() {
    for (presses, stays) in [(0, false), (2, true)] {
        let mut screening = Screening::until(SceneName::Walls, false, u64::MAX);
        let has_keys = |screening: &Screening| {
            screening.overlay.buttons.iter().any(|(_, label)| label == "Esc")
        };
        screening.app.player().unwrap().introduce_keys();
        assert!(screening.wait(1.0) && has_keys(&screening));
        (0..presses).for_each(|_| screening.app.key(Key::Letter('h')));
        assert!(screening.wait(8.0) && screening.wait(1.0));
        assert_eq!(has_keys(&screening), stays);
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
fn ticks_are_sounded_between_frames_too_unless_the_film_is_held() {
    let mut screening = Screening::start(false);
    let ticks_after_a_second = |screening: &mut Screening| {
        screening.machine.clock.update(|now| now + Duration::from_secs(1));
        screening.app.keep_time();
        screening.ticks()
    };
    assert_eq!(ticks_after_a_second(&mut screening), 120);
    screening.app.hold();
    assert_eq!([(); 3].map(|()| ticks_after_a_second(&mut screening)), [120; 3]);
    screening.app.release();
    assert!(screening.frame());
    assert_eq!(ticks_after_a_second(&mut screening), 240);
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
fn the_big_screen_waits_in_black_at_both_ends_and_ignores_the_keys_for_home() {
    let mut screening = Screening::start(true);
    for key in [Key::Letter('b'), Key::Space, Key::Right, Key::PageDown, Key::Letter('h')] {
        screening.app.key(key);
    }
    screening.stir();
    for (seconds, ticks) in [(0.5, 0), (0.5, 0), (1.0, 120), (3.0, 480), (0.5, 480)] {
        assert!(screening.wait(seconds));
        assert_eq!((screening.ticks(), screening.position()), (ticks, ticks as u64));
        assert!(screening.overlay.buttons.is_empty());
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

#[test]
fn frames_go_on_while_enter_waits_for_the_next_round_and_no_key_is_lost() {
    let mut screening = Screening::of(SceneName::Street, false);
    screening.wait(0.5);
    for key in [Key::Enter, Key::Letter('p')] {
        screening.app.key(key);
        assert!(screening.wait(0.5));
        assert_eq!(screening.ticks(), 60);
    }
    screening.machine.workers.finish();
    screening.wait(0.0);
    assert_eq!(screening.ticks(), 180, "it catches up with the clock");
    let show = screening.app.show().unwrap();
    assert_eq!((show.context().seed == Seed(1), show.speed()), (false, Speed::Fastest));
}

#[test]
fn leaving_does_not_wait_for_the_next_round() {
    let mut screening = Screening::of(SceneName::Street, false);
    screening.wait(0.5);
    screening.app.key(Key::Enter);
    assert_eq!(screening.app.into_film().unwrap().stop().show.context().seed, Seed(1));
}

#[test]
fn a_jump_or_a_loop_is_put_off_until_it_is_staged_and_the_film_stays_the_same() {
    for first_inputs in [vec![Input::Go(SceneName::Title)], vec![]] {
        let options = Options {
            scene: Some(SceneName::Title),
            looping: true,
            speed: Speed::Fastest,
            ..Options::new(Seed(1))
        };
        let machine = Rc::new(Machine::default());
        let mut run = Run::new(options.clone(), Rc::new(Rc::clone(&machine)), None).unwrap();
        let (mut unbroken, mut inputs) = (Show::of(options), first_inputs.clone());
        machine.workers.dawdle();
        while run.tick_if_ready(&mut inputs) {
            assert_eq!(run.show.context().seed, Seed(1), "the frame itself has staged a round");
        }
        assert_eq!(run.show.tick() == 0, !first_inputs.is_empty());
        machine.workers.finish();
        assert!((0..10).all(|_| run.tick_if_ready(&mut Vec::new())));

        unbroken.step(&first_inputs, &mut Vec::new());
        (1..run.show.tick()).for_each(|_| unbroken.step(&[], &mut Vec::new()));
        assert_eq!(run.show.report().digest, unbroken.report().digest);
    }
}

#[test]
fn a_pause_and_a_slow_seek_keep_the_speakers_time_and_lose_none_of_the_film() {
    let mut screening = Screening::until(SceneName::Title, false, u64::MAX);
    screening.wait(1.0);
    screening.app.key(Key::Space);
    screening.wait(30.0);
    assert_eq!((screening.position(), screening.machine.rests.get()), (120, 3600));

    screening.app.key(Key::Right);
    screening.app.key(Key::Right);
    screening.app.key(Key::Left);
    screening.wait(1.0);
    assert_eq!(screening.position(), 120, "frames go on while it seeks");
    screening.machine.workers.finish();
    screening.wait(1.0);
    assert_eq!(
        (screening.position(), screening.ticks()),
        (721, 120),
        "it stays paused, and silent"
    );
    screening.app.key(Key::Space);
    screening.wait(0.5);
    assert_eq!((screening.position(), screening.ticks()), (781, 180));
}

#[test]
fn the_bar_comes_with_the_pointer_and_goes_again_and_can_be_clicked() {
    let mut screening = Screening::until(SceneName::Title, false, u64::MAX);
    screening.machine.workers.finish();
    screening.stir();
    screening.wait(0.5);
    assert!(screening.app.uses_mouse());
    let mut click = |label: &str, along: f32| {
        let (area, _) = *screening.overlay.buttons.iter().find(|it| it.1 == label).unwrap();
        let at = area.min + (area.max - area.min) * Vec2::new(along, 0.5);
        screening.app.gesture(Gesture::Click(at))
    };
    assert_eq!(click("Space", 0.9), Some(Press::Character(' ')));
    assert_eq!(click(Timeline::BUTTON, 0.25), None);
    screening.wait(0.0125);
    let length = screening.app.show().unwrap().chapters()[0].length;
    assert!(screening.position().abs_diff(length / 4) <= 2);
    screening.wait(4.0);
    assert!(!screening.app.uses_mouse() && screening.overlay.buttons.is_empty());
}

#[test]
fn at_any_speed_the_end_waits_eight_real_seconds_for_a_key() {
    let mut screening = Screening::at_the_end();
    assert!(screening.wait(7.7));
    assert!(screening.overlay.texts.iter().any(|text| text.starts_with("Enter ")));
    assert!(!screening.wait(0.4));

    let mut screening = Screening::at_the_end();
    screening.wait(7.0);
    screening.app.key(Key::Left);
    screening.wait(0.1);
    assert!(!screening.app.show().unwrap().is_ending());
    assert!(screening.wait(10.0), "it waits afresh");
    screening.app.key(Key::Enter);
    assert!(screening.wait(0.1));
    assert_ne!(screening.app.show().unwrap().context().seed, Seed(1));
}

#[test]
fn the_title_starts_before_any_other_scene_is_staged_and_the_next_waits_for_no_later_one() {
    let machine = Rc::new(Machine::default());
    machine.workers.dawdle();
    // In this world each job is a scene.
    let set = [("film.world".into(), "neon".into())].into();
    let options = Options { speed: Speed::Fastest, set, ..Options::new(Seed(1)) };
    let mut run = Run::new(options, Rc::new(Rc::clone(&machine)), None).unwrap();
    for scene in [SceneName::Title, SceneName::Neurons] {
        machine.workers.0.lock().unwrap().as_mut().unwrap().remove(0)();
        while run.tick_if_ready(&mut Vec::new()) {}
        assert_eq!(run.show.scene(), scene);
    }
    assert!(run.show.context().take().is_none());
}
