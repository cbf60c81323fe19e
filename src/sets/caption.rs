//! The architect's voice: a small label and one solemn line.

use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::palette::Palette;
use crate::storyboard::Caption;

pub fn draw(caption: &Caption, now: f32, palette: &Palette, list: &mut DrawList) {
    let Caption { label, line, span, .. } = caption;
    let typed = |from: f32, to: f32| ramp(now, span.start + from, span.start + to);
    let column = if caption.centred {
        let lines = [
            Line::display(line, 0.05).colour(palette.pale).typed(typed(0.0, 0.7)),
            Line::gap(0.012),
            Line::label(label).colour(palette.label()).typed(typed(0.3, 0.9)),
        ];
        Column::new(Anchor::Bottom, lines)
    } else {
        let lines = [
            tag(label, palette).typed(typed(0.0, 0.4)),
            Line::gap(0.004),
            Line::display(line, 0.058).colour(palette.pale).typed(typed(0.1, 0.6)),
        ];
        Column::new(Anchor::BottomLeft, lines).max_width(1.38)
    };
    list.overlay.add(column.opacity(window(now, span.start, span.end, 0.3)));
}

/// The small label that says what the architect is up to.
pub fn tag(text: &str, palette: &Palette) -> Line {
    Line::label(text).colour(palette.dark).on_tab(palette.label())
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
