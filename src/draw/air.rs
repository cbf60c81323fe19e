//! The light and the air: sun, sky and fog.

use glam::{FloatExt, Vec3};

use crate::colour::Colour;

#[derive(Clone, Copy, Debug, Default)]
pub struct Air {
    /// A unit vector towards the key light.
    pub sun: Vec3,
    pub sunlight: Colour,
    pub zenith: Colour,
    /// Also the colour of fog, so that no ground shows its edge.
    pub horizon: Colour,
    /// The sky's glow around the sun's side of the horizon.
    pub haze: Colour,
    /// Light from above on whatever the sun misses.
    pub fill: Colour,
    /// Light from the ground.
    pub bounce: Colour,
    /// One over the distance at which fog hides most of a thing.
    pub fog: f32,
    /// How much light a metre of mist on the ground turns aside. Mist shows light, and hides nothing.
    pub mist: f32,
    /// One over the height at which most of the mist is left below.
    pub mist_thinning: f32,
    /// How much of the sky is cloud, from 0 to 1.
    pub clouds: f32,
    /// 0 is a bare gradient; 1 shows the sun's disc and the clouds.
    pub daylight: f32,
    pub halo: Halo,
    /// There is no sky, and the sun comes in only through batches that stain it.
    pub is_indoors: bool,
}

/// The machine's own sun: a ring of light in the night sky, which is also its progress bar.
#[derive(Clone, Copy, Debug, Default)]
pub struct Halo {
    /// A unit vector towards its middle.
    pub direction: Vec3,
    /// In radians. At 0 there is no halo.
    pub radius: f32,
    /// With none, it is round.
    pub sides: u8,
    /// The colour of its corona, and of the light that it casts.
    pub light: Colour,
    /// The colour of the part of the ring that `progress`, from 0 to 1, has reached.
    pub arc: Colour,
    pub progress: f32,
    /// 0 is an eclipse, and 1 a bright disc.
    pub core: f32,
}

impl Air {
    /// The shaders of the night's sky and the day's.
    pub const SKIES: [&str; 2] = ["night_sky", "day_sky"];

    /// Where shafts of light come from: the sun by day and indoors, and the halo by night.
    pub fn beacon(&self) -> Option<Vec3> {
        match self.daylight {
            0.0 if !self.is_indoors => (self.halo.radius > 0.0).then_some(self.halo.direction),
            _ => Some(self.sun),
        }
    }

    /// The shader that draws the sky. A night with no halo has none.
    pub fn sky(&self) -> Option<&'static str> {
        self.beacon()
            .filter(|_| !self.is_indoors)
            .map(|_| Self::SKIES[usize::from(self.daylight > 0.0)])
    }

    pub fn mix(&self, other: &Air, t: f32) -> Air {
        Air {
            sun: self.sun.lerp(other.sun, t).normalize_or(Vec3::Y),
            sunlight: self.sunlight.mix(other.sunlight, t),
            zenith: self.zenith.mix(other.zenith, t),
            horizon: self.horizon.mix(other.horizon, t),
            haze: self.haze.mix(other.haze, t),
            fill: self.fill.mix(other.fill, t),
            bounce: self.bounce.mix(other.bounce, t),
            fog: self.fog.lerp(other.fog, t),
            mist: self.mist.lerp(other.mist, t),
            mist_thinning: self.mist_thinning.lerp(other.mist_thinning, t),
            clouds: self.clouds.lerp(other.clouds, t),
            daylight: self.daylight.lerp(other.daylight, t),
            halo: Halo {
                light: self.halo.light.mix(other.halo.light, t),
                arc: self.halo.arc.mix(other.halo.arc, t),
                ..self.halo
            },
            is_indoors: self.is_indoors,
        }
    }
}
