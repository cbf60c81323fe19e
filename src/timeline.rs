//! The order and lengths of the scenes, and the moments on which picture and music must agree.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::assets;
use crate::time::{TICK, TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SceneName {
    Title,
    Neurons,
    Walls,
    Fill,
    Select,
    Limbs,
    Analyse,
    Build,
    Street,
}

impl SceneName {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Neurons => "neurons",
            Self::Walls => "walls",
            Self::Fill => "fill",
            Self::Select => "select",
            Self::Limbs => "limbs",
            Self::Analyse => "analyse",
            Self::Build => "build",
            Self::Street => "street",
        }
    }

    pub fn parse(name: &str) -> Option<Self> {
        slots().iter().map(|slot| slot.scene).find(|scene| scene.as_str() == name)
    }

    /// In script seconds from the start of the film.
    pub fn starts_at(self) -> f32 {
        self.slot().start as f32 * TICK
    }

    pub fn slot(self) -> Slot {
        *slots().iter().find(|slot| slot.scene == self).expect("every scene is in the timeline")
    }
}

/// A scene's place in the film, in script ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub scene: SceneName,
    pub start: u64,
    pub length: u64,
}

pub fn slots() -> &'static [Slot] {
    #[derive(Deserialize)]
    struct Entry {
        scene: SceneName,
        seconds: u64,
    }
    static SLOTS: LazyLock<Vec<Slot>> = LazyLock::new(|| {
        let entries: Vec<Entry> = assets::json("data/timeline.json");
        let place = |end: &mut u64, entry: &Entry| {
            let (start, length) = (*end, entry.seconds * TICKS_PER_SECOND);
            *end += length;
            Some(Slot { scene: entry.scene, start, length })
        };
        entries.iter().scan(0, place).collect()
    });
    &SLOTS
}

/// Turning points, in seconds from the start of their scene. Each happens on the nearest bar line.
pub mod marks {
    /// `title`: the last letter locks into the logo.
    pub const LOGO_LOCKS: f32 = 8.0;
    /// `analyse`: block placement fails, and the music stops for a bar.
    pub const ERROR: f32 = 11.0;
    /// `build`: the solemn pause ends with the first throw, and the music drops.
    pub const FIRST_THROW: f32 = 5.0;
    /// `build`: it has nearly worked. The music holds its breath, and the top comes down.
    pub const TOPPLE: f32 = 29.0;
    /// `build`: everything has landed. The listing appears, in triumph.
    pub const LISTING: f32 = 40.0;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_lasts_whole_bars_at_every_tempo() {
        assert!(slots().iter().all(|slot| slot.length % (8 * TICKS_PER_SECOND) == 0));
    }
}
