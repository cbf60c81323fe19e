//! The models of the houses around one plot. However long the street is, there are a few dozen.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::format::{HouseId, Saved};
use super::neighbourhood::{Address, Home, Plot};
use crate::mesh::shapes::Detail;

/// How many plots each way from the centre are loaded, and how many of those in full detail.
const REACH: usize = 20;
const NEAR: usize = 4;
/// A detailed model is kept this much farther, so that a step back and forth reloads nothing.
const SLACK: usize = 2;

#[derive(Default)]
pub struct Homes(BTreeMap<HouseId, Home>);

impl Homes {
    /// The film passes only the first plots, so all the detail goes to those.
    pub const FILM_CENTRE: usize = NEAR;

    /// Forgets what is out of reach, and lists the plots that lack the right model, nearest first.
    pub fn wanted<T>(
        &mut self,
        street: &[T],
        centre: usize,
        id: impl Fn(&T) -> HouseId,
    ) -> Vec<(usize, Detail)> {
        let reach = reach(street, centre);
        self.0.retain(|held, _| street[reach.clone()].iter().any(|house| id(house) == *held));
        let need = |index: usize| {
            let held = self.0.get(&id(&street[index])).map(|home| home.model.detail());
            let distance = index.abs_diff(centre);
            match held {
                None | Some(Detail::Far) if distance <= NEAR => Some((index, Detail::Near)),
                Some(Detail::Near) if distance > NEAR + SLACK => Some((index, Detail::Far)),
                None => Some((index, Detail::Far)),
                Some(_) => None,
            }
        };
        let mut wanted: Vec<_> = reach.filter_map(need).collect();
        wanted.sort_by_key(|(index, _)| index.abs_diff(centre));
        wanted
    }

    pub fn get(&self, id: HouseId) -> Option<&Home> {
        self.0.get(&id)
    }

    /// Makes a house's model. It is loaded only if it has none yet.
    pub fn model<E>(
        &mut self,
        id: HouseId,
        detail: Detail,
        load: impl FnOnce() -> Result<Saved, E>,
    ) -> Result<(), E> {
        let (house, made) = match self.0.remove(&id) {
            Some(home) => (home.house, home.made),
            None => load().map(|saved| (Arc::new(saved.house), saved.made.map(Arc::new)))?,
        };
        self.0.insert(id, Home::new(house, made, detail));
        Ok(())
    }

    pub fn plots<T>(
        &self,
        street: &[T],
        centre: usize,
        board: impl Fn(&T) -> (HouseId, Address),
    ) -> Vec<Plot> {
        let plot = |index: usize| {
            let (id, address) = board(&street[index]);
            Plot { index, address, home: self.get(id).cloned() }
        };
        reach(street, centre).map(plot).collect()
    }
}

fn reach<T>(street: &[T], centre: usize) -> Range<usize> {
    centre.saturating_sub(REACH)..(centre + REACH + 1).min(street.len())
}
