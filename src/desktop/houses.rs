//! The house folder as a film uses it: to save its house in, and for its neighbours.

use std::sync::Arc;

use super::store::{HouseSaver, Neighbours};
use crate::app::platform::HouseStore;
use crate::house::House;
use crate::house::format::Provenance;
use crate::house::neighbourhood::Neighbourhood;

/// A command leaves out the half that it has no use for.
pub struct FolderHouses {
    pub saver: Option<HouseSaver>,
    pub neighbours: Option<Neighbours>,
}

impl HouseStore for FolderHouses {
    fn save(&mut self, house: Arc<House>, made: Provenance) {
        if let Some(saver) = &mut self.saver {
            saver.save(house, made);
        }
    }

    fn latest_file(&self) -> Option<String> {
        Some(self.saver.as_ref()?.file()?.display().to_string())
    }

    fn neighbourhood(&self, own: Option<&Arc<House>>) -> Arc<Neighbourhood> {
        self.neighbours.as_ref().map(|street| street.for_film(own)).unwrap_or_default()
    }
}
