use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::jobs::{Job, OnDemand};

impl Edition {
    /// This edition with one file written anew.
    pub fn with(self, path: &str, text: &str) -> Self {
        let is_text = |path: &&str| !path.starts_with("saves/");
        let entry = |path: &str| (path.to_owned(), self.text(path).unwrap().to_owned());
        let mut texts: BTreeMap<_, _> = self.paths().filter(is_text).map(entry).collect();
        texts.insert(path.into(), text.into());
        self.revised(&texts)
    }
}

fn fault_of(text: &str, read: fn()) -> String {
    let edition = Edition::embedded().with("data/test", text);
    let payload = std::panic::catch_unwind(|| edition.pinned(read)).unwrap_err();
    assert!(Edition::current().is(Edition::embedded()));
    payload.downcast::<Fault>().unwrap().to_string()
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    let numbers = || drop(json::<Vec<u8>>("data/test"));
    assert_eq!(fault_of("[1,\n2,\n]", numbers), "data/test:3: trailing comma");
    assert_eq!(fault_of("a\nb", || reject("data/test", "b", "not b")), "data/test:2: not b");
    assert_eq!(fault_of("a", || reject("data/test", "", "too short")), "data/test: too short");
    assert_eq!(fault_of("", || _ = text("data/other")), "data/other: the file is missing");
    assert!(fault_of("# only\n\n", || drop(lines("data/test"))).contains("needs a line"));
}

#[test]
fn a_cache_is_made_again_only_when_its_own_source_has_changed() {
    static MADE: AtomicU32 = AtomicU32::new(0);
    static NUMBER: Cached<u8> = Cached::new("data/number", || {
        MADE.fetch_add(1, Ordering::Relaxed);
        json("data/number")
    });
    let one = Edition::embedded().with("data/number", "1");
    let editions = [one, one.with("data/other", ""), one.with("data/number", "2"), one];
    assert_eq!(editions.map(|edition| edition.pinned(|| *NUMBER)), [1, 1, 2, 1]);
    assert_eq!(MADE.load(Ordering::Relaxed), 2);
}

#[test]
fn a_job_reads_the_edition_in_which_it_was_started() {
    let edition = Edition::embedded().with("data/test", "new");
    let job = edition.pinned(|| Job::start(&OnDemand, || text("data/test")));
    assert_eq!(job.wait(), "new");
}

#[test]
fn editions_share_what_they_have_in_common() {
    let (old, path) = (Edition::embedded(), "data/worlds/neon/palettes.json");
    let new = old.with("data/test", "");
    assert_eq!(new.changes_since(old), ["data/test"]);
    assert_eq!(old.changes_since(new), ["data/test"]);
    assert!(std::ptr::eq(new.text(path).unwrap(), old.text(path).unwrap()));
    assert!(new.with("data/test", "").is(new));
}
