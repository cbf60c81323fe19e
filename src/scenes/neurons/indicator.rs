//! Tells an operator a dead headset from a calm mind.

use crate::draw::{Anchor, Column, DrawList, Line};
use crate::input::Source;
use crate::neurons::{Link, Mind};
use crate::palette::Palette;

pub fn draw(mind: &Mind, palette: &Palette, list: &mut DrawList) {
    let link = mind.link();
    let (source, state) = match link {
        Link::Waiting => ("Headset", "none yet".into()),
        Link::Live(Source::Muse) => ("Muse", format!("contact {:.0}%", 100.0 * mind.contact())),
        Link::Live(source) => (source.name(), "live".into()),
        Link::PoorContact(source) => (source.name(), "poor contact".into()),
        Link::Silent(source) => (source.name(), "no signal".into()),
    };
    let (driver, colour) = match link {
        Link::Live(_) => ("activity", palette.accent),
        _ => ("scripted", palette.pale * 0.6),
    };
    let lines = [
        Line::mono(format!("{source}: {state}")).colour(colour),
        Line::mono(format!("{driver} {:.2}", mind.activity())).colour(palette.pale),
        Line::meter(mind.activity(), 0.22).colour(colour),
    ];
    list.overlay.add(Column::new(Anchor::BottomRight, lines).on_card(palette.dark).opacity(0.85));
}
