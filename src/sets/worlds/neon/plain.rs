//! The dark glossy floor on which the machine imagines things, and the dust above it.

use glam::{Affine3A, Vec3};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, parameters};
use crate::palette::Palette;
use crate::seed::Seed;
use crate::sets::beam::{self, Pool, SQUARE, Shaft};

parameters! {
    struct Floor for "plain" {
        stone: Colour,
        tile_size: f32,
        seam_light: Colour,
        pool_centre: Vec3,
        pool_radius: f32,
        pool_light: Colour,
    }
}

/// Draws the floor, in tiles `tile` metres wide, and asks for the mirror image that it shows.
pub fn floor(list: &mut DrawList, palette: &Palette, tile: f32, pool: Pool) {
    list.mirror = true;
    let reach = (3.0 / list.air.fog).min(2500.0);
    let under_the_eye = Affine3A::from_translation(list.camera.eye.with_y(0.0));
    let instance = Instance::new(under_the_eye * Affine3A::from_scale(Vec3::splat(reach)));
    list.add(&SQUARE, Material::opaque("plain"), [instance]).with(Floor {
        stone: palette.dark + palette.hues[2] * 0.03,
        tile_size: tile,
        seam_light: palette.hues[0] * 0.1,
        pool_centre: pool.centre,
        pool_radius: pool.radius,
        pool_light: pool.colour,
    });
}

/// Curtains of light that stand in a ring `radius` metres out, and give the dark a distance.
pub fn aurora(list: &mut DrawList, palette: &Palette, radius: f32, brightness: f32) {
    let (mut stream, time) = (Seed(0).stream("aurora"), list.time);
    let count = list.quality.pick(40, 90, 90);
    let curtain = |index: usize| {
        let turn = (index as f32 + stream.unit()) / count as f32;
        let bearing = glam::Quat::from_rotation_y(turn * std::f32::consts::TAU);
        let (size, pace) = (stream.unit(), stream.range(0.2, 0.6));
        let swell = 0.6 + 0.4 * libm::sinf(time * pace + stream.range(0.0, 100.0));
        Shaft {
            foot: bearing * Vec3::Z * radius * stream.range(1.0, 1.5),
            height: radius * stream.range(0.2, 0.6) * (0.6 + 0.4 * swell),
            radius: radius * (0.012 + 0.2 * size * size),
            colour: palette.shade(stream.range(0.1, 0.75))
                * (brightness * swell * (0.36 - 0.2 * size)),
        }
    };
    beam::shafts(list, (0..count).map(curtain));
}
