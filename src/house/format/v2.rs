//! Version 2 of the house file, which also says how its house was made.
//!
//! The id is a hash of `house` alone. What tells two houses apart belongs in there, and whatever
//! must leave the id as it is belongs beside it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Saved;
use super::checks::{Checked, date, name};
use super::lot::Lot;
use crate::input::Speed;

#[derive(Serialize, Deserialize)]
pub struct File {
    pub saved_at: Timestamp,
    pub made: Provenance,
    pub house: Lot,
}

/// How a house was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub release: String,
    /// The show's speed when the house came to rest.
    pub speed: Speed,
}

impl File {
    pub fn check(self) -> Checked<Saved> {
        let (saved_at, made) = (date(self.saved_at)?, Some(self.made.check()?));
        Ok(Saved { saved_at, made, house: self.house.check()? })
    }
}

impl Provenance {
    pub fn this_release(speed: Speed) -> Self {
        Self { release: env!("CARGO_PKG_VERSION").into(), speed }
    }

    fn check(self) -> Checked<Self> {
        Ok(Self { release: name(self.release, "its release")?, ..self })
    }
}
