//! Turns a panic into a sentence. miniquad panics when it cannot open a window, kira's thread
//! may when a device goes away, and an audience should see a stack trace for neither.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::message;

static LATEST: Mutex<Option<Panic>> = Mutex::new(None);

#[derive(Default)]
pub struct Panic {
    /// The message, and where in the source it came from.
    pub told: String,
    /// Only with `RUST_BACKTRACE=1`.
    backtrace: Option<Backtrace>,
}

impl Panic {
    /// The error for a panic that nothing explains.
    pub fn into_bug(self) -> anyhow::Error {
        self.backtrace.into_iter().for_each(message::note);
        anyhow::anyhow!(
            "{}\nThis is a bug in Hausgeist. Please report it with the seed.",
            self.told
        )
    }
}

/// Keeps panics quiet, for [`catch`] to tell.
pub fn hush() {
    panic::set_hook(Box::new(|info| {
        let what = info.payload_as_str().unwrap_or("a panic").replace('\n', " ");
        let place = info.location().map(|place| format!(" ({}:{})", place.file(), place.line()));
        let told = what + &place.unwrap_or_default();
        if thread::current().name() != Some("main") {
            message::warn_once("thread", format_args!("a background task stopped: {told}"));
        }
        let backtrace =
            Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(Panic { told, backtrace });
    }));
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        LATEST.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default()
    })
}
