//! Type as on a landscape scroll: a few short lines of italic, inscribed on the sky.

use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Face, Line};
use crate::palette::Palette;
use crate::sets::SetContext;
use crate::sets::words::{Counted, LogRow, Words};
use crate::storyboard::Caption;

/// An inscription is this narrow, so that a sentence falls into three lines like a poem.
const VERSE_WIDTH: f32 = 0.62;
const SHADE: f32 = 0.7;

pub fn write(set: &SetContext, words: Words, list: &mut DrawList) {
    let palette = set.palette();
    let column = match words {
        Words::Caption { caption, now } => inscription(set, caption, now),
        Words::Counter { counted, number, unit, opacity } => {
            let (label, anchor) = match counted {
                Counted::Energy => ("Energy used so far", Anchor::BottomRight),
                Counted::Cute => ("Cute", Anchor::BottomRight),
                Counted::Pieces => ("Surveyed", Anchor::BottomRight),
            };
            let figures = Line::set_in(Face::Roman, number, 0.11, 0.0).colour(palette.pale);
            let unit = (!unit.is_empty()).then(|| italic(unit, 0.056, palette));
            Column::new(anchor, [capitals(label, palette), figures].into_iter().chain(unit))
                .opacity(opacity)
        }
        Words::Log { rows, level, opacity } => almanac(rows, level, palette).opacity(opacity),
        Words::Error { opacity } => {
            let error = Line::set_in(Face::Roman, "ERROR", 0.1, 0.35).colour(palette.pale);
            let lines = [error, italic("Block placement failed. Act of God.", 0.05, palette)];
            Column::new(Anchor::Bottom, lines).opacity(opacity)
        }
    };
    // Over a golden sky a neutral shade would be olive.
    let dusk = palette.dark + palette.mist * 0.12 + palette.chill * 0.02;
    list.overlay.add(column.shaded(dusk, SHADE));
}

fn italic(text: &str, size: f32, palette: &Palette) -> Line {
    Line::set_in(Face::Italic, text, size, 0.0).colour(palette.pale)
}

fn capitals(text: &str, palette: &Palette) -> Line {
    Line::set_in(Face::Roman, text.to_uppercase(), 0.032, 0.22)
        .colour(palette.hues[1].mix(palette.pale, 0.5))
}

/// It is dated by how far the sun has risen.
fn inscription(set: &SetContext, caption: &Caption, now: f32) -> Column {
    let (Caption { label, line, span, centred, .. }, palette) = (caption, set.palette());
    let typed = |from: f32, to: f32| ramp(now, span.start + from, span.start + to);
    let verse = italic(line, 0.064, palette).typed(typed(0.0, 0.7));
    let label = capitals(label, palette).typed(typed(0.3, 0.9));
    let column = if *centred {
        Column::new(Anchor::Bottom, [verse, Line::gap(0.008), label])
    } else {
        let sunrise = format!("Sunrise {:.0}% complete", 100.0 * set.progress());
        let date = italic(&sunrise, 0.032, palette).opacity(0.85).typed(typed(0.6, 1.2));
        Column::new(Anchor::TopLeft, [verse, Line::gap(0.016), label, date]).max_width(VERSE_WIDTH)
    };
    column.opacity(window(now, span.start, span.end, 0.4))
}

fn almanac(rows: &[LogRow], level: f32, palette: &Palette) -> Column {
    let entry = |(index, &LogRow { text, age, is_done }): (usize, &LogRow)| {
        let omen = if is_done { ": auspicious" } else { &"..."[..(age * 4.0) as usize % 4] };
        let opacity = if is_done { 1.0 - 0.07 * (rows.len() - index) as f32 } else { 1.0 };
        italic(&format!("{text}{omen}"), 0.04, palette).opacity(opacity).typed(ramp(age, 0.0, 0.25))
    };
    let heading = capitals(&format!("Reading the signs, {:.0}%", 100.0 * level), palette);
    let entries = rows.iter().enumerate().map(entry);
    Column::new(Anchor::TopLeft, [heading, Line::gap(0.008)].into_iter().chain(entries))
}
