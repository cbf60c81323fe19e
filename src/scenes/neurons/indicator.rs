//! Tells an operator a dead headset from a calm mind.

use crate::draw::{Anchor, Column, DrawList, Line};
use crate::input::Source;
use crate::neurons::{Link, Mind};
use crate::palette::Palette;
use crate::scenes::Outside;

/// None if nobody expects a headset.
pub fn status(link: Link, outside: &Outside) -> Option<String> {
    Some(match (link, &outside.stray) {
        (Link::Waiting, _) if !outside.listening => return None,
        (Link::Waiting, None) => "Headset: none yet".into(),
        (Link::Waiting, Some(address)) => {
            format!("Headset: messages arrive, but none of use, such as {}", address.escape_debug())
        }
        (Link::Live(source), _) => format!("{}: live", source.name()),
        (Link::PoorContact(source), _) => format!("{}: poor contact", source.name()),
        (Link::Silent(source), _) => format!("{}: no signal", source.name()),
    })
}

pub fn draw(mind: &Mind, outside: &Outside, palette: &Palette, list: &mut DrawList) {
    let link = mind.link();
    let Some(mut status) = status(link, outside) else { return };
    if link == Link::Live(Source::Muse) {
        status = format!("Muse: contact {:.0}%", 100.0 * mind.contact());
    }
    let (driver, colour) = match link {
        Link::Live(_) => ("activity", palette.accent),
        _ => ("scripted", palette.pale * 0.6),
    };
    let lines = [
        Line::mono(status).colour(colour),
        Line::mono(format!("{driver} {:.2}", mind.activity())).colour(palette.pale),
        Line::meter(mind.activity(), 0.22).colour(colour),
    ];
    list.overlay.add(
        Column::new(Anchor::BottomRight, lines).max_width(0.62).on_card(palette.dark).opacity(0.85),
    );
}
