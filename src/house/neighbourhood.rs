//! The houses of earlier runs, as far as they have been loaded. A picture may show them; the
//! show's state never depends on them.

use std::sync::Arc;

use jiff::civil::Date;

use super::House;
use super::format::{Provenance, Story};
use super::model::Model;
use crate::mesh::shapes::Detail;
use crate::place::Place;

/// The plots around the one that is looked at. It never holds the running show's own house.
#[derive(Clone)]
pub struct Neighbourhood {
    /// That of the running show's house: a new one, unless it has been built before.
    pub own_address: Address,
    /// How many houses the whole street has, show homes included.
    pub count: usize,
    /// The nearby plots, in order of `index` and with no gaps.
    pub plots: Vec<Plot>,
}

#[derive(Clone)]
pub struct Plot {
    /// Its place along the street: 0 is the newest, and show homes follow the user's own.
    pub index: usize,
    pub address: Address,
    /// None until it has been loaded.
    pub home: Option<Home>,
}

/// What the board by a house's gate says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// Given once, when the house arrives.
    pub number: usize,
    pub date: Date,
    pub origin: Origin,
    pub starred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Own,
    /// It was imported.
    Visitor,
    /// It came with the demo.
    ShowHome,
}

#[derive(Clone)]
pub struct Home {
    pub house: Arc<House>,
    pub model: Arc<Model>,
    /// Where it was built.
    pub place: &'static Place,
    /// A version 1 house does not say.
    pub made: Option<Arc<Provenance>>,
}

impl Neighbourhood {
    /// The date of a picture that must be the same every time.
    pub const FIXED_DATE: Date = Date::constant(2030, 6, 21);

    pub fn plot(&self, index: usize) -> Option<&Plot> {
        self.plots.get(index.checked_sub(self.plots.first()?.index)?)
    }
}

impl Default for Neighbourhood {
    fn default() -> Self {
        Self { own_address: Address::of(1, Self::FIXED_DATE), count: 0, plots: Vec::new() }
    }
}

impl Address {
    /// That of a house which the user has just built.
    pub fn of(number: usize, date: Date) -> Self {
        Self { number, date, origin: Origin::Own, starred: false }
    }

    pub fn is_show_home(&self) -> bool {
        self.origin == Origin::ShowHome
    }

    /// As in "21 June 2030".
    pub fn spelt_date(&self) -> String {
        self.date.strftime("%-d %B %Y").to_string()
    }

    /// As in "No. 9", with its star if it has one.
    pub fn spelt_number(&self) -> String {
        format!("No. {}{}", self.number, if self.starred { " ★" } else { "" })
    }
}

impl Home {
    pub fn new(house: Arc<House>, made: Option<Arc<Provenance>>, detail: Detail) -> Self {
        let story = made.as_ref().and_then(|made| made.film.as_ref());
        // Version 1 houses are from when there was only the first place.
        let place = Place::named(story.map_or("", |story| &story.place));
        Self { model: Arc::new(Model::new(&house, detail)), house, place, made }
    }

    pub fn story(&self) -> Option<&Story> {
        self.made.as_ref()?.film.as_ref()
    }
}
