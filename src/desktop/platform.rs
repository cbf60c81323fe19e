//! The desktop as the app sees it.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::houses::FolderHouses;
use super::memory;
use super::speaker::DeviceSpeaker;
use super::store::{HouseSaver, Loading, Neighbours, Store};
use super::street::FolderStreet;
use super::threads::Threads;
use crate::app::platform::{HouseStore, Platform, Speaker, Street};
use crate::jobs::Jobs;

static LAUNCH: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Call first of all: the wait for the first frame counts from here.
pub fn note_launch() {
    LazyLock::force(&LAUNCH);
}

pub struct Desktop {
    store: Store,
    saves_houses: bool,
    export_folder: PathBuf,
    volume: f32,
}

impl Desktop {
    /// Its exports and photos go to the current folder.
    pub fn new(store: Store, saves_houses: bool) -> Self {
        Self { store, saves_houses, export_folder: PathBuf::new(), volume: 1.0 }
    }

    pub fn exporting_to(self, export_folder: PathBuf) -> Self {
        Self { export_folder, ..self }
    }

    /// From 0 to 1, of the amplitude.
    pub fn at_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    pub fn saver(&self) -> Option<HouseSaver> {
        self.saves_houses.then(|| HouseSaver::new(self.store.clone()))
    }
}

impl Platform for Desktop {
    fn now(&self) -> Duration {
        LAUNCH.elapsed()
    }

    fn jobs(&self) -> Arc<dyn Jobs> {
        Arc::new(Threads)
    }

    fn open_speaker(&self, silent: bool) -> Box<dyn Speaker> {
        Box::new(DeviceSpeaker::open(silent, self.volume))
    }

    fn open_houses(&self) -> Box<dyn HouseStore> {
        let neighbours = Neighbours::start(self.store.clone(), Loading::Live, None);
        Box::new(FolderHouses { saver: self.saver(), neighbours: Some(neighbours) })
    }

    fn open_street(&self) -> Box<dyn Street> {
        Box::new(FolderStreet::open(self.store.clone(), self.export_folder.clone()))
    }

    fn tidy_memory(&self) {
        memory::tidy_up();
    }
}
