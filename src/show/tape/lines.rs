//! A tape's lines, and what is wrong with them.

use std::fmt::Display;
use std::io::{self, BufRead, Read};

use serde::de::DeserializeOwned;

/// Bad lines beyond these are only counted.
const MOST_NOTED: u64 = 20;
/// A cause may quote its line.
const LONGEST_CAUSE: usize = 200;

/// A line that was not played as it stands.
pub struct BadLine {
    pub number: u64,
    pub cause: String,
}

pub struct Lines<R> {
    input: R,
    /// Of the latest line, from 1.
    number: u64,
    noted: Vec<BadLine>,
    bad: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, number: 0, noted: Vec::new(), bad: 0 }
    }

    /// The next that is not blank.
    pub fn next(&mut self, longest: u64) -> io::Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            self.number += 1;
            match self.input.by_ref().take(longest + 1).read_until(b'\n', &mut line)? as u64 {
                0 => return Ok(None),
                length if length > longest => {
                    let cause = format!("a tape's line has {} MiB at most", longest >> 20);
                    return Err(io::Error::other(cause));
                }
                _ => line.truncate(line.trim_ascii_end().len()),
            }
            if !line.is_empty() {
                return Ok(Some(line));
            }
        }
    }

    /// A key that means nothing is noted, and the rest of its line counts.
    pub fn parse<T: DeserializeOwned>(&mut self, line: &[u8]) -> serde_json::Result<T> {
        let (mut json, mut unknown) = (serde_json::Deserializer::from_slice(line), None);
        let value = serde_ignored::deserialize(&mut json, |key| {
            unknown.get_or_insert_with(|| key.to_string());
        })?;
        json.end()?;
        unknown.into_iter().for_each(|key| self.note(format_args!("unknown key `{key}`")));
        Ok(value)
    }

    pub fn note(&mut self, cause: impl Display) {
        self.bad += 1;
        if self.bad <= MOST_NOTED {
            let cause = cause.to_string().chars().take(LONGEST_CAUSE).collect();
            self.noted.push(BadLine { number: self.number, cause });
        }
    }

    pub fn take_noted(&mut self) -> Vec<BadLine> {
        std::mem::take(&mut self.noted)
    }

    pub fn not_noted(&self) -> u64 {
        self.bad.saturating_sub(MOST_NOTED)
    }
}
