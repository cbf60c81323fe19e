//! The program apart from its platform: the player and the street browser, in one window.
//!
//! A platform hands an [`App`] its keys, asks it for frames, and implements [`platform`]'s traits.

mod browser;
mod clock;
mod controls;
mod encore;
#[cfg(target_family = "wasm")]
mod in_view;
mod lining_up;
pub mod platform;
mod player;
mod run;
mod stopwatch;
pub mod test_card;
mod visit;

use std::rc::Rc;

pub use clock::Clock;
pub use controls::{Gesture, Key, Press};
pub use player::{Player, PlayerConfig};
pub use run::{Report, Run};
pub use stopwatch::StreetReport;

use self::encore::Encore;
use self::platform::Platform;
use self::stopwatch::Stopwatch;
use self::visit::{Leave, Visit};
use crate::draw::{DrawList, Quality};
use crate::house::format::HouseId;
use crate::jobs::Job;
use crate::show::Show;

/// Gives the window to the film or to the street.
pub struct App {
    /// The film that it was started with. It is suspended while the street is open.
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
    /// A house's film, played again. Afterwards the street opens at that house.
    Encore(Box<Player>, HouseId),
}

/// The street stays on screen while an encore is staged, and keys are kept for the encore.
struct Interval {
    visit: Box<Visit>,
    staging: Job<Result<Show, String>>,
    encore: Encore,
    presses: Vec<Press>,
}

impl App {
    pub fn play(film: Player) -> Self {
        let app = Self::new(film.platform(), false);
        Self { film: Some(film), ..app }
    }

    pub fn browse(platform: Rc<dyn Platform>, mute: bool, at: Option<HouseId>) -> Self {
        let mut app = Self::new(platform, mute);
        app.open_street(at);
        app
    }

    fn new(platform: Rc<dyn Platform>, mute: bool) -> Self {
        let stopwatch = Stopwatch::start(platform.now());
        Self { film: None, showing: Showing::Film, platform, mute, stopwatch }
    }

    pub fn platform(&self) -> Rc<dyn Platform> {
        Rc::clone(&self.platform)
    }

    /// The worlds and places that must be ready to draw. A key may add one at any time.
    pub fn worlds(&mut self) -> Vec<&'static str> {
        match &self.showing {
            Showing::Street(visit) | Showing::Interval(Interval { visit, .. }) => {
                vec![visit.place()]
            }
            _ => self.player().map_or_else(Vec::new, |player| player.show().worlds()),
        }
    }

    /// Whether no type may show, not even while it warms up.
    pub fn is_clean(&self) -> bool {
        self.film.as_ref().is_some_and(Player::is_clean)
    }

    /// Stops the film's clock and its sound until [`Self::release`].
    pub fn hold(&mut self) {
        self.mute = self.player().map(Player::suspend).unwrap_or(self.mute);
    }

    pub fn release(&mut self) {
        let mute = self.mute;
        if let Some(player) = self.player().filter(|player| player.is_suspended()) {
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
            (_, Showing::Interval(interval), _) => interval.presses.push(Press::Key(key)),
        }
    }

    /// A character was typed, or repeats. If this takes it, it must not arrive as a key too.
    pub fn text(&mut self, character: char, repeat: bool) -> bool {
        self.visit().is_some_and(|visit| visit.text(character, repeat))
    }

    /// Esc was pressed. If this does not take it to close a card, the window must close.
    pub fn escape(&mut self) -> bool {
        self.visit().is_some_and(Visit::escape)
    }

    /// A click on a key's cap is handed back, and must be treated as that key.
    pub fn gesture(&mut self, gesture: Gesture) -> Option<Press> {
        match self.visit() {
            Some(visit) => visit.gesture(gesture),
            None => self.player()?.gesture(gesture),
        }
    }

    /// Whether the pointer should show on the full screen too.
    pub fn uses_mouse(&mut self) -> bool {
        self.player().is_none_or(|player| player.uses_mouse())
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
                    self.leave_street(leave)?;
                    presses.into_iter().for_each(|press| self.press_again(press));
                }
                Some(list)
            }
        }
    }

    /// Steps the film between two frames, so that the sounds of its events do not wait for the next.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn keep_time(&mut self) {
        self.player().into_iter().for_each(Player::keep_time);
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

    /// It opens at the house `at`, or else at the newest.
    pub fn open_street(&mut self, at: Option<HouseId>) {
        // An encore ends first, so that its house is in the store.
        match (std::mem::replace(&mut self.showing, Showing::Film), &mut self.film) {
            (Showing::Encore(mut encore, _), _) => self.mute = encore.suspend(),
            (_, Some(film)) => self.mute = film.suspend(),
            (_, None) => {}
        }
        let look = self.film.as_ref().map(Player::seed_and_place);
        let visit = Visit::new(self.platform.open_street(), look, at);
        self.showing = Showing::Street(Box::new(visit));
    }

    /// None if the user is leaving altogether.
    fn leave_street(&mut self, leave: Leave) -> Option<()> {
        match (leave, std::mem::replace(&mut self.showing, Showing::Film), &mut self.film) {
            (Leave::Exit, ..) => return None,
            (Leave::Back, _, Some(film)) => film.resume(self.mute),
            (Leave::Play(encore), Showing::Street(visit), _) => {
                let (wanted, jobs) = (encore.clone(), self.platform.jobs());
                let staging = Job::start(&*self.platform.jobs(), move || wanted.stage(jobs));
                self.showing =
                    Showing::Interval(Interval { visit, staging, encore, presses: Vec::new() });
            }
            (_, street, _) => self.showing = street,
        }
        Some(())
    }

    fn begin_encore_if_staged(&mut self) {
        match std::mem::replace(&mut self.showing, Showing::Film) {
            Showing::Interval(interval) if !interval.staging.is_under_way() => {
                let Interval { mut visit, staging, encore, presses } = interval;
                match staging.wait() {
                    Ok(show) => {
                        let player = Player::encore(show, Rc::clone(&self.platform), self.mute);
                        self.showing = Showing::Encore(Box::new(player), encore.id);
                        presses.into_iter().for_each(|press| self.press_again(press));
                    }
                    // What was pressed meanwhile was meant for the film, and is no answer to this.
                    Err(excuse) => {
                        visit.warn(excuse, encore);
                        self.showing = Showing::Street(visit);
                    }
                }
            }
            as_before => self.showing = as_before,
        }
    }

    fn press_again(&mut self, press: Press) {
        match press {
            Press::Character(character) if self.text(character, false) => {}
            Press::Character(character) => {
                Key::typed(character).into_iter().for_each(|key| self.key(key))
            }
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
