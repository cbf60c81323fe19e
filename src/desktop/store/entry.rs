//! One stored house: its file's name, and reading it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};

use crate::assets;
use crate::desktop::message;
use crate::house::Dog;
use crate::house::format::{FormatError, HouseId, MAX_BYTES, Saved, Story};
use crate::house::neighbourhood::{Address, Origin};
use crate::seed::Seed;

pub const EXTENSION: &str = ".json.gz";
const STAMP: &str = "%Y%m%dT%H%M%S%.3fZ";

/// A house's place in the street, known without loading it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: HouseId,
    pub saved_at: Timestamp,
    pub record: Record,
    source: Source,
}

/// What the register says of a house. The number is 0 until it has been asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub number: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub visitor: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub starred: bool,
}

#[derive(Clone, Debug)]
enum Source {
    File(PathBuf),
    Starter { path: &'static str, bytes: &'static [u8] },
}

/// What a list or a search knows of a house.
#[derive(Clone, Debug)]
pub struct Summary {
    pub entry: Entry,
    pub seed: Seed,
    pub style: String,
    pub dog: Dog,
    pub story: Option<Story>,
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

/// A file's name, without its extension. Nothing in it comes from a house's own text.
pub(super) fn stem(id: HouseId, saved_at: Timestamp) -> String {
    format!("{}-{id}", saved_at.strftime(STAMP))
}

impl Entry {
    pub(super) fn new(id: HouseId, saved_at: Timestamp, record: Record, path: PathBuf) -> Self {
        Self { id, saved_at, record, source: Source::File(path) }
    }

    /// The show homes, which have the first numbers.
    pub(super) fn starters() -> impl Iterator<Item = Self> {
        assets::folder("saves/starter/").zip(1..).map(|((path, bytes), number)| {
            let saved = Saved::skim(bytes).unwrap_or_else(|error| panic!("{path}: {error}"));
            let (id, source) = (HouseId::of(&saved.house), Source::Starter { path, bytes });
            let record = Record { number, ..Record::default() };
            Self { id, saved_at: saved.saved_at, record, source }
        })
    }

    /// A file with a name of ours is taken at its word.
    pub(super) fn of(path: PathBuf) -> Result<Self, Unreadable> {
        Self::from_name(&path).map_or_else(|| Self::from_contents(path), Ok)
    }

    pub(super) fn from_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
        let (stamp, id) = name.split_once('-')?;
        let saved_at = Offset::UTC.to_timestamp(DateTime::strptime(STAMP, stamp).ok()?).ok()?;
        Some(Self::new(HouseId::parse(id)?, saved_at, Record::default(), path.into()))
    }

    fn from_contents(path: PathBuf) -> Result<Self, Unreadable> {
        let Saved { house, saved_at, .. } = parse_file(&path, Saved::skim)?;
        // No run would have given it that name, so it has been dropped into the folder.
        let record = Record { visitor: true, ..Record::default() };
        Ok(Self::new(HouseId::of(&house), saved_at, record, path))
    }

    pub fn address(&self, zone: &TimeZone) -> Address {
        let Record { number, visitor, starred } = self.record;
        let origin = match (self.is_starter(), visitor) {
            (true, _) => Origin::ShowHome,
            (_, true) => Origin::Visitor,
            _ => Origin::Own,
        };
        let date = zone.to_datetime(self.saved_at).date();
        Address { number: number as usize, date, origin, starred }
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

    pub(super) fn skim(&self) -> Result<Summary, Unreadable> {
        Ok(self.summary(self.parse(Saved::skim)?))
    }

    pub(super) fn summary(&self, Saved { house, saved_at, made }: Saved) -> Summary {
        let entry = Entry { id: HouseId::of(&house), saved_at, ..self.clone() };
        let story = made.and_then(|made| made.film);
        Summary { entry, seed: house.seed, style: house.style, dog: house.dog, story }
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
    pub fn is_no_house(&self) -> bool {
        matches!(self.cause, Cause::Format(FormatError::NotAHouse))
    }

    /// Hands it to `skip`, unless the file has left the folder since that was listed. Another
    /// program may remove a house at any time, and that is no fault.
    pub(super) fn tell(self, skip: &mut dyn FnMut(Self)) {
        if !matches!(&self.cause, Cause::Io(error) if error.kind() == io::ErrorKind::NotFound) {
            skip(self);
        }
    }

    pub fn into_cause(self) -> anyhow::Error {
        self.cause.into()
    }

    /// The warning during a show: one for each kind of fault, however many files have it.
    pub(super) fn warn_once(self) {
        let kind = match self.cause {
            Cause::Io(_) => "unreadable house",
            Cause::Format(FormatError::Newer(_)) => "newer house",
            Cause::Format(FormatError::TooLarge) => "oversized house",
            Cause::Format(_) => "damaged house",
        };
        self.tell(&mut |fault| message::warn_once(kind, format_args!("skipped {fault}")));
    }
}
