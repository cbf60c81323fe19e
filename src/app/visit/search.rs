//! What has been typed after /, and the houses that answer to it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::app::browser::{Finder, Wording};
use crate::app::platform::Resident;

const LONGEST_TEXT: usize = 40;
/// How many matches show at once.
const PAGE: usize = 5;

#[derive(Default)]
pub struct Search {
    text: String,
    /// What each resident so far can be found by.
    clues: Vec<Clues>,
    /// Places among the residents, the best match first.
    matches: Vec<usize>,
    is_stale: bool,
    chosen: usize,
}

/// All folded.
struct Clues {
    number: String,
    name: String,
    seed: String,
    card: String,
}

/// Without case or accents. Going by way of capitals makes ß into ss.
fn fold(text: &str) -> String {
    text.to_uppercase().nfkd().filter(|&letter| !is_combining_mark(letter)).collect()
}

impl Clues {
    fn of(resident: &Resident) -> Self {
        Self {
            number: resident.address.number.to_string(),
            name: fold(&resident.dog.name),
            seed: resident.seed.0.to_string(),
            card: fold(&Wording::of(resident).all()),
        }
    }

    /// Lower is better.
    fn rank(&self, text: &str) -> Option<usize> {
        let Self { number, name, seed, card } = self;
        let tests = [
            text.trim_start_matches(['N', 'O', '.', '#', ' ']) == number,
            text == name || text == seed,
            name.starts_with(text) || seed.starts_with(text),
            name.contains(text),
            card.contains(text),
            text.split_whitespace().all(|word| card.contains(word)),
        ];
        tests.iter().position(|&passed| passed && !text.is_empty())
    }
}

impl Search {
    pub fn of(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn type_in(&mut self, character: char) {
        if self.text.chars().count() < LONGEST_TEXT {
            self.text.push(character);
            (self.chosen, self.is_stale) = (0, true);
        }
    }

    pub fn erase(&mut self) {
        self.text.pop();
        (self.chosen, self.is_stale) = (0, true);
    }

    pub fn choose(&mut self, steps: isize) {
        let last = self.matches.len().saturating_sub(1);
        self.chosen = self.chosen.saturating_add_signed(steps).min(last);
    }

    pub fn choose_row(&mut self, row: usize) {
        self.choose(row as isize - (self.chosen % PAGE) as isize);
    }

    /// Residents are only ever added while a search is open. Among equals the newest is first.
    pub fn refresh(&mut self, residents: &[Resident]) {
        let newcomers = residents.get(self.clues.len()..).unwrap_or_default();
        if std::mem::take(&mut self.is_stale) || !newcomers.is_empty() {
            self.clues.extend(newcomers.iter().map(Clues::of));
            let text = fold(self.text.trim());
            let ranked =
                self.clues.iter().zip(0..).filter_map(|(it, at)| Some((it.rank(&text)?, at)));
            let mut ranked: Vec<(usize, usize)> = ranked.collect();
            ranked.sort_unstable();
            self.matches = ranked.into_iter().map(|(_, at)| at).collect();
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether the user has picked a match, or the first is a house's own number or name.
    pub fn is_settled(&self) -> bool {
        let text = fold(self.text.trim());
        let is_exact =
            |&at: &usize| self.clues[at].rank(&text) == Some(0) || self.clues[at].name == text;
        self.chosen > 0 || self.matches.first().is_some_and(is_exact)
    }

    pub fn answer(&self) -> Option<usize> {
        self.matches.get(self.chosen).copied()
    }

    pub fn finder<'a>(&'a self, residents: &'a [Resident], progress: Option<f32>) -> Finder<'a> {
        let page = self.matches.iter().skip(self.chosen / PAGE * PAGE).take(PAGE);
        Finder {
            text: &self.text,
            page: page.map(|&at| &residents[at]).collect(),
            chosen: self.chosen % PAGE,
            matches: self.matches.len(),
            progress,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::format::{HouseId, samples};
    use crate::house::neighbourhood::{Address, Neighbourhood, Origin};
    use crate::house::props::Breed;

    #[test]
    fn anything_on_a_card_is_found_and_the_closest_match_comes_first() {
        let resident = |(seed, number, name): (u64, usize, &str)| {
            let mut house = samples::saved(seed).house;
            (house.dog.name, house.dog.breed) = (name.into(), Breed::Pug);
            let address = Address::of(number, Neighbourhood::FIXED_DATE);
            let (id, style, dog) = (HouseId::of(&house), house.style, house.dog);
            Resident { id, address, seed: house.seed, style, dog, story: None }
        };
        let street = [(91, 12, "T-Rex"), (17, 11, "Rexford"), (9, 10, "Rex"), (8, 9, "Knödel")];
        let mut residents = street.map(resident);
        residents[3].story = Some(samples::story());
        residents[1].style = "villa".into();
        (residents[0].address.starred, residents[2].address.origin) = (true, Origin::Visitor);
        let finds: [(&str, &[u64]); 13] = [
            (" rEx ", &[9, 17, 91]),
            ("9", &[8, 9, 91]),
            ("no. 11", &[17]),
            ("knodel", &[8]),
            ("KNO\u{308}DEL", &[8]),
            ("villa", &[17, 8]),
            ("bird paper", &[8]),
            ("131 m2", &[8]),
            ("starred", &[91]),
            ("visitor", &[9]),
            ("june pug", &[91, 17, 9, 8]),
            ("", &[]),
            ("cat", &[]),
        ];
        for (text, seeds) in finds {
            let mut search = Search::of(text);
            search.refresh(&residents);
            let found: Vec<u64> = search.matches.iter().map(|&at| residents[at].seed.0).collect();
            assert_eq!(found, seeds, "{text}");
        }
    }
}
