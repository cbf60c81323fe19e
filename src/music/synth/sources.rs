//! Saws, partials and noise. Each works on four lanes at once: left, right, left, right.

use std::f32::consts::TAU;

use glam::{Vec4, Vec4Swizzles};

use super::filter::{Filter, Tuning, one_pole};
use super::wave::{Dice, saw, sine, wrap};
use super::{BLOCK, BLOCK_SECONDS, Lanes, RATE, fall};
use crate::music::patch::{MOST_OSCILLATORS, Noise, Partial, Patch, Saws};

const WORDS: usize = MOST_OSCILLATORS / 4;
/// No partial or sideband is made above this, so that none folds back.
const HIGHEST: f32 = 20_000.0;
const CLAP_GAP: f32 = 0.0095;

/// What a voice asks of its sources for one block.
#[derive(Clone, Copy)]
pub struct Controls {
    pub age: f32,
    pub hertz: f32,
    /// Octaves above the patch's own pitch.
    pub height: f32,
    pub tone: f32,
}

/// One value of each item, four to a word; `absent` fills the lanes that are left.
fn words<T>(items: &[T], absent: f32, value: impl Fn(&T) -> f32) -> [Vec4; WORDS] {
    let lane = |index: usize| items.get(index).map_or(absent, &value);
    std::array::from_fn(|word| Vec4::from_array(std::array::from_fn(|at| lane(4 * word + at))))
}

pub struct SawBank {
    saws: &'static Saws,
    ratios: [Vec4; WORDS],
    levels: [Vec4; WORDS],
    phases: [Vec4; WORDS],
    filters: [Filter; 2],
    low_cut: f32,
    rumble: Vec4,
}

impl SawBank {
    pub fn new(saws: &'static Saws, dice: &mut Dice) -> Self {
        let scatter = if saws.locked { 0.0 } else { 0.5 };
        Self {
            saws,
            ratios: words(&saws.cents, 1.0, |cents| libm::exp2f(cents / 1200.0)),
            levels: words(&saws.cents, 0.0, |_| saws.level / (saws.cents.len() as f32).sqrt()),
            phases: std::array::from_fn(|_| dice.roll() * scatter),
            filters: Default::default(),
            low_cut: one_pole(saws.low_cut),
            rumble: Vec4::ZERO,
        }
    }

    /// Fills an empty block.
    pub fn render(&mut self, controls: Controls, out: &mut Lanes) {
        let Saws { cutoff, resonance, pluck, .. } = *self.saws;
        let pulse = self.saws.pulse.map(|width| width + 0.1 * libm::sinf(2.3 * controls.age));
        for word in 0..self.saws.cents.len().div_ceil(4) {
            let stride = self.ratios[word] * (controls.hertz / RATE);
            let (period, level, mut phase) = (stride.recip(), self.levels[word], self.phases[word]);
            for lanes in out.iter_mut() {
                phase = wrap(phase + stride);
                let mut wave = saw(phase, period);
                if let Some(width) = pulse {
                    wave -= saw(wrap(phase + width), period);
                }
                *lanes += wave * level;
            }
            self.phases[word] = phase;
        }

        let pluck = pluck.map_or(0.0, |[octaves, decay]| octaves * fall(controls.age, decay));
        let cutoff =
            cutoff * libm::exp2f(3.6 * (controls.tone - 0.5) + 0.5 * controls.height + pluck);
        let (peaked, flat) = (Tuning::new(cutoff, 0.7 + 3.0 * resonance), Tuning::flat(cutoff));
        for lanes in out {
            let mut wave = self.filters[0].run(*lanes, peaked).1;
            if self.saws.steep {
                wave = self.filters[1].run(wave, flat).1;
            }
            self.rumble += (wave - self.rumble) * self.low_cut;
            *lanes = wave - self.rumble;
        }
    }
}

/// Up to four partials.
#[derive(Clone, Copy)]
struct PartialWord {
    ratio: Vec4,
    level: Vec4,
    /// What is left of the level after a block.
    keep: Vec4,
    phase: Vec4,
    modulator_ratio: Vec4,
    /// In turns.
    modulation: Vec4,
    modulation_keep: Vec4,
    modulator_phase: Vec4,
}

pub struct PartialBank {
    words: [PartialWord; WORDS],
    count: usize,
}

