//! Wall cells merge greedily into the maze's own rectangles: along the row, then downwards.

use glam::Vec2;

use super::{Patch, Replay, Still, cells_of, tone};
use crate::curve::decay;
use crate::grid::Maze;
use crate::seed::Stream;
use crate::sets::exhibit::{Exhibit, Kind, Piece};

const SIZE: Vec2 = Vec2::new(36.0, 21.0);
const PATCHES_TRIED: usize = 160;
/// A good patch has about this share of wall, in about this many rectangles.
const WALLED: f32 = 0.36;
const SLABS: f32 = 16.0;
/// What is left clear round a piece, in cells.
const GAP: f32 = 0.09;

pub struct Merge {
    patch: Patch,
    /// In the order in which the merge finds them.
    slabs: Vec<(Vec2, Vec2)>,
}

impl Merge {
    pub fn new(maze: &Maze, luck: &mut Stream) -> Self {
        let middle = Maze::SIDE as f32 / 2.0;
        let attempt = |_| {
            let patch = Patch::around(luck.pick(&maze.walls).rect.centre(), SIZE);
            Self {
                patch,
                slabs: maze.walls.iter().filter_map(|wall| patch.clip(wall.rect)).collect(),
            }
        };
        let misfit = |it: &Self| {
            let cells: f32 = it.slabs.iter().map(|(_, size)| size.element_product()).sum();
            2.0 * (cells / SIZE.element_product() / WALLED - 1.0).abs()
                + 0.4 * (it.slabs.len() as f32 / SLABS - 1.0).abs()
                + ((it.patch.min - middle).abs().max_element() / middle).powi(4)
        };
        let best = (0..PATCHES_TRIED).map(attempt).min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        best.expect("some were tried")
    }
}

/// A slab takes a step for each cell of its first row, and one for each further row.
fn steps(size: Vec2) -> f32 {
    size.x + size.y - 1.0
}

impl Replay for Merge {
    fn patch(&self) -> Patch {
        self.patch
    }

    fn at(&self, progress: f32) -> Still {
        let all: f32 = self.slabs.iter().map(|&(_, size)| steps(size)).sum();
        let (mut left, mut boxes) = (progress * all, Vec::new());
        for (index, &(corner, size)) in self.slabs.iter().enumerate() {
            let grown =
                Vec2::new(left, (left - size.x + 1.0).max(1.0)).ceil().clamp(Vec2::ZERO, size);
            left -= steps(size);
            if grown.x > 0.0 {
                let slab =
                    Piece::block(corner + GAP, grown - 2.0 * GAP, 1.7, Kind::Made(tone(index)));
                boxes.push(slab.heated(decay(left.max(0.0) / all, 0.04)));
            }
            let loose = cells_of((corner, size)).filter(|&cell| (cell - corner).cmpge(grown).any());
            let cube = Vec2::splat(1.0 - 2.0 * GAP);
            boxes.extend(loose.map(|cell| Piece::block(cell + GAP, cube, cube.x, Kind::Raw)));
        }
        let (count, unit) = (boxes.len(), "boxes in this wall");
        Still { exhibit: Exhibit { size: SIZE, boxes, ..Exhibit::default() }, count, unit }
    }
}
