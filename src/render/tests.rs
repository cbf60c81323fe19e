//! Small scenes with known answers, rendered in software.

mod light;
mod studio;
mod targets;
