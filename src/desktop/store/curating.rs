//! Starring houses, and removing them without destroying them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Store;
use super::entry::{Entry, Record};

const DEMOLISHED: &str = "demolished";

/// Where each of a removed house's files was, and where it is now.
pub struct Removal(Vec<(PathBuf, PathBuf)>);

impl Store {
    /// Gives a house a star, or takes it away, and says whether it has one now.
    pub fn toggle_star(&self, entry: &Entry) -> Result<bool> {
        let folder = self.folder()?;
        let failure = || format!("cannot keep a star in the house folder {}", folder.display());
        fs::create_dir_all(folder).with_context(failure)?;
        let mut register = self.register(true);
        let record = register.get(entry.id).unwrap_or(entry.record);
        register.set(entry.id, Record { starred: !record.starred, ..record });
        register.write().with_context(failure)?;
        Ok(!record.starred)
    }

    /// Moves every copy of a house out of the street.
    pub fn remove(&self, entry: &Entry) -> Result<Removal> {
        if entry.is_starter() {
            bail!("a show home came with the demo, and cannot be removed");
        }
        let yard = self.folder()?.join(DEMOLISHED);
        fs::create_dir_all(&yard).with_context(|| format!("cannot make {}", yard.display()))?;
        let is_a_copy = |path: &PathBuf| {
            path == entry.path() || Entry::of(path.clone()).is_ok_and(|it| it.id == entry.id)
        };
        let cart = |from: PathBuf| move_beside_others(&from, &yard, &from).map(|to| (from, to));
        let moves: Vec<_> =
            self.files()?.into_iter().filter(is_a_copy).map(cart).collect::<Result<_>>()?;
        if moves.is_empty() {
            bail!("No. {} has gone already", entry.record.number);
        }
        Ok(Removal(moves))
    }
}

impl Removal {
    pub fn file(&self) -> &Path {
        &self.0[0].1
    }

    pub fn undo(self) -> Result<()> {
        self.0.iter().try_for_each(|(was, is)| {
            move_beside_others(is, was.parent().unwrap_or(was), was).map(drop)
        })
    }
}

/// Moves a file into a folder, under the name of `namesake`, or a like one if that is taken.
fn move_beside_others(file: &Path, folder: &Path, namesake: &Path) -> Result<PathBuf> {
    let name = Path::new(namesake.file_name().unwrap_or_default());
    let copies = (2_u64..).map(|copy| folder.join(format!("{copy}-{}", name.display())));
    let mut paths = [folder.join(name)].into_iter().chain(copies);
    let free = paths.find(|path| path.symlink_metadata().is_err()).expect("numbers never run out");
    fs::rename(file, &free).with_context(|| format!("cannot move {}", file.display()))?;
    Ok(free)
}
