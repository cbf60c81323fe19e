//! A place's hours and weathers, and the light that they make.

use glam::Vec3;
use serde::Deserialize;

use crate::colour::Colour;
use crate::draw::Air;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hour {
    pub name: String,
    /// A name that it shares with others like it.
    season: Option<String>,
    /// While the house is built.
    pub day: Sky,
    /// In the street. With none, the day ends in a golden hour.
    pub evening: Option<Sky>,
    /// Three numbers for the place's materials to read.
    #[serde(default)]
    pub mood: Vec3,
    /// How brightly the lamps burn during the build, from 0 to 1.
    #[serde(default)]
    pub lamplight: f32,
    /// The ground reflects.
    #[serde(default)]
    pub mirror: bool,
    /// Birds pass and pollen drifts in the evening.
    #[serde(default)]
    pub has_birds: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// The sun's height in degrees.
    pub elevation: f32,
    sunlight: Colour,
    strength: f32,
    zenith: Colour,
    horizon: Colour,
    haze: Colour,
    /// With none, it is the sky's.
    fill: Option<Colour>,
    bounce: Colour,
    clouds: f32,
    mist: f32,
    /// In metres.
    visibility: f32,
}

impl Hour {
    pub fn is(&self, name: &str) -> bool {
        self.name == name || self.season.as_deref() == Some(name)
    }

    /// An empty list stands for every hour.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.is_empty() || names.iter().any(|name| self.is(name))
    }
}

impl Sky {
    pub fn air(&self, sun: Vec3) -> Air {
        Air {
            sun,
            sunlight: self.sunlight * self.strength * 1.22,
            zenith: self.zenith,
            horizon: self.horizon,
            haze: self.haze * 0.7,
            fill: self.fill.unwrap_or(self.zenith.mix(self.horizon, 0.45) * 0.6),
            bounce: self.bounce * 0.7,
            fog: 1.0 / self.visibility,
            mist: self.mist,
            mist_thinning: 0.1,
            clouds: self.clouds,
            daylight: 1.0,
            ..Air::default()
        }
    }
}
