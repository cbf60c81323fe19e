//! The files of `data/`, `music/` and `saves/starter/`, embedded by `build.rs`.
//!
//! They are part of the program, so a missing or malformed one is a bug, and panics.

use serde::de::DeserializeOwned;

/// Sorted by path.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub fn text(path: &str) -> &'static str {
    let index = FILES
        .binary_search_by_key(&path, |(name, _)| name)
        .unwrap_or_else(|_| panic!("{path} is not embedded"));
    std::str::from_utf8(FILES[index].1).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn json<T: DeserializeOwned>(path: &str) -> T {
    serde_json::from_str(text(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Gives up on a file that parses but cannot be right. `quote` is text from the line at fault.
#[allow(dead_code)]
pub fn reject(path: &str, quote: &str, cause: impl std::fmt::Display) -> ! {
    let line = text(path).lines().position(|line| line.contains(quote)).unwrap_or(0) + 1;
    panic!("{path}:{line}: {cause}")
}

/// A text file's lines, without blank ones and `#` comments.
pub fn lines(path: &str) -> Vec<&'static str> {
    let lines = text(path).lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

/// The path and bytes of each file below a folder such as `"data/tunables/"`, sorted by path.
pub fn folder(prefix: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied().filter(move |(path, _)| path.starts_with(prefix))
}
