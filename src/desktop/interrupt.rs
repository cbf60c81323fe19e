//! Ctrl-C and its kin end the process at once, unless there is something to finish or clear away.
//! Either way it ends by that signal, as a shell expects.

use std::ffi::c_int;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize};
use std::time::UNIX_EPOCH;

const SIGNALS: &[c_int] = &[
    libc::SIGINT,
    libc::SIGTERM,
    #[cfg(unix)]
    libc::SIGHUP,
];
/// A signal this many seconds after the first is not put off. `timeout` sends two in a row.
const PATIENCE: u64 = 2;

static DEFERRALS: AtomicUsize = AtomicUsize::new(0);
static PENDING: AtomicI32 = AtomicI32::new(0);
static PENDING_SINCE: AtomicU64 = AtomicU64::new(u64::MAX);

/// While there is one, a signal is only noted. Dropping the last one obeys it.
#[must_use]
pub struct Deferral(());

pub fn defer() -> Deferral {
    static LISTENING: Once = Once::new();
    DEFERRALS.fetch_add(1, SeqCst);
    LISTENING.call_once(|| SIGNALS.iter().copied().for_each(listen_for));
    Deferral(())
}

/// Whether a signal has been put off. Long work under a [`Deferral`] asks, and winds up.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

impl Drop for Deferral {
    fn drop(&mut self) {
        if DEFERRALS.fetch_sub(1, SeqCst) == 1 && is_pending() {
            obey(PENDING.load(SeqCst));
        }
    }
}

fn listen_for(signal: c_int) {
    // SAFETY: `note` uses only atomics, the clock, `signal` and `raise`, as a handler may.
    unsafe {
        // What `nohup` has us ignore stays ignored.
        if libc::signal(signal, note as *const () as libc::sighandler_t) == libc::SIG_IGN {
            libc::signal(signal, libc::SIG_IGN);
        }
    }
}

extern "C" fn note(signal: c_int) {
    PENDING.store(signal, SeqCst);
    let now = UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    let waited = now.saturating_sub(PENDING_SINCE.fetch_min(now, SeqCst));
    if DEFERRALS.load(SeqCst) == 0 || waited >= PATIENCE {
        obey(signal);
    }
}

fn obey(signal: c_int) {
    // SAFETY: neither touches our memory.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
