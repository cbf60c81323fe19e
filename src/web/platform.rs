//! A worker as the app sees it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::clock::now;
use super::collection::Collection;
use super::speaker::{PageSpeaker, Worklet};
use super::street::{PageHouses, PageStreet};
use crate::app::platform::{HouseStore, Platform, Speaker, Street};
use crate::jobs::Jobs;

pub struct Worker {
    pub queue: Arc<Queue>,
    pub worklet: Rc<Worklet>,
    pub collection: Rc<RefCell<Collection>>,
    pub saves_houses: bool,
}

impl Platform for Worker {
    fn now(&self) -> Duration {
        now()
    }

    fn jobs(&self) -> Arc<dyn Jobs> {
        self.queue.clone()
    }

    fn open_speaker(&self, silent: bool) -> Box<dyn Speaker> {
        Box::new(PageSpeaker::open(Rc::clone(&self.worklet), silent))
    }

    fn open_houses(&self) -> Box<dyn HouseStore> {
        Box::new(PageHouses::open(Rc::clone(&self.collection), self.saves_houses))
    }

    fn open_street(&self) -> Box<dyn Street> {
        Box::new(PageStreet::open(Rc::clone(&self.collection)))
    }
}

type Work = Box<dyn FnOnce() + Send>;

/// Jobs that wait for the worker's only thread.
#[derive(Default)]
pub struct Queue(Mutex<VecDeque<Work>>);

impl Queue {
    pub fn waiting(&self) -> usize {
        self.jobs().len()
    }

    pub fn do_one(&self) {
        // A job may start others, so the queue is let go first.
        let next = self.jobs().pop_front();
        next.into_iter().for_each(|work| work());
    }

    fn jobs(&self) -> MutexGuard<'_, VecDeque<Work>> {
        self.0.lock().expect("nothing fails while it is locked")
    }
}

impl Jobs for Queue {
    fn start(&self, work: Work) {
        self.jobs().push_back(work);
    }

    fn works_meanwhile(&self) -> bool {
        false
    }
}
