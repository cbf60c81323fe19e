//! A static that is made from files, and made again when they change.

use std::ops::Deref;
use std::sync::{Mutex, OnceLock};

use super::Edition;

/// Like a `LazyLock`, with one value for each state of its source files.
pub struct Cached<T: 'static> {
    source: &'static str,
    make: fn() -> T,
    values: Mutex<Vec<(Edition, &'static OnceLock<T>)>>,
}

impl<T> Cached<T> {
    /// `source` is the file or folder that holds all that `make` reads, through other caches too.
    pub const fn new(source: &'static str, make: fn() -> T) -> Self {
        Self { source, make, values: Mutex::new(Vec::new()) }
    }

    /// Makes the value now, if it is not there yet.
    pub fn force(this: &Self) -> &'static T {
        // It is made outside the lock, so that trying one edition never holds up another's reader.
        this.cell(Edition::current()).get_or_init(this.make)
    }

    fn cell(&self, edition: Edition) -> &'static OnceLock<T> {
        let mut values = self.values.lock().expect("nothing fails while it is locked");
        if let Some((_, cell)) = values.iter().rfind(|(known, _)| known.is(edition)) {
            return cell;
        }
        let alike = values.iter().rfind(|(known, _)| known.agrees_with(edition, self.source));
        let cell = alike.map_or_else(|| &*Box::leak(Box::default()), |&(_, cell)| cell);
        values.push((edition, cell));
        cell
    }
}

impl<T> Deref for Cached<T> {
    type Target = T;

    fn deref(&self) -> &T {
        Self::force(self)
    }
}
