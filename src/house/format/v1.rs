//! Version 1 of the house file: a date and a lot. It is frozen.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Saved;
use super::checks::{Checked, date};
use super::lot::Lot;

#[derive(Serialize, Deserialize)]
pub struct File {
    pub saved_at: Timestamp,
    pub house: Lot,
}

impl File {
    pub fn check(self) -> Checked<Saved> {
        Ok(Saved { saved_at: date(self.saved_at)?, made: None, house: self.house.check()? })
    }
}
