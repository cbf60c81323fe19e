//! Reads the values of options. Each error says what would have been right.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use crate::typed::{assignment, length, percent, seed, ticks, whole};

use crate::desktop::window::Size;
use crate::draw::Quality;
use crate::input::Speed;
use crate::seed::Seed;
use crate::storyboard::{Choices, SceneName, Wishes};

const LARGEST: Size = Size::new(7680, 4320);
const SIDES: RangeInclusive<u32> = 16..=LARGEST.width;

/// A seed that nobody has seen, from the system's randomness. Its film is unlike the `recent`.
pub fn fresh_seed(recent: &[Seed], wishes: &Wishes) -> Seed {
    Choices::fresh_seed(Seed(RandomState::new().hash_one(())), recent, wishes)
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
