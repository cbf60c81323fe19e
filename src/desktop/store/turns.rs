//! How runs that share a folder keep out of each other's way.

use std::fs::{File, TryLockError};
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(10);

/// Locks a file until it is closed, once other runs have finished with it. A run that has hung
/// must not hang this one, so in the end it goes ahead without the lock. That risks a second file
/// of the same house, which the street shows once, or two houses with one number.
pub fn take(file: &File) {
    let mut waited = Duration::ZERO;
    while waited < PATIENCE && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        thread::sleep(POLL);
        waited += POLL;
    }
}
