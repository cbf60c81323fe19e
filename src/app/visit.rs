//! A walk down the street: what each key and gesture does.

mod pointing;
mod search;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use self::search::Search;
use super::browser::{Browser, Card};
use super::controls::{Buttons, Key, Press};
use super::encore::Encore;
use super::platform::{Change, Photo, Resident, Street};
use crate::draw::{DrawList, Quality};
use crate::house::format::HouseId;
use crate::house::neighbourhood::{Home, Neighbourhood};
use crate::mesh::shapes::Detail;
use crate::place::Place;
use crate::seed::Seed;
use crate::storyboard::{PLACES, SceneName};

/// Whose palette and trees the street has when no film is on.
const USUAL_LOOK: Seed = Seed(3);
const PAGE: isize = 10;
const ZOOM_STEP: f32 = 0.2;
const PHOTO_HEIGHT: u32 = 1080;

pub enum Leave {
    Back,
    Play(Encore),
    Exit,
}

/// What is open instead of the house's card. Esc closes it.
enum Panel {
    Search(Search),
    Album,
    /// Why a house cannot be built again.
    Warning(String, Encore),
}

pub struct Visit {
    browser: Browser,
    street: Box<dyn Street>,
    nearby: Arc<Neighbourhood>,
    /// The house to go to, once the street has been read.
    awaited: Option<HouseId>,
    plot: usize,
    /// Presses wait here for the house or the search that they are about, so none is lost.
    presses: VecDeque<Press>,
    panel: Option<Panel>,
    /// Read when a search or the album first needs them.
    residents: Vec<Resident>,
    /// Those that Z can bring back, the latest last.
    removed: Vec<HouseId>,
    buttons: Buttons,
    photo: Option<(HouseId, DrawList)>,
    leave: Option<Leave>,
    last_frame: Option<Duration>,
}

impl Visit {
    /// `film` is the seed and the place of the film that B leads back to, if there is one.
    pub fn new(
        street: Box<dyn Street>,
        film: Option<(Seed, &'static Place)>,
        first: Option<HouseId>,
    ) -> Self {
        let (seed, place) = film.unwrap_or((USUAL_LOOK, Place::named(PLACES[0])));
        Self {
            browser: Browser::new(seed, place, film.is_some()),
            street,
            nearby: Arc::default(),
            awaited: first,
            plot: 0,
            presses: VecDeque::new(),
            panel: None,
            residents: Vec::new(),
            removed: Vec::new(),
            buttons: Buttons::default(),
            photo: None,
            leave: None,
            last_frame: None,
        }
    }

    /// The wish to leave, and what was pressed after it.
    pub fn take_leave(&mut self) -> Option<(Leave, VecDeque<Press>)> {
        Some((self.leave.take()?, std::mem::take(&mut self.presses)))
    }

    pub fn place(&self) -> &'static str {
        self.browser.place().name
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
        let is_searching = matches!(self.panel, Some(Panel::Search(_)));
        let is_typing = is_searching || !self.presses.is_empty();
        let character = character.to_lowercase().next().unwrap_or(character);
        let may_repeat = is_searching || "wasd+=-".contains(character);
        let is_wanted =
            !character.is_control() && (character != 'f' || is_typing) && (may_repeat || !repeat);
        self.presses.extend(is_wanted.then_some(Press::Character(character)));
        is_wanted
    }

    /// Takes Esc if a panel is open, or may be by the time that its turn comes.
    pub fn escape(&mut self) -> bool {
        let opens_one = |press: &Press| matches!(press, Press::Character('/' | 'l'));
        let is_taken = self.panel.is_some() || self.presses.iter().any(opens_one);
        self.presses.extend(is_taken.then_some(Press::Key(Key::Escape)));
        is_taken
    }

    pub fn warn(&mut self, excuse: String, encore: Encore) {
        self.panel = Some(Panel::Warning(excuse, Encore { is_warned: true, ..encore }));
        self.browser.announce(String::new());
    }

    pub fn frame(&mut self, now: Duration, aspect: f32, quality: Quality) -> DrawList {
        self.street.news().into_iter().for_each(|news| self.browser.announce(news));
        self.nearby = self.street.around(self.plot);
        if self.nearby.count > 0 && !self.street.is_changing() {
            self.awaited.take().into_iter().for_each(|id| self.go_to(id));
            // The street shrinks when a house is removed, or turns out to be damaged.
            self.walk(0);
            self.obey_presses(aspect);
            // The loader need not wait a frame to hear where the presses have led.
            self.nearby = self.street.around(self.plot);
        }
        let passed = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
        self.browser.advance(passed, self.plot, &self.nearby);
        let (progress, tag) = (self.read_residents(), self.tag());
        let here = self.street.id_at(self.plot);
        let card = match &self.panel {
            None => Card::House { tag },
            Some(Panel::Search(search)) => Card::Finder(search.finder(&self.residents, progress)),
            Some(Panel::Album) => Card::Album { residents: &self.residents, here, progress },
            Some(Panel::Warning(excuse, _)) => Card::Warning(excuse),
        };
        let mut list = self.browser.view(&self.nearby, aspect, quality);
        self.browser.annotate(card, &mut list);
        self.buttons = Buttons::of(&list.overlay);
        list
    }

