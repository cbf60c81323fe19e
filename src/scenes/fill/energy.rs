//! The energy counter. It counts towards a million of one unit and then takes a sillier one, so its
//! number never grows past what it can hold.

use glam::FloatExt;

use crate::assets;
use crate::curve::window;
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::palette::Palette;
use crate::seed::Seed;
use crate::sets::caption::{grouped, tag};
use crate::time::Span;

pub fn draw(seed: Seed, span: Span, now: f32, palette: &Palette, list: &mut DrawList) {
    let progress = (now - span.start) / (span.length() - 1.0);
    let (count, unit) = reading(seed, progress);
    let lines = [
        tag("Energy used so far", palette),
        Line::gap(0.006),
        Line::display(grouped(count), 0.085).colour(palette.pale),
        Line::display(unit, 0.05).colour(palette.pale),
    ];
    list.overlay.add(
        Column::new(Anchor::BottomLeft, lines).opacity(window(now, span.start, span.end, 0.35)),
    );
}

/// The count and its unit when the counter is `progress` of the way from its first unit to its last.
fn reading(seed: Seed, progress: f32) -> (u64, &'static str) {
    let ladder = assets::lines("data/text/energy.txt");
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
            assert!((2..=1_000_002).contains(&reading(Seed(1), progress).0), "{progress}");
        }
        assert_ne!(reading(Seed(1), 0.0).1, reading(Seed(1), 1.0).1);
    }
}
