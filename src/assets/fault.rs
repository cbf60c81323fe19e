//! What is wrong with a file, and where.

use std::fmt::{self, Display};

use super::Edition;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Fault {
    pub path: String,
    /// From 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub fn new(path: &str, line: Option<usize>, cause: impl Display) -> Self {
        Self { path: path.into(), line, cause: cause.to_string() }
    }

    pub fn missing(path: &str) -> Self {
        Self::new(path, None, "the file is missing")
    }

    pub fn in_json(path: &str, error: &serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let line = Some(error.line()).filter(|&line| line > 0);
        Self::new(path, line, error.to_string().trim_end_matches(&place))
    }

    /// Unwinds with itself as the payload. In an embedded file it is a bug, and a plain panic.
    pub fn raise(self) -> ! {
        assert!(!Edition::current().is(Edition::embedded()), "{self}");
        std::panic::resume_unwind(Box::new(self))
    }

    /// `file:line`, or the file alone.
    pub fn place(&self) -> String {
        self.line.map_or(self.path.clone(), |line| format!("{}:{line}", self.path))
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place(), self.cause)
    }
}
