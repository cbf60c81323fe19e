//! The collection as a film and the street browser use it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::collection::{Collection, Entry, today};
use super::messages::{Record, ToPage};
use crate::app::platform::{Change, HouseStore, Photo, Resident, Street};
use crate::house::format::{HouseId, Provenance, Saved};
use crate::house::homes::Homes;
use crate::house::neighbourhood::Neighbourhood;
use crate::house::{House, export};
use crate::place::Place;

/// How many cards a search reads in one frame, and how many it sends for ahead.
const CARDS_PER_FRAME: usize = 6;
const CARDS_AHEAD: usize = 48;

pub struct PageHouses {
    collection: Rc<RefCell<Collection>>,
    saves: bool,
    /// The film's own house, whose id is too dear to work out for each frame.
    own: RefCell<(Weak<House>, Option<HouseId>)>,
}

impl PageHouses {
    pub fn open(collection: Rc<RefCell<Collection>>, saves: bool) -> Self {
        Self { collection, saves, own: RefCell::default() }
    }
}

impl HouseStore for PageHouses {
    fn save(&mut self, house: Arc<House>, made: Provenance) {
        if self.saves {
            let mut collection = self.collection.borrow_mut();
            let id = collection.lodge(&Saved::new(House::clone(&house), today(), made), false);
            collection.keep(id);
        }
    }

    fn latest_file(&self) -> Option<String> {
        None
    }

    fn neighbourhood(&self, own: Option<&Arc<House>>) -> Arc<Neighbourhood> {
        let (mut known, given) =
            (self.own.borrow_mut(), own.map(Arc::downgrade).unwrap_or_default());
        if !known.0.ptr_eq(&given) {
            *known = (given, own.map(|house| HouseId::of(house)));
        }
        Arc::new(self.collection.borrow_mut().view(Homes::FILM_CENTRE, known.1))
    }
}

pub struct PageStreet {
    collection: Rc<RefCell<Collection>>,
    /// The revision that a search is reading, and how many of its plots have been read.
    reading: Option<(u64, usize)>,
    /// The latest last.
    removed: Vec<Record>,
    amendment: Option<Amendment>,
    news: Option<String>,
}

/// A change that the page has been asked for.
struct Amendment {
    record: Record,
    revision: u64,
    news: String,
}

impl PageStreet {
    pub fn open(collection: Rc<RefCell<Collection>>) -> Self {
        Self { collection, reading: None, removed: Vec::new(), amendment: None, news: None }
    }

    fn entry(&self, plot: usize) -> Option<Entry> {
        self.collection.borrow().street.get(plot).copied()
    }
}

impl Street for PageStreet {
    fn around(&mut self, plot: usize) -> Arc<Neighbourhood> {
        let mut collection = self.collection.borrow_mut();
        if let Some(asked) = self.amendment.take_if(|it| it.revision != collection.revision) {
            let marks = |it: Record| (it.starred, it.removed);
            let is_done =
                collection.record(asked.record.id).map(marks) == Some(marks(asked.record));
            self.news =
                Some(if is_done { asked.news } else { "Not done: it cannot be stored.".into() });
        }
        Arc::new(collection.view(plot, None))
    }

    fn id_at(&self, plot: usize) -> Option<HouseId> {
        self.entry(plot).map(|entry| entry.record.id)
    }

    fn read_residents(&mut self, residents: &mut Vec<Resident>) -> Option<f32> {
        let mut collection = self.collection.borrow_mut();
        self.reading.take_if(|(revision, _)| *revision != collection.revision);
        let (_, read) = self.reading.get_or_insert_with(|| {
            residents.clear();
            (collection.revision, 0)
        });
        let next: Vec<_> =
            collection.street.iter().skip(*read).take(CARDS_AHEAD).copied().collect();
        let is_here: Vec<_> = next.iter().map(|it| collection.fetch(it.record.id)).collect();
        let here = is_here.iter().take_while(|&&is_here| is_here).count().min(CARDS_PER_FRAME);
        for &Entry { record: Record { id, .. }, address } in &next[..here] {
            if let Ok(Saved { house, made, .. }) = Saved::skim(&collection.hand_out(id)) {
                let (House { seed, style, dog, .. }, story) = (house, made.and_then(|it| it.film));
                residents.push(Resident { id, address, seed, style, dog, story });
            }
        }
        *read += here;
        let count = collection.street.len();
        (*read < count).then(|| *read as f32 / count as f32)
    }

    fn export(&mut self, plot: usize) {
        let Some(Entry { record: Record { id, number, .. }, .. }) = self.entry(plot) else {
            return;
        };
        let Some(saved) = self.collection.borrow().saved(id) else { return };
        let (film, mut model) = (saved.made.as_ref().and_then(|it| it.film.as_ref()), Vec::new());
        let place = Place::named(film.map_or("", |film| &film.place));
        export::glb(&saved.house, place, &mut model).expect("vectors grow");
        download(&saved);
        ToPage::Download { name: format!("hausgeist-{id}.glb") }.post_with(&model);
        self.news = Some(format!("No. {number} is in your downloads. Its model is the .glb."));
    }

    fn save_photo(&mut self, Photo { house, width, height, rgba }: Photo) {
        ToPage::Photo { name: format!("hausgeist-{house}.png"), width, height }.post_with(&rgba);
        self.news = Some("The photo is in your downloads.".into());
    }

    fn change(&mut self, plot: usize, change: Change) {
        let Some(Entry { record, address }) = self.entry(plot) else { return };
        let collection = self.collection.borrow();
        let (record, verb) = match change {
            Change::UndoRemoval => match self.removed.pop() {
                Some(record) => (record, "is back"),
                None => return,
            },
            _ if collection.is_guest(record.id) => {
                self.news = Some("This house is not kept in this browser.".into());
                return;
            }
            Change::ToggleStar if record.starred => {
                (Record { starred: false, ..record }, "has lost its star")
            }
            Change::ToggleStar => (Record { starred: true, ..record }, "has a star"),
            Change::Remove => {
                self.removed.push(record);
                (Record { removed: true, ..record }, "is removed. The menu can bring it back")
            }
        };
        let news = format!("No. {} {verb}.", record.number);
        let is_show_home = address.is_show_home() && change == Change::ToggleStar;
        ToPage::Amend {
            record: if is_show_home { Record { number: 0, ..record } } else { record },
        }
        .post();
        self.amendment = Some(Amendment { record, revision: collection.revision, news });
    }

    fn is_changing(&self) -> bool {
        self.amendment.is_some()
    }

    fn news(&mut self) -> Option<String> {
        self.news.take()
    }
}

/// The same file that the desktop exports.
pub fn download(saved: &Saved) {
    let name = format!("hausgeist-{}.json.gz", HouseId::of(&saved.house));
    ToPage::Download { name }.post_with(&saved.to_gzip());
}
