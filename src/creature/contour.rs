//! The shape of a dancer or a volume, as the audience sees it.

use glam::Vec2;
use serde::Deserialize;

/// Edges are passed over this many at a time.
const EDGES_IN_A_STRETCH: usize = 8;
/// Far more than any rounding error, so that a short cut never changes an answer.
const SLACK: f32 = 1e-3;

/// A closed line: concave, wound either way, self-crossing or with no area at all.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<[f32; 2]>")]
pub struct Contour {
    corners: Vec<Vec2>,
    stretches: Vec<Stretch>,
    pub min: Vec2,
    pub max: Vec2,
}

/// Some edges in a row: the corner before them, and the box round them.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: Vec2,
    min: Vec2,
    max: Vec2,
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
        let mut before = corners.last().copied().unwrap_or_default();
        let stretch = |ends: &[Vec2]| {
            let start = std::mem::replace(&mut before, ends[ends.len() - 1]);
            let bound = |further: fn(Vec2, Vec2) -> Vec2| ends.iter().copied().fold(start, further);
            Stretch { start, min: bound(Vec2::min) - SLACK, max: bound(Vec2::max) + SLACK }
        };
        Self {
            stretches: corners.chunks(EDGES_IN_A_STRETCH).map(stretch).collect(),
            corners,
            min,
            max,
        }
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// How far inside a place is (below 0 if outside), and the direction that leads further in.
    pub fn depth(&self, place: Vec2) -> (f32, Vec2) {
        self.depth_near(place, f32::INFINITY).unwrap_or((-f32::MAX.sqrt(), Vec2::NEG_Y))
    }

    /// The same, but it may give up on a place that is outside by more than `reach`.
    pub fn depth_near(&self, place: Vec2, reach: f32) -> Option<(f32, Vec2)> {
        let (side, reach) = if self.holds(place) { (1.0, f32::INFINITY) } else { (-1.0, reach) };
        let offset = self.offset(place, reach + SLACK)?;
        Some((side * offset.length(), offset.normalize_or(Vec2::Y) * side))
    }

    /// How far inside a place is, from 0 to `most`.
    pub fn inset(&self, place: Vec2, most: f32) -> f32 {
        if self.holds(place) { self.offset(place, most).map_or(most, Vec2::length) } else { 0.0 }
    }

    /// Whatever the line winds round is inside, so an arm across a chest makes no hole.
    fn holds(&self, place: Vec2) -> bool {
        let mut winding = 0;
        for (index, stretch) in self.stretches.iter().enumerate() {
            if place.y < stretch.min.y || place.y > stretch.max.y || place.x > stretch.max.x {
                continue;
            }
            let mut start = stretch.start;
            for &end in self.ends_of(index) {
                let rises = end.y > place.y;
                if rises != (start.y > place.y)
                    && rises == ((end - start).perp_dot(place - start) > 0.0)
                {
                    winding += if rises { 1 } else { -1 };
                }
                start = end;
            }
        }
        winding != 0
    }

    /// From the nearest place on the line, if that is within `reach`.
    fn offset(&self, place: Vec2, reach: f32) -> Option<Vec2> {
        let (mut nearest, mut offset) = (reach * reach, None);
        for (index, stretch) in self.stretches.iter().enumerate() {
            let beside = (stretch.min - place).max(place - stretch.max).max(Vec2::ZERO);
            if beside.length_squared() > nearest {
                continue;
            }
            let mut start = stretch.start;
            for &end in self.ends_of(index) {
                let (edge, to_place) = (end - start, place - start);
                let along = (to_place.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let away = to_place - edge * along;
                if away.length_squared() < nearest {
                    (nearest, offset) = (away.length_squared(), Some(away));
                }
                start = end;
            }
        }
        offset
    }

    fn ends_of(&self, stretch: usize) -> &[Vec2] {
        let first = stretch * EDGES_IN_A_STRETCH;
        &self.corners[first..self.corners.len().min(first + EDGES_IN_A_STRETCH)]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn passing_stretches_over_changes_no_answer() {
        let mut chance = Seed(1).stream("stars");
        for count in 1..100_u8 {
            let corner = |at| Vec2::from_angle(0.13 * f32::from(at)) * chance.range(0.5, 1.0);
            let quick = Contour::new((0..count).map(corner).collect());
            let mut thorough = quick.clone();
            for stretch in &mut thorough.stretches {
                (stretch.min, stretch.max) = (Vec2::splat(-9.0), Vec2::splat(9.0));
            }
            for _ in 0..100 {
                let place = chance.in_cube().truncate() * 1.5;
                let (depth, inward) = thorough.depth(place);
                assert_eq!(quick.depth(place), (depth, inward));
                assert!(depth < -0.2 || quick.depth_near(place, 0.2) == Some((depth, inward)));
                assert_eq!(quick.inset(place, 0.05), depth.clamp(0.0, 0.05));
            }
        }
    }
}
