//! Everything that a seed decides before the show starts. Scenes borrow it and never change it.

mod blocks;
mod blueprint;
pub mod city;
mod look;
mod relief;
pub mod ribbons;
mod skyline;

pub use blocks::{BLOCKS, Block};
pub use blueprint::{Blueprint, Course};
pub use look::Look;
pub use skyline::{Plot, TALLEST};

use std::sync::OnceLock;

use glam::Vec3;

use crate::grid::{Grid, Maze};
use crate::mesh::Stuff;
use crate::place::Place;
use crate::storyboard::Storyboard;
use blocks::BlockMeshes;
use city::City;
use relief::Relief;

pub struct Site {
    pub look: Look,
    pub maze: Maze,
    /// One for each of the maze's regions.
    pub plots: Vec<Plot>,
    city: OnceLock<City>,
    relief: Relief,
    pub blueprint: Blueprint,
    pub blocks: Vec<Block>,
    pub stuff: Stuff,
    pub block_meshes: BlockMeshes,
}

impl Site {
    pub fn new(storyboard: &Storyboard, plan: Option<&Grid>) -> Self {
        let (seed, place) = (storyboard.seed, storyboard.choices.place);
        let (look, maze, blueprint) = (
            Look::new(seed, storyboard.palette.clone(), Place::named(place)),
            Maze::generate(seed, plan),
            Blueprint::choose(seed, place, storyboard.choices.finale == "facade"),
        );
        let plots = skyline::plots(&maze, &look.palette, &mut seed.stream("skyline"));
        let blocks = blocks::choose(&maze, &plots, &blueprint, &mut seed.stream("blocks"));
        let stuff = Stuff::of_world(storyboard.choices.world);
        Self {
            stuff,
            city: OnceLock::new(),
            relief: Relief::new(&maze),
            block_meshes: BlockMeshes::new(&blocks, stuff.surface()),
            look,
            maze,
            plots,
            blueprint,
            blocks,
        }
    }

    /// It is slow to make and the title does without it, so the first to ask makes it.
    pub fn city(&self) -> &City {
        self.city.get_or_init(|| City::new(&self.maze))
    }

    #[cfg(test)]
    pub fn has_its_city(&self) -> bool {
        self.city.get().is_some()
    }

    /// How high the city is under a point, given each region's height.
    pub fn height_under(&self, point: Vec3, height: impl Fn(usize) -> f32) -> f32 {
        self.relief.region_under(point).map_or(0.0, height)
    }
}
