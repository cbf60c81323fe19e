//! A walk down the street: what each key and gesture does.

mod search;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use self::search::Search;
use super::browser::Browser;
use super::controls::{Gesture, Key};
use super::platform::{Photo, Resident, Street};
use crate::draw::{DrawList, Quality};
use crate::house::format::HouseId;
use crate::house::neighbourhood::Neighbourhood;
use crate::mesh::shapes::Detail;
use crate::seed::Seed;

/// Whose palette and trees the street has when no film is on.
const USUAL_LOOK: Seed = Seed(3);
const PAGE: isize = 10;
/// Radians, and steps of zoom, for a drag of one picture height.
const ORBIT_RATE: Vec2 = Vec2::new(-3.2, 2.0);
const ZOOM_RATE: f32 = 2.4;
const ZOOM_STEP: f32 = 0.2;
const PHOTO_HEIGHT: u32 = 1080;

pub enum Leave {
    Back,
    Play(Seed, HouseId),
}

#[derive(Clone, Copy)]
pub enum Press {
    Key(Key),
    Character(char),
}

pub struct Visit {
    browser: Browser,
    street: Box<dyn Street>,
    nearby: Arc<Neighbourhood>,
    /// The house to open at, until the street has been read.
    first: Option<HouseId>,
    plot: usize,
    /// Presses wait here for the house or the search that they are about, so none is lost.
    presses: VecDeque<Press>,
    search: Option<Search>,
    /// Read from the first search on.
    residents: Vec<Resident>,
    photo: Option<(HouseId, DrawList)>,
    leave: Option<Leave>,
    last_frame: Option<Duration>,
}

impl Visit {
    /// `film` is the seed of the film that B leads back to, if there is one.
    pub fn new(street: Box<dyn Street>, film: Option<Seed>, first: Option<HouseId>) -> Self {
        Self {
            browser: Browser::new(film.unwrap_or(USUAL_LOOK), film.is_some()),
            street,
            nearby: Arc::default(),
            first,
            plot: 0,
            presses: VecDeque::new(),
            search: None,
            residents: Vec::new(),
            photo: None,
            leave: None,
            last_frame: None,
        }
    }

    /// The wish to leave, and what was pressed after it.
    pub fn take_leave(&mut self) -> Option<(Leave, VecDeque<Press>)> {
        Some((self.leave.take()?, std::mem::take(&mut self.presses)))
    }

    pub fn houses(&self) -> usize {
        self.nearby.count
    }

    pub fn has_arrived(&self) -> bool {
        self.here().is_some()
    }

    pub fn key(&mut self, key: Key) {
        self.presses.push_back(Press::Key(key));
    }

    /// F stays the window's own key, unless it may be part of a name.
    pub fn text(&mut self, character: char, repeat: bool) -> bool {
        let is_typing = self.search.is_some() || !self.presses.is_empty();
        let character = character.to_lowercase().next().unwrap_or(character);
        let may_repeat = self.search.is_some() || "wasd+=-".contains(character);
        let is_wanted =
            !character.is_control() && (character != 'f' || is_typing) && (may_repeat || !repeat);
        self.presses.extend(is_wanted.then_some(Press::Character(character)));
        is_wanted
    }

