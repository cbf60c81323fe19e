//! An old anatomical plate that one can fly into. Signals are drops of pigment, which run and bloom.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::desk::{self, SUN, Studio};
use super::stains::{self, Note, Stain};
use crate::colour::Colour;
use crate::curve::{ease_out, smooth};
use crate::draw::{Air, Camera, DrawList, Material, parameters};
use crate::neurons::Network;
use crate::sets::SetContext;
use crate::sets::action::Thought;
use crate::sets::thicket::{Pulse, Reach, Thicket};
use crate::sets::world::{Ground, Set};

/// Seconds for which a bloom spreads and dries, and how wide it gets in metres.
const BLOOMING: f32 = 2.6;
const BLOOM_RADIUS: f32 = 2.1;
/// Nothing blooms or is labelled beyond these distances.
const FARTHEST_BLOOM: f32 = 20.0;
const FARTHEST_LABEL: f32 = 10.0;
const LABELS: [&str; 8] = [
    "a. hunch",
    "b. whim",
    "c. taste",
    "d. notion",
    "e. porch",
    "f. ego",
    "g. doubt (vestigial)",
    "h. budget",
];

parameters! {
    struct Sheet for "parts/paper_plate" {
        plate_ahead: Vec3,
        plate_right: Vec3,
    }
}

parameters! {
    struct Inking for "paper/cell" {
        fading_distance: f32,
        is_negative: f32,
        first_wash: Colour,
        second_wash: Colour,
    }
}

pub struct Plate {
    thicket: Thicket,
    labels: [Note; LABELS.len()],
}

impl Plate {
    pub fn new(network: &Network) -> Self {
        Self { thicket: Thicket::new(network), labels: LABELS.map(Note::new) }
    }

    fn draw_labels(
        &self,
        set: &SetContext,
        thought: &Thought,
        seen: &[usize],
        list: &mut DrawList,
    ) {
        let camera = list.camera;
        for &neuron in seen {
            let soma = thought.network.neurons[neuron].soma;
            let away = soma.distance(camera.eye);
            let shown = smooth(away, FARTHEST_LABEL, 0.7 * FARTHEST_LABEL);
            let beside = soma + camera.right() * 0.95 - camera.up() * 0.5;
            let at = beside.move_towards(camera.eye, 0.8);
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::splat(0.05 * away * camera.half_extent(list.aspect).y + 0.04),
                facing(&camera),
                at,
            );
            self.labels[neuron % LABELS.len()].draw(place, desk::ink(set), shown, list);
        }
    }
}

/// Turns +z to the camera.
fn facing(camera: &Camera) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(camera.right(), camera.up(), -camera.forward()))
}

impl Ground for Plate {}

impl Set<Thought<'_>> for Plate {
    fn draw(&self, set: &SetContext, thought: &Thought, list: &mut DrawList) {
        let (palette, reach) = (set.palette(), Reach::new(list));
        // A drawing is sharp all over. Its depth is in the weight of its lines.
        (list.camera.aperture, list.lens.flare) = (0.0, 0.0);
        list.air = Air { sun: SUN, daylight: 1.0, ..Air::default() };
        let inking = Inking {
            fading_distance: reach.far,
            is_negative: f32::from(set.on_black),
            first_wash: palette.hues[1],
            second_wash: palette.hues[0].mix(palette.pale, 0.3),
        };
        let coat = (Material::opaque("paper/cell"), Colour::WHITE, inking.into());
        let seen = self.thicket.draw(thought, &reach, coat, list);
        draw_pigment(set, thought, &seen, list);
        self.draw_labels(set, thought, &seen, list);
        desk::around_the_eye("paper/plate", list);

        let turn = Quat::from_rotation_y(set.view.bearing)
            * Quat::from_rotation_x(set.view.ceiling - set.view.height / 2.0);
        let sheet = Sheet { plate_ahead: turn * Vec3::NEG_Z, plate_right: turn * Vec3::X };
        for batch in &mut list.batches {
            batch.with(sheet).with(Studio::new(palette, 0.0));
        }
    }
}

fn draw_pigment(set: &SetContext, thought: &Thought, seen: &[usize], list: &mut DrawList) {
    let (palette, network, eye) = (set.palette(), thought.network, list.camera.eye);
    let turn = facing(&list.camera) * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    let shown = |at: Vec3| smooth(at.distance(eye), FARTHEST_BLOOM, 0.4 * FARTHEST_BLOOM);
    let bloom = |&neuron: &usize| {
        let (soma, age) = (network.neurons[neuron].soma, thought.flare_age(neuron));
        let colour = [palette.accent, palette.hues[1], palette.hues[0]][neuron % 3];
        let radius = BLOOM_RADIUS * ease_out(0.15 + age / BLOOMING);
        let behind = soma.move_towards(eye, -0.9);
        let strength = 0.8 * smooth(age, 0.0, 0.2) * smooth(age, BLOOMING, 0.3) * shown(soma);
        Stain { turn, strength, ..Stain::new(behind, radius, colour, neuron as f32) }
    };
    let drop = |at: Vec3, radius: f32, grain: usize| {
        let stain =
            Stain::new(at.move_towards(eye, 0.3), radius, palette.accent * 0.8, grain as f32);
        Stain { turn, ragged: 0.3, strength: shown(at), ..stain }
    };
    let running = thought.pulses(eye).map(|Pulse { neuron, out, .. }| {
        let length = network.model(neuron).axon_length();
        let size = smooth(out, 0.3, 1.2) * smooth(out, length, length - 1.0);
        drop(network.along_axon(neuron, out), 0.2 * size, neuron)
    });
    // The one that the camera is after is drawn nearer than it is, so that no soma hides it.
    let chased = thought.chased.iter().map(|&(at, _)| drop(eye.lerp(at, 0.7), 0.2, 0));
    let mut all: Vec<Stain> = seen.iter().map(bloom).chain(running).chain(chased).collect();
    all.retain(|stain| stain.strength * stain.radius > 0.0);
    let depth = |stain: &Stain| (stain.at - eye).dot(list.camera.forward());
    all.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    stains::draw(all, list);
}
