//! Under the hill: the network as roots and fungal threads among stones, in shafts of daylight.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::detailed::Detailed;
use super::noise::Noise;
use crate::camera::{Location, Obstacle, Role, Sight};
use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{Air, DrawList, Instance, Lamp, Material, Parameters, parameters};
use crate::mesh::Mesh;
use crate::neurons::{Network, ball};
use crate::seed::{Seed, Stream};
use crate::sets::action::Thought;
use crate::sets::thicket::{Pulse, Reach, Thicket};
use crate::sets::world::{Ground, Set};
use crate::sets::{SetContext, particles};
use crate::storyboard::SceneName;

/// Towards the cracks that the day comes through. They lie on a lattice this many metres wide.
const DAYLIGHT: Vec3 = Vec3::new(0.28, 0.96, 0.0);
const CRACKS_APART: f32 = 9.0;
/// In metres: the radii that a stone may have, and how far it keeps from a soma and from the flight.
const STONE_RADII: [f32; 2] = [0.7, 2.6];
const SOMA_ROOM: f32 = 0.8;
const FLIGHT_ROOM: f32 = 1.8;
/// Seconds in which the day breaks in at the end.
const BREAKING_OUT: f32 = 1.4;

parameters! {
    struct Gloom for "parts/terraces_gloom" {
        gloom_distance: f32,
        breakout: f32,
        moss: Colour,
        sap: Colour,
        gloom_light: f32,
    }
}

pub struct Roots {
    thicket: Thicket,
    stone: Detailed,
    stones: Vec<(Obstacle, Quat)>,
    backdrop: Arc<Mesh>,
}

impl Roots {
    pub fn new(seed: Seed, network: &Network) -> Self {
        let (mut luck, flight) = (seed.stream("stones"), network.flight.points());
        let somas = || network.neurons.iter().map(|neuron| neuron.soma);
        let stone_beside = |soma: Vec3| {
            let centre = soma + luck.direction() * luck.range(2.0, 4.0);
            let gap = |nearest: f32, point: Vec3| nearest.min(point.distance_squared(centre));
            let room = (somas().fold(f32::MAX, gap).sqrt() - SOMA_ROOM)
                .min(flight.iter().copied().fold(f32::MAX, gap).sqrt() - FLIGHT_ROOM);
            let radius = room.min(luck.range(STONE_RADII[0], STONE_RADII[1]));
            let turn = Quat::from_scaled_axis(3.0 * luck.direction());
            (radius > STONE_RADII[0]).then_some((Obstacle::ball(centre, radius), turn))
        };
        Self {
            thicket: Thicket::new(network),
            stones: somas().step_by(2).filter_map(stone_beside).collect(),
            stone: Detailed::new(|detail| stone(detail.pick(10, 4), &mut seed.stream("stone"))),
            backdrop: Arc::new(ball(3)),
        }
    }

    fn draw_stones(&self, far: f32, gloom: Gloom, list: &mut DrawList) {
        let (eye, frustum) = (list.camera.eye, list.frustum());
        let seen = self.stones.iter().filter(|(stone, _)| {
            stone.from.distance(eye) < far + stone.radius && frustum.sees(stone.from, stone.radius)
        });
        let stones = seen.map(|&(Obstacle { from, radius, .. }, turn)| {
            Affine3A::from_scale_rotation_translation(Vec3::splat(radius), turn, from)
        });
        let round_the_eye =
            Affine3A::from_translation(eye) * Affine3A::from_scale(Vec3::splat(-200.0));
        let mesh = self.stone.at(list.quality);
        list.add(mesh, Material::opaque("terraces/cavern"), stones.map(Instance::new)).with(gloom);
        list.add(
            &self.backdrop,
            Material::backdrop("terraces/cavern"),
            [Instance::new(round_the_eye)],
        )
        .with(gloom);
    }
}

/// A ball of radius 1 with flakes knocked off it.
fn stone(squares: usize, luck: &mut Stream) -> Mesh {
    let flakes: Vec<_> = (0..22).map(|_| (luck.direction(), luck.range(0.6, 0.9))).collect();
    let (mut mesh, noise) = (ball(squares), Noise::new(Seed(luck.below(1000) as u64)));
    for vertex in &mut mesh.vertices {
        // A high power blends the nearest flakes only, which leaves worn edges.
        let (way, mut sum, mut normal) = (vertex.normal, 1.0, vertex.normal);
        for &(face, depth) in &flakes {
            let weight = (way.dot(face).max(0.0) / depth).powi(24);
            (sum, normal) = (sum + weight, normal + face * weight);
        }
        let radius = libm::powf(sum, -1.0 / 24.0) + 0.03 * noise.solid(way, Vec3::splat(0.3));
        (vertex.position, vertex.normal) = (way * radius, normal.normalize());
    }
    mesh
}

