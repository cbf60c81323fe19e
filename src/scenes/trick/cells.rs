//! A small room floods cell by cell, in the order in which the maze's own flood reached them.

use glam::Vec2;

use super::{Patch, Replay, Still, cells_of};
use crate::camera::best_few;
use crate::curve::{decay, overshoot};
use crate::grid::{Maze, Region};
use crate::sets::exhibit::{Exhibit, Kind, Piece};

/// A room that is larger is shown in part.
const LARGEST: Vec2 = Vec2::new(60.0, 36.0);
/// How much of its walls shows round it, in cells.
const BORDER: f32 = 2.0;
/// The share of the flood for which a cell is at its front.
const FRONT: f32 = 0.035;

pub struct Cells {
    patch: Patch,
    walls: Vec<(Vec2, Vec2)>,
    /// The earliest first.
    cells: Vec<Vec2>,
}

impl Cells {
    pub fn new(maze: &Maze) -> Self {
        let merit = |region: &Region| {
            let misfit = (region.bounds.size() / (0.8 * LARGEST) - 1.0).abs().element_sum();
            // At the grid's edge a room has no wall to show.
            let outermost = (region.bounds.centre() / Maze::SIDE as f32 - 0.5).abs().max_element();
            region.area as f32 / region.bounds.size().element_product()
                - 2.0 * misfit
                - 3.0 * f32::from(outermost > 0.46)
        };
        let room =
            &maze.regions[best_few(maze.regions.len(), |index| merit(&maze.regions[index]))[0]];
        let size = room.bounds.size() + 2.0 * BORDER;
        let centre =
            if size.cmple(LARGEST).all() { room.bounds.centre() } else { room.start.as_vec2() };
        let patch = Patch::around(centre, size.min(LARGEST));

        let slices = room.slices.iter().filter_map(|slice| patch.clip(slice.rect));
        let mut cells: Vec<Vec2> = slices.flat_map(cells_of).collect();
        cells.sort_by_key(|&cell| {
            let cell = (patch.min + cell).as_usizevec2();
            maze.birth[cell.y * Maze::SIDE + cell.x]
        });
        Self {
            patch,
            walls: maze.walls.iter().filter_map(|wall| patch.clip(wall.rect)).collect(),
            cells,
        }
    }
}

impl Replay for Cells {
    fn patch(&self) -> Patch {
        self.patch
    }

    fn at(&self, progress: f32) -> Still {
        let total = self.cells.len() as f32;
        let flooded = |(index, &cell): (usize, &Vec2)| {
            // So many cells a second: a front at one speed would leave the board bare for long.
            let reached = index as f32 / total;
            let age = progress - reached;
            // Rings of tone show where the front has been.
            let tone = (2.0 * (2.5 * reached.sqrt()).fract() - 1.0).abs();
            let height = 0.45 * overshoot(age / FRONT) + 0.9 * decay(age, FRONT) + 0.05;
            let tile = Piece::block(cell + 0.04, Vec2::splat(0.92), height, Kind::Made(tone));
            (age >= 0.0).then(|| tile.heated(decay(age, FRONT)))
        };
        let mut boxes: Vec<Piece> = self.cells.iter().enumerate().map_while(flooded).collect();
        let (count, unit) =
            (boxes.len(), if boxes.len() == 1 { "cell flooded" } else { "cells flooded" });
        boxes.extend(
            self.walls.iter().map(|&(corner, size)| Piece::block(corner, size, 1.6, Kind::Raw)),
        );
        Still {
            exhibit: Exhibit { size: self.patch.size(), boxes, ..Exhibit::default() },
            count,
            unit,
        }
    }
}
