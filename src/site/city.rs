//! The maze as things to draw. They are made once, whole, and shaders reveal them by time.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::blocks::simplified;
use super::ribbons;
use crate::draw::{Sphere, Texture};
use crate::grid::{Flight, Maze, Rect, Region};
use crate::mesh::{Finish, Mesh, Vertex};

/// The width of a cell in metres. The grid is centred on the origin.
pub const CELL: f32 = 0.05;
/// From the middle of the grid to each of its edges, in metres.
pub const CITY_REACH: f32 = CELL * Maze::SIDE as f32 / 2.0;

pub const WALL_HEIGHT: f32 = 0.85;

/// A point of the grid, on the ground.
pub fn on_ground(cell: Vec2) -> Vec3 {
    Vec3::new(cell.x * CELL - CITY_REACH, 0.0, cell.y * CELL - CITY_REACH)
}

/// Where a walker of the flock is, just above the wall that it lays.
pub fn walker(flight: &Flight, moment: f32) -> Vec3 {
    on_ground(flight.position(moment.clamp(0.0, 1.0))) + Vec3::Y * WALL_HEIGHT * 1.03
}

/// The circle of ground around a region.
pub fn footprint(region: &Region) -> Sphere {
    Sphere {
        centre: on_ground(region.bounds.centre()),
        radius: region.bounds.size().length() * CELL / 2.0,
    }
}

/// Places a mesh that is made in cells and is 1 high.
pub fn standing(height: f32) -> Affine3A {
    Affine3A::from_translation(on_ground(Vec2::ZERO))
        * Affine3A::from_scale(Vec3::new(CELL, height, CELL))
}

/// All meshes are in cells, and 1 high.
pub struct City {
    pub walls: Arc<Mesh>,
    /// One part a region: its lid alone.
    pub floors: Arc<Mesh>,
    /// One part a region: its solid, with slopes for its stair steps.
    pub solids: Arc<Mesh>,
    /// One part a region: its solid in few points, as loose triangles. `data.xyz` is a
    /// triangle's centre and `data.w` numbers its corners.
    pub shards: Arc<Mesh>,
    /// A texel a cell. Red and green: its birth, high byte and low. Blue: how far it is from a wall,
    /// up to 16 cells. Alpha: one half on a wall, and 1 on a plan's own line.
    pub cells: Arc<Texture>,
}

impl City {
    pub fn new(maze: &Maze) -> Self {
        let [mut solids, mut shards, mut floors] = [(); 3].map(|()| Mesh::default());
        for region in &maze.regions {
            let mut solid = region.solid().eased_mesh(Finish::BLANK);
            solids.add_part(&solid);
            // A solid's mesh starts with its lid.
            solid.vertices.truncate(region.outline.points());
            solid.indices.truncate(3 * region.lid.len());
            floors.add_part(&solid);
            let (outline, slab) = simplified(&region.outline, 40);
            let (min, max) = outline.bounds();
            let middle = (min + max).as_vec2() / 2.0;
            shards.add_part(&loose_triangles(
                &slab.plain_mesh(1.0, 1.0, Finish::BLANK),
                Vec3::new(middle.x, 0.5, middle.y),
            ));
        }
        Self {
            walls: Arc::new(walls(maze)),
            floors: Arc::new(floors),
            solids: Arc::new(solids),
            shards: Arc::new(shards),
            cells: Arc::new(cells(maze)),
        }
    }
}

/// The flock's ribbons, and a plan's own lines as boxes with no `data`.
fn walls(maze: &Maze) -> Mesh {
    let mut mesh = ribbons::walls(maze);
    maze.walls.iter().filter(|wall| wall.drawn).for_each(|wall| add_box(&mut mesh, wall.rect));
    mesh
}

/// A box with no bottom.
pub fn add_box(mesh: &mut Mesh, rect: Rect) {
    let corners =
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| rect.min() + rect.size() * corner);
    mesh.face(
        &[3, 2, 1, 0].map(|index| Vec3::new(corners[index].x, 1.0, corners[index].y)),
        Finish::BLANK,
    );
    (0..4).for_each(|index| add_side(mesh, corners[index], corners[(index + 1) % 4]));
}

fn add_side(mesh: &mut Mesh, from: Vec2, to: Vec2) {
    let corners = [(from, 1.0), (to, 1.0), (to, 0.0), (from, 0.0)];
    mesh.face(&corners.map(|(at, y)| Vec3::new(at.x, y, at.y)), Finish::BLANK);
}

fn loose_triangles(solid: &Mesh, offset: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for triangle in solid.indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|corner| solid.vertices[triangle[corner] as usize]);
        let moved = |corner: Vertex| Vertex { position: corner.position + offset, ..corner };
        add_loose_triangle(&mut mesh, corners.map(moved));
    }
    mesh
}

/// A triangle as [`City::shards`] holds them.
pub fn add_loose_triangle(mesh: &mut Mesh, corners: [Vertex; 3]) {
    let centre = corners.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0;
    let numbered = |corner: usize| corners[corner].with_data(Vec4::from((centre, corner as f32)));
    let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertex(numbered(corner)));
    mesh.triangle(a, b, c);
}

fn cells(maze: &Maze) -> Texture {
    const SIDE: usize = Maze::SIDE;
    let texel = |birth: &u16| {
        let [high, low] = birth.to_be_bytes();
        [high, low, u8::MAX, 0]
    };
    let mut texels: Vec<[u8; 4]> = maze.birth.iter().map(texel).collect();
    for wall in &maze.walls {
        let Rect { x, z, width, depth } = wall.rect;
        for row in usize::from(z)..usize::from(z + depth) {
            for texel in &mut texels[row * SIDE + usize::from(x)..][..width.into()] {
                (texel[2], texel[3]) = (0, if wall.drawn { 255 } else { 128 });
            }
        }
    }
    // Two sweeps carry the distance down and up again; the border wall keeps rows from leaking.
    for _ in 0..2 {
        for index in SIDE + 1..texels.len() {
            let straight = texels[index - 1][2].min(texels[index - SIDE][2]).saturating_add(16);
            let slanting =
                texels[index - SIDE - 1][2].min(texels[index - SIDE + 1][2]).saturating_add(23);
            texels[index][2] = texels[index][2].min(straight).min(slanting);
        }
        texels.reverse();
    }
    Texture { width: SIDE as u32, height: SIDE as u32, rgba: texels.into_flattened() }
}
