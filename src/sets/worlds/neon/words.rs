//! Type as on a dashboard: a bright tab, and big white figures.

use crate::colour::Colour;
use crate::curve::ramp;
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::palette::Palette;
use crate::sets::caption::{self, tag};
use crate::sets::words::{Counted, LogRow, Words};

const ALARM: u32 = 0xffd9cf;

pub fn write(words: Words, palette: &Palette, list: &mut DrawList) {
    let column = match words {
        Words::Caption { caption, now } => return caption::draw(caption, now, palette, list),
        Words::Counter { counted, number, unit, opacity } => {
            let (label, anchor) = match counted {
                Counted::Energy => ("Energy used so far", Anchor::BottomLeft),
                Counted::Cute => ("Cute", Anchor::BottomRight),
                Counted::Pieces => ("Live", Anchor::TopLeft),
            };
            let figures = [(number, 0.085), (unit, 0.05)].into_iter().filter(|it| !it.0.is_empty());
            let figures =
                figures.map(|(text, size)| Line::display(text, size).colour(palette.pale));
            let heading = [tag(label, palette), Line::gap(0.006)];
            Column::new(anchor, heading.into_iter().chain(figures)).opacity(opacity)
        }
        Words::Log { rows, level, opacity } => log(rows, level, palette, list).opacity(opacity),
        Words::Error { opacity } => {
            let alarm = Colour::hex(ALARM);
            let lines = [
                Line::display("ERROR", 0.2).colour(alarm),
                Line::label("Block placement failed").colour(palette.dark).on_tab(alarm),
            ];
            Column::new(Anchor::Centre, lines).opacity(opacity)
        }
    };
    list.overlay.add(column);
}

fn log(rows: &[LogRow], level: f32, palette: &Palette, list: &DrawList) -> Column {
    let mut lines = vec![tag("Thinking hard", palette), Line::gap(0.008)];
    for (index, &LogRow { text, age, is_done }) in rows.iter().enumerate() {
        let status = if is_done { "ok" } else { &"..."[..(age * 4.0) as usize % 4] };
        let row = format!("{text:<width$}{status:<3}", width = LogRow::LONGEST);
        // An upright screen has no room for the column of results.
        let line = Line::mono(if list.aspect > 0.8 { &row } else { text }).colour(palette.pale);
        let opacity = if is_done { 0.95 - 0.1 * (rows.len() - index) as f32 } else { 1.0 };
        lines.push(line.opacity(opacity).typed(ramp(age, 0.0, 0.25)));
    }
    lines.push(Line::meter(level, 0.6).colour(palette.accent));
    Column::new(Anchor::TopLeft, lines).on_card(palette.dark)
}
