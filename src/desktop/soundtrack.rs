//! A run's sound, made offline by the same conductor and synth that feed the speaker.

use crate::cue::Cue;
use crate::music::{BLOCK, Conductor, Synth};
use crate::show::Show;
use crate::time::SAMPLES_PER_TICK;

const TICK_SAMPLES: usize = SAMPLES_PER_TICK as usize;
/// A run that is cut short fades out over this many samples.
const LAST_FADE: f32 = 4800.0;

pub struct Soundtrack {
    conductor: Conductor,
    synth: Synth,
}

impl Soundtrack {
    pub fn new() -> Self {
        Self { conductor: Conductor::default(), synth: Synth::new() }
    }

    /// The stereo samples of the tick that has just been stepped, with `ticks_left` to follow.
    pub fn hear(&mut self, show: &Show, cues: &[Cue], ticks_left: u64) -> [[f32; 2]; TICK_SAMPLES] {
        self.conductor.follow(&show.moment(), cues, |command| self.synth.obey(command));
        let mut samples = [[0.0; 2]; TICK_SAMPLES];
        let mut samples_left = (ticks_left as f32 + 1.0) * TICK_SAMPLES as f32;
        for block in samples.chunks_mut(BLOCK) {
            for (out, sample) in block.iter_mut().zip(self.synth.render()) {
                samples_left -= 1.0;
                *out = (sample * (samples_left / LAST_FADE).min(1.0)).into();
            }
        }
        samples
    }
}
