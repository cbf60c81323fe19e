//! Recipes for plants and road signs, at life size, standing on the origin and facing +z.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

use super::finishes::*;
use super::{PlantKind, SignKind};
use crate::colour::Colour;
use crate::draw::{Face, lettering};
use crate::mesh::foliage::Leaves;
use crate::mesh::shapes::*;
use crate::mesh::{Finish, Surface};
use crate::seed::Seed;

/// `colour` is that of the flowers, the fruit or the pot.
pub fn plant(kit: &mut Kit, kind: PlantKind, colour: Colour) {
    let chance = &mut Seed(0).stream(kind.name());
    let green = Leaves {
        shade: Colour::hex(0x2c5a30),
        tips: Colour::hex(0x8cb84a),
        size: 0.17,
        cover: 0.8,
    };
    // Green flowers would be lost among their leaves.
    let bloom = if colour.0.y >= colour.0.max_element() { Colour::hex(0xee7c98) } else { colour };
    let petals = Finish(bloom, Surface::Fabric);
    match kind {
        PlantKind::Bush => {
            let clumps =
                [(0.0, 0.5, 0.0, 0.48), (0.4, 0.34, 0.08, 0.33), (-0.38, 0.35, -0.03, 0.34)];
            let clumps = clumps.map(|(x, y, z, radius)| (Vec3::new(x, y, z), radius));
            kit.crown(&green, &clumps, chance);
            let blossom = Leaves { shade: bloom, tips: pastel(bloom), size: 0.15, ..green };
            for (centre, radius) in clumps.into_iter().cycle().take(kit.detail.pick(72, 12)) {
                let out = (chance.direction() + Vec3::Y * 0.7).normalize();
                kit.leaf(&blossom, centre + out * radius * 1.1, out, chance);
            }
        }
        PlantKind::Dent => {
            let hollow = [[0.72, 0.0], [0.6, 0.09], [0.48, 0.07], [0.3, 0.02], [0.0, 0.015]];
            kit.put(cloth(0x4e3524), lathe(&hollow).stretched(1.0, 1.0, 0.8));
            for sod in 0..kit.detail.pick(7, 2) {
                let turf = rounded([0.26, 0.07, 0.2], 0.03).pitched(chance.range(0.2, 0.7));
                let round = sod as f32 * 2.4;
                kit.put(leaf(0x4f7a34), turf.at(0.0, 0.09, chance.range(0.55, 0.7)).turned(round));
            }
        }
        PlantKind::Topiary => {
            pot(kit, Finish(colour, Surface::Paint), 0.28);
            kit.put(walnut(), rod([0.0, 0.3, 0.0], [0.0, 1.4, 0.0], 0.04));
            let clipped = Leaves { size: 0.12, ..green };
            kit.crown(&clipped, &[(Vec3::Y * 0.9, 0.35)], chance);
            kit.crown(&clipped, &[(Vec3::Y * 1.52, 0.22)], chance);
        }
        PlantKind::Fir => {
            pot(kit, terracotta(), 0.3);
            kit.put(walnut(), rod([0.0, 0.3, 0.0], [0.0, 0.8, 0.0], 0.06));
            for (tier, rgb) in [0x2a5c44, 0x33694a, 0x3f7850, 0x4f8858].into_iter().enumerate() {
                let radius = 0.62 - 0.125 * tier as f32;
                let skirt = [
                    [0.0, 0.06],
                    [radius * 0.9, 0.0],
                    [radius, 0.07],
                    [radius * 0.5, 0.33],
                    [0.0, 0.62],
                ];
                let lean = chance.spread(0.08);
                kit.put(
                    leaf(rgb),
                    lathe(&skirt).rolled(lean).at(0.0, 0.55 + 0.33 * tier as f32, 0.0),
                );
            }
        }
        PlantKind::FruitTree => {
            kit.put(cloth(0xb8966a), ellipsoid([0.36, 0.22, 0.36]).at(0.0, 0.22, 0.0));
            kit.put(
                walnut(),
                tube(&[[0.0, 0.3, 0.0, 0.1], [0.05, 0.8, 0.0, 0.07], [0.0, 1.5, 0.0, 0.06]]),
            );
            let clumps =
                [(0.0, 1.85, 0.0, 0.58), (0.42, 1.55, 0.1, 0.4), (-0.4, 1.58, -0.08, 0.42)];
            let clumps = clumps.map(|(x, y, z, radius)| (Vec3::new(x, y, z), radius));
            kit.crown(&Leaves { size: 0.2, ..green }, &clumps, chance);
            for (centre, radius) in clumps.into_iter().cycle().take(kit.detail.pick(12, 3)) {
                let place = centre + chance.direction() * radius * 1.05;
                kit.put(paint(RED), ball(0.075).at(place.x, place.y, place.z));
            }
        }
        PlantKind::Sunflowers => {
            pot(kit, Finish(colour, Surface::Paint), 0.3);
            for (x, height, turn) in [(-0.32, 1.25, -0.4), (0.02, 1.7, 0.0), (0.34, 1.05, 0.5)] {
                sunflower(kit, x, height, turn);
            }
        }
        PlantKind::Tulips => {
            kit.put(oak(), rounded([1.1, 0.28, 0.42], 0.035).at(0.0, 0.14, 0.0));
            kit.put(stone(0x4a3528), plank([1.0, 0.02, 0.32]).at(0.0, 0.28, 0.0));
            for index in 0..7 {
                let (x, z) =
                    (index as f32 * 0.14 - 0.42, if index % 2 == 0 { 0.08 } else { -0.08 });
                let (height, lean) = (chance.range(0.3, 0.48), chance.spread(0.12) - x * 0.3);
                let planted = |shape: Shape| shape.rolled(lean).at(x, 0.28, z);
                kit.put(leaf(0x5c9a44), planted(rod([0.0; 3], [0.0, height, 0.0], 0.014)));
                let blade = prism(&[[0.0, 0.0], [0.09, 0.14], [0.1, 0.32], [0.02, 0.17]], 0.012);
                kit.put(leaf(0x5c9a44), planted(blade.turned(index as f32 * 2.4)));
                let cup =
                    lathe(&[[0.0, 0.0], [0.06, 0.025], [0.075, 0.09], [0.045, 0.18], [0.0, 0.13]]);
                let finish = if index % 3 == 1 { cloth(YELLOW) } else { petals };
                kit.put(finish, planted(cup.at(0.0, height, 0.0)));
            }
        }
        PlantKind::Cactus => {
            pot(kit, terracotta(), 0.3);
            let skin = Finish(Colour::hex(0x55985e), Surface::Plaster);
            kit.put(skin, tube(&[[0.0, 0.4, 0.0, 0.15], [0.0, 1.25, 0.0, 0.18]]));
            for (side, y) in [(1.0, 0.7), (-1.0, 0.88)] {
                let arm = [[0.1, 0.0], [0.3, 0.01], [0.39, 0.1], [0.4, 0.32]];
                kit.put(skin, tube(&arm.map(|[x, rise]| [x * side, y + rise, 0.0, 0.095])));
            }
            for petal in 0..5 {
                let shape = ellipsoid([0.08, 0.025, 0.04]).at(0.07, 0.0, 0.0).rolled(0.5);
                kit.put(petals, shape.turned(petal as f32 / 5.0 * TAU).at(0.03, 1.42, 0.04));
            }
        }
    }
}

