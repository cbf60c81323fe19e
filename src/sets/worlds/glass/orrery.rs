//! The blocks as the planets of an orrery: a rose window whose rings have come loose, and turn.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3};

use super::candles::BRASS;
use crate::camera::Subject;
use crate::mesh::Mesh;
use crate::mesh::shapes::{Detail, Kit, ball, lathe, rod, tube};
use crate::rigid::Place;
use crate::site::BLOCKS;

pub const HUB: Vec3 = Vec3::new(0.0, 12.6, -17.0);
/// Each ring's radius, and how many blocks ride on it.
const RINGS: [(f32, usize); 4] = [(4.3, 14), (6.6, 22), (8.9, 29), (11.2, 35)];
/// How far a ring leans out of the window's plane, in radians.
const LEAN: f32 = 0.3;
/// How far its brass lies behind its blocks.
const BEHIND: f32 = -0.5;

const _: () = assert!(RINGS[0].1 + RINGS[1].1 + RINGS[2].1 + RINGS[3].1 == BLOCKS);

/// One part a ring. The first has the sun.
pub static BRASSWORK: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    for (index, &(radius, seats)) in RINGS.iter().enumerate() {
        let mut kit = Kit::new(Detail::Far);
        for (radius, thickness) in [(radius - 1.05, 0.09), (radius - 0.8, 0.045)] {
            let point = |step: u8| {
                (Quat::from_rotation_z(TAU * f32::from(step) / 56.0)
                    * Vec3::new(radius, 0.0, BEHIND))
                .extend(thickness)
            };
            kit.put(BRASS, tube(&Vec::from_iter((0..=56).map(|step| point(step).to_array()))));
        }
        for turn in (0..seats).map(|seat| TAU * seat as f32 / seats as f32) {
            kit.put(BRASS, rod([0.0, radius - 1.3, BEHIND], [0.0, radius, 0.0], 0.05).rolled(turn));
        }
        if index == 0 {
            kit.put(BRASS, ball(0.5).at(0.0, 0.0, 2.0 * BEHIND));
            for ray in 0..24_u8 {
                let length = if ray % 2 == 0 { radius - 1.05 } else { 2.3 };
                let spike = lathe(&[[0.0, 0.7], [0.13, 1.2], [0.0, length]]).at(0.0, 0.0, BEHIND);
                kit.put(BRASS, spike.rolled(TAU * f32::from(ray) / 24.0));
            }
        }
        mesh.add_part(&kit.mesh);
    }
    Arc::new(mesh)
});

/// Neighbours turn opposite ways, the inner ones faster, and each wobbles like a coin. They come
/// level as the scene ends, at 0 seconds.
fn turn(ring: usize, seconds: f32) -> Quat {
    let way = if ring.is_multiple_of(2) { 1.0 } else { -1.0 };
    let axis = Quat::from_rotation_z(0.3 * seconds + 0.9 * ring as f32) * Vec3::X;
    let lean = LEAN * libm::tanhf(0.5 * seconds);
    Quat::from_axis_angle(axis, lean) * Quat::from_rotation_z(way * seconds * 1.1 / RINGS[ring].0)
}

pub fn rings(seconds: f32) -> impl Iterator<Item = Affine3A> {
    (0..RINGS.len()).map(move |ring| Affine3A::from_rotation_translation(turn(ring, seconds), HUB))
}

pub fn place(block: usize, seconds: f32) -> Place {
    let (mut ring, mut seat) = (0, block);
    while seat >= RINGS[ring].1 {
        (ring, seat) = (ring + 1, seat - RINGS[ring].1);
    }
    let (radius, seats) = RINGS[ring];
    let arm = turn(ring, seconds) * Quat::from_rotation_z(TAU * seat as f32 / seats as f32);
    let swivel = Quat::from_rotation_y(0.45 * libm::sinf(seconds + block as f32));
    (HUB + arm * Vec3::Y * radius, arm * swivel * Quat::from_rotation_x(FRAC_PI_2))
}

pub fn subject() -> Subject {
    Subject::new(HUB - Vec3::Y, 10.5).facing(Vec3::Z, 0.6).above(0.8)
}
