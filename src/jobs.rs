//! Slow work, apart from whoever does it. Its result is the same on any thread and at any time.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use crate::assets::Edition;

/// The platform's way to get work done while frames go on. It may also leave work undone.
pub trait Jobs: Send + Sync {
    fn start(&self, work: Box<dyn FnOnce() + Send>);

    /// The same for work that is not needed yet. It is done in order, and leaves the frames a core.
    fn queue(&self, work: Box<dyn FnOnce() + Send>) {
        self.start(work);
    }

    /// If not, the film stands still for each job, and none should be started before its time.
    fn works_meanwhile(&self) -> bool {
        true
    }
}

/// Leaves each job to whoever asks for its result.
#[cfg(test)]
pub struct OnDemand;

#[cfg(test)]
impl Jobs for OnDemand {
    fn start(&self, _work: Box<dyn FnOnce() + Send>) {}
}

/// Work that has been handed out. Dropped before anybody has begun it, it is never done.
pub struct Job<T> {
    progress: Arc<Mutex<Progress<T>>>,
    is_started: Cell<bool>,
}

struct Progress<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    /// A panic is kept for whoever asks for the result.
    result: Option<Result<T, Box<dyn Any + Send>>>,
}

impl<T> Progress<T> {
    fn finish(&mut self) {
        if let Some(work) = self.work.take() {
            self.result = Some(panic::catch_unwind(AssertUnwindSafe(work)));
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(jobs: &dyn Jobs, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let job = Self::new(work);
        job.hurry(jobs);
        job
    }

    pub fn queue(jobs: &dyn Jobs, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let job = Self::new(work);
        jobs.queue(job.errand());
        job
    }

    /// Starts one that may still be in the queue.
    pub fn hurry(&self, jobs: &dyn Jobs) {
        if !self.is_done() && !self.is_started.replace(true) {
            jobs.start(self.errand());
        }
    }

    fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let edition = Edition::current();
        let progress =
            Progress { work: Some(Box::new(move || edition.pinned(work))), result: None };
        Self { progress: Arc::new(Mutex::new(progress)), is_started: Cell::new(false) }
    }

    fn errand(&self) -> Box<dyn FnOnce() + Send> {
        let wanted = Arc::downgrade(&self.progress);
        Box::new(move || {
            if let Some(Ok(mut progress)) = wanted.upgrade().as_deref().map(Mutex::lock) {
                progress.finish();
            }
        })
    }

    /// Whether [`Self::wait`] would return at once.
    pub fn is_done(&self) -> bool {
        self.progress.try_lock().is_ok_and(|progress| progress.result.is_some())
    }

    /// Whether the platform has taken it on and not finished yet, so that waiting would be idle.
    pub fn is_under_way(&self) -> bool {
        Arc::weak_count(&self.progress) > 0 && !self.is_done()
    }

    /// Its result. This waits for whoever is at work on it, or does the work if nobody is.
    pub fn wait(self) -> T {
        let mut progress = self.progress.lock().expect("the work's panics are caught");
        progress.finish();
        let result = progress.result.take().expect("the result is taken once");
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    /// Keeps work until the test has it done.
    #[derive(Default)]
    struct Later(Mutex<Vec<Box<dyn FnOnce() + Send>>>);

    impl Jobs for Later {
        fn start(&self, work: Box<dyn FnOnce() + Send>) {
            self.0.lock().unwrap().push(work);
        }
    }

    #[test]
    fn work_is_done_once_by_whoever_comes_first_and_not_at_all_if_nobody_wants_it() {
        static DONE: AtomicU32 = AtomicU32::new(0);
        let jobs = Later::default();
        let [early, late, unwanted] =
            [(); 3].map(|()| Job::start(&jobs, || DONE.fetch_add(1, Ordering::Relaxed)));
        assert_eq!(early.wait(), 0);
        drop(unwanted);
        jobs.0.into_inner().unwrap().into_iter().for_each(|work| work());
        assert_eq!(DONE.load(Ordering::Relaxed), 2);
        assert_eq!(late.wait(), 1);
    }

    #[test]
    fn a_queued_job_that_is_wanted_is_started_once_ahead_of_the_queue() {
        let (queue, at_once) = (Later::default(), Later::default());
        let job = Job::queue(&queue, || 7);
        (0..3).for_each(|_| job.hurry(&at_once));
        let [started] = <[_; 1]>::try_from(at_once.0.into_inner().unwrap()).ok().unwrap();
        assert!(job.is_under_way());
        started();
        assert!(!job.is_under_way());
        queue.0.into_inner().unwrap().into_iter().for_each(|work| work());
        assert_eq!(job.wait(), 7);
    }
}
