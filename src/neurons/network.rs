//! Grows the tree of neurons: child docked to parent, into whatever room is left.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use super::anatomy::{Habit, MODELS, Model};
use super::flight::Flight;
use super::space::{Capsule, Space};
use crate::seed::{Seed, Stream};

/// Cubic metres for each neuron. More neurons make a larger forest, not a thicker one.
const ROOM: f32 = 135.0;
/// Until this many tips are growing, every neuron forks. One tip alone would make a string.
const FEWEST_TIPS: usize = 20;
/// How near a camera may come to the middle of a soma, to an axon and to a dendrite.
const SOMA_CLEARANCE: f32 = Growth::STUB + DENDRITE_CLEARANCE;
const AXON_CLEARANCE: f32 = 0.6;
const DENDRITE_CLEARANCE: f32 = 0.5;

/// How far each of a neuron's dendrites has been allowed to grow: three bits each, so that all of
/// them fit exactly in one float of an instance. The `neuron` shader reads the same steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth(u32);

impl Growth {
    const FULL: Self = Self(0xff_ffff);
    const STUB: f32 = 1.5;
    const STEP: f32 = 0.55;

    pub fn limit(self, dendrite: usize) -> f32 {
        match (self.0 >> (3 * dendrite)) & 7 {
            7 => f32::INFINITY,
            steps => Self::STUB + Self::STEP * steps as f32,
        }
    }

    fn prune(&mut self, dendrite: usize, before: f32) {
        if before < self.limit(dendrite) {
            let steps = (((before - Self::STUB) / Self::STEP) as u32).min(6);
            self.0 = self.0 & !(7 << (3 * dendrite)) | steps << (3 * dendrite);
        }
    }

    pub fn packed(self) -> f32 {
        self.0 as f32
    }
}

#[derive(Clone, Debug)]
pub struct Neuron {
    pub model: usize,
    /// From the model to the world. Its translation is the parent's soma.
    pub place: Affine3A,
    turn: Quat,
    pub soma: Vec3,
    pub parent: Option<usize>,
    /// The child at each dock.
    docked: [Option<usize>; 3],
    pub growth: Growth,
}

impl Neuron {
    fn new(
        models: &[Model],
        model: usize,
        turn: Quat,
        origin: Vec3,
        parent: Option<usize>,
    ) -> Self {
        let place = Affine3A::from_rotation_translation(turn, origin);
        let soma = place.transform_point3(models[model].soma);
        Self { model, place, turn, soma, parent, docked: [None; 3], growth: Growth::FULL }
    }

    pub fn children(&self) -> impl Iterator<Item = usize> {
        self.docked.into_iter().flatten()
    }
}

pub struct Network {
    pub models: [Model; MODELS],
    /// The root first, and every parent before its children.
    pub neurons: Vec<Neuron>,
    radius: f32,
    /// No soma or axon is in its way. Dendrites are, until [`Network::clear_way`] is told of it.
    pub flight: Flight,
    cores: Space,
}

impl Network {
    pub fn grow(seed: Seed, count: usize, branching_chance: f32) -> Self {
        let habit = seed.stream("neuron habit").pick(&Habit::all()).clone();
        let radius = libm::cbrtf(count as f32 * ROOM * 0.75 / PI);
        let (models, flight) = (Model::family(seed, &habit), Flight::new(seed, radius));
        let mut gardener = Gardener {
            stream: seed.stream("neuron network"),
            corridor: tube(&flight.points(), AXON_CLEARANCE, radius),
            crowd: Crowd::new(radius),
            network: Self { models, neurons: vec![], radius, flight, cores: Space::new(radius) },
        };
        gardener.plant(count, branching_chance);
        gardener.network
    }

    pub fn model(&self, neuron: usize) -> &Model {
        &self.models[self.neurons[neuron].model]
    }

    /// The point on a neuron's axon that lies `out` from its soma.
    pub fn along_axon(&self, neuron: usize, out: f32) -> Vec3 {
        self.neurons[neuron].place.transform_point3(self.model(neuron).along_axon(out))
    }

    /// Whether a neuron's soma or axon touches another's. Near the parent, the family meets on purpose.
    fn crosses(&self, neuron: &Neuron, own_index: Option<usize>) -> bool {
        let core = &self.models[neuron.model].core;
        core.iter().enumerate().any(|(stretch, capsule)| {
            let counts = |other: usize| {
                let parent = self.neurons[other].parent;
                let is_family = Some(other) == neuron.parent || parent == neuron.parent;
                let is_own = own_index.is_some_and(|own| other == own || parent == Some(own));
                !(is_own || is_family && stretch + 2 >= core.len())
            };
            self.cores.touches_any(&capsule.placed(&neuron.place), counts)
        })
    }

