//! The desktop does each job on a thread of its own.

use std::thread;

use crate::draw::atlas;
use crate::jobs::Jobs;

pub struct Threads;

impl Jobs for Threads {
    fn start(&self, work: Box<dyn FnOnce() + Send>) {
        // With no thread to spare, whoever needs the result does the work.
        let _ = thread::Builder::new().name("job".into()).spawn(work);
    }
}

/// Starts on the font atlas in the background, while a show is staged on one core at first.
pub fn prepare_fonts() {
    Threads.start(Box::new(|| _ = atlas()));
}
