//! What has been typed after /, and the houses that answer to it.

use crate::app::browser::{Finder, Suggestion};
use crate::desktop::store::Directory;
use crate::house::format::HouseId;

const LONGEST_TEXT: usize = 40;
/// How many matches show at once.
const PAGE: usize = 5;

#[derive(Default)]
pub struct Search {
    text: String,
    matches: Vec<(HouseId, Suggestion)>,
    chosen: usize,
    /// The text has changed since the matches were found.
    stale: bool,
}

impl Search {
    pub fn type_in(&mut self, character: char) {
        if self.text.chars().count() < LONGEST_TEXT {
            self.text.push(character);
            (self.chosen, self.stale) = (0, true);
        }
    }

    /// False if there was nothing left to erase.
    pub fn erase(&mut self) -> bool {
        (self.chosen, self.stale) = (0, true);
        self.text.pop().is_some()
    }

    pub fn choose(&mut self, steps: isize) {
        let last = self.matches.len().saturating_sub(1);
        self.chosen = self.chosen.saturating_add_signed(steps).min(last);
    }

    pub fn refresh(&mut self, directory: &mut Directory) {
        if directory.catch_up() | std::mem::take(&mut self.stale) {
            let found = directory.find(&self.text).into_iter();
            let suggestion = |seed, dog| Suggestion { seed, dog };
            self.matches = found.map(|it| (it.id, suggestion(it.seed, it.dog.clone()))).collect();
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn answer(&self) -> Option<HouseId> {
        self.matches.get(self.chosen).map(|&(id, _)| id)
    }

    pub fn finder(&self, progress: Option<f32>) -> Finder<'_> {
        let page = self.matches.iter().skip(self.chosen / PAGE * PAGE).take(PAGE);
        Finder {
            text: &self.text,
            page: page.map(|(_, suggestion)| suggestion).collect(),
            chosen: self.chosen % PAGE,
            matches: self.matches.len(),
            progress,
        }
    }
}
