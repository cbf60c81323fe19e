//! The street by pointer alone.

use glam::Vec2;

use super::search::Search;
use super::{Panel, Visit};
use crate::app::browser::{Button, Pick};
use crate::app::controls::{Gesture, Key, Press};

/// Radians, and steps of zoom, for a drag of one picture height.
const ORBIT_RATE: Vec2 = Vec2::new(-3.2, 2.0);
const ZOOM_RATE: f32 = 2.4;

impl Visit {
    /// A click on a key's cap is handed back as that key.
    pub fn gesture(&mut self, gesture: Gesture) -> Option<Press> {
        match gesture {
            Gesture::Point(at) => self.browser.pointer = Some(at),
            Gesture::Click(at) => return self.click(at),
            Gesture::Drop(_) => {}
            Gesture::LeftDrag(drag) => self.browser.rig.orbit(drag * ORBIT_RATE),
            Gesture::RightDrag(drag) => self.zoom(drag.y * ZOOM_RATE),
            Gesture::Wheel(notches) => {
                let key = if notches > 0 { Key::Up } else { Key::Down };
                (0..notches.abs()).for_each(|_| self.key(key));
            }
        }
        None
    }

    fn click(&mut self, at: Vec2) -> Option<Press> {
        self.browser.pointer = Some(at);
        let Some((_, label)) = self.buttons.at(at) else {
            self.click_on_picture();
            return None;
        };
        match (Button::labelled(label), &mut self.panel) {
            (Some(Button::Find(word)), panel) => *panel = Some(Panel::Search(Search::of(word))),
            (Some(Button::Suggestion(row)), Some(Panel::Search(search))) => {
                search.choose_row(row);
                self.key(Key::Enter);
            }
            _ => return Press::labelled(label),
        }
        None
    }

    fn click_on_picture(&mut self) {
        let Some(Pick { plot, is_dog, .. }) = self.pointed_at() else { return };
        match (is_dog, self.browser.is_with_dog(plot)) {
            (true, true) => self.browser.throw_toy(plot),
            (true, false) | (false, true) => self.browser.toggle_close_up(plot),
            (false, false) => self.browser.show_house(plot),
        }
        self.plot = plot;
        self.panel.take_if(|panel| !matches!(panel, Panel::Album));
    }

    /// What a click would do.
    pub(super) fn tag(&self) -> Option<String> {
        let Pick { plot, is_dog, .. } = self.pointed_at()?;
        let there = self.nearby.plot(plot)?;
        let dog = &there.home.as_ref()?.house.dog;
        match (is_dog, self.browser.is_with_dog(plot)) {
            (true, true) => Some(format!("Throw the {}", dog.toy.name())),
            (true, false) => Some(format!("Meet {}", dog.name)),
            _ => (plot != self.plot).then(|| there.address.spelt_number()),
        }
    }

    fn pointed_at(&self) -> Option<Pick> {
        let pointer = self.browser.pointer.filter(|&pointer| !self.buttons.cover(pointer))?;
        self.browser.pick(pointer, &self.nearby)
    }

    /// The way in leads to whatever is pointed at as it starts, or else to the house.
    pub(super) fn zoom(&mut self, by: f32) {
        if by < 0.0 && !self.browser.rig.is_zoomed_in() {
            let pick = self.pointed_at();
            self.plot = pick.map_or(self.plot, |pick| pick.plot);
            self.browser.aim(self.plot, pick);
        }
        self.browser.rig.zoom(by);
    }
}
