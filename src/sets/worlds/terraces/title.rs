//! Letters of rock, as high as mountains, rise from the sea of cloud.

use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::birds;
use super::country::{CREST, Country, Hills};
use super::crag::{self, Stone};
use super::dawn::{BILLOW, Dawn};
use super::detailed::Detailed;
use super::falls;
use super::noise::Noise;
use super::trees::{self, Wood};
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::colour::Colour;
use crate::creature::Contour;
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Instance, Lamp};
use crate::jobs::{Job, Jobs};
use crate::mesh::shapes::Detail;
use crate::mesh::surface_nets::{Field, melt};
use crate::mesh::{Bounds, Finish, Mesh, Vertex};
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Lettering;
use crate::sets::logo::{DEPTH, GHOST, Logo};
use crate::sets::world::{Ground, Set};
use crate::storyboard::SceneName;
use crate::time::SceneTime;

/// The logo is this many times its usual size, and its foot this many metres above the cloud.
const SCALE: f32 = 5.0;
const FOOT: f32 = 2.1;
/// How many metres a letter rises, from the first frame until it locks.
const SUNK: f32 = 6.6;
/// Seconds over which the film comes out of black.
const FADE_IN: f32 = 1.2;
/// The cloud covers the hill.
const DAWN: Dawn = {
    let cloud_level = CREST + BILLOW;
    Dawn { origin: Vec3::new(0.0, cloud_level, 0.0), cloud_level, ..Dawn::CLEAR }
};

/// The land, and then the rock, the trees and the falls, with a part for each letter.
type Scenery = (Country, [Detailed; 3]);

pub struct Peaks {
    hills: Hills,
    homes: Vec<Vec3>,
    /// Only pictures need it, so it is made while the window opens and the driver compiles.
    scenery: LazyLock<Scenery, Box<dyn FnOnce() -> Scenery + Send>>,
}

impl Peaks {
    pub fn new(seed: Seed, logo: &Logo, jobs: &dyn Jobs) -> Self {
        let letters: Vec<_> = (logo.drafts.iter().zip(&logo.letters))
            .map(|(draft, &(_, home))| (draft.rings.clone(), home))
            .collect();
        let homes = letters.iter().map(|letter| enlarged(letter.1)).collect();
        let job = Job::start(jobs, move || scenery(seed, &letters));
        Self { hills: Hills::new(seed), homes, scenery: LazyLock::new(Box::new(|| job.wait())) }
    }
}

fn scenery(seed: Seed, letters: &[(Vec<Vec<Vec2>>, Vec3)]) -> Scenery {
    let meshes = Detailed::several(|detail| {
        let mut whole = [(); 3].map(|()| Mesh::default());
        for (index, &(ref rings, home)) in letters.iter().enumerate() {
            let seed = seed.child("peaks").nth(index as u64);
            let rock = hewn(rings, home, Noise::new(seed), detail);
            let (wood, falls) = (overgrowth(&rock, seed, detail), fall(&rock, home, seed));
            for (mesh, part) in whole.iter_mut().zip([rock, wood, falls]) {
                mesh.add_part(&part);
            }
        }
        whole
    });
    (Country::new(seed, DAWN.cloud_level), meshes)
}

fn enlarged(point: Vec3) -> Vec3 {
    point * SCALE + Vec3::Y * FOOT
}

/// A letter on a crag of its own, in metres from its middle.
fn hewn(rings: &[Vec<Vec2>], home: Vec3, noise: Noise, detail: Detail) -> Mesh {
    const WEATHERED: f32 = 0.7;
    let scaled = |ring: &Vec<Vec2>| Contour::new(ring.iter().map(|&at| at * SCALE).collect());
    let contours: Vec<Contour> = rings.iter().map(scaled).collect();
    let (half, foot) = (contours[0].max.extend(0.36 * DEPTH * SCALE), -home.y * SCALE);
    let room = Vec3::new(1.9, 0.6, 1.9);
    let bounds = Bounds { min: (-half - room).with_y(foot - FOOT - BILLOW), max: half + room };
    let to_outline = |place: Vec2| {
        let holes = contours[1..].iter().map(|hole| hole.depth(place).0);
        holes.fold(-contours[0].depth(place).0, f32::max)
    };
    let distance = |place: Vec3, flat: f32| {
        let letter = -melt(-flat, half.z - place.z.abs(), 0.3);
        let below = foot - place.y;
        let spread = (place.xz().abs() - half.xz()).max_element() - 0.22 * below - 0.1;
        let smooth_rock = letter.min(spread.max(-below));
        if smooth_rock.abs() > WEATHERED {
            return smooth_rock;
        }
        let flutes = noise.solid(place, Vec3::new(0.55, 3.5, 0.55)).abs();
        let beds = smooth(noise.solid(place, Vec3::new(2.6, 0.6, 2.6)), -0.2, 0.2);
        let lumps = noise.solid(place, Vec3::splat(1.3));
        smooth_rock
            + (0.11 - 0.17 * flutes + 0.1 * beds + 0.07 * lumps) * (1.0 + ramp(below, 0.0, 1.0))
    };
    let field = Field::extruded(bounds, detail.pick(0.17, 0.34), to_outline, distance);
    field.mesh(|cell| {
        let (position, normal) = field.crossing(cell);
        Vertex::new(position, normal, Finish::BLANK)
    })
}

