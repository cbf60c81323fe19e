//! A piece of music as plain data. Its times are in samples.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::patch::Patch;
use super::theory::Chord;
use crate::time::SAMPLE_RATE;

pub fn samples(seconds: f32) -> u64 {
    (seconds * SAMPLE_RATE as f32) as u64
}

/// A chair in the band. A style says which instrument sits in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Pad,
    Strings,
    Organ,
    Brass,
    Keys,
    Arp,
    Bells,
    Lead,
    Second,
    Solo,
    Sub,
    Bass,
    Heart,
    Kick,
    Snare,
    Rim,
    Hat,
    Open,
    Shaker,
    Ride,
    Tom,
    Crash,
    Boom,
    Toll,
    Riser,
    /// The place's own sounds, which have no chair.
    Ambience,
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub start: u64,
    pub length: u64,
    pub patch: &'static Patch,
    pub pitch: f32,
    /// In decibels, at the note's start and at its end.
    pub level: [f32; 2],
    /// From dark at 0 to bright at 1, at the note's start and at its end.
    pub tone: [f32; 2],
    /// From left at -1 to right at 1.
    pub pan: f32,
    /// Semitones from which it glides, if its patch does.
    pub slide: f32,
}

impl Note {
    pub fn new(patch: &'static Patch, start: u64, length: u64, pitch: f32) -> Self {
        Self { start, length, patch, pitch, level: [0.0; 2], tone: [0.5; 2], pan: 0.0, slide: 0.0 }
    }

    pub fn louder(self, decibels: f32) -> Self {
        Self { level: self.level.map(|level| level + decibels), ..self }
    }

    pub fn end(&self) -> u64 {
        self.start + self.length
    }
}

/// An instrument with its place in the mix.
#[derive(Clone, Copy, Debug)]
pub struct Musician {
    pub patch: &'static Patch,
    pub level: f32,
    pub pan: f32,
    /// Seconds between the notes of a chord.
    pub roll: f32,
    /// How many octaves above the written note it sounds.
    pub octave: i8,
}

pub type Band = BTreeMap<Part, Musician>;

impl Musician {
    pub fn note(&self, start: u64, length: u64, pitch: f32) -> Note {
        let pitch = pitch + 12.0 * f32::from(self.octave);
        Note { pan: self.pan, ..Note::new(self.patch, start, length, pitch) }.louder(self.level)
    }
}

/// Where the band plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// The time in which its reverb falls by 60 dB.
    pub seconds: f32,
    /// The hertz above which its walls swallow the sound.
    pub damping: f32,
}

impl Default for Room {
    fn default() -> Self {
        Self { seconds: 3.4, damping: 6500.0 }
    }
}

/// What is round the band in one section.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Surroundings {
    pub room: Room,
    /// The fader of the place's own sounds, in decibels.
    pub ambience: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub beat: u64,
    /// How late every second sixteenth is.
    pub swing: u64,
    /// In jazz, where in each beat the second eighth falls.
    pub swung_eighth: Option<u64>,
    pub length: u64,
    /// It starts again when it ends.
    pub looped: bool,
    /// In order of their starts.
    pub notes: Vec<(Part, Note)>,
    /// Each chord, with its start, in order. The synth is not told of them.
    #[serde(skip)]
    pub changes: Vec<(u64, Chord)>,
    /// Each with its start, in order.
    pub surroundings: Vec<(u64, Surroundings)>,
    /// Where everything that rings is brought to a halt.
    pub stop: Option<u64>,
}

impl Score {
    pub fn chord_at(&self, sample: u64) -> Chord {
        let sample = if self.looped { sample % self.length } else { sample };
        self.changes[self.changes.partition_point(|&(start, _)| start <= sample) - 1].1
    }

    pub fn surroundings_at(&self, sample: u64) -> Surroundings {
        let begun = self.surroundings.partition_point(|&(start, _)| start <= sample);
        self.surroundings[..begun].last().map(|&(_, latest)| latest).unwrap_or_default()
    }

    /// Where a sixteenth falls, counted from a bar line.
    pub fn sixteenth(&self, step: u64) -> u64 {
        step * self.beat / 4 + step % 2 * self.swing
    }

    /// The first sixteenth from a sample on, or the first swung eighth in jazz.
    pub fn grid_after(&self, sample: u64) -> u64 {
        let (pair, second) = match self.swung_eighth {
            Some(second) => (self.beat, second),
            None => (self.beat / 2, self.sixteenth(1)),
        };
        let first = sample / pair * pair;
        [first, first + second].into_iter().find(|&at| at >= sample).unwrap_or(first + pair)
    }

    #[cfg(test)]
    pub fn part(&self, wanted: Part) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |(part, _)| *part == wanted).map(|(_, note)| note)
    }
}
