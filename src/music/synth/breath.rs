//! The air in a flute: it hisses at the tube's own pitches, and makes the note waver.

use std::f32::consts::PI;

use glam::Vec4;

use super::filter::{Filter, Tuning};
use super::sources::Controls;
use super::wave::Dice;
use super::{BLOCK, Lanes, RATE, fall};
use crate::music::patch::Breath;

const HARMONICS: Vec4 = Vec4::new(1.0, 2.0, 3.0, 4.0);
/// The share by which the pressure follows chance in each block, and what brings its wavering
/// back to about 1 in size.
const GUSTINESS: f32 = 0.04;
const GUST_GAIN: f32 = 12.0;

pub struct Airstream {
    breath: &'static Breath,
    dice: Dice,
    tube: Filter,
    gust: f32,
}

impl Airstream {
    pub fn new(breath: &'static Breath, dice: &mut Dice) -> Self {
        Self { breath, dice: dice.fork(), tube: Filter::default(), gust: 0.0 }
    }

    /// Shakes what is in a block, and adds to it.
    pub fn render(&mut self, controls: Controls, out: &mut Lanes) {
        let Breath { levels, q, chiff: [more, decay], flutter } = *self.breath;
        let hertz = HARMONICS * controls.hertz;
        let tuning = Tuning::each(hertz, Vec4::splat(q));
        // What a band of this width makes of the dice, whose own power is a third.
        let power = hertz * (q * PI / (3.0 * RATE));
        let blown = (0.5 + controls.tone) * (1.0 + more * fall(controls.age, decay));
        let gains = Vec4::from_array(levels) * blown / power.map(f32::sqrt);

        let mut pressure = 1.0 + flutter * GUST_GAIN * self.gust;
        let change = (self.dice.roll().x - self.gust) * GUSTINESS;
        self.gust += change;
        let step = flutter * GUST_GAIN * change / BLOCK as f32;
        for lanes in out {
            pressure += step;
            *lanes = *lanes * pressure + self.tube.run(self.dice.roll(), tuning).0 * gains;
        }
    }
}
