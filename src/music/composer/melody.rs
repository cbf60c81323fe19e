//! Sets the motif over chords, and develops it.
//!
//! A figure gives a rhythm and a shape. Its pitches are found by a shortest-path search that keeps
//! the shape as well as it can while strong notes sit on the chord and the rest move by step.

use std::ops::Range;

use super::BAR;
use super::form::{Phrase, Play, Section};
use crate::music::material::{Motif, Tunes};
use crate::music::pattern::{Pattern, Stroke};
use crate::music::theory::{Chord, Key, Pitch, Tones, fold};
use crate::seed::Stream;

/// Degrees count steps of the scale from two octaves below the tonic.
const TONIC_DEGREE: i32 = 14;
/// A tune lies about the top of the treble stave, clear of the chords.
const CENTRE: Pitch = 75;
/// Any lower, and the tune would be lost among the chords.
const LOWEST: Pitch = 64;
/// How many degrees a note may be moved from where the figure has it.
const LEEWAY: i32 = 3;
/// What a pentatonic tune pays for a note outside its five.
const OUTSIDE_THE_FIVE: i32 = 18;
const FORBIDDEN: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sung {
    pub step: usize,
    pub length: usize,
    pub pitch: Pitch,
}

pub struct Tune {
    motif: &'static Motif,
    close: &'static Pattern,
    /// The degree on which the motif's digit 0 lies.
    floor: i32,
    pentatonic: bool,
}

/// Notes on the first and third beats, and those that last, must belong to the chord.
pub fn is_strong(step: usize, length: usize) -> bool {
    step.is_multiple_of(BAR / 2) || length >= 4
}

impl Tune {
    /// One of the tunes, at the height that suits a theme's chords best, and how much they strain it.
    pub fn over(
        tunes: &'static Tunes,
        luck: &mut Stream,
        chords: &[Chord],
        key: Key,
    ) -> (Self, i32) {
        let (motif, close) = (luck.pick(&tunes.motifs), luck.pick(&tunes.closes));
        let middle = TONIC_DEGREE + ((CENTRE - key.tonic) * 7 + 6) / 12 - 3;
        let audition = |floor| {
            let tune = Self { motif, close, floor, pentatonic: tunes.pentatonic };
            let mut singer = Singer::new(chords, key, tune.pentatonic);
            tune.phrase(Phrase::Question, 0..4, &mut singer);
            // The first impression counts twice.
            singer.strain *= 2;
            tune.phrase(Phrase::Answer { again: false }, 4..8, &mut singer);
            (tune, singer.strain)
        };
        (middle - 1..=middle + 2).map(audition).min_by_key(|&(_, strain)| strain).expect("four")
    }

