//! A body's time on the stage: it is raised from a seedling, hears the beat, and withers.

use glam::FloatExt;

use super::body::{Birth, Body};
use super::plan::Plan;
use super::springs::Grip;
use crate::curve::{ramp, smooth};
use crate::seed::Stream;

/// The seconds from sprouting to full size.
const GROWING: f32 = 5.0;
/// The share of its full size at which a body starts.
const SEEDLING: f32 = 0.35;

/// A body on the stage.
#[derive(Clone, Debug)]
pub struct Life {
    pub id: u32,
    pub body: Body,
    /// How much of it there is to see, from 0 to 1.
    pub grown: f32,
    /// In seconds; below 0 while it waits to sprout.
    pub age: f32,
    /// Its place in the arpeggio, which decides on which half beat it fires.
    pub voice: u8,
}

impl Life {
    /// Ages by some seconds. `vigour` runs from 1 down to 0 as it withers.
    pub fn grow(&mut self, seconds: f32, vigour: f32) {
        self.age += seconds;
        let grown = smooth(self.age, -0.15 * GROWING, GROWING) * ramp(self.age, 0.0, 0.4);
        self.body.size = SEEDLING.lerp(1.0, grown * vigour);
        self.grown = grown.sqrt() * vigour;
    }

    /// Follows [`Self::grow`]. Springs that are shorter than a seedling's would not be stable.
    pub fn enlarge(&mut self, factor: f32) {
        self.body.size = (self.body.size * factor).max(SEEDLING);
    }

    /// Lets it hear the beat, if this is the tick on which its voice should fire.
    pub fn listen(&mut self, step: &Step) {
        let offset = u64::from(self.voice) * step.beat / 2;
        if step.tick % self.body.period == offset % self.body.period {
            self.body.hear_beat();
        }
    }
}

/// What every dancer knows of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub tick: u64,
    /// The ticks in a beat.
    pub beat: u64,
    /// How far the story has moved, in seconds.
    pub story: f32,
    /// How strongly everything is drawn upwards, from 0 to 1.
    pub longing: f32,
    /// How long limbs are, as a share of the usual.
    pub size: f32,
}

impl Step {
    pub fn beats(&self) -> f64 {
        self.tick as f64 / self.beat as f64
    }
}

/// Makes the stage's bodies, each with an id of its own.
#[derive(Clone, Debug)]
pub struct Nursery {
    /// What may bud on a limb.
    pub swimmers: Vec<&'static Plan>,
    pub chance: Stream,
    /// The ticks in a beat.
    pub beat: u64,
    pub born: u32,
}

impl Nursery {
    /// A seedling that sprouts after `wait` seconds.
    pub fn raise(&mut self, plan: &Plan, root: Grip, scale: f32, wait: f32, voice: u8) -> Life {
        let birth = Birth { root, scale, size: SEEDLING, beat: self.beat };
        // An id goes out over OSC, whose integers are signed.
        self.born = self.born % i32::MAX as u32 + 1;
        Life {
            id: self.born,
            body: Body::grow(plan, birth, &mut self.chance),
            grown: 0.0,
            age: -wait,
            voice,
        }
    }
}
