//! What `--set` and `/hausgeist/set` may change: the film's choices, the stage's palette and limbs,
//! and the numbers that `data/tunables/` lists.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::assets;
use crate::palette::Palette;
use crate::storyboard::{WORLDS, Wishes};

const PALETTE: &str = "stage.palette";
const LIMB_KIND: &str = "limbs.kind";
/// The word that hands a choice back to the seed and its world.
const OWN: &str = "own";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tunable {
    /// None leaves it to the world.
    value: Option<f32>,
    #[serde(skip)]
    chosen: Option<f32>,
    min: f32,
    max: f32,
    #[serde(default)]
    whole: bool,
    /// It is read only when a scene is staged.
    #[serde(default)]
    restart: bool,
    about: String,
}

#[derive(Clone, Debug)]
pub struct Tunables {
    numbers: BTreeMap<String, Tunable>,
    pub film: Wishes,
    /// Of the neurons and the dancers, in place of the seed's.
    pub palette: Option<Palette>,
    /// The name of a body plan for every limb, in place of the company's.
    pub limb_kind: Option<&'static str>,
}

#[derive(Debug, thiserror::Error)]
pub enum TunableError {
    #[error("there is no tunable {key:?}; the known ones are {known}")]
    Unknown { key: String, known: String },
    #[error("there is no {key} called {given:?}; the known ones are {known}")]
    UnknownWord { key: &'static str, known: String, given: String },
    #[error("{key} ({about}) takes a {kind} from {min} to {max}, not {given:?}")]
    OutOfRange { key: String, about: String, kind: &'static str, min: f32, max: f32, given: String },
    #[error("{key} needs a restart; give it with --set")]
    NeedsRestart { key: String },
}

/// A key and a value that a running show can take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(String, String)")]
pub struct Change(String, String);

impl Change {
    pub fn key(&self) -> &str {
        &self.0
    }

    pub fn value(&self) -> &str {
        &self.1
    }
}

impl TryFrom<(String, String)> for Change {
    type Error = TunableError;

    fn try_from((key, value): (String, String)) -> Result<Self, TunableError> {
        let mut tunables = Tunables::default();
        if Wishes::MENUS.iter().any(|menu| menu.0 == key)
            || tunables.numbers.get(&key).is_some_and(|tunable| tunable.restart)
        {
            return Err(TunableError::NeedsRestart { key });
        }
        tunables.set(&key, &value).map(|()| Self(key, value))
    }
}

impl Default for Tunables {
    fn default() -> Self {
        let files = assets::folder("data/tunables/");
        let numbers = files.flat_map(|(path, _)| assets::json::<BTreeMap<_, _>>(path)).collect();
        Self { numbers, film: Wishes::default(), palette: None, limb_kind: None }
    }
}

impl Tunables {
    pub fn get(&self, key: &str) -> f32 {
        self.unless_own(key).unwrap_or_else(|| panic!("{key} needs a value in data/tunables/"))
    }

    /// A number that may be left to the world.
    pub fn unless_own(&self, key: &str) -> Option<f32> {
        let tunable = self.numbers.get(key);
        let tunable = tunable.unwrap_or_else(|| panic!("{key} is not in data/tunables/"));
        tunable.chosen.or(tunable.value)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key) != 0.0
    }

    pub fn set(&mut self, key: &str, given: &str) -> Result<(), TunableError> {
        if let Some((key, words)) = Wishes::MENUS.into_iter().find(|menu| menu.0 == key) {
            self.film.add(key, words[find_word(key, words, given)?]);
        } else if key == PALETTE {
            let palettes: Vec<_> = WORLDS.into_iter().flat_map(Palette::of_world).collect();
            let names: Vec<_> = palettes.iter().map(|it| it.name.as_str()).chain([OWN]).collect();
            self.palette = palettes.get(find_word(PALETTE, &names, given)?).cloned();
        } else if key == LIMB_KIND {
            let name = |path: &'static str| path.strip_suffix(".json")?.rsplit('/').next();
            let kinds: Vec<_> =
                assets::folder("data/bodies/").filter_map(|it| name(it.0)).collect();
            let names = [&kinds[..], &[OWN]].concat();
            self.limb_kind = kinds.get(find_word(LIMB_KIND, &names, given)?).copied();
        } else if let Some(tunable) = self.numbers.get_mut(key) {
            tunable.chosen = tunable.parse(key, given)?;
        } else {
            let words = Wishes::MENUS.iter().map(|menu| menu.0).chain([LIMB_KIND, PALETTE]);
            let mut keys: Vec<_> = words.chain(self.numbers.keys().map(String::as_str)).collect();
            keys.sort_unstable();
            return Err(TunableError::Unknown { key: key.into(), known: keys.join(", ") });
        }
        Ok(())
    }
}

impl Tunable {
    /// None stands for the value in its file.
    fn parse(&self, key: &str, given: &str) -> Result<Option<f32>, TunableError> {
        if given.trim().eq_ignore_ascii_case(OWN) {
            return Ok(None);
        }
        let Self { min, max, whole, .. } = *self;
        let fits = |value: &f32| (min..=max).contains(value) && (!whole || value.fract() == 0.0);
        given.trim().parse().ok().filter(fits).map(Some).ok_or_else(|| {
            let kind = if whole { "whole number" } else { "number" };
            let about = self.about.clone();
            TunableError::OutOfRange { key: key.into(), about, kind, min, max, given: given.into() }
        })
    }
}

fn find_word(key: &'static str, words: &[&str], given: &str) -> Result<usize, TunableError> {
    let unknown =
        || TunableError::UnknownWord { key, known: words.join(", "), given: given.into() };
    words.iter().position(|word| word.eq_ignore_ascii_case(given.trim())).ok_or_else(unknown)
}
