//! The synth as a kira sound. All of this runs on the audio thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;
use kira::info::Info;
use kira::sound::Sound;
use kira::{Frame, interpolate_frame};
use rtrb::Consumer;

use super::gauges::Gauges;
use crate::music::{BLOCK, Command, Synth};
use crate::time::SAMPLE_RATE;

const RATE: f64 = SAMPLE_RATE as f64;
/// After a gap of this many seconds the music skips ahead; for less, the picture waits for it.
const LONG_GAP: f64 = 0.1;

pub struct SynthSound {
    commands: Consumer<Command>,
    gauges: Arc<Gauges>,
    synth: Resampler,
    /// When the show's first sample was heard, going by the buffer before this one.
    began: Option<f64>,
}

impl SynthSound {
    pub fn new(commands: Consumer<Command>, gauges: Arc<Gauges>) -> Self {
        Self { commands, gauges, synth: Resampler::new(Synth::new()), began: None }
    }
}

impl Sound for SynthSound {
    fn on_start_processing(&mut self) {
        while let Ok(command) = self.commands.pop() {
            self.synth.source.obey(command);
        }
        let Some(position) = self.synth.position() else { return };
        let mut began = self.gauges.buffer_heard.load(Relaxed) as f64 / 1e9 - position;
        let gap = began - self.began.unwrap_or(began);
        if gap > LONG_GAP {
            self.synth.source.skip((gap * RATE) as u64);
            began -= gap;
        }
        self.began = Some(began);
        self.gauges.show_began.store((began * 1e9) as i64, Relaxed);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        out.fill_with(|| self.synth.next(dt * RATE));
    }

    fn finished(&self) -> bool {
        false
    }
}

/// Reads the synth at the device's rate.
struct Resampler {
    source: Synth,
    block: [Vec2; BLOCK],
    used: usize,
    /// The output lies `fraction` of the way from the second of these to the third.
    window: [Frame; 4],
    fraction: f64,
}

impl Resampler {
    fn new(source: Synth) -> Self {
        Self {
            source,
            block: [Vec2::ZERO; BLOCK],
            used: BLOCK,
            window: [Frame::ZERO; 4],
            fraction: 0.0,
        }
    }

    /// The next output's time in the show.
    fn position(&self) -> Option<f64> {
        let waiting = BLOCK - self.used + Synth::LATENCY;
        self.source.now().map(|now| (now as f64 - waiting as f64) / RATE)
    }

    /// `stride` is the number of the synth's samples in one of the device's.
    fn next(&mut self, stride: f64) -> Frame {
        self.fraction += stride;
        while self.fraction >= 1.0 {
            if self.used == BLOCK {
                (self.block, self.used) = (self.source.render(), 0);
            }
            let ([_, a, b, c], sample) = (self.window, self.block[self.used]);
            self.window = [a, b, c, Frame::new(sample.x, sample.y)];
            self.used += 1;
            self.fraction -= 1.0;
        }
        let [a, b, c, d] = self.window;
        interpolate_frame(a, b, c, d, self.fraction as f32)
    }
}

#[cfg(test)]
mod tests;
