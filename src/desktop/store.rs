//! The house folder, and the show homes that are embedded in the executable.
//!
//! A house is one file, named for its date and its id, so that the street can be put in order
//! without opening any. There is no index to go stale, and no house is ever changed or removed.

mod directory;
mod export;
mod intake;
mod neighbours;
mod ownership;
mod recent;
mod saver;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{env, thread};

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

pub use directory::Directory;
pub use export::Export;
pub use intake::{Added, Intake};
pub use neighbours::{Loading, Neighbours};
pub use saver::HouseSaver;

use super::message;
use crate::assets;
use crate::house::Dog;
use crate::house::format::{FormatError, HouseId, MAX_BYTES, Saved};
use crate::seed::Seed;

pub const EXTENSION: &str = ".json.gz";
/// What else is taken for a house when it is dropped into the folder.
const EXTENSIONS: [&str; 3] = ["gz", "json", "house"];
const STAMP: &str = "%Y%m%dT%H%M%S%.3fZ";

#[derive(Clone, Debug)]
pub struct Store {
    /// With none, the street has only the show homes.
    folder: Option<PathBuf>,
}

/// A house's place in the street, known without loading it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: HouseId,
    pub saved_at: Timestamp,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    File(PathBuf),
    Starter { path: &'static str, bytes: &'static [u8] },
}

/// What a list or a search knows of a house.
#[derive(Clone, Debug)]
pub struct Listing {
    pub entry: Entry,
    pub seed: Seed,
    pub dog: Dog,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.to_string_lossy().replace('\n', "\\n"))]
pub struct Unreadable {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl Store {
    /// The given folder, else `HAUSGEIST_SAVES`, else `saves` beside the executable if it exists,
    /// else the user's data folder.
    pub fn locate(given: Option<&Path>) -> Self {
        let from_environment = || env::var_os("HAUSGEIST_SAVES").filter(|name| !name.is_empty());
        let portable = || Some(env::current_exe().ok()?.with_file_name("saves"));
        let personal = || directories::ProjectDirs::from("", "", "hausgeist");
        let folder = (given.map(Path::to_owned))
            .or_else(|| from_environment().map(PathBuf::from))
            .or_else(|| portable().filter(|folder| folder.is_dir()))
            .or_else(|| Some(personal()?.data_dir().join("saves")));
        Self { folder: folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder)) }
    }

    pub fn show_homes_only() -> Self {
        Self { folder: None }
    }

    fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder; name a house folder with --saves")
    }

    /// The whole street, newest first and show homes last, each house once.
    ///
    /// A file with a name of ours is taken at its word, unless another claims the same id.
    fn catalogue(&self, skip: &mut dyn FnMut(Unreadable)) -> Result<Vec<Entry>> {
        let mut claims: BTreeMap<HouseId, Vec<Entry>> = BTreeMap::new();
        for path in self.files()? {
            match Entry::from_name(&path).map_or_else(|| Entry::from_contents(path), Ok) {
                Ok(entry) => claims.entry(entry.id).or_default().push(entry),
                Err(unreadable) => skip(unreadable),
            }
        }
        let mut entries = Vec::new();
        for rivals in claims.into_values() {
            if rivals.len() == 1 {
                entries.extend(rivals);
                continue;
            }
            let checked = rivals.iter().map(|rival| Ok(rival.listing(&rival.load()?).entry));
            entries.extend(checked.filter_map(|entry| entry.map_err(&mut *skip).ok()));
        }
        entries.extend(starters());
        Ok(in_street_order(entries, |entry| entry))
    }

    /// The catalogue with every file opened, on all cores.
    pub fn survey(&self, skip: &mut dyn FnMut(Unreadable)) -> Result<Vec<Listing>> {
        let entries = self.catalogue(skip)?;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let listings: Vec<_> = thread::scope(|scope| {
            let shares = entries.chunks(entries.len().div_ceil(cores).max(1));
            let skim = |share: &[Entry]| share.iter().map(Entry::skim).collect::<Vec<_>>();
            let threads: Vec<_> = shares.map(|share| scope.spawn(move || skim(share))).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("it only reads")).collect()
        });
        let sound = listings.into_iter().filter_map(|listing| listing.map_err(&mut *skip).ok());
        Ok(in_street_order(sound.collect(), |listing| &listing.entry))
    }

    /// The house whose id starts with these digits.
    pub fn find(&self, digits: &str) -> Result<Saved> {
        let fits = |entry: &Entry| entry.id.to_string().starts_with(&digits.to_ascii_lowercase());
        let mut found = self.catalogue(&mut drop)?;
        found.retain(fits);
        if found.is_empty() {
            // A file that was edited where it lies has a new id and its old name.
            found.extend(self.survey(&mut drop)?.into_iter().map(|it| it.entry).filter(fits));
        }
        match found.as_slice() {
            [entry] => Ok(entry.load()?),
            [] => bail!("no house has the id {digits:?}; `hausgeist houses list` shows the ids"),
            many => bail!("{} ids start with {digits:?}; give more digits", many.len()),
        }
    }

    /// The files in the folder that should be houses, in order of name.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let items = match fs::read_dir(folder) {
            // A folder that is not there holds no houses, even if a file is in the way of making it.
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) && !folder.exists() => {
                return Ok(Vec::new());
            }
            items => items
                .with_context(|| format!("cannot read the house folder {}", folder.display()))?,
        };
        // Reading a pipe could wait for ever, so only plain files and links to them count.
        let is_plain = |item: &fs::DirEntry| {
            item.file_type().is_ok_and(|kind| kind.is_file()) || item.path().is_file()
        };
        let is_hidden = |item: &fs::DirEntry| item.file_name().as_encoded_bytes().starts_with(b".");
        let items = items.flatten().filter(|item| !is_hidden(item) && is_plain(item));
        let mut paths: Vec<PathBuf> = items.map(|item| item.path()).collect();
        paths.retain(|path| {
            let extension = path.extension().unwrap_or_default();
            EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        Ok(paths)
    }
}

