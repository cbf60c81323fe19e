//! The street as the browser's database has it. The page sends its records, and a house's file
//! only when that is asked for.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::clock::unix_seconds;
use super::messages::{Record, ToPage};
use crate::assets;
use crate::house::format::{FormatError, HouseId, Saved};
use crate::house::homes::Homes;
use crate::house::neighbourhood::{Address, Neighbourhood, Origin};

/// With no storage, a loop would otherwise gather houses for ever.
const MOST_GUESTS: usize = 64;
/// Files that were fetched and then walked past are forgotten beyond this many.
const MOST_FETCHED: usize = 256;

#[derive(Clone, Copy)]
pub struct Entry {
    pub record: Record,
    pub address: Address,
}

pub struct Collection {
    zone: TimeZone,
    records: Vec<Record>,
    show_homes: Vec<(Record, &'static [u8])>,
    /// Houses that are in the street and not in the database: not yet, or never.
    guests: Vec<(Record, Vec<u8>)>,
    /// None until it has arrived.
    fetched: BTreeMap<HouseId, Option<Vec<u8>>>,
    damaged: BTreeSet<HouseId>,
    /// The film's own house is no neighbour.
    without: Option<HouseId>,
    /// Newest first, and show homes last.
    pub street: Vec<Entry>,
    own_address: Address,
    homes: Homes,
    centre: usize,
    /// How many registers have arrived.
    pub revision: u64,
}

impl Collection {
    pub fn new(zone: TimeZone) -> Self {
        let show_home = |((_, bytes), number)| {
            let saved = Saved::skim(bytes).expect("the show homes are tested");
            (record_of(&saved, number, false), bytes)
        };
        let mut collection = Self {
            zone,
            records: Vec::new(),
            show_homes: assets::folder("saves/starter/").zip(1..).map(show_home).collect(),
            guests: Vec::new(),
            fetched: BTreeMap::new(),
            damaged: BTreeSet::new(),
            without: None,
            street: Vec::new(),
            own_address: Neighbourhood::default().own_address,
            homes: Homes::default(),
            centre: Homes::FILM_CENTRE,
            revision: 0,
        };
        collection.line_up();
        collection
    }

    pub fn take_register(&mut self, records: Vec<Record>) {
        (self.records, self.revision) = (records, self.revision + 1);
        let mut guests = std::mem::take(&mut self.guests);
        guests.retain(|(guest, _)| !self.is_stored(guest.id));
        // The register may have come after them.
        guests
            .iter_mut()
            .zip(self.next_stored_number()..)
            .for_each(|(it, next)| it.0.number = next);
        self.guests = guests;
        self.line_up();
    }

    pub fn take_file(&mut self, id: HouseId, bytes: Vec<u8>) {
        self.fetched.entry(id).and_modify(|file| *file = Some(bytes));
    }

    /// Puts a house in the street for as long as the page is open, unless it is there already.
    pub fn lodge(&mut self, saved: &Saved, is_visitor: bool) -> HouseId {
        let record = record_of(saved, self.next_number(), is_visitor);
        let is_show_home = is_visitor && self.show_homes.iter().any(|it| it.0.id == record.id);
        if !(is_show_home || self.is_stored(record.id) || self.is_guest(record.id)) {
            self.guests.push((record, saved.to_gzip()));
            self.guests.drain(..self.guests.len().saturating_sub(MOST_GUESTS));
            self.line_up();
        }
        record.id
    }

    /// Asks the page to store a house that has been lodged.
    pub fn keep(&self, id: HouseId) {
        if let Some(&(record, ref bytes)) = self.guests.iter().find(|guest| guest.0.id == id) {
            let number = self.next_stored_number();
            ToPage::Store { record: Record { number, ..record } }.post_with(bytes);
        }
    }

    pub fn is_guest(&self, id: HouseId) -> bool {
        self.guests.iter().any(|guest| guest.0.id == id)
    }

    pub fn record(&self, id: HouseId) -> Option<Record> {
        let lodged =
            self.guests.iter().map(|it| &it.0).chain(self.show_homes.iter().map(|it| &it.0));
        self.records.iter().chain(lodged).find(|record| record.id == id).copied()
    }

    fn is_stored(&self, id: HouseId) -> bool {
        self.records.iter().any(|it| it.id == id && it.number > 0 && !it.removed)
    }

    fn next_stored_number(&self) -> usize {
        self.records.iter().map(|it| it.number).fold(self.show_homes.len(), usize::max) + 1
    }

    fn next_number(&self) -> usize {
        self.guests.iter().map(|it| it.0.number + 1).fold(self.next_stored_number(), usize::max)
    }

