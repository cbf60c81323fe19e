//! Turns each layer of a section into notes.

mod drums;
mod soloist;

use std::ops::Range;

use glam::FloatExt;

use super::form::{Ending, Layer, Play, Section};
use super::{BAR, Piece};
use crate::music::material::Groove;
use crate::music::pattern::{Pattern, Stroke};
use crate::music::score::{Note, Part, Score};
use crate::music::theory::{Chord, Pitch, Voicing, fold, lead_voices};
use crate::seed::Stream;
use crate::time::SAMPLE_RATE;

/// Each part has a register of its own, so that the mix is clear before any filter.
const LOWEST_BASS: Pitch = 32;
const PAD_CENTRE: Pitch = 61;
const KEYS_CENTRE: Pitch = 64;
const LOWEST_ARP: Pitch = 59;
const GUIDE_CENTRE: Pitch = 82;
/// A sweep climbs this many of the chord's tones, in the last sixteenths of a phrase.
const SWEEP_RUNGS: usize = 10;
const SWEEP_STEPS: usize = 4;
const LOWEST_SWEEP: Pitch = 54;
/// How long the last chord's echoes are given.
pub const LAST_ECHOES: u64 = SAMPLE_RATE as u64 * 2;

/// Adds a section's notes at the end of a score.
pub fn perform(piece: &Piece, section: &Section, score: &mut Score) {
    let mut notes = Vec::new();
    for layer in &section.arrangement.layers {
        let bars = section.bars_of(layer);
        let touch = piece.seed.stream(&section.arrangement.name);
        Performer { piece, section, layer, score, bars, touch, notes: &mut notes }.play();
    }
    let end = score.length + section.chords.len() as u64 * 4 * score.beat;
    match section.arrangement.ends {
        Some(Ending::Stuck) => {
            get_stuck(&mut notes, end, score.beat);
            score.stop = Some(end);
        }
        Some(Ending::Broken) => score.stop = Some(end),
        Some(Ending::Gasp) => cut(&mut notes, end - score.beat / 2, |part| part != Part::Riser),
        Some(Ending::Dying) => cut(&mut notes, end - LAST_ECHOES, |_| true),
        None => {}
    }
    score.notes.extend(notes);
}

fn cut(notes: &mut Vec<(Part, Note)>, at: u64, applies: impl Fn(Part) -> bool) {
    notes.retain(|(part, note)| note.start < at || !applies(*part));
    for (_, note) in notes.iter_mut().filter(|(part, _)| applies(*part)) {
        note.length = note.length.min(at - note.start);
    }
}

/// Repeats one instant of the last half bar, faster and faster, while held notes go on.
fn get_stuck(notes: &mut Vec<(Part, Note)>, end: u64, beat: u64) {
    let at = end - 2 * beat;
    let is_held = |part| matches!(part, Part::Pad | Part::Riser);
    let latest = |wanted| notes.iter().rfind(|(part, note)| *part == wanted && note.start <= at);
    let parts = [Part::Snare, Part::Bass, Part::Arp, Part::Lead];
    let instant: Vec<_> = parts.into_iter().filter_map(latest).copied().collect();
    cut(notes, at, |part| !is_held(part));
    for eighth_of_a_beat in (0..8).step_by(2).chain(8..16) {
        let (start, length) = (at + eighth_of_a_beat * beat / 8, beat / 14);
        let again =
            |&(part, note): &(Part, Note)| (part, Note { start, length, slide: 0.0, ..note });
        notes.extend(instant.iter().map(again));
    }
}

struct Performer<'a> {
    piece: &'a Piece,
    section: &'a Section,
    layer: &'a Layer,
    /// What has been written before this section.
    score: &'a Score,
    bars: Range<usize>,
    touch: Stream,
    notes: &'a mut Vec<(Part, Note)>,
}

