//! Who lives where: every house's dog and seed, read in the background for the browser's search.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;

use super::{Entry, Unreadable};
use crate::house::Dog;
use crate::house::format::HouseId;
use crate::seed::Seed;

pub struct Directory {
    /// Newest first.
    residents: Vec<Resident>,
    expected: usize,
    /// None once all have arrived. Dropping it stops the reader.
    arriving: Option<Receiver<Resident>>,
}

pub struct Resident {
    /// The house's id in the catalogue.
    pub id: HouseId,
    pub seed: Seed,
    pub dog: Dog,
}

impl Directory {
    pub fn start(catalogue: Arc<Vec<Entry>>) -> Self {
        let (sender, arriving) = channel();
        let expected = catalogue.len();
        let resident = |entry: &Entry| {
            let listing = entry.skim().map_err(Unreadable::warn_once).ok()?;
            Some(Resident { id: entry.id, seed: listing.seed, dog: listing.dog })
        };
        let read = move || catalogue.iter().filter_map(resident).all(|it| sender.send(it).is_ok());
        let arriving = thread::Builder::new().spawn(read).ok().map(|_| arriving);
        Self { residents: Vec::new(), expected, arriving }
    }

    /// Takes in what has been read since the last call, and says whether there was any.
    pub fn catch_up(&mut self) -> bool {
        let before = self.residents.len();
        while let Some(arriving) = &self.arriving {
            match arriving.try_recv() {
                Ok(resident) => self.residents.push(resident),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.arriving = None,
            }
        }
        self.residents.len() > before
    }

    /// The share of the street that has been read, until that is all of it.
    pub fn progress(&self) -> Option<f32> {
        self.arriving.as_ref().map(|_| self.residents.len() as f32 / self.expected.max(1) as f32)
    }

    /// Whole names and seeds first, then those that start with the text, then names and breeds
    /// that hold it; the newest first among equals.
    pub fn find(&self, text: &str) -> Vec<&Resident> {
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
        let mut found: Vec<_> = self
            .residents
            .iter()
            .filter_map(|resident| Some((rank(resident)?, resident)))
            .collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, resident)| resident).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let directory = Directory { residents: residents.into(), expected: 4, arriving: None };
        let seeds = |text| directory.find(text).iter().map(|it| it.seed.0).collect::<Vec<_>>();
        assert_eq!(seeds(" rEx "), [7, 17, 71]);
        assert_eq!(seeds("7"), [7, 71]);
        assert_eq!(seeds("émi"), [8]);
        assert_eq!(seeds("pug").len(), 4);
        assert!(seeds("").is_empty() && seeds("cat").is_empty());
    }
}
