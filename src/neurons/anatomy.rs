//! The skeletons of the six base neurons.
//!
//! A model's origin is the far end of its axon, which is the middle of its parent's soma. The axon
//! leaves along +z and curves to the model's own soma, where three docks point the way for children.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::space::Capsule;
use crate::assets;
use crate::curve::smooth;
use crate::seed::{Seed, Stream};

pub const MODELS: usize = 6;
/// The distance between a strand's nodes.
const STEP: f32 = 0.11;
/// The radius at which a twig ends.
const TIP: f32 = 0.006;
/// Nothing but its own limbs comes this near to the middle of a soma.
const SOMA_ROOM: f32 = 0.9;
/// Dendrites thinner than this are hairs: nobody can tell whether two of them touch.
const HAIR: f32 = 0.045;

/// A manner of growing. A run's neurons all share one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    /// At most eight, which is how many an instance can prune.
    dendrites: usize,
    reach: f32,
    /// How much longer the dendrite opposite the axon is.
    apical: f32,
    fork_gap: f32,
    fork_angle: f32,
    wander: f32,
    /// The chance of a short twig at each node.
    fuzz: f32,
    /// A dendrite's radius at the soma.
    girth: f32,
    soma: f32,
    /// The soma's length over its width.
    stretch: f32,
    /// How far dendrites swell into beads, and axons into sheaths.
    beads: f32,
    myelin: f32,
}

impl Habit {
    pub fn all() -> Vec<Self> {
        assets::json::<BTreeMap<String, Self>>("data/habits.json").into_values().collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub position: Vec3,
    /// The distance from the middle of the soma, along the limb.
    pub out: f32,
    /// The radius without beads. Along a dendrite it only shrinks.
    pub gauge: f32,
    pub radius: f32,
}

/// One unbroken tube, listed from the soma outwards.
#[derive(Clone, Debug)]
pub struct Strand {
    pub nodes: Vec<Node>,
    /// Which dendrite it is part of; none for the axon.
    pub dendrite: Option<usize>,
}

impl Strand {
    pub fn starts_at_soma(&self) -> bool {
        self.nodes[0].out == 0.0
    }
}

/// A stretch of a dendrite that is thick enough to be seen crossing something.
#[derive(Clone, Copy, Debug)]
pub struct Bough {
    pub capsule: Capsule,
    pub dendrite: usize,
    /// Where it starts and ends, as a node's `out`.
    pub span: (f32, f32),
}

#[derive(Clone, Debug)]
pub struct Model {
    pub soma: Vec3,
    pub soma_radius: f32,
    /// The soma's long axis, and its length over its width.
    pub heading: Vec3,
    pub stretch: f32,
    pub axon: Strand,
    pub dendrites: Vec<Strand>,
    /// Each turns a child's +z to its way out of the soma.
    pub docks: [Quat; 3],
    /// The farthest that a dendrite gets from the soma.
    pub reach: f32,
    /// The soma and then the axon, for telling whether a place is free.
    pub core: Vec<Capsule>,
    pub boughs: Vec<Bough>,
}

impl Model {
    pub fn family(seed: Seed, habit: &Habit) -> [Self; MODELS] {
        std::array::from_fn(|index| {
            Self::grow(habit, index, &mut seed.nth(index as u64).stream("neuron model"))
        })
    }

    fn grow(habit: &Habit, index: usize, stream: &mut Stream) -> Self {
        let axon = axon(habit, 6.8 + 0.65 * index as f32, stream);
        let soma = axon.nodes[0].position;
        let heading = (soma - axon.nodes[1].position).normalize();
        let upright = Quat::from_rotation_arc(Vec3::Z, heading);
        let docks = [0.0, 1.0, 2.0].map(|third| {
            let around = Quat::from_rotation_z(third * TAU / 3.0 + stream.spread(0.3));
            (upright * around * Quat::from_rotation_x(stream.range(0.85, 1.2))).normalize()
        });

        let mut taken: Vec<Vec3> = docks.iter().map(|&dock| dock * Vec3::Z).collect();
        taken.push(-heading);
        let mut arbour = Arbour { habit, soma, stream, strands: Vec::new() };
        for dendrite in 0..habit.dendrites - index % 2 {
            let (way, length) = match dendrite {
                0 => (heading, habit.apical),
                _ => (widest_gap(&taken, arbour.stream), arbour.stream.range(0.75, 1.05)),
            };
            taken.push(way);
            arbour.sprout(dendrite, soma, way, 0.0, length * habit.reach);
        }
        let dendrites = arbour.strands;

        let nodes = dendrites.iter().flat_map(|strand| &strand.nodes);
        let reach = nodes.map(|node| node.position.distance(soma)).fold(0.0, f32::max);
        let mut core = vec![Capsule::ball(soma, SOMA_ROOM)];
        // The ends lie in the room of a soma, where axons are meant to meet.
        core.extend(stretches(&axon.nodes[8..axon.nodes.len() - 8], 8).map(capsule_around));
        Self {
            soma,
            soma_radius: habit.soma * stream.range(0.88, 1.12),
            heading,
            stretch: habit.stretch,
            boughs: boughs(&dendrites),
            axon,
            dendrites,
            docks,
            reach,
            core,
        }
    }

