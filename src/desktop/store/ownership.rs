//! Tells a saved house's file from any other, so that no output replaces one.

use std::path::Path;

use super::{Entry, Store, read, register};
use crate::desktop::output::is_same_file;

impl Store {
    /// Whether it is the file that holds the street's numbers and stars.
    pub fn is_register(&self, path: &Path) -> bool {
        self.folder().is_ok_and(|folder| is_same_file(path, &folder.join(register::NAME)))
    }

    /// A file with a name of ours counts wherever it lies, damaged or not. Under any other name it
    /// must be a house in this folder: an export elsewhere is only a copy.
    pub fn is_saved_house(&self, path: &Path) -> bool {
        let has_our_name = |path: &Path| Entry::from_name(path).is_some();
        let is_it =
            |file: &Path| is_same_file(path, file) && (has_our_name(file) || read(file).is_ok());
        path.is_file()
            && (path.canonicalize().is_ok_and(|real| has_our_name(&real))
                || self.files().unwrap_or_default().iter().any(|file| is_it(file)))
    }
}
