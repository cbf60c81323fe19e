//! An instrument, as `music/patches/` describes it. Times are in seconds, and a decay is the time
//! in which something falls to 37%.

mod models;

use serde::Deserialize;

pub use models::{Breath, Choir, MOST_MODES, Rank, Struck, Twin, Wire};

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
    pub string: Option<Wire>,
    pub struck: Option<Struck>,
    pub ranks: Vec<Rank>,
    pub choir: Option<Choir>,
    pub breath: Option<Breath>,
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
        let is_fed = self.saws.is_some()
            || self.choir.is_some()
            || self.breath.is_some()
            || !self.ranks.is_empty();
        self.envelope[2] > 0.4 && (is_fed || decays.any(|decay| decay > 10.0))
    }

    /// How many sine waves its string, struck body and ranks ask for.
    pub fn modes(&self) -> usize {
        let pipes: usize = self.ranks.iter().map(|rank| rank.harmonics.min(MOST_MODES + 1)).sum();
        let struck = self.struck.as_ref().map_or(0, |struck| 2 * struck.modes.len());
        pipes + struck + self.string.as_ref().map_or(0, |_| Wire::HARMONICS + Wire::TWINNED)
    }

    /// What it has more of than a voice can play.
    pub fn excess(&self) -> Option<String> {
        let saws = self.saws.as_ref().map_or(0, |saws| saws.cents.len());
        if saws.max(self.partials.len()) > MOST_OSCILLATORS {
            return Some(format!("has over {MOST_OSCILLATORS} saws or partials"));
        }
        (self.modes() > MOST_MODES).then(|| format!("has over {MOST_MODES} modes"))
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