    /// What a melodic layer plays in some bars of a section.
    pub fn line(&self, play: Play, section: &Section, bars: Range<usize>) -> Vec<Sung> {
        let mut singer = Singer::new(&section.chords, section.key, self.pentatonic);
        let call = &self.motif.call.strokes;
        let head: Vec<_> = self.motif.call.over(0..BAR).collect();
        match play {
            Play::Calls | Play::Echoes => {
                let late = usize::from(play == Play::Echoes);
                for (count, bar) in bars.clone().skip(late).step_by(2).enumerate() {
                    // The motif's first bar, and the note that it lands on.
                    let figure = if count % 2 == 0 { &self.motif.call } else { &self.motif.reply };
                    let landing =
                        figure.over(BAR..2 * BAR).next().map(|at| Stroke { length: 6, ..at });
                    let strokes: Vec<_> = figure.over(0..BAR).chain(landing).collect();
                    singer.sing(&strokes, bar, self.floor - 1..=self.floor + 1);
                }
            }
            Play::Slow => {
                let stretch =
                    |at: &Stroke| Stroke { step: 2 * at.step, length: 2 * at.length, ..*at };
                let figures = [call, &self.motif.reply.strokes].into_iter().cycle();
                for (bar, figure) in bars.clone().step_by(4).zip(figures) {
                    let slow: Vec<_> = figure.iter().map(stretch).collect();
                    singer.sing(&slow, bar, self.floor..=self.floor + 2);
                }
            }
            Play::Mirror => {
                let flip = |at: &Stroke| Stroke { symbol: digit(6 - at.digit()), ..*at };
                let figures = [call, &self.motif.reply.strokes].into_iter().cycle();
                for (bar, figure) in bars.clone().step_by(2).zip(figures) {
                    let mirrored: Vec<_> = figure.iter().map(flip).collect();
                    singer.sing(&mirrored, bar, self.floor - 2..=self.floor);
                }
            }
            Play::Climb => self.phrase(Phrase::Lift, bars.clone(), &mut singer),
            Play::Farewell => {
                singer.sing(&head, bars.start, self.floor - 1..=self.floor + 1);
                let from = singer.line.last().map_or(CENTRE, |last| last.pitch);
                let (step, length) = ((bars.start + 1) * BAR, (bars.len() - 1) * BAR);
                singer.line.push(Sung { step, length, pitch: fold(section.key.tonic, from - 6) });
            }
            _ => {
                for (phrase, bars) in &section.phrases {
                    self.phrase(*phrase, bars.clone(), &mut singer);
                }
            }
        }
        let mut line = singer.line;
        line.retain(|sung| bars.contains(&(sung.step / BAR)));
        if play == Play::Harmony {
            line.iter_mut()
                .for_each(|sung| sung.pitch = below(sung, section.chords[sung.step / BAR]));
        }
        line
    }

    fn phrase(&self, phrase: Phrase, bars: Range<usize>, singer: &mut Singer) {
        let (floor, Motif { call, reply }) = (self.floor, self.motif);
        match phrase {
            Phrase::Question => {
                singer.sing(&call.strokes, bars.start, floor..=floor);
                singer.sing(&reply.strokes, bars.start + 2, floor - 1..=floor + 1);
            }
            Phrase::Answer { again } => {
                let floors = if again { floor + 2..=floor + 3 } else { floor..=floor + 2 };
                singer.sing(&call.strokes, bars.start, floors);
                let floors = if again { floor..=floor + 3 } else { floor - 1..=floor + 2 };
                singer.sing(&self.close.strokes, bars.start + 2, floors);
            }
            Phrase::Lift => {
                let head: Vec<_> = call.over(0..BAR).collect();
                for bar in bars.clone() {
                    let floor = floor + 3 - (bars.end - bar) as i32;
                    singer.sing(&head, bar, floor..=floor + 1);
                }
            }
        }
    }
}

fn digit(value: i32) -> char {
    char::from_digit(value.clamp(0, 9) as u32, 10).expect("it is below ten")
}

/// A second voice: a third to a sixth below, on the chord whenever the tune is.
fn below(sung: &Sung, chord: Chord) -> Pitch {
    if chord.tones.has(sung.pitch) {
        let consonant = [3, 4, 8, 9, 5, 7].map(|interval| sung.pitch - interval);
        consonant.into_iter().find(|&pitch| chord.triad.has(pitch)).unwrap_or(sung.pitch - 12)
    } else {
        chord.scale.next(chord.scale.next(sung.pitch, -1), -1)
    }
}

/// Writes a line, figure by figure.
struct Singer<'a> {
    chords: &'a [Chord],
    tonic: Pitch,
    /// The notes to keep to, if not all will do.
    favoured: Option<Tones>,
    line: Vec<Sung>,
    /// How far the figures have had to be bent.
    strain: i32,
}

/// One way to sing a figure so far.
#[derive(Clone, Default)]
struct Path {
    cost: i32,
    degree: i32,
    line: Vec<Sung>,
}

impl<'a> Singer<'a> {
    fn new(chords: &'a [Chord], key: Key, pentatonic: bool) -> Self {
        let favoured = pentatonic.then(|| key.pentatonic());
        Self { chords, tonic: key.tonic, favoured, line: Vec::new(), strain: 0 }
    }