fn pot(kit: &mut Kit, finish: Finish, radius: f32) {
    let profile = [
        [0.0, 0.0],
        [0.72, 0.0],
        [0.92, 1.05],
        [1.04, 1.1],
        [1.04, 1.35],
        [0.86, 1.35],
        [0.84, 1.2],
    ];
    kit.put(finish, lathe(&profile.map(|point| point.map(|length| length * radius))));
    kit.put(stone(0x4a3528), lathe(&[[0.86 * radius, 1.22 * radius], [0.0, 1.28 * radius]]));
}

fn sunflower(kit: &mut Kit, x: f32, height: f32, turn: f32) {
    let stem = [
        [x * 0.3, 0.35, 0.0, 0.028],
        [x * 0.7, height * 0.7, -0.04, 0.024],
        [x, height, 0.0, 0.022],
    ];
    kit.put(leaf(0x5c9a44), tube(&stem));
    for (side, share) in [(0.3, 0.55), (PI - 0.3, 0.7)] {
        let blade =
            prism(&[[0.0, 0.0], [0.1, -0.08], [0.3, 0.0], [0.1, 0.08]], 0.012).pitched(-0.7);
        kit.put(leaf(0x4f8a3c), blade.rolled(side).at(x * share, height * share, -0.02));
    }
    let facing = |shape: Shape| shape.pitched(-0.3).turned(turn).at(x, height, 0.04);
    kit.put(cloth(0x54341f), facing(ellipsoid([0.11, 0.11, 0.05])));
    for index in 0..12 {
        let petal = prism(&[[0.06, 0.0], [0.17, -0.05], [0.27, 0.0], [0.17, 0.05]], 0.012);
        kit.put(leaf(0xffc226), facing(petal.turned(-0.15).rolled(index as f32 / 12.0 * TAU)));
    }
}

