//! Where a place's things stand, and how they move.

use glam::{Affine3A, Vec2, Vec3};
use serde::Deserialize;

use crate::seed::Stream;

/// An entry of `layout.json`. Angles are in degrees.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planting {
    /// Each spot gets one of these.
    pub things: Vec<String>,
    pub spread: Spread,
    /// With none, it is there at every hour.
    #[serde(default)]
    pub hours: Vec<String>,
    /// The share of its spots that are taken.
    #[serde(default = "one")]
    pub chance: f32,
    /// Each is moved by up to this along x and z, and turned by up to `spin`, either way.
    #[serde(default)]
    jitter: Vec2,
    #[serde(default)]
    spin: f32,
    /// The least and the most.
    #[serde(default = "natural")]
    size: Vec2,
    #[serde(default = "unstretched")]
    stretch: Vec3,
    /// How much lighter, darker, warmer or cooler it may be, from 0 to 1.
    #[serde(default)]
    pub tint: f32,
    /// Its height above the ground, or above y = 0 if it `is_aloft`.
    #[serde(default)]
    pub lift: f32,
    #[serde(default)]
    pub is_aloft: bool,
    /// It keeps out of the clearing in which the cameras of the build stand.
    #[serde(default)]
    pub clear_of_site: bool,
    /// During the build, only the site's own lot has it.
    #[serde(default)]
    pub site_alone: bool,
    pub motion: Option<Motion>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spread {
    /// In every lot's own frame.
    OnLots(Vec<Spot>),
    /// Once in each period of the world.
    InWorld(Vec<Spot>),
    Strewn(Strewn),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    at: Vec2,
    #[serde(default)]
    turn: f32,
    /// A row of so many, each a step on from the last.
    row: Option<(u16, Vec2)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strewn {
    /// How many groups there are in a period, and the fewest and the most in one.
    pub groups: u16,
    pub each: [u8; 2],
    /// The least and the most distance from the road.
    pub away: Vec2,
    /// Each stands this far on from the last, and up to `wander` off that line.
    #[serde(default)]
    pub step: f32,
    #[serde(default)]
    pub wander: f32,
    /// -1 for only behind the building site, and 1 for only across the road.
    #[serde(default)]
    pub side: f32,
}

/// A swing is how far, and how many times a second.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Motion {
    /// Metres a second along x.
    travel: f32,
    bob: Vec2,
    hop: Vec2,
    sway: Vec2,
    /// Degrees a second, about its own y, and about its own z through the height `hub`.
    whirl: f32,
    tumble: f32,
    hub: f32,
    /// It goes round a circle of this radius as it whirls.
    circle: f32,
}

fn one() -> f32 {
    1.0
}

fn natural() -> Vec2 {
    Vec2::ONE
}

fn unstretched() -> Vec3 {
    Vec3::ONE
}

impl Spot {
    /// Each place, and the turn there.
    pub fn row(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let (count, step) = self.row.unwrap_or((1, Vec2::ZERO));
        (0..count).map(move |index| (self.at + step * f32::from(index), self.turn))
    }
}

impl Planting {
    /// One of its things at a spot, on y = 0.
    pub fn stand(&self, (at, turn): (Vec2, f32), chance: &mut Stream) -> Affine3A {
        let at = at + self.jitter * Vec2::new(chance.spread(1.0), chance.spread(1.0));
        Affine3A::from_scale_rotation_translation(
            self.stretch * chance.range(self.size.x, self.size.y),
            glam::Quat::from_rotation_y((turn + chance.spread(self.spin)).to_radians()),
            Vec3::new(at.x, 0.0, at.y),
        )
    }
}

impl Motion {
    /// `home` is where it would be at rest, which also keeps it out of step with the others.
    pub fn at(&self, home: Affine3A, time: f32) -> Affine3A {
        let own = time + 7.3 * (home.translation.x + 1.7 * home.translation.z).rem_euclid(11.0);
        let swing = |it: Vec2| it.x * libm::sinf(std::f32::consts::TAU * it.y * own);
        let moved = Vec3::new(self.travel * time, swing(self.bob) + swing(self.hop).abs(), 0.0);
        let shift = Affine3A::from_translation;
        shift(moved)
            * home
            * Affine3A::from_rotation_y((self.whirl * own).to_radians())
            * shift(Vec3::new(0.0, self.hub, self.circle))
            * Affine3A::from_rotation_z((swing(self.sway) + self.tumble * own).to_radians())
            * shift(Vec3::NEG_Y * self.hub)
    }
}
