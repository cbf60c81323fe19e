//! What a place does to things that are thrown and fall: gravity, ice, gusts and water.

use glam::Vec3;
use serde::Deserialize;

/// More than the Earth's: toy-like things look heavier when they fall faster.
const USUAL_GRAVITY: Vec3 = Vec3::new(0.0, -13.0, 0.0);
/// The density, as a multiple of a block's, at which a thing neither floats nor sinks.
const WATER_DENSITY: f32 = 0.8;
/// How deep the water is.
pub const DEPTH: f32 = 4.0;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Nature {
    /// As a share of the usual.
    gravity: f32,
    /// The ground's.
    pub friction: f32,
    /// The strongest gust, in metres a second that it adds to a block each second.
    gusts: f32,
    /// The height of the water round a lot that is a pier.
    pub water: Option<f32>,
    pub has_air: bool,
}

impl Default for Nature {
    fn default() -> Self {
        Self { gravity: 1.0, friction: 0.9, gusts: 0.0, water: None, has_air: true }
    }
}

impl Nature {
    pub fn gravity(self) -> Vec3 {
        USUAL_GRAVITY * self.gravity
    }

    /// The share of its usual speed with which a thing goes as high and as far as usual.
    pub fn pace(self) -> f32 {
        self.gravity.sqrt()
    }

    pub fn is_slippery(self) -> bool {
        self.friction < 0.2
    }

    /// It blows along x, and dies down between gusts.
    pub fn wind(self, seconds: f32) -> Vec3 {
        let gust = (0.35 + libm::sinf(1.3 * seconds) + 0.5 * libm::sinf(0.47 * seconds)) / 1.85;
        Vec3::X * self.gusts * gust.max(0.0)
    }

    /// What the water adds to the speed of a thing that is in it, each second.
    pub fn buoyancy(self, height: f32, velocity: Vec3, density: f32) -> Option<Vec3> {
        let under = ((self.water? - height) / 0.8 + 0.5).min(1.0);
        let lift = -self.gravity() * (WATER_DENSITY / density).min(2.0);
        (under > 0.0).then(|| under * (lift - 5.0 * velocity))
    }

    /// The velocity that takes a point from one place to another in some seconds, in still air.
    pub fn ballistic(self, from: Vec3, to: Vec3, seconds: f32) -> Vec3 {
        (to - from) / seconds - self.gravity() * seconds / 2.0
    }

    /// The seconds that it takes from one height to another by way of a third.
    pub fn hang_time(self, from: f32, apex: f32, to: f32) -> f32 {
        [from, to].iter().map(|end| (2.0 * (end - apex) / self.gravity().y).sqrt()).sum()
    }
}