    pub fn axon_length(&self) -> f32 {
        (self.axon.nodes.len() - 1) as f32 * STEP
    }

    /// The point on the axon that lies `out` from the soma.
    pub fn along_axon(&self, out: f32) -> Vec3 {
        let nodes = &self.axon.nodes;
        let place = (out / STEP).clamp(0.0, (nodes.len() - 1) as f32);
        let index = (place as usize).min(nodes.len() - 2);
        nodes[index].position.lerp(nodes[index + 1].position, place - index as f32)
    }
}

fn axon(habit: &Habit, length: f32, stream: &mut Stream) -> Strand {
    let steps = (length / STEP) as usize;
    let length = steps as f32 * STEP;
    let (bow, phase) = (stream.range(0.9, 1.5) / length, stream.range(0.0, TAU));
    let (mut position, mut frame) = (Vec3::ZERO, Quat::IDENTITY);
    let mut nodes = Vec::new();
    for step in 0..=steps {
        let (run, out) = (step as f32 * STEP, (steps - step) as f32 * STEP);
        let gauge = 0.055 + 0.06 * smooth(out, 3.0, 0.0);
        let shaft = smooth(out, 1.4, 2.2) * smooth(run, 1.3, 2.0);
        let sheath = habit.myelin * libm::sinf(out * 2.85).abs().sqrt() * shaft;
        // The terminal is a bulb against the parent's soma, with a neck that closes inside it.
        let terminal = 1.0 * smooth(run, 1.5, 0.85) * smooth(run, 0.45, 0.88);
        let radius = gauge * (1.0 + sheath + terminal) * smooth(run, 0.0, 0.3);
        nodes.push(Node { position, out, gauge, radius });

        let meander = Vec3::new(libm::sinf(run * 1.25 + phase), libm::cosf(run * 0.9 - phase), 0.0);
        let bend = Vec3::X * bow + meander * 0.36 * habit.wander.min(1.2);
        let free = smooth(run, 0.8, 1.6) * smooth(out, 1.0, 1.8);
        frame = (frame * Quat::from_scaled_axis(bend * free * STEP)).normalize();
        position += frame * Vec3::Z * STEP;
    }
    nodes.reverse();
    Strand { nodes, dendrite: None }
}

/// Of a handful of directions, the one farthest from all that are taken.
fn widest_gap(taken: &[Vec3], stream: &mut Stream) -> Vec3 {
    let crowding = |way: &Vec3| taken.iter().map(|other| other.dot(*way)).fold(-1.0, f32::max);
    let ways = (0..24).map(|_| stream.direction());
    ways.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).expect("there are ways")
}

/// The dendrites of one neuron, while they grow.
struct Arbour<'a> {
    habit: &'a Habit,
    soma: Vec3,
    stream: &'a mut Stream,
    strands: Vec<Strand>,
}

