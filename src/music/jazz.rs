//! Fast mode's band, which has not been told about the film. Its material is `music/jazz.json`.

mod lines;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::material::{self, Chairs, Kit};
use super::pattern::{Pattern, Stroke};
use super::score::{Band, Note, Part, Score};
use super::theory::{Chord, Key, Mode, Pitch, Progression, Voicing, fold, lead_voices};
use crate::assets::{self, Cached};
use crate::seed::{Seed, Stream};
use crate::time::SAMPLES_PER_TICK;

/// Steps are swung eighths, and each written chord lasts half a bar.
const BAR: usize = 8;
const CHORD: usize = BAR / 2;
const PASSAGE: usize = 8 * BAR;
/// Where in the beat the second eighth falls, in hundredths.
const SWING: u64 = 64;
const COMP_CENTRE: Pitch = 62;

static BOOK: Cached<Book> = Cached::new("music/", || assets::json("music/jazz.json"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Book {
    beat_ticks: Vec<u64>,
    tonics: Vec<Pitch>,
    band: Chairs,
    strains: Vec<Progression>,
    bridges: Vec<Progression>,
    /// The rhythms of a head, of a solo and of the chords behind them.
    riffs: Vec<Pattern>,
    runs: Vec<Pattern>,
    comps: Vec<Pattern>,
    kits: BTreeMap<String, Kit>,
    #[serde(rename = "break")]
    drum_break: Kit,
    set: Vec<Passage>,
}

/// Eight bars.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Passage {
    line: Line,
    by: Vec<Part>,
    kit: String,
    level: f32,
    #[serde(default)]
    bridge: bool,
    /// The drummer has the last two bars, with only the bass for company.
    #[serde(default, rename = "break")]
    drum_break: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Head,
    Solo,
}

/// Three choruses, which loop.
pub fn set(seed: Seed) -> Score {
    let mut combo = Combo::new(seed);
    let mut luck = seed.stream("jazz changes");
    let (strain, bridge) = (luck.pick(&BOOK.strains), luck.pick(&BOOK.bridges));
    for passage in &BOOK.set {
        combo.add_changes(if passage.bridge { bridge } else { strain });
    }
    combo.walk();
    for (index, passage) in BOOK.set.iter().enumerate() {
        combo.play(passage, index * PASSAGE);
    }
    Score { looped: true, ..combo.finish() }
}

/// The oldest ending there is: three small chords high up, and one big one.
pub fn tag(seed: Seed) -> Score {
    let mut combo = Combo::new(seed);
    let changes = Progression::try_from("ii7 V7 I6 I6 I6".to_owned()).expect("these are chords");
    combo.add_changes(&changes);
    let tonic = fold(combo.key.tonic, 66);
    let stroke = |step, length| Stroke { step, length, symbol: 'X' };
    for (step, length, under) in [(0, 1, 5), (3, 1, 6), (6, 1, 7)] {
        for interval in [under - 3, under, 12] {
            combo.sound(Part::Keys, stroke(step, length), tonic + interval, 1.0);
        }
    }
    combo.kit(&BTreeMap::from([(Part::Hat, Pattern::of("..X...X."))]), 0..BAR, 0.0);
    combo.kit(&BTreeMap::from([(Part::Snare, Pattern::of("oxX....."))]), BAR..2 * BAR, 0.0);
    let last = stroke(BAR + 3, 5);
    for interval in [-8, -3, 2, 7] {
        combo.sound(Part::Keys, last, tonic + interval, 2.0);
    }
    combo.sound(Part::Bass, last, fold(tonic, 31), 1.0);
    combo.sound(Part::Lead, last, tonic, 0.0);
    combo.sound(Part::Second, last, tonic + 9, 0.0);
    combo.strike(Part::Crash, last, 0.0);
    combo.strike(Part::Heart, last, 2.0);
    combo.finish()
}

struct Combo {
    seed: Seed,
    key: Key,
    band: Band,
    /// One for each half bar.
    chords: Vec<Chord>,
    voicing: Voicing,
    luck: Stream,
    score: Score,
}

impl Combo {
    fn new(seed: Seed) -> Self {
        let mut luck = seed.stream("jazz");
        Self {
            seed,
            key: Key { tonic: *luck.pick(&BOOK.tonics), mode: Mode::Ionian },
            band: material::hire(BOOK.band.iter(), &mut luck),
            score: Score {
                beat: luck.pick(&BOOK.beat_ticks) * SAMPLES_PER_TICK,
                ..Score::default()
            },
            chords: Vec::new(),
            voicing: [55, 58, 62, 65],
            luck,
        }
    }

    fn add_changes(&mut self, changes: &Progression) {
        self.chords.extend(changes.0.iter().map(|numeral| numeral.in_key(self.key)));
    }

    fn finish(mut self) -> Score {
        let half_bar = 2 * self.score.beat;
        self.score.swung_eighth = Some(self.score.beat * SWING / 100);
        self.score.length = self.chords.len() as u64 * half_bar;
        self.score.changes = (0..).map(|index| index * half_bar).zip(self.chords).collect();
        self.score.notes.sort_by_key(|(_, note)| note.start);
        self.score
    }

    fn walk(&mut self) {
        for (beat, pitch) in lines::walk(&self.chords, &mut self.luck).into_iter().enumerate() {
            let stroke = Stroke { step: 2 * beat, length: 2, symbol: 'X' };
            let level = BOOK.set[stroke.step / PASSAGE].level + (beat % 2) as f32;
            self.sound(Part::Bass, stroke, pitch, level);
        }
    }

    fn play(&mut self, passage: &Passage, start: usize) {
        let end = start + PASSAGE;
        let band_end = if passage.drum_break { end - 2 * BAR } else { end };
        self.kit(&BOOK.kits[&passage.kit], start..band_end, passage.level);
        self.kit(&BOOK.drum_break, band_end..end, passage.level + 2.0);
        for step in (start..band_end).step_by(2 * BAR) {
            for stroke in self.luck.pick(&BOOK.comps).over(step..step + 2 * BAR) {
                self.comp(stroke, passage.level);
            }
        }

        // The head is the same every time, and is mostly one riff; a solo never repeats.
        let is_head = passage.line == Line::Head;
        let mut luck = self.seed.nth(if is_head { 0 } else { 1 + start as u64 }).stream("line");
        let riff = luck.pick(&BOOK.riffs);
        let mut pitch = 70;
        for (count, step) in (start..band_end).step_by(2 * BAR).enumerate() {
            let mut phrasing = luck.clone();
            let rhythm = if is_head && count != 2 { riff } else { phrasing.pick(&BOOK.runs) };
            let strokes: Vec<_> = rhythm.over(step..step + 2 * BAR).collect();
            let pitches = lines::improvise(&strokes, &self.chords, pitch, &mut phrasing);
            if !is_head {
                (luck, pitch) = (phrasing, pitches[pitches.len() - 1]);
            }
            for (&stroke, pitch) in strokes.iter().zip(pitches) {
                // Players lean on the off-beats, and on the high notes.
                let lean = 1.5 * (stroke.step % 2) as f32 + 0.12 * (pitch - 72) as f32;
                for (voice, &part) in passage.by.iter().enumerate() {
                    let (octave, louder) = if part == Part::Keys { (12, 7.0) } else { (0, 0.0) };
                    let level = passage.level + lean + louder - 4.0 * voice as f32;
                    self.sound(part, stroke, pitch + octave, level);
                }
            }
        }
    }

    /// A pianist leaves the root to the bass, and plays the ninth instead.
    fn comp(&mut self, stroke: Stroke, level: f32) {
        let Chord { root, tones, scale, .. } = lines::chord_for(stroke, &self.chords);
        let rootless = tones.without(root).with(root + 2);
        let tones = if scale.has(root + 2) { rootless } else { tones };
        self.voicing = lead_voices(self.voicing, tones, COMP_CENTRE);
        for pitch in self.voicing {
            self.sound(Part::Keys, stroke, pitch, level);
        }
    }

    fn kit(&mut self, kit: &Kit, steps: std::ops::Range<usize>, level: f32) {
        for (&part, pattern) in kit {
            pattern.over(steps.clone()).for_each(|stroke| self.strike(part, stroke, level));
        }
    }

    fn strike(&mut self, part: Part, stroke: Stroke, level: f32) {
        let fall = if part == Part::Tom { 12 - 2 * (stroke.step % BAR) as i32 } else { 0 };
        self.sound(part, stroke, self.band[&part].patch.pitch as Pitch + fall, level);
    }

    fn sound(&mut self, part: Part, stroke: Stroke, pitch: Pitch, level: f32) {
        let beat = self.score.beat;
        let time = |step: usize| step as u64 / 2 * beat + step as u64 % 2 * beat * SWING / 100;
        let (start, end) = (time(stroke.step), time(stroke.step + stroke.length));
        let level = level + stroke.accent() + self.luck.spread(1.0);
        let note = self.band[&part].note(start, (end - start) * 9 / 10, pitch as f32);
        let tone = [0.55 + 0.02 * level; 2];
        self.score.notes.push((part, Note { tone, ..note.louder(level) }));
    }
}

#[cfg(test)]
mod tests;