    pub fn photograph(&mut self, render: impl FnOnce(&DrawList, u32, u32) -> Vec<u8>) {
        if let Some((house, list)) = self.photo.take() {
            let (width, height) = (photo_width(list.aspect), PHOTO_HEIGHT);
            let rgba = render(&list, width, height);
            self.street.save_photo(Photo { house, width, height, rgba });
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

    /// The house that has been walked to, once it has been loaded in full.
    pub fn here(&self) -> Option<(HouseId, &Home)> {
        let home = self.nearby.plot(self.plot)?.home.as_ref()?;
        let id = self.street.id_at(self.plot)?;
        (home.model.detail() == Detail::Near).then_some((id, home))
    }

    fn obey_presses(&mut self, aspect: f32) {
        while let Some(&press) = self.presses.front()
            && self.leave.is_none()
            && !self.street.is_changing()
        {
            // Esc waits for nothing.
            let can_wait = !self.presses.contains(&Press::Key(Key::Escape));
            if self.obey(press, aspect).is_none() && can_wait {
                return;
            }
            self.presses.pop_front();
        }
    }

    /// None if the press must wait for a later frame.
    fn obey(&mut self, press: Press, aspect: f32) -> Option<()> {
        use {Key::*, Press::Character};
        match (press, &self.panel) {
            (Press::Key(Escape), Some(_)) | (Character('l'), Some(Panel::Album)) => {
                self.panel = None;
                return Some(());
            }
            (_, Some(Panel::Search(_))) => return self.obey_in_search(press),
            (Press::Key(Enter) | Character('r'), Some(Panel::Warning(_, encore))) => {
                self.play(encore.clone());
                return Some(());
            }
            (_, Some(Panel::Warning(..))) => self.panel = None,
            _ => {}
        }
        match press {
            Press::Key(Right | Down) | Character('d' | 's') => self.walk(1),
            Press::Key(Left | Up) | Character('a' | 'w') => self.walk(-1),
            Press::Key(PageDown) => self.walk(PAGE),
            Press::Key(PageUp) => self.walk(-PAGE),
            Press::Key(End) => self.walk(isize::MAX),
            Press::Key(Home) => self.walk(isize::MIN),
            Character('+' | '=') => self.zoom(-ZOOM_STEP),
            Character('-') => self.zoom(ZOOM_STEP),
            Character(' ') => self.browser.toggle_close_up(self.plot),
            Character('c') => self.browser.move_on(),
            Character('t') => self.browser.throw_toy(self.plot),
            Character('/') => self.panel = Some(Panel::Search(Search::default())),
            Character('l') => self.panel = Some(Panel::Album),
            Character('k' | '*') => self.change(Change::ToggleStar, self.here()?.0),
            Press::Key(Delete) => self.remove()?,
            Character('z') => match self.removed.pop() {
                Some(id) => self.change(Change::UndoRemoval, id),
                None => self.browser.announce("No house has been removed on this walk.".into()),
            },
            Character('e') => self.here().map(drop).map(|()| self.street.export(self.plot))?,
            // The camera must have got there, or it would be a photo of some other house.
            Character('p') if self.photo.is_some() || !self.browser.is_at(self.plot) => {
                return None;
            }
            Character('p') => {
                let id = self.here()?.0;
                let aspect = photo_width(aspect) as f32 / PHOTO_HEIGHT as f32;
                self.photo = Some((id, self.browser.view(&self.nearby, aspect, Quality::High)));
            }
            Press::Key(Enter) => self.play(self.encore(SceneName::Title)?),
            Character('r') => self.play(self.encore(SceneName::Build)?),
            Character('b') => self.leave = Some(Leave::Back),
            Press::Key(Escape) => self.leave = Some(Leave::Exit),
            _ => {}
        }
        Some(())
    }

    /// Afterwards it stands at that house, if that is in the street.
    fn change(&mut self, change: Change, id: HouseId) {
        self.street.change(self.plot, change);
        self.awaited = Some(id);
    }

    fn remove(&mut self) -> Option<()> {
        let id = self.here()?.0;
        if self.nearby.plot(self.plot)?.address.is_show_home() {
            self.browser.announce("A show home came with the demo, and stays.".into());
        } else {
            self.removed.push(id);
            self.change(Change::Remove, id);
        }
        Some(())
    }

    fn encore(&self, from: SceneName) -> Option<Encore> {
        self.here().map(|(id, home)| Encore { id, home: home.clone(), from, is_warned: false })
    }

    fn play(&mut self, encore: Encore) {
        self.browser.announce("Calling the architect…".into());
        (self.panel, self.leave) = (None, Some(Leave::Play(encore)));
    }

    fn obey_in_search(&mut self, press: Press) -> Option<()> {
        let is_reading = self.read_residents().is_some();
        let Some(Panel::Search(search)) = &mut self.panel else { return None };
        match press {
            Press::Character('/') => self.panel = None,
            Press::Character(character) => search.type_in(character),
            Press::Key(Key::Backspace) => search.erase(),
            Press::Key(Key::Down) => search.choose(1),
            Press::Key(Key::Up) => search.choose(-1),
            Press::Key(Key::Enter) if search.is_blank() => self.panel = None,
            // A better match may be still to come.
            Press::Key(Key::Enter) if is_reading && !search.is_settled() => return None,
            Press::Key(Key::Enter) => {
                if let Some(index) = search.answer() {
                    self.panel = None;
                    self.go_to(self.residents[index].id);
                }
            }
            Press::Key(_) => {}
        }
        Some(())
    }

    /// Brings an open panel up to date, and says how far the street is read, if not to its end.
    fn read_residents(&mut self) -> Option<f32> {
        let panel = self.panel.as_mut().filter(|panel| !matches!(panel, Panel::Warning(..)))?;
        let progress = self.street.read_residents(&mut self.residents);
        if let Panel::Search(search) = panel {
            search.refresh(&self.residents);
        }
        progress
    }
}

fn photo_width(aspect: f32) -> u32 {
    (PHOTO_HEIGHT as f32 * aspect.clamp(0.4, 3.6)).round() as u32
}
