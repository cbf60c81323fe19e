//! The desktop does each job on a thread of its own, and queued ones on up to four, with a core to spare.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;

use crate::draw::atlas;
use crate::jobs::Jobs;

type Work = Box<dyn FnOnce() + Send>;

static QUEUE: LazyLock<Sender<Work>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel::<Work>();
    let receiver = Arc::new(Mutex::new(receiver));
    for _ in 1..thread::available_parallelism().map_or(2, usize::from).clamp(2, 5) {
        let receiver = Arc::clone(&receiver);
        let next = move || receiver.lock().ok()?.recv().ok();
        Threads.start(Box::new(|| std::iter::from_fn(next).for_each(|work| work())));
    }
    sender
});

pub struct Threads;

// With no thread to spare, whoever needs the result does the work.
impl Jobs for Threads {
    fn start(&self, work: Work) {
        let _ = thread::Builder::new().name("job".into()).spawn(work);
    }

    fn queue(&self, work: Work) {
        let _ = QUEUE.send(work);
    }
}

/// Starts on the font atlas in the background, while a show is staged on one core at first.
pub fn prepare_fonts() {
    Threads.start(Box::new(|| _ = atlas()));
}
