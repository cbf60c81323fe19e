//! What the program says: results on standard output, everything else on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

/// Prints a result. A reader that has left, as `head` does, is no error.
pub fn result(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Says something in passing.
pub fn note(text: impl Display) {
    // With nowhere to complain to, there is nothing to do about a failure.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// The kinds of warning that have been given. `None` once an error has had the last word.
static WARNED: Mutex<Option<Vec<&str>>> = Mutex::new(Some(Vec::new()));

/// Warns of something that does not stop the show, the first time that its `kind` happens.
pub fn warn_once(kind: &'static str, text: impl Display) {
    let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(warned) = warned.as_mut().filter(|warned| !warned.contains(&kind)) {
        warned.push(kind);
        note(format_args!("warning: {text:#}"));
    }
}

/// Says why the program ends. No thread that is still running gets to warn after it.
pub fn fatal(error: &anyhow::Error) {
    *WARNED.lock().unwrap_or_else(PoisonError::into_inner) = None;
    note(format_args!("error: {error:#}"));
}

/// Spells out control characters, so that a file's name or contents cannot drive the terminal.
fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_are_spelt_out_and_accents_are_kept() {
        assert_eq!(printable("café\x1b[2J\r"), "café\\u{1b}[2J\\r");
    }
}