impl<'a> Performer<'a> {
    fn play(&mut self) {
        let riffs = &self.piece.riffs;
        let whole = Stroke { step: self.steps().start, length: self.steps().len(), symbol: 'X' };
        match self.layer.play {
            Play::Chords => self.hold_chords(),
            Play::Drone => {
                for interval in [0, 7, 12, 14, 19] {
                    self.sound(whole, fold(self.section.key.tonic, 48) + interval);
                }
            }
            Play::Guide => self.guide(),
            Play::Comp => self.comp(self.choose(riffs.comps)),
            Play::Fanfare => self.comp(&Pattern::of("X-----x.X---x-x-|X-----x.X-------")),
            Play::Roots => {
                for (stroke, chord) in self.held_chords() {
                    self.sound(stroke, fold(chord.root, LOWEST_BASS));
                }
            }
            Play::Bass => self.bass(self.choose(&self.groove().bass)),
            Play::Arp => self.arpeggio(self.choose(riffs.arps), self.steps()),
            Play::Tumble => {
                self.arpeggio(&Pattern::of("9876876576546543|7654654354324310"), self.steps())
            }
            Play::Strum => {
                self.arpeggio(&Pattern::of("0-2-3-4-6-8-----"), whole.step..whole.step + BAR)
            }
            Play::Sweep => self.sweeps(),
            Play::Drums => self.drums(),
            Play::Pulse => {
                let every_beat = Pattern::of("X...X...");
                self.beat(
                    self.part(),
                    self.layer.pattern.as_ref().unwrap_or(&every_beat),
                    self.steps(),
                )
            }
            Play::Heartbeat => self.beat(self.part(), &Pattern::of("X..o...."), self.steps()),
            Play::Roll => {
                let last_bar = self.steps().end - BAR;
                self.beat(self.part(), &Pattern::of("X.x.X.x."), whole.step..last_bar);
                self.beat(self.part(), &Pattern::of("XxxxXxxx"), last_bar..last_bar + BAR);
            }
            Play::Hit => self.strike(self.part(), Stroke { length: 4, ..whole }),
            Play::Crashes => {
                for bar in self.bars.clone().step_by(4) {
                    let symbol = if bar % 8 == 0 { 'X' } else { 'x' };
                    self.strike(self.part(), Stroke { step: bar * BAR, length: 4, symbol });
                }
            }
            Play::Rise => self.sound(whole, 60).tone = [0.1, 0.95],
            Play::Theme
            | Play::Harmony
            | Play::Calls
            | Play::Echoes
            | Play::Slow
            | Play::Mirror
            | Play::Climb
            | Play::Farewell => self.melody(),
        }
    }

    fn steps(&self) -> Range<usize> {
        self.bars.start * BAR..self.bars.end * BAR
    }

    fn part(&self) -> Part {
        self.layer.part.expect("every layer but the drums names its part")
    }

