//! The filters that voices, the room and the master share.

use std::f32::consts::{PI, TAU};

use glam::Vec4;

use super::RATE;
use super::wave::sine;

const FLAT_Q: f32 = 0.7;
const LOWEST: f32 = 10.0;
const HIGHEST: f32 = 16_000.0;

/// A state-variable filter with trapezoidal integrators, which may be swept at any speed.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: Vec4,
    low: Vec4,
}

#[derive(Clone, Copy)]
pub struct Tuning([Vec4; 3]);

impl Tuning {
    pub fn new(hertz: f32, q: f32) -> Self {
        Self::of(Vec4::splat(libm::tanf(PI * hertz.clamp(LOWEST, HIGHEST) / RATE)), Vec4::splat(q))
    }

    /// Another for each lane.
    pub fn each(hertz: Vec4, q: Vec4) -> Self {
        let turns = hertz.clamp(Vec4::splat(LOWEST), Vec4::splat(HIGHEST)) * (0.5 / RATE);
        Self::of(sine(turns) / sine(turns + 0.25), q)
    }

    #[inline]
    fn of(slope: Vec4, q: Vec4) -> Self {
        let first = 1.0 / (1.0 + slope * (slope + 1.0 / q));
        Self([first, slope * first, slope * slope * first])
    }

    /// With no peak at the cutoff.
    pub fn flat(hertz: f32) -> Self {
        Self::new(hertz, FLAT_Q)
    }
}

impl Filter {
    /// The band-passed and the low-passed signal.
    #[inline]
    pub fn run(&mut self, input: Vec4, Tuning([first, second, third]): Tuning) -> (Vec4, Vec4) {
        let rest = input - self.low;
        let band = self.band * first + rest * second;
        let low = self.low + self.band * second + rest * third;
        (self.band, self.low) = (band * 2.0 - self.band, low * 2.0 - self.low);
        (band, low)
    }

    /// What lies above the cutoff of a [`Tuning::flat`].
    #[inline]
    pub fn high_pass(&mut self, input: Vec4, flat: Tuning) -> Vec4 {
        let (band, low) = self.run(input, flat);
        input - low - band / FLAT_Q
    }
}

/// The share by which a one-pole filter with this cutoff follows its input in each sample.
pub fn one_pole(hertz: f32) -> f32 {
    1.0 - libm::expf(-TAU * hertz / RATE)
}
