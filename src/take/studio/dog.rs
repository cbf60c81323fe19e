//! The dog, who watches all of it.

use std::f32::consts::PI;

use glam::{FloatExt, Vec3};

use super::{DOG_GUARD, Studio};
use crate::curve::window;
use crate::house::props::Acting;
use crate::rigid::Shape;
use crate::take::path::{Path, gently};
use crate::take::record::DogPose;

/// Where it sits, and which way: side-on, so that it can look at the house or at us.
pub const POST: Vec3 = Vec3::new(5.7, 0.0, 9.0);
pub(super) const WATCHING: f32 = -1.15;
/// It keeps its eyes on a throw for this many seconds.
const ATTENTION: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub enum Gaze {
    /// On one throw after another.
    Work,
    At(Vec3),
    On(usize),
    Us,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Content,
    /// It hops on the spot.
    Eager,
    Startled,
    /// It tilts its head, and blinks twice.
    Unimpressed,
}

#[derive(Clone)]
pub(super) struct Dog {
    pub pose: DogPose,
    way: Path,
    /// Where it will face when it gets there.
    heading: f32,
    gaze: Gaze,
    /// Each with the second at which it began.
    mood: (Mood, f32),
    noticed: Option<(usize, f32)>,
}

impl Default for Dog {
    fn default() -> Self {
        let acting = Acting::default();
        Self {
            pose: DogPose { position: POST, heading: WATCHING, acting, towards_us: 0.0 },
            way: Path::resting(POST),
            heading: WATCHING,
            gaze: Gaze::Work,
            mood: (Mood::Content, 0.0),
            noticed: None,
        }
    }
}

impl Dog {
    pub fn notice(&mut self, thing: usize, now: f32) {
        if self.noticed.is_none_or(|(_, since)| now > since + ATTENTION) {
            self.noticed = Some((thing, now));
        }
    }
}

impl DogPose {
    /// How its head must turn and nod to look at a point.
    pub fn looking_at(&self, point: Vec3) -> Vec3 {
        let way = point - self.position - Vec3::Y * 0.8;
        let turn = (libm::atan2f(way.x, way.z) - self.heading + PI).rem_euclid(2.0 * PI) - PI;
        let nod = -libm::atan2f(way.y, way.with_y(0.0).length());
        Vec3::new(turn.clamp(-1.75, 1.75), nod.clamp(-0.75, 0.5), self.acting.head.z)
    }
}

/// Too steep to lie on.
fn pyramid(width: f32, height: f32) -> Shape {
    let base = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];
    let base = base.map(|(x, z)| Vec3::new(x, 0.0, z) * width);
    let sides = (0..4).map(|side| vec![base[side], base[(side + 1) % 4], Vec3::Y * height]);
    Shape::polyhedron(&sides.chain([base.into()]).collect::<Vec<_>>())
}

impl Studio<'_> {
    pub fn dog(&self) -> Vec3 {
        self.dog.pose.position
    }

    /// Has the dog there already when the shot starts.
    pub fn seat_dog(&mut self, at: Vec3, heading: f32) {
        self.walk_dog(at, heading, 1.0);
        (self.dog.way, self.dog.pose.position) = (Path::resting(at), at);
        self.dog.pose.heading = heading;
    }

    pub fn walk_dog(&mut self, to: Vec3, heading: f32, share: f32) {
        self.dog.way = Path::new(self.dog(), to, self.lasting(share), gently);
        self.dog.heading = heading;
        self.world.guard(DOG_GUARD, Some((&pyramid(1.9, 2.3), to)));
    }

    /// For when something is meant to land all round it.
    pub fn guard_dog_closely(&mut self) {
        self.world.guard(DOG_GUARD, Some((&pyramid(1.15, 2.0), self.dog.way.to)));
    }

    pub fn guard_kennel_plot(&mut self, at: Vec3) {
        self.world.guard(super::KENNEL_GUARD, Some((&pyramid(2.8, 3.0), at)));
    }

    pub fn direct_dog(&mut self, gaze: Gaze, mood: Mood) {
        (self.dog.gaze, self.dog.mood) = (gaze, (mood, self.now()));
    }

    pub(super) fn step_dog(&mut self, now: f32) {
        let seen = match self.dog.gaze {
            Gaze::At(point) => point,
            Gaze::On(thing) => self.centre(thing),
            Gaze::Work => self.dog.noticed.map_or(Vec3::Y * 5.0, |(thing, _)| self.centre(thing)),
            Gaze::Us => self.plan.bounds.centre(),
        };
        let Dog { pose, way, heading, gaze, mood: (mood, since), .. } = &mut self.dog;
        let (stride, age) = (way.to - pose.position, now - *since);
        let is_walking = stride.length() > 0.15;
        pose.position = way.at(now);
        let heading = if is_walking { libm::atan2f(stride.x, stride.z) } else { *heading };
        pose.heading += 0.09 * ((heading - pose.heading + PI).rem_euclid(2.0 * PI) - PI);
        pose.towards_us = pose.towards_us.lerp(f32::from(*gaze == Gaze::Us), 0.045);

        let (joy, crouch, ears, tilt) = match mood {
            Mood::Content | Mood::Eager => (1.0, 0.0, 0.0, 0.0),
            Mood::Startled => (0.0, 1.0, 1.3, 0.0),
            Mood::Unimpressed => (0.0, 0.0, 0.0, 0.35 * f32::from(age > 0.45)),
        };
        let bounce = f32::from(is_walking || *mood == Mood::Eager) * libm::sinf(11.0 * now).abs();
        let looking = if is_walking { Vec3::ZERO } else { pose.looking_at(seen) };
        let blinks = window(age, 0.6, 0.78, 0.07) + window(age, 0.84, 1.02, 0.07);
        let acting = &mut pose.acting;
        *acting = Acting {
            head: acting.head.lerp(looking.with_z(tilt), 0.1),
            hop: acting.hop.lerp(bounce, 0.5),
            crouch: acting.crouch.lerp(crouch, 0.15),
            blink: blinks * f32::from(*mood == Mood::Unimpressed),
            flap: acting.flap.lerp(ears + bounce, 0.2),
            joy: acting.joy.lerp(joy, 0.1),
        };
    }
}
