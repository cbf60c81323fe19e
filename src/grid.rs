//! From a grid of wall cells to regions, contours and lids; see `docs/geometry.md`.
//!
//! The stages are [`Labels`], [`Contours`] and [`Lids`], and [`rectangles`] for the walls.
//! A [`Maze`] is what the show makes of them.

mod baseline;
mod bits;
mod contour;
mod fit;
mod flood;
mod greedy;
mod labels;
mod lid;
mod maze;
mod outline;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

pub use baseline::flood_labels;
pub use contour::Contours;
pub use greedy::rectangles;
pub use labels::Labels;
pub use lid::Lids;
pub use maze::{Flight, Maze, Region};
pub use outline::Outline;

/// Cells that are wall or empty, one byte each, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Packed", try_from = "Packed")]
pub struct Grid {
    width: usize,
    height: usize,
    /// 1 for wall and 0 for empty, and never anything else.
    cells: Vec<u8>,
}

impl Grid {
    pub const MAX_SIDE: usize = 8192;

    /// Panics unless both sides are from 1 to [`Grid::MAX_SIDE`].
    pub fn empty(width: usize, height: usize) -> Self {
        assert!([width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)));
        Self { width, height, cells: vec![0; width * height] }
    }

    /// Asks for each column and row whether it is wall.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut wall: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut grid = Self::empty(width, height);
        for (y, row) in grid.cells.chunks_exact_mut(width).enumerate() {
            row.iter_mut().enumerate().for_each(|(x, cell)| *cell = wall(x, y).into());
        }
        grid
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// 1 for wall and 0 for empty, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Everything outside the grid is wall too.
    #[inline]
    pub fn is_wall(&self, cell: IVec2) -> bool {
        let (x, y) = (cell.x as usize, cell.y as usize);
        x >= self.width || y >= self.height || self.cells[y * self.width + x] != 0
    }
}

/// Whole cells: `x` and `width` count columns, `z` and `depth` rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: u16,
    pub z: u16,
    pub width: u16,
    pub depth: u16,
}

impl Rect {
    pub fn min(self) -> Vec2 {
        Vec2::new(self.x.into(), self.z.into())
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(self.width.into(), self.depth.into())
    }

    pub fn centre(self) -> Vec2 {
        self.min() + self.size() / 2.0
    }
}

/// A grid as files store it: the lengths of its stretches, empty and wall in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed {
    width: usize,
    height: usize,
    stretches: Vec<u32>,
}

impl Packed {
    /// Whether it is whole, and no side is longer than `limit`. This allocates nothing.
    pub fn check(&self, limit: usize) -> Result<(), String> {
        let Self { width, height, .. } = *self;
        if ![width, height].iter().all(|side| (1..=limit).contains(side)) {
            return Err(format!("the plan is {width}x{height}, and a side must be 1 to {limit}"));
        }
        let total: u64 = self.stretches.iter().copied().map(u64::from).sum();
        if total != (width * height) as u64 {
            return Err(format!("the plan is {width}x{height} but has {total} cells"));
        }
        Ok(())
    }
}

impl From<Grid> for Packed {
    fn from(Grid { width, height, cells }: Grid) -> Self {
        let opening = (cells[0] == 1).then_some(0);
        let lengths = cells.chunk_by(|a, b| a == b).map(|stretch| stretch.len() as u32);
        Self { width, height, stretches: opening.into_iter().chain(lengths).collect() }
    }
}

impl TryFrom<Packed> for Grid {
    type Error = String;

    fn try_from(packed: Packed) -> Result<Self, String> {
        packed.check(Self::MAX_SIDE)?;
        let Packed { width, height, stretches } = packed;
        let mut cells = Vec::with_capacity(width * height);
        for (index, length) in stretches.into_iter().enumerate() {
            cells.resize(cells.len() + length as usize, (index % 2) as u8);
        }
        Ok(Self { width, height, cells })
    }
}

#[cfg(test)]
mod tests;
