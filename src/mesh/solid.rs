//! A region's exact solid: a lid, a bottom and one quad for each edge of its outline.

use glam::{IVec2, Vec2, Vec3};

use super::{Finish, Mesh, Vertex, thinned};
use crate::grid::{Outline, Region};

/// How far an eased side may stray from the middles of its steps, in cells.
const TOLERANCE: f32 = 0.3;
/// Eased sides that turn by less than the angle with this cosine are lit as one curve.
const CURVING: f32 = 0.8;

/// In cells, from y = 0 to y = 1: x follows the columns and z the rows.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub outline: &'a Outline,
    /// Places among the outline's points, turning the same way as its outer ring.
    pub lid: &'a [[u32; 3]],
}

impl Region {
    pub fn solid(&self) -> Solid<'_> {
        Solid { outline: &self.outline, lid: &self.lid }
    }

    /// The exact solid where it stands on the grid, in cells, and 1 high.
    pub fn mesh(&self, finish: Finish) -> Mesh {
        self.solid().mesh(finish)
    }
}

impl Solid<'_> {
    /// The outline's points on the lid, then the same on the ground.
    pub fn points(self) -> impl Iterator<Item = Vec3> {
        [1.0, 0.0].into_iter().flat_map(move |y| {
            self.outline
                .rings
                .iter()
                .flatten()
                .map(move |at| Vec3::new(at.x as f32, y, at.y as f32))
        })
    }

    /// Triangles of [`Solid::points`], wound outward.
    pub fn triangles(self) -> impl Iterator<Item = [u32; 3]> {
        self.caps().chain(self.sides().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]))
    }

    /// Two caps, and two triangles for each side.
    pub fn triangle_count(self) -> usize {
        2 * (self.lid.len() + self.outline.points())
    }

    /// The same triangles with normals. A staircase of cells is lit as the slope that it stands
    /// for; lit step by step, it would shimmer.
    pub fn mesh(self, finish: Finish) -> Mesh {
        let mut mesh = self.capped(self.points(), finish);
        let slopes = self.outline.rings.iter().flat_map(|ring| slopes(ring));
        for (side, slope) in self.sides().zip(slopes) {
            let normal = Vec3::new(slope.y, 0.0, -slope.x).normalize();
            let [a, b, c, d] =
                side.map(|point| mesh.vertex(Vertex { normal, ..mesh.vertices[point as usize] }));
            mesh.quad(a, b, c, d);
        }
        mesh
    }

    /// The mesh for looking at closely: each staircase becomes its slope, in as few sides as that takes.
    /// A quad for each step would be thinner than a pixel, which is what costs a renderer most.
    pub fn eased_mesh(self, finish: Finish) -> Mesh {
        let rings: Vec<Eased> = self.outline.rings.iter().map(|ring| Eased::new(ring)).collect();
        let points = |y: f32| {
            rings.iter().flat_map(|ring| &ring.points).map(move |at| Vec3::new(at.x, y, at.y))
        };
        let mut mesh = self.capped(points(1.0).chain(points(0.0)), finish);
        rings.iter().for_each(|ring| ring.add_sides(finish, &mut mesh));
        mesh
    }

    fn capped(self, points: impl Iterator<Item = Vec3>, finish: Finish) -> Mesh {
        let mut mesh = Mesh::default();
        let cap = |at: Vec3| Vertex::new(at, Vec3::Y * (2.0 * at.y - 1.0), finish);
        mesh.vertices.extend(points.map(cap));
        mesh.indices.extend(self.caps().flatten());
        mesh
    }

    fn caps(self) -> impl Iterator<Item = [u32; 3]> {
        let below = self.outline.points() as u32;
        let lid = self.lid.iter().map(|&[a, b, c]| [a, c, b]);
        lid.chain(self.lid.iter().map(move |triangle| triangle.map(|point| point + below)))
    }

    fn sides(self) -> impl Iterator<Item = [u32; 4]> {
        let below = self.outline.points() as u32;
        let mut end = 0;
        self.outline.rings.iter().flat_map(move |ring| {
            let (start, count) = (end, ring.len() as u32);
            end += count;
            (0..count).map(move |index| {
                let (from, to) = (start + index, start + (index + 1) % count);
                [from, to, to + below, from + below]
            })
        })
    }
}

/// A ring without its stair steps.
struct Eased {
    /// One for each point of the ring, on the line through the corners.
    points: Vec<Vec2>,
    /// The last is the first again.
    corners: Vec<Vec2>,
}

impl Eased {
    fn new(ring: &[IVec2]) -> Self {
        // Each point moves to the middle of the one-cell steps that it ends.
        let eased = |index: usize| {
            let at = ring[index % ring.len()];
            let edges = [ring.len() - 1, 1].map(|step| ring[(index + step) % ring.len()] - at);
            let steps = edges.into_iter().filter(|edge| edge.length_squared() == 1);
            let count = steps.clone().count().max(1);
            at.as_vec2() + steps.sum::<IVec2>().as_vec2() / (2 * count) as f32
        };
        let mut points: Vec<Vec2> = (0..=ring.len()).map(eased).collect();
        let kept = thinned(&points, TOLERANCE);
        for leg in kept.windows(2) {
            let (from, way) = (points[leg[0]], points[leg[1]] - points[leg[0]]);
            for at in &mut points[leg[0] + 1..leg[1]] {
                *at = from + way * ((*at - from).dot(way) / way.length_squared()).clamp(0.0, 1.0);
            }
        }
        let corners = kept.iter().map(|&index| points[index]).collect();
        points.pop();
        Self { points, corners }
    }

    fn add_sides(&self, finish: Finish, mesh: &mut Mesh) {
        let legs: Vec<Vec2> = self.corners.windows(2).map(|leg| leg[1] - leg[0]).collect();
        for (index, &leg) in legs.iter().enumerate() {
            let mut upright = |at: Vec2, step: usize| {
                let next = legs[(index + step) % legs.len()];
                let is_curve = next.normalize().dot(leg.normalize()) > CURVING;
                let slope = if is_curve { leg + next } else { leg };
                let normal = Vec3::new(slope.y, 0.0, -slope.x).normalize();
                [1.0, 0.0]
                    .map(|y| mesh.vertex(Vertex::new(Vec3::new(at.x, y, at.y), normal, finish)))
            };
            let [a, d] = upright(self.corners[index], legs.len() - 1);
            let [b, c] = upright(self.corners[index + 1], 1);
            mesh.quad(a, b, c, d);
        }
    }
}

/// The direction of each edge of a ring, averaged with its neighbours' where they are stair steps.
fn slopes(ring: &[IVec2]) -> impl Iterator<Item = Vec2> + '_ {
    const LONGEST_STEP: f32 = 16.0;
    const WEIGHTS: [f32; 5] = [1.0, 1.0, 0.8, 0.5, 0.2];
    let count = ring.len() as isize;
    let point = move |index: isize| ring[index.rem_euclid(count) as usize];
    let edge = move |index: isize| (point(index + 1) - point(index)).as_vec2();
    (0..count).map(move |index| {
        let own = edge(index);
        let mut slope = own;
        for way in [-1, 1] {
            let mut last = own;
            for (distance, weight) in (1..).zip(WEIGHTS) {
                let next = edge(index + way * distance);
                let (a, b) = (last.abs().max_element(), next.abs().max_element());
                if a.min(b) > 1.0 || a.max(b) > LONGEST_STEP || next.dot(own) < 0.0 {
                    break;
                }
                slope += next * weight;
                last = next;
            }
        }
        slope
    })
}
