//! A glossy plain at night, under a halo.

pub mod dancers;
pub mod halo;
pub mod maze;
pub mod plain;
