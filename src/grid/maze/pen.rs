//! Turns cells that are already wall into strokes, so that walkers can be seen to lay them.

use glam::{IVec2, Vec2};

use super::brush::{self, Stroke};
use super::{SIDE, cell_index};
use crate::grid::bits::Bits;

/// How far to either side a walker lays the cells of a drawing.
const REACH: f32 = 6.0;

/// Strokes that pass over all of some cells, each following a line for as long as it goes on.
pub fn trace(cells: &Bits) -> Vec<Stroke> {
    let mut pen = Pen { unlaid: vec![false; SIDE * SIDE] };
    cells.stretches().for_each(|(columns, y)| pen.unlaid[y * SIDE..][columns].fill(true));
    let mut strokes = Vec::new();
    for (columns, y) in cells.stretches() {
        for cell in columns.map(|x| IVec2::new(x as i32, y as i32)) {
            if pen.unlaid[cell_index(cell)] {
                let start = cell.as_vec2() + 0.5;
                let mut points = pen.follow(start);
                points.reverse();
                points.extend(&pen.follow(start)[1..]);
                strokes.push(Stroke { points, reach: REACH + 0.1 });
            }
        }
    }
    strokes
}

struct Pen {
    unlaid: Vec<bool>,
}

impl Pen {
    fn follow(&mut self, start: Vec2) -> Vec<Vec2> {
        let (mut points, mut at, mut heading) = (vec![start], start, Vec2::ZERO);
        self.lay(start, start);
        while let Some(next) = self.next(at, heading) {
            self.lay(at, next);
            (at, heading) = (next, (next - at).normalize_or_zero());
            points.push(next);
        }
        points
    }

    /// The middle of the line where it leaves the pen's reach, straight on for preference.
    fn next(&self, at: Vec2, heading: Vec2) -> Option<Vec2> {
        let mut near = Vec::new();
        brush::paint(at, at, REACH + 3.0, |cell, _| {
            if self.unlaid[cell] {
                near.push(Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5);
            }
        });
        let ahead = near.iter().max_by(|a, b| a.dot(heading).total_cmp(&b.dot(heading)))?;
        let line = near.iter().filter(|cell| cell.distance(*ahead) < REACH - 1.0);
        Some(line.clone().sum::<Vec2>() / line.count() as f32)
    }

    fn lay(&mut self, from: Vec2, to: Vec2) {
        brush::paint(from, to, REACH, |cell, _| self.unlaid[cell] = false);
    }
}
