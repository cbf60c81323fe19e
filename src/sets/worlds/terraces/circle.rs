//! A stone circle in a pool, on a summit above the clouds. The error is lightning, and then we dive.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::birds;
use super::country::Country;
use super::crag::{self, Crag, ROCK, Stone};
use super::dawn::Dawn;
use super::detailed::Detailed;
use super::noise::Noise;
use super::trees::{self, Wood};
use super::vines::Vines;
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::colour::Colour;
use crate::curve::{decay, ramp, smooth};
use crate::draw::{DrawList, Instance, Lamp, Quality};
use crate::mesh::Mesh;
use crate::rigid::Place;
use crate::seed::{Seed, Stream};
use crate::sets::action::{Model, Specimen, Study};
use crate::sets::world::{Ground, Set};
use crate::sets::worlds::Film;
use crate::sets::{SetContext, beam, ranks};
use crate::site::BLOCKS;
use crate::storyboard::SceneName;
use crate::time::SceneTime;

/// In metres: the radii of the summit and of the circle, the height of its uprights, and how far
/// below the cloud lies.
const SUMMIT: f32 = 20.5;
const CIRCLE: f32 = 16.5;
const UPRIGHT: f32 = 7.0;
const DROP: f32 = 9.0;
const GATES: u8 = 9;
/// Half the angle between a gate's two uprights.
const GATE_ANGLE: f32 = 0.135;
/// Seconds before the end at which the blocks go over the edge.
const DIVE: f32 = 2.6;
const DAWN: Dawn =
    Dawn { origin: Vec3::new(0.0, 24.0, 0.0), cloud_level: 24.0 - DROP, ..Dawn::CLEAR };

pub struct Circle {
    country: Country,
    /// The summit, the standing stones, and the trees on both.
    meshes: [Detailed; 3],
    end: f32,
}

impl Circle {
    pub fn new(Film { storyboard, .. }: &Film) -> Self {
        let seed = storyboard.seed.child("circle");
        let meshes = Detailed::several(|detail| {
            let (mut luck, mut stones) = (seed.stream("stones"), Mesh::default());
            let mut wood = Wood::new(seed.stream("trees"), detail);
            let summit = Crag {
                root: 6.0,
                grain: 2.6,
                ..slab(Vec2::splat(SUMMIT), 2.0, DROP + 3.0, &mut luck)
            };
            let summit = summit.carve(detail.pick(0.5, 1.4));
            summit.plant(2.2, 1.3, &mut wood);
            let mut raise = |half: Vec2, height: f32, top: Vec3, turn: Quat| {
                let stone = slab(half, 4.0, height, &mut luck).carve(detail.pick(0.2, 0.6));
                stones.add(&stone.mesh, Affine3A::from_rotation_translation(turn, top));
            };
            for gate in 0..GATES {
                for (turn, top) in uprights(gate) {
                    raise(Vec2::new(1.05, 0.55), UPRIGHT + 0.5, top, turn);
                }
                let [(left, one), (right, other)] = uprights(gate);
                raise(
                    Vec2::new(3.7, 0.7),
                    1.0,
                    one.midpoint(other) + Vec3::Y * 1.1,
                    left.slerp(right, 0.5),
                );
            }
            raise(Vec2::splat(3.4), 1.5, Vec3::new(0.0, 0.9, -4.0), Quat::IDENTITY);
            [summit.mesh, stones, wood.mesh]
        });
        let country = Country::new(storyboard.seed, DAWN.cloud_level);
        Self { country, meshes, end: storyboard.scene(SceneName::Analyse).whole().end }
    }
}

/// How each of a gate's two uprights is turned, and where its top is.
fn uprights(gate: u8) -> [(Quat, Vec3); 2] {
    [-GATE_ANGLE, GATE_ANGLE].map(|aside| {
        let turn = Quat::from_rotation_y(TAU * f32::from(gate) / f32::from(GATES) + aside);
        (turn, turn * Vec3::new(0.0, UPRIGHT, -CIRCLE))
    })
}

