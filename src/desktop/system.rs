//! What Windows expects of a program that is double-clicked. Other systems need none of it.

#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub use windows::{leave_own_console, prepare_window, show_fatal_error, window_size};

#[cfg(not(windows))]
pub fn leave_own_console() {}

#[cfg(not(windows))]
pub fn prepare_window(_vsync: bool) {}

#[cfg(not(windows))]
pub fn window_size() -> Option<(u32, u32)> {
    None
}

#[cfg(not(windows))]
pub fn show_fatal_error(_text: &str) {}
