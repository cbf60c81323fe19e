//! The world around the lots: level ground, a road along x, scenery and hills.
//!
//! Lots stand in two rows that face each other across the road, half a lot out of step. The lot in
//! slot 0 is on the origin. The whole world repeats along x, so the street may be of any length.

mod land;
mod layout;
mod scatter;
mod scenery;

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use crate::camera::{Obstacle, Sight};
use crate::draw::{DrawList, Quality, Sphere};
use crate::house::LOT_REACH;
use crate::place::Hour;
use crate::seed::Seed;
use crate::site::Look;
use land::{Land, Plan};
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

/// What a frame's meshes may cost at low quality. It leaves a little for type and sprites.
pub const LOW_TRIANGLES: usize = 146_000;

/// The radius of the land over which the sun casts shadows and shafts.
const FAR_SHADOWS: f32 = 95.0;

/// Where a lot lies. Even slots are in the origin's row and odd ones across the road.
pub fn lot(slot: i64) -> Affine3A {
    let across = slot.rem_euclid(2) as f32;
    let position = Vec3::new(slot as f32 * PITCH / 2.0, 0.0, across * 2.0 * ROAD);
    Affine3A::from_rotation_translation(Quat::from_rotation_y(across * PI), position)
}

/// What it costs to film the building site from somewhere, for the trees, hedges, fences and
/// the flower beds next door.
pub fn obstruction_on_site(sight: &Sight) -> f32 {
    const TREETOPS: f32 = 13.0;
    const FENCE: f32 = 1.3;
    const FLOWERS: f32 = 1.6;
    let height = |point: Vec3| match point.with_y(0.0).abs().max_element() - LOT_REACH {
        ..-0.3 => 0.0,
        ..0.4 => FENCE,
        _ if point.z < -LOT_REACH || point.with_y(0.0).length() > 37.0 => TREETOPS,
        ..1.8 if point.z < -2.0 => 2.0 * FENCE,
        _ if point.z < LOT_REACH + 0.4 => FLOWERS,
        _ => 0.0,
    };
    sight.over(0.3, height)
}

/// The same for the street, where every lot may have a house and every corner has a lamp.
pub fn obstruction_in_street(sight: &Sight, is_empty: impl Fn(i64) -> bool) -> f32 {
    const ROOFS: f32 = 9.0;
    let height = |point: Vec3| {
        let across = i64::from(point.z > ROAD);
        let slot = 2 * ((point.x / PITCH) - across as f32 / 2.0).round() as i64 + across;
        let on_lot = lot(slot).inverse().transform_point3(point);
        match on_lot.z {
            ..4.0 if on_lot.x.abs() > 9.0 || on_lot.z < -8.0 => ROOFS,
            ..6.0 if !is_empty(slot) => ROOFS,
            z if (LOT_REACH - 0.4..LOT_REACH + 0.4).contains(&z) => 1.2,
            _ => 0.0,
        }
    };
    let nearest = (2.0 * sight.eye.x / PITCH).round() as i64;
    let lamp = |slot| {
        let foot = lot(slot).transform_point3(Vec3::new(PITCH / 2.0, 0.0, ROAD - HALF_ROAD - 0.6));
        Obstacle { from: foot, to: foot + Vec3::Y * 5.0, radius: 0.6 }
    };
    sight.over(0.3, height) + sight.past((nearest - 3..=nearest + 3).map(lamp))
}

pub struct Outdoors {
    land: Land,
    scatter: Scatter,
    hour: &'static Hour,
}

impl Outdoors {
    pub fn new(seed: Seed, look: &Look) -> Self {
        let seed = seed.child("outdoors");
        let land = Land::new(seed, look);
        Self { scatter: layout::plant(seed, look, &land), land, hour: look.hour }
    }

    /// Draws the world round a building site, once the list has its camera and air. On the +z side,
    /// nothing but the origin's own fence stands within 36 m of the origin. Behind the lot, a
    /// hedge and trees start at z = -12.5. `shown` is the second of the take.
    pub fn draw(&self, shown: f32, list: &mut DrawList, site: impl FnOnce(&mut DrawList)) {
        list.shadows = Some(Sphere { centre: Vec3::Y * 3.0, radius: 23.0 });
        self.draw_lit(None, shown, list, site);
    }

    /// Draws the world with all its lamps and fences. `evening` runs from 0 to 1.
    pub fn draw_street(&self, evening: f32, list: &mut DrawList) {
        self.draw_lit(Some(evening), list.time, list, |_| {});
    }

    /// The plants make do with what `site` leaves of the frame's budget.
    fn draw_lit(
        &self,
        evening: Option<f32>,
        wind_time: f32,
        list: &mut DrawList,
        site: impl FnOnce(&mut DrawList),
    ) {
        // Low quality has only the one shadow map, and keeps it close round the subject.
        let ahead = list.camera.eye + list.camera.forward().with_y(0.0) * 0.55 * FAR_SHADOWS;
        let landscape = Sphere { centre: ahead.with_y(0.0), radius: FAR_SHADOWS };
        list.shafts = if list.quality == Quality::Low { list.shadows } else { Some(landscape) };
        let limit = list.cost().triangles + list.quality.pick(59_000, 340_000, 560_000);
        let plan = Plan {
            lot_pitch: PITCH,
            lot_reach: LOT_REACH,
            road: ROAD,
            half_road: HALF_ROAD,
            in_street: f32::from(evening.is_some()),
            evening: evening.unwrap_or(0.0),
            lamps_lit: self.hour.lamplight.max(evening.unwrap_or(0.0)),
            wind_time,
            mood: self.hour.mood,
        };
        list.mirror = self.hour.mirror;
        self.land.draw(plan, list);
        let weather = self.land.weather_triangles(list.quality);
        let share = limit.saturating_sub(list.cost().triangles + weather);
        let first = list.batches.len();
        site(list);
        let of_the_site = list.batches.len() - first;
        let left = list
            .quality
            .pick(LOW_TRIANGLES, usize::MAX, usize::MAX)
            .saturating_sub(list.cost().triangles + weather);
        self.scatter.draw(plan, share.min(left), list);
        // The renderer starts with the last batch, and the site hides more than it is hidden.
        list.batches[first..].rotate_left(of_the_site);
        self.land.draw_weather(plan, list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Camera;
    use crate::place::Place;
    use crate::storyboard::PLACES;

    #[test]
    fn the_building_site_keeps_to_its_share_of_the_budget_from_every_side() {
        let hours = |place: &'static Place| place.hours.iter().map(move |hour| (place, hour));
        let settings = PLACES.into_iter().map(Place::named).flat_map(hours);
        for (seed, (place, hour)) in (0..).map(Seed).zip(settings) {
            let mut look = Look::choose(seed, place);
            look.hour = hour;
            let outdoors = Outdoors::new(seed, &look);
            let chance = &mut seed.stream("cameras");
            for _ in 0..20 {
                let (bearing, elevation) = (chance.spread(PI), chance.range(-0.05, 0.4));
                let camera =
                    Camera::orbit(Vec3::Y * 3.0, bearing, elevation, chance.range(8.0, 35.0));
                for (quality, share) in [(Quality::High, 565_000), (Quality::Low, 60_000)] {
                    let mut list = DrawList::new(16.0 / 9.0, quality);
                    (list.camera, list.air) = (camera.lens(44.0, 0.0), look.day());
                    outdoors.draw(0.0, &mut list, |_| {});
                    let spent = list.cost().triangles;
                    assert!(spent <= share, "{spent} at {quality:?} in {}", hour.name);
                }
            }
        }
    }
}