/// A `squareness` of 2 makes an ellipse, and more a rounded box.
fn slab(half: Vec2, squareness: f32, height: f32, luck: &mut Stream) -> Crag {
    const POINTS: u8 = 28;
    let mut point = |step: u8| {
        let way = Vec2::from_angle(TAU * f32::from(step) / f32::from(POINTS));
        let norm = way.abs().map(|it| libm::powf(it, squareness)).element_sum();
        way * half * libm::powf(norm, -squareness.recip()) * luck.range(0.94, 1.06)
    };
    let rings = vec![(0..POINTS).map(&mut point).collect()];
    Crag {
        rings,
        height,
        root: 0.25,
        grain: 0.42,
        noise: Noise::new(Seed(luck.below(1 << 20) as u64)),
    }
}

/// The middle of the flock of blocks, some seconds before the end: over the rim, and down.
fn plunge(seconds: f32) -> Vec3 {
    let way = ramp(seconds, -DIVE, 0.0);
    Vec3::new(0.0, 12.0 + 5.0 * way - (DROP + 15.0) * way.powi(4), -2.1 * SUMMIT * way * way.sqrt())
}

/// The blocks hover in two rings over the lintels, and in the end dive as one flock.
pub fn waiting_place(block: usize, seconds: f32) -> Place {
    let (column, row) = ranks::seat(block);
    let seat = column * BLOCKS / ranks::COLUMNS + row;
    let (angle, tier) = (TAU * (0.5 - seat as f32 / BLOCKS as f32), (seat % 2) as f32);
    let (turn, diving) =
        (Quat::from_rotation_y(angle + 0.03 * seconds), smooth(seconds, -DIVE, -0.6));
    let height = 2.2 * tier - 2.0 + 0.3 * libm::sinf(1.2 * seconds + 5.0 * angle);
    let mut luck = Seed(block as u64).stream("dive");
    let offset = (turn * Vec3::new(0.0, height, -CIRCLE)).lerp(luck.in_cube() * 5.5, diving);
    let tumble = Quat::from_scaled_axis(luck.direction() * 4.0 * diving);
    (plunge(seconds) + offset, tumble * turn * Quat::from_rotation_x(FRAC_PI_2))
}

impl Ground for Circle {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let seconds = at.script() - self.end;
        match role.name {
            "ranks" => Some(Subject::new(Vec3::Y * 5.0, 0.8 * CIRCLE).above(-0.3 * DROP)),
            "audience" => {
                let ahead = Vec3::new(0.0, -0.1 - 1.1 * ramp(seconds, -DIVE, 0.0).powi(2), -1.0);
                Some(Subject::new(plunge(seconds), 7.0).facing(ahead, TAU / 2.0).above(-DROP))
            }
            _ => scene.subject(role, at),
        }
    }

    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let stones = || {
            let posts = (0..GATES).flat_map(uprights).map(|(_, top)| top);
            posts.map(|top| Obstacle { from: top.with_y(0.0), to: top.with_y(13.0), radius: 2.0 })
        };
        let rock = |point: Vec3| match point.xz().length() < SUMMIT + 3.0 {
            true => -0.3,
            false => self.country.hills.height(point.xz()) - DAWN.origin.y,
        };
        Sight::mean(path, |sight| match role.name {
            "ranks" | "audience" => sight.among(stones()) + sight.over(0.6, rock),
            _ => sight.past(stones()) + scene.obstruction(role, &[*sight]).min(2.0),
        })
    }
}

