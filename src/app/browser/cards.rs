//! The browser's type: the house's card, the search card, notices and the keys.

use super::wording::{Wording, introduce};
use crate::app::platform::Resident;
use crate::curve::ramp;
use crate::draw::{Anchor, Column, Hint, Line, Overlay};
use crate::house::format::HouseId;
use crate::house::neighbourhood::Plot;
use crate::palette::Palette;

pub const HEADLINE: f32 = 0.052;
pub const BODY: f32 = 0.031;
const SMALL: f32 = 0.028;
/// A card is this wide, so that it holds still from house to house.
const WIDTH: f32 = 0.56;
pub const QUIET: f32 = 0.66;

/// What is written at the top of the picture.
pub enum Card<'a> {
    /// With what a click would do.
    House {
        tag: Option<String>,
    },
    Finder(Finder<'a>),
    Album {
        residents: &'a [Resident],
        here: Option<HouseId>,
        progress: Option<f32>,
    },
    /// Why the house cannot be built again.
    Warning(&'a str),
}

/// What can be clicked besides the keys.
pub enum Button<'a> {
    /// A row of the search card.
    Suggestion(usize),
    Find(&'a str),
}

impl<'a> Button<'a> {
    pub fn label(&self) -> String {
        match self {
            Self::Suggestion(row) => format!("row {row}"),
            Self::Find(word) => format!("find {word}"),
        }
    }

    pub fn labelled(label: &'a str) -> Option<Self> {
        match label.split_once(' ')? {
            ("row", row) => row.parse().ok().map(Self::Suggestion),
            (_, word) => Some(Self::Find(word)),
        }
    }
}

pub fn keys(card: &Card, has_film: bool) -> Vec<Hint<'static>> {
    match card {
        Card::House { .. } => {}
        Card::Finder(_) => {
            return vec![(&["↑", "↓"], "choose"), (&["Enter"], "go there"), (&["Esc"], "close")];
        }
        Card::Album { .. } => return vec![(&["←", "→"], "walk"), (&["Esc"], "close")],
        Card::Warning(_) => return vec![(&["Enter"], "play it anyway"), (&["Esc"], "stay here")],
    }
    let mut keys: Vec<Hint> = vec![
        (&["←", "→"], "walk"),
        (&["Home", "End"], "jump"),
        (&["+", "−"], "zoom"),
        (&["Space"], "dog"),
        (&["T"], "throw"),
        (&["/"], "find"),
        (&["L"], "album"),
        (&["C"], "place"),
        (&["Enter"], "its film"),
        (&["R"], "its build"),
        (&["K"], "star"),
        (&["P"], "photo"),
        (&["E"], "export"),
        (&["Del"], "remove"),
        (&["Z"], "undo"),
    ];
    keys.push(if has_film { (&["B"], "back") } else { (&["Esc"], "exit") });
    keys
}

/// `age` is the time since the camera set out for this plot. A brief card leaves the listing out.
pub fn address(plot: &Plot, count: usize, age: f32, is_brief: bool, palette: &Palette) -> Column {
    let words = Wording::of_plot(plot);
    let said = |text: &str, size: f32| Line::display(text, size).colour(palette.pale);
    let mut body = Vec::new();
    if !is_brief {
        body.push(said(&words.headline, 0.037));
        body.extend(words.facts.iter().map(|fact| said(fact, SMALL).opacity(QUIET)));
        let price = (!words.price.is_empty()).then(|| said(&words.price, 0.037));
        body.extend(price.map(|price| price.colour(palette.accent)));
        body.extend([Line::gap(0.016), said(&words.what_happened, SMALL)]);
    }
    body.push(said(&words.dog, SMALL));
    if !is_brief {
        body.push(Line::gap(0.012));
        let small_print = [&words.film, &words.seed].into_iter().filter(|text| !text.is_empty());
        body.extend(small_print.map(|text| said(text, SMALL).opacity(0.75 * QUIET)));
    }
    let head = [
        Line::label(&words.label).colour(palette.accent),
        said(&words.address, HEADLINE),
        Line::meter((plot.index + 1) as f32 / count as f32, WIDTH).colour(palette.accent),
        Line::gap(0.004),
    ];
    let arriving = body.into_iter().zip(0..).map(|(line, index)| {
        let delay = 0.04 * index as f32;
        line.typed(ramp(age, delay, delay + 0.3))
    });
    let lines = head.into_iter().chain(arriving);
    Column::new(Anchor::TopLeft, lines).max_width(WIDTH).on_card(palette.dark)
}

pub fn warning(excuse: &str, palette: &Palette) -> Column {
    let said = |text: &str, size: f32| Line::display(text, size).colour(palette.pale);
    let lines = [
        Line::label("Before you watch").colour(palette.accent),
        said("This house cannot be built again", 0.044),
        Line::gap(0.012),
        said(excuse, BODY),
        Line::gap(0.012),
        said("Its seed would build another house, which will not be saved.", BODY).opacity(QUIET),
    ];
    Column::new(Anchor::TopLeft, lines).max_width(0.8).on_card(palette.dark)
}

pub fn notice(text: &str, palette: &Palette) -> Column {
    let line = Line::display(text, BODY).colour(palette.accent);
    Column::new(Anchor::Bottom, [line]).on_card(palette.dark)
}

/// A search as it stands.
pub struct Finder<'a> {
    pub text: &'a str,
    /// The matches that show, and which of them Enter goes to.
    pub page: Vec<&'a Resident>,
    pub chosen: usize,
    pub matches: usize,
    /// The share of the street that has been searched, until that is all of it.
    pub progress: Option<f32>,
}

impl Finder<'_> {
    pub(super) fn draw(&self, palette: &Palette, overlay: &mut Overlay) {
        let mut lines = vec![
            Line::label("Find anything on a card").colour(palette.accent),
            Line::display(format!("{}_", self.text), HEADLINE).colour(palette.pale),
            Line::meter(self.progress.unwrap_or(1.0), 0.75).colour(palette.accent),
            Line::gap(0.004),
        ];
        let first_row = lines.len();
        lines.extend(self.page.iter().enumerate().map(|(row, resident)| {
            let (number, dog) = (resident.address.spelt_number(), introduce(&resident.dog));
            let line = Line::display(format!("{number} · {} · {dog}", resident.style), BODY);
            line.colour(if row == self.chosen { palette.accent } else { palette.pale })
        }));
        let verdict = match self.matches {
            _ if self.progress.is_some() => "asking door to door…".into(),
            0 if self.text.trim().is_empty() => "a dog, a number, a piano…".into(),
            0 => "nobody answers to that".into(),
            1 => "1 house".into(),
            many => format!("{many} houses"),
        };
        lines.extend((!self.page.is_empty()).then(|| Line::gap(0.008)));
        lines.push(Line::mono(verdict).colour(palette.pale).opacity(QUIET));
        let card = Column::new(Anchor::TopLeft, lines).max_width(0.95).on_card(palette.dark);
        let areas = overlay.place(card);
        for (row, &area) in areas[first_row..][..self.page.len()].iter().enumerate() {
            overlay.button(area, Button::Suggestion(row).label());
        }
    }
}
