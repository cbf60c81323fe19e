//! The shape of a dancer or a volume, as the audience sees it.

use glam::Vec2;
use serde::Deserialize;

/// A closed line: concave, wound either way, self-crossing or with no area at all.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<[f32; 2]>")]
pub struct Contour {
    corners: Vec<Vec2>,
    pub min: Vec2,
    pub max: Vec2,
}

impl From<Vec<[f32; 2]>> for Contour {
    fn from(corners: Vec<[f32; 2]>) -> Self {
        Self::new(corners.into_iter().map(Vec2::from).collect())
    }
}

impl Contour {
    pub fn new(corners: Vec<Vec2>) -> Self {
        let min = corners.iter().copied().reduce(Vec2::min).unwrap_or_default();
        let max = corners.iter().copied().reduce(Vec2::max).unwrap_or_default();
        Self { corners, min, max }
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// How far inside a place is (below 0 if outside), and the direction that leads further in.
    /// Whatever the line winds round is inside, so an arm across a chest makes no hole.
    pub fn depth(&self, place: Vec2) -> (f32, Vec2) {
        let (mut nearest, mut offset, mut winding) = (f32::MAX, Vec2::Y, 0);
        let mut start = self.corners.last().copied().unwrap_or_default();
        for &end in &self.corners {
            let (edge, to_place) = (end - start, place - start);
            let along = (to_place.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let away = to_place - edge * along;
            if away.length_squared() < nearest {
                (nearest, offset) = (away.length_squared(), away);
            }
            let rises = end.y > place.y;
            if rises != (start.y > place.y) && rises == (edge.perp_dot(to_place) > 0.0) {
                winding += if rises { 1 } else { -1 };
            }
            start = end;
        }
        let side = if winding == 0 { -1.0 } else { 1.0 };
        (side * nearest.sqrt(), offset.normalize_or(Vec2::Y) * side)
    }

    /// Where a ray crosses the line for the last time; if it misses, the nearest place on it.
    pub fn exit(&self, origin: Vec2, direction: Vec2) -> Vec2 {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let crossings = edges.filter_map(|(&start, &end)| {
            let (from, to) = (direction.perp_dot(start - origin), direction.perp_dot(end - origin));
            ((from > 0.0) != (to > 0.0)).then(|| start.lerp(end, from / (from - to)))
        });
        let ahead = |place: &Vec2| direction.dot(*place - origin);
        let last = crossings
            .filter(|place| ahead(place) >= 0.0)
            .max_by(|a, b| ahead(a).total_cmp(&ahead(b)));
        last.unwrap_or_else(|| {
            let (depth, inward) = self.depth(origin);
            origin - inward * depth
        })
    }
}
