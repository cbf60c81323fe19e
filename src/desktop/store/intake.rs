//! Adding houses to the folder, so that a kill, a full disk or another run can harm none.
//!
//! A house is written under a hidden name and flushed to the disk. Only then does it get its real
//! name, by a rename that refuses to replace anything.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::entry::{EXTENSION, Entry, stem};
use super::register::Register;
use super::{Store, turns};
use crate::desktop::interrupt;
use crate::house::format::{HouseId, Saved};

const DRAFT_PREFIX: &str = ".house-";
const DRAFT_SUFFIX: &str = ".part";
/// A draft this old was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

/// The folder, open for new houses.
pub struct Intake {
    folder: PathBuf,
    known: BTreeMap<HouseId, Entry>,
    /// The folder itself, locked, on systems that can open one.
    handle: Option<File>,
    register: Register,
    is_import: bool,
}

#[derive(Debug)]
pub enum Added {
    New(Entry),
    AlreadyThere(Entry),
}

impl Intake {
    /// For a house that a run has just built. It is the user's own even if a show home is its twin.
    pub fn for_run(store: &Store) -> Result<Self> {
        Self::open(store, false, || {
            let (entries, _) = store.catalogue(&mut drop)?;
            Ok(entries.into_iter().filter(|entry| !entry.is_starter()).collect())
        })
    }

    /// For houses from elsewhere. It opens every file, so that no name can hide a duplicate.
    pub fn for_import(store: &Store) -> Result<Self> {
        Self::open(store, true, || {
            Ok(store.survey(&mut drop)?.into_iter().map(|it| it.entry).collect())
        })
    }

    fn open(
        store: &Store,
        is_import: bool,
        entries: impl FnOnce() -> Result<Vec<Entry>>,
    ) -> Result<Self> {
        let folder = store.folder()?.to_owned();
        fs::create_dir_all(&folder).with_context(|| failure(&folder))?;
        let handle = File::open(&folder).ok().inspect(turns::take);
        sweep_drafts(&folder);
        let known = entries()?.into_iter().map(|entry| (entry.id, entry)).collect();
        Ok(Self { folder, known, handle, register: store.register(true), is_import })
    }

    pub fn add(&mut self, saved: &Saved) -> Result<Added> {
        let id = HouseId::of(&saved.house);
        let is_sound = |twin: &&Entry| twin.load().is_ok_and(|twin| HouseId::of(&twin.house) == id);
        if let Some(twin) = self.known.get(&id).filter(is_sound) {
            return Ok(Added::AlreadyThere(twin.clone()));
        }
        let path = self.write(&stem(id, saved.saved_at), &saved.to_gzip());
        let path = path.with_context(|| failure(&self.folder))?;
        let entry = Entry::new(id, saved.saved_at, self.register.admit(id, self.is_import), path);
        // The house is safe. If its number is not, the next look at the street gives it one.
        let _ = self.register.write();
        self.known.insert(id, entry.clone());
        Ok(Added::New(entry))
    }

    fn write(&self, stem: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let _deferral = interrupt::defer();
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(&self.folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;

        let mut path = self.folder.join(format!("{stem}{EXTENSION}"));
        let mut copy = 1;
        while let Err(refused) = draft.persist_noclobber(&path) {
            if refused.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(refused.error);
            }
            // A damaged copy of this very house has the name, and it stays as it is.
            (draft, copy) = (refused.file, copy + 1);
            path = self.folder.join(format!("{stem}-{copy}{EXTENSION}"));
        }
        // This makes the new name outlast a power cut. Not every file system can do it.
        let _ = self.handle.as_ref().map(File::sync_all);
        Ok(path)
    }
}

impl Added {
    pub fn entry(&self) -> &Entry {
        let (Self::New(entry) | Self::AlreadyThere(entry)) = self;
        entry
    }
}

fn sweep_drafts(folder: &Path) {
    for item in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        let age = || item.metadata().ok()?.modified().ok()?.elapsed().ok();
        if item.file_name().to_str().is_some_and(is_draft) && age() > Some(ABANDONED) {
            let _ = fs::remove_file(item.path());
        }
    }
}

fn failure(folder: &Path) -> String {
    format!("cannot write to the house folder {}", folder.display())
}
