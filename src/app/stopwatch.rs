//! How soon the street had something to show.

use std::time::Duration;

use serde::Serialize;

pub struct Stopwatch {
    started: Duration,
    /// Whether the frame on its way to the screen has its house in it.
    drawn: Option<bool>,
    report: StreetReport,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct StreetReport {
    houses: usize,
    first_frame_ms: Option<u128>,
    /// Until the house in front of the camera was on screen in full detail.
    first_house_ms: Option<u128>,
}

impl Stopwatch {
    pub fn start(now: Duration) -> Self {
        Self { started: now, drawn: None, report: StreetReport::default() }
    }

    pub fn frame_drawn(&mut self, houses: usize, has_house: bool) {
        (self.report.houses, self.drawn) = (houses, Some(has_house));
    }

    /// A frame is known to be on screen once the next one is asked for.
    pub fn frame_shown(&mut self, now: Duration) {
        let Some(has_house) = self.drawn.take() else { return };
        let waited = (now - self.started).as_millis();
        self.report.first_frame_ms.get_or_insert(waited);
        if has_house {
            self.report.first_house_ms.get_or_insert(waited);
        }
    }

    pub fn report(&self) -> StreetReport {
        self.report
    }
}
