//! How the places look: the land and its scenery, the street of houses, and what clings to them.

pub mod avenue;
pub mod outdoors;
pub mod trappings;
