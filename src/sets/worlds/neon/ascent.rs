//! How a chosen block leaves: into a whirlwind over the city.

use std::f32::consts::TAU;

use glam::{Affine3A, FloatExt, Quat, Vec3};

use crate::curve::smooth;
use crate::seed::Stream;
use crate::site::city::{CELL, on_ground};
use crate::site::{BLOCKS, Site};

/// The first leaves the ground this many seconds before the mark, and each takes this long to join.
pub const HEAD_START: f32 = 2.2;
const JOINING: f32 = 3.0;
/// In the air no block is wider than this, in metres, so that they seldom touch.
const WIDEST: f32 = 4.6;
/// The middle of the whirlwind, and its lean from the upright in radians.
pub const EYE: Vec3 = Vec3::new(0.0, 17.5, 0.0);
const LEAN: f32 = 1.95;
/// It is this many rings, one behind another.
const RINGS: usize = 9;

#[derive(Clone, Copy)]
pub struct Ascent {
    home: Vec3,
    /// Its ring, from 0, the farthest, to 1.
    level: f32,
    /// Where in its ring it starts, as a unit vector on the ground.
    seat: Vec3,
    size: f32,
    tumble: Vec3,
    first_leaves: f32,
}

impl Ascent {
    /// The whirlwind is there by `mark`, in seconds.
    pub fn new(site: &Site, region: usize, mark: f32, stream: &mut Stream) -> Self {
        let home = |region: usize| on_ground(site.maze.regions[region].bounds.centre());
        let angle = |region: usize| libm::atan2f(-home(region).z, home(region).x);
        // Seats are evenly spaced, in the order in which the blocks stood round the city.
        let order = site.blocks.iter().filter(|block| angle(block.region) < angle(region)).count();
        Self {
            first_leaves: mark - HEAD_START,
            home: home(region),
            level: (order * 4 % RINGS) as f32 / (RINGS - 1) as f32,
            seat: Quat::from_rotation_y(TAU * order as f32 / BLOCKS as f32) * Vec3::NEG_X,
            size: (WIDEST / (site.maze.regions[region].bounds.size().length() * CELL)).min(0.85),
            tumble: stream.direction() * Vec3::new(0.22, 0.4, 0.22),
        }
    }

    /// Seconds since it left the ground. The nearest go first.
    pub fn airborne(self, now: f32) -> f32 {
        (now - self.first_leaves - 1.6 * (1.0 - self.level)).max(0.0)
    }

    /// The whirlwind is a funnel that leans towards the audience, who look up through its eye.
    pub fn position(self, now: f32) -> Vec3 {
        let age = self.airborne(now);
        let joined = smooth(age, 0.0, JOINING);
        let seat = self.home.lerp(self.seat * (14.5 - 2.5 * self.level), joined);
        let turn = Quat::from_rotation_y((0.42 - 0.2 * self.level) * age * joined);
        let depth = Vec3::Y * (self.level - 0.58) * 40.0 * joined * joined;
        let position =
            Quat::from_rotation_x(LEAN * joined * joined) * (turn * seat + depth) + EYE * joined;
        // What would dip into the floor skims it.
        position.with_y(position.y.midpoint(libm::hypotf(position.y, 6.0 * joined)))
    }

    pub fn moved(self, now: f32) -> Affine3A {
        let age = self.airborne(now);
        let joined = smooth(age, 0.0, JOINING);

        Affine3A::from_scale_rotation_translation(
            Vec3::splat(1.0.lerp(self.size, smooth(age, 0.0, 0.45 * JOINING))),
            Quat::from_scaled_axis(self.tumble * age * joined),
            self.position(now),
        ) * Affine3A::from_translation(-self.home)
    }

    /// Low ones grow a few storeys on the way up, and towers lose some.
    pub fn height(self, standing: f32, now: f32) -> f32 {
        standing.lerp(standing.clamp(1.9, 3.6), smooth(self.airborne(now), 0.0, 0.6 * JOINING))
    }
}

/// Places a drum of radius 1 and height 1 round the whirlwind.
pub fn funnel() -> Affine3A {
    Affine3A::from_scale_rotation_translation(
        Vec3::new(17.0, 52.0, 17.0),
        Quat::from_rotation_x(LEAN),
        EYE,
    )
}
