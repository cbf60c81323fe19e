//! Hangs the halo in each night scene's sky. Its dial fills as the film goes on, and sticks at 99.

use crate::camera::View;
use crate::colour::Colour;
use crate::draw::Halo;
use crate::sets::SetContext;
use crate::site::Look;

/// However low a shot wants it, this share of its radius lies between its middle and the horizon.
const LOWEST: f32 = 0.3;
const HIGHEST: f32 = 0.9;
/// How far out its dial reaches, in radii.
const DIAL: f32 = 1.25;
/// The least radius that is worth showing, as a share of the picture's height.
const SMALLEST: f32 = 0.11;

/// The halo's light in the palette's other air.
pub fn chilly_light(look: &Look) -> Colour {
    look.palette.chill.evened().mix(look.palette.pale, 0.45).evened() * 1.3
}

/// Its height as a sine, and its radius: as near to the shot's wish as shows all of it. With too
/// little sky for that, it hangs above the picture, and the floor mirrors it.
fn fit(view: &View) -> (f32, f32) {
    let room = view.ceiling / (LOWEST + DIAL);
    if room < SMALLEST * view.height {
        let out_of_sight = view.ceiling.max(0.0) + 1.5 * view.light_radius;
        return ((-view.light.y).max(out_of_sight).min(HIGHEST), view.light_radius);
    }
    let radius = view.light_radius.min(room);
    let highest = libm::sinf(view.ceiling - radius).min(HIGHEST);
    (view.light.y.max(LOWEST * radius).min(highest), radius)
}

/// An eclipse, where the shot wants its light.
pub fn hang(set: &SetContext) -> Halo {
    let (palette, wanted, (height, radius)) = (set.palette(), set.view.light, fit(&set.view));
    let level = wanted.with_y(0.0).normalize_or(glam::Vec3::NEG_Z) * (1.0 - height * height).sqrt();
    Halo {
        direction: level.with_y(height),
        radius,
        sides: set.site.look.halo_sides,
        light: palette.hues[0].mix(palette.hues[1], 0.45).evened() * 1.45,
        arc: palette.accent * 1.3,
        progress: set.progress(),
        core: 0.0,
    }
}
