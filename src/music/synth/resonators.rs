//! A bank of ringing modes, four to a word. It costs less as the high ones die away.

use std::f32::consts::TAU;

use glam::Vec4;

use super::sources::Controls;
use super::spectra::{self, Mode};
use super::wave::{Dice, sine};
use super::{Lanes, RATE, fall};
use crate::music::patch::{MOST_MODES, Patch};

/// No mode starts above this, nor is bent above the second, where its size would run away.
const HIGHEST: f32 = 15_000.0;
const HIGHEST_BENT: f32 = 20_000.0;
const DIED_AWAY: f32 = 3e-4;

/// Each lane is a point that circles by two shears (Minsky's circle), which stays in tune at the
/// lowest pitches and can be retuned while it rings.
#[derive(Clone, Copy, Default)]
struct Word {
    x: Vec4,
    y: Vec4,
    shear: Vec4,
    /// What is left after a sample, and twice its root.
    keep: Vec4,
    reach: Vec4,
    ratio: Vec4,
}

pub struct Resonators {
    words: [Word; MOST_MODES / 4],
    count: usize,
    tuned_to: f32,
}

impl Resonators {
    /// Its modes have the same power in all, whatever the pitch and the tone.
    pub fn new(patch: &Patch, controls: Controls, dice: &mut Dice) -> Option<Self> {
        if patch.modes() == 0 {
            return None;
        }
        let mut words = [Word::default(); MOST_MODES / 4];
        let (mut filled, mut power) = (0, 0.0);
        // Notes lean left or right by chance, so that the instrument as a whole does not.
        let side = usize::from(dice.roll().x > 0.0);
        let modes = spectra::modes(patch, controls);
        for mode in modes.filter(|mode| mode.ratio * controls.hertz < HIGHEST).take(MOST_MODES) {
            let Mode { ratio, level, decay, is_struck } = mode;
            let (word, lane) = (&mut words[filled / 4], (filled % 4) ^ side);
            let luck = dice.roll();
            let (level, phase) =
                (level * (1.0 + 0.12 * luck.x), if is_struck { 0.0 } else { luck.y });
            word.x[lane] = level * libm::sinf(TAU * phase);
            word.y[lane] = level * libm::cosf(TAU * (phase + 0.5 * ratio * controls.hertz / RATE));
            word.keep[lane] = fall(1.0 / RATE, decay);
            word.reach[lane] = 2.0 * word.keep[lane].sqrt();
            word.ratio[lane] = ratio;
            (filled, power) = (filled + 1, power + level * level);
        }
        (filled > 0).then(|| {
            for word in &mut words {
                (word.x, word.y) = (word.x / power.sqrt(), word.y / power.sqrt());
            }
            Self { words, count: filled.div_ceil(4), tuned_to: 0.0 }
        })
    }

    /// Adds to a block, and returns how loud it still is.
    pub fn render(&mut self, controls: Controls, out: &mut Lanes) -> f32 {
        let words = &mut self.words[..self.count];
        if std::mem::replace(&mut self.tuned_to, controls.hertz) != controls.hertz {
            for word in words.iter_mut() {
                let hertz = (word.ratio * controls.hertz).min(Vec4::splat(HIGHEST_BENT));
                word.shear = word.reach * sine(hertz * (0.5 / RATE));
            }
        }
        // Words take turns within a sample, since each must wait for its own last result.
        for lanes in out {
            let mut sum = *lanes;
            for word in words.iter_mut() {
                word.x = word.x * word.keep + word.y * word.shear;
                word.y = word.y * word.keep - word.x * word.shear;
                sum += word.x;
            }
            *lanes = sum;
        }

        let (mut loudness, mut ringing) = (0.0, 0);
        for (index, word) in words.iter_mut().enumerate() {
            let size = word.x.abs().max(word.y.abs());
            let is_alive = size.cmpgt(Vec4::splat(DIED_AWAY));
            word.x = Vec4::select(is_alive, word.x, Vec4::ZERO);
            word.y = Vec4::select(is_alive, word.y, Vec4::ZERO);
            loudness += size.element_sum();
            if is_alive.any() {
                ringing = index + 1;
            }
        }
        self.count = ringing;
        loudness
    }
}
