//! Cranes.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::shapes::{Detail, Kit, tube};
use crate::mesh::{Finish, Mesh, Surface};
use crate::seed::Seed;
use crate::sets::SetContext;

const WHITE: u32 = 0xf6f2ea;
const BLACK: u32 = 0x1c1a20;
const RED: u32 = 0xd02818;
/// Stations along a wing: how far out, and its leading and trailing edges.
const WING: [[f32; 3]; 4] =
    [[0.0, 0.07, -0.08], [0.1, 0.085, -0.085], [0.22, 0.11, -0.07], [0.34, 0.1, -0.05]];
/// A bird is drawn with a body and feathers when it spans this share of the way to the eye.
const CLOSE: f32 = 0.03;

static CRANES: LazyLock<[Arc<Mesh>; 2]> =
    LazyLock::new(|| [Detail::Near, Detail::Far].map(crane).map(Arc::new));

pub struct Bird {
    pub position: Vec3,
    pub heading: Vec3,
    /// In radians.
    pub bank: f32,
    pub span: f32,
    /// From 0 to 1. It keeps the wings of a flock out of step.
    pub luck: f32,
}

/// Against the land they shine, and against the sky they are dark.
pub fn draw(birds: impl IntoIterator<Item = Bird>, shine: f32, list: &mut DrawList) {
    let (mut batches, frustum) = ([Vec::new(), Vec::new()], list.frustum());
    let close = CLOSE * list.camera.fov.to_radians() * list.quality.pick(3.0, 1.0, 1.0);
    for bird in birds.into_iter().filter(|bird| frustum.sees(bird.position, 4.0 * bird.span)) {
        let Bird { position, heading, bank, span, luck } = bird;
        let turn =
            Quat::from_rotation_y(libm::atan2f(heading.x, heading.z)) * Quat::from_rotation_z(bank);
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(span), turn, position);
        let phase = list.time * (8.0 + 3.0 * luck) + 40.0 * luck;
        let effort = 0.7 + 0.3 * libm::sinf(0.13 * phase);
        let tone = Colour::WHITE * (0.15 + 0.85 * shine);
        let instance = Instance::new(place).tinted(tone).glowing(0.3 * shine);
        batches[usize::from(span < close * position.distance(list.camera.eye))]
            .push(instance.with_data(Vec4::new(phase, effort, 0.0, 0.0), Vec4::ZERO));
    }
    for (mesh, instances) in CRANES.iter().zip(batches) {
        list.add(mesh, Material::opaque("terraces/bird").two_sided(), instances);
    }
}

/// A skein crosses the sky behind the subject of each shot, to show how large that is.
pub fn pass_by(set: &SetContext, span: f32, list: &mut DrawList) {
    const BIRDS: u8 = 17;
    let Some(role) = set.role else { return };
    let mut luck = Seed(role.span.start.to_bits().into()).stream("skein");
    let (subject, turn) = (list.camera.subject, Quat::from_rotation_y(set.view.bearing));
    let heading = turn * Vec3::new(luck.sign(), 0.03, luck.spread(0.5)).normalize();
    let flown = 3.5 * span * (set.at.script() - role.span.at(0.5));
    let aside = Vec3::new(luck.sign() * luck.range(0.8, 1.5), luck.range(0.3, 0.8), -0.6);
    let leader = subject.centre + turn * aside * subject.radius + heading * flown;
    let bird = |number: u8| {
        let (rank, side) = (f32::from(number.div_ceil(2)), f32::from(number % 2) * 2.0 - 1.0);
        let wing = (heading.cross(Vec3::Y) + Vec3::Y * 0.45) * side * 0.8 - heading * 1.3;
        let position = leader + (wing * rank + luck.in_cube() * 0.4) * span;
        Bird { position, heading, bank: 0.3, span, luck: luck.unit() }
    };
    draw((0..BIRDS).map(bird), 0.0, list);
}

/// One metre across, flying along z.
fn crane(detail: Detail) -> Mesh {
    let [white, black, red] =
        [WHITE, BLACK, RED].map(|it| Finish(Colour::hex(it), Surface::Fabric));
    let mut kit = Kit::new(Detail::Near);
    let mut feather = |corners: &[(f32, f32)], finish| {
        for side in [-1.0, 1.0] {
            let mut flat: Vec<_> =
                corners.iter().map(|&(x, z)| Vec3::new(side * x, 0.0, z)).collect();
            if side < 0.0 {
                flat.reverse();
            }
            kit.mesh.face(&flat, finish);
        }
    };
    if detail == Detail::Far {
        feather(&[(0.0, 0.07), (0.22, 0.11), (0.22, -0.07), (0.0, -0.08)], white);
        feather(&[(0.22, 0.11), (0.5, 0.0), (0.22, -0.07)], white);
        feather(&[(0.0, 0.36), (0.04, 0.0), (0.0, -0.28)], white);
        return kit.mesh;
    }
    for pair in WING.windows(2) {
        let ([from, front, back], [to, next_front, next_back]) = (pair[0], pair[1]);
        feather(&[(from, front), (to, next_front), (to, next_back), (from, back)], white);
    }
    let [wrist, front, back] = WING[WING.len() - 1];
    for finger in (0..5_u8).map(|finger| f32::from(finger) / 5.0) {
        let root = |share: f32| (wrist, front + (back - front) * share);
        let tip = (0.52 - 0.09 * finger * finger, 0.08 - 0.24 * finger);
        feather(&[root(finger), tip, root(finger + 0.25)], black);
    }
    let spine = |points: &[[f32; 3]]| {
        tube(&points.iter().map(|&[z, y, radius]| [0.0, y, z, radius]).collect::<Vec<_>>())
    };
    let body =
        [[-0.17, 0.0, 0.008], [-0.06, -0.012, 0.034], [0.05, -0.012, 0.036], [0.14, 0.0, 0.014]];
    kit.put(white, spine(&body));
    kit.put(white, spine(&[[0.13, 0.0, 0.014], [0.28, 0.01, 0.009]]));
    kit.put(red, spine(&[[0.28, 0.012, 0.013], [0.36, 0.004, 0.002]]));
    kit.put(black, spine(&[[-0.12, -0.015, 0.006], [-0.34, -0.02, 0.003]]));
    kit.mesh
}
