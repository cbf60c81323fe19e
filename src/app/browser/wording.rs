//! The words on a house's card. The search finds a house by these same words.

use crate::app::platform::Resident;
use crate::house::Dog;
use crate::house::format::Story;
use crate::house::neighbourhood::{Address, Origin, Plot};
use crate::seed::Seed;

const STREET: &str = "Latent Lane";

/// What is not known of a house is left empty.
#[derive(Default)]
pub struct Wording {
    pub label: String,
    pub address: String,
    pub headline: String,
    pub facts: Vec<String>,
    pub price: String,
    pub what_happened: String,
    pub dog: String,
    pub film: String,
    pub seed: String,
}

impl Wording {
    pub fn of(Resident { address, seed, style, dog, story, .. }: &Resident) -> Self {
        Self::at(address).telling(*seed, style, dog, story.as_ref())
    }

    pub fn of_plot(Plot { address, home, .. }: &Plot) -> Self {
        let door = Self::at(address);
        let Some(home) = home else {
            return Self { headline: "Ringing the bell…".into(), ..door };
        };
        door.telling(home.house.seed, &home.house.style, &home.house.dog, home.story())
    }

    fn at(address: &Address) -> Self {
        let label = match address.origin {
            Origin::Own => address.spelt_date(),
            Origin::Visitor => format!("Visitor · {}", address.spelt_date()),
            Origin::ShowHome => "Show home".into(),
        };
        Self {
            label: label + if address.starred { " · starred" } else { "" },
            address: format!("{}  {STREET}", address.spelt_number()),
            ..Self::default()
        }
    }

    fn telling(self, seed: Seed, style: &str, dog: &Dog, story: Option<&Story>) -> Self {
        let known = Self {
            headline: format!("Period {style}"),
            what_happened: "Nobody wrote down what happened.".into(),
            dog: format!("{}, with the {}", introduce(dog), dog.toy.name()),
            seed: format!("seed {}", seed.0),
            ..self
        };
        let Some(story @ Story { world, place, finale, listing, .. }) = story else { return known };
        Self {
            headline: listing.headline.clone(),
            facts: listing.facts.clone(),
            price: listing.price.clone(),
            what_happened: what_happened(story).into(),
            film: format!("{style} · {world} · {place} · {finale}"),
            ..known
        }
    }

    pub fn all(self) -> String {
        let Self { label, address, headline, facts, price, what_happened, dog, film, seed } = self;
        [label, address, headline, facts.join("\n"), price, what_happened, dog, film, seed]
            .join("\n")
    }
}

pub fn introduce(dog: &Dog) -> String {
    format!("{} the {}", dog.name, dog.breed.name())
}

fn what_happened(story: &Story) -> &'static str {
    match (story.finale.as_str(), story.stands) {
        ("piano", true) => "It stands. The piano hit the dog house.",
        (_, true) => "It stands. The dog house did not.",
        ("piano", _) => "The piano came back down.",
        ("ribbon", _) => "The ribbon was structural.",
        ("bird", _) => "A very small bird sat on it.",
        ("facade", _) => "The front fell, and missed the dog.",
        ("last-block", _) => "The last block was one too many.",
        ("fetch", _) => "It lost a game of fetch.",
        _ => "Something new happened to it.",
    }
}
