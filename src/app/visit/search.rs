//! What has been typed after /, and the houses that answer to it.

use crate::app::browser::{Finder, Suggestion};
use crate::app::platform::Resident;
use crate::house::format::HouseId;

const LONGEST_TEXT: usize = 40;
/// How many matches show at once.
const PAGE: usize = 5;

#[derive(Default)]
pub struct Search {
    text: String,
    matches: Vec<(HouseId, Suggestion)>,
    chosen: usize,
    /// How many residents the matches were found among. None once the text has changed.
    searched: Option<usize>,
}

impl Search {
    pub fn type_in(&mut self, character: char) {
        if self.text.chars().count() < LONGEST_TEXT {
            self.text.push(character);
            (self.chosen, self.searched) = (0, None);
        }
    }

    /// False if there was nothing left to erase.
    pub fn erase(&mut self) -> bool {
        (self.chosen, self.searched) = (0, None);
        self.text.pop().is_some()
    }

    pub fn choose(&mut self, steps: isize) {
        let last = self.matches.len().saturating_sub(1);
        self.chosen = self.chosen.saturating_add_signed(steps).min(last);
    }

    pub fn refresh(&mut self, residents: &[Resident]) {
        if self.searched.replace(residents.len()) != Some(residents.len()) {
            let found = find(residents, &self.text).into_iter();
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

/// Whole names and seeds first, then those that start with the text, then names and breeds
/// that hold it; the newest first among equals.
fn find<'a>(residents: &'a [Resident], text: &str) -> Vec<&'a Resident> {
    let text = text.trim().to_lowercase();
    let is_number = text.parse::<u64>().is_ok();
    let rank = |resident: &Resident| {
        let name = resident.dog.name.to_lowercase();
        let seed = if is_number { resident.seed.0.to_string() } else { String::new() };
        let tests = [
            name == text || seed == text,
            name.starts_with(&text) || seed.starts_with(&text),
            name.contains(&text) || resident.dog.breed.name().contains(&text),
        ];
        tests.iter().position(|&passed| passed && !text.is_empty())
    };
    let mut found: Vec<_> =
        residents.iter().filter_map(|resident| Some((rank(resident)?, resident))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, resident)| resident).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::Dog;
    use crate::house::format::samples;
    use crate::house::props::Breed;

    #[test]
    fn the_closest_match_comes_first() {
        let resident = |(seed, name): (u64, &str)| {
            let house = samples::saved(seed).house;
            let dog = Dog { name: name.into(), breed: Breed::Pug, ..house.dog };
            Resident { id: HouseId::of(&house), seed: house.seed, dog }
        };
        let residents = [(71, "T-Rex"), (17, "Rexford"), (7, "Rex"), (8, "Émile")].map(resident);
        let seeds = |text| find(&residents, text).iter().map(|it| it.seed.0).collect::<Vec<_>>();
        assert_eq!(seeds(" rEx "), [7, 17, 71]);
        assert_eq!(seeds("7"), [7, 71]);
        assert_eq!(seeds("émi"), [8]);
        assert_eq!(seeds("pug").len(), 4);
        assert!(seeds("").is_empty() && seeds("cat").is_empty());
    }
}
