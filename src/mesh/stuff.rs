//! What a house's blocks are made of: a trace of the world in which they were imagined.

use serde::{Deserialize, Serialize};

use super::Surface;
use crate::assets;

/// House files hold these names, so none may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stuff {
    #[default]
    Brick,
    Card,
    StainedGlass,
    MossyStone,
}

impl Stuff {
    pub fn of_world(world: &str) -> Self {
        assets::json(&format!("data/worlds/{world}/blocks.json"))
    }

    pub fn is_brick(&self) -> bool {
        *self == Self::Brick
    }

    pub fn surface(self) -> Surface {
        match self {
            Self::Brick => Surface::Plaster,
            Self::Card => Surface::Card,
            Self::StainedGlass => Surface::StainedGlass,
            Self::MossyStone => Surface::MossyStone,
        }
    }
}
