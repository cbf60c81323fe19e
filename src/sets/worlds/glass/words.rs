//! Type as in an order of service: centred, with a gilt rubric over a line in italics.

use crate::colour::Colour;
use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Face, Line};
use crate::palette::Palette;
use crate::sets::words::{Counted, LogRow, Words};
use crate::storyboard::Caption;

/// How dense the shade behind type is. Glass is a busy thing to read against.
const SHADE: f32 = 0.86;

pub fn write(words: Words, palette: &Palette, list: &mut DrawList) {
    let rubric = |text: &str| {
        Line::set_in(Face::Roman, text.to_uppercase(), 0.028, 0.24).colour(palette.label())
    };
    let roman = |text: &str, size| Line::set_in(Face::Roman, text, size, 0.03).colour(palette.pale);
    let italic =
        |text: &str, size| Line::set_in(Face::Italic, text, size, 0.0).colour(palette.pale);
    let (column, opacity) = match words {
        Words::Caption { caption: Caption { label, line, span, .. }, now } => {
            let lines = [
                rubric(&format!("·  {label}  ·")),
                italic(line, 0.062).typed(ramp(now - span.start, 0.0, 0.7)),
            ];
            (Column::new(Anchor::Bottom, lines), window(now, span.start, span.end, 0.4))
        }
        Words::Counter { counted: Counted::Cute, number, opacity, .. } => {
            let count = number.parse().map_or_else(|_| number.into(), numeral);
            (Column::new(Anchor::TopRight, [rubric("The elect"), roman(&count, 0.1)]), opacity)
        }
        Words::Counter { counted, number, unit, opacity } => {
            let heading = if counted == Counted::Energy { "Burnt offerings" } else { "Behold" };
            (
                Column::new(
                    Anchor::TopLeft,
                    [rubric(heading), roman(number, 0.09), italic(unit, 0.05)],
                ),
                opacity,
            )
        }
        Words::Log { rows, level, opacity } => {
            let petition = |&LogRow { text, age, is_done }: &LogRow| {
                let response = if is_done { ". Amen." } else { &"..."[..(age * 4.0) as usize % 4] };
                let line = italic(&format!("{text}{response}"), 0.04).typed(ramp(age, 0.0, 0.25));
                line.opacity(if is_done { 0.7 } else { 1.0 })
            };
            let heading =
                [rubric("Let us compute"), Line::meter(level, 0.42).colour(palette.accent)];
            (
                Column::new(Anchor::TopLeft, heading.into_iter().chain(rows.iter().map(petition))),
                opacity,
            )
        }
        Words::Error { opacity } => {
            let lines = [
                roman("ERRATUM", 0.17).colour(Colour::WHITE),
                italic("Block placement failed", 0.06),
            ];
            (Column::new(Anchor::Bottom, lines), opacity)
        }
    };
    list.overlay.add(column.shaded(palette.dark * 0.3, SHADE).opacity(opacity));
}

/// A count up to 399 in Roman numerals, which have no zero.
fn numeral(count: usize) -> String {
    const SIGNS: [(usize, &str); 9] = [
        (100, "C"),
        (90, "XC"),
        (50, "L"),
        (40, "XL"),
        (10, "X"),
        (9, "IX"),
        (5, "V"),
        (4, "IV"),
        (1, "I"),
    ];
    let largest = SIGNS.iter().find(|(value, _)| *value <= count);
    largest.map_or_else(String::new, |(value, sign)| format!("{sign}{}", numeral(count - value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_elect_are_counted_in_roman_numerals() {
        assert_eq!([4, 38, 49, 99, 100].map(numeral), ["IV", "XXXVIII", "XLIX", "XCIX", "C"]);
    }
}
