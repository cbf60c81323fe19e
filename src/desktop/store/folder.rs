//! Where the house folder is, and which houses it holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};

use super::entry::{Entry, Summary, Unreadable};
use super::register::Register;
use crate::assets;
use crate::house::format::HouseId;

/// What is taken for a house when it is dropped into the folder.
const EXTENSIONS: [&str; 3] = ["gz", "json", "house"];

#[derive(Clone, Debug)]
pub struct Store {
    /// With none, the street has only the show homes.
    folder: Option<PathBuf>,
    /// Looking at the street writes down the numbers of houses that have none yet.
    keeps_numbers: bool,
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
        let folder = folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        Self { folder, keeps_numbers: true }
    }

    /// The same folder, for a run that is to leave no trace in it.
    pub fn untouched(self) -> Self {
        Self { keeps_numbers: false, ..self }
    }

    pub fn show_homes_only() -> Self {
        Self { folder: None, keeps_numbers: false }
    }

    pub(super) fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder; name a house folder with --saves")
    }

    pub(super) fn register(&self, is_kept: bool) -> Register {
        let show_homes = assets::folder("saves/starter/").count() as u32;
        Register::open(self.folder.as_deref(), show_homes, is_kept)
    }

    /// The whole street, newest first and show homes last, each house once; and the next number.
    pub(super) fn catalogue(&self, skip: &mut dyn FnMut(Unreadable)) -> Result<(Vec<Entry>, u32)> {
        let mut entries = self.unnumbered(skip)?;
        let next_number = self.number(entries.iter_mut().collect());
        Ok((entries, next_number))
    }

    fn number(&self, street: Vec<&mut Entry>) -> u32 {
        let has_own = street.iter().any(|entry| !entry.is_starter());
        let mut register = self.register(self.keeps_numbers && has_own);
        register.enrol(street.into_iter());
        register.next_number()
    }

    /// It opens only files with strange names, and those that claim the same id.
    fn unnumbered(&self, skip: &mut dyn FnMut(Unreadable)) -> Result<Vec<Entry>> {
        let mut claims: BTreeMap<HouseId, Vec<Entry>> = BTreeMap::new();
        for entry in sound(self.files()?.into_iter().map(Entry::of), skip) {
            claims.entry(entry.id).or_default().push(entry);
        }
        let mut entries = Vec::new();
        for rivals in claims.into_values() {
            if rivals.len() == 1 {
                entries.extend(rivals);
                continue;
            }
            let checked = |rival: &Entry| rival.load().map(|saved| rival.summary(saved).entry);
            entries.extend(sound(rivals.iter().map(checked), skip));
        }
        entries.extend(Entry::starters());
        Ok(in_street_order(entries, |entry| entry))
    }

    /// The catalogue with every file opened, on all cores.
    pub fn survey(&self, skip: &mut dyn FnMut(Unreadable)) -> Result<Vec<Summary>> {
        let entries = self.unnumbered(skip)?;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let summaries: Vec<_> = thread::scope(|scope| {
            let shares = entries.chunks(entries.len().div_ceil(cores).max(1));
            let skim = |share: &[Entry]| share.iter().map(Entry::skim).collect::<Vec<_>>();
            let threads: Vec<_> = shares.map(|share| scope.spawn(move || skim(share))).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("it only reads")).collect()
        });
        let mut street = in_street_order(sound(summaries, skip), |summary| &summary.entry);
        self.number(street.iter_mut().map(|summary| &mut summary.entry).collect());
        Ok(street)
    }

    /// The house whose id starts with these digits.
    pub fn find(&self, digits: &str) -> Result<Entry> {
        let fits = |entry: &Entry| entry.id.to_string().starts_with(&digits.to_ascii_lowercase());
        let mut found = self.catalogue(&mut drop)?.0;
        found.retain(fits);
        if found.is_empty() {
            // A file that was edited where it lies has a new id and its old name.
            found.extend(self.survey(&mut drop)?.into_iter().map(|it| it.entry).filter(fits));
        }
        match found.as_slice() {
            [entry] => Ok(entry.clone()),
            [] => bail!("no house has the id {digits:?}; `hausgeist houses list` shows the ids"),
            many => bail!("{} ids start with {digits:?}; give more digits", many.len()),
        }
    }

    pub fn at_number(&self, number: u32) -> Result<Option<Entry>> {
        Ok(self.catalogue(&mut drop)?.0.into_iter().find(|entry| entry.record.number == number))
    }

    /// The files in the folder that should be houses, in order of name.
    pub(super) fn files(&self) -> Result<Vec<PathBuf>> {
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

fn sound<T>(
    read: impl IntoIterator<Item = Result<T, Unreadable>>,
    skip: &mut dyn FnMut(Unreadable),
) -> Vec<T> {
    read.into_iter().filter_map(|house| house.map_err(|fault| fault.tell(skip)).ok()).collect()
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
