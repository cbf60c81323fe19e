//! Where the architect imagines: one folder a world, for the scenes from `title` to `analyse`.

pub mod neon;
