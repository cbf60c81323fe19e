//! Turns a panic into a sentence. miniquad panics when it cannot open a window, kira's thread
//! may when a device goes away, and an audience should see a stack trace for neither.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::message;
use crate::assets::{Edition, Fault};
use crate::render::Refusal;

static LATEST: Mutex<Option<Panic>> = Mutex::new(None);

#[derive(Default)]
pub struct Panic {
    /// The message, and where in the source it came from.
    pub told: String,
    /// Only with `RUST_BACKTRACE=1`.
    backtrace: Option<Backtrace>,
    /// Only if a reader of data gave up.
    fault: Option<Box<Fault>>,
    /// Only if the graphics driver did.
    refusal: Option<Box<Refusal>>,
}

impl Panic {
    /// The file to blame, if what works with the `good` edition has panicked with the `bad` one.
    pub fn blame(&self, good: Edition, bad: Edition) -> Option<Fault> {
        let fault = match (&self.fault, bad.changes_since(good).as_slice()) {
            (Some(fault), _) => Fault::clone(fault),
            (None, []) => return None,
            (None, [path]) => Fault::new(path, None, format!("this change fails: {}", self.told)),
            (None, [path, others @ ..]) => {
                let more = if others.len() > 3 { " or others" } else { "" };
                let others = others[..others.len().min(3)].join(" or ") + more;
                let cause = format!("this change, or one in {others}, fails: {}", self.told);
                Fault::new(path, None, cause)
            }
        };
        let first_changed_line = || {
            let (old, new) = (good.text(&fault.path)?, bad.text(&fault.path)?);
            let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
            (old != new).then(|| (same + 1).min(new.lines().count().max(1)))
        };
        Some(Fault { line: fault.line.or_else(first_changed_line), ..fault.clone() })
    }

    /// Unwinds on, to the next [`catch`].
    pub fn resume(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }

    /// It is a bug, unless the driver or the data of `--data` explains it.
    pub fn into_error(self) -> anyhow::Error {
        if let Some(refusal) = self.refusal {
            return refusal.into();
        }
        let fault = self.blame(Edition::embedded(), Edition::current());
        self.backtrace.into_iter().for_each(message::note);
        let plea = "This is a bug in Hausgeist. Please report it with the seed.";
        fault.map_or_else(|| anyhow::anyhow!("{}\n{plea}", self.told), Into::into)
    }
}

/// Keeps panics quiet, for [`catch`] to tell.
pub fn hush() {
    panic::set_hook(Box::new(|info| {
        let what = info.payload_as_str().unwrap_or("a panic").replace('\n', " ");
        let place = info.location().map(|place| format!(" ({}:{})", place.file(), place.line()));
        let told = what + &place.unwrap_or_default();
        // A job's panic goes on in whoever waits for it.
        if !matches!(thread::current().name(), Some("main" | "job")) {
            message::warn_once("thread", format_args!("a background task stopped: {told}"));
        }
        let backtrace =
            Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(Panic { told, backtrace, ..Panic::default() });
    }));
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    let latest =
        || LATEST.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast() {
        Ok(fault) => Panic { fault: Some(fault), ..Panic::default() },
        Err(other) if other.is::<Refusal>() => {
            Panic { refusal: other.downcast().ok(), ..Panic::default() }
        }
        Err(other) => other.downcast().map_or_else(|_| latest(), |resumed| *resumed),
    })
}
