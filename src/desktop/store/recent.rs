//! The seeds of the latest launches, so that a fresh film can be unlike theirs.
//!
//! They are a nicety. Whatever is wrong with their file, the film goes ahead without a word: a
//! folder that cannot be written is reported when the house is saved.

use std::fs::{self, File};
use std::io::{Read, Write};

use super::Store;
use crate::desktop::output;
use crate::seed::Seed;
use crate::storyboard::Choices;

/// One seed a line, the newest last.
const NAME: &str = ".recent-seeds";
const MOST_BYTES: u64 = 4096;

impl Store {
    pub fn recent_seeds(&self) -> Vec<Seed> {
        let path = self.folder().ok().map(|folder| folder.join(NAME)).filter(|path| path.is_file());
        let mut bytes = Vec::new();
        if let Some(Ok(file)) = path.map(File::open) {
            let _ = file.take(MOST_BYTES).read_to_end(&mut bytes);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        text.split_whitespace().filter_map(|word| word.parse().ok().map(Seed)).collect()
    }

    pub fn note_launch(&self, seed: Seed) {
        let Ok(folder) = self.folder() else { return };
        let seeds = Choices::remember(&self.recent_seeds(), seed);
        let _ = fs::create_dir_all(folder);
        let _ = output::write(&folder.join(NAME), |out| {
            seeds.iter().try_for_each(|seed| Ok(writeln!(out, "{}", seed.0)?))
        });
    }
}
