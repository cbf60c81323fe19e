//! The last stage: takes out what is too low to hear, and keeps peaks under the ceiling.

use glam::{Vec2, Vec4Swizzles};

use super::filter::{Filter, Tuning};
use super::{BLOCK, BLOCK_SECONDS};

/// -1.9 dB, which leaves room for what a converter makes of the peaks.
pub const CEILING: f32 = 0.8;
/// The limiter sees a peak coming this many blocks ahead, less one.
const LOOKAHEAD: usize = 4;
pub const LATENCY: usize = (LOOKAHEAD - 1) * BLOCK;
const RECOVERY_SECONDS: f32 = 0.11;
const LOW_CUT: f32 = 24.0;

pub struct Master {
    rumble: Filter,
    /// The last three samples, for finding peaks between samples.
    recent: [Vec2; 3],
    /// Blocks on their way out, each with the gain that it can bear.
    waiting: [([Vec2; BLOCK], f32); LOOKAHEAD],
    gain: f32,
}

impl Master {
    pub fn new() -> Self {
        let waiting = [([Vec2::ZERO; BLOCK], 1.0); LOOKAHEAD];
        Self { rumble: Filter::default(), recent: [Vec2::ZERO; 3], waiting, gain: 1.0 }
    }

    /// Swaps a block for an earlier one, which is ready.
    pub fn process(&mut self, block: &mut [Vec2; BLOCK]) {
        let low_cut = Tuning::flat(LOW_CUT);
        let mut peak = CEILING;
        for sample in block.iter_mut() {
            *sample = self.rumble.high_pass(sample.extend(0.0).extend(0.0), low_cut).xy();
            let [a, b, c] = self.recent;
            let between = (b + c) * 0.6 - (a + *sample) * 0.1;
            peak = peak.max(sample.abs().max(between.abs()).max_element());
            self.recent = [b, c, *sample];
        }
        self.waiting.rotate_left(1);
        self.waiting[LOOKAHEAD - 1] = (*block, CEILING / peak);

        // Go down just steeply enough to be under each block's limit when it starts.
        let recovered = self.gain + (1.0 - self.gain) * BLOCK_SECONDS / RECOVERY_SECONDS;
        let limits = self.waiting.iter().enumerate();
        let goals =
            limits.map(|(ahead, (_, limit))| self.gain + (limit - self.gain) / ahead.max(1) as f32);
        let step = (goals.fold(recovered, f32::min) - self.gain) / BLOCK as f32;
        for (out, sample) in block.iter_mut().zip(self.waiting[0].0) {
            self.gain += step;
            *out = sample * self.gain;
        }
    }
}
