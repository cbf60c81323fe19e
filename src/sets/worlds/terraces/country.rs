//! The land: a long hill that carries the grid, and ridge behind ridge all round it.
//!
//! It is modelled at about a fiftieth of its size, so a tree is a quarter of a metre high. The sea of
//! cloud lies at y = 0 until a scene raises it.

use std::f32::consts::TAU;

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::detailed::Detailed;
use super::noise::Noise;
use super::trees::{self, Wood};
use crate::curve::smooth;
use crate::draw::{Batch, DrawList, Instance, Material, Quality, parameters};
use crate::mesh::shapes::Detail;
use crate::mesh::{Finish, Mesh, Vertex};
use crate::seed::Seed;
use crate::site::city::CITY_REACH;

/// The height of the hill's top, and how far that runs each way along x.
pub const CREST: f32 = 7.5;
pub const CREST_REACH: f32 = 13.0;
/// What lies this far under the cloud's level never shows, and is left out.
pub const DROWNED: f32 = 2.6;
const HORIZON: f32 = 900.0;
/// Trees are planted one by one this far out. Beyond, the shader paints them.
const TREE_LINE: f32 = 130.0;

parameters! {
    pub struct Tillage for "terraces/land" {
        field_reach: f32,
        now: f32,
        is_flooding: f32,
        lake_level: f32,
    }
}

#[derive(Clone, Copy)]
pub struct Hills(Noise);

impl Hills {
    pub fn new(seed: Seed) -> Self {
        Self(Noise::new(seed.child("hills")))
    }

    pub fn height(self, place: Vec2) -> f32 {
        let beyond = smooth(place.length(), 36.0, 62.0);
        match beyond {
            0.0 => self.home(place),
            1.0 => self.ranges(place),
            _ => self.home(place).lerp(self.ranges(place), beyond),
        }
    }

    /// Spurs and gullies run down from the crest.
    fn home(self, place: Vec2) -> f32 {
        const SLOPE: f32 = 0.21;
        let Self(noise) = self;
        let from_crest = libm::hypotf((place.x.abs() - CREST_REACH).max(0.0), place.y);
        let fallen = libm::hypotf(from_crest, 1.0) - 1.0;
        let spurs = 1.9 * noise.flat(place, 9.0) + 0.65 * noise.flat(place, 4.0);
        CREST - SLOPE * fallen + spurs * 0.25.lerp(1.0, smooth(from_crest, 1.0, 12.0))
    }

    /// Rounded hills near by, towers of limestone behind them, and mountains behind those.
    fn ranges(self, place: Vec2) -> f32 {
        let (Self(noise), out) = (self, place.length());
        let bent = place + 9.0 * Vec2::new(noise.flat(place, 31.0), noise.flat(place, 33.0));
        let ridge = |size: f32| 1.0 - libm::hypotf(noise.flat(bent, size), 0.12);
        let hills = 17.0 * ridge(58.0).powi(3) + 1.8 * noise.flat(place, 11.0) - 6.5;
        let towers = smooth(noise.flat(bent, 19.0) + 0.5 * noise.flat(place, 120.0), 0.2, 1.1);
        let mountains = ridge(230.0).powi(3) * (0.7 + 0.3 * ridge(47.0));
        hills * (1.0 - 0.5 * smooth(out, 120.0, 260.0)) - 3.0 * smooth(out, 110.0, 200.0)
            + (22.0 + 5.0 * noise.flat(place, 6.0)) * towers * smooth(out, 85.0, 190.0)
            + 0.07 * out * mountains * smooth(out, 230.0, 420.0) * smooth(out, HORIZON, 750.0)
    }

    fn uphill(self, place: Vec2, step: f32) -> Vec2 {
        let rise = |way: Vec2| self.height(place + way * step) - self.height(place - way * step);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * step)
    }

    /// Above a half it is forest: whatever is steep or remote, and some of the rest, but no field.
    fn wooded(self, place: Vec2, steepness: f32) -> f32 {
        let wild = 0.55 * smooth(steepness, 0.3, 0.9) + smooth(place.length(), 120.0, 220.0);
        (0.2 + 0.45 * self.0.flat(place, 8.0) + wild)
            * smooth(place.abs().max_element(), CITY_REACH, CITY_REACH + 2.0)
    }

    /// A point of the ground.
    pub fn at(self, place: Vec2) -> Vec3 {
        Vec3::new(place.x, self.height(place), place.y)
    }
}

