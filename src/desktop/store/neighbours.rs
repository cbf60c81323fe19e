//! Loads the houses around one plot on another thread, nearest first, and forgets the rest.
//!
//! However long the street is, only its catalogue and a few dozen models are in memory.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::Store;
use super::entry::{Entry, Unreadable};
use crate::desktop::message;
use crate::house::House;
use crate::house::format::HouseId;
use crate::house::homes::Homes;
use crate::house::neighbourhood::{Address, Neighbourhood};

/// Whether a picture waits for its houses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loading {
    /// It shows whatever has arrived, with dates in local time.
    Live,
    /// It waits for all of them, and has dates in UTC, so that it is the same every time.
    Complete,
}

pub struct Neighbours {
    shared: Arc<Shared>,
    loading: Loading,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    wish: Wish,
    /// The loader has not yet seen the wish.
    fresh: bool,
    /// The folder has changed since it was read.
    stale: bool,
    /// The loader has nothing more to do.
    idle: bool,
    closed: bool,
    view: Arc<Neighbourhood>,
    catalogue: Arc<Vec<Entry>>,
}

#[derive(Clone, Default)]
struct Wish {
    centre: usize,
    /// The running show's own house. Weak, since only its identity is compared.
    without: Weak<House>,
}

impl Neighbours {
    /// Starts on the newest end of the street. With no `today`, it follows the calendar.
    pub fn start(store: Store, loading: Loading, today: Option<Date>) -> Self {
        let state = State { wish: Wish::film(None), fresh: true, ..State::default() };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() });
        let attendance = Attendance(Arc::clone(&shared));
        let work = move || {
            let zone = if today.is_none() { TimeZone::system() } else { TimeZone::UTC };
            let (catalogue, homes) = Default::default();
            let own_address = Neighbourhood::default().own_address;
            Loader { store, zone, today, catalogue, homes, own_address }.serve(&attendance.0);
            drop(attendance);
        };
        if let Err(error) = thread::Builder::new().name("houses".into()).spawn(work) {
            message::warn_once("street", format_args!("the street stays empty: {error}"));
        }
        Self { shared, loading }
    }

    /// The newest end of the street, without the house that the show has built.
    pub fn for_film(&self, own: Option<&Arc<House>>) -> Arc<Neighbourhood> {
        Arc::clone(&self.ask(Wish::film(own)).view)
    }

    /// The street around one plot, and every house in the order of its plots. Both are empty
    /// until the folder has been read.
    pub fn around(&self, centre: usize) -> (Arc<Neighbourhood>, Arc<Vec<Entry>>) {
        let state = self.ask(Wish { centre, without: Weak::new() });
        (Arc::clone(&state.view), Arc::clone(&state.catalogue))
    }

    /// Has the folder read again.
    pub fn rescan(&self) {
        let mut state = self.shared.lock();
        (state.stale, state.fresh, state.idle) = (true, true, false);
        self.shared.changed.notify_all();
    }

    /// Whether a rescan has yet to show in the views.
    pub fn is_stale(&self) -> bool {
        let state = self.shared.lock();
        state.stale && !state.closed
    }

    fn ask(&self, wish: Wish) -> MutexGuard<'_, State> {
        let mut state = self.shared.lock();
        if state.wish.centre != wish.centre || !state.wish.without.ptr_eq(&wish.without) {
            (state.wish, state.fresh, state.idle) = (wish, true, false);
            self.shared.changed.notify_all();
        }
        if self.loading == Loading::Complete {
            state = self.shared.wait(state, |state| state.idle || state.closed);
        }
        state
    }
}

impl Drop for Neighbours {
    fn drop(&mut self) {
        self.shared.close();
    }
}

/// Held by the loader, so that nobody waits for one that has gone.
struct Attendance(Arc<Shared>);

impl Drop for Attendance {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Wish {
    fn film(own: Option<&Arc<House>>) -> Self {
        Self { centre: Homes::FILM_CENTRE, without: own.map(Arc::downgrade).unwrap_or_default() }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(
        &self,
        state: MutexGuard<'a, State>,
        until: fn(&State) -> bool,
    ) -> MutexGuard<'a, State> {
        self.changed
            .wait_while(state, |state| !until(state))
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.changed.notify_all();
    }
}

struct Loader {
    store: Store,
    zone: TimeZone,
    today: Option<Date>,
    catalogue: Arc<Vec<Entry>>,
    homes: Homes,
    own_address: Address,
}

impl Loader {
    /// Does one house at a time, so that a new wish never waits for an old one.
    fn serve(mut self, shared: &Shared) {
        let mut scanned_without: Option<Weak<House>> = None;
        loop {
            let mut state =
                shared.wait(shared.lock(), |state| state.fresh || !state.idle || state.closed);
            if state.closed {
                return;
            }
            let (Wish { centre, without }, is_fresh) = (state.wish.clone(), state.fresh);
            let was_stale = state.stale;
            state.fresh = false;
            drop(state);

            if was_stale
                || !scanned_without.as_ref().is_some_and(|scanned| scanned.ptr_eq(&without))
            {
                self.scan(without.upgrade().map(|house| HouseId::of(&house)));
                scanned_without = Some(without);
            }
            let centre = centre.min(self.catalogue.len().saturating_sub(1));
            let busy = is_fresh || self.load_next(centre);
            let view = Arc::new(self.view(centre));

            let mut state = shared.lock();
            (state.view, state.catalogue) = (view, Arc::clone(&self.catalogue));
            state.stale &= !was_stale;
            state.idle = !busy && !state.fresh;
            shared.changed.notify_all();
        }
    }

    fn scan(&mut self, without: Option<HouseId>) {
        let catalogue = self.store.catalogue(&mut Unreadable::warn_once).or_else(|error| {
            message::warn_once("house folder", format_args!("{error:#}"));
            Store::show_homes_only().catalogue(&mut drop)
        });
        let (mut catalogue, next_number) = catalogue.unwrap_or_default();
        let today = self.today.unwrap_or_else(|| self.zone.to_datetime(Timestamp::now()).date());
        let built_before = catalogue.iter().find(|entry| Some(entry.id) == without);
        self.own_address = built_before
            .filter(|entry| !entry.is_starter())
            .map_or(Address::of(next_number as usize, today), |entry| entry.address(&self.zone));
        catalogue.retain(|entry| Some(entry.id) != without);
        self.catalogue = Arc::new(catalogue);
    }

    /// Gives the nearest plot that needs it the right model. False if none does.
    fn load_next(&mut self, centre: usize) -> bool {
        let wanted = self.homes.wanted(&self.catalogue, centre, |entry| entry.id);
        let Some(&(index, detail)) = wanted.first() else { return false };
        let entry = &self.catalogue[index];
        if let Err(unreadable) = self.homes.model(entry.id, detail, || entry.load()) {
            unreadable.warn_once();
            Arc::make_mut(&mut self.catalogue).remove(index);
        }
        true
    }

    fn view(&self, centre: usize) -> Neighbourhood {
        let board = |entry: &Entry| (entry.id, entry.address(&self.zone));
        let plots = self.homes.plots(&self.catalogue, centre, board);
        Neighbourhood { own_address: self.own_address, count: self.catalogue.len(), plots }
    }
}
