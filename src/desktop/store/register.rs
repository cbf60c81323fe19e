//! What the street knows of its houses that their files do not say: numbers, stars and visitors.
//!
//! It is a file of JSON lines that only grows, and the last line about a house counts. A house
//! keeps its line when it is removed, so that its number is never given to another.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Record};
use super::turns;
use crate::house::format::HouseId;

pub const NAME: &str = ".register";
/// Room for over a million lines.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Line {
    id: HouseId,
    #[serde(flatten)]
    record: Record,
}

/// While it is open, other runs wait for it.
pub struct Register {
    records: BTreeMap<HouseId, Record>,
    highest: u32,
    file: io::Result<File>,
    /// What is still to be written.
    new_lines: Vec<u8>,
    /// The file's last line was cut off, or typed without its line break.
    is_ragged: bool,
}

impl Register {
    /// Numbers up to `show_homes` are theirs. Unless it `is_kept`, or if it cannot be, numbers are
    /// given all the same, and in the order in which they will be given for good.
    pub fn open(folder: Option<&Path>, show_homes: u32, is_kept: bool) -> Self {
        let path = folder.map(|folder| folder.join(NAME));
        let open = |writing: bool| match &path {
            Some(path) if path.is_file() || !path.exists() => {
                File::options().read(true).append(writing).create(writing).open(path)
            }
            _ => Err(io::Error::other(format!("its {NAME} is not a file"))),
        };
        let file = if is_kept { open(true) } else { Err(io::Error::other("--no-save is on")) };
        let only_to_read = file.is_err().then(|| open(false).ok()).flatten();
        let mut bytes = Vec::new();
        if let Some(file) = file.as_ref().ok().or(only_to_read.as_ref()) {
            turns::take(file);
            let _ = file.take(MOST_BYTES).read_to_end(&mut bytes);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let lines = text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok());
        let records: BTreeMap<_, _> = lines.map(|line| (line.id, line.record)).collect();
        let highest = records.values().map(|record| record.number).fold(show_homes, u32::max);
        let is_ragged = !text.is_empty() && !text.ends_with('\n');
        Self { records, highest, file, new_lines: Vec::new(), is_ragged }
    }

    /// Gives each house of a street its record. Those that have none get numbers, the oldest first.
    pub fn enrol<'a>(&mut self, newest_first: impl DoubleEndedIterator<Item = &'a mut Entry>) {
        for entry in newest_first.rev() {
            entry.record = match self.records.get(&entry.id) {
                // A show home's number is its place among them.
                Some(&known) if entry.is_starter() => {
                    Record { starred: known.starred, ..entry.record }
                }
                None if entry.is_starter() => entry.record,
                _ => self.admit(entry.id, entry.record.visitor),
            };
        }
        // A street that cannot be written to can still be walked.
        let _ = self.write();
    }

    /// A house's record, which is a new one unless it has been here before.
    pub fn admit(&mut self, id: HouseId, visitor: bool) -> Record {
        self.records.get(&id).copied().unwrap_or_else(|| {
            self.highest = self.next_number();
            self.set(id, Record { number: self.highest, visitor, starred: false })
        })
    }

    pub fn next_number(&self) -> u32 {
        self.highest.saturating_add(1)
    }

    pub fn get(&self, id: HouseId) -> Option<Record> {
        self.records.get(&id).copied()
    }

    pub fn set(&mut self, id: HouseId, record: Record) -> Record {
        if std::mem::take(&mut self.is_ragged) {
            self.new_lines.push(b'\n');
        }
        serde_json::to_writer(&mut self.new_lines, &Line { id, record }).expect("vectors grow");
        self.new_lines.push(b'\n');
        self.records.insert(id, record);
        record
    }

    pub fn write(&mut self) -> io::Result<()> {
        let lines = std::mem::take(&mut self.new_lines);
        self.file.as_mut().map_err(|error| io::Error::other(error.to_string()))?.write_all(&lines)
    }
}
