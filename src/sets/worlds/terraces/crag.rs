//! An outline as a tower of rock: a level lid, weathered sides, and a root that tapers to a point.

use glam::{Affine3A, FloatExt, IVec2, Vec2, Vec3, Vec4};

use super::detailed::Detailed;
use super::noise::Noise;
use super::trees::Wood;
use crate::colour::Colour;
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Instance, Material};
use crate::grid::Outline;
use crate::mesh::{Finish, Mesh, Slab, Vertex};

pub const SANDSTONE: u32 = 0xb09478;
/// The lid is triangulated on a lattice with this many points to the metre.
const LATTICE: f32 = 200.0;

pub struct Crag {
    /// In metres round its own axis, turning as the rings of an [`Outline`] do.
    pub rings: Vec<Vec<Vec2>>,
    /// How far it hangs below its lid, which is at y = 0, and how much further its root does.
    pub height: f32,
    pub root: f32,
    /// The width of a buttress, in metres.
    pub grain: f32,
    pub noise: Noise,
}

/// A crag's mesh, and the ways down its sides as lists of vertices.
pub struct Carved {
    pub mesh: Mesh,
    pub columns: Vec<Vec<Vertex>>,
}

impl Crag {
    /// Its vertices are about `spacing` metres apart.
    pub fn carve(&self, spacing: f32) -> Carved {
        let rings: Vec<_> = self.rings.iter().map(|ring| worn(ring, spacing)).collect();
        let rows = ((self.height + self.root) / (1.2 * spacing)).ceil().max(3.0) as u32;
        let mut mesh = Mesh::default();
        for ring in &rings {
            let (first, count) = (mesh.vertices.len() as u32, ring.len());
            for (index, &top) in ring.iter().enumerate() {
                let along = ring[(index + 1) % count] - ring[(index + count - 1) % count];
                let outward = -along.perp().normalize_or_zero();
                let depth = |row| (self.height + self.root) * row as f32 / rows as f32;
                mesh.vertices.extend((0..=rows).map(|row| self.side(top, outward, depth(row))));
                let [here, next] =
                    [index, (index + 1) % count].map(|it| first + it as u32 * (rows + 1));
                (0..rows).for_each(|row| {
                    mesh.quad(here + row, next + row, next + row + 1, here + row + 1);
                });
            }
        }
        smooth_normals(&mut mesh);
        let columns = mesh.vertices.chunks(rows as usize + 1).map(<[Vertex]>::to_vec).collect();
        if lid(&rings, &mut mesh).is_none() {
            // Wear has closed a narrow gap.
            lid(&self.rings, &mut mesh);
        }
        Carved { mesh, columns }
    }

    /// Buttresses run up it, and harder beds stand out as ledges.
    fn side(&self, top: Vec2, outward: Vec2, depth: f32) -> Vertex {
        let place = Vec3::new(top.x, -depth, top.y) / self.grain;
        let noise = |width, height| self.noise.solid(place, Vec3::new(width, height, width));
        let buttresses = 1.0 - 2.2 * noise(1.0, 7.0).abs();
        let ledges = smooth(noise(3.0, 1.5), -0.15, 0.15) - 0.5;
        let relief =
            0.2 * buttresses + 0.42 * ledges + 0.4 * noise(3.5, 4.0) + 0.1 * noise(0.5, 1.0);
        let flare = 0.3 * smooth(depth / self.grain, 0.0, 1.5) + 0.012 * depth / self.grain;
        let out = (relief * smooth(depth / self.grain, 0.0, 0.5) + flare) * self.grain;

        let rooted = ramp(depth, self.height, self.height + self.root);
        let at = (top + outward * out) * (1.0 - rooted * rooted.midpoint(1.0));
        let fangs = 0.9 * self.root * rooted * (1.0 - rooted) * noise(0.8, 9.0);
        Vertex::new(Vec3::new(at.x, -depth - fangs, at.y), Vec3::ZERO, Finish::BLANK)
            .with_data(Vec4::Y * smooth(buttresses, 0.3, -0.9))
    }
}

