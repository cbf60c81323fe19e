//! What every world needs to draw the network: the neurons in view at the detail they need, and
//! where their signals are. A material for them uses `parts/neuron.glsl`.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::action::Thought;
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, Parameters, parameters};
use crate::mesh::Mesh;
use crate::neurons::{DETAILS, Heading, Network, Neuron, skin};

/// Signals further from the eye than this are left out.
const FARTHEST_SIGNAL: f32 = 50.4;
/// The age of a soma's last flare when it has never had one.
const LONG_AGO: f32 = 100.0;

parameters! {
    struct Anatomy for "parts/neuron" {
        soma: Vec3,
        thinning: f32,
    }
}

/// How much of the network a quality can afford.
pub struct Reach {
    /// Where everything must have faded away.
    pub far: f32,
    /// The gauge of twig that is drawn in, for each metre from the eye.
    pub thinning: f32,
    pub finest_level: usize,
    /// What is left of the budget is for the world around them.
    pub most_triangles: usize,
}

impl Reach {
    pub fn new(list: &DrawList) -> Self {
        let (far, thinning, finest_level) =
            list.quality.pick((25.0, 0.003, 1), (36.0, 0.0016, 0), (42.0, 0.0011, 0));
        let most_triangles = list.quality.pick(125_000, usize::MAX, usize::MAX);
        Self { far, thinning, finest_level, most_triangles }
    }

    /// The coarsest level that lacks only twigs which the shader has already drawn in.
    fn level(&self, distance: f32) -> usize {
        let level = DETAILS.iter().rposition(|detail| detail.finest <= distance * self.thinning);
        level.unwrap_or(0).max(self.finest_level)
    }
}

/// A signal on a neuron's axon, `out` metres from the soma.
pub struct Pulse {
    pub neuron: usize,
    pub heading: Heading,
    pub out: f32,
}

impl Thought<'_> {
    /// The signals that are near enough to see, the chased one first.
    pub fn pulses(&self, eye: Vec3) -> impl Iterator<Item = Pulse> {
        let chased = self.chased.iter().flat_map(|chased| &chased.1);
        let chased = chased.map(|&(neuron, out)| Pulse { neuron, heading: Heading::Down, out });
        let running = self.signals.lights.iter().map(|light| Pulse {
            neuron: light.neuron,
            heading: light.heading,
            out: light.out(self.at.blend),
        });
        chased.chain(running).filter(move |&Pulse { neuron, out, .. }| {
            (-5.0..self.network.model(neuron).axon_length() + 5.0).contains(&out)
                && self.network.neurons[neuron].soma.distance(eye) <= FARTHEST_SIGNAL
        })
    }

    /// Seconds since a soma flared.
    pub fn flare_age(&self, neuron: usize) -> f32 {
        let age = self.signals.flared[neuron].map_or(LONG_AGO, |tick| self.at.since(tick));
        match self.newborn {
            Some((newborn, glow)) if newborn == neuron && glow > 0.0 => {
                age.min(0.12 + 2.0 * (1.0 - glow))
            }
            _ => age.min(LONG_AGO),
        }
    }
}

/// Each model at each level of detail.
pub struct Thicket(Vec<[Arc<Mesh>; DETAILS.len()]>);

impl Thicket {
    pub fn new(network: &Network) -> Self {
        let levels = |model| DETAILS.map(|detail| Arc::new(skin(model, &detail)));
        Self(network.models.iter().map(levels).collect())
    }

    /// Draws the neurons in view, and says which they are. An instance's glow is the age of its last
    /// flare, and its second data starts with its number.
    pub fn draw(
        &self,
        thought: &Thought,
        reach: &Reach,
        (material, colour, parameters): (Material, Colour, Parameters),
        list: &mut DrawList,
    ) -> Vec<usize> {
        let (network, eye, frustum) = (thought.network, list.camera.eye, list.frustum());
        let (pulses, mut seen) = (packed_pulses(thought, eye), Vec::new());
        let mut copies: Vec<[Vec<Instance>; DETAILS.len()]> =
            vec![Default::default(); self.0.len()];
        let in_view = |(index, neuron): (usize, &Neuron)| {
            let (model, origin) = (network.model(index), neuron.place.translation.to_vec3());
            let (distance, axon) = (neuron.soma.distance(eye), neuron.soma.midpoint(origin));
            let is_seen = distance.min(origin.distance(eye)) < reach.far
                && (frustum.sees(neuron.soma, model.reach + 0.2)
                    || frustum.sees(axon, 0.5 * model.axon_length()));
            is_seen.then_some((index, distance))
        };
        let in_view: Vec<_> = network.neurons.iter().enumerate().filter_map(in_view).collect();
        let cutoff = self.affordable(network, reach, in_view.clone());
        for (index, distance) in in_view.into_iter().filter(|it| it.1 < cutoff) {
            let neuron = &network.neurons[index];
            let state = Vec3::from(pulses[index]).extend(neuron.growth.packed());
            let instance = Instance::new(neuron.place)
                .tinted(colour)
                .glowing(thought.flare_age(index))
                .with_data(state, Vec4::X * index as f32);
            copies[neuron.model][reach.level(distance)].push(instance);
            seen.push(index);
        }

        // The renderer starts with the last batch, so the near levels go in last.
        for level in (0..DETAILS.len()).rev() {
            for (model, copies) in
                copies.iter().enumerate().filter(|(_, all)| !all[level].is_empty())
            {
                let anatomy =
                    Anatomy { soma: network.models[model].soma, thinning: reach.thinning };
                let batch = list.add(&self.0[model][level], material, copies[level].clone());
                batch.with(anatomy).with(parameters.clone()).main_pass_only = true;
            }
        }
        seen
    }

    /// The distance at which these neurons have used up their triangles. The farthest are faintest.
    fn affordable(&self, network: &Network, reach: &Reach, mut neurons: Vec<(usize, f32)>) -> f32 {
        neurons.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut spent = 0;
        let is_too_many = |&(index, distance): &(usize, f32)| {
            spent += self.0[network.neurons[index].model][reach.level(distance)].indices.len() / 3;
            spent > reach.most_triangles
        };
        neurons.into_iter().find(is_too_many).map_or(f32::MAX, |(_, distance)| distance)
    }
}

/// Up to three pulses for each neuron, as the shader reads them.
fn packed_pulses(thought: &Thought, eye: Vec3) -> Vec<[f32; 3]> {
    let mut packed = vec![[0.0; 3]; thought.network.neurons.len()];
    for Pulse { neuron, heading, out } in thought.pulses(eye) {
        let sign = if heading == Heading::Up { 1.0 } else { -1.0 };
        if let Some(free) = packed[neuron].iter_mut().find(|pulse| **pulse == 0.0) {
            *free = sign * (out + 10.0);
        }
    }
    packed
}
