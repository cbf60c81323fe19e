//! The soundtrack: composed from the seed, and synthesised as it plays.
//!
//! The composer and the jazz band write a `Score`. The [`Conductor`] follows the show and sends
//! [`Command`]s, and the [`Synth`] turns them into sound, for a speaker or for a file.

mod composer;
mod conductor;
mod jazz;
mod material;
mod patch;
mod pattern;
mod proofread;
mod rhythm;
mod score;
mod sounds;
mod synth;
mod theory;
mod wire;

pub use conductor::{Conductor, Moment};
pub use proofread::proofread;
pub use rhythm::Rhythm;
pub use synth::{BLOCK, Command, Synth};
#[cfg(target_family = "wasm")]
pub use wire::read_patches;