/// A regular polygon with a flat bottom edge and softened corners.
fn plate(corners: usize, radius: f32, depth: f32) -> Shape {
    let rounding = 0.06;
    let step = TAU / corners as f32;
    let outline = (0..corners).flat_map(|corner| {
        let angle = (corner as f32 + 0.5) * step - PI / 2.0;
        let centre = Vec2::from_angle(angle) * (radius - rounding);
        [-0.5, -0.17, 0.17, 0.5]
            .map(|swing| (centre + Vec2::from_angle(angle + swing * step) * rounding).into())
    });
    prism(&outline.collect::<Vec<_>>(), depth)
}

pub fn sign(kit: &mut Kit, kind: SignKind) {
    const HEIGHT: f32 = 1.75;
    kit.put(
        stone(0xb0aaa0),
        lathe(&[[0.0, 0.0], [0.3, 0.0], [0.29, 0.1], [0.2, 0.17], [0.0, 0.18]]),
    );
    kit.put(steel(), rod([0.0, 0.1, 0.0], [0.0, HEIGHT + 0.2, 0.0], 0.042));
    // Each layer of the face stands a little proud of the one behind.
    let mut layer = |finish, shape: Shape, level: f32| {
        kit.put(finish, shape.at(0.0, HEIGHT, 0.06 + 0.012 * level))
    };
    let (white, ink) = (paint(CREAM), paint(CHARCOAL));
    match kind {
        SignKind::Stop => {
            layer(white, plate(8, 0.45, 0.04), 0.0);
            layer(paint(RED), plate(8, 0.405, 0.04), 1.0);
        }
        SignKind::NoEntry => {
            layer(white, disc(0.44, 0.04), 0.0);
            layer(paint(RED), disc(0.4, 0.04), 1.0);
            layer(white, rounded([0.56, 0.15, 0.04], 0.015), 2.0);
        }
        SignKind::FallingRocks => {
            layer(paint(RED), plate(3, 0.56, 0.04), 0.0);
            layer(white, plate(3, 0.39, 0.04), 1.0);
            layer(ink, prism(&[[0.04, -0.18], [0.24, -0.18], [0.06, 0.14]], 0.04), 2.0);
            for (x, y, size) in [(-0.15, -0.13, 0.095), (-0.04, -0.04, 0.08), (-0.03, 0.1, 0.06)] {
                layer(ink, plank([size, size, 0.04]).rolled(y * 9.0).at(x, y, 0.0), 2.0);
            }
        }
        SignKind::Danger => {
            layer(ink, plate(4, 0.48, 0.04).rolled(PI / 4.0), 0.0);
            layer(paint(YELLOW), plate(4, 0.43, 0.04).rolled(PI / 4.0), 1.0);
            layer(
                ink,
                prism(&[[-0.025, -0.07], [0.025, -0.07], [0.055, 0.25], [-0.055, 0.25]], 0.04),
                2.0,
            );
            layer(ink, disc(0.055, 0.04).at(0.0, -0.18, 0.0), 2.0);
        }
        SignKind::DeadEnd => {
            layer(white, plate(4, 0.52, 0.04), 0.0);
            layer(paint(0x2f66b8), plate(4, 0.47, 0.04), 1.0);
            layer(white, plank([0.14, 0.4, 0.04]).at(0.0, -0.08, 0.0), 2.0);
            layer(paint(RED), rounded([0.44, 0.15, 0.04], 0.012).at(0.0, 0.17, 0.0), 3.0);
        }
        SignKind::ThisWayUp => {
            layer(white, plate(4, 0.54, 0.04), 0.0);
            layer(paint(0x2c8560), plate(4, 0.49, 0.04), 1.0);
            let askew = |shape: Shape| shape.rolled(-2.1).at(0.0, 0.09, 0.0);
            layer(white, askew(plank([0.1, 0.24, 0.04]).at(0.0, -0.1, 0.0)), 2.0);
            layer(white, askew(prism(&[[-0.15, 0.02], [0.15, 0.02], [0.0, 0.22]], 0.04)), 2.0);
        }
    }
    let (words, y) = match kind {
        SignKind::Stop => ("STOP", 0.0),
        SignKind::ThisWayUp => ("THIS WAY UP", -0.23),
        _ => return,
    };
    let words = lettering(words, Face::Display, 0.26, 0.62, Colour::hex(CREAM));
    kit.mesh.add(&words, Affine3A::from_translation(Vec3::new(0.0, HEIGHT + y, 0.1)));
}
