//! The album: what the user's own films have shown so far, and how rare the house in view is.

use super::cards::{BODY, Button, HEADLINE, QUIET};
use crate::app::platform::Resident;
use crate::draw::{Anchor, Chip, Column, Line, Overlay};
use crate::house::format::HouseId;
use crate::house::neighbourhood::Origin;
use crate::house::props::Breed;
use crate::palette::Palette;
use crate::sets::caption::grouped;
use crate::storyboard::{FINALES, FIRST_WORLD, PLACES, WORLDS};
use crate::take::chance_of_standing;

const WIDTH: f32 = 0.86;
const STANDS: &str = "it stands";

/// A heading, and all that there is to see under it.
fn shelves() -> [(&'static str, Vec<&'static str>); 4] {
    [
        ("Worlds", WORLDS.into()),
        ("Places", PLACES.into()),
        ("Finales", FINALES.into_iter().chain([STANDS]).collect()),
        ("Breeds", Breed::ALL.map(Breed::name).into()),
    ]
}

/// A house that tells no story is from when there was one world and one place.
fn shows(resident: &Resident, thing: &str) -> bool {
    thing == resident.dog.breed.name()
        || match &resident.story {
            Some(film) => {
                [&film.world, &film.place, &film.finale].iter().any(|name| *name == thing)
                    || (film.stands && thing == STANDS)
            }
            None => [FIRST_WORLD, PLACES[0]].contains(&thing),
        }
}

/// One film in how many has this house's world, place, finale, outcome and breed.
fn odds(resident: &Resident) -> Option<u64> {
    let film = resident.story.as_ref()?;
    let standing = chance_of_standing(&film.finale);
    let outcome = if film.stands { standing } else { 1.0 - standing };
    let kinds = WORLDS.len() * PLACES.len() * FINALES.len() * Breed::ALL.len();
    (outcome > 0.0).then(|| (kinds as f32 / outcome).round() as u64)
}

fn rarity(here: &Resident, street: &[Resident]) -> Vec<String> {
    let number = here.address.number;
    let Some(odds) = odds(here) else {
        return vec![format!("No. {number} is from before records began.")];
    };
    let kind = |resident: &Resident| {
        let film = resident.story.as_ref()?;
        Some((
            film.world.clone(),
            film.place.clone(),
            film.finale.clone(),
            film.stands,
            resident.dog.breed,
        ))
    };
    let own_kind = kind(here);
    let same_breed = street.iter().filter(|other| other.dog.breed == here.dog.breed);
    let company = match same_breed.filter(|other| kind(other) == own_kind).count() {
        ..=1 => "It is the only one in your street.".into(),
        count => format!("Your street has {count} of them."),
    };
    vec![format!("One film in {} is like No. {number}.", grouped(odds)), company]
}

pub fn draw(
    street: &[Resident],
    here: Option<HouseId>,
    progress: Option<f32>,
    palette: &Palette,
    overlay: &mut Overlay,
) {
    let here = street.iter().find(|resident| Some(resident.id) == here);
    let own = || street.iter().filter(|resident| resident.address.origin == Origin::Own);
    let chip = |thing: &str| {
        let count = own().filter(|resident| shows(resident, thing)).count();
        let is_marked = here.is_some_and(|here| shows(here, thing));
        let text = match count {
            0 if is_marked => thing.into(),
            0 => "? ? ?".into(),
            _ => format!("{thing}  ×{count}"),
        };
        Chip { text, button: (count > 0).then(|| Button::Find(thing).label()), is_marked }
    };
    let shelves =
        shelves().map(|(name, all)| (name, all.into_iter().map(chip).collect::<Vec<_>>()));
    let seen = |chips: &[Chip]| chips.iter().filter(|chip| chip.button.is_some()).count();
    let (found, all) = shelves
        .iter()
        .fold((0, 0), |(found, all), (_, chips)| (found + seen(chips), all + chips.len()));

    let width = WIDTH.min(overlay.card_room());
    let headline = match progress {
        Some(_) => "Asking door to door…".into(),
        None => format!("{found} of {all} seen"),
    };
    let mut lines = vec![
        Line::label("Your album").colour(palette.accent),
        Line::display(headline, HEADLINE).colour(palette.pale),
        Line::meter(progress.unwrap_or(found as f32 / all as f32), width).colour(palette.accent),
    ];
    let mut gaps = Vec::new();
    for (name, chips) in &shelves {
        let heading = format!("{name}  {}/{}", seen(chips), chips.len());
        lines.extend([Line::label(&heading).colour(palette.pale).opacity(QUIET), Line::gap(0.004)]);
        gaps.push(lines.len());
        lines.push(Line::gap(Overlay::chips_height(chips, width) + 0.006));
    }
    let verdict = here.into_iter().flat_map(|here| rarity(here, street));
    lines.extend(verdict.map(|line| Line::display(line, BODY).colour(palette.pale)));
    let card = Column::new(Anchor::TopLeft, lines).max_width(width).on_card(palette.dark);
    let areas = overlay.place(card);
    for ((_, chips), gap) in shelves.iter().zip(gaps) {
        overlay.chips(chips, areas[gap], palette);
    }
}
