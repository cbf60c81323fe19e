//! A block as it is thrown and saved: an outline given a thickness.
//!
//! Everything here shares one frame. The origin is the centre of the outline's bounding box at
//! mid-thickness; x follows the columns, z the rows, and y is the thickness.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3};
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::{Finish, Mesh, Vertex};
use crate::grid::Outline;

/// The chamfer of a block that is large enough for it, in metres.
const CHAMFER: f32 = 0.05;
/// The cosine of the sharpest turn that still counts as part of a curve: about 37 degrees.
const GENTLE: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SlabError {
    #[error("its outline has {0} points, and the limit is {max}", max = Slab::MAX_POINTS)]
    TooManyPoints(usize),
    #[error("its outline has a point more than {} cells from the origin", Slab::MAX_REACH)]
    TooFar,
    #[error("its outline has a ring of fewer than 3 points")]
    ShortRing,
    #[error("its outline crosses itself")]
    Crossed,
    #[error("its outline encloses nothing")]
    Empty,
}

/// A checked and triangulated outline, in cells from its centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Slab {
    corners: Vec<Corner>,
    /// Indices of corners, turning the same way as the outer ring.
    lid: Vec<[usize; 3]>,
    pieces: Vec<Vec<Vec2>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Corner {
    at: Vec2,
    /// The edges that end and start here.
    arriving: Vec2,
    leaving: Vec2,
    next: usize,
    /// Another corner lies on the same point, so neither can move.
    pinched: bool,
}

impl Slab {
    const MAX_POINTS: usize = 2048;
    pub const MAX_REACH: i32 = 16_384;

    /// Takes any outline, such as one from a file; its rings may turn either way.
    pub fn new(outline: &Outline) -> Result<Self, SlabError> {
        check(outline)?;
        let (min, max) = outline.bounds();
        let centre = (min + max).as_vec2() / 2.0;
        let mut oriented = outline.clone();
        oriented.orient();

        let mut slab = Self { corners: Vec::new(), lid: Vec::new(), pieces: Vec::new() };
        oriented.untangled().iter().try_for_each(|polygon| slab.add(polygon, centre))?;
        if slab.lid.is_empty() { Err(SlabError::Empty) } else { Ok(slab) }
    }

    fn add(&mut self, polygon: &Outline, centre: Vec2) -> Result<(), SlabError> {
        let mut corner_at = BTreeMap::new();
        for ring in &polygon.rings {
            let (first, count) = (self.corners.len(), ring.len());
            for (index, &point) in ring.iter().enumerate() {
                let twin = corner_at.insert((point.x, point.y), first + index);
                self.corners.push(Corner {
                    at: point.as_vec2() - centre,
                    arriving: (point - ring[(index + count - 1) % count]).as_vec2(),
                    leaving: (ring[(index + 1) % count] - point).as_vec2(),
                    next: first + (index + 1) % count,
                    pinched: twin.is_some(),
                });
                if let Some(twin) = twin {
                    self.corners[twin].pinched = true;
                }
            }
        }

        let net = polygon.int_rings().uncheck_triangulate().into_delaunay();
        for triangle in &net.triangles {
            let corner = |n: usize| {
                let point = triangle.vertices[n].point;
                corner_at.get(&(point.x, point.y)).copied().ok_or(SlabError::Crossed)
            };
            self.lid.push([corner(0)?, corner(1)?, corner(2)?]);
        }
        let place = |point: &IntPoint<i32>| IVec2::new(point.x, point.y).as_vec2() - centre;
        let pieces = net.to_convex_polygons().into_iter().filter(|piece| piece.len() >= 3);
        self.pieces.extend(pieces.map(|piece| piece.iter().map(place).collect()));
        Ok(())
    }

    /// Convex polygons of (x, z) that tile the outline, for colliders.
    pub fn convex_pieces(&self, metres_per_cell: f32) -> Vec<Vec<Vec2>> {
        let scaled = |piece: &Vec<Vec2>| piece.iter().map(|&at| at * metres_per_cell).collect();
        self.pieces.iter().map(scaled).collect()
    }

    /// The block with every edge chamfered, and shaded as if it were rounded.
    pub fn mesh(&self, metres_per_cell: f32, thickness: f32, finish: Finish) -> Mesh {
        let reach = self.corners.iter().fold(Vec2::ZERO, |reach, corner| reach.max(corner.at));
        let narrowest = thickness.min(2.0 * reach.min_element() * metres_per_cell);
        self.build(metres_per_cell, thickness, CHAMFER.min(0.18 * narrowest), finish)
    }

    /// The block with sharp edges, in the fewest triangles.
    pub fn plain_mesh(&self, metres_per_cell: f32, thickness: f32, finish: Finish) -> Mesh {
        self.build(metres_per_cell, thickness, 0.0, finish)
    }