    fn groove(&self) -> &'static Groove {
        &self.piece.riffs.grooves[&self.section.arrangement.feel_of(self.layer)]
    }

    /// The same choice throughout a piece, so that its riffs come back.
    fn choose(&self, patterns: &'static [Pattern]) -> &'a Pattern {
        let of_the_style =
            || self.piece.seed.stream(&format!("{:?}", self.layer.play)).pick(patterns);
        self.layer.pattern.as_ref().unwrap_or_else(of_the_style)
    }

    fn chord(&self, step: usize) -> Chord {
        self.section.chords[(step / BAR).min(self.section.chords.len() - 1)]
    }

    fn sound(&mut self, stroke: Stroke, pitch: Pitch) -> &mut Note {
        self.sound_as(self.part(), stroke, pitch + 12 * self.layer.octave)
    }

    /// Writes a note, with the layer's level and tone at that place.
    fn sound_as(&mut self, part: Part, stroke: Stroke, pitch: Pitch) -> &mut Note {
        let ends = [stroke.step, stroke.step + stroke.length];
        let [start, end] = ends.map(|step| self.score.length + self.score.sixteenth(step as u64));
        let steps = self.steps();
        let along = |[from, to]: [f32; 2]| {
            ends.map(|step| from.lerp(to, (step - steps.start) as f32 / steps.len() as f32))
        };
        let player = self.piece.band[&part];
        let plain = player.note(start, end - start, pitch as f32);
        let note = Note { level: along(self.layer.level), tone: along(self.layer.tone), ..plain };
        self.notes.push((part, note.louder(player.level + stroke.accent())));
        &mut self.notes.last_mut().expect("one was just added").1
    }

    /// Each chord for as long as it stays the same.
    fn held_chords(&self) -> Vec<(Stroke, Chord)> {
        let mut step = self.steps().start;
        let hold = |same: &[Chord]| {
            let stroke = Stroke { step, length: same.len() * BAR, symbol: 'X' };
            step += stroke.length;
            (stroke, same[0])
        };
        self.section.chords[self.bars.clone()].chunk_by(|a, b| a == b).map(hold).collect()
    }

    /// One voicing for each bar of the section.
    fn voicings(&self, centre: Pitch) -> Vec<Voicing> {
        let lead = |voicing: &mut Voicing, chord: &Chord| {
            *voicing = lead_voices(*voicing, chord.tones, centre);
            Some(*voicing)
        };
        self.section.chords.iter().scan([-6, -2, 2, 6].map(|off| centre + off), lead).collect()
    }

    fn hold_chords(&mut self) {
        let voicings = self.voicings(PAD_CENTRE);
        for (stroke, chord) in self.held_chords() {
            let voicing = voicings[stroke.step / BAR];
            for (pitch, pan) in voicing.into_iter().zip([0.2, -0.35, 0.35, -0.2]) {
                self.sound(stroke, pitch).pan = pan;
            }
            // The root below the four voices joins them to the bass.
            self.sound(Stroke { symbol: 'x', ..stroke }, fold(chord.root, LOWEST_BASS + 12));
        }
    }

    /// A slow line high up, which moves as little as it can.
    fn guide(&mut self) {
        let mut pitch = GUIDE_CENTRE;
        for (stroke, chord) in self.held_chords() {
            let towards_centre = if pitch > GUIDE_CENTRE { -1 } else { 1 };
            pitch = chord.triad.nearest(pitch + towards_centre);
            self.sound(stroke, pitch).pan = -0.2;
            let under = chord.triad.next(chord.triad.next(pitch, -1), -1);
            self.sound(Stroke { symbol: 'x', ..stroke }, under).pan = 0.3;
        }
    }

    fn comp(&mut self, pattern: &Pattern) {
        let voicings = self.voicings(KEYS_CENTRE);
        let roll = (self.piece.band[&self.part()].roll * SAMPLE_RATE as f32) as u64;
        for stroke in pattern.over(self.steps()) {
            let voices = voicings[stroke.step / BAR].into_iter().zip([-0.4, -0.1, -0.3, 0.1]);
            for (order, (pitch, pan)) in (0..).zip(voices) {
                let touch = self.touch.spread(1.0);
                let note = self.sound(stroke, pitch);
                let late = (order * roll).min(note.length / 2);
                let (start, length) = (note.start + late, note.length * 9 / 10 - late);
                *note = Note { start, length, pan, ..note.louder(touch) };
            }
        }
    }

    fn bass(&mut self, pattern: &Pattern) {
        for stroke in pattern.over(self.steps()) {
            let chord = self.chord(stroke.step);
            let root = fold(chord.root, LOWEST_BASS);
            let next_root = fold(self.chord(stroke.step + BAR).root, LOWEST_BASS);
            let pitch = match stroke.symbol {
                '3' => chord.triad.next(root, 1),
                '5' => root + 7,
                '8' => root + 12,
                '>' if next_root == root => root + 7,
                '>' => {
                    // From the side that the bass is on, unless that would sound a tritone.
                    let side = (root - next_root).signum();
                    let steps = [side, -side].map(|side| chord.scale.next(next_root, side));
                    if (steps[0] - root).abs() == 6 { steps[1] } else { steps[0] }
                }
                _ => root,
            };
            let (accent, brighter) = if stroke.step % 2 == 0 { (0.0, 0.05) } else { (-2.0, -0.05) };
            let note = self.sound(stroke, pitch);
            let length = note.length - (note.length / 5).min(1200);
            *note =
                Note { length, tone: note.tone.map(|tone| tone + brighter), ..note.louder(accent) };
        }
    }

    /// A hand drawn up the strings, into every fourth bar line and the one at which it leaves.
    fn sweeps(&mut self) {
        let gap = self.score.beat / 4 * SWEEP_STEPS as u64 / SWEEP_RUNGS as u64;
        for bar in self.bars.clone().rev().step_by(4) {
            let stroke = Stroke { step: (bar + 1) * BAR - SWEEP_STEPS, length: 1, symbol: 'X' };
            for rung in 0..SWEEP_RUNGS {
                let risen = rung as f32 / SWEEP_RUNGS as f32;
                let note =
                    self.sound(stroke, self.chord(stroke.step).tones.rung(LOWEST_SWEEP, rung));
                let start = note.start + rung as u64 * gap;
                *note = Note { start, pan: risen - 0.5, ..note.louder(6.0 * (risen - 1.0)) };
            }
        }
    }

    fn arpeggio(&mut self, pattern: &Pattern, steps: Range<usize>) {
        for (count, stroke) in pattern.over(steps).enumerate() {
            let pitch = self.chord(stroke.step).tones.rung(LOWEST_ARP, stroke.digit() as usize);
            // Accents in threes, against the beat.
            let accent = if stroke.step % 8 % 3 == 0 { 0.0 } else { -3.5 } + self.touch.spread(1.0);
            let wander = 0.1 * libm::sinf(stroke.step as f32 * 0.13) + accent * 0.02;
            let note = self.sound(stroke, pitch);
            let pan = if count % 2 == 0 { note.pan } else { -note.pan };
            *note = Note { pan, tone: note.tone.map(|tone| tone + wander), ..note.louder(accent) };
        }
    }
}
