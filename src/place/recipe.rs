//! Scenery as data: a thing is a list of shapes, which a [`Kit`] cuts at either level of detail.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec4};
use serde::Deserialize;

use crate::colour::Colour;
use crate::draw::{Face, lettering};
use crate::mesh::foliage::Leaves;
use crate::mesh::shapes::{self, Detail, Kit};
use crate::mesh::{Finish, Mesh, Surface};
use crate::seed::Seed;

/// How deeply things may use each other.
const DEEPEST: usize = 6;

type Things = BTreeMap<String, Thing>;

/// An entry of `things.json`. It stands on the origin and faces +z.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    #[serde(default)]
    parts: Vec<Recipe>,
    /// What stands in for them from afar. With none, they are only cut more coarsely.
    far: Option<Vec<Recipe>>,
    /// In place of parts: one of the things that code grows.
    pub grown: Option<Grown>,
    /// Up to what distance it is drawn finely, and at all.
    #[serde(default = "usual_reach")]
    pub reach: Vec2,
    #[serde(default)]
    pub casts_no_shadow: bool,
    #[serde(default = "solid")]
    pub material: String,
    #[serde(default)]
    pub translucent: bool,
    pub light: Option<Light>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Grown {
    Tree { shade: Colour, tips: Colour, spread: f32, rise: f32 },
    DistantTree(Colour),
    Hedge { shade: Colour, tips: Colour },
    FlowerBed([Colour; 3]),
    PicketFence,
    Gateway,
    StreetLamp,
    Village,
}

/// It burns as brightly as the hour's lamps do.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub at: Vec3,
    pub colour: Colour,
    /// The radii of its halo and of the pool of light under it. Either may be 0.
    pub halo: f32,
    pub pool: f32,
}

/// A part is scaled, rolled, pitched, turned and moved, in that order, and then copied.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    is: Form,
    colour: Option<Colour>,
    surface: Option<Surface>,
    scale: Option<Vec3>,
    /// In degrees about x, y and z.
    #[serde(default)]
    rotate: Vec3,
    #[serde(default)]
    at: Vec3,
    repeat: Option<Repeat>,
    /// It has a mirror image across x = 0.
    #[serde(default)]
    pair: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    Box([f32; 3]),
    /// With the radius of its edges.
    Rounded([f32; 4]),
    Ball([f32; 3]),
    Lathe(Vec<[f32; 2]>),
    Tube(Vec<[f32; 4]>),
    Ring([f32; 2]),
    Prism {
        outline: Vec<[f32; 2]>,
        depth: f32,
    },
    /// A lathe's profile with flat faces, each corner moved in or out by up to a share of its radius.
    Crag {
        profile: Vec<Vec2>,
        sides: u8,
        rough: f32,
        seed: u64,
    },
    Text {
        words: String,
        size: f32,
    },
    /// Each clump is x, y, z and a radius. The part's colour is that of the tips.
    Leaves {
        clumps: Vec<Vec4>,
        shade: Colour,
        size: f32,
    },
    Group(Vec<Recipe>),
    /// Another thing's parts.
    Use(String),
}

/// Each copy is the last one scaled, turned about y and moved.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Repeat {
    count: u8,
    scale: Option<f32>,
    #[serde(default)]
    turn: f32,
    #[serde(default)]
    step: Vec3,
}

fn usual_reach() -> Vec2 {
    Vec2::new(60.0, 250.0)
}

fn solid() -> String {
    "solid".into()
}

impl Thing {
    pub fn mesh(&self, others: &Things, detail: Detail) -> Mesh {
        let parts = self.far.as_ref().filter(|_| detail == Detail::Far).unwrap_or(&self.parts);
        assemble(parts, Finish(Colour::WHITE, Surface::Paint), others, detail)
    }

    /// What would keep it from being made.
    pub fn flaw(&self, others: &Things, depth: usize) -> Option<String> {
        let mut parts = self.parts.iter().chain(self.far.iter().flatten());
        parts.find_map(|part| part.flaw(others, depth))
    }
}

fn assemble(parts: &[Recipe], inherited: Finish, others: &Things, detail: Detail) -> Mesh {
    let mut whole = Mesh::default();
    for part in parts {
        let finish =
            Finish(part.colour.unwrap_or(inherited.0), part.surface.unwrap_or(inherited.1));
        let piece = part.is.mesh(finish, others, detail);
        for transform in part.copies() {
            let first = whole.indices.len();
            whole.add(&piece, transform);
            if transform.matrix3.determinant() < 0.0 {
                whole.indices[first..].reverse();
            }
        }
    }
    whole
}

