//! Small scenes with known answers, rendered in software.

mod glass;
mod light;
mod motion;
mod studio;
mod targets;