    fn line_up(&mut self) {
        let stored = self.records.iter().filter(|it| it.number > 0 && !it.removed);
        let mut own: Vec<_> = stored.chain(self.guests.iter().map(|it| &it.0)).copied().collect();
        own.sort_by_key(|record| Reverse((record.saved_at, record.id)));
        let origin = |it: &Record| if it.visitor { Origin::Visitor } else { Origin::Own };
        let mut street: Vec<_> = own.iter().map(|it| self.entry(*it, origin(it))).collect();
        for (home, _) in self.show_homes.iter().rev() {
            if !own.iter().any(|twin| twin.id == home.id) {
                let starred = self.record(home.id).is_some_and(|it| it.starred);
                street.push(self.entry(Record { starred, ..*home }, Origin::ShowHome));
            }
        }
        let built_before = street[..own.len()].iter().find(|it| Some(it.record.id) == self.without);
        let new_address = Address::of(self.next_number(), self.date(today().as_millisecond()));
        self.own_address = built_before.map_or(new_address, |entry| entry.address);
        street.retain(|it| {
            Some(it.record.id) != self.without && !self.damaged.contains(&it.record.id)
        });
        self.street = street;
    }

    fn entry(&self, record: Record, origin: Origin) -> Entry {
        let Record { number, saved_at, starred, .. } = record;
        Entry { record, address: Address { number, date: self.date(saved_at), origin, starred } }
    }

    fn date(&self, milliseconds: i64) -> Date {
        self.zone.to_datetime(Timestamp::from_millisecond(milliseconds).unwrap_or_default()).date()
    }

    /// The houses around a plot, as far as they have been loaded.
    pub fn view(&mut self, centre: usize, without: Option<HouseId>) -> Neighbourhood {
        if std::mem::replace(&mut self.without, without) != without {
            self.line_up();
        }
        self.centre = centre.min(self.street.len().saturating_sub(1));
        let plots = self.homes.plots(&self.street, self.centre, |it| (it.record.id, it.address));
        Neighbourhood { own_address: self.own_address, count: self.street.len(), plots }
    }

    /// Models the nearest house that needs it, if its file is here. Returns how many needed it.
    pub fn load_next(&mut self) -> usize {
        let wanted = self.homes.wanted(&self.street, self.centre, |entry| entry.record.id);
        let ids: Vec<_> = wanted.iter().map(|&(plot, _)| self.street[plot].record.id).collect();
        let is_here: Vec<_> =
            ids.iter().map(|&id| self.homes.get(id).is_some() || self.fetch(id)).collect();
        if is_here.first() == Some(&true) {
            let file = self.hand_out(ids[0]);
            if let Err(error) = self.homes.model(ids[0], wanted[0].1, || Saved::read(&file)) {
                self.skip(ids[0], &error);
            }
        }
        wanted.len()
    }

    /// Says whether a house's file is here, and sends for it if it is not.
    pub fn fetch(&mut self, id: HouseId) -> bool {
        if self.lodged_file(id).is_some() {
            return true;
        }
        if self.fetched.len() > MOST_FETCHED {
            self.fetched.clear();
        }
        let send_for = || {
            ToPage::Fetch { id }.post();
            None
        };
        self.fetched.entry(id).or_insert_with(send_for).is_some()
    }

    /// A file that is here. One that was fetched is not kept.
    pub fn hand_out(&mut self, id: HouseId) -> Vec<u8> {
        let lodged = self.lodged_file(id).map(<[u8]>::to_vec);
        lodged.or_else(|| self.fetched.remove(&id)?).unwrap_or_default()
    }

    fn lodged_file(&self, id: HouseId) -> Option<&[u8]> {
        let guests = self.guests.iter().map(|(record, bytes)| (record.id, &bytes[..]));
        let show_homes = self.show_homes.iter().map(|&(record, bytes)| (record.id, bytes));
        let show_homes = show_homes.filter(|_| !self.is_stored(id));
        guests.chain(show_homes).find(|file| file.0 == id).map(|file| file.1)
    }

    fn skip(&mut self, id: HouseId, error: &FormatError) {
        if self.damaged.is_empty() {
            ToPage::Notice { text: format!("A house is left out of the street: {error}.") }.post();
        }
        self.damaged.insert(id);
        self.line_up();
    }

    /// A house that has been modelled, as its file has it.
    pub fn saved(&self, id: HouseId) -> Option<Saved> {
        let home = self.homes.get(id)?;
        let made = home.made.as_deref().cloned();
        Some(Saved { house: (*home.house).clone(), saved_at: self.saved_at(id), made })
    }

    pub fn saved_at(&self, id: HouseId) -> Timestamp {
        let known = self.record(id);
        known.and_then(|it| Timestamp::from_millisecond(it.saved_at).ok()).unwrap_or_else(today)
    }
}

pub fn today() -> Timestamp {
    Timestamp::from_millisecond((unix_seconds() * 1e3).max(0.0) as i64).unwrap_or_default()
}

fn record_of(saved: &Saved, number: usize, visitor: bool) -> Record {
    let (id, saved_at) = (HouseId::of(&saved.house), saved.saved_at.as_millisecond());
    Record { id, number, saved_at, visitor, starred: false, removed: false }
}