    fn build(&self, metres_per_cell: f32, thickness: f32, chamfer: f32, finish: Finish) -> Mesh {
        let mut mesh = Mesh::default();
        // Vertices come in pairs: the upper one, then its mirror image below.
        let mut pair = |at: Vec2, height: f32, normal: Vec3| {
            let (at, mirror) = (at * metres_per_cell, Vec3::new(1.0, -1.0, 1.0));
            let position = Vec3::new(at.x, height, at.y);
            // The `solid` shader lays bricks by this, wherever the slab is merged or moved.
            let data = position.extend(normal.y);
            mesh.vertex(Vertex::new(position, normal, finish).with_data(data));
            mesh.vertex(Vertex::new(position * mirror, normal * mirror, finish).with_data(data)) - 1
        };
        let insets = self.insets(chamfer / metres_per_cell);
        let (top, shoulder) = (thickness / 2.0, thickness / 2.0 - chamfer);
        let posts: Vec<Post> = (self.corners.iter().zip(insets))
            .map(|(corner, inset)| {
                let lid = pair(corner.at + inset, top, Vec3::Y);
                let mut side =
                    |at, normal: Vec2| pair(at, shoulder, Vec3::new(normal.x, 0.0, normal.y));
                if corner.is_gentle() {
                    // The longer edge has more say, so that a flat side stays flat.
                    let both = side(corner.at, outward(corner.arriving + corner.leaving));
                    return Post { lid, arriving: both, leaving: both, cut: false };
                }
                let cut = corner.arriving.perp_dot(corner.leaving) > 0.0 && inset != Vec2::ZERO;
                let back = |edge: Vec2| {
                    let share = (inset.dot(edge) / edge.length_squared()).abs().min(0.4);
                    if cut { edge * share } else { Vec2::ZERO }
                };
                let arriving = side(corner.at - back(corner.arriving), outward(corner.arriving));
                let leaving = side(corner.at + back(corner.leaving), outward(corner.leaving));
                Post { lid, arriving, leaving, cut }
            })
            .collect();

        for [a, b, c] in self.lid.iter().map(|triangle| triangle.map(|index| posts[index].lid)) {
            mesh.triangle(a, c, b);
            mesh.triangle(a + 1, b + 1, c + 1);
        }
        for (corner, post) in self.corners.iter().zip(&posts) {
            let next = &posts[corner.next];
            let (from, to) = (post.leaving, next.arriving);
            mesh.quad(from, to, to + 1, from + 1);
            if chamfer > 0.0 {
                mesh.quad(post.lid, next.lid, to, from);
                mesh.quad(from + 1, to + 1, next.lid + 1, post.lid + 1);
            }
            if post.cut {
                mesh.quad(post.arriving, from, from + 1, post.arriving + 1);
                mesh.triangle(post.lid, from, post.arriving);
                mesh.triangle(post.lid + 1, post.arriving + 1, from + 1);
            }
        }
        mesh
    }

    /// How each corner of the lid moves in to make room for a chamfer, in cells. Where the shape
    /// is too thin for that, a triangle would turn over, and its corners move less.
    fn insets(&self, chamfer: f32) -> Vec<Vec2> {
        let mut insets: Vec<Vec2> = self.corners.iter().map(|c| c.mitre() * chamfer).collect();
        for _ in 0..24 {
            let mut settled = true;
            for triangle in &self.lid {
                let [a, b, c] = triangle.map(|index| self.corners[index].at + insets[index]);
                if (b - a).perp_dot(c - a) <= 0.0 {
                    triangle.iter().for_each(|&index| insets[index] *= 0.6);
                    settled = false;
                }
            }
            if settled {
                return insets;
            }
        }
        vec![Vec2::ZERO; insets.len()]
    }
}

/// The upper vertices of the mesh at one corner.
struct Post {
    lid: u32,
    arriving: u32,
    leaving: u32,
    /// The upright edge has a chamfer, between `arriving` and `leaving`.
    cut: bool,
}

impl Corner {
    fn is_gentle(&self) -> bool {
        outward(self.arriving).dot(outward(self.leaving)) > GENTLE
    }

    /// The move that takes both edges one unit inward; a needle's tip stops short.
    fn mitre(&self) -> Vec2 {
        if self.pinched {
            return Vec2::ZERO;
        }
        let (a, b) = (outward(self.arriving), outward(self.leaving));
        (-(a + b) / (1.0 + a.dot(b)).max(1e-3)).clamp_length_max(4.0)
    }
}

fn outward(edge: Vec2) -> Vec2 {
    -edge.perp().normalize_or(Vec2::X)
}

/// Refuses what could make the triangulation overflow or take long.
fn check(outline: &Outline) -> Result<(), SlabError> {
    if outline.points() > Slab::MAX_POINTS {
        return Err(SlabError::TooManyPoints(outline.points()));
    }
    if outline.rings.iter().any(|ring| ring.len() < 3) {
        return Err(SlabError::ShortRing);
    }
    let (min, max) = outline.bounds();
    if min.min_element() < -Slab::MAX_REACH || max.max_element() > Slab::MAX_REACH {
        return Err(SlabError::TooFar);
    }
    let straddles = |(a, b): (IVec2, IVec2), (c, d): (IVec2, IVec2)| {
        let side = |point: IVec2| (b - a).as_i64vec2().perp_dot((point - a).as_i64vec2()).signum();
        side(c) * side(d) < 0
    };
    let edges: Vec<_> = outline.edges().collect();
    let crossed = edges.iter().enumerate().any(|(index, &edge)| {
        edges[..index].iter().any(|&other| straddles(edge, other) && straddles(other, edge))
    });
    if crossed { Err(SlabError::Crossed) } else { Ok(()) }
}

#[cfg(test)]
mod tests;
