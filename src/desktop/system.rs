//! What each system needs beyond miniquad. Most of it is for a double-click on Windows.

mod monitor;
#[cfg(not(any(windows, target_os = "linux")))]
mod other;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

pub use monitor::Monitor;
#[cfg(not(any(windows, target_os = "linux")))]
pub use other::Session;
#[cfg(windows)]
pub use windows::{Session, leave_own_console, prepare_window, show_fatal_error, window_size};
#[cfg(target_os = "linux")]
pub use x11::Session;

#[cfg(not(windows))]
pub fn leave_own_console() {}

#[cfg(not(windows))]
pub fn prepare_window(_vsync: bool, _fullscreen: bool) {}

#[cfg(not(windows))]
pub fn window_size() -> Option<(u32, u32)> {
    None
}

#[cfg(not(windows))]
pub fn show_fatal_error(_text: &str) {}
