//! Hangs the halo in each night scene's sky. Its dial fills as the film goes on, and sticks at 99.

use crate::colour::Colour;
use crate::draw::Halo;
use crate::sets::SetContext;
use crate::site::Look;
use crate::storyboard::SceneName;

/// However low a shot wants it, this share of its radius lies between its middle and the horizon.
const LOWEST: f32 = 0.3;
const HIGHEST: f32 = 0.9;

/// The halo's light in the palette's other air.
pub fn chilly_light(look: &Look) -> Colour {
    look.palette.chill.evened().mix(look.palette.pale, 0.45).evened() * 1.3
}

/// An eclipse, where the shot wants its light. For a shot that looks down, it hangs where the
/// floor mirrors it there.
pub fn hang(set: &SetContext) -> Halo {
    let (palette, wanted, radius) = (set.palette(), set.view.light, set.view.light_radius);
    let is_mirrored = wanted.y < -0.8 * set.view.camera.fov.to_radians();
    let height = if is_mirrored { -wanted.y } else { wanted.y }.clamp(LOWEST * radius, HIGHEST);
    let level = wanted.with_y(0.0).normalize_or(glam::Vec3::NEG_Z) * (1.0 - height * height).sqrt();
    let progress = set.between((SceneName::Title, "letters"), (SceneName::Analyse, "placement"));
    Halo {
        direction: level.with_y(height),
        radius,
        sides: set.site.look.halo_sides,
        light: palette.hues[0].mix(palette.hues[1], 0.45).evened() * 1.45,
        arc: palette.accent * 1.3,
        progress: 0.99 * progress,
        core: 0.0,
    }
}
