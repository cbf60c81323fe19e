//! One state of all the files.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::RwLock;

/// A path and its bytes.
pub(super) type File = (&'static str, &'static [u8]);

/// Files, sorted by path. An edition is never changed or freed, so what is read from one can be
/// kept as `&'static`, even by the audio thread. Editions share the files that they have in
/// common, so a save costs little more memory than the file that was saved.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition(&'static [File]);

static EMBEDDED: &[File] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));
static PUBLISHED: RwLock<Edition> = RwLock::new(Edition(EMBEDDED));

thread_local! {
    /// What this thread reads instead of the published edition.
    static PINNED: Cell<Option<Edition>> = const { Cell::new(None) };
}

impl Edition {
    /// The folders that another edition replaces.
    pub const FOLDERS: [&str; 2] = ["data", "music"];

    pub fn embedded() -> Self {
        Self(EMBEDDED)
    }

    /// The edition that `assets` reads here and now.
    pub fn current() -> Self {
        PINNED.get().unwrap_or_else(|| *PUBLISHED.read().expect("an assignment cannot fail"))
    }

    /// Has the whole process read this edition from now on.
    pub fn publish(self) {
        *PUBLISHED.write().expect("an assignment cannot fail") = self;
    }

    /// Has `work` and its jobs read this edition, whatever the rest of the process reads.
    pub fn pinned<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Edition>);
        impl Drop for Restore {
            fn drop(&mut self) {
                PINNED.set(self.0);
            }
        }
        let _even_after_a_fault = Restore(PINNED.replace(Some(self)));
        work()
    }

    /// This edition with `texts`, by path, in place of all that is in [`Self::FOLDERS`].
    pub fn revised(self, texts: &BTreeMap<String, String>) -> Self {
        let is_replaced = |path: &str| Self::FOLDERS.iter().any(|folder| path.starts_with(folder));
        let share_or_keep = |(path, text): (&String, &String)| -> File {
            let same = self.file(path).filter(|(_, bytes)| *bytes == text.as_bytes());
            same.unwrap_or_else(|| (path.clone().leak(), text.clone().into_bytes().leak()))
        };
        let others = self.0.iter().copied().filter(|(path, _)| !is_replaced(path));
        let mut files: Vec<File> = others.chain(texts.iter().map(share_or_keep)).collect();
        files.sort_unstable_by_key(|&(path, _)| path);
        if files == self.0 { self } else { Self(files.leak()) }
    }

    pub fn paths(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(path, _)| path)
    }

    pub fn text(self, path: &str) -> Option<&'static str> {
        let (_, bytes) = self.file(path)?;
        Some(str::from_utf8(bytes).unwrap_or_else(|error| panic!("{path}: {error}")))
    }

    /// The paths that have been changed, added or removed since an earlier edition, in order.
    pub fn changes_since(self, earlier: Self) -> Vec<&'static str> {
        let paths: BTreeSet<_> = self.paths().chain(earlier.paths()).collect();
        paths.into_iter().filter(|path| self.file(path) != earlier.file(path)).collect()
    }

    /// Whether both have the same files in a folder.
    pub fn agrees_with(self, other: Self, folder: &str) -> bool {
        self.is(other) || self.below(folder) == other.below(folder)
    }

    /// Whether it is the very same edition, which is quicker to tell than `==`.
    pub fn is(self, other: Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }

    /// The files whose paths start with `prefix`.
    pub(super) fn below(self, prefix: &str) -> &'static [File] {
        let rest = &self.0[self.0.partition_point(|&(path, _)| path < prefix)..];
        &rest[..rest.partition_point(|(path, _)| path.starts_with(prefix))]
    }

    fn file(self, path: &str) -> Option<File> {
        self.0.binary_search_by_key(&path, |&(path, _)| path).ok().map(|index| self.0[index])
    }
}
