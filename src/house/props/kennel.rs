//! The dog house: the one thing that the architect gets right.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3};

use super::finishes::*;
use crate::colour::Colour;
use crate::draw::{Face, lettering};
use crate::mesh::shapes::*;
use crate::mesh::{Bounds, Finish, Mesh, Surface};

/// A box around the dog house's walls and roof, for its collider.
pub const DOG_HOUSE_BOX: Bounds =
    Bounds { min: Vec3::new(-0.85, 0.0, -0.95), max: Vec3::new(0.85, 1.9, 0.95) };

const HALF_WIDTH: f32 = 0.72;
const FRONT: f32 = 0.8;
const HALF_DOOR: f32 = 0.36;
/// Where the doorway's arch starts.
const SPRING: f32 = 0.64;
const EAVES: f32 = 1.2;
const RIDGE: f32 = 1.85;

/// Stands on the origin and faces +z, with the dog's name over the door and a roof in `colour`.
pub fn dog_house(name: &str, colour: Colour, detail: Detail) -> Mesh {
    let mut kit = Kit::for_close_ups(detail);
    walls(&mut kit, colour);
    roof(&mut kit, colour);

    doorway(&mut kit, colour);
    kit.put(oak(), rounded([1.0, 0.1, 0.3], 0.04).at(0.0, 0.05, FRONT + 0.18));
    kit.put(walnut(), rounded([0.98, 0.27, 0.07], 0.03).at(0.0, 1.22, FRONT + 0.05));
    let name = lettering(name, Face::Display, 0.2, 0.86, Colour::hex(0xfff3dc));
    kit.mesh.add(&name, Affine3A::from_translation(Vec3::new(0.0, 1.225, FRONT + 0.092)));
    kit.put(trim(), ring(0.1, 0.028).pitched(FRAC_PI_2).at(0.0, 1.53, FRONT + 0.01));
    kit.put(lamplight(), disc(0.1, 0.03).at(0.0, 1.53, FRONT));
    kit.mesh
}

fn boards(colour: Colour) -> Finish {
    Finish(colour.mix(Colour::hex(CREAM), 0.72), Surface::Plaster)
}

/// An arch into a dark room with a cushion in it.
fn doorway(kit: &mut Kit, colour: Colour) {
    let lining = cloth(0x3a2620);
    kit.pair(lining, plank([0.02, 0.88, 1.4]).at(HALF_DOOR - 0.005, 0.58, 0.08));
    kit.put(lining, plank([2.0 * HALF_DOOR, 0.88, 0.02]).at(0.0, 0.58, -0.5));
    for y in [0.14, SPRING + HALF_DOOR] {
        kit.put(lining, plank([2.0 * HALF_DOOR, 0.02, 1.4]).at(0.0, y, 0.08));
    }
    kit.put(Finish(colour, Surface::Fabric), rounded([0.6, 0.13, 0.7], 0.06).at(0.0, 0.21, 0.3));

    kit.pair(
        trim(),
        plank([0.11, SPRING - 0.14, 0.1]).at(HALF_DOOR + 0.025, SPRING / 2.0 + 0.07, FRONT + 0.02),
    );
    let steps = kit.detail.pick(8, 2);
    for step in 0..steps {
        let [from, to] =
            [step, step + 1].map(|step| Vec2::from_angle(step as f32 / steps as f32 * FRAC_PI_2));
        let arc = |inner: f32, outer: f32, depth: f32| {
            let corners = [from * inner, from * outer, to * outer, to * inner];
            prism(&corners.map(Into::into), depth).at(0.0, SPRING, FRONT + depth / 2.0 - 0.03)
        };
        kit.pair(trim(), arc(HALF_DOOR - 0.03, HALF_DOOR + 0.08, 0.1));
        // The opening behind is square, so its corners need filling.
        kit.pair(boards(colour), arc(HALF_DOOR, HALF_DOOR * 1.45, 0.035));
    }
}

