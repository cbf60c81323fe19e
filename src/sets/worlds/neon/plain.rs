//! The dark glossy floor on which the machine imagines things.

use glam::{Affine3A, Vec3};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, parameters};
use crate::palette::Palette;
use crate::sets::beam::SQUARE;

parameters! {
    struct Floor for "neon/plain" {
        stone: Colour,
        tile_size: f32,
        seam_light: Colour,
    }
}

/// Draws the floor, in tiles `tile` metres wide, and asks for the mirror image that it shows.
pub fn floor(list: &mut DrawList, palette: &Palette, tile: f32) {
    list.mirror = true;
    let reach = (3.0 / list.air.fog).min(2500.0);
    let under_the_eye = Affine3A::from_translation(list.camera.eye.with_y(0.0));
    let instance = Instance::new(under_the_eye * Affine3A::from_scale(Vec3::splat(reach)));
    list.add(&SQUARE, Material::backdrop("neon/plain"), [instance]).with(Floor {
        stone: palette.dark + palette.hues[2] * 0.03,
        tile_size: tile,
        seam_light: palette.hues[0] * 0.1,
    });
}
