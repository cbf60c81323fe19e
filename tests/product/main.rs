//! Tests of the executable, as a user runs it. They are one binary, so that it links once.

mod browse;
mod capture;
mod data;
#[cfg(target_os = "linux")]
mod drivers;
#[cfg(unix)]
mod files;
mod film;
#[cfg(target_os = "linux")]
mod hall;
mod houses;
mod layers;
mod live;
mod plans;
mod servers;
mod simulate;
mod sound;
mod stage;
mod storyboard;
mod support;
mod trackers;
mod window;
mod worlds;