/// Of two copies of a house the user's own stays, and of those the older.
fn in_street_order<T>(mut houses: Vec<T>, entry: impl Fn(&T) -> &Entry) -> Vec<T> {
    let rank = |house: &T| (entry(house).is_starter(), entry(house).saved_at, entry(house).id);
    houses.sort_by_key(rank);
    let mut seen = BTreeSet::new();
    houses.retain(|house| seen.insert(entry(house).id));
    houses.sort_by_key(|house| (rank(house).0, Reverse(rank(house))));
    houses
}

fn starters() -> impl Iterator<Item = Entry> {
    assets::folder("saves/starter/").map(|(path, bytes)| {
        let saved = Saved::skim(bytes).unwrap_or_else(|error| panic!("{path}: {error}"));
        let source = Source::Starter { path, bytes };
        Entry { id: HouseId::of(&saved.house), saved_at: saved.saved_at, source }
    })
}

/// A file's name, without its extension. Nothing in it comes from a house's own text.
fn stem(id: HouseId, saved_at: Timestamp) -> String {
    format!("{}-{id}", saved_at.strftime(STAMP))
}

impl Entry {
    fn from_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
        let (stamp, id) = name.split_once('-')?;
        let saved_at = Offset::UTC.to_timestamp(DateTime::strptime(STAMP, stamp).ok()?).ok()?;
        Some(Self { id: HouseId::parse(id)?, saved_at, source: Source::File(path.into()) })
    }

    fn from_contents(path: PathBuf) -> Result<Self, Unreadable> {
        let Saved { house, saved_at, .. } = parse_file(&path, Saved::skim)?;
        Ok(Self { id: HouseId::of(&house), saved_at, source: Source::File(path) })
    }

    pub fn is_starter(&self) -> bool {
        matches!(self.source, Source::Starter { .. })
    }

    /// A show home's path is the one it has in the source tree.
    pub fn path(&self) -> &Path {
        match &self.source {
            Source::File(path) => path,
            Source::Starter { path, .. } => Path::new(path),
        }
    }

    pub fn load(&self) -> Result<Saved, Unreadable> {
        self.parse(Saved::read)
    }

    fn skim(&self) -> Result<Listing, Unreadable> {
        Ok(self.listing(&self.parse(Saved::skim)?))
    }

    fn listing(&self, Saved { house, saved_at, .. }: &Saved) -> Listing {
        let source = self.source.clone();
        let entry = Entry { id: HouseId::of(house), saved_at: *saved_at, source };
        Listing { entry, seed: house.seed, dog: house.dog.clone() }
    }

    fn parse(&self, parser: Parser) -> Result<Saved, Unreadable> {
        match &self.source {
            Source::File(path) => parse_file(path, parser),
            Source::Starter { path, bytes } => {
                parser(bytes).map_err(|error| Unreadable { path: path.into(), cause: error.into() })
            }
        }
    }
}

type Parser = fn(&[u8]) -> Result<Saved, FormatError>;

/// A house from any file at all.
pub fn read(path: &Path) -> Result<Saved, Unreadable> {
    parse_file(path, Saved::read)
}

fn parse_file(path: &Path, parser: Parser) -> Result<Saved, Unreadable> {
    let parse = || {
        let mut bytes = Vec::with_capacity(16 << 10);
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(parser(&bytes)?)
    };
    parse().map_err(|cause| Unreadable { path: path.into(), cause })
}

impl Unreadable {
    /// The warning during a show: one for each kind of fault, however many files have it.
    fn warn_once(self) {
        let kind = match self.cause {
            Cause::Io(_) => "unreadable house",
            Cause::Format(FormatError::Newer(_)) => "newer house",
            Cause::Format(FormatError::TooLarge) => "oversized house",
            Cause::Format(_) => "damaged house",
        };
        message::warn_once(kind, format_args!("skipped {self}"));
    }
}

#[cfg(test)]
mod tests;
