//! A virtual body: springs and a network, joined by sensors and motors.
//!
//! ```text
//! beat ┄► pacemaker ─► counter ─► relay ─► relay ─► …   one nerve for each way that it bends
//!             ▲                     │        │
//!             │ inhibits       direction motors
//! sensors ─► flinch ─► length motors and direction motors
//! ```

mod growth;
mod posture;

use std::ops::Range;

use glam::{Vec2, Vec3};

pub use growth::Birth;
pub use posture::Posture;

use super::nerves::Network;
use super::springs::{Grip, Medium, Springs};
use super::volume::{Group, Groups, Volume, confine};
use crate::digest::Digest;
use crate::seed::Stream;

/// The nodes that every body has.
const PACEMAKER: usize = 0;
const FLINCH: usize = 1;
const CLENCH: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Sense {
    Length,
    Direction,
}

/// Feeds a node with how far a spring is from rest, beyond some slack.
#[derive(Clone, Copy, Debug)]
struct Sensor {
    spring: usize,
    node: usize,
    sense: Sense,
    slack: f32,
    gain: f32,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    /// The share that is added to the rest length.
    Length(f32),
    /// The bend that is added to the rest direction.
    Direction(Vec2),
}

/// Sets a spring's rest state from a node's output.
#[derive(Clone, Copy, Debug)]
struct Motor {
    spring: usize,
    node: usize,
    action: Action,
}

/// A spring as it was grown, before any motor acts.
#[derive(Clone, Debug)]
struct Tissue {
    length: f32,
    bend: Vec2,
    volumes: Groups,
    /// The relays at its start, one for each nerve.
    relays: Range<usize>,
}

/// One grown segment, as a skin needs to know it.
#[derive(Clone, Debug)]
pub struct Strand {
    pub springs: Range<usize>,
    /// How far along the body it starts and ends, in metres at full size.
    pub span: [f32; 2],
    pub radius: [f32; 2],
    pub veil: f32,
    /// Whether it is one of the ribs of a bell.
    pub rib: bool,
    /// The ticks that a spike takes to pass one spring.
    pub delay: u32,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub tree: Springs,
    pub network: Network,
    /// The trunk comes first.
    pub strands: Vec<Strand>,
    /// The share of its full size that it has grown to.
    pub size: f32,
    /// The ticks between the beats that it should learn.
    pub period: u64,
    medium: Medium,
    buoyancy: f32,
    tissue: Vec<Tissue>,
    sensors: Vec<Sensor>,
    motors: Vec<Motor>,
}

impl Body {
    /// One tick: sense, think, act, move, and keep to the volumes.
    pub fn step(&mut self, grip: Option<Grip>, volumes: &[Volume]) {
        self.sense();
        self.network.step();
        self.act();
        self.tree.step(&self.medium, grip);
        if !volumes.is_empty() {
            let assignments = self.tissue[..1].iter().chain(&self.tissue);
            confine(&mut self.tree.points, assignments.map(|tissue| tissue.volumes), volumes);
        }
    }

    fn sense(&mut self) {
        for sensor in &self.sensors {
            let spring = &self.tree.springs[sensor.spring];
            let felt = match sensor.sense {
                Sense::Length => spring.strain(),
                Sense::Direction => spring.deflection(),
            };
            self.network.nodes[sensor.node].input +=
                sensor.gain * (felt - sensor.slack).clamp(0.0, 1.0);
        }
    }

    fn act(&mut self) {
        for (spring, tissue) in self.tree.springs.iter_mut().zip(&self.tissue) {
            (spring.rest_length, spring.rest_bend) = (tissue.length * self.size, tissue.bend);
        }
        for motor in &self.motors {
            let effort = self.network.nodes[motor.node].output.min(1.5);
            let spring = &mut self.tree.springs[motor.spring];
            match motor.action {
                Action::Length(share) => spring.rest_length *= 1.0 + share * effort,
                Action::Direction(bend) => spring.rest_bend += bend * effort,
            }
        }
    }

    /// Lets the pacemaker hear a beat. It shifts its phase towards it and changes its own gain, so
    /// that in the end it keeps that time by itself.
    pub fn hear_beat(&mut self) {
        let pacemaker = &mut self.network.nodes[PACEMAKER];
        let early = pacemaker.activity - pacemaker.activity.round();
        let period = self.period as f32;
        pacemaker.activity -= 0.8 * early;
        pacemaker.traits.gain =
            (pacemaker.traits.gain - 0.45 * early / period).clamp(0.6 / period, 1.4 / period);
    }

    /// Holds the pacemaker still for this tick.
    pub fn doze(&mut self) {
        let pacemaker = &mut self.network.nodes[PACEMAKER];
        pacemaker.input -= pacemaker.traits.gain;
    }

    /// Fires a nerve somewhere, or makes the whole body flinch: the noise of a young network.
    pub fn twitch(&mut self, chance: &mut Stream) {
        let relay = chance.pick(&self.tissue).relays.start;
        self.network.nodes[if chance.chance(0.45) { FLINCH } else { relay }].input += 1.5;
    }

    /// Closes its fingers for as long as this is called each tick.
    pub fn clench(&mut self) {
        self.network.nodes[CLENCH].input += 1.0;
    }

    /// Lets it float in a direction for the next step. A length of 1 gives its plan's buoyancy.
    pub fn lift(&mut self, direction: Vec3) {
        self.accelerate(direction * self.buoyancy);
    }

    fn accelerate(&mut self, acceleration: Vec3) {
        self.tree.points.iter_mut().for_each(|point| point.force += acceleration * point.mass);
    }

    /// Turns its head towards a direction. The forces sum to nothing: only its strokes move it.
    pub fn steer(&mut self, heading: Vec3) {
        let mass: f32 = self.tree.points.iter().map(|point| point.mass).sum();
        let heading = heading * self.buoyancy;
        self.accelerate(-heading);
        self.tree.points[0].force += heading * mass;
    }

    /// Takes all of its segments off a group of volumes.
    pub fn ignore(&mut self, group: Group) {
        self.tissue.iter_mut().for_each(|tissue| tissue.volumes = tissue.volumes.without(group));
    }

    /// The last spring of the trunk.
    pub fn trunk_end(&self) -> usize {
        self.strands[0].springs.end - 1
    }

    /// From the root to the farthest tip, in metres at full size.
    pub fn length(&self) -> f32 {
        self.strands.iter().map(|strand| strand.span[1]).fold(0.0, f32::max)
    }

    /// The ticks since a spike entered a spring.
    pub fn spike_age(&self, spring: usize) -> u32 {
        let relays = &self.network.nodes[self.tissue[spring].relays.clone()];
        relays.iter().map(|relay| relay.silence).min().unwrap_or(u32::MAX)
    }

    /// How hard it is flinching, from 0 to about 1.
    pub fn flinch(&self) -> f32 {
        self.network.nodes[FLINCH].output
    }

    /// Where a spike has just set out from the root, or else has startled the trunk's end.
    pub fn new_spike(&self) -> Option<Vec3> {
        let point = if self.spike_age(0) == 0 {
            0
        } else {
            (self.network.nodes[FLINCH].silence == 0).then(|| self.trunk_end() + 1)?
        };
        Some(self.tree.points[point].position)
    }

    pub fn digest(&self, digest: &mut Digest) {
        self.tree.points.iter().for_each(|point| digest.floats(&point.position.to_array()));
        self.network.nodes.iter().for_each(|node| digest.floats(&[node.activity]));
    }
}

#[cfg(test)]
mod tests;
