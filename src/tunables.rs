//! What `--set` may change: the film's choices, and the numbers that `data/tunables/` lists.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::assets;
use crate::storyboard::Wishes;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tunable {
    value: f32,
    min: f32,
    max: f32,
    #[serde(default)]
    whole: bool,
    about: String,
}

#[derive(Clone, Debug)]
pub struct Tunables {
    numbers: BTreeMap<String, Tunable>,
    pub film: Wishes,
}

#[derive(Debug, thiserror::Error)]
pub enum TunableError {
    #[error("there is no tunable {key:?}; the known ones are {known}")]
    Unknown { key: String, known: String },
    #[error("there is no {key} called {given:?}; the known ones are {known}")]
    UnknownWord { key: &'static str, known: String, given: String },
    #[error("{key} ({about}) takes a {kind} from {min} to {max}, not {given:?}")]
    OutOfRange { key: String, about: String, kind: &'static str, min: f32, max: f32, given: String },
}

impl Default for Tunables {
    fn default() -> Self {
        let files = assets::folder("data/tunables/");
        let numbers = files.flat_map(|(path, _)| assets::json::<BTreeMap<_, _>>(path)).collect();
        Self { numbers, film: Wishes::default() }
    }
}

impl Tunables {
    pub fn get(&self, key: &str) -> f32 {
        self.numbers.get(key).unwrap_or_else(|| panic!("{key} is not in data/tunables/")).value
    }

    pub fn set(&mut self, key: &str, given: &str) -> Result<(), TunableError> {
        if let Some((key, words)) = Wishes::MENUS.into_iter().find(|menu| menu.0 == key) {
            let word = words.iter().find(|word| word.eq_ignore_ascii_case(given.trim()));
            let unknown =
                || TunableError::UnknownWord { key, known: words.join(", "), given: given.into() };
            self.film.add(key, word.ok_or_else(unknown)?);
            return Ok(());
        }
        let Some(tunable) = self.numbers.get_mut(key) else {
            let keys = Wishes::MENUS.iter().map(|menu| menu.0);
            let known =
                keys.chain(self.numbers.keys().map(String::as_str)).collect::<Vec<_>>().join(", ");
            return Err(TunableError::Unknown { key: key.into(), known });
        };
        let Tunable { min, max, whole, .. } = *tunable;
        let fits = |value: &f32| (min..=max).contains(value) && (!whole || value.fract() == 0.0);
        tunable.value = given.trim().parse().ok().filter(fits).ok_or_else(|| {
            let kind = if whole { "whole number" } else { "number" };
            let about = tunable.about.clone();
            TunableError::OutOfRange { key: key.into(), about, kind, min, max, given: given.into() }
        })?;
        Ok(())
    }
}
