//! What the audio thread, the device's watcher and the show tell each other, with no lock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};
use std::time::Instant;

pub const UNKNOWN: i64 = i64::MIN;

/// Times are in nanoseconds since the device was opened.
pub struct Gauges {
    pub opened: Instant,
    /// When the buffer that is being filled will be heard.
    pub buffer_heard: AtomicI64,
    /// When the show's first sample was heard, going by the latest buffer.
    pub show_began: AtomicI64,
    pub frames: AtomicU64,
    pub complained: AtomicBool,
    /// The system has made another device the default, or can no longer use this stream.
    pub replaced: AtomicBool,
    pub lost: AtomicBool,
    pub unwanted: AtomicBool,
}

impl Gauges {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            opened: Instant::now(),
            buffer_heard: AtomicI64::new(0),
            show_began: AtomicI64::new(UNKNOWN),
            frames: AtomicU64::new(0),
            complained: AtomicBool::new(false),
            replaced: AtomicBool::new(false),
            lost: AtomicBool::new(false),
            unwanted: AtomicBool::new(false),
        })
    }
}
