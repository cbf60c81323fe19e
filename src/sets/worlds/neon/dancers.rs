//! Dancers of light.

pub mod skirt;
pub mod sparks;
