//! Who lives where: what every house's card says, read in the background for the browser.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;

use jiff::tz::TimeZone;

use super::entry::{Entry, Summary, Unreadable};
use crate::app::platform::Resident;

pub struct Directory {
    expected: usize,
    /// None once all have arrived. Dropping it stops the reader.
    arriving: Option<Receiver<Resident>>,
}

impl Directory {
    pub fn start(catalogue: Arc<Vec<Entry>>) -> Self {
        let (sender, arriving) = channel();
        let expected = catalogue.len();
        let zone = TimeZone::system();
        let resident = move |entry: &Entry| {
            let Summary { seed, style, dog, story, .. } =
                entry.skim().map_err(Unreadable::warn_once).ok()?;
            Some(Resident { id: entry.id, address: entry.address(&zone), seed, style, dog, story })
        };
        let read = move || catalogue.iter().filter_map(resident).all(|it| sender.send(it).is_ok());
        let arriving = thread::Builder::new().spawn(read).ok().map(|_| arriving);
        Self { expected, arriving }
    }

    /// Appends what has been read since the last call, and returns the share of the street that
    /// has been read, until that is all of it.
    pub fn catch_up(&mut self, residents: &mut Vec<Resident>) -> Option<f32> {
        loop {
            match self.arriving.as_ref()?.try_recv() {
                Ok(resident) => residents.push(resident),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.arriving = None,
            }
        }
        Some(residents.len() as f32 / self.expected.max(1) as f32)
    }
}
