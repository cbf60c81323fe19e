//! Reads the values of options. Each error says what would have been right.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::desktop::window::Size;
use crate::draw::Quality;
use crate::input::Speed;
use crate::seed::Seed;
use crate::storyboard::{Choices, SLOTS, SceneName, Wishes};
use crate::time::TICKS_PER_SECOND;

/// A year: longer than any installation runs, and far from overflowing a count of ticks.
const LONGEST_SECONDS: f64 = 366.0 * 24.0 * 3600.0;
const LARGEST: Size = Size::new(7680, 4320);
const SIDES: RangeInclusive<u32> = 16..=LARGEST.width;

pub fn seed(text: &str) -> Result<Seed, String> {
    text.parse().map(Seed).map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// A seed that nobody has seen, from the system's randomness. Its film is unlike the `recent`.
pub fn fresh_seed(recent: &[Seed], wishes: &Wishes) -> Seed {
    Choices::fresh_seed(Seed(RandomState::new().hash_one(())), recent, wishes)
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

pub fn speed() -> impl TypedValueParser<Value = Speed> {
    one_of(Speed::NAMED)
}

pub fn scene() -> impl TypedValueParser<Value = SceneName> {
    one_of(SceneName::ALL.iter().map(|&scene| (scene.as_str(), scene)))
}

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).map(move |given| {
        choices.iter().find(|(name, _)| *name == given).expect("clap has checked it").1
    })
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

pub fn quality() -> impl TypedValueParser<Value = Quality> {
    one_of([("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)])
}

pub fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    let size = sides.map(|(width, height)| Size::new(width, height));
    size.filter(|size| size.area() <= LARGEST.area()).ok_or_else(|| {
        let (least, Size { width, height }) = (SIDES.start(), LARGEST);
        format!("write WIDTHxHEIGHT, from {least}x{least} to {width}x{height} either way up")
    })
}
