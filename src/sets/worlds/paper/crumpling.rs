//! What a model needs in order to be screwed into a ball and thrown away.

use glam::{Affine3A, FloatExt, Quat, Vec3};

use crate::curve::{decay, smooth};
use crate::mesh::{Mesh, Vertex};
use crate::sets::action::Fate;
use crate::site::Site;
use crate::site::city::CELL;
use crate::time::Span;

/// A model that is to be crumpled has no longer edge than this, in metres.
const FACET: f32 = 1.1;

/// How a ball has moved from `home`: it is lifted to be crumpled, dropped, and bowled along.
pub fn tossed(home: Vec3, radius: f32, span: Span, now: f32) -> Affine3A {
    let (lifted, free) = (smooth(now, span.start, span.at(0.4)), (now - span.at(0.55)).max(0.0));
    let aloft = home.y.lerp(home.y.max(radius) + 1.5, lifted);
    let bouncing = decay(free, 0.4) * libm::cosf(3.5 * free).abs();
    let rolled = 0.7 * free * free;
    let position = home.with_y(radius.lerp(aloft, bouncing)) + Vec3::X * rolled;
    let turn = Quat::from_rotation_z(-rolled / radius) * Quat::from_rotation_y(0.8 * lifted);
    Affine3A::from_rotation_translation(turn, position) * Affine3A::from_translation(-home)
}

/// The doomed, cut into facets. There is a part for each region.
pub fn creasable(site: &Site, fates: &[Fate]) -> Mesh {
    let (shards, mut parts) = (&site.city().shards, vec![Mesh::default(); fates.len()]);
    for triangle in shards.indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|corner| shards.vertices[triangle[corner] as usize]);
        let region = corners[0].part as usize;
        if matches!(fates[region], Fate::Crumbles(_)) {
            let metres = Vec3::new(CELL, site.plots[region].height, CELL);
            add_facets(&mut parts[region], corners, metres);
        }
    }
    let mut mesh = Mesh::default();
    parts.iter().for_each(|part| mesh.add_part(part));
    mesh
}

/// Halves the longest edge until none is too long. Neighbours halve the edge that they share at the
/// same points, so no crack opens between them.
fn add_facets(mesh: &mut Mesh, mut corners: [Vertex; 3], metres: Vec3) {
    let edge = |from: usize| {
        ((corners[from].position - corners[(from + 1) % 3].position) * metres).length()
    };
    let longest = (0..3).max_by(|&a, &b| edge(a).total_cmp(&edge(b))).unwrap_or(0);
    if edge(longest) <= FACET {
        let [a, b, c] = corners.map(|corner| mesh.vertex(corner));
        return mesh.triangle(a, b, c);
    }
    corners.rotate_left(longest);
    let [a, b, c] = corners;
    let halfway = Vertex { position: a.position.midpoint(b.position), ..a };
    add_facets(mesh, [a, halfway, c], metres);
    add_facets(mesh, [halfway, b, c], metres);
}
