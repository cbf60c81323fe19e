//! Where everything stands in one period of the world.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::land::{LEVEL, Land};
use super::scatter::{Scatter, Species, Thing};
use super::scenery::{self, PANEL, leaves};
use super::{HALF_ROAD, PERIOD, PITCH, ROAD, SLOTS, lot};
use crate::colour::Colour;
use crate::house::LOT_REACH;
use crate::house::props::finishes::pastel;
use crate::mesh::foliage::Leaves;
use crate::palette::Palette;
use crate::seed::{Seed, Stream};

/// Cameras at the building site stay within this distance of the origin.
const CLEARING: f32 = 38.0;
/// From the middle of a lot's front to each gatepost.
const HALF_GATE: f32 = 1.5;

struct Garden {
    trees: [Species; 4],
    hedge: Species,
    flowers: Species,
    fence: Species,
    gateway: Species,
    lamp: Species,
}

pub fn plant(seed: Seed, palette: &Palette, land: &Land) -> Scatter {
    let chance = &mut seed.stream("scenery");
    let blossom = palette.hues[1].mix(Colour::hex(0xf8b8c4), 0.8);
    let showy = *chance.pick(&[
        Leaves { shade: blossom * 0.55, tips: pastel(blossom), ..leaves(0, 0) },
        leaves(0xa04c24, 0xf0a838),
        leaves(0x8c7a24, 0xecd050),
    ]);
    let mut garden = Garden {
        trees: [
            scenery::tree(&leaves(0x27522f, 0x86b044), 3.9, 3.5, chance),
            scenery::tree(&leaves(0x3f6a2c, 0xb4c850), 3.1, 3.3, chance),
            scenery::tree(&leaves(0x214a36, 0x649c4c), 1.7, 5.2, chance),
            scenery::tree(&showy, 2.9, 2.4, chance),
        ],
        hedge: scenery::hedge(chance),
        flowers: scenery::flower_bed([0x8c6cd8, 0xf08cb0, 0xf6ecd8].map(Colour::hex), chance),
        fence: scenery::fence(chance),
        gateway: scenery::gateway(chance),
        lamp: scenery::lamp(palette.hues[2].mix(Colour::hex(0x1e2628), 0.75)),
    };
    for slot in -SLOTS / 2..SLOTS / 2 {
        garden.enclose(slot);
        garden.plant(slot, chance);
    }
    let Garden { trees, hedge, flowers, fence, gateway, lamp } = garden;
    let countryside = countryside(land, chance);
    let near = trees.into_iter().chain([hedge, flowers, fence, gateway, lamp]);
    Scatter { species: near.chain(countryside).collect() }
}

fn standing(x: f32, z: f32, turn: f32, size: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(
        size,
        Quat::from_rotation_y(turn),
        Vec3::new(x, 0.0, z),
    )
}

/// A little lighter or darker, warmer or cooler.
fn tint(chance: &mut Stream) -> Colour {
    Colour(Vec3::new(1.0 + chance.spread(0.2), 1.0, 1.0 + chance.spread(0.15)))
        * chance.range(0.85, 1.15)
}

/// Puts a thing on a slot's lot. Across the road from the building site, it waits for the street.
fn place(species: &mut Species, slot: i64, on_lot: Affine3A, tint: Colour) {
    let transform = lot(slot) * on_lot;
    let in_the_way =
        transform.translation.length() < CLEARING && transform.translation.z > LOT_REACH + 1.0;
    let street_only =
        in_the_way || slot.abs() == 1 && transform.translation.z < 2.0 * ROAD + LOT_REACH + 0.1;
    species.things.push(Thing { transform, tint, street_only });
}

impl Garden {
    fn enclose(&mut self, slot: i64) {
        let mut put = |on_lot| place(&mut self.fence, slot, on_lot, Colour::WHITE);
        for along in (0..6).map(|panel| (panel as f32 + 0.5) * PANEL - LOT_REACH) {
            put(standing(LOT_REACH, along, FRAC_PI_2, Vec3::ONE));
            put(standing(-LOT_REACH, along, -FRAC_PI_2, Vec3::ONE));
            put(standing(along, -LOT_REACH, PI, Vec3::ONE));
        }
        let width = (LOT_REACH - HALF_GATE) / 3.0;
        for x in (0..3).map(|panel| HALF_GATE + (panel as f32 + 0.5) * width) {
            for side in [-1.0, 1.0] {
                put(standing(side * x, LOT_REACH, 0.0, Vec3::new(width / PANEL, 1.0, 1.0)));
            }
        }
        place(&mut self.gateway, slot, standing(0.0, LOT_REACH, 0.0, Vec3::ONE), Colour::WHITE);
        let kerbside = standing(PITCH / 2.0, ROAD - HALF_ROAD - 0.6, 0.0, Vec3::ONE);
        place(&mut self.lamp, slot, kerbside, Colour::WHITE);
    }

