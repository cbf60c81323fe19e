//! The network as chandeliers of blown glass, high in the nave. Its signals are flames inside them.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::candles::CORONA;
use super::light::FLAME;
use super::nave::Nave;
use crate::camera::{Location, Role, Sight};
use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{DrawList, Instance, Lamp, Material, Sprite, parameters};
use crate::mesh::shapes::{Detail, Kit, lathe};
use crate::mesh::{Finish, Mesh};
use crate::neurons::Network;
use crate::sets::SetContext;
use crate::sets::action::Thought;
use crate::sets::thicket::{Pulse, Reach, Thicket};
use crate::sets::world::{Ground, Set};

const BLOWN: Material = Material::opaque("glass/blown");
/// From a soma to the hoop that hangs round it, and that hoop's radius.
const HOOP: (Vec3, f32) = (Vec3::new(0.0, -0.55, 0.0), 1.05);

parameters! {
    struct Blown for "glass/blown" {
        farthest: f32,
    }
}

/// The drops of glass under a hoop. The shader takes them for parts of a soma.
static DROPS: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    const DROP: [[f32; 2]; 5] =
        [[0.0, -0.3], [0.04, -0.27], [0.05, -0.22], [0.012, -0.08], [0.004, 0.0]];
    let mut kit = Kit::new(Detail::Near);
    for index in 0..12_u8 {
        let length = if index % 2 == 0 { 1.6 } else { 1.0 };
        let drop = lathe(&DROP).stretched(1.0, length, 1.0).at(1.0, 0.0, 0.0);
        kit.put(Finish::BLANK, drop.turned(TAU * (f32::from(index) + 0.5) / 12.0));
    }
    kit.mesh.vertices.iter_mut().for_each(|vertex| vertex.data = [2.0, 1.0, -1.0, 0.0]);
    Arc::new(kit.mesh)
});

pub struct Chandeliers {
    nave: Nave,
    thicket: Thicket,
}

impl Chandeliers {
    pub fn new(nave: Nave, network: &Network) -> Self {
        Self { nave, thicket: Thicket::new(network) }
    }
}

impl Ground for Chandeliers {
    /// Glass is at its best against the great window.
    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let from_the_window =
            |sight: &Sight| 1.0 + (sight.subject.centre - sight.eye).normalize_or_zero().z;
        scene.obstruction(role, path) + 0.45 * Sight::mean(path, from_the_window)
    }
}

impl Set<Thought<'_>> for Chandeliers {
    fn draw(&self, set: &SetContext, thought: &Thought, list: &mut DrawList) {
        self.nave.draw(set, list);
        let eye = list.camera.eye;
        // They thin out early, so that the nave shows between them.
        let mut reach = Reach { far: list.quality.pick(15.0, 22.0, 23.0), ..Reach::new(list) };
        // At low quality the nave leaves them fewer triangles than other worlds do.
        reach.thinning *= list.quality.pick(1.5, 1.0, 1.0);
        let somas = |neuron: usize| thought.network.neurons[neuron].soma;
        let first = list.batches.len();
        let seen = self.thicket.draw(thought, &reach, (BLOWN, Colour::WHITE, Vec::new()), list);

        let nearest = list.quality.pick(8.0, 17.0, 18.0);
        let hoop = |&neuron: &usize| {
            // A hoop shrinks away into its soma, and does not pop.
            let size = HOOP.1 * smooth(somas(neuron).distance(eye), nearest, nearest - 3.0);
            let turn = Quat::from_rotation_y(neuron as f32 + 0.1 * list.time);
            (size > 0.0).then(|| {
                Affine3A::from_scale_rotation_translation(
                    Vec3::splat(size),
                    turn,
                    somas(neuron) + HOOP.0,
                )
            })
        };
        let hoops: Vec<Affine3A> = seen.iter().filter_map(hoop).collect();
        let drops = hoops
            .iter()
            .map(|&hoop| Instance::new(hoop).glowing(99.0).with_data(Vec4::ZERO, Vec4::Y));
        list.add(&DROPS, BLOWN, drops).main_pass_only = true;
        for batch in &mut list.batches[first..] {
            self.nave.shine_on(set, batch).with(Blown { farthest: reach.far }).refracts = true;
        }
        self.nave.draw_candles(set, &CORONA, hoops.into_iter(), list);

        for neuron in seen {
            let age = thought.flare_age(neuron);
            let flare = smooth(age, 0.0, 0.1) * decay(age, 0.35);
            if flare > 0.02 {
                list.lamps.push(
                    Lamp::new(somas(neuron), 1.0, FLAME * 9.0 * (flare - 0.02)).reaching(4.2),
                );
            }
        }
        draw_flames(thought, reach.far, list);
    }
}

fn draw_flames(thought: &Thought, farthest: f32, list: &mut DrawList) {
    let (network, eye) = (thought.network, list.camera.eye);
    for Pulse { neuron, out, .. } in thought.pulses(eye) {
        let (length, position) =
            (network.model(neuron).axon_length(), network.along_axon(neuron, out));
        let strength = smooth(out, 0.0, 1.0)
            * smooth(out, length, length - 1.0)
            * smooth(position.distance(eye), 1.4 * farthest, farthest);
        if strength > 0.0 {
            list.lamps.push(Lamp::new(position, 0.6, FLAME * 4.0 * strength).reaching(3.0));
            let streak = network.along_axon(neuron, out + 0.2) - position;
            list.glows.push(Sprite {
                position,
                radius: 0.3,
                colour: FLAME * 4.0,
                opacity: strength,
                streak,
            });
        }
    }
    if let Some((flame, _)) = thought.chased {
        list.lamps.push(Lamp::new(flame, 1.1, FLAME * 6.0));
        // Drawn nearer than it is, so that no soma that it crosses hides it.
        let flame = eye.lerp(flame, 0.7);
        list.glow(flame, 0.09 * eye.distance(flame), FLAME * 4.0);
    }
}
