//! Everything that touches the machine: windows, the GPU, speakers, files, sockets and the clock.

pub mod capture;
pub mod crash;
pub mod data;
pub mod houses;
mod icon;
pub mod interrupt;
pub mod live;
pub mod memory;
pub mod message;
pub mod output;
pub mod plan;
pub mod platform;
mod socket;
pub mod soundtrack;
mod speaker;
pub mod store;
mod street;
pub mod system;
pub mod threads;
pub mod window;
