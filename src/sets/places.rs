//! Where the architect builds: one folder a place, for `build`, `street` and the browser.

pub mod suburb;
