//! The program apart from its platform: the player and the street browser.

pub mod browser;