    pub fn gesture(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::LeftDrag(drag) => self.browser.rig.orbit(drag * ORBIT_RATE),
            Gesture::RightDrag(drag) => self.browser.rig.zoom(drag.y * ZOOM_RATE),
            Gesture::Wheel(notches) => {
                let key = if notches > 0 { Key::Up } else { Key::Down };
                (0..notches.abs()).for_each(|_| self.key(key));
            }
        }
    }

    pub fn frame(&mut self, now: Duration, aspect: f32, quality: Quality) -> DrawList {
        self.nearby = self.street.around(self.plot);
        if self.nearby.count > 0 {
            self.first.take().into_iter().for_each(|id| self.go_to(id));
            // The street shrinks when a house turns out to be damaged.
            self.walk(0);
            while let Some(&press) = self.presses.front()
                && self.leave.is_none()
                && self.obey(press, aspect).is_some()
            {
                self.presses.pop_front();
            }
            // The loader need not wait a frame to hear where the presses have led.
            self.nearby = self.street.around(self.plot);
        }
        self.street.news().into_iter().for_each(|news| self.browser.announce(news));

        let passed = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
        self.browser.advance(passed, self.plot, &self.nearby);
        let progress = self.refresh_search();
        let finder = self.search.as_ref().map(|search| search.finder(progress));
        let mut list = self.browser.view(&self.nearby, aspect, quality);
        self.browser.annotate(&self.nearby, finder, &mut list);
        list
    }

    pub fn photograph(&mut self, render: impl FnOnce(&DrawList, u32, u32) -> Vec<u8>) {
        if let Some((house, list)) = self.photo.take() {
            let (width, height) = (photo_width(list.aspect), PHOTO_HEIGHT);
            self.street.save_photo(Photo {
                house,
                width,
                height,
                rgba: render(&list, width, height),
            });
        }
    }

    fn walk(&mut self, steps: isize) {
        let last = self.nearby.count.saturating_sub(1);
        self.plot = self.plot.saturating_add_signed(steps).min(last);
    }

    fn go_to(&mut self, id: HouseId) {
        let plot = (0..self.nearby.count).find(|&plot| self.street.id_at(plot) == Some(id));
        self.plot = plot.unwrap_or(self.plot);
    }

    /// The house in front of the camera and its seed, once it has been loaded in full.
    fn here(&self) -> Option<(HouseId, Seed)> {
        let home = self.nearby.plot(self.plot)?.home.as_ref()?;
        let id = self.street.id_at(self.plot)?;
        (home.model.detail() == Detail::Near).then_some((id, home.house.seed))
    }

    /// None if the press must wait for a later frame.
    fn obey(&mut self, press: Press, aspect: f32) -> Option<()> {
        use {Key::*, Press::Character};
        if self.search.is_some() {
            return self.obey_in_search(press);
        }
        match press {
            Press::Key(Right | Down) | Character('d' | 's') => self.walk(1),
            Press::Key(Left | Up) | Character('a' | 'w') => self.walk(-1),
            Press::Key(PageDown) => self.walk(PAGE),
            Press::Key(PageUp) => self.walk(-PAGE),
            Press::Key(End) => self.walk(isize::MAX),
            Press::Key(Home) => self.walk(isize::MIN),
            Character('+' | '=') => self.browser.rig.zoom(-ZOOM_STEP),
            Character('-') => self.browser.rig.zoom(ZOOM_STEP),
            Character(' ') => self.browser.rig.toggle_close_up(),
            Character('/') => self.search = Some(Search::default()),
            Character('e') => self.here().map(|_| self.street.export(self.plot))?,
            Character('p') if self.photo.is_some() => return None,
            Character('p') => {
                let id = self.here()?.0;
                let aspect = photo_width(aspect) as f32 / PHOTO_HEIGHT as f32;
                self.photo = Some((id, self.browser.view(&self.nearby, aspect, Quality::High)));
            }
            Press::Key(Enter) => {
                let (id, seed) = self.here()?;
                self.leave = Some(Leave::Play(seed, id));
            }
            Character('b') => self.leave = Some(Leave::Back),
            _ => {}
        }
        Some(())
    }

    fn obey_in_search(&mut self, press: Press) -> Option<()> {
        let is_reading = self.refresh_search().is_some();
        let search = self.search.as_mut()?;
        match press {
            Press::Character('/') => self.search = None,
            Press::Character(character) => search.type_in(character),
            Press::Key(Key::Backspace) => drop(self.search.take_if(|search| !search.erase())),
            Press::Key(Key::Down) => search.choose(1),
            Press::Key(Key::Up) => search.choose(-1),
            Press::Key(Key::Enter) => match search.answer() {
                Some(id) => {
                    self.search = None;
                    self.go_to(id);
                }
                None if search.is_blank() => self.search = None,
                None if is_reading => return None,
                None => {}
            },
            Press::Key(_) => {}
        }
        Some(())
    }

    /// Brings an open search up to date, and says how far the street is read, if not to its end.
    fn refresh_search(&mut self) -> Option<f32> {
        let search = self.search.as_mut()?;
        let progress = self.street.read_residents(&mut self.residents);
        search.refresh(&self.residents);
        progress
    }
}

fn photo_width(aspect: f32) -> u32 {
    (PHOTO_HEIGHT as f32 * aspect.clamp(0.4, 3.6)).round() as u32
}
