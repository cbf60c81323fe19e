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
mod rhythm;
mod score;
mod sounds;
mod synth;
mod theory;

pub use conductor::{Conductor, Moment};
pub use rhythm::Rhythm;
pub use synth::{BLOCK, Command, Synth};

/// Reads and plays through what the conductor would first ask for while the film is on.
pub fn proofread() {
    let seed = crate::seed::Seed(0);
    jazz::set(seed);
    jazz::tag(seed);
    crate::assets::Cached::force(&sounds::BOOK);
}