impl Recipe {
    fn copies(&self) -> impl Iterator<Item = Affine3A> {
        let [x, y, z] = self.rotate.to_array().map(f32::to_radians);
        let (scale, rotation) =
            (self.scale.unwrap_or(Vec3::ONE), Quat::from_euler(EulerRot::YXZ, y, x, z));
        let first = Affine3A::from_scale_rotation_translation(scale, rotation, self.at);
        let (count, next) = self.repeat.as_ref().map_or((1, Affine3A::IDENTITY), |repeat| {
            let scale = Vec3::splat(repeat.scale.unwrap_or(1.0));
            let turn = Quat::from_rotation_y(repeat.turn.to_radians());
            (repeat.count, Affine3A::from_scale_rotation_translation(scale, turn, repeat.step))
        });
        let row = std::iter::successors(Some(first), move |last| Some(next * *last));
        let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        row.take(count.into())
            .flat_map(move |it| [it].into_iter().chain(self.pair.then(|| mirror * it)))
    }

    fn flaw(&self, others: &Things, depth: usize) -> Option<String> {
        let too_few = |count: usize, least: usize| {
            (count < least).then(|| format!("{:?} needs at least {least} points", self.is))
        };
        match &self.is {
            Form::Lathe(points) => too_few(points.len(), 2),
            Form::Tube(points) => too_few(points.len(), 2),
            Form::Prism { outline, .. } => too_few(outline.len(), 3),
            Form::Crag { profile, sides, .. } => {
                too_few(profile.len(), 2).or(too_few((*sides).into(), 3))
            }
            Form::Group(parts) => parts.iter().find_map(|part| part.flaw(others, depth)),
            Form::Use(name) => match others.get(name) {
                Some(_) if depth >= DEEPEST => Some(format!("{name:?} uses itself")),
                Some(thing) => thing.flaw(others, depth + 1),
                None => Some(format!("there is no thing {name:?}")),
            },
            _ => None,
        }
    }
}

impl Form {
    fn mesh(&self, finish: Finish, others: &Things, detail: Detail) -> Mesh {
        let mut kit = Kit::new(detail);
        match self {
            Self::Box(size) => kit.put(finish, shapes::plank(*size)),
            &Self::Rounded([x, y, z, radius]) => {
                kit.put(finish, shapes::rounded([x, y, z], radius))
            }
            Self::Ball(radii) => kit.put(finish, shapes::ellipsoid(*radii)),
            Self::Lathe(profile) => kit.put(finish, shapes::lathe(profile)),
            Self::Tube(path) => kit.put(finish, shapes::tube(path)),
            &Self::Ring([radius, thickness]) => kit.put(finish, shapes::ring(radius, thickness)),
            Self::Prism { outline, depth } => kit.put(finish, shapes::prism(outline, *depth)),
            Self::Crag { profile, sides, rough, seed } => {
                return crag(profile, usize::from(*sides), *rough, Seed(*seed), finish);
            }
            Self::Text { words, size } => {
                return lettering(words, Face::Display, *size, f32::MAX, finish.0);
            }
            &Self::Leaves { ref clumps, shade, size } => {
                let leaves = Leaves { shade, tips: finish.0, size: size.max(0.05), cover: 1.0 };
                let clumps: Vec<_> = clumps.iter().map(|it| (it.truncate(), it.w)).collect();
                kit.crown(&leaves, &clumps, &mut Seed(0).stream("leaves"));
            }
            Self::Group(parts) => return assemble(parts, finish, others, detail),
            Self::Use(name) => return others[name].mesh(others, detail),
        }
        kit.mesh
    }
}

/// Most of the roughness runs from foot to top, as a cliff's gullies do.
fn crag(profile: &[Vec2], sides: usize, rough: f32, seed: Seed, finish: Finish) -> Mesh {
    let chance = &mut seed.stream("crag");
    let gullies: Vec<Vec2> =
        (0..sides).map(|_| Vec2::new(chance.spread(0.75), chance.spread(0.35))).collect();
    let mut ring = |point: &Vec2| -> Vec<Vec3> {
        let corner = |(side, gully): (usize, &Vec2)| {
            let radius = point.x * (1.0 + rough * (gully.x + chance.spread(0.4)));
            let way = Vec2::from_angle((side as f32 + gully.y) / sides as f32 * TAU) * radius;
            Vec3::new(way.x, point.y, -way.y)
        };
        gullies.iter().enumerate().map(corner).collect()
    };
    let (rings, mut mesh): (Vec<_>, _) = (profile.iter().map(&mut ring).collect(), Mesh::default());
    for pair in rings.windows(2) {
        for (side, next) in (0..sides).map(|side| (side, (side + 1) % sides)) {
            let [a, b, c, d] = [pair[0][side], pair[0][next], pair[1][next], pair[1][side]];
            let faces = [([a, b, c], a != b), ([a, c, d], c != d)];
            faces.iter().filter(|face| face.1).for_each(|face| mesh.face(&face.0, finish));
        }
    }
    mesh
}
