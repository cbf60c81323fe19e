//! Scatters a place's own sounds, such as its wind and its birds, under the closing.

use std::ops::Range;

use serde::Deserialize;

use super::players::LAST_ECHOES;
use crate::assets;
use crate::music::material::Instrument;
use crate::music::score::{Note, Part, Score, samples};
use crate::music::theory::{Pitch, Tones};
use crate::seed::{Seed, Stream};

/// In seconds. Any oftener, and one call would take all the voices.
const LEAST_GAP: f32 = 0.2;
/// A call that opens a section waits this many seconds for the band's last notes to clear.
const BREATH: f32 = 0.35;

/// Something that is heard again and again. Long notes that overlap make a bed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    patch: Instrument,
    /// The least and the most seconds from one to the next.
    every: [f32; 2],
    /// The softest and the loudest, in decibels.
    level: [f32; 2],
    /// The lowest and the highest.
    pitch: [f32; 2],
    /// It takes the nearest tonic or fifth, so that it never rubs against the band.
    #[serde(default)]
    tuned: bool,
    /// How far to either side it may be.
    #[serde(default)]
    spread: f32,
    /// One is picked. Each note has a delay and a length in seconds, and semitones above the pitch.
    figures: Vec<Vec<[f32; 3]>>,
    /// The sections at whose start it is sure to be heard.
    #[serde(default)]
    pub opens: Vec<String>,
}

/// Adds calls to a finished score. `sections` are the closing's names, each with its start.
pub fn scatter(calls: &[Call], sections: &[(&str, u64)], seed: Seed, score: &mut Score) {
    let Some(&(_, first)) = sections.first() else { return };
    let end = score.length - LAST_ECHOES;
    let home = Tones::of(score.chord_at(end).root, &[0, 7]);
    for (index, call) in (0..).zip(calls) {
        let mut luck = seed.nth(index).stream("ambience");
        let opened = sections.iter().filter(|(name, _)| call.opens.iter().any(|it| it == name));
        let cues = opened.map(|(_, start)| start + samples(BREATH)).collect();
        for start in call.starts(cues, first..end, &mut luck) {
            let notes = call.notes(start, home, &mut luck).filter(|note| note.start < end);
            let cut = |note: Note| Note { length: note.length.min(end - note.start), ..note };
            score.notes.extend(notes.map(|note| (Part::Ambience, cut(note))));
        }
    }
}

impl Call {
    /// `path` is the file that it came from.
    pub fn proofread(&self, path: &str) {
        if self.every.iter().any(|&gap| gap < LEAST_GAP) {
            assets::reject(path, "", format!("\"every\" needs at least {LEAST_GAP} seconds"));
        }
        let is_empty = |&[_, length, _]: &[f32; 3]| samples(length) == 0;
        if self.figures.is_empty() || self.figures.iter().flatten().any(is_empty) {
            assets::reject(path, "", "each sound needs a figure, and each note a length");
        }
    }

    /// Its cues, and the chance times that keep clear of them.
    fn starts(&self, cues: Vec<u64>, span: Range<u64>, luck: &mut Stream) -> Vec<u64> {
        let least = samples(self.every[0]);
        let mut starts = cues.clone();
        let mut next = span.start + samples(between(self.every, luck) - self.every[0]);
        while next < span.end {
            if cues.iter().all(|cue| cue.abs_diff(next) >= least) {
                starts.push(next);
            }
            next = next.saturating_add(samples(between(self.every, luck)));
        }
        starts
    }

    fn notes(&self, start: u64, home: Tones, luck: &mut Stream) -> impl Iterator<Item = Note> {
        let (level, pan) = (between(self.level, luck), luck.spread(self.spread));
        let pitch = between(self.pitch, luck);
        let pitch = if self.tuned { home.nearest(pitch as Pitch) as f32 } else { pitch };
        luck.pick(&self.figures).iter().map(move |&[delay, length, higher]| {
            let start = start.saturating_add(samples(delay));
            Note { pan, ..Note::new(self.patch.0, start, samples(length), pitch + higher) }
                .louder(level)
        })
    }
}

fn between([from, to]: [f32; 2], luck: &mut Stream) -> f32 {
    luck.range(from, to)
}
