//! A forest of neurons, the lights that cross it, and the mind that drives them.

mod anatomy;
mod flight;
mod mind;
mod network;
mod signals;
mod skin;
mod space;

pub use mind::{Link, Mind};
pub use network::{Network, Neuron};
pub use signals::{Heading, Signals, Temper};
pub use skin::{DETAILS, ball, skin};
