//! The house file: gzipped JSON, described in `docs/houses.md`.
//!
//! A file may come from anybody. Nothing in it is believed until it has passed the limits here
//! and in [`lot`].

mod checks;
mod hoarding;
mod lot;
mod v1;
mod v2;

use std::borrow::Cow;
use std::fmt;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::House;
use crate::digest::Digest;
use crate::mesh::Slab;
use checks::is_unprintable;
use lot::Lot;
pub use v2::{Listing, Provenance, RELEASE, Story};

const FORMAT: &str = "hausgeist-house";
const NEWEST_VERSION: u64 = 2;
/// The limit for a file as it is read, and again unpacked. An editor's indentation fits in it.
pub const MAX_BYTES: usize = 2 << 20;
/// A new house leaves its plan out rather than grow larger than this.
const MOST_BYTES_WITH_A_PLAN: usize = 64_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("it is not a Hausgeist house")]
    NotAHouse,
    #[error("it is a zip archive; take the house out of it first")]
    Archive,
    #[error("it holds more than {} MiB, which is the limit for a house", MAX_BYTES >> 20)]
    TooLarge,
    #[error(
        "it has format version {0} and this Hausgeist reads up to {NEWEST_VERSION}; get a newer one"
    )]
    Newer(u64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl FormatError {
    /// A parser's message may quote the file, so it is cut short and made safe to print.
    fn damaged(cause: impl fmt::Display) -> Self {
        Self::Damaged(cause.to_string().replace(is_unprintable, "?").chars().take(160).collect())
    }
}

/// A hash of a [`House`], which knows nothing of how or when it was made, or of how it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HouseId(u64);

impl HouseId {
    pub fn of(house: &House) -> Self {
        let mut digest = Digest::default();
        digest.bytes(&json(&Lot::from(house)));
        Self(digest.value())
    }

    /// Reads exactly what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self).filter(|id| id.to_string() == text)
    }
}

impl fmt::Display for HouseId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Serialize for HouseId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for HouseId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| serde::de::Error::custom("an id is 16 hex digits"))
    }
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub house: House,
    pub saved_at: Timestamp,
    /// A version 1 file does not say.
    pub made: Option<Provenance>,
}

/// What every version of the format has in common.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
    version: Option<u64>,
}

/// A file of one version, under the header that names it.
#[derive(Serialize)]
struct Headed<File> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    file: File,
}

impl Saved {
    /// A house that has just been built.
    pub fn new(house: House, saved_at: Timestamp, made: Provenance) -> Self {
        let mut saved = Self { house, saved_at, made: Some(made) };
        if saved.to_gzip().len() > MOST_BYTES_WITH_A_PLAN {
            saved.made.iter_mut().for_each(|made| made.plan = None);
        }
        saved
    }

    /// A house that came as version 1 goes out as version 1, so that every release can read it.
    pub fn to_json(&self) -> Vec<u8> {
        let (format, saved_at, house) = (FORMAT, self.saved_at, Lot::from(&self.house));
        match self.made.clone() {
            None => json(&Headed { format, version: 1, file: v1::File { saved_at, house } }),
            Some(made) => {
                json(&Headed { format, version: 2, file: v2::File { saved_at, made, house } })
            }
        }
    }

    pub fn to_gzip(&self) -> Vec<u8> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(&self.to_json()).and_then(|()| packer.finish()).expect("vectors grow")
    }

    /// Reads a house that is safe to draw, whether it is gzipped or as an editor left it.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        let saved = Self::skim(bytes)?;
        for (index, block) in saved.house.blocks.iter().enumerate() {
            Slab::new(&block.outline)
                .map_err(|fault| FormatError::damaged(format!("block {}: {fault}", index + 1)))?;
        }
        Ok(saved)
    }

    /// Like [`Saved::read`] without triangulating the outlines, which is most of the work.
    pub fn skim(bytes: &[u8]) -> Result<Self, FormatError> {
        let unpacked = unpack(bytes)?;
        let text = decode_text(&unpacked)?;
        let checked = match version(&text)? {
            0 => Err("there is no format version 0".into()),
            1 => parse::<v1::File>(&text)?.check(),
            2 => parse::<v2::File>(&text)?.check(),
            newer => return Err(FormatError::Newer(newer)),
        };
        checked.map_err(FormatError::damaged)
    }
}

fn parse<'a, File: Deserialize<'a>>(text: &'a str) -> Result<File, FormatError> {
    serde_json::from_str(text).map_err(FormatError::damaged)
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a house is numbers and text")
}

fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, FormatError> {
    let unpacked = match bytes {
        _ if bytes.len() > MAX_BYTES => return Err(FormatError::TooLarge),
        [] => return Err(FormatError::damaged("the file is empty")),
        [b'P', b'K', 3, 4, ..] => return Err(FormatError::Archive),
        [0x1f, 0x8b, ..] => {
            let mut text = Vec::new();
            let mut unpacker = MultiGzDecoder::new(bytes).take(MAX_BYTES as u64 + 1);
            unpacker.read_to_end(&mut text).map_err(FormatError::damaged)?;
            Cow::Owned(text)
        }
        _ => Cow::Borrowed(bytes),
    };
    if unpacked.len() > MAX_BYTES { Err(FormatError::TooLarge) } else { Ok(unpacked) }
}

/// Editors on Windows add a byte order mark, and some save as UTF-16.
fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) if text.contains(FORMAT) => {
            Err(FormatError::damaged(format_args!("its text is not {}", encoding.name())))
        }
        _ => Err(FormatError::NotAHouse),
    }
}

/// The version of the format that a text claims, if it claims to be a house at all.
fn version(text: &str) -> Result<u64, FormatError> {
    match parse::<Header>(text) {
        Ok(Header { format: Some(format), version }) if format == FORMAT => {
            version.ok_or_else(|| FormatError::damaged("it has no format version"))
        }
        Err(damaged) if text.contains(FORMAT) => Err(damaged),
        _ => Err(FormatError::NotAHouse),
    }
}

#[cfg(test)]
pub mod samples;
#[cfg(test)]
mod tests;
