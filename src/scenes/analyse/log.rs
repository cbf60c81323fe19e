//! The loading lines: they come at uneven times and all succeed, but for the one that matters.

use crate::curve::{ramp, window};
use crate::draw::DrawList;
use crate::seed::Stream;
use crate::sets::SetContext;
use crate::sets::words::{LogRow, Words};
use crate::storyboard::lines;
use crate::time::Span;

/// Block placement is always this line of the log.
const PLACEMENT: usize = 11;
const ROWS_SHOWN: usize = 4;

pub struct Log {
    /// Each line, and when it appears.
    pub lines: Vec<(f32, &'static str)>,
}

impl Log {
    /// Block placement starts at `placement`, in seconds.
    pub fn new(world: &str, placement: f32, stream: &mut Stream) -> Self {
        let mut texts = lines(world, "analysis");
        stream.shuffle(&mut texts);
        let mut texts: Vec<&str> = texts.into_iter().cycle().take(PLACEMENT + 1).collect();
        texts[PLACEMENT] = "Block placement";
        let delays: Vec<f32> = (0..PLACEMENT).map(|_| 0.35 + stream.unit().powi(2)).collect();
        let stretch = (placement - 0.5) / delays.iter().sum::<f32>();
        let start = |index: usize| placement - stretch * delays[index..].iter().sum::<f32>();
        Self { lines: (0..=PLACEMENT).map(|index| (start(index), texts[index])).collect() }
    }

    /// Shows the log, and then the `error` that ends it.
    pub fn draw(&self, set: &SetContext, error: Span, list: &mut DrawList) {
        let now = set.at.script();
        let arrived = self.lines.iter().filter(|(start, _)| *start <= now).count();
        let shown = if list.aspect > 0.8 { ROWS_SHOWN } else { 2 };
        let row = |index: usize| {
            let (start, text) = self.lines[index];
            LogRow { text, age: now - start, is_done: index + 1 < arrived }
        };
        let rows: &[LogRow] = &Vec::from_iter((arrived.saturating_sub(shown)..arrived).map(row));
        let placement = self.lines[PLACEMENT].0;
        let level = 0.9 * ramp(now, 0.0, placement) + 0.09 * ramp(now, placement, placement + 1.5);
        set.write(Words::Log { rows, level, opacity: window(now, 0.3, error.start, 0.12) }, list);
        set.write(Words::Error { opacity: window(now, error.start, error.end, 0.1) }, list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn each_world_has_lines_for_three_logs_and_each_fits_its_row() {
        for world in crate::storyboard::WORLDS {
            let lines = std::collections::BTreeSet::from_iter(lines(world, "analysis"));
            assert!(lines.len() >= 3 * PLACEMENT, "{world}");
            assert_eq!(lines.iter().find(|line| line.len() > LogRow::LONGEST), None);
        }
    }

    #[test]
    fn block_placement_keeps_its_place_while_the_other_lines_and_delays_change() {
        let [first, second] =
            [1, 2].map(|seed| Log::new("neon", 7.0, &mut Seed(seed).stream("log")).lines);
        assert_eq!(first.last(), Some(&(7.0, "Block placement")));
        assert_eq!(first.last(), second.last());
        assert!(first[3].0 != second[3].0 && first[3].1 != second[3].1);
    }
}
