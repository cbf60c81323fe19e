//! Output files that are whole or absent: each is written under another name, then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use tempfile::NamedTempFile;

/// Replaces the file at `path` with whatever `fill` writes, unless anything fails.
pub fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    Draft::filled(path, fill)?.commit()
}

/// Writes a value as indented JSON.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, |out| Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?))
}

/// Fails now, rather than after a long run, if `path` could not be written. Leaves nothing.
pub fn check(path: &Path) -> Result<()> {
    Draft::new(path).map(drop)
}

/// A file on its way to a path. Dropped without [`Draft::commit`], it leaves nothing behind.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    /// The target is a device or a pipe, such as `/dev/null`: it is filled, never replaced.
    stream: bool,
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
        let mut writer = BufWriter::new(draft.file.as_file());
        fill(&mut writer).and_then(|()| Ok(writer.flush()?)).with_context(|| failure(path))?;
        drop(writer);
        Ok(draft)
    }

    fn beside(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) || path.file_name().is_none() {
            bail!("it is a folder; name a file in it");
        }
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: NamedTempFile::new()?, target: path.into(), stream: true });
        }
        // A link stays a link: the file that it points to is the one replaced.
        let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.into() };
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if !folder.is_dir() {
            bail!("there is no folder {}; make it first", folder.display());
        }
        let create =
            |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new()
            .prefix(".hausgeist-")
            .suffix(".part")
            .make_in(folder, create)?;
        Ok(Self { file, target, stream: false })
    }

    /// Where another program may write the draft.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> Result<()> {
        let Self { file, target, stream } = self;
        let finish = || {
            if stream {
                let mut device = File::options().write(true).open(&target)?;
                return io::copy(&mut file.reopen()?, &mut device).map(drop);
            }
            file.as_file().sync_all()?;
            file.persist(&target).map(drop).map_err(|failed| failed.error)
        };
        finish().with_context(|| failure(&target))
    }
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
            bail!("interrupted")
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
