//! Reads the data files of a folder, however an editor has saved them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::assets::{Edition, Fault};

/// Editors' backups and swap files end otherwise.
const KINDS: [&str; 3] = ["glsl", "json", "txt"];
const LARGEST_FILE: u64 = 1 << 20;
const LARGEST_TOTAL: u64 = 16 << 20;
const MOST_ENTRIES: usize = 4000;

/// Each file's text by its path, such as `data/storyboard.json`.
pub type Texts = BTreeMap<String, String>;

pub fn read(root: &Path) -> Result<Texts, Fault> {
    let name = |path: &Path| {
        let parts = path.strip_prefix(root).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let walk = |folder| {
        let entries = WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name();
        entries.into_iter().filter_entry(|entry| !is_hidden(entry.path()))
    };
    let (mut texts, mut total) = (Texts::new(), 0);
    for (count, entry) in Edition::FOLDERS.iter().flat_map(walk).enumerate() {
        let entry = match entry {
            Ok(entry) => entry,
            // Emacs marks an open file with a link to nowhere, and a swap file may be gone by now.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_leftover) => continue,
            Err(error) => {
                let cause =
                    error.io_error().map_or("it links to itself".into(), |io| io.to_string());
                return Err(Fault::new(&name(error.path().unwrap_or(root)), None, cause));
            }
        };
        let path = name(entry.path());
        if count == MOST_ENTRIES {
            return Err(Fault::new(&path, None, format!("there are over {MOST_ENTRIES} files")));
        }
        if entry.file_type().is_file() && is_data(entry.path()) {
            let bytes = bytes(&entry, &mut total).map_err(|why| Fault::new(&path, None, why))?;
            texts.insert(path.clone(), decode(&path, &bytes)?);
        }
    }
    Ok(texts)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#', '~']))
}

fn is_data(path: &Path) -> bool {
    path.extension().is_some_and(|extension| KINDS.iter().any(|kind| extension == *kind))
}

fn is_leftover(path: &Path) -> bool {
    is_hidden(path) || !(is_data(path) || path.is_dir())
}

fn bytes(entry: &DirEntry, total: &mut u64) -> anyhow::Result<Vec<u8>> {
    let size = entry.metadata()?.len();
    *total += size;
    anyhow::ensure!(size <= LARGEST_FILE, "it is larger than {} MiB", LARGEST_FILE >> 20);
    anyhow::ensure!(*total <= LARGEST_TOTAL, "the files come to over {} MiB", LARGEST_TOTAL >> 20);
    let mut bytes = Vec::new();
    File::open(entry.path())?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// UTF-8, or whatever a byte order mark says, with Unix line ends.
fn decode(path: &str, bytes: &[u8]) -> Result<String, Fault> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_bad = |line: &str| line.contains('\0') || (is_malformed && line.contains('\u{fffd}'));
    match text.lines().position(is_bad) {
        Some(index) => Err(Fault::new(path, Some(index + 1), "it is not UTF-8; save it as that")),
        None => Ok(text.replace("\r\n", "\n")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This fails when a kind of file is embedded that `--data` would pass over.
    #[test]
    fn the_source_folder_holds_what_is_embedded() {
        let texts = read(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
        let changes = Edition::embedded().revised(&texts).changes_since(Edition::embedded());
        assert_eq!(changes, [""; 0]);
    }
}
