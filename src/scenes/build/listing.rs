//! The estate agent's listing. Every figure in it is measured on the heap.

use glam::Vec3;

use crate::curve::{ramp, window};
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::house::Fitting;
use crate::house::format::Listing;
use crate::house::props::FittingKind;
use crate::mesh::Bounds;
use crate::palette::Palette;
use crate::sets::caption::grouped;
use crate::site::Blueprint;
use crate::storyboard::{Choices, choose_line};
use crate::take::{Outcome, Take};

pub struct Advert {
    pub listing: Listing,
    last_word: &'static str,
}

/// What an agent would say was done to the blocks.
fn cause(finale: &str) -> &'static str {
    match finale {
        "piano" => "rearranged for piano",
        "ribbon" => "officially opened",
        "bird" => "styled by one small bird",
        "facade" => "laid out around the dog",
        "last-block" => "made way for the last one",
        _ => "left after one game of fetch",
    }
}

impl Advert {
    pub fn of(take: &Take, choices: Choices, blueprint: &Blueprint) -> Self {
        let house = &*take.house;
        let places = || house.blocks.iter().map(|block| block.pose.position);
        let (heap, planned) = (Bounds::around(places()), blueprint.bounds());
        let area = (heap.size().x * heap.size().z) as u64;
        let aloft = places().filter(|place| place.y > 1.0).count();
        let tilts = || house.blocks.iter().map(|block| (block.pose.rotation * Vec3::Y).y.abs());
        let plumb = tilts().filter(|&tilt| tilt < 0.02).count();
        let furniture = || house.fittings.iter().filter(|fitting| fitting.kind.is_furniture());
        let is_outdoors =
            |place: Vec3| place.clamp(planned.min, planned.max).with_y(place.y) != place;
        let outdoors = furniture().filter(|fitting| is_outdoors(fitting.pose.position)).count();
        let upended = furniture().find(|fitting| (fitting.pose.rotation * Vec3::Y).y < 0.5);

        let mut facts = vec![
            format!("{area} m², generously spread"),
            format!("Ceilings up to {:.1} m, in places", heap.max.y),
            format!("{aloft} of {} blocks off the ground", house.blocks.len()),
            format!("Upright walls: {plumb}"),
            format!("{outdoors} furnishings, al fresco"),
        ];
        facts.extend(upended.map(|fitting| format!("Reclining {}", fitting.kind.name())));
        house.seed.stream("listing").shuffle(&mut facts[1..]);
        let broken = take.record.shattered.len();
        facts.splice(1..1, (broken > 0).then(|| format!("Windows open for good: {broken}")));
        let is_upstairs =
            |it: &&Fitting| it.kind == FittingKind::Bathtub && it.pose.position.y > 3.0;
        facts.splice(1..1, furniture().find(is_upstairs).map(|_| "Rooftop bathroom".into()));
        facts.truncate(2);
        let Outcome { stands, moved, .. } = take.outcome;
        let (topic, told, annexe) = match stands {
            true => ("standing", "Blocks that fell down: none, so far".into(), "Reclining"),
            false => ("listing", format!("{moved} blocks {}", cause(choices.finale)), "Flawless"),
        };
        facts.extend([told, format!("{annexe} annexe for {}", house.dog.name)]);
        let listing = Listing {
            headline: choose_line(house.seed, choices.place, topic)
                .replace("{style}", &house.style),
            facts,
            price: format!("€{}", grouped((area * 3 + aloft as u64 * 11) * 1000 - 1)),
        };
        let last_word = choose_line(house.seed, choices.place, "viewing");
        Self { listing, last_word }
    }

    /// Shows it from `start` until `end`, in script seconds.
    pub fn draw(&self, now: f32, start: f32, end: f32, palette: &Palette, list: &mut DrawList) {
        let typed =
            |line: Line, delay: f32| line.typed(ramp(now, start + delay, start + delay + 0.45));
        let (ink, strong) = (palette.dark, palette.hues[2] * 0.6);
        // On an upright screen the card lies under the house, and must be short.
        let is_upright = list.aspect < 1.2;
        let Listing { headline, facts, price } = &self.listing;
        let (size, facts) = if is_upright { (0.04, &facts[2..]) } else { (0.052, &facts[..]) };
        let mut lines = vec![
            Line::label("Just listed").colour(palette.pale).on_tab(strong),
            Line::gap(0.008),
            typed(Line::display(headline, size).colour(ink), 0.1),
            Line::gap(0.014),
        ];
        let fact = |(index, fact)| {
            typed(Line::display(fact, 0.029).colour(ink).opacity(0.8), 0.5 + 0.3 * index as f32)
        };
        lines.extend(facts.iter().enumerate().map(fact));
        lines.extend([Line::gap(0.018), typed(Line::display(price, 0.058).colour(strong), 1.9)]);
        lines.extend(
            (!is_upright).then(|| typed(Line::display(self.last_word, 0.029).colour(ink), 2.6)),
        );
        let anchor = if is_upright { Anchor::Bottom } else { Anchor::BottomLeft };
        list.overlay.add(
            Column::new(anchor, lines)
                .max_width(0.48)
                .on_card(palette.pale)
                .opacity(window(now, start, end, 0.35)),
        );
    }
}
