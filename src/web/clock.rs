//! The browser's two clocks.

use std::time::Duration;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// Since the worker started.
pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1e3)
}

/// Since 1970. It is the only clock that the page and the worker agree on.
pub fn unix_seconds() -> f64 {
    miniquad::date::now()
}
