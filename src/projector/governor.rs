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
/// Seconds between frames on the commonest screen, and on the slowest: a cinema's, with a margin.
const USUAL_TURN: f32 = 1.0 / 60.0;
const LONGEST_TURN: f32 = 1.0 / 23.0;
/// In turns: a mean interval that is late at once, and one that is late if it goes on.
const LATE: f32 = 1.06;
const JUDDERING: f32 = 1.025;
/// Seconds of judder that are put up with.
const LONGEST_JUDDER: f32 = 3.0;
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
    /// The interval to aim at, unless a longer one is imposed.
    aim: f32,
    /// An interval that no rung improves on: a slow screen or the desktop sets it, not the GPU.
    imposed: f32,
    juddering_for: f32,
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
            aim: USUAL_TURN,
            imposed: 0.0,
            juddering_for: 0.0,
            on_time_for: 0.0,
            patience: FIRST_PATIENCE,
            trying: false,
        }
    }

    /// Takes the seconds between the screen's refreshes. One of 120 Hz or more need not get a new
    /// frame at each: no picture is made worse for the sake of more than a steady 60 a second.
    pub fn aim_at(&mut self, refresh: f32) {
        let refreshes = (LATE * USUAL_TURN / refresh).floor();
        if refreshes >= 1.0 {
            let turn = refreshes * refresh;
            self.aim = if turn * LATE > USUAL_TURN { USUAL_TURN } else { turn };
        } else if refresh < LONGEST_TURN {
            self.imposed = refresh;
        }
    }

    /// Every quality that it may pick, ending with the one that it starts at.
    pub fn qualities(&self) -> Vec<Quality> {
        let mut ladder: Vec<_> = LADDER.iter().rev().map(|rung| rung.0).collect();
        ladder.dedup();
        self.chosen.map_or(ladder, |quality| vec![quality])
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
        if batch.seconds - batch.longest >= BATCH_SECONDS && batch.frames >= BATCH_FRAMES {
            let batch = std::mem::take(batch);
            self.judge(&batch);
        }
    }

    fn judge(&mut self, batch: &Batch) {
        // One long frame is a stall, or a change of rung. One in every batch is judder.
        let mean = (batch.seconds - batch.longest) / (batch.frames - 1) as f32;
        let turn = self.aim.max(self.imposed);
        let judders = batch.seconds / batch.frames as f32 > JUDDERING * turn;
        self.juddering_for = if judders { self.juddering_for + BATCH_SECONDS } else { 0.0 };
        if mean > LATE * turn || self.juddering_for >= LONGEST_JUDDER {
            self.step_down(mean, if mean > 3.0 * turn { 3 } else { 1 });
        } else if !judders {
            self.rest(mean, batch.seconds);
        }
    }

    fn step_down(&mut self, mean: f32, rungs: usize) {
        if std::mem::take(&mut self.trying) {
            self.patience *= 4.0;
        }
        (self.on_time_for, self.juddering_for) = (0.0, 0.0);
        let (first_rung, first_mean) = *self.slide.get_or_insert((self.rung, mean));
        let was_in_vain = (mean / first_mean - 1.0).abs() < 0.05 && first_rung < BOTTOM;
        if self.rung < BOTTOM {
            self.rung = (self.rung + rungs).min(BOTTOM);
        } else if was_in_vain && mean < LONGEST_TURN {
            (self.rung, self.imposed, self.slide) = (first_rung, mean, None);
        }
    }

    fn rest(&mut self, mean: f32, seconds: f32) {
        self.slide = None;
        if mean * LATE * LATE < self.imposed {
            self.imposed = mean;
        }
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

    fn facing(hertz: f32) -> Governor {
        let mut governor = Governor::new(None);
        governor.aim_at(1.0 / hertz);
        governor
    }

    /// Plays for a while on a machine that takes `best_ms` over the best picture, behind a screen
    /// that shows frames at `hertz`. Returns the share of the frames that missed their turn.
    fn play(governor: &mut Governor, seconds: f32, best_ms: f32, hertz: f32) -> f32 {
        let (mut now, mut frames, mut missed, mut behind) = (0.0, 0.0, 0.0, 0.0);
        while now < seconds {
            let (quality, scale) = governor.rung();
            // The driver queues frames, so one that is a little late misses only some turns.
            behind += best_ms / 1000.0 * quality.pick(0.3, 0.6, 1.0) * scale * scale * hertz;
            let turns = f32::floor(behind).max(1.0);
            behind = (behind - turns).max(0.0);
            governor.note(turns / hertz);
            now += turns / hertz;
            frames += 1.0;
            missed += f32::from(turns > 1.0);
        }
        missed / frames
    }

    #[test]
    fn a_fast_machine_never_leaves_the_best_picture_at_any_refresh_rate() {
        for hertz in [24.0, 30.0, 50.0, 59.94, 60.0, 75.0, 144.0, 240.0, 3000.0] {
            let mut governor = facing(hertz);
            for _ in 0..40 {
                play(&mut governor, 0.25, 10.0, hertz);
                assert_eq!(governor.rung(), LADDER[0], "at {hertz} Hz");
            }
        }
    }

    #[test]
    fn a_machine_that_falls_a_little_short_of_the_screen_does_not_judder_for_ever() {
        for (rate, hertz) in [(50.0, 60.0), (58.0, 60.0), (65.0, 75.0), (45.0, 50.0)] {
            let mut governor = facing(hertz);
            let missed = play(&mut governor, 240.0, 1000.0 / rate, hertz);
            assert!(missed < 0.004, "{missed} at {rate} frames a second on {hertz} Hz");
            assert_eq!(governor.rung(), LADDER[1]);
        }
    }

    #[test]
    fn a_move_to_a_slower_screen_and_back_is_followed() {
        let mut governor = facing(60.0);
        play(&mut governor, 10.0, 5.0, 30.0);
        assert_eq!(governor.rung(), LADDER[0]);
        play(&mut governor, 1.0, 5.0, 60.0);
        play(&mut governor, 4.0, 20.0, 60.0);
        assert_eq!(governor.rung(), LADDER[1]);
    }

    #[test]
    fn it_never_steps_up_at_three_frames_a_second() {
        let mut governor = facing(3.0);
        for _ in 0..1000 {
            let before = governor.rung;
            governor.note(1.0 / 3.0);
            assert!(governor.rung >= before);
        }
        assert_eq!(governor.rung, BOTTOM);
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