/// Trees grow on whatever faces up.
fn overgrowth(rock: &Mesh, seed: Seed, detail: Detail) -> Mesh {
    let mut wood = Wood::new(seed.stream("trees"), detail);
    for vertex in &rock.vertices {
        if wood.luck.chance(0.002 + 0.7 * smooth(vertex.normal.y, 0.25, 0.9)) {
            wood.plant(vertex.position, 1.05, 0.0);
        }
    }
    wood.mesh
}

/// The cloud's water pours off its face.
fn fall(rock: &Mesh, home: Vec3, seed: Seed) -> Mesh {
    let (mut luck, mut mesh) = (seed.stream("falls"), Mesh::default());
    let lips: Vec<&Vertex> = (rock.vertices.iter())
        .filter(|it| it.normal.y > 0.4 && it.normal.z > 0.4 && it.position.y > 0.0)
        .collect();
    if !lips.is_empty() && luck.chance(0.7) {
        let lip = Vertex { normal: Vec3::Z, ..**luck.pick(&lips) };
        let face = Vertex { position: lip.position + Vec3::Z * 0.25, ..lip };
        let length = lip.position.y + enlarged(home).y + BILLOW;
        falls::add_water(&[lip, face], length, luck.range(0.08, 0.17), &mut mesh);
    }
    mesh
}

impl Ground for Peaks {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let subject = scene.subject(role, at)?;
        let (centre, radius) = (enlarged(subject.centre), subject.radius * SCALE);
        Some(Subject { centre, radius, ..subject }.above(BILLOW + 0.4))
    }

    fn obstruction(&self, _scene: &dyn Location, _role: Role, path: &[Sight]) -> f32 {
        let hill = |point: Vec3| self.hills.height(point.xz()) - DAWN.origin.y;
        let letters = || self.homes.iter().map(|&home| Obstacle::ball(home, 0.3 * SCALE));
        Sight::mean(path, |sight| sight.over(0.6, hill) + sight.among(letters()))
    }
}

impl Set<Lettering<'_>> for Peaks {
    fn draw(
        &self,
        set: &SetContext,
        &Lettering { logo, letters }: &Lettering,
        list: &mut DrawList,
    ) {
        let (palette, (country, [rock, woods, all_falls])) = (set.palette(), &*self.scenery);
        let place = |index: usize| {
            let now = set.at.script();
            let left = 1.0 - ramp(now, -0.5, now - letters[index].locked_for);
            Affine3A::from_translation(
                self.homes[index] - Vec3::Y * SUNK * left.midpoint(smooth(left, 0.0, 1.0)),
            )
        };
        let each = || 0..letters.len();
        country.draw(DAWN.land(), list);
        crag::draw(
            rock,
            each().map(|it| Stone { is_crag: false, ..Stone::CLIFF }.at(place(it))),
            list,
        );
        let wood = |index: usize| {
            // Each flowers a little as it locks, and the ghost all over.
            let most = if logo.letters[index].0 == GHOST { 1.0 } else { 0.12 };
            trees::grown(
                Instance::new(place(index)),
                most * ramp(letters[index].locked_for, 0.0, 0.5),
            )
        };
        trees::draw(woods, each().map(wood), list);
        falls::draw(all_falls, each().map(|it| falls::falling(place(it), f32::MAX, 0.0)), list);
        birds::pass_by(set, 0.3, list);

        // There is a light in the cave under the A.
        let light = palette.hues[1] * smooth(set.since(SceneName::Title, "logo-locks"), 0.0, 1.5);
        let hearth = enlarged(logo.doorstep() + Vec3::Y * 0.25);
        list.lamps.push(Lamp::new(hearth, 1.2, light * 6.0).in_mist(60.0));
        DAWN.break_over(set, list);
        list.veil = (Colour::BLACK, 1.0 - smooth(set.at.script(), 0.0, FADE_IN));
    }
}
