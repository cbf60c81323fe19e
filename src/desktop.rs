//! Everything that touches the machine: windows, the GPU, speakers, files, sockets and the clock.

pub mod capture;
mod clock;
pub mod crash;
pub mod data;
mod icon;
pub mod memory;
pub mod message;
pub mod output;
pub mod plan;
pub mod socket;
pub mod soundtrack;
pub mod speaker;
pub mod store;
pub mod system;
pub mod threads;
pub mod window;
