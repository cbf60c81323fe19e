//! The loading lines: they come at uneven times and all succeed, but for the one that matters.

use crate::assets;
use crate::colour::Colour;
use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::palette::Palette;
use crate::seed::Stream;
use crate::sets::caption::tag;
use crate::time::Span;

/// Block placement is always this line of the log.
const PLACEMENT: usize = 11;
const ROWS_SHOWN: usize = 4;
const WIDTH: usize = 36;

pub struct Log {
    /// Each line, and when it appears.
    pub lines: Vec<(f32, &'static str)>,
}

impl Log {
    /// Block placement starts at `placement`, in seconds.
    pub fn new(placement: f32, stream: &mut Stream) -> Self {
        let mut texts = assets::lines("data/text/analysis.txt");
        stream.shuffle(&mut texts);
        texts[PLACEMENT] = "Block placement";
        let delays: Vec<f32> = (0..PLACEMENT).map(|_| 0.35 + stream.unit().powi(2)).collect();
        let stretch = (placement - 0.5) / delays.iter().sum::<f32>();
        let start = |index: usize| placement - stretch * delays[index..].iter().sum::<f32>();
        Self { lines: (0..=PLACEMENT).map(|index| (start(index), texts[index])).collect() }
    }

    /// Shows the log, and then the `error` that ends it.
    pub fn draw(&self, now: f32, error: Span, palette: &Palette, list: &mut DrawList) {
        let arrived = self.lines.iter().filter(|(start, _)| *start <= now).count();
        let mut rows = vec![tag("Thinking hard", palette), Line::gap(0.008)];
        // An upright screen has no room for the column of results.
        let is_wide = list.aspect > 0.8;
        for index in arrived.saturating_sub(if is_wide { ROWS_SHOWN } else { 2 })..arrived {
            let (start, text) = self.lines[index];
            let is_newest = index + 1 == arrived;
            let status = if is_newest { &"..."[..(now * 4.0) as usize % 4] } else { "ok" };
            let row = format!("{text:<width$}{status:<3}", width = WIDTH - 3);
            let line = Line::mono(if is_wide { &row } else { text });
            let opacity = if is_newest { 1.0 } else { 0.95 - 0.1 * (arrived - index) as f32 };
            rows.push(line.colour(palette.pale).opacity(opacity).typed(ramp(
                now,
                start,
                start + 0.25,
            )));
        }
        let placement = self.lines[PLACEMENT].0;
        let level = 0.9 * ramp(now, 0.0, placement) + 0.09 * ramp(now, placement, placement + 1.5);
        rows.push(Line::meter(level, WIDTH as f32 / 60.0).colour(palette.accent));
        let log = Column::new(Anchor::TopLeft, rows).on_card(palette.dark);
        list.overlay.add(log.opacity(window(now, 0.3, error.start, 0.12)));

        let alarm = [
            Line::display("ERROR", 0.2).colour(Colour::hex(0xffd9cf)),
            Line::label("Block placement failed")
                .colour(palette.dark)
                .on_tab(Colour::hex(0xffd9cf)),
        ];
        list.overlay.add(Column::new(Anchor::Centre, alarm).opacity(window(
            now,
            error.start,
            error.end,
            0.1,
        )));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn there_are_a_hundred_lines_or_more_and_each_fits_its_row() {
        let lines: std::collections::BTreeSet<_> =
            assets::lines("data/text/analysis.txt").into_iter().collect();
        assert!(lines.len() >= 100);
        assert_eq!(lines.iter().find(|line| line.len() > WIDTH - 3), None);
    }

    #[test]
    fn block_placement_keeps_its_place_while_the_other_lines_and_delays_change() {
        let [first, second] = [1, 2].map(|seed| Log::new(7.0, &mut Seed(seed).stream("log")).lines);
        assert_eq!(first.last(), Some(&(7.0, "Block placement")));
        assert_eq!(first.last(), second.last());
        assert!(first[3].0 != second[3].0 && first[3].1 != second[3].1);
    }
}
