//! A dancer's skirt: two bells of light, whose hems trail behind the hips and fly out in a turn.

use glam::{FloatExt, Vec3};

use crate::colour::Colour;
use crate::creature::{Bone, Dance, Figure};
use crate::sets::skin::Skins;

const RINGS: usize = 4;
/// How many beats the hem is behind the waist.
const TRAIL: f64 = 0.3;
/// With much more, the hem would curl back up and turn the bell inside out.
const MOST_FLARE: f32 = 0.8;
/// Each layer's length and the radius of its hem at rest, in metres.
const LAYERS: [(f32, f32); 2] = [(0.66, 0.4), (0.42, 0.38)];

pub fn hang(dance: &Dance, beat: f64, spot: Vec3, colours: [Colour; 2], skins: &mut Skins) {
    let past: [Figure; RINGS] = std::array::from_fn(|ring| {
        Figure::dancing(dance, beat - TRAIL * ring as f64 / (RINGS - 1) as f64, spot)
    });
    let front = |figure: &Figure| figure.bones[Bone::Pelvis.index(0)].transform_vector3(Vec3::Z);
    let (now, then) = (&past[0], &past[RINGS - 1]);
    let knees_apart = then.along(Bone::Shin, 0, 0.0).distance(then.along(Bone::Shin, 1, 0.0));
    // A raised knee carries the cloth up with it.
    let thigh = |side: usize| {
        (now.along(Bone::Shin, side, 0.0) - now.along(Bone::Thigh, side, 0.0)).normalize()
    };
    let raised = (1.0 + thigh(0).y.max(thigh(1).y)).min(1.0);
    let flare = 0.75 * front(now).distance(front(then)) + 0.6 * (knees_apart - 0.2).max(0.0);
    let flare = flare.max(raised.sqrt() - 0.1).min(MOST_FLARE);
    for (length, hem) in LAYERS {
        let rings: [(Vec3, f32); RINGS] = std::array::from_fn(|ring| {
            let share = ring as f32 / (RINGS - 1) as f32;
            let waist =
                past[ring].along(Bone::Waist, 0, 0.2).lerp(now.along(Bone::Waist, 0, 0.2), 0.4);
            let down = (past[ring].along(Bone::Pelvis, 0, 0.0)
                - past[ring].along(Bone::Waist, 0, 0.0))
            .normalize();
            let drop = down.lerp(Vec3::NEG_Y, 0.45 * share)
                * length
                * share
                * (1.0 - 0.55 * flare * share);
            (
                waist + drop,
                0.09.lerp(hem, share * (1.6 - 0.6 * share)) + 0.55 * length * flare * share,
            )
        });
        skins.add_bell(&rings, front(then), colours.map(|colour| colour * 0.55));
    }
}
