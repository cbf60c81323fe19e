//! The shape of a dancer or a volume, as the audience sees it.

use glam::{Vec2, Vec4};
use serde::Deserialize;

/// Edges are passed over this many at a time, and as many such stretches are judged at once.
const LANES: usize = 4;
/// Far more than any rounding error, so that a short cut never changes an answer.
const SLACK: f32 = 1e-3;

/// A closed line: concave, wound either way, self-crossing or with no area at all.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<[f32; 2]>")]
pub struct Contour {
    corners: Vec<Vec2>,
    stretches: Vec<FourStretches>,
    pub min: Vec2,
    pub max: Vec2,
}

/// Each lane has the box round four edges in a row. The boxes of spare lanes hold nothing.
#[derive(Clone, Copy, Debug)]
struct FourStretches {
    min_x: Vec4,
    min_y: Vec4,
    max_x: Vec4,
    max_y: Vec4,
    edges: [FourEdges; LANES],
}

/// One in each lane, so that all four are measured at once.
#[derive(Clone, Copy, Debug, Default)]
struct FourEdges {
    start_x: Vec4,
    start_y: Vec4,
    end_y: Vec4,
    span_x: Vec4,
    span_y: Vec4,
    length_squared: Vec4,
}

impl FourEdges {
    fn new(mut start: Vec2, ends: &[Vec2]) -> Self {
        let mut lanes = [[0.0; LANES]; 5];
        for (lane, &end) in ends.iter().enumerate() {
            let span = end - start;
            lanes[0][lane..].fill(start.x);
            lanes[1][lane..].fill(start.y);
            // Spare lanes repeat the last edge, but as if level, so that they wind round nothing.
            lanes[2][lane..].fill(start.y);
            lanes[2][lane] = end.y;
            lanes[3][lane..].fill(span.x);
            lanes[4][lane..].fill(span.y);
            start = end;
        }
        let [start_x, start_y, end_y, span_x, span_y] = lanes.map(Vec4::from);
        let length_squared = (span_x * span_x + span_y * span_y).max(Vec4::splat(1e-12));
        Self { start_x, start_y, end_y, span_x, span_y, length_squared }
    }
}

impl FourStretches {
    fn new(mut start: Vec2, ends: &[Vec2]) -> Self {
        let (min, max, edges) = (Vec4::INFINITY, Vec4::NEG_INFINITY, Default::default());
        let mut all = Self { min_x: min, min_y: min, max_x: max, max_y: max, edges };
        for (lane, ends) in ends.chunks(LANES).enumerate() {
            let min = ends.iter().fold(start, |min, &end| min.min(end)) - SLACK;
            let max = ends.iter().fold(start, |max, &end| max.max(end)) + SLACK;
            (all.min_x[lane], all.min_y[lane]) = min.into();
            (all.max_x[lane], all.max_y[lane]) = max.into();
            all.edges[lane] = FourEdges::new(start, ends);
            start = ends[ends.len() - 1];
        }
        all
    }

    /// Takes the next of the stretches that a mask has chosen.
    fn take(&self, chosen: &mut u32) -> Option<&FourEdges> {
        let edges = self.edges.get(chosen.trailing_zeros() as usize)?;
        *chosen &= *chosen - 1;
        Some(edges)
    }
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
            FourStretches::new(std::mem::replace(&mut before, ends[ends.len() - 1]), ends)
        };
        Self { stretches: corners.chunks(LANES * LANES).map(stretch).collect(), corners, min, max }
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
        let (near, holds) = (self.offset(place, reach + SLACK), self.holds(place));
        let offset = near.or_else(|| holds.then(|| self.offset(place, f32::INFINITY))?)?;
        let side = if holds { 1.0 } else { -1.0 };
        Some((side * offset.length(), offset.normalize_or(Vec2::Y) * side))
    }

    /// How far inside a place is, from 0 to `most`.
    pub fn inset(&self, place: Vec2, most: f32) -> f32 {
        if self.holds(place) { self.offset(place, most).map_or(most, Vec2::length) } else { 0.0 }
    }

    /// Whatever the line winds round is inside, so an arm across a chest makes no hole.
    fn holds(&self, place: Vec2) -> bool {
        if place.x < self.min.x {
            return false;
        }
        let (x, y, mut winding) = (Vec4::splat(place.x), Vec4::splat(place.y), 0);
        for four in &self.stretches {
            let mut abreast =
                (four.min_y.cmple(y) & four.max_y.cmpge(y) & four.max_x.cmpge(x)).bitmask();
            while let Some(edges) = four.take(&mut abreast) {
                let ends_above = edges.end_y.cmpgt(y).bitmask();
                let starts_above = edges.start_y.cmpgt(y).bitmask();
                let turn = edges.span_x * (y - edges.start_y) - edges.span_y * (x - edges.start_x);
                let has_it_left = turn.cmpgt(Vec4::ZERO).bitmask();
                winding += (ends_above & !starts_above & has_it_left).count_ones() as i32;
                winding -= (starts_above & !ends_above & !has_it_left).count_ones() as i32;
            }
        }
        winding != 0
    }

    /// From the nearest place on the line, if that is within `reach`.
    fn offset(&self, place: Vec2, reach: f32) -> Option<Vec2> {
        let (mut nearest, mut offset) = (reach * reach, None);
        let (x, y) = (Vec4::splat(place.x), Vec4::splat(place.y));
        for four in &self.stretches {
            let across = (four.min_x - x).max(x - four.max_x).max(Vec4::ZERO);
            let up = (four.min_y - y).max(y - four.max_y).max(Vec4::ZERO);
            let mut near = (across * across + up * up).cmplt(Vec4::splat(nearest)).bitmask();
            while let Some(edges) = four.take(&mut near) {
                let (x, y) = (x - edges.start_x, y - edges.start_y);
                let along = (x * edges.span_x + y * edges.span_y) / edges.length_squared;
                let along = along.max(Vec4::ZERO).min(Vec4::ONE);
                let (x, y) = (x - edges.span_x * along, y - edges.span_y * along);
                let squares = x * x + y * y;
                let least = squares.min_element();
                if least < nearest {
                    let lane =
                        squares.cmpeq(Vec4::splat(least)).bitmask().trailing_zeros() as usize;
                    (nearest, offset) = (least, Some(Vec2::new(x[lane], y[lane])));
                }
            }
        }
        offset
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
            thorough.min = Vec2::splat(-9.0);
            for four in &mut thorough.stretches {
                for (side, widened) in [
                    (&mut four.min_x, -9.0),
                    (&mut four.min_y, -9.0),
                    (&mut four.max_x, 9.0),
                    (&mut four.max_y, 9.0),
                ] {
                    *side = Vec4::select(side.is_finite_mask(), Vec4::splat(widened), *side);
                }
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