impl Set<Study<'_>> for Circle {
    fn draw(&self, set: &SetContext, study: &Study, list: &mut DrawList) {
        let (palette, [summit, stones, wood]) = (set.palette(), &self.meshes);
        let (since, left) = (|mark| set.since(set.scene, mark), self.end - set.at.script());
        self.country.draw(DAWN.land(), list);
        list.batches.iter_mut().for_each(|batch| batch.main_pass_only = true);
        list.mirror = list.quality > Quality::Low;
        let pool = Stone { flooded: 1.0, fineness: 0.35, ..Stone::CLIFF };
        list.add(summit.at(list.quality), ROCK, [pool.at(Affine3A::IDENTITY)]).main_pass_only =
            true;
        let sarsen = Stone { fineness: 1.3, moss: -0.1, ..Stone::CLIFF }.at(Affine3A::IDENTITY);
        crag::draw(stones, [sarsen.tinted(Colour::hex(0x98948c))], list);
        trees::draw(wood, [trees::grown(Instance::in_place(), 0.2)], list);
        draw_blocks(set, study, list);

        let mut vines = Vines::new(palette, set.at.blend, list);
        study
            .hands
            .bodies()
            .for_each(|it| vines.add(it, study.interest, None, (0.62, palette.hues[0] * 0.55)));
        vines.draw(list);
        let Model { drawing, place, drawn, standing } = study.model;
        drawing.draw(place, drawn, standing, palette.hues[1], list);
        birds::pass_by(set, 0.35, list);

        let storm = smooth(since("placement"), -1.0, 2.5) * smooth(since("recovery"), 1.2, -0.1);
        strike(set.storyboard.seed, since("error"), study.alarm, list);
        Dawn { storm, whiteout: 0.9 * smooth(left, 0.7, 0.0), ..DAWN }.break_over(set, list);
    }
}

/// What is being studied is lit as if by a sun of its own.
fn draw_blocks(set: &SetContext, study: &Study, list: &mut DrawList) {
    let stone = Stone { fineness: 1.2, is_crag: false, moss: -0.12, ..Stone::CLIFF };
    let block = |it: &Specimen| {
        stone.at(it.place).tinted(Colour::WHITE * 0.65).glowing(0.3 * it.studied + 0.1 * it.placed)
    };
    list.add(set.site.block_meshes.at(list.quality), ROCK, study.specimens.iter().map(block));
    for it in study.specimens.iter().filter(|it| it.studied > 0.0) {
        let light = set.palette().hues[1] * 1.6 * it.studied * study.interest;
        list.lamps.push(Lamp::new(it.place.translation.into(), 1.3, light).in_mist(4.0));
    }
}

/// One bolt, which strikes the model and fades. It never flickers, so it is one flash.
fn strike(seed: Seed, age: f32, alarm: f32, list: &mut DrawList) {
    const STRUCK: Vec3 = Vec3::new(0.0, 8.0, -4.0);
    const STEPS: u8 = 44;
    if alarm == 0.0 {
        return;
    }
    let light = Colour::hex(0xc8d4ff) * alarm * (0.3 + decay(age, 0.3));
    let (mut luck, mut from, mut forks) = (seed.stream("lightning"), STRUCK, Vec::new());
    let trunk: Vec<_> = (0..STEPS)
        .map(|_| {
            let to = from + (Vec3::Y + luck.in_cube() * Vec3::new(0.9, 0.3, 0.9)) * 0.9;
            let (mut twig, way) = (from, luck.direction().with_y(-0.6));
            for left in (0..if luck.chance(0.35) { 12_u8 } else { 0 }).rev() {
                let next = twig + (way + luck.in_cube() * 0.8) * 0.55;
                forks.push((std::mem::replace(&mut twig, next), next, light * f32::from(left)));
            }
            (std::mem::replace(&mut from, to), to, light * 26.0)
        })
        .collect();
    beam::threads(list, 0.045, trunk);
    beam::threads(list, 0.018, forks);
    list.glow(STRUCK, 2.5, light * 4.0);
    list.lamps.push(Lamp::new(STRUCK + Vec3::Y * 4.0, 6.0, light * 7.0).in_mist(2.0));
}
