//! Hausgeist: a demo that is a different film every time it runs.
//!
//! The show's state is a function of the seed, the input tape and the tick. The modules below
//! stand in layers. Each may use lower-numbered layers, and its own where that makes no cycle;
//! see `docs/architecture.md`.

// Layer 0: chance, time, colour and embedded data.
mod assets;
mod colour;
mod curve;
mod digest;
mod jobs;
mod seed;
mod time;

// Layer 1: algorithms and plain data.
mod cue;
mod grid;
mod input;
mod mesh;
mod osc;
mod sighting;
mod timeline;
mod tunables;

// Layer 2: one simulated thing each.
mod creature;
mod draw;
mod music;
mod neurons;
mod rigid;
mod site;

// Layer 3: houses.
mod house;

// Layer 4: the scenes.
mod scenes;
mod sets;

// Layer 5: the show.
mod show;

// Layer 6: windows, speakers, files, sockets and the clock.
mod app;
mod desktop;
mod render;

// Layer 7: the command line.
mod cli;

pub use cli::main;

/// The geometry stages, for `benches/` only.
#[doc(hidden)]
pub mod geometry {
    pub use crate::grid::{Contours, Grid, Labels, Lids, Maze, flood_labels, rectangles};
    pub use crate::seed::Seed;
}

/// Spring bodies, for `benches/` only.
#[doc(hidden)]
pub mod limbs {
    pub use crate::creature::{Birth, Body, Grip, Plan, Volume};
    pub use crate::seed::Seed;
}
