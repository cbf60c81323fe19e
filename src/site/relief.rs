//! Which region lies under each point of the ground, coarsely: enough to see what hides what.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::city::{CELL, CITY_REACH};
use crate::grid::Maze;

/// One sample for each square of this many cells.
const COARSENESS: usize = 5;
const SIDE: usize = Maze::SIDE / COARSENESS;

pub struct Relief(Vec<Option<u32>>);

impl Relief {
    pub fn new(maze: &Maze) -> Self {
        let mut regions = vec![None; SIDE * SIDE];
        for (index, region) in (0..).zip(&maze.regions) {
            for rect in region.slices.iter().map(|slice| slice.rect) {
                let span = |start: u16, length: u16| {
                    usize::from(start) / COARSENESS
                        ..usize::from(start + length).div_ceil(COARSENESS)
                };
                for row in span(rect.z, rect.depth) {
                    regions[row * SIDE..][span(rect.x, rect.width)].fill(Some(index));
                }
            }
        }
        Self(regions)
    }

    pub fn region_under(&self, point: Vec3) -> Option<usize> {
        let square = ((point.xz() + CITY_REACH) / (CELL * COARSENESS as f32)).floor().as_ivec2();
        let is_inside = square == square.clamp(IVec2::ZERO, IVec2::splat(SIDE as i32 - 1));
        let index = is_inside.then(|| square.y as usize * SIDE + square.x as usize)?;
        self.0[index].map(|region| region as usize)
    }
}
