//! `browse`, and B during the demo: the street and the films that can be played from it, in one
//! window.

mod report;
mod search;
mod souvenirs;
mod visit;

use std::path::PathBuf;

use anyhow::{Result, bail};

use self::report::Stopwatch;
use self::visit::{Leave, Press, Visit};
use super::houses::SaveArgs;
use super::play::Player;
use super::screen::ScreenArgs;
use crate::desktop::output;
use crate::desktop::window::{self, Gesture, Key, Programme};
use crate::draw::{DrawList, Quality};
use crate::house::format::HouseId;
use crate::render::Renderer;

const KEYS: &str = "\
Keys: arrows, WASD or the wheel go from house to house; PageUp and PageDown go ten; Home is the
newest and End the oldest. Drag to orbit; right-drag, + and - zoom; Space meets the dog.
/ finds a dog or a seed. E exports the house, P takes a photo, Enter plays its seed again.";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = KEYS)]
pub struct Args {
    /// Where exports and photos go [default: the current folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write how soon the street was on screen, and its frame times, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    houses: SaveArgs,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(Args { out, report, houses, screen }: Args) -> Result<()> {
    if let Some(out) = out.as_ref().filter(|out| !out.is_dir()) {
        bail!("--out: there is no folder {}; make it first", out.display());
    }
    report.as_deref().map(output::check).transpose()?;
    window::check_display()?;
    let mut lobby = Lobby::new(None, houses, screen.mute);
    lobby.out = out.unwrap_or_default();
    lobby.open_street(None);
    let (lobby, frames) = window::open(screen.settings(), lobby)?;
    report.map_or(Ok(()), |path| lobby.stopwatch.write(frames, &path))
}

/// Gives the window to the film or to the street.
pub struct Lobby {
    /// The command's own film. It is paused while the street is open.
    film: Option<Player>,
    showing: Showing,
    houses: SaveArgs,
    /// Carried from one film's speaker to the next.
    mute: bool,
    out: PathBuf,
    stopwatch: Stopwatch,
}

enum Showing {
    Film,
    Street(Box<Visit>),
    /// A house's seed, played again. Afterwards the street opens at that house.
    Encore(Box<Player>, HouseId),
}

impl Lobby {
    pub fn new(film: Option<Player>, houses: SaveArgs, mute: bool) -> Self {
        let (out, stopwatch) = (PathBuf::new(), Stopwatch::start());
        Self { film, showing: Showing::Film, houses, mute, out, stopwatch }
    }

    pub fn into_film(self) -> Option<Player> {
        self.film
    }

    fn open_street(&mut self, at: Option<HouseId>) {
        // An encore ends first, so that its house is in the folder.
        match (std::mem::replace(&mut self.showing, Showing::Film), &mut self.film) {
            (Showing::Encore(mut encore, _), _) => self.mute = encore.pause(),
            (_, Some(film)) => self.mute = film.pause(),
            (_, None) => {}
        }
        let look = self.film.as_ref().map(Player::seed);
        let visit = Visit::new(self.houses.folder.store(), self.out.clone(), look, at);
        self.showing = Showing::Street(Box::new(visit));
    }

    fn leave_street(&mut self, leave: Leave) {
        match (leave, &mut self.film) {
            (Leave::Back, None) => {}
            (Leave::Back, Some(film)) => {
                film.resume(self.mute);
                self.showing = Showing::Film;
            }
            (Leave::Play(seed, id), _) => {
                let encore = Player::encore(seed, &self.houses, self.mute);
                self.showing = Showing::Encore(Box::new(encore), id);
            }
        }
    }

    fn press_again(&mut self, press: Press) {
        match press {
            Press::Character(character) if self.text(character, false) => {}
            Press::Character(character) => self.key(Key::Letter(character)),
            Press::Key(key) => self.key(key),
        }
    }

    fn on_screen(&mut self) -> Option<&mut dyn Programme> {
        Some(match &mut self.showing {
            Showing::Film => self.film.as_mut()?,
            Showing::Street(visit) => &mut **visit,
            Showing::Encore(player, _) => &mut **player,
        })
    }
}

impl Programme for Lobby {
    fn key(&mut self, key: Key) {
        match (key, &self.showing) {
            (Key::Letter('b'), Showing::Film)
                if self.film.as_ref().is_some_and(Player::is_compo) => {}
            (Key::Letter('b'), Showing::Film) => self.open_street(None),
            (Key::Letter('b'), &Showing::Encore(_, id)) => self.open_street(Some(id)),
            _ => self.on_screen().into_iter().for_each(|programme| programme.key(key)),
        }
    }

    fn frame(&mut self, aspect: f32, quality: Quality) -> Option<DrawList> {
        self.stopwatch.frame_shown();
        let list = self.on_screen()?.frame(aspect, quality);
        match &mut self.showing {
            Showing::Street(visit) => {
                self.stopwatch.frame_drawn(visit.houses(), visit.has_arrived());
                if let Some((leave, presses)) = visit.take_leave() {
                    self.leave_street(leave);
                    presses.into_iter().for_each(|press| self.press_again(press));
                }
            }
            &mut Showing::Encore(_, id) if list.is_none() => {
                self.open_street(Some(id));
                return self.frame(aspect, quality);
            }
            _ => {}
        }
        list
    }

    fn text(&mut self, character: char, repeat: bool) -> bool {
        self.on_screen().is_some_and(|programme| programme.text(character, repeat))
    }

    fn gesture(&mut self, gesture: Gesture) {
        self.on_screen().into_iter().for_each(|programme| programme.gesture(gesture));
    }

    fn uses_mouse(&self) -> bool {
        matches!(self.showing, Showing::Street(_))
    }

    fn photograph(&mut self, renderer: &mut Renderer) {
        self.on_screen().into_iter().for_each(|programme| programme.photograph(renderer));
    }
}
