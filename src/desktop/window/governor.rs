//! Trades resolution and quality for frames that come on time.

use crate::draw::Quality;

/// Qualities and render scales, from the best picture to the cheapest.
const LADDER: [(Quality, f32); 7] = [
    (Quality::High, 1.0),
    (Quality::High, 0.85),
    (Quality::High, 0.7),
    (Quality::Medium, 0.7),
    (Quality::Medium, 0.55),
    (Quality::Low, 0.55),
    (Quality::Low, 0.4),
];
const BOTTOM: usize = LADDER.len() - 1;
/// A mean interval over this is late. A 50 Hz screen is not.
const LATE: f32 = 1.0 / 48.0;
/// Frames are judged in batches of at least this many seconds and frames.
const BATCH_SECONDS: f32 = 0.5;
const BATCH_FRAMES: u32 = 4;
/// Seconds on time before a better rung is tried. Each failed try makes the wait longer.
const FIRST_PATIENCE: f32 = 8.0;

pub struct Governor {
    chosen: Option<Quality>,
    rung: usize,
    batch: Batch,
    /// The rung and the interval at which the present slide began.
    slide: Option<(usize, f32)>,
    /// An interval that no rung improves on: the screen or the desktop sets it, not the GPU.
    imposed: f32,
    on_time_for: f32,
    patience: f32,
    /// The last change of rung was a try at a better one.
    trying: bool,
}

#[derive(Default)]
struct Batch {
    frames: u32,
    seconds: f32,
    longest: f32,
}

impl Governor {
    /// A chosen quality is kept, at full resolution, however late the frames.
    pub fn new(chosen: Option<Quality>) -> Self {
        Self {
            chosen,
            rung: 0,
            batch: Batch::default(),
            slide: None,
            imposed: 0.0,
            on_time_for: 0.0,
            patience: FIRST_PATIENCE,
            trying: false,
        }
    }

    pub fn rung(&self) -> (Quality, f32) {
        self.chosen.map_or(LADDER[self.rung], |quality| (quality, 1.0))
    }

    /// Takes the seconds between two frames.
    pub fn note(&mut self, interval: f32) {
        let batch = &mut self.batch;
        batch.frames += 1;
        batch.seconds += interval;
        batch.longest = batch.longest.max(interval);
        // One long frame is a stall, or a change of rung, and says nothing about the load.
        let seconds = batch.seconds - batch.longest;
        if seconds >= BATCH_SECONDS && batch.frames >= BATCH_FRAMES {
            let mean = seconds / (batch.frames - 1) as f32;
            self.batch = Batch::default();
            if mean > LATE.max(self.imposed * 1.15) {
                self.step_down(mean);
            } else {
                self.rest(mean, seconds);
            }
        }
    }

    fn step_down(&mut self, mean: f32) {
        if std::mem::take(&mut self.trying) {
            self.patience *= 4.0;
        }
        self.on_time_for = 0.0;
        let (first_rung, first_mean) = *self.slide.get_or_insert((self.rung, mean));
        if self.rung < BOTTOM {
            self.rung = (self.rung + if mean > 2.5 * LATE { 3 } else { 1 }).min(BOTTOM);
        } else if (mean / first_mean - 1.0).abs() < 0.05 && first_rung < BOTTOM {
            (self.rung, self.imposed, self.slide) = (first_rung, mean, None);
        }
    }

    fn rest(&mut self, mean: f32, seconds: f32) {
        self.slide = None;
        self.imposed = self.imposed.min(mean);
        self.on_time_for += seconds;
        if self.on_time_for >= self.patience {
            self.trying = self.rung > 0;
            (self.rung, self.on_time_for) = (self.rung.saturating_sub(1), 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for a while on a machine that takes `best_ms` over the best picture, behind a screen
    /// that shows frames at `hertz`. Returns the share of the frames that missed their turn.
    fn play(governor: &mut Governor, seconds: f32, best_ms: f32, hertz: f32) -> f32 {
        let (mut now, mut frames, mut missed) = (0.0, 0.0, 0.0);
        while now < seconds {
            let (quality, scale) = governor.rung();
            let work = best_ms / 1000.0 * quality.pick(0.3, 0.6, 1.0) * scale * scale;
            let turns = (work * hertz).ceil();
            governor.note(turns / hertz);
            now += turns / hertz;
            frames += 1.0;
            missed += f32::from(turns > 1.0);
        }
        missed / frames
    }

    #[test]
    fn a_fast_machine_keeps_the_best_picture_at_any_refresh_rate() {
        for hertz in [24.0, 30.0, 50.0, 60.0, 144.0] {
            let mut governor = Governor::new(None);
            play(&mut governor, 10.0, 5.0, hertz);
            assert_eq!(governor.rung(), LADDER[0], "at {hertz} Hz");
        }
    }

    #[test]
    fn a_slow_machine_settles_on_the_best_rung_that_is_on_time() {
        let mut governor = Governor::new(None);
        assert!(play(&mut governor, 240.0, 40.0, 60.0) < 0.02);
        assert_eq!(governor.rung(), (Quality::Medium, 0.7));
    }

    #[test]
    fn a_stall_costs_nothing_and_a_passing_load_is_forgiven() {
        let mut governor = Governor::new(None);
        governor.note(5.0);
        play(&mut governor, 1.0, 5.0, 60.0);
        assert_eq!(governor.rung(), LADDER[0]);
        play(&mut governor, 3.0, 30.0, 60.0);
        assert_ne!(governor.rung(), LADDER[0]);
        play(&mut governor, 30.0, 5.0, 60.0);
        assert_eq!(governor.rung(), LADDER[0]);
    }

    #[test]
    fn a_chosen_quality_is_kept() {
        let mut governor = Governor::new(Some(Quality::Medium));
        play(&mut governor, 10.0, 200.0, 60.0);
        assert_eq!(governor.rung(), (Quality::Medium, 1.0));
    }
}
