//! Output files that are whole or absent: each is written under another name, then renamed.

mod target;

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use tempfile::NamedTempFile;

pub use target::{Target, is_same_file};

use super::interrupt::{self, Deferral};

/// Replaces the file at `path` with whatever `fill` writes, unless anything fails.
pub fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    Draft::filled(path, fill)?.commit()
}

/// The same, for a file that takes long to fill. It has no name until it is whole, so it puts off
/// no signal, and not even a kill leaves anything.
pub fn write_slowly(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let filled = || {
        let mut file = tempfile::tempfile_in(Target::of(path)?.draft_folder())?;
        fill_file(&file, fill)?;
        file.rewind()?;
        anyhow::Ok(file)
    };
    let mut file = filled().with_context(|| failure(path))?;
    write(path, |out| Ok(io::copy(&mut file, out).map(drop)?))
}

/// Writes a value as indented JSON.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, |out| Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?))
}

/// Fails now, rather than after a long run, if `path` could not be written. Leaves nothing.
pub fn check(path: &Path) -> Result<Target> {
    Draft::new(path).map(|draft| draft.target)
}

/// Opens an output that is of use before it is whole, and so has no draft.
pub fn open(path: &Path) -> Result<File> {
    Ok(Target::of(path)?.open()?)
}

/// A file on its way to a path. Dropped without [`Draft::commit`], it leaves nothing behind.
pub struct Draft {
    file: NamedTempFile,
    /// As the user gave it.
    path: PathBuf,
    target: Target,
    /// Last, so that the file has gone before a signal is obeyed.
    deferral: Deferral,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::beside(path).with_context(|| failure(path))
    }

    /// A draft that holds whatever `fill` writes.
    pub fn filled(
        path: &Path,
        fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    ) -> Result<Self> {
        let draft = Self::new(path)?;
        fill_file(draft.file.as_file(), fill).with_context(|| failure(path))?;
        Ok(draft)
    }

    fn beside(path: &Path) -> Result<Self> {
        let (target, deferral) = (Target::of(path)?, interrupt::defer());
        let create =
            |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new()
            .prefix(".hausgeist-")
            .suffix(".part")
            .make_in(target.draft_folder(), create)?;
        Ok(Self { file, path: path.into(), target, deferral })
    }

    /// Where another program may write the draft.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> Result<()> {
        let failure = failure(&self.path);
        match &self.target {
            Target::File(path) => replace(path, self.file),
            Target::Stream(_) => {
                let mut file = self.file.into_file();
                // A pipe may keep us waiting, and there is no file left to clear away.
                drop(self.deferral);
                file.rewind().and_then(|()| io::copy(&mut file, &mut self.target.open()?)).map(drop)
            }
        }
        .context(failure)
    }
}

fn fill_file(file: &File, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    Ok(writer.flush()?)
}

fn replace(path: &Path, draft: NamedTempFile) -> io::Result<()> {
    // A private file stays private. Not every file system has permissions.
    let _ = fs::metadata(path).and_then(|old| draft.as_file().set_permissions(old.permissions()));
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        write(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write(&path, |out| {
            out.write_all(&[0; 100_000])?;
            anyhow::bail!("interrupted")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("out.txt: interrupted"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, |out| Ok(out.write_all(b"new")?)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}
