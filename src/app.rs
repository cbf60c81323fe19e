//! The program apart from its platform: the player and the street browser, in one window.
//!
//! A platform hands an [`App`] its keys, asks it for frames, and implements [`platform`]'s traits.

mod browser;
mod controls;
pub mod platform;
mod player;
mod run;
mod stopwatch;
mod visit;

use std::rc::Rc;

pub use controls::{Gesture, Key};
pub use player::{Player, PlayerConfig};
pub use run::{Report, Run};
pub use stopwatch::StreetReport;

use self::platform::Platform;
use self::stopwatch::Stopwatch;
use self::visit::{Leave, Press, Visit};
use crate::draw::{DrawList, Quality};
use crate::house::format::HouseId;
use crate::jobs::Job;
use crate::show::{Options, Show};

/// Gives the window to the film or to the street.
pub struct App {
    /// The film that it was started with. It is paused while the street is open.
    film: Option<Player>,
    showing: Showing,
    platform: Rc<dyn Platform>,
    /// Carried from one film's speaker to the next.
    mute: bool,
    stopwatch: Stopwatch,
}

enum Showing {
    Film,
    Street(Box<Visit>),
    Interval(Interval),
    /// A house's seed, played again. Afterwards the street opens at that house.
    Encore(Box<Player>, HouseId),
}

/// The street stays on screen while an encore is staged, and keys are kept for the encore.
struct Interval {
    visit: Box<Visit>,
    staging: Job<Show>,
    house: HouseId,
    keys: Vec<Key>,
}

impl App {
    pub fn play(film: Player) -> Self {
        let app = Self::new(film.platform(), false);
        Self { film: Some(film), ..app }
    }

    pub fn browse(platform: Rc<dyn Platform>, mute: bool) -> Self {
        let mut app = Self::new(platform, mute);
        app.open_street(None);
        app
    }

    fn new(platform: Rc<dyn Platform>, mute: bool) -> Self {
        let stopwatch = Stopwatch::start(platform.now());
        Self { film: None, showing: Showing::Film, platform, mute, stopwatch }
    }

