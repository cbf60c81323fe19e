//! Small things that move on a summer evening: smoke, birds, pollen and the sun's glare.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Material, Sprite};
use crate::house::House;
use crate::house::props::FittingKind;
use crate::house::props::finishes::cloth;
use crate::mesh::Mesh;
use crate::seed::Seed;

/// Pollen fills a cube this wide around the camera, and repeats beyond it.
const POLLEN_CUBE: f32 = 22.0;
/// A flock passes this often along x, in metres.
const FLOCK_SPACING: f32 = 208.0;

pub struct Life {
    /// Two wings, each a part.
    bird: Arc<Mesh>,
    pollen: Vec<Vec3>,
}

impl Life {
    pub fn new() -> Self {
        let mut bird = Mesh::default();
        for side in [-1.0, 1.0] {
            let mut wing = Mesh::default();
            let outline = [(0.3, 0.0), (0.17, 0.38), (-0.16, 0.8), (-0.08, 0.3), (-0.34, 0.0)];
            wing.face(&outline.map(|(x, z)| Vec3::new(x, 0.0, z * side)), cloth(0x4a4050));
            bird.add_part(&wing);
        }
        let chance = &mut Seed(0).stream("pollen");
        Self { bird: Arc::new(bird), pollen: (0..150).map(|_| chance.in_cube()).collect() }
    }

    pub fn draw(&self, evening: f32, list: &mut DrawList) {
        let (eye, time) = (list.camera.eye, list.time);
        let wrapped = |x: f32, centre: f32, width: f32| x + ((centre - x) / width).round() * width;
        for speck in &self.pollen {
            let bob = 0.3 * libm::sinf(time * 0.7 + speck.x * 40.0);
            let drift = *speck * POLLEN_CUBE / 2.0 + Vec3::new(0.45, 0.0, 0.15) * time;
            let [x, z] =
                [(drift.x, eye.x), (drift.z, eye.z)].map(|(at, eye)| wrapped(at, eye, POLLEN_CUBE));
            let position = Vec3::new(x, 0.5 + 4.0 * speck.y * speck.y + bob, z);
            let distance = position.distance(eye);
            let shown = evening
                * smooth(distance, 1.0, 3.0)
                * (1.0 - smooth(distance, 7.0, POLLEN_CUBE / 2.0));
            if shown > 0.0 {
                list.glow(position, 0.035, Colour::hex(0xffd8a0) * (1.2 * shown));
            }
        }

        let leader = wrapped(time * 5.0, eye.x, FLOCK_SPACING);
        let size = evening
            * (1.0 - smooth((leader - eye.x).abs(), 0.4 * FLOCK_SPACING, 0.5 * FLOCK_SPACING));
        let wings = (-4..=4).flat_map(|rank: i32| {
            let (behind, phase) = (rank.abs() as f32, rank as f32 * 1.9);
            let rise = 0.5 * libm::sinf(time * 0.8 + phase);
            let position = Vec3::new(leader - 2.3 * behind, 19.0 + rise, 34.0 + 2.0 * rank as f32);
            let beat = 0.6 * libm::sinf(time * 6.0 + phase);
            [beat, -beat].map(|angle| {
                let turn = Quat::from_rotation_x(angle);
                Instance::new(Affine3A::from_scale_rotation_translation(
                    Vec3::splat(size),
                    turn,
                    position,
                ))
            })
        });
        list.add(&self.bird, Material::SOLID.two_sided(), wings).main_pass_only = true;
    }
}

/// Chimneys smoke, whichever way they have landed.
pub fn smoke(lot: Affine3A, house: &House, evening: f32, list: &mut DrawList) {
    const PUFFS: usize = 14;
    const LIFETIME: f32 = 7.0;
    let distance = list.camera.eye.distance(lot.translation.into());
    let shown = evening * (1.0 - smooth(distance, 90.0, 130.0));
    let chimneys = house.fittings.iter().filter(|fitting| fitting.kind == FittingKind::Chimney);
    for chimney in chimneys.take(2).filter(|_| shown > 0.0) {
        let frame = lot * chimney.pose.transform();
        let (pot, out) =
            (frame.transform_point3(Vec3::new(-0.28, 2.5, 0.0)), frame.transform_vector3(Vec3::Y));
        for puff in 0..PUFFS {
            let age = (list.time / LIFETIME + puff as f32 / PUFFS as f32).fract();
            let curl = 0.35 * libm::sinf(puff as f32 * 2.4 + age * 4.0);
            let carried = Vec3::new(2.6 * age + curl, 4.2, age - curl) * age;
            list.puffs.push(Sprite {
                position: pot + out * 0.8 * age.sqrt() + carried,
                radius: 0.28 + 1.25 * age,
                colour: Colour::hex(0xf4ece4),
                opacity: 0.55 * shown * smooth(age, 0.0, 0.05) * (1.0 - age) * (1.0 - age),
                streak: Vec3::ZERO,
            });
        }
    }
}
