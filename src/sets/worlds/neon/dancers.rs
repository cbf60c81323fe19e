//! Dancers of light.

pub mod sculpture;
pub mod skirt;
pub mod sparks;
