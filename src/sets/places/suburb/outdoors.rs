//! The world around the lots: lawns, a road along x, fences, trees and hills.
//!
//! Lots stand in two rows that face each other across the road, half a lot out of step. The lot in
//! slot 0 is on the origin. The whole world repeats along x, so the street may be of any length.

mod land;
mod layout;
mod scatter;
mod scenery;

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use crate::draw::DrawList;
use crate::house::LOT_REACH;
use crate::seed::Seed;
use crate::site::Palette;
use land::Land;
use scatter::Scatter;

/// From a lot to the next one in its row. The gap between them is a verge.
pub const PITCH: f32 = 2.0 * LOT_REACH + 2.0;
/// The z of the middle of the road.
pub const ROAD: f32 = 18.5;
/// From the middle of the road to each kerb.
const HALF_ROAD: f32 = 3.7;
/// The world repeats after this many slots.
pub const SLOTS: i64 = 64;
const PERIOD: f32 = SLOTS as f32 * PITCH / 2.0;

/// Where a lot lies. Even slots are in the origin's row and odd ones across the road.
pub fn lot(slot: i64) -> Affine3A {
    let across = slot.rem_euclid(2) as f32;
    let position = Vec3::new(slot as f32 * PITCH / 2.0, 0.0, across * 2.0 * ROAD);
    Affine3A::from_rotation_translation(Quat::from_rotation_y(across * PI), position)
}

pub struct Outdoors {
    land: Land,
    scatter: Scatter,
}

impl Outdoors {
    pub fn new(seed: Seed, palette: &Palette) -> Self {
        let seed = seed.child("outdoors");
        let land = Land::new(seed);
        Self { scatter: layout::plant(seed, palette, &land), land }
    }

    /// Draws the world as a building site, once the list has its camera and air. On the +z side,
    /// nothing but the origin's own fence stands within 36 m of the origin. Behind the lot, a
    /// hedge and trees start at z = -12.5.
    pub fn draw(&self, list: &mut DrawList) {
        self.draw_lit(None, list);
    }

    /// Draws the world with all its lamps and fences. `lamplight` runs from 0 (off) to 1.
    pub fn draw_street(&self, lamplight: f32, list: &mut DrawList) {
        self.draw_lit(Some(lamplight), list);
    }

    fn draw_lit(&self, lamplight: Option<f32>, list: &mut DrawList) {
        let limit = list.cost().triangles + list.quality.pick(59_000, 300_000, 495_000);
        self.land.draw(list);
        self.scatter.draw(lamplight, limit.saturating_sub(list.cost().triangles), list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Camera, Quality, Sphere};
    use crate::site::Look;

    #[test]
    fn the_building_site_keeps_to_its_share_of_the_budget_from_every_side() {
        for seed in (0..3).map(Seed) {
            let look = Look::choose(seed);
            let outdoors = Outdoors::new(seed, &look.palette);
            let chance = &mut seed.stream("cameras");
            for _ in 0..60 {
                let (bearing, elevation) = (chance.spread(PI), chance.range(-0.05, 0.4));
                let camera =
                    Camera::orbit(Vec3::Y * 3.0, bearing, elevation, chance.range(8.0, 35.0));
                for (quality, share) in [(Quality::High, 500_000), (Quality::Low, 60_000)] {
                    let mut list = DrawList::new(16.0 / 9.0, quality);
                    (list.camera, list.air) = (camera.lens(44.0, 0.0), look.day());
                    list.shadows = Some(Sphere { centre: Vec3::ZERO, radius: 23.0 });
                    outdoors.draw(&mut list);
                    let spent = list.cost().triangles;
                    assert!(spent <= share, "{spent} triangles at {quality:?} from {}", camera.eye);
                }
            }
        }
    }
}
