//! Type as under the plates of an old book: a numbered figure and a line of italics, on a torn slip.

use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Face, Line, Scrap};
use crate::sets::SetContext;
use crate::sets::words::{Counted, LogRow, Words};
use crate::storyboard::Caption;

pub fn write(set: &SetContext, words: Words, list: &mut DrawList) {
    let palette = set.palette();
    let heading = |text: &str| {
        Line::set_in(Face::Roman, text.to_uppercase(), 0.0, 0.14).colour(palette.accent * 0.7)
    };
    let written =
        |text: &str, size| Line::set_in(Face::Italic, text, size, 0.0).colour(palette.dark);
    let slip =
        |anchor, lines: Vec<Line>| Column::new(anchor, lines).on_scrap(Scrap::Torn, palette.pale);
    let column = match words {
        Words::Caption { caption: Caption { label, line, span, centred, .. }, now } => {
            let typed = ramp(now, span.start, span.start + 0.7);
            let column = if *centred {
                slip(Anchor::Bottom, vec![written(line, 0.056).typed(typed), heading(label)])
            } else {
                let figure = heading(&format!("Fig. {}.  {label}", set.scene as usize));
                slip(Anchor::BottomLeft, vec![figure, written(line, 0.052).typed(typed)])
                    .max_width(0.78)
            };
            column.opacity(window(now, span.start, span.end, 0.2))
        }
        Words::Counter { counted, number, unit, opacity } => {
            let (label, anchor) = match counted {
                Counted::Energy => ("Energy used so far", Anchor::BottomLeft),
                Counted::Cute => ("Cute", Anchor::TopRight),
                Counted::Pieces => ("From life", Anchor::TopLeft),
            };
            let figure = Line::set_in(Face::Roman, number, 0.085, 0.0).colour(palette.dark);
            let unit = (!unit.is_empty()).then(|| written(unit, 0.048));
            slip(anchor, [heading(label), figure].into_iter().chain(unit).collect())
                .opacity(opacity)
        }
        Words::Log { rows, level, opacity } => {
            let row = |&LogRow { text, age, is_done }: &LogRow| {
                let text = if is_done { format!("{text}. Done.") } else { format!("{text}…") };
                let typed = if is_done { 1.0 } else { ramp(age, 0.0, 0.3) };
                written(&text, 0.034).typed(typed).opacity(if is_done { 0.65 } else { 1.0 })
            };
            let mut lines =
                vec![heading("In the margin"), Line::meter(level, 0.56).colour(palette.accent)];
            lines.extend(rows.iter().map(row));
            slip(Anchor::TopLeft, lines).opacity(opacity)
        }
        Words::Error { opacity } => {
            let lines = [
                Line::set_in(Face::Roman, "ERRATUM", 0.1, 0.06).colour(palette.pale),
                written("Block placement failed.", 0.046).colour(palette.pale),
            ];
            Column::new(Anchor::Centre, lines)
                .on_scrap(Scrap::Blot, palette.accent * 0.7)
                .opacity(opacity)
        }
    };
    list.overlay.add(column);
}