impl Arbour<'_> {
    /// Grows a strand and, from its forks, shorter ones. Thickness follows the length still to go,
    /// so a side branch is never thicker than what it springs from.
    fn sprout(&mut self, dendrite: usize, from: Vec3, mut way: Vec3, start: f32, length: f32) {
        let habit = self.habit;
        let slot = self.strands.len();
        self.strands.push(Strand { nodes: Vec::new(), dendrite: Some(dendrite) });
        let steps = (length / STEP) as usize;
        let mut next_fork = (start + habit.fork_gap * self.stream.range(0.6, 1.2)).max(1.35);
        let (mut position, mut curl) = (from, Vec3::ZERO);
        let bead_phase = self.stream.range(0.0, TAU);
        for step in 0..=steps {
            let (out, left) = (start + step as f32 * STEP, (steps - step) as f32 * STEP);
            let share = left / habit.reach;
            let gauge = TIP + habit.girth * share * (0.45 + 0.55 * share.min(1.1));
            let bead = libm::sinf(out * TAU / (8.0 * STEP) + bead_phase).max(0.0);
            let swell = habit.beads * bead * bead * smooth(out, 1.3, 2.4) * (0.012 + 0.4 * gauge);
            let radius = if step == steps { 0.0 } else { gauge + swell };
            self.strands[slot].nodes.push(Node { position, out, gauge, radius });

            if out >= next_fork && left > 0.55 {
                next_fork = out + habit.fork_gap * self.stream.range(0.6, 1.4);
                let side = self.stream.direction().reject_from(way).normalize_or_zero();
                let angle = habit.fork_angle * self.stream.range(0.8, 1.3);
                let branch = (way + side * angle).normalize();
                let length = left * self.stream.range(0.6, 0.92);
                self.sprout(dendrite, position, branch, out, length);
                curl -= side * habit.fork_angle * 0.9;
            }
            if out > 1.2 && left > 0.7 && self.stream.chance(habit.fuzz) {
                let side = self.stream.direction().reject_from(way).normalize_or_zero();
                let length = self.stream.range(0.25, 0.7);
                self.sprout(dendrite, position, (way * 0.7 + side).normalize(), out, length);
            }
            curl = curl * 0.8 + self.stream.in_cube() * habit.wander * 0.75;
            let outward = (position - self.soma).normalize_or_zero() * 0.45;
            way = (way + (curl + outward) * smooth(out, 0.8, 1.5) * STEP).normalize();
            position += way * STEP;
        }
    }
}

/// Runs of up to `steps` steps that share their end nodes.
fn stretches(nodes: &[Node], steps: usize) -> impl Iterator<Item = &[Node]> {
    let last = nodes.len().saturating_sub(1);
    (0..last).step_by(steps).map(move |first| &nodes[first..=(first + steps).min(last)])
}

fn capsule_around(nodes: &[Node]) -> Capsule {
    let line = Capsule::new(nodes[0].position, nodes[nodes.len() - 1].position, 0.0);
    let reaches = nodes.iter().map(|node| line.distance_to(node.position) + node.radius);
    Capsule { radius: reaches.fold(0.0, f32::max), ..line }
}

fn boughs(dendrites: &[Strand]) -> Vec<Bough> {
    let mut boughs = Vec::new();
    for strand in dendrites {
        let first = strand.nodes.partition_point(|node| node.out < SOMA_ROOM + 0.3);
        let end = strand.nodes.partition_point(|node| node.gauge > HAIR).max(first);
        boughs.extend(stretches(&strand.nodes[first..end], 4).map(|nodes| Bough {
            capsule: capsule_around(nodes),
            dendrite: strand.dendrite.unwrap_or_default(),
            span: (nodes[0].out, nodes[nodes.len() - 1].out),
        }));
    }
    boughs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_model() -> impl Iterator<Item = Model> {
        Habit::all().into_iter().flat_map(|habit| Model::family(Seed(3), &habit))
    }

    #[test]
    fn an_axon_curves_from_the_soma_to_the_origin() {
        for model in every_model() {
            assert_eq!(model.along_axon(0.0), model.soma);
            assert!(model.along_axon(model.axon_length()).length() < 1e-4);
            assert!(model.soma.length() < 0.99 * model.axon_length(), "the axon is a stick");
        }
    }

    #[test]
    fn docks_point_away_from_the_axon_and_from_each_other() {
        for model in every_model() {
            let ways = model.docks.map(|dock| dock * Vec3::Z);
            assert!(ways.iter().all(|way| way.dot(model.heading) > 0.3));
            assert!((0..3).all(|dock| ways[dock].dot(ways[(dock + 1) % 3]) < 0.6));
        }
    }

    #[test]
    fn dendrites_branch_and_taper_to_a_point() {
        for model in every_model() {
            let trunks = model.dendrites.iter().filter(|strand| strand.starts_at_soma()).count();
            assert!((5..=8).contains(&trunks) && model.dendrites.len() > 4 * trunks);
            for strand in &model.dendrites {
                assert!(strand.nodes.is_sorted_by(|a, b| a.gauge > b.gauge));
                assert_eq!(strand.nodes.last().map(|tip| tip.radius), Some(0.0));
            }
        }
    }
}
