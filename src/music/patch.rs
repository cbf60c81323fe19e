//! An instrument, as `music/patches/` describes it. Times are in seconds, and a decay is the time
//! in which something falls to 37%.

use serde::Deserialize;

/// How many saws or partials a patch may have: two SIMD words of four.
pub const MOST_OSCILLATORS: usize = 8;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patch {
    /// In decibels. It makes every patch as loud as every other.
    pub gain: f32,
    /// The note for which cutoffs and decays are given, and at which a drum is struck.
    pub pitch: f32,
    /// Attack, decay, the level that is sustained, and release.
    pub envelope: [f32; 4],
    pub saws: Option<Saws>,
    pub partials: Vec<Partial>,
    pub noise: Option<Noise>,
    /// Semitones by which a note starts off its pitch, and their decay.
    pub bend: Option<[f32; 2]>,
    /// The decay of the slide from the note before.
    pub glide: Option<f32>,
    /// Cents and hertz.
    pub vibrato: Option<[f32; 2]>,
    /// Depth and hertz.
    pub tremolo: Option<[f32; 2]>,
    pub drive: Option<f32>,
    /// From mono at 0 to 1, where oscillators stand left and right in turn.
    pub width: f32,
    /// How far it ducks under the kick, from 0 to 1.
    pub pump: f32,
    /// The shares that it sends to the delay and the reverb.
    pub echo: f32,
    pub reverb: f32,
}

impl Patch {
    /// Whether it sounds for as long as its note lasts, as a pad does and a bell does not.
    pub fn is_held(&self) -> bool {
        let decays = self.partials.iter().map(|partial| partial.decay);
        let mut decays = decays.chain(self.noise.iter().map(|noise| noise.decay));
        self.envelope[2] > 0.4 && (self.saws.is_some() || decays.any(|decay| decay > 10.0))
    }
}

/// Detuned saw or pulse waves through a low-pass filter.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Saws {
    pub cents: Vec<f32>,
    pub level: f32,
    /// The width of a pulse wave, instead of a saw.
    pub pulse: Option<f32>,
    /// They start in phase, so that every note has the same punch.
    pub locked: bool,
    pub cutoff: f32,
    pub resonance: f32,
    /// 24 dB an octave instead of 12.
    pub steep: bool,
    /// Octaves by which the filter starts open, and their decay.
    pub pluck: Option<[f32; 2]>,
    pub low_cut: f32,
}

impl Default for Saws {
    fn default() -> Self {
        Self {
            cents: vec![0.0],
            level: 1.0,
            pulse: None,
            locked: false,
            cutoff: 2000.0,
            resonance: 0.0,
            steep: false,
            pluck: None,
            low_cut: 10.0,
        }
    }
}

/// A sine wave, and optionally a second one that modulates its phase. Written as a list.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Partial {
    /// Its frequency over the note's.
    pub ratio: f32,
    pub level: f32,
    pub decay: f32,
    #[serde(default)]
    pub modulator_ratio: f32,
    /// In radians.
    #[serde(default)]
    pub modulation: f32,
    #[serde(default)]
    pub modulation_decay: f32,
}

/// White noise through a band-pass filter.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    pub level: f32,
    pub hz: f32,
    pub q: f32,
    pub decay: f32,
    /// Octaves between the darkest tone and the brightest.
    pub sweep: Option<f32>,
    /// Octaves by which it darkens in each second.
    #[serde(default)]
    pub sink: f32,
    /// Short bursts before the main one.
    #[serde(default)]
    pub claps: u32,
    /// It comes in grains, with this chance of a new one in each block.
    pub crackle: Option<f32>,
}