impl Ground for Roots {
    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let stones =
            || self.stones.iter().map(|&(it, _)| Obstacle { radius: it.radius + 0.3, ..it });
        scene.obstruction(role, path) + 2.0 * Sight::mean(path, |sight| sight.past(stones()))
    }
}

impl Set<Thought<'_>> for Roots {
    fn draw(&self, set: &SetContext, thought: &Thought, list: &mut DrawList) {
        let (palette, reach) = (set.palette(), Reach::new(list));
        let [moss, day, _] = palette.hues;
        // The endless flight never gets out.
        let left = set.role.map_or(f32::MAX, |_| -set.since(SceneName::Walls, "first-light"));
        let breakout = smooth(left, BREAKING_OUT, -0.2);
        list.air = Air {
            sun: DAYLIGHT,
            sunlight: day * 5.0,
            zenith: palette.mist,
            horizon: palette.chill,
            haze: day * 0.1,
            fill: palette.mist * 0.55,
            bounce: day * 0.08,
            fog: 1.0 / reach.far,
            mist: 0.012,
            ..Air::default()
        };
        let sap = palette.accent.mix(day, 0.4);
        let gloom = Gloom {
            gloom_distance: reach.far,
            breakout,
            moss,
            sap,
            gloom_light: f32::from(!set.on_black),
        };
        if !set.on_black {
            self.draw_stones(reach.far, gloom, list);
        }
        let coat = (Material::opaque("terraces/root"), palette.pale, Parameters::from(gloom));
        for neuron in self.thicket.draw(thought, &reach, coat, list) {
            let (soma, age) = (thought.network.neurons[neuron].soma, thought.flare_age(neuron));
            let flare = smooth(age, 0.0, 0.1) * decay(age, 0.3);
            if flare > 0.02 {
                list.lamps.push(Lamp::new(soma, 1.1, sap * 6.0 * (flare - 0.02)).reaching(4.5));
            }
        }
        light_the_sap(thought, sap, list);
        let_in_the_day(day * (1.0 + 3.0 * breakout), list);
        if !set.on_black {
            particles::dust(list, day * 2.2, 12.0);
        }
    }
}

fn light_the_sap(thought: &Thought, sap: Colour, list: &mut DrawList) {
    let eye = list.camera.eye;
    for Pulse { neuron, out, .. } in thought.pulses(eye) {
        let length = thought.network.model(neuron).axon_length();
        let strength = smooth(out, 0.0, 1.0) * smooth(out, length, length - 1.0);
        let position = thought.network.along_axon(neuron, out);
        list.lamps.push(Lamp::new(position, 0.7, sap * 5.0 * strength).reaching(3.2));
        list.glow(position, 0.3, sap * 3.0 * strength);
    }
    if let Some((light, _)) = thought.chased {
        // Drawn nearer than it is, so that nothing that it passes through hides it.
        let nearer = eye.lerp(light, 0.7);
        list.glow(nearer, 0.07 * eye.distance(nearer), sap * 5.0);
    }
}

/// Each shaft is a spotlight. It slides along its own line to stay above the camera.
fn let_in_the_day(light: Colour, list: &mut DrawList) {
    const THROW: f32 = 16.0;
    let middle = list.camera.eye + list.camera.forward() * 9.0;
    let slid = DAYLIGHT * middle.y / DAYLIGHT.y;
    let nearest = ((middle - slid).xz() / CRACKS_APART).round();
    for step in (0..9_i8).map(|step| Vec2::new((step % 3 - 1).into(), (step / 3 - 1).into())) {
        let cell = (nearest + step).as_i64vec2();
        let mut luck = Seed(cell.x as u64).nth(cell.y as u64).stream("crack");
        let on_lattice = Vec3::new(cell.x as f32, 0.0, cell.y as f32) * CRACKS_APART + slid;
        let shown = smooth((on_lattice - middle).abs().max_element() / CRACKS_APART, 1.5, 1.0);
        let pool = on_lattice + luck.in_cube().with_y(0.0) * 0.4 * CRACKS_APART;
        let shaft =
            Lamp::spot(pool + DAYLIGHT * THROW, pool, luck.range(0.7, 1.7), light * 3.0 * shown);
        // From inside, a shaft is only a veil.
        let from_the_eye = (pool - list.camera.eye).reject_from(DAYLIGHT).length();
        list.lamps.push(shaft.in_mist(2.4 * smooth(from_the_eye, 1.0, 7.0)));
    }
}
