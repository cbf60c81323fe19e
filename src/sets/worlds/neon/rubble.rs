//! The regions that were not chosen, cut into flakes that blow away like ash.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, Quality};
use crate::mesh::{Mesh, Vertex};
use crate::sets::worlds::neon::maze::Solid;
use crate::site::Site;
use crate::site::city::{CELL, add_loose_triangle};

/// A flake's longest edge, in metres.
const FLAKE: f32 = 1.9;

/// One part a region, like `City::shards`.
pub struct Rubble {
    fine: Arc<Mesh>,
    coarse: Arc<Mesh>,
}

impl Rubble {
    pub fn new(site: &Site, is_doomed: impl Fn(usize) -> bool) -> Self {
        let (shards, mut parts) = (&site.city().shards, vec![Mesh::default(); site.plots.len()]);
        for triangle in shards.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| shards.vertices[triangle[corner] as usize]);
            let region = corners[0].part as usize;
            if is_doomed(region) && corners[0].normal.y > -0.5 {
                let metres = Vec3::new(CELL, site.plots[region].height, CELL);
                cut(
                    corners.map(|corner| Vertex { part: 0.0, ..corner }),
                    metres,
                    &mut parts[region],
                );
            }
        }
        let mut fine = Mesh::default();
        parts.iter().for_each(|part| fine.add_part(part));
        Self { fine: Arc::new(fine), coarse: Arc::clone(shards) }
    }

    /// `crumbled` runs from 0 while a region is whole to 1 when nothing is left.
    pub fn draw(
        &self,
        solid: impl Fn(usize) -> Solid,
        crumbled: impl Fn(usize) -> f32,
        embers: Colour,
        list: &mut DrawList,
    ) {
        let flakes = |region: usize| match crumbled(region) {
            0.0 | 1.0 => Instance::hidden(),
            gone => solid(region).instance().with_data(Vec4::splat(gone), embers.0.extend(0.0)),
        };
        let mesh = if list.quality == Quality::Low { &self.coarse } else { &self.fine };
        list.add(
            mesh,
            Material::opaque("neon/crumble").two_sided(),
            (0..mesh.parts()).map(flakes),
        )
        .main_pass_only = true;
    }
}

/// Halves the longest edge until the pieces are flakes. `metres` scales the mesh's units.
fn cut(corners: [Vertex; 3], metres: Vec3, mesh: &mut Mesh) {
    let length = |[a, b, _]: &[Vertex; 3]| ((a.position - b.position) * metres).length();
    let turns = [0, 1, 2].map(|first| [0, 1, 2].map(|corner| corners[(first + corner) % 3]));
    let longest =
        turns.into_iter().max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(corners);
    if length(&longest) < FLAKE {
        return add_loose_triangle(mesh, corners);
    }
    let [a, b, c] = longest;
    let middle = Vertex { position: a.position.midpoint(b.position), ..a };
    cut([a, middle, c], metres, mesh);
    cut([middle, b, c], metres, mesh);
}
