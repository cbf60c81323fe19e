//! A glossy plain at night, under a halo. Each scene from `title` to `analyse` has a file.

pub mod analyse;
pub mod back_wall;
mod dancers;
pub mod fill;
pub mod forest;
mod halo;
pub mod limbs;
mod maze;
mod plain;
mod rubble;
pub mod select;
pub mod title;
pub mod walls;
