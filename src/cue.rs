//! What a step reports to the world outside: things to sound, to send and to save.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::storyboard::SceneName;

pub type Cues = Vec<Cue>;

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    SceneStarted(SceneName),
    /// The count of beats since the run began.
    Beat(u64),
    /// Something in the picture that the music answers in key. `strength` runs from 0 to 1, and
    /// a larger `step` asks for a higher note.
    Sound {
        kind: SoundKind,
        position: Vec3,
        strength: f32,
        step: u8,
    },
    /// A collision that has passed its class's cooldown. `size` is the thing's width in metres.
    Impact {
        class: ImpactClass,
        position: Vec3,
        size: f32,
    },
    /// The house is measured and frozen, and may be saved.
    HouseAtRest,
    Brain {
        activity: f32,
        firings_per_second: f32,
        mean_speed: f32,
        live: bool,
    },
    /// A virtual body's mass points in the trackers' frame.
    Body {
        id: u32,
        points: Vec<Vec3>,
    },
    Spike {
        body: u32,
        node: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SoundKind {
    LetterLocks,
    NeuronFires,
    WallCloses,
    SolidSnaps,
    BlockChosen,
    LimbSpikes,
    LineAppears,
    Error,
    Throw,
    /// The dog house lands, perfectly.
    Perfect,
    /// Things that do not sound like blocks when they are struck.
    Piano,
    Clang,
    Cushion,
    Shatter,
    Splash,
    /// What the cartoon adds.
    Boing,
    Chirp,
    Clap,
    Creak,
    Knock,
    Plummet,
    Pop,
    Snip,
    Soar,
    Yap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ImpactClass {
    Light,
    Medium,
    Heavy,
}
