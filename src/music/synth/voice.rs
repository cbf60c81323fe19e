//! One sounding note. Its envelopes are functions of its age, worked out once a block.

use std::f32::consts::{FRAC_PI_4, SQRT_2, TAU};

use glam::{FloatExt, Vec4, Vec4Swizzles};

use super::breath::Airstream;
use super::choir::Singers;
use super::resonators::Resonators;
use super::sources::{Controls, NoiseBand, PartialBank, SawBank};
use super::wave::Dice;
use super::{BLOCK, BLOCK_SECONDS, Group, RATE, amplitude, fall};
use crate::digest::mix;
use crate::music::score::Note;
use crate::music::theory::hertz;

/// A voice that has become this quiet is over.
const INAUDIBLE: f32 = 2e-4;
/// A note that is joined in its middle fades in at least this slowly.
const JOINING_ATTACK: f32 = 0.04;
const WIND_DOWN_SEMITONES: f32 = 30.0;

/// Where voices add up. It is two blocks long, so that a note can start on any sample.
pub struct Bus {
    /// Left and right, then the same for the reverb.
    pub main: [Vec4; 2 * BLOCK],
    pub echo: [f32; 2 * BLOCK],
}

impl Bus {
    pub const SILENT: Self = Self { main: [Vec4::ZERO; 2 * BLOCK], echo: [0.0; 2 * BLOCK] };

    pub fn advance(&mut self) {
        self.main.copy_within(BLOCK.., 0);
        self.main[BLOCK..].fill(Vec4::ZERO);
        self.echo.copy_within(BLOCK.., 0);
        self.echo[BLOCK..].fill(0.0);
    }
}

/// How a voice is ended before its time.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Exit {
    /// It makes room for another.
    Stolen,
    Fade,
    /// Like a tape whose motor has been switched off.
    WindDown,
}

impl Exit {
    fn seconds(self) -> f32 {
        match self {
            Exit::Stolen => 0.012,
            Exit::Fade => 0.16,
            Exit::WindDown => 0.32,
        }
    }
}

pub struct Voice {
    pub group: Group,
    note: Note,
    /// The block in which it starts, and the sample in that block.
    first_block: u64,
    offset: usize,
    /// How much of the note was over when the voice joined it.
    missed: f32,
    /// How it is leaving, and how far it has got, from 0 to 1.
    exit: Option<(Exit, f32)>,
    gain: f32,
    loudness: f32,
    pan: Vec4,
    saws: Option<SawBank>,
    partials: PartialBank,
    resonators: Option<Resonators>,
    singers: Option<Singers>,
    airstream: Option<Airstream>,
    noise: Option<NoiseBand>,
}

