//! What was on screen when, for the report.

use std::collections::VecDeque;

use serde::Serialize;

use crate::time::TICKS_PER_SECOND;

/// A loop may run for days, so only this many are kept.
const LISTED: usize = 1000;

/// In seconds of playing time.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shown<T> {
    #[serde(flatten)]
    pub what: T,
    pub start: f64,
    pub end: f64,
}

#[derive(Clone)]
pub struct Spans<T> {
    listed: VecDeque<Shown<T>>,
    /// The last one is still on.
    is_open: bool,
}

impl<T> Default for Spans<T> {
    fn default() -> Self {
        Self { listed: VecDeque::new(), is_open: false }
    }
}

impl<T> Spans<T> {
    /// Whatever was on ends at this tick, and something else or nothing follows it.
    pub fn change(&mut self, tick: u64, next: Option<T>) {
        let now = seconds(tick);
        if let Some(last) = self.listed.back_mut().filter(|_| self.is_open) {
            last.end = now;
        }
        self.is_open = next.is_some();
        self.listed.extend(next.map(|what| Shown { what, start: now, end: now }));
        if self.listed.len() > LISTED {
            self.listed.pop_front();
        }
    }

    /// All of them, for a run that has come to this tick.
    pub fn until(mut self, tick: u64) -> Vec<Shown<T>> {
        self.change(tick, None);
        self.listed.into()
    }
}

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}
