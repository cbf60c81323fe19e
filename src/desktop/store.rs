//! The house folder, and the show homes that are embedded in the executable.
//!
//! A house is one file, named for its date and its id, so that the street can be put in order
//! without opening any. No house is ever changed or destroyed.

mod curating;
mod directory;
mod entry;
mod export;
mod folder;
mod intake;
mod neighbours;
mod ownership;
mod recent;
mod register;
mod saver;
mod turns;

pub use curating::Removal;
pub use directory::Directory;
pub use entry::{EXTENSION, Entry, Summary, read};
pub use export::Export;
pub use folder::Store;
pub use intake::{Added, Intake};
pub use neighbours::{Loading, Neighbours};
pub use saver::HouseSaver;

#[cfg(test)]
mod tests;
