//! Hausgeist: a demo that is a different film every time it runs.
//!
//! The show's state is a function of the seed, the input tape and the tick. The modules below
//! stand in layers. Each may use lower-numbered layers, and its own where that makes no circle;
//! see `docs/architecture.md`.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no tapes, OSC, captures or benchmarks")
)]

// Layer 0: chance, time, colour, jobs and embedded data.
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
mod palette;
mod party;
mod sighting;
mod storyboard;
mod tunables;

// Layer 2: one simulated thing each, and the draw list.
mod creature;
mod draw;
mod neurons;
mod plan;
mod rigid;

// Layer 3: what the seed makes of them, the places, and the director.
mod camera;
mod house;
mod music;
mod place;
mod site;
mod typed;

// Layer 4: how worlds and places look.
mod sets;

// Layer 5: what happens when.
mod scenes;
mod take;

// Layer 6: the show.
mod show;

// Layer 7: the player and the street browser; draw list to pixels.
mod app;
mod render;

// Layer 8: an app on a screen.
mod projector;

// Layer 9: the platforms. Windows, speakers, files, sockets, threads and the clock.
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

// Layer 10: the command line.
#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(not(target_family = "wasm"))]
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
