//! The house folder as the browser walks it.

mod errands;

use std::path::PathBuf;
use std::sync::Arc;

use self::errands::Errands;
use super::store::{Directory, Entry, Loading, Neighbours, Store};
use crate::app::platform::{Change, Photo, Resident, Street};
use crate::house::format::HouseId;
use crate::house::neighbourhood::Neighbourhood;

pub struct FolderStreet {
    neighbours: Neighbours,
    /// Every house, in the order of its plots.
    catalogue: Arc<Vec<Entry>>,
    /// Started when it is first needed, and again after a change.
    directory: Option<Directory>,
    errands: Errands,
    changing: Option<Changing>,
}

#[derive(PartialEq)]
enum Changing {
    OnDisk,
    InView,
}

impl FolderStreet {
    pub fn open(store: Store, export_folder: PathBuf) -> Self {
        Self {
            neighbours: Neighbours::start(store.clone(), Loading::Live, None),
            catalogue: Arc::default(),
            directory: None,
            errands: Errands::new(store, export_folder),
            changing: None,
        }
    }
}

impl Street for FolderStreet {
    fn around(&mut self, plot: usize) -> Arc<Neighbourhood> {
        if self.changing == Some(Changing::OnDisk) && self.errands.are_done() {
            self.neighbours.rescan();
            self.changing = Some(Changing::InView);
        }
        if self.changing == Some(Changing::InView) && !self.neighbours.is_stale() {
            (self.changing, self.directory) = (None, None);
        }
        let (nearby, catalogue) = self.neighbours.around(plot);
        self.catalogue = catalogue;
        nearby
    }

    fn id_at(&self, plot: usize) -> Option<HouseId> {
        self.catalogue.get(plot).map(|entry| entry.id)
    }

    fn read_residents(&mut self, residents: &mut Vec<Resident>) -> Option<f32> {
        let start = || {
            residents.clear();
            Directory::start(Arc::clone(&self.catalogue))
        };
        self.directory.get_or_insert_with(start).catch_up(residents)
    }

    fn export(&mut self, plot: usize) {
        if let Some(entry) = self.catalogue.get(plot) {
            self.errands.export(entry.clone());
        }
    }

    fn save_photo(&mut self, photo: Photo) {
        self.errands.photo(photo);
    }

    fn change(&mut self, plot: usize, change: Change) {
        let Some(entry) = self.catalogue.get(plot).cloned() else { return };
        match change {
            Change::ToggleStar => self.errands.toggle_star(entry),
            Change::Remove => self.errands.remove(entry),
            Change::UndoRemoval => self.errands.undo_removal(),
        }
        self.changing = Some(Changing::OnDisk);
    }

    fn is_changing(&self) -> bool {
        self.changing.is_some()
    }

    fn news(&mut self) -> Option<String> {
        self.errands.news()
    }
}
