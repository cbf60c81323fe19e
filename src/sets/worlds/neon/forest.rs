//! Draws the network: the neurons in view at the detail they need, their lights, and the murk.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3, Vec4};

use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{Air, DrawList, Instance, Lamp, Material, Sprite, parameters};
use crate::mesh::Mesh;
use crate::neurons::{DETAILS, Heading, Network, Signals, ball, skin};
use crate::palette::Palette;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Thought;
use crate::sets::world::{Ground, Set};
use crate::site::Look;

/// How far the renderer's own fog lets a light be seen.
const VISIBILITY: f32 = 42.0;
/// The radius of a light that the camera is after, for each metre from the eye.
const CHASED_LIGHT: f32 = 0.1;
/// The age of a soma's last flare when it has never had one.
const LONG_AGO: f32 = 100.0;

parameters! {
    struct Membrane for "neuron" {
        soma: Vec3,
        thinning: f32,
        murk_distance: f32,
        signal: Colour,
    }
}

parameters! {
    struct Murk for "parts/fluid" {
        deep_murk: Colour,
        bright_murk: Colour,
        lamp_side: f32,
    }
}

/// How much of the forest a quality can afford.
struct Reach {
    /// Where everything has melted into the murk.
    far: f32,
    /// The gauge of twig that is drawn in, for each metre from the eye.
    thinning: f32,
    finest_level: usize,
}

impl Reach {
    fn new(list: &DrawList) -> Self {
        let (far, thinning, finest_level) =
            list.quality.pick((25.0, 0.003, 1), (36.0, 0.0016, 0), (42.0, 0.0011, 0));
        Self { far, thinning, finest_level }
    }

    /// The coarsest level that lacks only twigs which the shader has already drawn in.
    fn level(&self, distance: f32) -> usize {
        let level = DETAILS.iter().rposition(|detail| detail.finest <= distance * self.thinning);
        level.unwrap_or(0).max(self.finest_level)
    }
}

pub struct Forest {
    /// Each model at each level of detail.
    meshes: Vec<[Arc<Mesh>; DETAILS.len()]>,
    backdrop: Arc<Mesh>,
    palette: Palette,
    air: Air,
    /// Whether the murk is lit from the left, -1, or the right, 1.
    lamp_side: f32,
}

impl Forest {
    pub fn new(seed: Seed, network: &Network, look: &Look) -> Self {
        let levels = |model| DETAILS.map(|detail| Arc::new(skin(model, &detail)));
        Self {
            meshes: network.models.iter().map(levels).collect(),
            backdrop: Arc::new(ball(3)),
            palette: look.palette.clone(),
            air: Air { mist: 0.012, mist_thinning: 0.0, ..look.night(VISIBILITY) },
            lamp_side: seed.stream("neuron lamp").sign(),
        }
    }
}

impl Ground for Forest {}

impl Set<Thought<'_>> for Forest {
    fn draw(&self, _set: &SetContext, thought: &Thought, list: &mut DrawList) {
        let Thought { network, signals, .. } = *thought;
        list.air = self.air;
        let (reach, murk) = (Reach::new(list), self.murk(thought));
        let pulses = self.draw_lights(network, signals, thought, list);
        let (eye, frustum) = (list.camera.eye, list.frustum());
        let mut copies: Vec<[Vec<Instance>; DETAILS.len()]> =
            vec![Default::default(); self.meshes.len()];
        for (index, neuron) in network.neurons.iter().enumerate() {
            let (model, origin) = (network.model(index), neuron.place.translation.to_vec3());
            let (distance, axon) = (neuron.soma.distance(eye), neuron.soma.midpoint(origin));
            let in_view = distance.min(origin.distance(eye)) < reach.far
                && (frustum.sees(neuron.soma, model.reach + 0.2)
                    || frustum.sees(axon, 0.5 * model.axon_length()));
            if !in_view {
                continue;
            }
            let mut age =
                signals.flared[index].map_or(LONG_AGO, |tick| thought.at.since(tick).min(LONG_AGO));
            if let Some((_, glow)) = thought.newborn.filter(|&(newborn, _)| newborn == index) {
                age = age.min(if glow > 0.0 { 0.12 + 2.0 * (1.0 - glow) } else { LONG_AGO });
            }
            let flare = smooth(age, 0.0, 0.1) * decay(age, 0.3);
            if flare > 0.02 {
                list.lamps.push(
                    Lamp::new(neuron.soma, 1.0, self.palette.accent * 5.0 * (flare - 0.02))
                        .reaching(4.2),
                );
            }
            let instance = Instance::new(neuron.place)
                .tinted(self.palette.hues[1])
                .glowing(age)
                .with_data(Vec3::from(pulses[index]).extend(neuron.growth.packed()), Vec4::ZERO);
            copies[neuron.model][reach.level(distance)].push(instance);
        }

        // The renderer starts with the last batch, so the near levels go in last.
        for level in (0..DETAILS.len()).rev() {
            for (model, copies) in
                copies.iter().enumerate().filter(|(_, all)| !all[level].is_empty())
            {
                let instances = copies[level].iter().copied();
                let batch =
                    list.add(&self.meshes[model][level], Material::opaque("neuron"), instances);
                batch.with(murk).with(Membrane {
                    soma: network.models[model].soma,
                    thinning: reach.thinning,
                    murk_distance: reach.far,
                    signal: self.palette.accent,
                });
                batch.main_pass_only = true;
            }
        }
        let around_eye =
            Affine3A::from_translation(eye) * Affine3A::from_scale(Vec3::splat(-200.0));
        let batch =
            list.add(&self.backdrop, Material::backdrop("murk"), [Instance::new(around_eye)]);
        batch.with(murk);
        batch.main_pass_only = true;
        self.draw_motes(list);
        if let Some((light, _)) = thought.chased {
            list.lamps.push(Lamp::new(light, 1.2, self.palette.accent * 4.0));
            // Drawn nearer than it is, so that no soma that it crosses hides it.
            let light = eye.lerp(light, 0.7);
            list.glow(light, CHASED_LIGHT * eye.distance(light), self.palette.accent * 5.0);
        }
    }
}

