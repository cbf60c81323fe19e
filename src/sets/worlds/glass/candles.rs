//! Candles: alone, on stands by the piers, and on the hoops that hang in the nave.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3};

use super::light::FLAME;
use crate::colour::Colour;
use crate::draw::{DrawList, Lamp, Sprite};
use crate::mesh::shapes::{Detail, Kit, lathe, ring, rod};
use crate::mesh::{Finish, Mesh, Surface};
use crate::seed::Seed;

pub const BRASS: Finish = Finish(Colour::WHITE, Surface::Metal);
const WAX: Finish = Finish(Colour::WHITE, Surface::Lamp);

/// Some candles and what holds them, about a metre in radius.
pub struct Candles {
    /// Near to and from afar.
    meshes: [Arc<Mesh>; 2],
    /// Each wick, and the radius of its candle.
    wicks: Vec<(Vec3, f32)>,
}

/// A drift of candles on the floor.
pub static DRIFT: LazyLock<Candles> = LazyLock::new(|| {
    let mut luck = Seed(0).stream("candles");
    let candle = |index: u8| {
        let out = (f32::from(index) / 14.0).sqrt();
        let foot = Quat::from_rotation_y(2.4 * f32::from(index)) * Vec3::X * out;
        (foot, luck.range(0.25, 0.6) + 0.7 * (1.0 - out), luck.range(0.045, 0.075))
    };
    Candles::new((0..14).map(candle).collect(), |_| {})
});

/// A hoop on chains. Its own chain runs up out of sight.
pub static CORONA: LazyLock<Candles> = LazyLock::new(|| {
    let round =
        |index: u8, count: f32| Quat::from_rotation_y(TAU * f32::from(index) / count) * Vec3::X;
    Candles::new((0..12).map(|index| (round(index, 12.0), 0.22, 0.022)).collect(), |kit| {
        kit.put(BRASS, ring(1.0, 0.028));
        (0..3).for_each(|index| {
            kit.put(BRASS, rod(round(index, 3.0).into(), [0.0, 2.0, 0.0], 0.008))
        });
        kit.put(BRASS, rod([0.0, 2.0, 0.0], [0.0, 40.0, 0.0], 0.012));
    })
});

impl Candles {
    /// Each candle is its foot, its height and its radius.
    fn new(candles: Vec<(Vec3, f32, f32)>, holder: impl Fn(&mut Kit)) -> Self {
        let mesh = |detail| {
            let mut kit = Kit::new(detail);
            holder(&mut kit);
            for &(foot, height, radius) in &candles {
                let (first, profile) = (
                    kit.mesh.vertices.len(),
                    [[radius, 0.0], [radius, height], [0.0, height - radius / 3.0]],
                );
                kit.put(WAX, lathe(&profile).at(foot.x, foot.y, foot.z));
                // Wax glows by how many of its radii it lies under the flame.
                for vertex in &mut kit.mesh.vertices[first..] {
                    vertex.data[0] = (foot.y + height - vertex.position.y) / radius;
                }
            }
            Arc::new(kit.mesh)
        };
        let wicks = candles.iter().map(|&(foot, height, radius)| (foot + Vec3::Y * height, radius));
        Self { meshes: [Detail::Near, Detail::Far].map(mesh), wicks: wicks.collect() }
    }

    pub fn mesh(&self, list: &DrawList) -> &Arc<Mesh> {
        &self.meshes[list.quality.pick(1, 0, 0)]
    }

    /// Their flames, and one lamp for them all.
    pub fn light(&self, place: Affine3A, brightness: f32, list: &mut DrawList) {
        let scale = place.matrix3.x_axis.length();
        for &(wick, radius) in &self.wicks {
            let (wick, radius) = (place.transform_point3(wick), (0.04 + radius) * scale);
            let flicker = libm::sinf(7.0 * list.time + 90.0 * (wick.x + wick.z));
            list.glows.push(Sprite {
                position: wick + Vec3::Y * 0.7 * radius,
                radius: radius.max(0.003 * wick.distance(list.camera.eye)),
                colour: FLAME * 9.0 * brightness,
                opacity: 0.9 + 0.1 * flicker,
                streak: Vec3::new(0.08 * flicker, 1.0, 0.0) * radius,
            });
        }
        let middle = place.transform_point3(Vec3::Y * 1.3 * self.wicks[0].0.y);
        list.lamps.push(Lamp::new(middle, 1.1 * scale, FLAME * 2.5 * brightness).in_mist(0.22));
    }
}
