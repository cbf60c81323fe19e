//! Everything from outside that can change the show. A tape is these, with their ticks.

use serde::{Deserialize, Serialize};

use crate::sighting::Sighting;
use crate::storyboard::SceneName;
use crate::tunables::Change;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// The O key.
    ToggleFast,
    /// The P key.
    ToggleFastest,
    /// The Enter key.
    Again,
    Speed(Speed),
    Go(SceneName),
    /// To a script tick of the whole film.
    Seek(u64),
    Set(Change),
    /// How far the picture is to be faded out, from 0 to 1.
    Blackout(f32),
    Tracker(Sighting),
    Headset(Reading),
}

/// How many of a headset's channels are told apart. OpenBCI's largest board has 16.
pub const CHANNELS: usize = 24;

/// One thing that a headset has said. Powers are linear, in the sender's own units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// From 0 to 1, to be used as it is.
    Activity(f32),
    /// One band, over the whole head.
    Power { source: Source, band: Band, power: f32 },
    /// One of an OpenBCI's electrodes.
    Channel { channel: u8, theta: f32, alpha: f32, beta: f32 },
    /// OpenBCI's own verdict.
    Focus(bool),
    /// How well a Muse's sensors touch the skin, from 0 to 1.
    Contact(f32),
    /// Whether a Muse is on a forehead.
    Worn(bool),
    /// A Muse's wearer has blinked or clenched their jaw.
    Artefact,
}

impl Reading {
    pub fn source(&self) -> Source {
        match *self {
            Reading::Activity(_) => Source::Plain,
            Reading::Power { source, .. } => source,
            Reading::Channel { .. } | Reading::Focus(_) => Source::OpenBci,
            Reading::Contact(_) | Reading::Worn(_) | Reading::Artefact => Source::Muse,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Muse,
    OpenBci,
    /// Anything that sends an activity.
    Plain,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Source::Muse => "Muse",
            Source::OpenBci => "OpenBCI",
            Source::Plain => "OSC",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Band {
    Theta,
    Alpha,
    Beta,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    #[default]
    Normal,
    Fast,
    Fastest,
}

impl Speed {
    /// The words for them on the command line and in OSC.
    pub const NAMED: [(&str, Self); 3] =
        [("normal", Self::Normal), ("fast", Self::Fast), ("fastest", Self::Fastest)];

    /// How many times a tick the script advances.
    pub const fn pace(self) -> u32 {
        match self {
            Speed::Normal => 1,
            Speed::Fast => 3,
            Speed::Fastest => 8,
        }
    }
}
