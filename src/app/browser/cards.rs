//! The browser's type: the address card, the search card, notices and the keys.

use crate::curve::ramp;
use crate::draw::{Anchor, Column, Hint, Line};
use crate::house::Dog;
use crate::house::neighbourhood::{Plot, spell_date};
use crate::palette::Palette;
use crate::seed::Seed;

const STREET: &str = "Latent Lane";
const HEADLINE: f32 = 0.052;
const BODY: f32 = 0.031;
/// A card is at least this wide, so that it holds still from house to house.
const WIDTH: f32 = 0.47;
const QUIET: f32 = 0.62;

pub const SEARCH_KEYS: &[Hint] =
    &[(&["↑", "↓"], "choose"), (&["Enter"], "go there"), (&["/"], "close")];

pub fn keys(has_film: bool) -> Vec<Hint<'static>> {
    let always: [Hint; 8] = [
        (&["←", "→"], "walk"),
        (&["Home", "End"], "jump"),
        (&["Drag"], "orbit"),
        (&["Space"], "dog"),
        (&["/"], "find"),
        (&["E"], "export"),
        (&["P"], "photo"),
        (&["Enter"], "replay"),
    ];
    let last: Hint = if has_film { (&["B"], "film") } else { (&["Esc"], "exit") };
    always.into_iter().chain([last]).collect()
}

/// `age` is the time since the camera set out for this plot.
pub fn address(plot: &Plot, count: usize, age: f32, palette: &Palette) -> Column {
    let when = if plot.starter { "Show home".into() } else { spell_date(plot.date) };
    let (dog, toy, seed) = match plot.home.as_ref().map(|home| &home.house) {
        Some(house) => (
            introduce(&house.dog),
            format!("with the {}", house.dog.toy.name()),
            format!("seed {}", house.seed.0),
        ),
        None => ("Ringing the bell…".into(), String::new(), String::new()),
    };
    let arriving = |line: Line, delay: f32| line.typed(ramp(age, delay, delay + 0.3));
    let lines = [
        Line::label(&when).colour(palette.accent),
        Line::display(format!("No. {}  {STREET}", plot.number), HEADLINE).colour(palette.pale),
        Line::meter((plot.index + 1) as f32 / count as f32, WIDTH).colour(palette.accent),
        Line::gap(0.004),
        arriving(Line::display(dog, BODY).colour(palette.pale), 0.0),
        arriving(Line::display(toy, BODY).colour(palette.pale).opacity(QUIET), 0.08),
        Line::gap(0.008),
        arriving(Line::mono(seed).colour(palette.pale).opacity(QUIET), 0.16),
    ];
    Column::new(Anchor::TopLeft, lines).max_width(0.7).on_card(palette.dark)
}

pub fn notice(text: &str, palette: &Palette) -> Column {
    let line = Line::display(text, BODY).colour(palette.accent);
    Column::new(Anchor::BottomLeft, [line]).on_card(palette.dark)
}

fn introduce(dog: &Dog) -> String {
    format!("{} the {}", dog.name, dog.breed.name())
}

/// A search as it stands.
pub struct Finder<'a> {
    pub text: &'a str,
    /// The matches that show, and which of them Enter goes to.
    pub page: Vec<&'a Suggestion>,
    pub chosen: usize,
    pub matches: usize,
    /// The share of the street that has been searched, until that is all of it.
    pub progress: Option<f32>,
}

pub struct Suggestion {
    pub seed: Seed,
    pub dog: Dog,
}

impl Finder<'_> {
    pub(super) fn card(&self, palette: &Palette) -> Column {
        let mut lines = vec![
            Line::label("Find a dog or a seed").colour(palette.accent),
            Line::display(format!("{}_", self.text), HEADLINE).colour(palette.pale),
            Line::meter(self.progress.unwrap_or(1.0), WIDTH).colour(palette.accent),
            Line::gap(0.004),
        ];
        lines.extend(self.page.iter().enumerate().map(|(index, Suggestion { seed, dog })| {
            let line = Line::display(format!("{} · {}", introduce(dog), seed.0), BODY);
            match index == self.chosen {
                true => line.colour(palette.accent),
                false => line.colour(palette.pale),
            }
        }));
        let verdict = match self.matches {
            _ if self.progress.is_some() => "asking door to door…".into(),
            0 if self.text.trim().is_empty() => "a name, breed or number".into(),
            0 => "nobody answers to that".into(),
            1 => "1 house".into(),
            many => format!("{many} houses"),
        };
        lines.extend((!self.page.is_empty()).then(|| Line::gap(0.008)));
        lines.push(Line::mono(verdict).colour(palette.pale).opacity(QUIET));
        Column::new(Anchor::TopLeft, lines).max_width(0.9).on_card(palette.dark)
    }
}