impl Carved {
    /// Trees crowd round its rim, and cling to its ledges. `density` is for each vertex.
    pub fn plant(&self, size: f32, density: f32, wood: &mut Wood) {
        for column in &self.columns {
            let rim = column[0].position;
            for inward in [1.05, 0.92, 0.75] {
                if wood.luck.chance(0.75 * density) {
                    let (foot, sprouts) = (rim * inward, wood.luck.unit());
                    wood.plant(foot, 1.1 * size, sprouts);
                }
            }
            for vertex in &column[1..] {
                if wood.luck.chance(density * 0.012.lerp(0.8, smooth(vertex.normal.y, 0.22, 0.55)))
                {
                    let sprouts = wood.luck.unit();
                    wood.plant(vertex.position, 0.8 * size, sprouts);
                }
            }
        }
    }
}

/// A ring with its points evenly spaced and its corners worn off.
fn worn(ring: &[Vec2], spacing: f32) -> Vec<Vec2> {
    const FEWEST: f32 = 7.0;
    let edges = || ring.iter().zip(ring.iter().cycle().skip(1));
    let length: f32 = edges().map(|(from, to)| from.distance(*to)).sum();
    let step = length / (length / spacing).round().max(FEWEST);
    let (mut points, mut ahead) = (Vec::new(), step / 2.0);
    for (from, to) in edges() {
        while ahead < from.distance(*to) {
            points.push(from.move_towards(*to, ahead));
            ahead += step;
        }
        ahead -= from.distance(*to);
    }
    let count = points.len();
    for _ in 0..(count / 12).min(3) {
        let between =
            |at: usize| points[(at + count - 1) % count].midpoint(points[(at + 1) % count]);
        points = (0..count).map(|at| points[at].midpoint(between(at))).collect();
    }
    points
}

/// None if the rings cross.
fn lid(rings: &[Vec<Vec2>], mesh: &mut Mesh) -> Option<()> {
    let snapped = |ring: &Vec<Vec2>| -> Vec<IVec2> {
        ring.iter().map(|&point| (point * LATTICE).round().as_ivec2()).collect()
    };
    let outline = Outline { rings: rings.iter().map(snapped).collect() };
    let slab = Slab::new(&outline).ok()?.plain_mesh(LATTICE.recip(), 0.0, Finish::BLANK);
    let (min, max) = outline.bounds();
    let middle = (min + max).as_vec2() / (2.0 * LATTICE);
    for triangle in slab.indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|corner| slab.vertices[triangle[corner] as usize]);
        if corners.iter().all(|corner| corner.normal == Vec3::Y) {
            let [a, b, c] = corners.map(|corner| {
                let position = corner.position + Vec3::new(middle.x, 0.0, middle.y);
                mesh.vertex(Vertex { position, ..corner }.with_data(Vec4::X))
            });
            mesh.triangle(a, b, c);
        }
    }
    Some(())
}

fn smooth_normals(mesh: &mut Mesh) {
    for triangle in mesh.indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        for &corner in triangle {
            mesh.vertices[corner as usize].normal += (b - a).cross(c - a);
        }
    }
    for vertex in &mut mesh.vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::NEG_Y);
    }
}

/// How a piece of rock looks.
#[derive(Clone, Copy)]
pub struct Stone {
    /// From 0, a lid of grass, to 1, a lid of water.
    pub flooded: f32,
    /// How many times finer its beds are than a cliff's.
    pub fineness: f32,
    /// Whether its mesh is a [`Crag`]'s, with a lid and clefts.
    pub is_crag: bool,
    /// About 0 for the usual amount.
    pub moss: f32,
    /// How thickly they cover its lid, from 0 to 1.
    pub petals: f32,
}

impl Stone {
    pub const CLIFF: Self =
        Self { flooded: 0.0, fineness: 1.0, is_crag: true, moss: 0.0, petals: 0.0 };

    pub fn at(self, place: Affine3A) -> Instance {
        let look = Vec4::new(self.flooded, self.fineness, self.is_crag.into(), self.moss);
        Instance::new(place).tinted(Colour::hex(SANDSTONE)).with_data(look, Vec4::X * self.petals)
    }
}

pub const ROCK: Material = Material::opaque("terraces/rock");

pub fn draw(rock: &Detailed, instances: impl IntoIterator<Item = Instance>, list: &mut DrawList) {
    list.add(rock.at(list.quality), ROCK, instances);
}
