//! Version 2 of the house file, which also says how its house was made.
//!
//! The id is a hash of `house` alone. What tells two houses apart belongs in there, and whatever
//! must leave the id as it is belongs beside it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Saved;
use super::checks::{Checked, at_most, date, is_unprintable, name};
use super::lot::Lot;
use crate::grid::{Grid, Packed};
use crate::input::Speed;

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
const MOST_SETTINGS: usize = 100;
const MOST_FACTS: usize = 6;
const LONGEST_SENTENCE: usize = 80;

#[derive(Serialize, Deserialize)]
pub struct File {
    pub saved_at: Timestamp,
    pub made: Provenance,
    pub house: Lot,
}

/// How a house was made: with its seed, all that it takes to make it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub release: String,
    /// The show's speed when the house came to rest.
    pub speed: Speed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<f32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Packed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub film: Option<Story>,
}

/// What happened in a house's film. The names are text, so that a later release may add to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub world: String,
    pub place: String,
    pub finale: String,
    /// The finale missed, and the dog house fell instead.
    pub stands: bool,
    pub listing: Listing,
}

/// What the estate agent made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub headline: String,
    pub facts: Vec<String>,
    pub price: String,
}

impl File {
    pub fn check(self) -> Checked<Saved> {
        let (saved_at, made) = (date(self.saved_at)?, Some(self.made.check()?));
        Ok(Saved { saved_at, made, house: self.house.check()? })
    }
}

impl Provenance {
    /// A film with no options, of which nothing is told.
    pub fn this_release(speed: Speed) -> Self {
        let set = BTreeMap::new();
        Self { release: RELEASE.into(), speed, length: None, set, plan: None, film: None }
    }

    fn check(self) -> Checked<Self> {
        at_most(self.set.len(), MOST_SETTINGS, "setting")?;
        self.plan.iter().try_for_each(|plan| plan.check(Grid::FITTED_SIDE))?;
        let film = self.film.map(Story::check).transpose()?;
        Ok(Self { release: name(self.release, "its release")?, film, ..self })
    }
}

impl Story {
    fn check(self) -> Checked<Self> {
        Ok(Self {
            world: name(self.world, "its world")?,
            place: name(self.place, "its place")?,
            finale: name(self.finale, "its finale")?,
            stands: self.stands,
            listing: self.listing.fit_for_a_card(),
        })
    }
}

impl Listing {
    /// Edited data can put anything into a listing, and that is no reason to lose the house.
    fn fit_for_a_card(self) -> Self {
        let fit = |text: String| -> String {
            text.replace(is_unprintable, " ").chars().take(LONGEST_SENTENCE).collect()
        };
        let facts = self.facts.into_iter().take(MOST_FACTS).map(fit).collect();
        Self { headline: fit(self.headline), facts, price: fit(self.price) }
    }
}
