//! Each field as a pillar of rock, with its water on top, trees round that, and a fall or two.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::crag::{Crag, ROCK, Stone};
use super::detailed::Detailed;
use super::falls;
use super::farmland::Farmland;
use super::noise::Noise;
use super::trees::{self, Wood};
use crate::camera::{Sight, Subject};
use crate::colour::Colour;
use crate::curve::{smooth, window};
use crate::draw::{DrawList, Instance, Quality, Sprite};
use crate::grid::Region;
use crate::mesh::Mesh;
use crate::seed::Seed;
use crate::sets::worlds::Film;
use crate::site::city::{CELL, footprint};
use crate::site::{Plot, Site};

/// The level to which the cloud rises among them. Even the lowest stands clear of it.
pub const HIGH_CLOUD: f32 = 7.2;
/// A pillar is this much narrower than its field, so that there are gorges between them.
const SLIMMING: f32 = 0.4;
/// It is this many times as tall as its plot, and this many metres more.
const STRETCH: f32 = 1.15;
const PLINTH: f32 = 0.5;
/// How far its sides reach into the ground.
const FOOTING: f32 = 0.9;
const MOST_POINTS: usize = 28;
const COMPASS: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];

#[derive(Clone, Copy)]
pub struct Pillar {
    /// The middle of its lid when it stands at its full height.
    pub top: Vec3,
    /// From there to the bottom of its sides, and how much further its root hangs.
    pub height: f32,
    pub root: f32,
    pub radius: f32,
}

/// What a pillar is doing.
pub struct Pose {
    pub place: Affine3A,
    /// Seconds since its trees began to grow and its water to spill, and since it was torn loose.
    pub alive_for: f32,
    pub loose_for: f32,
    /// From 0 to 1.
    pub flowering: f32,
}

pub struct Pillars {
    pub farmland: Arc<Farmland>,
    /// One for each region, as there is one part of each mesh.
    pub each: Vec<Pillar>,
    site: Arc<Site>,
    meshes: [Detailed; 3],
    /// The coarse rock, nearest first for a camera that looks each way, so that less is drawn over.
    ranked: [(Vec3, Arc<Mesh>); 4],
}

impl Pillars {
    pub fn new(Film { storyboard, site }: &Film, farmland: Arc<Farmland>) -> Self {
        let pillar = |(region, plot): (&Region, &Plot)| {
            let middle = footprint(region).centre;
            let ground = farmland.ground(middle);
            let top = middle.with_y(ground.max(HIGH_CLOUD) + STRETCH * plot.height + PLINTH);
            let radius = footprint(region).radius * slimming(region);
            Pillar {
                top,
                height: top.y - ground + FOOTING,
                root: 1.8 + 1.6 * radius.min(2.5),
                radius,
            }
        };
        let each: Vec<Pillar> = site.maze.regions.iter().zip(&site.plots).map(pillar).collect();
        let seed = |index: usize| storyboard.seed.child("pillars").nth(index as u64);
        let crags: Vec<Crag> = (0..each.len())
            .map(|index| crag(&site.maze.regions[index], each[index], seed(index)))
            .collect();
        // The fewer there are, the finer each can be.
        let coarseness = (crags.len() as f32 / 220.0).sqrt().max(1.0);
        let meshes = Detailed::several(|detail| {
            let [mut rock, mut woods, mut all_falls] = [(); 3].map(|()| Mesh::default());
            for (index, crag) in crags.iter().enumerate() {
                let carved = crag.carve(coarseness * detail.pick(0.29, 1.15));
                let mut wood = Wood::new(seed(index).stream("trees"), detail);
                carved.plant(0.88, detail.pick(0.85, 0.7), &mut wood);
                let (mut luck, mut falls) = (seed(index).stream("falls"), Mesh::default());
                let length = crag.height + crag.root;
                for _ in 0..(luck.unit() + site.plots[index].height / 7.0) as usize {
                    let column = (luck.unit() * carved.columns.len() as f32) as usize;
                    let width = luck.range(0.04, 0.11);
                    falls::add_water(&carved.columns[column], length + 2.0, width, &mut falls);
                }
                let (root, width) = (Vec3::NEG_Y * crag.height, 0.6 * each[index].radius.min(2.0));
                falls::add_soil(root, crag.root + 7.0, width, &mut falls);
                rock.add_part(&carved.mesh);
                woods.add_part(&wood.mesh);
                all_falls.add_part(&falls);
            }
            [rock, woods, all_falls]
        });
        let ranked = COMPASS.map(|way| {
            let mut rock = Mesh::clone(meshes[0].at(Quality::Low));
            rock.order_parts(|part| each[part].top.dot(way));
            (way, Arc::new(rock))
        });
        Self { farmland, each, site: Arc::clone(site), meshes, ranked }
    }

