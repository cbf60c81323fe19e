//! The house file: gzipped JSON, described in `docs/houses.md`.
//!
//! A file may come from anybody. Nothing in it is believed until it has passed the limits here
//! and in [`v1`].

mod v1;

use std::borrow::Cow;
use std::fmt;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde::{Deserialize, Serialize, Serializer};

use super::House;
use crate::digest::Digest;
use crate::mesh::Slab;

const FORMAT: &str = "hausgeist-house";
const VERSION: u64 = 1;
/// The limit for a file as it is read, and again unpacked. An editor's indentation fits in it.
pub const MAX_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("it is not a Hausgeist house")]
    NotAHouse,
    #[error("it is a zip archive; take the house out of it first")]
    Archive,
    #[error("it holds more than {} MiB, which is the limit for a house", MAX_BYTES >> 20)]
    TooLarge,
    #[error(
        "it has format version {0} and this Hausgeist reads version {VERSION}; get a newer one"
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

/// A hash of everything in a house but its date: the same wherever and however it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HouseId(u64);

impl HouseId {
    pub fn of(house: &House) -> Self {
        let mut digest = Digest::default();
        digest.bytes(&json(&v1::Lot::from(house)));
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

/// What a file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub house: House,
    pub saved_at: Timestamp,
}

/// What every version of the format has in common.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
    version: Option<u64>,
}

impl Saved {
    pub fn to_json(&self) -> Vec<u8> {
        json(&v1::File::from(self))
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
        match serde_json::from_str::<v1::File>(&text) {
            Ok(file) if file.format == FORMAT && file.version == VERSION => {
                file.check().map_err(FormatError::damaged)
            }
            other => Err(diagnose(&text, other.err())),
        }
    }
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

/// Why a text is not a house of this version.
fn diagnose(text: &str, fault: Option<serde_json::Error>) -> FormatError {
    let header = match serde_json::from_str::<Header>(text) {
        Ok(header) if header.format.as_ref().is_some_and(|format| format == FORMAT) => header,
        Err(fault) if text.contains(FORMAT) => return FormatError::damaged(fault),
        _ => return FormatError::NotAHouse,
    };
    match (header.version, fault) {
        (Some(version), _) if version > VERSION => FormatError::Newer(version),
        (_, Some(fault)) => FormatError::damaged(fault),
        (_, None) => FormatError::damaged("there is no format version 0"),
    }
}

/// Whether a terminal would obey a character, or reorder a line for it, instead of showing it.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
pub mod samples;
#[cfg(test)]
mod tests;