impl PartialBank {
    /// A bright tone is a hard strike: more of the upper partials, and more modulation.
    pub fn new(patch: &Patch, controls: Controls) -> Self {
        let partials = &patch.partials;
        let brightness = 0.4 + 1.2 * controls.tone;
        // Small things ring for less long.
        let keep =
            |decay: f32| fall(BLOCK_SECONDS * libm::exp2f(0.5 * controls.height), decay.max(1e-4));
        let level = |partial: &Partial| match partial.ratio {
            ratio if ratio * controls.hertz > HIGHEST => 0.0,
            ratio if ratio > 1.1 => partial.level * brightness,
            _ => partial.level,
        };
        let modulation = |partial: &Partial| {
            let room =
                (HIGHEST / controls.hertz - partial.ratio) / partial.modulator_ratio.max(0.1);
            (partial.modulation * brightness).min(0.5 * (room - 2.0).max(0.0)) / TAU
        };
        let word = |word: usize| PartialWord {
            ratio: words(partials, 0.0, |partial| partial.ratio)[word],
            level: words(partials, 0.0, level)[word],
            keep: words(partials, 0.0, |partial| keep(partial.decay))[word],
            phase: Vec4::ZERO,
            modulator_ratio: words(partials, 0.0, |partial| partial.modulator_ratio)[word],
            modulation: words(partials, 0.0, modulation)[word],
            modulation_keep: words(partials, 0.0, |partial| keep(partial.modulation_decay))[word],
            modulator_phase: Vec4::ZERO,
        };
        Self { words: std::array::from_fn(word), count: partials.len().div_ceil(4) }
    }

    /// Adds to a block, and returns how loud it still is.
    pub fn render(&mut self, controls: Controls, out: &mut Lanes) -> f32 {
        // What has died away becomes exactly zero, before it can become a slow denormal.
        let floor = |value: Vec4| Vec4::select(value.cmpgt(Vec4::splat(1e-5)), value, Vec4::ZERO);
        let mut loudness = 0.0;
        for word in &mut self.words[..self.count] {
            let turn = controls.hertz / RATE;
            let (stride, modulator_stride) = (word.ratio * turn, word.modulator_ratio * turn);
            let (level, modulation) =
                (floor(word.level * word.keep), floor(word.modulation * word.modulation_keep));
            let level_step = (level - word.level) / BLOCK as f32;
            let modulation_step = (modulation - word.modulation) / BLOCK as f32;
            let is_modulated = word.modulation != Vec4::ZERO;
            let mut now = *word;
            for lanes in out.iter_mut() {
                let mut phase = now.phase;
                if is_modulated {
                    phase += sine(now.modulator_phase) * now.modulation;
                    now.modulator_phase += modulator_stride;
                    now.modulation += modulation_step;
                }
                let wave = sine(phase) * now.level;
                // The first partial carries the note, so it stands in the middle.
                *lanes += wave + wave.xxxx() * Vec4::new(-0.5, 0.5, 0.0, 0.0);
                now.phase += stride;
                now.level += level_step;
            }
            let (phase, modulator_phase) = (wrap(now.phase), wrap(now.modulator_phase));
            *word = PartialWord { level, modulation, phase, modulator_phase, ..now };
            loudness += level.element_sum();
        }
        loudness
    }
}

pub struct NoiseBand {
    noise: &'static Noise,
    dice: Dice,
    filter: Filter,
    level: f32,
    /// How loud the present grain is, and how many octaves high.
    grain: (f32, f32),
}

impl NoiseBand {
    pub fn new(noise: &'static Noise, dice: Dice) -> Self {
        Self { noise, dice, filter: Filter::default(), level: noise.level, grain: (1.0, 0.0) }
    }

    /// Adds to a block, and returns how loud it still is.
    pub fn render(&mut self, controls: Controls, out: &mut Lanes) -> f32 {
        let Noise { level, hz, q, decay, sweep, sink, claps, crackle } = *self.noise;
        let after_claps = controls.age - claps as f32 * CLAP_GAP;
        let loudness = level * fall(after_claps.max(0.0), decay);
        if loudness < 1e-4 {
            return 0.0;
        }
        if let Some(chance) = crackle {
            let luck = self.dice.roll();
            let is_new = luck.x.abs() < chance;
            self.grain = if is_new {
                (0.2 + luck.y * luck.y, luck.z)
            } else {
                (self.grain.0 * 0.86, self.grain.1)
            };
        }
        let clap = if after_claps < 0.0 { fall(controls.age % CLAP_GAP, 0.003) } else { 1.0 };
        let level = loudness * clap * self.grain.0;
        let step = (level - self.level) / BLOCK as f32;
        let octaves =
            sweep.unwrap_or(1.0) * (controls.tone - 0.5) + 0.6 * controls.height + self.grain.1;
        let tuning = Tuning::new(hz * libm::exp2f(octaves - sink * controls.age), q);
        for lanes in out {
            self.level += step;
            *lanes += self.filter.run(self.dice.roll(), tuning).0 * (self.level / q);
        }
        loudness
    }
}
