//! A section of singers: saws that each waver in their own way, through the formants of a vowel.

use glam::{Vec4, Vec4Swizzles};

use super::filter::{Filter, Tuning};
use super::sources::Controls;
use super::wave::{Dice, saw, sine, wrap};
use super::{BLOCK_SECONDS, Lanes, RATE};
use crate::music::patch::Choir;

/// The frequency's change for a cent, as long as there are few.
const CENT: f32 = 0.000_578;
/// How far a singer's vibrato may be from the others', as a share of its rate.
const VIBRATO_SPREAD: f32 = 0.16;
/// The pace at which a singer drifts about the note, as a share of the vibrato's.
const DRIFT: f32 = 0.083;
/// Neighbouring formants are out of phase between their peaks, and would cancel there.
const POLARITY: Vec4 = Vec4::new(1.0, 1.0, -1.0, 1.0);
/// The first formant passes all below it, as a throat does. The others are bands.
const IS_LOW_PASS: Vec4 = Vec4::X;
/// Nearly all of a voice's power is in this many harmonics.
const STRONG_HARMONICS: usize = 10;

/// Four singers.
#[derive(Clone, Copy)]
struct Row {
    phase: Vec4,
    vibrato_hertz: Vec4,
    /// Where in their vibrato and their drift they start, in turns.
    habit: Vec4,
}

pub struct Singers {
    choir: &'static Choir,
    rows: [Row; 2],
    dice: Dice,
    /// Each has two formants, left and right.
    throats: [Filter; 2],
}

impl Singers {
    pub fn new(choir: &'static Choir, dice: &mut Dice) -> Self {
        let row = |_| Row {
            phase: dice.roll() * 0.5,
            vibrato_hertz: (1.0 + dice.roll() * VIBRATO_SPREAD) * choir.vibrato[1],
            habit: dice.roll(),
        };
        Self {
            choir,
            rows: std::array::from_fn(row),
            dice: dice.fork(),
            throats: Default::default(),
        }
    }

    /// Adds to a block.
    pub fn render(&mut self, controls: Controls, out: &mut Lanes) {
        let Choir { scatter, vibrato: [depth, _], air, .. } = *self.choir;
        let strides = self.rows.map(|row| {
            let turns = row.vibrato_hertz * (controls.age + BLOCK_SECONDS);
            let cents =
                sine(turns + row.habit) * depth + sine(turns * DRIFT + row.habit.yzwx()) * scatter;
            (1.0 + cents * CENT) * (controls.hertz / RATE)
        });
        let periods = strides.map(Vec4::recip);
        let (hertz, q, gains) = self.formants(controls);
        let lower = Tuning::each(hertz.xxyy(), q.xxyy());
        let upper = Tuning::each(hertz.zzww(), q.zzww());
        let (lows, bands) = (gains * IS_LOW_PASS, gains * (1.0 - IS_LOW_PASS));
        let [first, second] = &mut self.rows;
        for lanes in out {
            first.phase = wrap(first.phase + strides[0]);
            second.phase = wrap(second.phase + strides[1]);
            let voices = saw(first.phase, periods[0]) + saw(second.phase, periods[1]);
            let voices = voices + self.dice.roll() * air;
            let sides = voices + voices.zwxy();
            let (band, low) = self.throats[0].run(sides, lower);
            let (high_band, _) = self.throats[1].run(sides, upper);
            *lanes += low * lows.xxyy() + band * bands.xxyy() + high_band * bands.zzww();
        }
    }

    /// Their frequencies, sharpness and gains, which keep every note and vowel equally loud.
    fn formants(&self, controls: Controls) -> (Vec4, Vec4, Vec4) {
        let [dark, bright] = &self.choir.vowels;
        let blend = |from, to| {
            Vec4::from_array(from).lerp(Vec4::from_array(to), controls.tone.clamp(0.0, 1.0))
        };
        // A singer opens her mouth to keep the first formant from falling below her note.
        let hertz = blend(dark.hz, bright.hz).max(IS_LOW_PASS * controls.hertz);
        let (levels, q) =
            (blend(dark.levels, bright.levels), hertz / Vec4::from_array(self.choir.widths));
        let power_of = |harmonic: usize| {
            let number = harmonic as f32;
            let place = number * controls.hertz / hertz;
            let (square, detuned) = (place * place, (1.0 - place * place) * q);
            let passed =
                (IS_LOW_PASS + (1.0 - IS_LOW_PASS) * square) / (detuned * detuned + square);
            (passed * levels * levels).element_sum() / (number * number)
        };
        let power: f32 = (1..=STRONG_HARMONICS).map(power_of).sum();
        (hertz, q, POLARITY * levels / (q * power.sqrt()))
    }
}
