//! Lawns and a long road among hills.

pub mod avenue;
pub mod outdoors;
