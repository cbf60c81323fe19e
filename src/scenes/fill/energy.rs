//! The energy counter. It counts towards a million of one unit and then takes a sillier one, so its
//! number never grows past what it can hold.

use glam::FloatExt;

use crate::curve::window;
use crate::draw::DrawList;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::caption::grouped;
use crate::sets::words::{Counted, Words};
use crate::storyboard::lines;
use crate::time::Span;

pub fn draw(set: &SetContext, span: Span, list: &mut DrawList) {
    let (film, now) = (set.storyboard, set.at.script());
    let progress = (now - span.start) / (span.length() - 1.0);
    let (count, unit) = reading(film.seed, film.choices.world, progress);
    let (number, opacity) = (&grouped(count), window(now, span.start, span.end, 0.35));
    set.write(Words::Counter { counted: Counted::Energy, number, unit, opacity }, list);
}

/// The count and its unit when the counter is `progress` of the way from its first unit to its last.
fn reading(seed: Seed, world: &str, progress: f32) -> (u64, &'static str) {
    let ladder = lines(world, "energy");
    let climbed = progress.clamp(0.0, 0.9999) * ladder.len() as f32;
    let units: Vec<&str> = ladder[climbed as usize].split('|').map(str::trim).collect();
    let mut stream = seed.nth(climbed as u64).stream("energy");
    let digits = stream.range(0.0, 1.5).lerp(stream.range(4.5, 6.0), climbed.fract());
    (2 + libm::powf(10.0, digits) as u64, stream.pick::<&str>(&units))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counter_cannot_overflow_however_long_it_runs() {
        for progress in [-1.0, 0.0, 0.5, 1.0, 1e30, f32::INFINITY] {
            assert!((2..=1_000_002).contains(&reading(Seed(1), "neon", progress).0), "{progress}");
        }
        assert_ne!(reading(Seed(1), "neon", 0.0).1, reading(Seed(1), "neon", 1.0).1);
    }
}
