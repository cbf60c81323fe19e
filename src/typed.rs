//! Reads the values of options as people type them, on a command line or in a link. Each error
//! says what would have been right.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::draw::can_be_set;
use crate::party::Party;
use crate::seed::Seed;
use crate::storyboard::SLOTS;
use crate::time::TICKS_PER_SECOND;

/// A year: longer than any installation runs, and far from overflowing a count of ticks.
const LONGEST_SECONDS: f64 = 366.0 * 24.0 * 3600.0;

pub fn seed(text: &str) -> Result<Seed, String> {
    text.parse().map(Seed).map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

pub fn length(text: &str) -> Result<f32, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| SLOTS.contains(seconds));
    seconds.ok_or(format!("give a number of seconds from {} to {}", SLOTS.start(), SLOTS.end()))
}

pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Clone + Display + FromStr + PartialOrd,
{
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or(format!("give a whole number from {} to {}", range.start(), range.end()))
    }
}

/// A percentage, with or without its sign, as a share from 0 to 1.
pub fn percent(text: &str) -> Result<f32, String> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    let percent = percent.filter(|percent: &f32| (0.0..=100.0).contains(percent));
    Ok(percent.ok_or("give a percentage from 0 to 100")? / 100.0)
}

/// Seconds of playing time, as the nearest tick.
pub fn ticks(text: &str) -> Result<u64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    let seconds: f64 =
        seconds.ok_or(format!("give a number of seconds from 0 to {LONGEST_SECONDS}"))?;
    Ok((seconds * TICKS_PER_SECOND as f64).round() as u64)
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in neurons.count=5000")?;
    Ok((key.trim().into(), value.into()))
}

/// Some keyboards and file names give an accent apart from its letter.
pub fn words(typed: &str, longest: usize) -> Result<String, String> {
    let text: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if let Some(letter) = text.chars().find(|&letter| !can_be_set(letter)) {
        let (letter, number) = (letter.escape_debug(), u32::from(letter));
        return Err(format!(
            "the fonts have no '{letter}' (U+{number:04X}); keep to European Latin letters"
        ));
    }
    Party::fits(&text, longest).map(|()| text)
}