impl Forest {
    fn murk(&self, thought: &Thought) -> Murk {
        let ([main, _, deep], excitement) = (self.palette.hues, 0.85.lerp(1.15, thought.activity));
        Murk {
            deep_murk: deep * excitement,
            bright_murk: main * excitement,
            lamp_side: self.lamp_side,
        }
    }

    /// Adds a glow and a lamp for each light. Returns up to three pulses for each neuron, as the
    /// shader reads them.
    fn draw_lights(
        &self,
        network: &Network,
        signals: &Signals,
        thought: &Thought,
        list: &mut DrawList,
    ) -> Vec<[f32; 3]> {
        let (eye, frustum) = (list.camera.eye, list.frustum());
        let mut pulses = vec![[0.0; 3]; network.neurons.len()];
        let chased = thought
            .chased
            .iter()
            .flat_map(|chased| &chased.1)
            .map(|&(neuron, out)| (neuron, Heading::Down, out));
        let running = signals
            .lights
            .iter()
            .map(|light| (light.neuron, light.heading, light.out(thought.at.blend)));
        for (neuron, heading, out) in chased.chain(running) {
            let length = network.model(neuron).axon_length();
            if !(-5.0..length + 5.0).contains(&out)
                || network.neurons[neuron].soma.distance(eye) > 1.2 * VISIBILITY
            {
                continue;
            }
            let sign = if heading == Heading::Up { 1.0 } else { -1.0 };
            if let Some(free) = pulses[neuron].iter_mut().find(|pulse| **pulse == 0.0) {
                *free = sign * (out + 10.0);
            }
            let strength = smooth(out, 0.0, 1.0) * smooth(out, length, length - 1.0);
            let position = network.along_axon(neuron, out);
            let shine = self.palette.accent * 5.0 * strength;
            list.lamps.push(Lamp::new(position, 0.6, shine).reaching(3.2));
            if strength > 0.0 && frustum.sees(position, 2.0) {
                let colour = self.palette.accent * strength;
                let streak = (network.along_axon(neuron, out + 0.15) - position) * 1.5;
                list.glows.push(Sprite {
                    position,
                    radius: 0.36,
                    colour: colour * 6.0,
                    opacity: 1.0,
                    streak,
                });
            }
        }
        pulses
    }

    /// Specks adrift in a cube that keeps ahead of the camera. They belong to the world, not to the lens.
    fn draw_motes(&self, list: &mut DrawList) {
        const SPAN: f32 = 13.0;
        let centre = list.camera.eye + list.camera.forward() * SPAN * 0.45;
        let mut stream = Seed(0).stream("motes");
        for _ in 0..list.quality.pick(200, 450, 700) {
            let (home, sway, size) = (stream.in_cube(), stream.in_cube(), stream.unit());
            let phase = list.time * 0.35 + 40.0 * size;
            let drift = sway * libm::sinf(phase) * 0.03;
            let within = (home + drift - centre / SPAN).fract_gl() - 0.5;
            let position = centre + within * SPAN;
            // Out of focus, a speck spreads its light over a wider disc.
            let focus = list.camera.eye.distance(list.camera.target);
            let blur =
                0.018 * list.camera.aperture * (position.distance(list.camera.eye) - focus).abs();
            let speck = 0.014 + 0.035 * size * size * size;
            let shown = smooth(within.abs().max_element(), 0.5, 0.38);
            let colour = self.palette.hues[1] * (2.2 * shown * speck / (speck + 2.0 * blur));
            list.glow(position, speck + blur, colour);
        }
    }
}
