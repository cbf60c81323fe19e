//! The files of `data/`, `music/` and `saves/starter/`. `build.rs` embeds them, and the platform
//! may put another [`Edition`] of them in their place.
//!
//! Readers return no `Result`. A file that cannot be right raises a [`Fault`], which unwinds to
//! whoever brought that edition.

mod cached;
mod edition;
mod fault;

use std::fmt::Display;

use serde::de::DeserializeOwned;

pub use cached::Cached;
pub use edition::Edition;
pub use fault::Fault;

pub fn text(path: &str) -> &'static str {
    Edition::current().text(path).unwrap_or_else(|| Fault::missing(path).raise())
}

pub fn json<T: DeserializeOwned>(path: &str) -> T {
    serde_json::from_str(text(path)).unwrap_or_else(|error| Fault::in_json(path, &error).raise())
}

pub fn exists(path: &str) -> bool {
    Edition::current().text(path).is_some()
}

/// Gives up on a file that parses but cannot be right. `quote` is text from the line at fault,
/// or empty if no one line is.
pub fn reject(path: &str, quote: &str, cause: impl Display) -> ! {
    let index = text(path).lines().position(|line| !quote.is_empty() && line.contains(quote));
    Fault::new(path, index.map(|index| index + 1), cause).raise()
}

/// A text file's lines, without blank ones and `#` comments. There is at least one.
pub fn lines(path: &str) -> Vec<&'static str> {
    let lines = text(path).lines().map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    if lines.is_empty() {
        reject(path, "", "it needs a line that is not a comment");
    }
    lines
}

/// The path and bytes of each file below a folder such as `"data/tunables/"`, sorted by path.
pub fn folder(prefix: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> + use<> {
    Edition::current().below(prefix).iter().copied()
}

#[cfg(test)]
mod tests;