    fn plant(&mut self, slot: i64, chance: &mut Stream) {
        let back = -LOT_REACH - 1.1;
        let along_back = (0..7).map(|index| ((index as f32 - 3.0) * PITCH / 7.0, back, 0.0));
        let down_side =
            (0..3).map(|index| (PITCH / 2.0, back + (index as f32 + 0.6) * 3.7, FRAC_PI_2));
        for (x, z, turn) in along_back.chain(down_side) {
            let size = Vec3::new(1.0, chance.range(0.95, 1.25), 1.0);
            let turn = turn + if chance.chance(0.5) { PI } else { 0.0 };
            place(
                &mut self.hedge,
                slot,
                standing(x, z, turn, size),
                Colour::WHITE.mix(tint(chance), 0.4),
            );
        }
        for (x, z) in
            [(-7.0, 11.3), (10.6, 11.3), (-10.8, 11.2), (11.2, 6.6), (-11.2, 4.0), (11.2, 2.0)]
        {
            let turn = if z < 11.0 { FRAC_PI_2 } else { 0.0 } + chance.spread(0.2);
            let bed = standing(x, z, turn, Vec3::splat(chance.range(0.95, 1.2)));
            place(&mut self.flowers, slot, bed, Colour::WHITE);
        }

        let mut spots = vec![];
        for x in [-9.5, -1.0, 8.0] {
            spots.push((x + chance.spread(2.5), back - chance.range(3.0, 7.0)));
        }
        spots.push((chance.spread(PITCH / 2.0), back - chance.range(10.0, 19.0)));
        // A tree on the boundary frames the houses, where no camera at the building site goes.
        if lot(slot).transform_point3(Vec3::X * PITCH / 2.0).x.abs() > CLEARING
            && chance.chance(0.6)
        {
            spots.push((PITCH / 2.0, chance.range(-1.0, 3.0)));
        }
        for (x, z) in spots {
            let size = Vec3::splat(chance.range(0.8, 1.2) * if z > back { 0.8 } else { 1.0 });
            let tree = &mut self.trees[*chance.pick(&[0, 0, 0, 1, 1, 2, 2, 3])];
            place(tree, slot, standing(x, z, chance.range(0.0, TAU), size), tint(chance));
        }
    }
}

/// Lines of trees and copses on the hills, and a village on each side.
fn countryside(land: &Land, chance: &mut Stream) -> [Species; 2] {
    let on_hill = |species: &mut Species, place: Vec2, size: Vec3, tint, turn| {
        let mut transform = standing(place.x, place.y, turn, size);
        transform.translation.y = land.height(place) - 0.4;
        species.things.push(Thing { transform, tint, street_only: false });
    };
    let mut trees = scenery::distant_tree(chance);
    for _ in 0..130 {
        let away = LEVEL + 35.0 + 330.0 * chance.unit() * chance.unit().sqrt();
        let mut place = Vec2::new(chance.spread(PERIOD / 2.0), ROAD + chance.sign() * away);
        let (step, wander) = *chance.pick(&[(6.0, 1.5), (6.0, 1.5), (1.0, 8.0)]);
        let heading = Vec2::from_angle(-0.35 + chance.spread(0.5));
        for _ in 0..5 + chance.below(9) {
            place += heading * step + Vec2::new(chance.spread(wander), chance.spread(wander));
            let size = Vec3::new(1.0, chance.range(0.85, 1.4), 1.0) * chance.range(0.7, 1.25);
            if (place.y - ROAD).abs() > LEVEL + 20.0 {
                on_hill(&mut trees, place, size, tint(chance), chance.range(0.0, TAU));
            }
        }
    }
    let mut village = scenery::steeple(Colour::hex(0xb0583c));
    for place in [Vec2::new(-165.0, -190.0), Vec2::new(260.0, 230.0)] {
        on_hill(&mut village, place, Vec3::splat(0.8), Colour::WHITE, 0.3);
    }
    [trees, village]
}
