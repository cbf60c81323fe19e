//! The acoustic sources that a patch may have: strings, struck things, pipes, singers and breath.

use serde::Deserialize;

/// How many sine waves a patch's string, struck body and ranks may ring with in all.
pub const MOST_MODES: usize = 32;

/// A stiff string that is plucked or hammered, on a body.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wire {
    /// Where it is set going, as a share of its length. A harmonic with a node there is silent.
    pub position: f32,
    /// The nth harmonic starts at 1 / n to this power.
    pub slope: f32,
    /// The hertz above which the finger or the felt is too soft to move it.
    pub softness: f32,
    /// The nth harmonic is sharp by the root of 1 + stiffness × n².
    #[serde(default)]
    pub stiffness: f32,
    pub decay: f32,
    /// The hertz at which it dies twice as fast.
    pub damping: f32,
    pub twin: Twin,
    #[serde(default)]
    pub body: Vec<Resonance>,
}

impl Wire {
    pub const HARMONICS: usize = 24;
    /// The lowest harmonics have a twin each.
    pub const TWINNED: usize = MOST_MODES - Self::HARMONICS;
}

/// Nothing is quite round, so a mode comes with a second that beats against it. Written as a list.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Twin {
    pub cents: f32,
    pub level: f32,
    /// Its decay over the first one's.
    pub lasts: f32,
}

/// A hill or a hollow in what a body passes on. Written as a list.
#[derive(Debug, Deserialize)]
pub struct Resonance {
    pub hertz: f32,
    pub octaves: f32,
    pub decibels: f32,
}

/// A bell, a bar or a drumhead, by its modes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Struck {
    /// Each one's frequency over the note's, its level and its decay.
    pub modes: Vec<[f32; 3]>,
    /// The hertz above which the beater is too soft to move it.
    pub softness: f32,
    pub twin: Twin,
}

/// One stop of an organ. Written as a list.
#[derive(Debug, Deserialize)]
pub struct Rank {
    /// Its frequency over the note's: 2 for a four-foot stop.
    pub ratio: f32,
    pub level: f32,
    pub harmonics: usize,
    /// The nth harmonic is 1 / n to this power: about 2 for a flute, and under 1 for a reed.
    pub slope: f32,
    /// The tone from which it is drawn.
    #[serde(default)]
    pub drawn_from: f32,
}

/// Eight singers, or bowed strings, each with its own vibrato, behind four formants.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choir {
    /// The vowels of the darkest tone and of the brightest.
    pub vowels: [Vowel; 2],
    /// The formants' widths in hertz.
    pub widths: [f32; 4],
    /// Cents by which a singer may be off the note.
    pub scatter: f32,
    /// Cents, and about how many hertz.
    pub vibrato: [f32; 2],
    /// How much air is in the voices.
    pub air: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vowel {
    pub hz: [f32; 4],
    pub levels: [f32; 4],
}

/// Air in a tube: noise that rings at the note's first four harmonics, and shakes the note.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breath {
    pub levels: [f32; 4],
    pub q: f32,
    /// How many times more air a note starts with, and its decay.
    pub chiff: [f32; 2],
    /// The share by which the loudness wavers.
    pub flutter: f32,
}
