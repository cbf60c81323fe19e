//! What the scenes tell a world's set. None of it says what anything looks like.

use glam::{Affine3A, FloatExt, Vec3};

use super::blueprint::Drawing;
use super::hands::Hands;
use super::logo::Logo;
use crate::creature::Troupe;
use crate::curve::{overshoot, ramp};
use crate::neurons::{Network, Signals};
use crate::time::{SceneTime, Span};

/// `title`: the logo, and what each of its letters is doing.
pub struct Lettering<'a> {
    pub logo: &'a Logo,
    pub letters: &'a [Letter],
}

pub struct Letter {
    pub place: Affine3A,
    /// Its place a tick ago.
    pub earlier: Affine3A,
    /// Seconds since it locked into the word; less than 0 on its way there.
    pub locked_for: f32,
}

/// `neurons`: the network, its signals, and what the story adds to them.
pub struct Thought<'a> {
    pub network: &'a Network,
    pub signals: &'a Signals,
    pub at: SceneTime,
    pub activity: f32,
    /// A soma that glows for the story's sake, and how much.
    pub newborn: Option<(usize, f32)>,
    /// A signal that the camera is after: where it is, and how far from each soma on its way down.
    pub chased: Option<(Vec3, Vec<(usize, f32)>)>,
}

/// `walls`: when the flock flies.
#[derive(Clone, Copy)]
pub struct Flock(pub Span);

impl Flock {
    /// The moment of the flight, which ends at 1, at a time in the scene.
    pub fn moment(self, now: f32) -> f32 {
        (now - self.0.start) / self.0.length()
    }
}

/// `fill`: when a region's flood starts and ends, and when it is swapped for its solid.
#[derive(Clone, Copy)]
pub struct Flood {
    pub start: f32,
    pub full: f32,
    pub snaps: f32,
}

impl Flood {
    /// How high finished rows stand before the snap, in metres.
    pub const SLICE_HEIGHT: f32 = 0.3;

    pub fn height(self, finished: f32, now: f32) -> f32 {
        Self::SLICE_HEIGHT.lerp(finished, overshoot((now - self.snaps) / 0.8))
    }
}

/// `select`: what becomes of a region.
#[derive(Clone, Copy)]
pub enum Fate {
    /// It is picked at this time, and leaves around the mark `ascent`, as its world sees fit.
    Chosen {
        at: f32,
    },
    Crumbles(Span),
}

impl Fate {
    /// From 0 while it is whole to 1 when nothing is left.
    pub fn crumbled(self, now: f32) -> f32 {
        match self {
            Self::Chosen { .. } => 0.0,
            Self::Crumbles(span) => ramp(now, span.start, span.end),
        }
    }
}

/// `limbs`: the dancers, generated or tracked, and all that grows on them.
pub struct Dancing<'a> {
    pub troupe: &'a Troupe,
    /// The endless stage has no film around it, and so no progress for a dial to show.
    pub is_film: bool,
}

/// `analyse`: the hands study the blocks, and try them in a model of the house.
pub struct Study<'a> {
    /// One for each block.
    pub specimens: &'a [Specimen],
    pub hands: &'a Hands,
    pub model: Model<'a>,
    /// Each runs from 0 to 1: the error, and what falls away as the scene ends.
    pub alarm: f32,
    pub interest: f32,
}

/// The immaculate plan that the blocks are fitted into.
pub struct Model<'a> {
    pub drawing: &'a Drawing,
    pub place: Affine3A,
    /// How much of it has been drawn, and how far it still stands, each from 0 to 1.
    pub drawn: f32,
    pub standing: f32,
}

pub struct Specimen {
    pub place: Affine3A,
    /// How closely it is being studied, and how far it has gone into the model, each from 0 to 1.
    pub studied: f32,
    pub placed: f32,
}