    /// Draws each that has a pose.
    pub fn draw(&self, pose: impl Fn(usize) -> Option<Pose>, list: &mut DrawList) {
        /// In metres a second.
        const FALLING: f32 = 3.5;
        let poses: Vec<_> = (0..self.each.len()).map(pose).collect();
        let each = |instance: fn(&Pose) -> Instance| {
            poses.iter().map(move |pose| pose.as_ref().map_or(Instance::hidden(), instance))
        };
        let [rock, woods, all_falls] = &self.meshes;
        let sight = list.camera.subject.centre - list.camera.eye;
        let rock = match self.ranked.iter().max_by(|a, b| a.0.dot(sight).total_cmp(&b.0.dot(sight)))
        {
            Some((_, ranked)) if list.quality == Quality::Low => ranked,
            _ => rock.at(list.quality),
        };
        let stone =
            |it: &Pose| Stone { flooded: 1.0, petals: it.flowering, ..Stone::CLIFF }.at(it.place);
        list.add(rock, ROCK, each(stone));
        let wood =
            |it: &Pose| trees::growing(Instance::new(it.place), 2.0 * it.alive_for, it.flowering);
        trees::draw(woods, each(wood), list).main_pass_only = true;
        let fall =
            |it: &Pose| falls::falling(it.place, FALLING * it.alive_for, FALLING * it.loose_for);
        falls::draw(all_falls, each(fall), list);
    }

    /// Spray and dust boil up round the foot of one that has been moving for `age` seconds.
    pub fn boil(&self, index: usize, age: f32, level: f32, colour: Colour, list: &mut DrawList) {
        const LIFE: f32 = 2.6;
        let (Pillar { top, radius, .. }, mut luck) =
            (self.each[index], Seed(index as u64).stream(""));
        for _ in (0..list.quality.pick(2, 6, 6)).filter(|_| (0.0..LIFE).contains(&age)) {
            let out =
                luck.direction().with_y(0.0).normalize_or_zero() * (0.8 * radius + 0.35 * age);
            let foot = (top + out).with_y(self.farmland.ground(top + out).max(level));
            list.puffs.push(Sprite {
                position: foot + Vec3::Y * (0.2 + luck.range(0.1, 0.5) * age),
                radius: 0.55 + 0.35 * age,
                colour,
                opacity: 0.35 * window(age, 0.0, 2.0 * LIFE, 0.2) * smooth(age, LIFE, 0.3),
                streak: Vec3::ZERO,
            });
        }
    }

    /// A subject that is one of the scene's solids, or among them, moved to where the pillars are.
    pub fn lift(&self, subject: Subject) -> Subject {
        let base = self.farmland.ground(subject.centre).max(HIGH_CLOUD);
        let centre = subject.centre.with_y(base + STRETCH * subject.centre.y + 0.6 * PLINTH);
        Subject { centre, ..subject }.above(base + subject.floor)
    }

    /// What the hills, the cloud and the pillars cost a camera, given how high each of those reaches.
    pub fn in_the_way(&self, sight: &Sight, cloud_level: f32, top: impl Fn(usize) -> f32) -> f32 {
        self.farmland.in_the_way(sight, cloud_level, |point| {
            self.site.height_under(point, |region| {
                let pillar = self.each[region];
                let is_on_it = point.xz().distance(pillar.top.xz()) < pillar.radius + 0.5;
                if is_on_it { top(region) } else { 0.0 }
            })
        })
    }
}

/// The letters of a plan keep their width.
fn slimming(region: &Region) -> f32 {
    if region.drawn { 0.95 } else { SLIMMING }
}

fn crag(region: &Region, Pillar { height, root, .. }: Pillar, seed: Seed) -> Crag {
    let point = |at: &IVec2| (at.as_vec2() - region.bounds.centre()) * CELL * slimming(region);
    let ring = |ring: &Vec<IVec2>| ring.iter().map(point).collect::<Vec<Vec2>>();
    let rings = region.outline.simplified(MOST_POINTS).rings.iter().map(ring).collect();
    Crag {
        rings,
        height,
        root,
        grain: if region.drawn { 0.3 } else { 0.55 },
        noise: Noise::new(seed),
    }
}
