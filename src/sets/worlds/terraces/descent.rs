//! We come down through the cloud, and the building site is under it.

use glam::{FloatExt, Vec3};

use crate::curve::smooth;
use crate::draw::{Air, DrawList, Sprite};
use crate::palette::Palette;
use crate::seed::Seed;

/// In metres.
const VISIBILITY_IN_CLOUD: f32 = 48.0;

pub fn unveil(palette: &Palette, unveiled: f32, list: &mut DrawList) {
    let (day, cleared) = (list.air, smooth(unveiled, -0.1, 0.6));
    let cloud = palette.chill * 0.9 + palette.hues[1] * 0.15 + palette.mist * 0.45;
    let inside = Air { zenith: cloud, horizon: cloud, haze: cloud * 0.2, clouds: 0.0, ..day };
    let fog = VISIBILITY_IN_CLOUD.lerp(day.fog.recip(), cleared.powi(4)).recip();
    list.air = Air { fog, ..inside.mix(&day, cleared) };

    // Its last rags rush up past the lens, the furthest first so that the nearer cover them.
    let (camera, mut luck) = (list.camera, Seed(0).stream("rags"));
    let count = list.quality.pick(14_u8, 36, 36);
    for number in 0..count {
        let depth = 16.0.lerp(5.0, f32::from(number) / f32::from(count));
        let size = depth * camera.half_extent(list.aspect);
        let Vec3 { x, y, z: pace } = luck.in_cube();
        let up = 2.2 * y - 1.0 + (6.0 + 2.0 * pace) * unveiled * (1.0 - 0.4 * unveiled);
        let across =
            camera.right() * size.x * x * (1.0 + 1.5 * unveiled) + camera.up() * size.y * up;
        list.puffs.push(Sprite {
            position: camera.eye + camera.forward() * depth + across,
            radius: size.y * luck.range(0.9, 1.5),
            colour: cloud.mix(palette.pale, 0.4),
            opacity: 0.6 * smooth(unveiled, 0.6, -0.1),
            streak: Vec3::ZERO,
        });
    }
}
