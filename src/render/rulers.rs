//! Tells a pixel which few of the lamps can reach it.
//!
//! A ruler lies along each axis of the world, and each of its marks holds one bit for every lamp
//! that reaches that far along. A point reads its three marks and keeps the bits that all have.
//! Unlike tiles of the screen, that serves the mirror's view too.

use glam::{Vec3, Vec4};

use crate::draw::{Lamp, MOST_LAMPS};

/// `lamps.glsl` has the same two numbers.
const MARKS: usize = 64;
/// As many as a float holds exactly.
const BITS_PER_FLOAT: usize = MOST_LAMPS / 4;

pub struct Rulers {
    pub start: Vec3,
    pub marks_per_metre: Vec3,
    /// For each mark, the masks of the three rulers.
    pub marks: [[Vec4; 3]; MARKS],
}

impl Rulers {
    pub fn new(lamps: &[Lamp]) -> Self {
        let boxes = lamps.iter().map(Lamp::bounds).map(|(at, radius)| (at - radius, at + radius));
        let around_all = boxes.clone().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = around_all.unwrap_or((Vec3::ZERO, Vec3::ONE));
        // The first and last marks stay empty, for all that lies beyond the rulers.
        let marks_per_metre = (MARKS - 3) as f32 / (most - least);
        let start = least - 1.5 / marks_per_metre;

        let mut marks = [[Vec4::ZERO; 3]; MARKS];
        for (index, corners) in boxes.enumerate() {
            let [first, last] = [corners.0, corners.1].map(|at| (at - start) * marks_per_metre);
            let bit = (1 << (index % BITS_PER_FLOAT)) as f32;
            for axis in 0..3 {
                let reached =
                    marks.iter_mut().take(last[axis] as usize + 1).skip(first[axis] as usize);
                reached.for_each(|mark| mark[axis][index / BITS_PER_FLOAT] += bit);
            }
        }
        Self { start, marks_per_metre, marks }
    }
}
