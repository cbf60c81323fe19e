//! The ribbon itself: taut round the house, and then a chain of points that the air slows.

use glam::{Mat3, Quat, Vec3};

use crate::curve::smooth;
use crate::house::props::Gear;
use crate::mesh::Bounds;
use crate::take::inventory::Inventory;
use crate::take::studio::Studio;
use crate::time::TICK;

const PIECES: usize = 56;
const HEIGHT: f32 = 2.5;
/// It keeps this far out from the drawn walls, to clear the blocks and the door.
const MARGIN: f32 = 1.15;
/// The share of its speed that a point keeps in a tick.
const GLIDE: f32 = 0.975;

#[derive(Clone)]
pub struct Band {
    /// Where the scissors go. The chain starts and ends there.
    pub cut: Vec3,
    points: Vec<Vec3>,
    earlier: Vec<Vec3>,
    pieces: Vec<usize>,
    length: f32,
    bow: usize,
}

impl Band {
    pub fn round_the_house(inventory: &mut Inventory) -> Self {
        let places = inventory.site.blocks.iter().map(|block| block.slot.position);
        let waist = Bounds::around(places.filter(|at| (at.y - HEIGHT).abs() < 1.3));
        let (min, max) = (waist.min - MARGIN, waist.max + MARGIN);
        let cut = Vec3::new(waist.centre().x + 1.6, HEIGHT, max.z);
        let corners = [(max.x, max.z), (max.x, min.z), (min.x, min.z), (min.x, max.z)];
        let way = corners.map(|(x, z)| Vec3::new(x, HEIGHT, z)).into_iter().chain([cut]);
        let length = 2.0 * (max - min).with_y(0.0).element_sum() / PIECES as f32;
        let along = |metres: f32| {
            let step = |(at, left): (Vec3, f32), to: Vec3| {
                (at.move_towards(to, left), (left - at.distance(to)).max(0.0))
            };
            way.clone().fold((cut, metres), step).0
        };
        let points: Vec<Vec3> = (0..=PIECES).map(|point| along(point as f32 * length)).collect();
        let pieces = (0..PIECES).map(|_| inventory.gear(Gear::Ribbon(length))).collect();
        Self {
            cut,
            earlier: points.clone(),
            points,
            pieces,
            length,
            bow: inventory.gear(Gear::Bow),
        }
    }

    /// Shows a share of its length, and the bow at some size.
    pub fn wind(&self, s: &mut Studio, wound: f32, bow: f32) {
        for (index, (&piece, ends)) in self.pieces.iter().zip(self.points.windows(2)).enumerate() {
            let (middle, along) = (ends[0].midpoint(ends[1]), (ends[1] - ends[0]).normalize());
            let across = along.cross(Vec3::Y).normalize_or(Vec3::Z);
            // It lies down flat as it lands.
            let rotation = Quat::from_mat3(&Mat3::from_cols(along, across.cross(along), across))
                * Quat::from_rotation_x(-1.5 * smooth(middle.y, 1.6, 0.1));
            s.put(piece, (middle, rotation));
            s.resize(piece, f32::from((index as f32) < wound * PIECES as f32));
        }
        let knot = self.pieces[PIECES - 1 - (2.0 / self.length) as usize];
        let (position, rotation) = s.world.place(knot);
        s.put(self.bow, (position + rotation * Vec3::Z * 0.2, rotation));
        s.resize(self.bow, bow);
    }

    /// The two ends spring apart.
    pub fn part(&mut self) {
        for from_end in 0..PIECES / 5 {
            let spring = 1.0 - from_end as f32 / (PIECES / 5) as f32;
            for (point, side) in [(from_end, 1.0), (PIECES - from_end, -1.0)] {
                self.earlier[point] -= Vec3::new(6.0 * side, 5.0, 7.0) * spring * spring * TICK;
            }
        }
    }

    /// One tick of Verlet integration.
    pub fn flutter(&mut self, s: &mut Studio) {
        for (point, earlier) in self.points.iter_mut().zip(&mut self.earlier) {
            let step = (*point - std::mem::replace(earlier, *point)) * GLIDE;
            if point.y > 0.08 {
                *point += step + s.world.nature.gravity() * 0.6 * TICK * TICK;
            }
        }
        for link in (0..PIECES).chain((0..PIECES).rev()) {
            let span = self.points[link + 1] - self.points[link];
            let excess = 0.5 * (span - span.clamp_length_max(self.length));
            self.points[link] += excess;
            self.points[link + 1] -= excess;
        }
        self.wind(s, 1.0, 1.0);
    }
}
