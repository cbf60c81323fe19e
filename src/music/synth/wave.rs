//! Sines, saws and chance, four lanes at a time.

use glam::Vec4;

use crate::digest::mix;

/// Cheap chance. Each note seeds its own, so it sounds the same live and in a file.
#[derive(Clone, Copy)]
pub struct Dice(pub u64);

impl Dice {
    /// Four numbers from -1 to 1.
    #[inline]
    pub fn roll(&mut self) -> Vec4 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        let lane = |shift: u32| f32::from((self.0 >> shift) as i16);
        Vec4::new(lane(0), lane(16), lane(32), lane(48)) / 32768.0
    }

    /// Other dice, which do not follow these.
    pub fn fork(&mut self) -> Self {
        self.roll();
        Self(mix(self.0) | 1)
    }
}

/// What is left of each lane after taking away the nearest whole number.
#[inline]
pub fn wrap(turns: Vec4) -> Vec4 {
    // Adding 1.5 × 2²³ pushes a float's fraction off its end.
    const ROUNDER: Vec4 = Vec4::splat(12_582_912.0);
    turns - ((turns + ROUNDER) - ROUNDER)
}

/// The sine of whole turns, to within 100 dB.
#[inline]
pub fn sine(turns: Vec4) -> Vec4 {
    let x = wrap(turns);
    let square = x * x;
    x * (0.25 - square)
        * (((square * -32.879_44 + 66.319_29) * square - 64.799_16) * square + 25.132_286)
}

/// A saw from -1 to 1 over phases from -½ to ½, its edge rounded by two parabolas (polyBLEP).
#[inline]
pub fn saw(phase: Vec4, period: Vec4) -> Vec4 {
    let after = (1.0 - (0.5 + phase) * period).max(Vec4::ZERO);
    let before = (1.0 - (0.5 - phase) * period).max(Vec4::ZERO);
    phase * 2.0 + after * after - before * before
}