impl Voice {
    /// A voice that starts on the synth's sample `start`, `missed` samples into its note.
    pub fn new(group: Group, note: Note, start: u64, missed: u64) -> Self {
        let patch = note.patch;
        let mut dice = Dice(mix(note.start ^ u64::from(note.pitch.to_bits()) << 32) | 1);
        let (right, left) = libm::sincosf((note.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4);
        let height = (note.pitch - patch.pitch) / 12.0;
        let controls = Controls { age: 0.0, hertz: hertz(note.pitch), height, tone: note.tone[0] };
        Self {
            group,
            note,
            first_block: start / BLOCK as u64,
            offset: (start % BLOCK as u64) as usize,
            missed: missed as f32 / RATE,
            exit: None,
            gain: 0.0,
            loudness: f32::MAX,
            pan: Vec4::new(left, right, left * patch.reverb, right * patch.reverb) * SQRT_2,
            saws: patch.saws.as_ref().map(|saws| SawBank::new(saws, &mut dice)),
            partials: PartialBank::new(patch, controls),
            resonators: Resonators::new(patch, controls, &mut dice),
            singers: patch.choir.as_ref().map(|choir| Singers::new(choir, &mut dice)),
            airstream: patch.breath.as_ref().map(|breath| Airstream::new(breath, &mut dice)),
            noise: patch.noise.as_ref().map(|noise| NoiseBand::new(noise, dice)),
        }
    }

    pub fn leave(&mut self, exit: Exit) {
        self.exit.get_or_insert((exit, 0.0));
    }

    pub fn is_leaving(&self) -> bool {
        self.exit.is_some()
    }

    /// How much it would be missed.
    pub fn loudness(&self) -> f32 {
        self.loudness
    }

    /// Adds a block to the bus, and says whether there is more to come. `pump` is how hard the
    /// kick is pressing, and `fader` its group's gain.
    pub fn render(&mut self, block: u64, pump: f32, fader: f32, bus: &mut Bus) -> bool {
        let Some(blocks_played) = block.checked_sub(self.first_block) else {
            return !self.is_leaving();
        };
        let (note, patch) = (self.note, self.note.patch);
        let heard = blocks_played as f32 * BLOCK_SECONDS;
        let (age, length) = (self.missed + heard, note.length as f32 / RATE);
        let along = |[from, to]: [f32; 2]| from.lerp(to, (age / length).min(1.0));
        let mut staying = 1.0;
        if let Some((exit, gone)) = &mut self.exit {
            *gone = (*gone + BLOCK_SECONDS / exit.seconds()).min(1.0);
            staying = 1.0 - *gone * *gone;
        }

        let pitch = note.pitch + self.detuning(age);
        let height = (pitch - patch.pitch) / 12.0;
        let controls = Controls { age, hertz: hertz(pitch), height, tone: along(note.tone) };
        let mut lanes = [Vec4::ZERO; BLOCK];
        let ringing = self.render_sources(controls, &mut lanes);

        let [attack, decay, sustain, release] = patch.envelope;
        let attack = if self.missed > 0.0 { attack.clamp(JOINING_ATTACK, 0.15) } else { attack };
        let risen = ((heard + BLOCK_SECONDS) / attack).min(1.0);
        let held = sustain + (1.0 - sustain) * fall(age, decay);
        let body = held * fall((age - length).max(0.0), release) * staying;
        let level = body * amplitude(patch.gain + along(note.level));
        self.loudness = level * ringing;
        let is_swelling = note.level[1] > note.level[0] && age < length;
        let goes_on = staying > 0.0 && (self.loudness > INAUDIBLE || is_swelling);

        let tremolo =
            patch.tremolo.map_or(1.0, |[depth, hertz]| 1.0 + depth * libm::sinf(TAU * hertz * age));
        let ducked = fader * (1.0 - patch.pump * pump);
        let gain = if goes_on { level * risen * (2.0 - risen) * tremolo * ducked } else { 0.0 };
        self.mix(&lanes, gain, bus);
        goes_on
    }

    /// Fills an empty block, and returns how loud they still are.
    fn render_sources(&mut self, controls: Controls, lanes: &mut super::Lanes) -> f32 {
        let mut ringing = 0.0;
        if let Some(saws) = &mut self.saws {
            saws.render(controls, lanes);
            ringing += 1.0;
        }
        if let Some(singers) = &mut self.singers {
            singers.render(controls, lanes);
            ringing += 1.0;
        }
        ringing += self.partials.render(controls, lanes);
        ringing += self.resonators.as_mut().map_or(0.0, |bank| bank.render(controls, lanes));
        if let Some(airstream) = &mut self.airstream {
            airstream.render(controls, lanes);
            ringing += 1.0;
        }
        ringing + self.noise.as_mut().map_or(0.0, |noise| noise.render(controls, lanes))
    }

    /// In semitones.
    fn detuning(&self, age: f32) -> f32 {
        let patch = self.note.patch;
        let bend = patch.bend.map_or(0.0, |[semitones, decay]| semitones * fall(age, decay));
        let slide = patch.glide.map_or(0.0, |decay| self.note.slide * fall(age, decay));
        // A player lets a note settle before it begins to sing.
        let vibrato = patch.vibrato.map_or(0.0, |[cents, hertz]| {
            cents / 100.0 * crate::curve::smooth(age, 0.1, 0.45) * libm::sinf(TAU * hertz * age)
        });
        let dive = match self.exit {
            Some((Exit::WindDown, gone)) => WIND_DOWN_SEMITONES * gone * gone.sqrt(),
            _ => 0.0,
        };
        bend + slide + vibrato - dive
    }

    /// Folds four lanes to stereo and adds them to the bus, gliding to a new gain.
    fn mix(&mut self, lanes: &super::Lanes, gain: f32, bus: &mut Bus) {
        let patch = self.note.patch;
        let step = (gain - self.gain) / BLOCK as f32;
        let (own, other) = (0.5 + 0.5 * patch.width, 0.5 - 0.5 * patch.width);
        let outputs = bus.main[self.offset..].iter_mut().zip(&mut bus.echo[self.offset..]);
        for (&lanes, (main, echo)) in lanes.iter().zip(outputs) {
            let pair = lanes + lanes.zwxy();
            let mut stereo = pair * own + pair.yxwz() * other;
            if let Some(drive) = patch.drive {
                stereo = saturate(stereo * drive);
            }
            self.gain += step;
            stereo *= self.gain;
            *main += stereo * self.pan;
            *echo += (stereo.x + stereo.y) * patch.echo;
        }
        self.gain = gain;
    }
}

/// Close to tanh.
#[inline]
fn saturate(wave: Vec4) -> Vec4 {
    let x = wave.clamp(Vec4::splat(-3.0), Vec4::splat(3.0));
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}
