//! Saves a show's houses on another thread, so that no frame waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;

use jiff::Timestamp;

use super::{Intake, Store};
use crate::desktop::message;
use crate::house::House;
use crate::house::format::{Provenance, Saved};

/// Where a house went, once that is known: nowhere, if it could not be saved.
type Outcome = Arc<OnceLock<Option<PathBuf>>>;

/// Dropping it waits for the last house to reach the disk.
pub struct HouseSaver {
    store: Store,
    latest: Option<Outcome>,
}

impl HouseSaver {
    pub fn new(store: Store) -> Self {
        Self { store, latest: None }
    }

    pub fn save(&mut self, house: Arc<House>, made: Provenance) {
        let outcome = Outcome::default();
        let earlier = self.latest.replace(Arc::clone(&outcome));
        let (store, saved_at) = (self.store.clone(), now());
        let work = move || {
            earlier.as_deref().map(OnceLock::wait);
            let saved = Saved::new(House::clone(&house), saved_at, made);
            outcome.get_or_init(|| write(&store, &saved));
        };
        if thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
    }

    /// The latest house's file. It waits until that is written.
    pub fn file(&self) -> Option<&Path> {
        self.latest.as_ref()?.wait().as_deref()
    }
}

impl Drop for HouseSaver {
    fn drop(&mut self) {
        self.file();
    }
}

/// To the millisecond, as a file's name has it.
fn now() -> Timestamp {
    Timestamp::from_millisecond(Timestamp::now().as_millisecond().max(0)).unwrap_or_default()
}

fn write(store: &Store, saved: &Saved) -> Option<PathBuf> {
    match Intake::for_run(store).and_then(|mut intake| intake.add(saved)) {
        Ok(added) => Some(added.entry().path().into()),
        Err(error) => {
            let seed = saved.house.seed.0;
            let advice = format!("choose another with --saves, and play --seed {seed} again");
            message::warn_once("save", format_args!("the house is not saved: {error:#}; {advice}"));
            None
        }
    }
}
