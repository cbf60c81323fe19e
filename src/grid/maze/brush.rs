//! A walker's line, and the cells under it.

use glam::Vec2;

use super::SIDE;

/// Makes a wall three cells thick, with square corners, when the line runs through cell centres.
pub const WALL_RADIUS: f32 = 1.45;
/// A little more, so that rounding leaves no cell unlaid.
pub const WALL_REACH: f32 = WALL_RADIUS + 0.1;

/// A line that a walker lays wall along without a break.
#[derive(Clone, Debug)]
pub struct Stroke {
    pub points: Vec<Vec2>,
    /// It lays the wall cells whose centres are this near.
    pub reach: f32,
}

impl Stroke {
    pub fn wall(points: Vec<Vec2>) -> Self {
        Self { points, reach: WALL_REACH }
    }

    pub fn length(&self) -> f32 {
        length(&self.points)
    }

    /// Ends the stroke after a distance, and returns the rest of it.
    pub fn split_off(&mut self, distance: f32) -> Stroke {
        let (index, point) = locate(&self.points, distance);
        let mut rest = self.points.split_off(index + 1);
        rest.insert(0, point);
        self.points.push(point);
        Stroke { points: rest, reach: self.reach }
    }
}

pub fn length(points: &[Vec2]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The index of the last point before a distance along a line, and the point at that distance.
pub fn locate(points: &[Vec2], mut distance: f32) -> (usize, Vec2) {
    for (index, leg) in points.windows(2).enumerate() {
        let length = leg[0].distance(leg[1]);
        if distance < length {
            return (index, leg[0].lerp(leg[1], distance / length));
        }
        distance -= length;
    }
    (points.len() - 1, points[points.len() - 1])
}

/// Visits each cell whose centre is within `radius` of a leg, with its index and the share of the
/// leg at which it is nearest.
pub fn paint(from: Vec2, to: Vec2, radius: f32, mut visit: impl FnMut(usize, f32)) {
    let leg = to - from;
    let per_length = 1.0 / leg.length_squared().max(1e-6);
    let cells = |low: f32, high: f32| {
        (low - radius + 0.5) as usize..((high + radius + 0.5) as usize).min(SIDE)
    };
    for y in cells(from.y.min(to.y), from.y.max(to.y)) {
        // Only the part of the leg that is level with this row, give or take the radius, matters.
        let down = y as f32 + 0.5 - from.y;
        let x_at = |down: f32| from.x + leg.x * (down / leg.y).clamp(0.0, 1.0);
        let (a, b) =
            if leg.y == 0.0 { (from.x, to.x) } else { (x_at(down - radius), x_at(down + radius)) };
        for x in cells(a.min(b), a.max(b)) {
            let offset = Vec2::new(x as f32 + 0.5 - from.x, down);
            let share = (offset.dot(leg) * per_length).clamp(0.0, 1.0);
            if offset.distance_squared(leg * share) <= radius * radius {
                visit(y * SIDE + x, share);
            }
        }
    }
}
