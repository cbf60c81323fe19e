//! The tests that a file's values must pass before they are believed.

use std::ops::RangeInclusive;

use jiff::Timestamp;

const MAX_LETTERS: usize = 40;
/// From 1970 to the end of 8999, in seconds.
const DATES: RangeInclusive<i64> = 0..=221_845_391_999;

/// A fault, in words.
pub type Checked<T> = Result<T, String>;

pub fn date(moment: Timestamp) -> Checked<Timestamp> {
    if !DATES.contains(&moment.as_second()) {
        return Err("its date is not between 1970 and 8999".into());
    }
    Ok(moment)
}

pub fn each<T, U>(
    things: Vec<T>,
    limit: usize,
    noun: &str,
    check: fn(T) -> Checked<U>,
) -> Checked<Vec<U>> {
    at_most(things.len(), limit, noun)?;
    let numbered = things.into_iter().zip(1..);
    numbered
        .map(|(thing, n)| check(thing).map_err(|fault| format!("{noun} {n}: {fault}")))
        .collect()
}

pub fn at_most(count: usize, limit: usize, noun: &str) -> Checked<()> {
    if count > limit {
        return Err(format!("it has {count} {noun}s, and the limit is {limit}"));
    }
    Ok(())
}

pub fn within(value: i32, range: RangeInclusive<i32>, what: &str) -> Checked<i32> {
    if !range.contains(&value) {
        return Err(format!("{what} is {value}, outside {} to {}", range.start(), range.end()));
    }
    Ok(value)
}

pub fn name(text: String, what: &str) -> Checked<String> {
    if text.trim().is_empty() || text.chars().count() > MAX_LETTERS {
        return Err(format!("{what} must have 1 to {MAX_LETTERS} characters"));
    }
    if text.chars().any(is_unprintable) {
        return Err(format!("{what} has a control character in it"));
    }
    Ok(text)
}

/// Whether a terminal would obey a character, or reorder a line for it, instead of showing it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
