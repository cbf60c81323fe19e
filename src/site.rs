//! Everything that a seed decides before the show starts. Scenes borrow it and never change it.

mod blocks;
mod blueprint;
pub mod city;
mod look;
mod ribbons;
mod skyline;

pub use blocks::{BLOCKS, Block};
pub use blueprint::{Blueprint, Course};
pub use look::{Look, Palette};
pub use skyline::{Plot, TALLEST};

use crate::grid::{Grid, Maze};
use crate::seed::Seed;
use blocks::BlockMeshes;
use city::City;

pub struct Site {
    pub look: Look,
    pub maze: Maze,
    /// One for each of the maze's regions.
    pub plots: Vec<Plot>,
    pub city: City,
    pub blueprint: Blueprint,
    pub blocks: Vec<Block>,
    pub block_meshes: BlockMeshes,
}

impl Site {
    pub fn new(seed: Seed, plan: Option<&Grid>) -> Self {
        let (look, maze, blueprint) =
            (Look::choose(seed), Maze::generate(seed, plan), Blueprint::choose(seed));
        let plots = skyline::plots(&maze, &look.palette, &mut seed.stream("skyline"));
        let blocks = blocks::choose(&maze, &plots, &blueprint, &mut seed.stream("blocks"));
        Self {
            city: City::new(&maze),
            block_meshes: BlockMeshes::new(&blocks),
            look,
            maze,
            plots,
            blueprint,
            blocks,
        }
    }
}
