//! The architect's voice: a small label over one solemn line, always in the same place.

use crate::assets;
use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::seed::Seed;
use crate::site::Palette;
use crate::time::SceneTime;

pub struct Caption {
    label: String,
    pub line: String,
    /// In script seconds.
    start: f32,
    end: f32,
}

impl Caption {
    pub fn new(label: &str, line: &str, start: f32, end: f32) -> Self {
        Self { label: label.into(), line: line.into(), start, end }
    }

    /// A caption whose line the seed picks from `data/text/TOPIC.txt`.
    pub fn chosen(seed: Seed, topic: &str, label: &str, start: f32, end: f32) -> Self {
        Self::new(label, choose_line(seed, topic), start, end)
    }

    pub fn draw(&self, at: SceneTime, palette: &Palette, list: &mut DrawList) {
        let now = at.script();
        let lines = [
            tag(&self.label, palette).typed(ramp(now, self.start, self.start + 0.4)),
            Line::gap(0.004),
            Line::display(&self.line, 0.058).colour(palette.pale).typed(ramp(
                now,
                self.start + 0.1,
                self.start + 0.7,
            )),
        ];
        let column = Column::new(Anchor::BottomLeft, lines).max_width(1.38);
        list.overlay.add(column.opacity(window(now, self.start, self.end, 0.35)));
    }
}

/// The small label that says what the architect is up to.
pub fn tag(text: &str, palette: &Palette) -> Line {
    Line::label(text).colour(palette.dark).on_tab(palette.label())
}

/// One line of `data/text/TOPIC.txt`.
pub fn choose_line(seed: Seed, topic: &str) -> &'static str {
    let lines = assets::lines(&format!("data/text/{topic}.txt"));
    seed.child("text").stream(topic).pick::<&str>(&lines)
}

/// A number with a comma between each three digits.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_come_in_threes() {
        assert_eq!([7, 1000, 11_020_003].map(grouped), ["7", "1,000", "11,020,003"]);
    }
}
