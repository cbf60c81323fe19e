//! The browser's camera: it glides above the road, and the user may swing it round a house.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, FloatExt, Vec2, Vec3};

use crate::curve::smooth;
use crate::draw::{Camera, Sphere};
use crate::sets::places::avenue::Avenue;
use crate::sets::places::outdoors::{PITCH, ROAD};

/// A longer way than this, in plots, is cut short to this.
const LONGEST_GLIDE: f64 = 6.0;
/// How far to one side of a house's front the camera stands: enough to see the street beyond.
const ASIDE: f32 = 0.52;
/// How far from straight down the road the sun stands.
const SUN_SWING: f32 = 0.42;
const ELEVATION: f32 = 0.15;
const ELEVATIONS: (f32, f32) = (0.06, 1.45);
/// Zoom runs from a close-up at -1, through the house at 0, to the street from the air at 1.
/// Any farther would be inside the house across the road, so a tall house gets a wider lens.
const HOUSE_DISTANCE: f32 = 26.0;
const AERIAL_DISTANCE: f32 = 85.0;

/// What the camera frames, in the lot's frame.
#[derive(Clone, Copy)]
pub struct Framing {
    pub house: Sphere,
    /// What a close-up is of, and from how far.
    pub close: Vec3,
    pub distance: f32,
}

/// A critically damped spring, exact for any time step.
#[derive(Clone, Copy, Default)]
struct Spring {
    value: f64,
    speed: f64,
}

impl Spring {
    fn at(value: f32) -> Self {
        Self { value: value.into(), speed: 0.0 }
    }

    fn pull(&mut self, goal: impl Into<f64>, stiffness: f64, seconds: f32) {
        let (goal, seconds) = (goal.into(), f64::from(seconds));
        let (offset, fade) = (self.value - goal, libm::exp(-stiffness * seconds));
        let drift = self.speed + stiffness * offset;
        self.value = goal + (offset + drift * seconds) * fade;
        self.speed = (self.speed - stiffness * drift * seconds) * fade;
    }

    fn get(self) -> f32 {
        self.value as f32
    }
}

pub struct Rig {
    /// Where the user wants to be.
    plot: usize,
    turn: Vec2,
    zoom: f32,
    /// Where the camera has got to: in plots, and from -1 to 1 for the two rows.
    along: Spring,
    side: Spring,
    turned: [Spring; 2],
    zoomed: Spring,
    nearest: Spring,
    /// The subject's centre, from the middle of its lot, and its radius.
    subject: [Spring; 4],
}

impl Rig {
    /// Comes down from the air onto a plot.
    pub fn new(plot: usize) -> Self {
        Self {
            plot,
            turn: Vec2::ZERO,
            zoom: 0.0,
            along: Spring { value: plot as f64, speed: 0.0 },
            side: Spring::at(row(plot)),
            turned: Default::default(),
            zoomed: Spring::at(0.4),
            nearest: Spring::at(5.0),
            subject: [0.0, 3.0, 0.0, 8.0].map(Spring::at),
        }
    }

    pub fn go_to(&mut self, plot: usize) {
        self.plot = plot;
        self.face_front();
        let goal = plot as f64;
        self.along.value = self.along.value.clamp(goal - LONGEST_GLIDE, goal + LONGEST_GLIDE);
    }

    /// Adds to the bearing and the elevation, in radians.
    pub fn orbit(&mut self, by: Vec2) {
        self.turn += by;
        self.turn.y = self.turn.y.clamp(ELEVATIONS.0 - ELEVATION, ELEVATIONS.1 - ELEVATION);
    }

    pub fn zoom(&mut self, by: f32) {
        self.zoom = (self.zoom + by).clamp(-1.0, 1.0);
    }

    pub fn zoom_to(&mut self, zoom: f32) {
        self.zoom = zoom;
        self.face_front();
    }

    pub fn is_zoomed_in(&self) -> bool {
        self.zoom < -0.001
    }

    /// Whether it is where the user wants to be, or as good as.
    pub fn has_arrived(&self) -> bool {
        (self.along.value - self.plot as f64).abs() < 0.02
            && (self.side.get() - row(self.plot)).abs() < 0.05
            && (self.zoomed.get() - self.zoom).abs() < 0.05
    }

    pub fn advance(&mut self, seconds: f32, framing: Option<Framing>) {
        self.along.pull(self.plot as f64, 4.5, seconds);
        self.side.pull(row(self.plot), 4.5, seconds);
        self.turned[0].pull(self.turn.x, 11.0, seconds);
        self.turned[1].pull(self.turn.y, 11.0, seconds);
        // Between two dogs it backs out, so as to clear the fences.
        let is_travelling = (self.along.value - self.plot as f64).abs() > 0.25;
        self.zoomed.pull(if is_travelling { self.zoom.max(0.0) } else { self.zoom }, 6.0, seconds);

        let Some(Framing { house, close, distance }) = framing else { return };
        self.nearest.pull(distance, 8.0, seconds);
        let centre = house.centre.lerp(close, self.closeness());
        let goal = self.lot().transform_vector3(centre).extend(house.radius);
        for (spring, goal) in self.subject.iter_mut().zip(goal.to_array()) {
            spring.pull(goal, 12.0, seconds);
        }
    }

    fn lot(&self) -> Affine3A {
        Avenue::lot(self.plot, self.plot)
    }

    /// However often the user has gone round, the way back is the short one.
    fn face_front(&mut self) {
        self.turn = Vec2::ZERO;
        self.turned[0].value = ((self.turned[0].get() + PI).rem_euclid(TAU) - PI).into();
    }

    pub fn camera(&self, time: f32) -> Camera {
        let [x, y, z, radius] = self.subject.map(Spring::get);
        let (side, zoom, close) = (self.side.get(), self.zoomed.get(), self.closeness());
        let along =
            self.lot().translation.x + (self.along.value - self.plot as f64) as f32 * PITCH / 2.0;
        let target = Vec3::new(along + x, y, ROAD * (1.0 + side) + z);

        let fov = (6.0 * radius).clamp(42.0, 54.0).lerp(38.0, close);
        let farthest = if zoom < 0.0 { self.nearest.get() } else { AERIAL_DISTANCE };
        let distance = HOUSE_DISTANCE * libm::powf(farthest / HOUSE_DISTANCE, zoom.abs());
        // Halfway between the rows it looks straight down the road.
        let facing = -FRAC_PI_2 - side * (FRAC_PI_2 - ASIDE.lerp(0.25, close));
        let bearing = facing + self.turned[0].get() + 0.05 * libm::sinf(0.21 * time);
        let elevation = ELEVATION + 0.3 * zoom.max(0.0) + 0.13 * close + self.turned[1].get();
        Camera::orbit(target, bearing, elevation.clamp(ELEVATIONS.0, ELEVATIONS.1), distance)
            .lens(fov, 0.12.lerp(0.6, close))
            .about(target, radius.lerp(1.0, close))
    }

    /// The sun's bearing. It crosses the road with the camera, so that no house is seen in shade.
    pub fn sun_bearing(&self) -> f32 {
        -FRAC_PI_2 - self.side.get() * SUN_SWING
    }

    /// How much of a close-up it is, from 0 to 1.
    fn closeness(&self) -> f32 {
        smooth(-self.zoomed.get(), 0.05, 0.8)
    }
}

fn row(plot: usize) -> f32 {
    if plot.is_multiple_of(2) { -1.0 } else { 1.0 }
}
