//! `browse --report`: how soon there was something to see.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::desktop::output;
use crate::desktop::window::FrameReport;

pub struct Stopwatch {
    started: Instant,
    /// Whether the frame on its way to the screen has its house in it.
    drawn: Option<bool>,
    report: Report,
}

#[derive(Default, Serialize)]
struct Report {
    houses: usize,
    first_frame_ms: Option<u128>,
    /// Until the house in front of the camera was on screen in full detail.
    first_house_ms: Option<u128>,
    frames: Option<FrameReport>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), drawn: None, report: Report::default() }
    }

    pub fn frame_drawn(&mut self, houses: usize, has_house: bool) {
        (self.report.houses, self.drawn) = (houses, Some(has_house));
    }

    /// A frame is known to be on screen once the next one is asked for.
    pub fn frame_shown(&mut self) {
        let Some(has_house) = self.drawn.take() else { return };
        let now = self.started.elapsed().as_millis();
        self.report.first_frame_ms.get_or_insert(now);
        if has_house {
            self.report.first_house_ms.get_or_insert(now);
        }
    }

    pub fn write(self, frames: FrameReport, path: &Path) -> Result<()> {
        output::write_json(path, &Report { frames: Some(frames), ..self.report })
    }
}