    /// How many steps of a camera's way come too near a soma or an axon.
    pub fn obstacles(&self, way: &[Vec3]) -> usize {
        let is_blocked = |step: &Capsule| {
            let soma_is_near =
                |neuron: usize| step.distance_to(self.neurons[neuron].soma) < SOMA_CLEARANCE;
            let wide = Capsule { radius: SOMA_CLEARANCE, ..*step };
            self.cores.touches(step) || self.cores.touches_any(&wide, soma_is_near)
        };
        Capsule::chain(way, AXON_CLEARANCE).filter(is_blocked).count()
    }

    /// Whether an axon, another soma or a bough of its own hides this one's soma from an eye.
    pub fn is_hidden(&self, index: usize, eye: Vec3) -> bool {
        let neuron = &self.neurons[index];
        let sight = Capsule::new(eye, neuron.soma.move_towards(eye, 1.4), 0.4);
        let in_model = sight.placed(&neuron.place.inverse());
        self.cores.touches(&sight)
            || self.model(index).boughs.iter().any(|bough| bough.capsule.touches(&in_model))
    }

    /// Prunes the dendrites that a camera on this way would hit, or would see crossing something.
    pub fn clear_way(&mut self, ways: &[Vec<Vec3>]) {
        let mut corridor = Space::new(self.radius);
        let steps = ways.iter().flat_map(|way| Capsule::chain(way, DENDRITE_CLEARANCE));
        steps.for_each(|step| corridor.add(step, 0));
        let mut boughs = Space::new(self.radius);
        for (index, neuron) in self.neurons.iter_mut().enumerate() {
            let model = &self.models[neuron.model];
            if corridor.touches(&Capsule::ball(neuron.soma, model.reach)) {
                prune_around(neuron, model, &corridor);
            }
            if corridor.touches(&Capsule::ball(neuron.soma, model.reach + 3.0)) {
                untangle(index, neuron, model, &self.cores, &mut boughs);
            }
        }
    }
}

fn tube(points: &[Vec3], clearance: f32, half_width: f32) -> Space {
    let mut space = Space::new(half_width);
    Capsule::chain(points, clearance).for_each(|step| space.add(step, 0));
    space
}

fn prune_around(neuron: &mut Neuron, model: &Model, corridor: &Space) {
    for strand in &model.dendrites {
        // From the tip backwards, so that the stride cannot miss the tip. A cut takes the nodes
        // that were stepped over with it.
        for node in strand.nodes.iter().rev().step_by(3) {
            let position = neuron.place.transform_point3(node.position);
            if corridor.touches(&Capsule::ball(position, node.radius)) {
                neuron.growth.prune(strand.dendrite.unwrap_or_default(), node.out - 0.25);
            }
        }
    }
}

/// Stops each dendrite short of other neurons, and claims the room for what is left of it.
fn untangle(index: usize, neuron: &mut Neuron, model: &Model, cores: &Space, boughs: &mut Space) {
    for bough in &model.boughs {
        let capsule = bough.capsule.placed(&neuron.place);
        if cores.touches_any(&capsule, |owner| owner != index) || boughs.touches(&capsule) {
            neuron.growth.prune(bough.dendrite, bough.span.0);
        }
    }
    let left =
        model.boughs.iter().filter(|bough| bough.span.0 < neuron.growth.limit(bough.dendrite));
    left.for_each(|bough| boughs.add(bough.capsule.placed(&neuron.place), index));
}

/// What is needed only while the network grows.
struct Gardener {
    network: Network,
    stream: Stream,
    corridor: Space,
    crowd: Crowd,
}

