//! What the film stock and the lens do to a finished picture.

use glam::FloatExt;
use serde::Deserialize;

use crate::colour::Colour;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    /// The dark parts and the bright parts take on these hues, and keep their brightness.
    pub shadows: Colour,
    pub highlights: Colour,
    /// At 1, each of these two changes nothing.
    pub saturation: f32,
    pub contrast: f32,
    /// How much darker the corners are, from 0 to 1.
    pub vignette: f32,
    /// How far a dim yellow, which would read as olive, cools to orange as an ember does.
    pub embers: f32,
    /// How far a hurried day is dimmed, as a share of what a hurried night is.
    #[serde(default)]
    pub glare: f32,
}

impl Grade {
    pub const NONE: Self = Self {
        shadows: Colour::WHITE,
        highlights: Colour::WHITE,
        saturation: 1.0,
        contrast: 1.0,
        vignette: 0.0,
        embers: 0.0,
        glare: 0.0,
    };

    pub fn mix(&self, other: &Self, t: f32) -> Self {
        Self {
            shadows: self.shadows.mix(other.shadows, t),
            highlights: self.highlights.mix(other.highlights, t),
            saturation: self.saturation.lerp(other.saturation, t),
            contrast: self.contrast.lerp(other.contrast, t),
            vignette: self.vignette.lerp(other.vignette, t),
            embers: self.embers.lerp(other.embers, t),
            glare: self.glare.lerp(other.glare, t),
        }
    }
}

/// What the score can play. Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lens {
    /// Red and blue part towards the edges.
    pub fringe: f32,
    /// Bright lights draw level streaks, as through an anamorphic lens.
    pub flare: f32,
}
