//! What an output's path leads to: a file that is replaced, or a stream that is added to.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

/// The names of whatever the shell has opened for us.
const DESCRIPTORS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

pub enum Target {
    /// Never a link, so that a link stays one. It need not exist yet.
    File(PathBuf),
    /// A device, a pipe, or a file that the shell has redirected to.
    Stream(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> Result<Self> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        // `file_name` overlooks a slash at the end.
        let typed = path.as_os_str().as_encoded_bytes();
        let names_a_file =
            path.file_name().is_some_and(|name| typed.ends_with(name.as_encoded_bytes()));
        if !names_a_file || path.is_dir() {
            bail!("it is a folder; name a file in it");
        }
        if let Some(existing) = existing {
            let is_descriptor = DESCRIPTORS.iter().any(|folder| path.starts_with(folder));
            if !existing.is_file() || is_descriptor || standard_stream(path).is_some() {
                return Ok(Self::Stream(path.into()));
            }
            return Ok(Self::File(if path.is_symlink() {
                path.canonicalize()?
            } else {
                path.into()
            }));
        }
        if path.is_symlink() {
            bail!("it is a link to nothing; remove it first");
        }
        if !folder_of(path).is_dir() {
            bail!("there is no folder {}; make it first", folder_of(path).display());
        }
        Ok(Self::File(path.into()))
    }

    /// Where its drafts go. A rename cannot cross from one disk to another.
    pub fn draft_folder(&self) -> PathBuf {
        match self {
            Self::File(path) => folder_of(path).into(),
            Self::Stream(_) => tempfile::env::temp_dir(),
        }
    }

    /// Empties a file, and goes to the end of a stream.
    pub fn open(&self) -> io::Result<File> {
        match self {
            Self::File(path) => File::create(path),
            // Sharing the shell's position keeps what it writes next from landing on ours.
            Self::Stream(path) => match standard_stream(path) {
                Some(stream) => stream.as_file().try_clone(),
                None => File::options().append(true).open(path),
            },
        }
    }

    /// Whether writing one would undo the other. Streams only grow, so they may be shared.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stream(_), Self::Stream(_)) => false,
            (Self::File(a) | Self::Stream(a), Self::File(b) | Self::Stream(b)) => {
                let shares_folder = || same_file::is_same_file(folder_of(a), folder_of(b));
                is_same_file(a, b) || name_of(a) == name_of(b) && shares_folder().unwrap_or(a == b)
            }
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// As the system's usual file system compares it.
fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if cfg!(any(windows, target_os = "macos")) { name.to_lowercase() } else { name.into() }
}

/// Whether both lead to one plain file, by whatever links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    identity(a).is_some_and(|a| identity(b) == Some(a))
}

/// Only of a plain file, since opening a pipe could wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Standard output or error, if the shell has sent it to this file.
fn standard_stream(path: &Path) -> Option<Handle> {
    let file = identity(path)?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}