impl Gardener {
    fn plant(&mut self, count: usize, branching_chance: f32) {
        // The root stands upright on the axis that the flight circles.
        let models = &self.network.models;
        let upright = Quat::from_rotation_arc(models[0].soma.normalize(), Vec3::Y);
        self.add(Neuron::new(models, 0, upright, Vec3::NEG_Y * models[0].soma.length(), None));
        let mut tips = VecDeque::from([0]);
        while let Some(parent) = tips.pop_front() {
            let extra = (0..2).filter(|_| self.stream.chance(branching_chance)).count();
            let children = if tips.len() < FEWEST_TIPS { 2 + extra / 2 } else { 1 + extra };
            for nth in 0..children.min(count - self.network.neurons.len()) {
                // The first child is owed, however tight the place. Others need room.
                let child = self.best_child(parent, true).or_else(|| {
                    let squeezed = (nth == 0).then(|| self.best_child(parent, false))?;
                    Some(squeezed.unwrap_or_else(|| self.any_child(parent)))
                });
                let Some((dock, child)) = child else { break };
                let index = self.add(child);
                self.network.neurons[parent].docked[dock] = Some(index);
                tips.push_back(index);
            }
        }
    }

    fn add(&mut self, neuron: Neuron) -> usize {
        let Network { models, neurons, cores, .. } = &mut self.network;
        let core = &models[neuron.model].core;
        core.iter().for_each(|capsule| cores.add(capsule.placed(&neuron.place), neurons.len()));
        self.crowd.add(neuron.soma);
        neurons.push(neuron);
        neurons.len() - 1
    }

    /// The child in the emptiest place that keeps out of the flight and, if `tidy`, crosses nothing.
    fn best_child(&mut self, parent: usize, tidy: bool) -> Option<(usize, Neuron)> {
        (0..24).find_map(|_| {
            let mut options: [_; 10] = std::array::from_fn(|_| {
                let (dock, child) = self.any_child(parent);
                let overhang = (child.soma.length() - self.network.radius + 2.0).max(0.0);
                (self.crowd.at(child.soma) + 0.25 * overhang, dock, child)
            });
            options.sort_by(|a, b| a.0.total_cmp(&b.0));
            let fits = |child: &Neuron| {
                !(self.blocks_flight(child) || tidy && self.network.crosses(child, None))
            };
            options.into_iter().map(|(_, dock, child)| (dock, child)).find(|(_, child)| fits(child))
        })
    }

    fn blocks_flight(&self, neuron: &Neuron) -> bool {
        let mut core = self.network.models[neuron.model].core.iter();
        self.corridor.touches(&Capsule::ball(neuron.soma, SOMA_CLEARANCE - AXON_CLEARANCE))
            || core.any(|capsule| self.corridor.touches(&capsule.placed(&neuron.place)))
    }

    fn any_child(&mut self, parent: usize) -> (usize, Neuron) {
        let Network { models, neurons, .. } = &self.network;
        let Neuron { model, turn, soma, docked, .. } = neurons[parent];
        let first = self.stream.below(3);
        let free = (first..first + 3).map(|dock| dock % 3).find(|&dock| docked[dock].is_none());
        let dock = free.expect("a neuron has at most three children");
        let twist = Quat::from_rotation_z(self.stream.range(0.0, TAU));
        let turn = (turn * models[model].docks[dock] * twist).normalize();
        (dock, Neuron::new(models, self.stream.below(MODELS), turn, soma, Some(parent)))
    }
}

/// How many somas are near each place, blurred over a coarse lattice.
struct Crowd {
    half_width: f32,
    side: usize,
    counts: Vec<f32>,
}

impl Crowd {
    const CELL: f32 = 5.0;

    fn new(radius: f32) -> Self {
        let half_width = radius + 2.0 * Self::CELL;
        let side = (2.0 * half_width / Self::CELL) as usize + 2;
        Self { half_width, side, counts: vec![0.0; side.pow(3)] }
    }

    /// The eight lattice points around a place, each with its share.
    fn corners(&self, place: Vec3) -> [(usize, f32); 8] {
        let last = Vec3::splat(self.side as f32 - 1.001);
        let place = ((place + self.half_width) / Self::CELL).clamp(Vec3::ZERO, last);
        let cell = place.as_usizevec3();
        let high = place - cell.as_vec3();
        let shares = [1.0 - high, high];
        std::array::from_fn(|corner| {
            let (x, y, z) = (corner & 1, corner >> 1 & 1, corner >> 2);
            let index = ((cell.z + z) * self.side + cell.y + y) * self.side + cell.x + x;
            (index, shares[x].x * shares[y].y * shares[z].z)
        })
    }

    fn add(&mut self, place: Vec3) {
        self.corners(place).into_iter().for_each(|(index, share)| self.counts[index] += share);
    }

    fn at(&self, place: Vec3) -> f32 {
        self.corners(place).into_iter().map(|(index, share)| self.counts[index] * share).sum()
    }
}

#[cfg(test)]
mod tests;
