//! `--data`: a folder's files in place of the embedded ones.

mod folder;
mod reloader;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use serde::de::IgnoredAny;

pub use reloader::Reloader;

use crate::assets::{self, Edition, Fault};
use crate::music;

/// Whatever is in one of these is read, so files may come and go. All others are asked for by name.
const COLLECTIONS: [&str; 5] =
    ["data/bodies/", "data/shots/", "data/volumes/", "music/patches/", "music/styles/"];

static ROOT: OnceLock<PathBuf> = OnceLock::new();

/// Has the whole process read its data from `root`.
pub fn adopt(root: &Path) -> Result<()> {
    if let Some(name) = Edition::FOLDERS.iter().find(|name| !root.join(name).is_dir()) {
        bail!(
            "there is no folder {}.\nGive --data a folder that holds data and music, as the \
             source does.",
            root.join(name).display()
        );
    }
    let edition = Edition::embedded().revised(&folder::read(root)?);
    edition.publish();
    ROOT.get_or_init(|| root.into());
    proofread(&edition.changes_since(Edition::embedded()));
    Ok(())
}

/// The files that are read from disk; none without `--data`.
pub fn adopted_files() -> Vec<PathBuf> {
    let in_root = |root: &'static PathBuf| {
        folder::read(root).unwrap_or_default().into_keys().map(|path| root.join(path))
    };
    ROOT.get().into_iter().flat_map(in_root).collect()
}

/// Raises now what would be raised halfway through the film, since staging does not read it.
fn proofread(changes: &[&str]) {
    for path in changes {
        if Edition::current().text(path).is_none() {
            if Edition::embedded().text(path).is_some() && !is_collected(path) {
                Fault::missing(path).raise();
            }
        } else if path.ends_with(".json") {
            assets::json::<IgnoredAny>(path);
        } else if path.ends_with(".txt") {
            assets::lines(path);
        }
    }
    if changes.iter().any(|path| path.starts_with("music/")) {
        music::proofread();
    }
}

fn is_collected(path: &str) -> bool {
    COLLECTIONS.iter().any(|folder| path.starts_with(folder))
}
