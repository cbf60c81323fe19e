//! Draws the network: the neurons, their lights, and the murk.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3};

use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{Air, DrawList, Instance, Lamp, Material, Parameters, Sprite, parameters};
use crate::mesh::Mesh;
use crate::neurons::{Network, ball};
use crate::palette::Palette;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Thought;
use crate::sets::thicket::{Pulse, Reach, Thicket};
use crate::sets::world::{Ground, Set};

/// How far the renderer's own fog lets a light be seen.
const VISIBILITY: f32 = 42.0;
/// The radius of a light that the camera is after, for each metre from the eye.
const CHASED_LIGHT: f32 = 0.1;

parameters! {
    struct Membrane for "neon/neuron" {
        murk_distance: f32,
        signal: Colour,
    }
}

parameters! {
    struct Murk for "parts/fluid" {
        deep_murk: Colour,
        bright_murk: Colour,
        lamp_side: f32,
        murk_light: f32,
    }
}

pub struct Forest {
    thicket: Thicket,
    backdrop: Arc<Mesh>,
    /// Whether the murk is lit from the left, -1, or the right, 1.
    lamp_side: f32,
}

impl Forest {
    pub fn new(seed: Seed, network: &Network) -> Self {
        Self {
            thicket: Thicket::new(network),
            backdrop: Arc::new(ball(3)),
            lamp_side: seed.stream("neuron lamp").sign(),
        }
    }
}

impl Ground for Forest {}

impl Set<Thought<'_>> for Forest {
    fn draw(&self, set: &SetContext, thought: &Thought, list: &mut DrawList) {
        let palette = set.palette();
        list.air = Air { mist: 0.012, mist_thinning: 0.0, ..set.look.night(VISIBILITY) };
        let (reach, murk, eye) = (Reach::new(list), self.murk(set, thought), list.camera.eye);
        Self::draw_lights(palette, thought, list);
        let membrane = Membrane { murk_distance: reach.far, signal: palette.accent };
        let parameters = [Parameters::from(murk), membrane.into()].concat();
        let coat = (Material::opaque("neon/neuron"), palette.hues[1], parameters);
        for neuron in self.thicket.draw(thought, &reach, coat, list) {
            let (soma, age) = (thought.network.neurons[neuron].soma, thought.flare_age(neuron));
            let flare = smooth(age, 0.0, 0.1) * decay(age, 0.3);
            if flare > 0.02 {
                let light = palette.accent * 5.0 * (flare - 0.02);
                list.lamps.push(Lamp::new(soma, 1.0, light).reaching(4.2));
            }
        }
        let around_eye =
            Affine3A::from_translation(eye) * Affine3A::from_scale(Vec3::splat(-200.0));
        let batch =
            list.add(&self.backdrop, Material::backdrop("neon/murk"), [Instance::new(around_eye)]);
        batch.with(murk);
        batch.main_pass_only = true;
        if !set.on_black {
            Self::draw_motes(palette, list);
        }
        if let Some((light, _)) = thought.chased {
            list.lamps.push(Lamp::new(light, 1.2, palette.accent * 4.0));
            // Drawn nearer than it is, so that no soma that it crosses hides it.
            let light = eye.lerp(light, 0.7);
            list.glow(light, CHASED_LIGHT * eye.distance(light), palette.accent * 5.0);
        }
    }
}

impl Forest {
    fn murk(&self, set: &SetContext, thought: &Thought) -> Murk {
        let ([main, _, deep], excitement) = (set.palette().hues, 0.85.lerp(1.15, thought.activity));
        Murk {
            deep_murk: deep * excitement,
            bright_murk: main * excitement,
            lamp_side: self.lamp_side,
            murk_light: f32::from(!set.on_black),
        }
    }

    /// Adds a glow and a lamp for each light.
    fn draw_lights(palette: &Palette, thought: &Thought, list: &mut DrawList) {
        let (network, frustum) = (thought.network, list.frustum());
        for Pulse { neuron, out, .. } in thought.pulses(list.camera.eye) {
            let length = network.model(neuron).axon_length();
            let strength = smooth(out, 0.0, 1.0) * smooth(out, length, length - 1.0);
            let position = network.along_axon(neuron, out);
            let shine = palette.accent * 5.0 * strength;
            list.lamps.push(Lamp::new(position, 0.6, shine).reaching(3.2));
            if strength > 0.0 && frustum.sees(position, 2.0) {
                let colour = palette.accent * strength;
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
    }

    /// Specks adrift in a cube that keeps ahead of the camera. They belong to the world, not to the lens.
    fn draw_motes(palette: &Palette, list: &mut DrawList) {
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
            let colour = palette.hues[1] * (2.2 * shown * speck / (speck + 2.0 * blur));
            list.glow(position, speck + blur, colour);
        }
    }
}