fn walls(kit: &mut Kit, colour: Colour) {
    let boards = boards(colour);
    kit.put(stone(0xb8ae9e), rounded([1.66, 0.14, 1.82], 0.04).at(0.0, 0.07, 0.0));
    let lintel = SPRING + HALF_DOOR;
    let gable = [
        [-HALF_WIDTH, lintel],
        [HALF_WIDTH, lintel],
        [HALF_WIDTH, EAVES],
        [0.0, RIDGE],
        [-HALF_WIDTH, EAVES],
    ];
    kit.put(boards, prism(&gable, 2.0 * FRONT));
    let courses = kit.detail.pick(6, 1);
    let height = (EAVES - 0.17) / courses as f32;
    for y in (0..courses).map(|course| 0.14 + height * (course as f32 + 0.5)) {
        let width = HALF_WIDTH + 0.025 - HALF_DOOR;
        let beside_door = rounded([width, height, 2.0 * FRONT + 0.05], 0.025);
        kit.pair(boards, beside_door.at(HALF_DOOR + width / 2.0, y, 0.0));
        kit.put(boards, rounded([2.0 * HALF_WIDTH, height, 0.2], 0.025).at(0.0, y, 0.072 - FRONT));
    }
    kit.four(trim(), rounded([0.12, 1.06, 0.12], 0.03).at(HALF_WIDTH, 0.66, FRONT));

    let on_side = |shape: Shape| shape.turned(FRAC_PI_2).at(HALF_WIDTH + 0.03, 0.72, 0.0);
    kit.pair(trim(), on_side(rounded([0.52, 0.48, 0.06], 0.025)));
    kit.pair(lamplight(), on_side(plank([0.38, 0.34, 0.07])));
    kit.pair(trim(), on_side(plank([0.035, 0.36, 0.09])));
    kit.pair(trim(), on_side(plank([0.4, 0.035, 0.085])));
    for side in [-0.36, 0.36] {
        let shutter = rounded([0.18, 0.46, 0.05], 0.02).at(side, 0.0, 0.0);
        kit.pair(Finish(colour, Surface::Paint), on_side(shutter));
    }
}

fn roof(kit: &mut Kit, colour: Colour) {
    let pitch = libm::atan2f(RIDGE - EAVES, HALF_WIDTH);
    // Pieces are laid out level, with x running down the slope from the ridge.
    let sloped = |shape: Shape| shape.rolled(-pitch).at(0.0, RIDGE, 0.0);
    kit.pair(
        Finish(colour * 0.8, Surface::Plaster),
        sloped(plank([1.2, 0.06, 1.9]).at(0.58, 0.03, 0.0)),
    );
    kit.four(trim(), sloped(rounded([1.28, 0.13, 0.07], 0.03).at(0.6, 0.02, 0.97)));
    for row in 0..kit.detail.pick(4, 0) {
        let tiles = 6 - row % 2;
        for index in 0..tiles {
            let width = 1.9 / tiles as f32;
            let tone = [1.0, 0.84, 1.12][(index * 2 + row) % 3];
            let tile = rounded([0.36, 0.06, width - 0.012], 0.028).rolled(0.13);
            let place =
                tile.at(0.19 + 0.29 * row as f32, 0.085, (index as f32 + 0.5) * width - 0.95);
            kit.pair(Finish(colour * tone, Surface::Plaster), sloped(place));
        }
    }
    kit.put(trim(), rod([0.0, RIDGE + 0.1, -0.97], [0.0, RIDGE + 0.1, 0.97], 0.065));
    kit.put(brass(), ball(0.07).at(0.0, RIDGE + 0.21, 0.93));
    kit.put(stone(0xb5573e), rounded([0.22, 0.5, 0.22], 0.03).at(0.38, 1.8, -0.45));
    kit.put(trim(), rounded([0.29, 0.07, 0.29], 0.025).at(0.38, 2.06, -0.45));
}
