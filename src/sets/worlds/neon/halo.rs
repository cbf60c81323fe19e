//! Hangs the halo in each night scene's sky. Its dial fills as the film goes on, and sticks at 99.

use glam::Vec3;

use crate::colour::Colour;
use crate::curve::ramp;
use crate::draw::{Camera, Halo};
use crate::site::Look;
use crate::time::SceneTime;
use crate::timeline::SceneName;

/// The dial sticks this many seconds into the analysis.
const STICKS: f32 = 9.0;

/// The halo's light in the palette's other air.
pub fn chilly_light(look: &Look) -> Colour {
    look.palette.chill.evened().mix(look.palette.pale, 0.45).evened() * 1.3
}

/// An eclipse that a camera at `bearing` would face. All angles are in radians.
pub fn hang(
    (scene, at): (SceneName, SceneTime),
    look: &Look,
    bearing: f32,
    elevation: f32,
    radius: f32,
) -> Halo {
    let palette = &look.palette;
    let light = palette.hues[0].mix(palette.hues[1], 0.45);
    Halo {
        direction: Camera::orbit(Vec3::ZERO, bearing, -elevation, 1.0).forward(),
        radius,
        sides: look.halo_sides,
        light: light.evened() * 1.45,
        arc: palette.accent * 1.3,
        progress: 0.99
            * ramp(scene.starts_at() + at.script(), 0.0, SceneName::Analyse.starts_at() + STICKS),
        core: 0.0,
    }
}
