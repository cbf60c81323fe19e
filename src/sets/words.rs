//! What is said over a world's picture. Each world sets it in its own way.

use crate::storyboard::Caption;

/// Every `opacity` runs from 0 to 1.
#[derive(Clone, Copy)]
pub enum Words<'a> {
    /// `now` is on the clock of the caption's span.
    Caption {
        caption: &'a Caption,
        now: f32,
    },
    Counter {
        counted: Counted,
        number: &'a str,
        unit: &'a str,
        opacity: f32,
    },
    /// The latest loading lines, the newest last, and how far the loading has come.
    Log {
        rows: &'a [LogRow],
        level: f32,
        opacity: f32,
    },
    /// Block placement has failed.
    Error {
        opacity: f32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    /// In ever sillier units.
    Energy,
    /// The blocks that have been picked. They have no unit.
    Cute,
    /// What an algorithm is making of the exhibit. The unit says what is counted.
    Pieces,
}

#[derive(Clone, Copy)]
pub struct LogRow {
    pub text: &'static str,
    /// Seconds since it appeared.
    pub age: f32,
    pub is_done: bool,
}

impl LogRow {
    /// No line has more letters.
    pub const LONGEST: usize = 33;
}
