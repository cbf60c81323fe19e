//! The time that the picture shows: the wall clock, steered by what the speaker is sounding.

use std::time::Duration;

/// A device's reports jitter by less than this many seconds; a larger error is real.
const JITTER: f64 = 0.012;
/// Seconds in which jitter is mostly taken out, and in which a real error is.
const SLOW_SETTLING: f64 = 0.5;
const QUICK_SETTLING: f64 = 0.04;
/// No device can make the show run faster than the wall clock by more than this share.
const GREATEST_HASTE: f64 = 0.03;

#[derive(Default)]
pub struct Clock {
    seconds: f64,
    last_read: Option<Duration>,
}

impl Clock {
    /// Seconds since it was first read. `heard` is the same by the sound device, if there is one.
    /// It never runs backwards, and never jumps when a device comes or goes.
    pub fn read(&mut self, now: Duration, heard: Option<f64>) -> f64 {
        let passed = self.last_read.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        let error = heard.map_or(0.0, |heard| heard - (self.seconds + passed));
        let settling = if error.abs() < JITTER { SLOW_SETTLING } else { QUICK_SETTLING };
        let correction = error * (passed / settling).min(1.0);
        self.seconds += passed + correction.clamp(-passed, GREATEST_HASTE * passed);
        self.seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    /// The wall time and the clock's at each frame of four minutes. One frame in fifty is late.
    fn frames(mut device: impl FnMut(f64) -> Option<f64>) -> Vec<(f64, f64)> {
        let (mut clock, mut wall) = (Clock::default(), 0.0);
        let mut frames = Vec::new();
        while wall < 240.0 {
            frames.push((wall, clock.read(Duration::from_secs_f64(wall), device(wall))));
            wall += if frames.len() % 50 == 0 { 0.3 } else { 1.0 / 60.0 };
        }
        frames
    }

    #[test]
    fn the_picture_stays_with_a_device_that_drifts_and_jitters() {
        for rate in [0.998, 1.002] {
            let mut luck = Seed(1).stream("jitter");
            let truth = |wall: f64| wall * rate - 0.06;
            let frames = frames(|wall| Some(truth(wall) + f64::from(luck.spread(0.006))));
            assert!(frames[30..].iter().all(|&(wall, shown)| (shown - truth(wall)).abs() < 0.01));
            assert!(frames.windows(2).all(|pair| pair[1].1 >= pair[0].1));
        }
    }

    #[test]
    fn the_wall_clock_takes_over_with_no_jump() {
        let frames = frames(|wall| (wall < 100.0).then_some(wall - 0.5));
        for pair in frames.windows(2).filter(|pair| pair[0].0 > 90.0) {
            assert!(((pair[1].1 - pair[0].1) - (pair[1].0 - pair[0].0)).abs() < 1e-6);
        }
    }

    #[test]
    fn a_racing_device_cannot_drag_the_show_along() {
        let frames = frames(|wall| Some(50.0 * wall));
        assert!(frames.iter().all(|&(wall, shown)| shown <= wall * 1.031));
    }
}