pub struct Country {
    pub hills: Hills,
    land: Detailed,
    woods: Detailed,
}

impl Country {
    /// As much of it as shows while the cloud is no lower than `cloud_level`.
    pub fn new(seed: Seed, cloud_level: f32) -> Self {
        let hills = Hills::new(seed);
        Self {
            hills,
            land: Detailed::new(|detail| land(hills, cloud_level, detail)),
            woods: Detailed::new(|detail| woods(hills, seed, cloud_level, detail)),
        }
    }

    /// Gives the land's batch, for a scene to lay its fields on.
    pub fn draw<'a>(&self, place: Affine3A, list: &'a mut DrawList) -> &'a mut Batch {
        let (quality, whole) = (list.quality, Instance::new(place));
        trees::draw(&self.woods, [trees::grown(whole, 0.0)], list).main_pass_only = true;
        let land = list.add(self.land.at(quality), Material::opaque("terraces/land"), [whole]);
        land.main_pass_only = quality == Quality::Low;
        land
    }
}

/// Rings round the origin, which lie further apart as they widen.
fn land(hills: Hills, cloud_level: f32, detail: Detail) -> Mesh {
    let (spokes, finest) = detail.pick((400, 0.62), (190, 1.3));
    let spacing = |radius: f32| f32::max(finest, 1.9 * radius * TAU / spokes as f32);
    let radii = std::iter::successors(Some(0.0), |&radius| Some(radius + spacing(radius)));
    let ways: Vec<Vec2> =
        (0..spokes).map(|spoke| Vec2::from_angle(TAU * spoke as f32 / spokes as f32)).collect();
    let mut grid = Vec::new();
    for radius in radii.take_while(|&radius| radius < HORIZON) {
        let vertex =
            |way: &Vec2| land_vertex(hills, *way * radius, 0.5 * spacing(radius), cloud_level);
        grid.extend(ways.iter().map(vertex));
    }
    let (mut mesh, mut kept) = (Mesh::default(), vec![None; grid.len()]);
    for inner in 0..grid.len() - spokes {
        let next = inner - inner % spokes + (inner + 1) % spokes;
        let corners = [inner, next, next + spokes, inner + spokes];
        if corners.iter().any(|&corner| cloud_level - grid[corner].position.y < DROWNED) {
            let [a, b, c, d] = corners.map(|corner| {
                *kept[corner].get_or_insert_with(|| {
                    mesh.vertices.push(grid[corner]);
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.quad(a, b, c, d);
        }
    }
    mesh
}

/// Blending a plane with half the true slope from each corner gives heights that curve across a
/// triangle, so contours have no corners.
fn land_vertex(hills: Hills, place: Vec2, step: f32, cloud_level: f32) -> Vertex {
    let position = hills.at(place);
    let is_seen = cloud_level - position.y < 2.0 * DROWNED;
    let uphill = if is_seen { hills.uphill(place, step) } else { Vec2::ZERO };
    let (half, wooded) = (uphill / 2.0, hills.wooded(place, uphill.length()));
    Vertex::new(position, Vec3::new(-uphill.x, 1.0, -uphill.y).normalize(), Finish::BLANK)
        .with_data(Vec4::new(position.y - half.dot(position.xz()), half.x, half.y, wooded))
}

fn woods(hills: Hills, seed: Seed, cloud_level: f32, detail: Detail) -> Mesh {
    const LONE_TREES: f32 = 0.03;
    let mut wood = Wood::new(seed.stream("woods"), detail);
    for _ in 0..detail.pick(26_000, 4_600) {
        let out = (0.8 * CITY_REACH).lerp(TREE_LINE, wood.luck.unit().powi(2));
        let foot = hills.at(Vec2::from_angle(wood.luck.spread(TAU / 2.0)) * out);
        if foot.y > cloud_level - 1.0 && foot.xz().abs().max_element() > CITY_REACH {
            let wooded = hills.wooded(foot.xz(), hills.uphill(foot.xz(), 1.0).length());
            if wooded > 0.46 || wood.luck.chance(LONE_TREES) {
                wood.plant(foot, 0.6 + out / 65.0, 0.0);
            }
        }
    }
    wood.mesh
}
