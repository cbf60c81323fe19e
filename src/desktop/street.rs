//! The house folder as the browser walks it.

mod export_queue;

use std::path::PathBuf;
use std::sync::Arc;

use self::export_queue::ExportQueue;
use super::store::{Directory, Entry, Loading, Neighbours, Store};
use crate::app::platform::{Photo, Resident, Street};
use crate::house::format::HouseId;
use crate::house::neighbourhood::Neighbourhood;

pub struct FolderStreet {
    neighbours: Neighbours,
    /// Every house, in the order of its plots.
    catalogue: Arc<Vec<Entry>>,
    /// Started by the first search.
    directory: Option<Directory>,
    exports: ExportQueue,
}

impl FolderStreet {
    pub fn open(store: Store, export_folder: PathBuf) -> Self {
        Self {
            neighbours: Neighbours::start(store, Loading::Live, None),
            catalogue: Arc::default(),
            directory: None,
            exports: ExportQueue::new(export_folder),
        }
    }
}

impl Street for FolderStreet {
    fn around(&mut self, plot: usize) -> Arc<Neighbourhood> {
        let (nearby, catalogue) = self.neighbours.around(plot);
        self.catalogue = catalogue;
        nearby
    }

    fn id_at(&self, plot: usize) -> Option<HouseId> {
        self.catalogue.get(plot).map(|entry| entry.id)
    }

    fn read_residents(&mut self, residents: &mut Vec<Resident>) -> Option<f32> {
        let start = || Directory::start(Arc::clone(&self.catalogue));
        self.directory.get_or_insert_with(start).catch_up(residents)
    }

    fn export(&mut self, plot: usize) {
        if let Some(entry) = self.catalogue.get(plot) {
            self.exports.export(entry.clone());
        }
    }

    fn save_photo(&mut self, photo: Photo) {
        self.exports.photo(photo);
    }

    fn news(&mut self) -> Option<String> {
        self.exports.news()
    }
}