    /// The worlds that must be ready to draw. Enter may add one at any time.
    pub fn worlds(&mut self) -> Vec<&'static str> {
        self.player().map_or_else(Vec::new, |player| player.show().worlds())
    }

    /// Stops the film's clock and its sound until [`Self::release`].
    pub fn hold(&mut self) {
        self.mute = self.player().map(Player::pause).unwrap_or(self.mute);
    }

    pub fn release(&mut self) {
        let mute = self.mute;
        if let Some(player) = self.player().filter(|player| player.is_paused()) {
            player.resume(mute);
        }
    }

    /// The film that is on screen.
    fn player(&mut self) -> Option<&mut Player> {
        match &mut self.showing {
            Showing::Film => self.film.as_mut(),
            Showing::Encore(encore, _) => Some(encore),
            Showing::Street(_) | Showing::Interval(_) => None,
        }
    }

    /// A key went down. Only the keys that move repeat while they are held.
    pub fn key(&mut self, key: Key) {
        match (key, &mut self.showing, &mut self.film) {
            (Key::Letter('b'), Showing::Film, Some(film)) if film.is_compo() => {}
            (Key::Letter('b'), Showing::Film, _) => self.open_street(None),
            (Key::Letter('b'), &mut Showing::Encore(_, id), _) => self.open_street(Some(id)),
            (_, Showing::Film, film) => film.iter_mut().for_each(|film| film.key(key)),
            (_, Showing::Encore(encore, _), _) => encore.key(key),
            (_, Showing::Street(visit), _) => visit.key(key),
            (_, Showing::Interval(interval), _) => interval.keys.push(key),
        }
    }

    /// A character was typed, or repeats. If this takes it, it must not arrive as a key too.
    pub fn text(&mut self, character: char, repeat: bool) -> bool {
        self.visit().is_some_and(|visit| visit.text(character, repeat))
    }

    pub fn gesture(&mut self, gesture: Gesture) {
        self.visit().into_iter().for_each(|visit| visit.gesture(gesture));
    }

    /// Whether the pointer should show on the full screen too.
    pub fn uses_mouse(&self) -> bool {
        matches!(self.showing, Showing::Street(_))
    }

    /// Catches up with the clock and draws. `None` closes the window.
    pub fn frame(&mut self, aspect: f32, quality: Quality) -> Option<DrawList> {
        let now = self.platform.now();
        self.stopwatch.frame_shown(now);
        match &mut self.showing {
            Showing::Film => self.film.as_mut()?.frame(aspect, quality),
            &mut Showing::Encore(ref mut encore, id) => {
                encore.frame(aspect, quality).or_else(|| {
                    self.open_street(Some(id));
                    self.frame(aspect, quality)
                })
            }
            Showing::Interval(interval) => {
                let list = interval.visit.frame(now, aspect, quality);
                self.begin_encore_if_staged();
                Some(list)
            }
            Showing::Street(visit) => {
                let list = visit.frame(now, aspect, quality);
                self.stopwatch.frame_drawn(visit.houses(), visit.has_arrived());
                if let Some((leave, presses)) = visit.take_leave() {
                    self.leave_street(leave);
                    presses.into_iter().for_each(|press| self.press_again(press));
                }
                Some(list)
            }
        }
    }

    /// A chance, before each frame is shown, to render a picture that is not. `render` turns a
    /// list, a width and a height into RGBA.
    pub fn photograph(&mut self, render: impl FnOnce(&DrawList, u32, u32) -> Vec<u8>) {
        if let Some(visit) = self.visit() {
            visit.photograph(render);
        }
    }

    /// The film that is on, or that waits behind the street.
    pub fn show(&mut self) -> Option<&mut Show> {
        match &mut self.showing {
            Showing::Encore(encore, _) => Some(encore.show()),
            _ => self.film.as_mut().map(Player::show),
        }
    }

    pub fn street_report(&self) -> StreetReport {
        self.stopwatch.report()
    }

    pub fn into_film(self) -> Option<Player> {
        self.film
    }

    fn open_street(&mut self, at: Option<HouseId>) {
        // An encore ends first, so that its house is in the store.
        match (std::mem::replace(&mut self.showing, Showing::Film), &mut self.film) {
            (Showing::Encore(mut encore, _), _) => self.mute = encore.pause(),
            (_, Some(film)) => self.mute = film.pause(),
            (_, None) => {}
        }
        let look = self.film.as_ref().map(Player::seed);
        let visit = Visit::new(self.platform.open_street(), look, at);
        self.showing = Showing::Street(Box::new(visit));
    }

    fn leave_street(&mut self, leave: Leave) {
        match (leave, std::mem::replace(&mut self.showing, Showing::Film), &mut self.film) {
            (Leave::Back, _, Some(film)) => film.resume(self.mute),
            (Leave::Play(seed, house), Showing::Street(visit), _) => {
                let jobs = self.platform.jobs();
                let stage =
                    move || Show::new(Options::new(seed), jobs).expect("the defaults are valid");
                let staging = Job::start(&*self.platform.jobs(), stage);
                self.showing =
                    Showing::Interval(Interval { visit, staging, house, keys: Vec::new() });
            }
            (_, street, _) => self.showing = street,
        }
    }

    fn begin_encore_if_staged(&mut self) {
        match std::mem::replace(&mut self.showing, Showing::Film) {
            Showing::Interval(Interval { staging, house, keys, .. }) if !staging.is_under_way() => {
                let encore = Player::encore(staging.wait(), Rc::clone(&self.platform), self.mute);
                self.showing = Showing::Encore(Box::new(encore), house);
                keys.into_iter().for_each(|key| self.key(key));
            }
            as_before => self.showing = as_before,
        }
    }

    fn press_again(&mut self, press: Press) {
        match press {
            Press::Character(character) if self.text(character, false) => {}
            Press::Character(character) => self.key(Key::Letter(character)),
            Press::Key(key) => self.key(key),
        }
    }

    fn visit(&mut self) -> Option<&mut Visit> {
        match &mut self.showing {
            Showing::Street(visit) => Some(visit),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
