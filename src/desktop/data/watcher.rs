//! Notices saves by reading the folder over and over. It is small, and unlike times of change and
//! the system's notices, its contents mean the same with every editor and on every disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::folder;
use crate::assets::{Edition, Fault};

const POLL: Duration = Duration::from_millis(80);
/// A change counts once it has stood this long, since editors save in several steps.
const SETTLE: Duration = Duration::from_millis(30);

pub struct Watcher {
    saves: Receiver<Result<Edition, Fault>>,
    /// Its thread ends when this is dropped.
    _wanted: Arc<()>,
}

impl Watcher {
    pub fn start(root: PathBuf) -> Result<Self> {
        let (sender, saves) = mpsc::channel();
        let (wanted, mut edition) = (Arc::new(()), Edition::current());
        let watching: Weak<()> = Arc::downgrade(&wanted);
        let watch = move || {
            let mut told = None;
            while watching.strong_count() > 0 {
                thread::sleep(POLL);
                let found = folder::read(&root);
                if told.as_ref() == Some(&found) {
                    continue;
                }
                thread::sleep(SETTLE);
                if folder::read(&root) == found {
                    found.iter().for_each(|texts| edition = edition.revised(texts));
                    let _ = sender.send(found.as_ref().map(|_| edition).map_err(Fault::clone));
                    told = Some(found);
                }
            }
        };
        thread::Builder::new().name("data".into()).spawn(watch).context("cannot watch --data")?;
        Ok(Self { saves, _wanted: wanted })
    }

    /// The folder as it was last saved, if that is news.
    pub fn latest(&self) -> Option<Result<Edition, Fault>> {
        self.saves.try_iter().last()
    }
}