    /// Sings a figure from a bar on, as far as the chords go, on the best of some floors.
    fn sing(&mut self, figure: &[Stroke], bar: usize, floors: impl Iterator<Item = i32>) {
        let place = |at: &Stroke| {
            let length = at.length.min(BAR - at.step % BAR);
            Stroke { step: at.step + bar * BAR, length, ..*at }
        };
        let fits = |at: &Stroke| at.step < self.chords.len() * BAR;
        let strokes: Vec<_> = figure.iter().map(place).filter(fits).collect();
        let best = floors.map(|floor| self.search(&strokes, floor)).min_by_key(|path| path.cost);
        let best = best.expect("there is a floor");
        self.strain += best.cost;
        self.line.extend(best.line);
    }

    fn search(&self, strokes: &[Stroke], floor: i32) -> Path {
        let mut paths = vec![Path::default()];
        for (index, stroke) in strokes.iter().enumerate() {
            let chord = self.chords[stroke.step / BAR];
            let written = floor + stroke.digit();
            let arrive = |degree: i32| {
                let pitch = chord.scale.rung(self.tonic - 24, degree as usize);
                let sung = Sung { step: stroke.step, length: stroke.length, pitch };
                let cost = |path: &Path| {
                    let before = index.checked_sub(1).map(|before| strokes[before].digit());
                    let shape = before.map_or(0, |before| {
                        distortion(stroke.digit() - before, degree - path.degree)
                    });
                    let from = path.line.last().or(self.line.last());
                    path.cost + shape + from.map_or(0, |from| self.awkwardness(from, &sung))
                };
                let path = paths.iter().min_by_key(|path| cost(path)).expect("there is a path");
                let is_last = index + 1 == strokes.len();
                let strays = self.favoured.is_some_and(|five| !five.has(pitch));
                let own = 2 * (degree - written).abs()
                    + 20 * (LOWEST - pitch).max(0)
                    + OUTSIDE_THE_FIVE * i32::from(strays)
                    + friction(&sung, chord, is_last);
                Path { cost: cost(path) + own, degree, line: [&path.line[..], &[sung]].concat() }
            };
            paths = (written - LEEWAY..=written + LEEWAY).map(arrive).collect();
        }
        paths.into_iter().min_by_key(|path| path.cost).expect("there is a path")
    }

    /// What a singer would dislike about going from one note to the next.
    fn awkwardness(&self, from: &Sung, to: &Sung) -> i32 {
        let leap = (to.pitch - from.pitch).abs();
        let chord = self.chords[from.step / BAR];
        let unresolved = !chord.tones.has(from.pitch) && !(1..=2).contains(&leap);
        let is_augmented_second =
            leap == 3 && chord.scale.next(from.pitch.min(to.pitch), 1) == from.pitch.max(to.pitch);
        let ugly = matches!(leap, 6 | 10 | 11 | 13..) || is_augmented_second;
        14 * i32::from(unresolved) + 25 * i32::from(ugly) + (leap - 7).max(0)
    }
}

/// The cost of moving by `sung` degrees where the figure moves by `written`.
fn distortion(written: i32, sung: i32) -> i32 {
    4 * (written - sung).abs() + 9 * (written.signum() - sung.signum()).abs()
}

/// The cost of a note against its chord.
fn friction(sung: &Sung, chord: Chord, is_last: bool) -> i32 {
    let strong = is_strong(sung.step, sung.length);
    if chord.triad.has(sung.pitch) {
        0
    } else if chord.tones.has(sung.pitch) {
        2 * i32::from(strong) + 16 * i32::from(strong && is_last)
    } else if strong {
        FORBIDDEN
    } else if chord.triad.has(sung.pitch - 1) {
        // A semitone above a chord's note rubs, the more the longer it lasts.
        3 * sung.length as i32
    } else {
        1
    }
}
