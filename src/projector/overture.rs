//! What comes before the film: the renderer warms up behind a progress bar, and then a few empty
//! frames show how often the screen refreshes.

use std::rc::Rc;
use std::time::Duration;

use crate::app::platform::Platform;
use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{Anchor, Column, DrawList, Line, Quality};
use crate::render::{Renderer, Sizes, WarmUp};

/// A frame starts on nothing new after this long, so that keys are answered.
const WORK_PER_FRAME: Duration = Duration::from_millis(60);
/// In seconds. A warm-up that is over sooner shows only black.
const BAR_APPEARS: f32 = 0.5;
const FADE: f32 = 0.3;
/// The screen is timed for this many frames, or for the fade's length if that is over sooner.
const TIMED_FRAMES: usize = 24;

pub struct Overture {
    warm_up: WarmUp,
    /// On the big screen the bar has no words.
    wordless: bool,
    times_the_screen: bool,
    platform: Rc<dyn Platform>,
    began: Duration,
    /// The share of the warm-up that is done.
    pub progress: f32,
    /// When each frame since the warm-up began.
    idle_frames: Vec<Duration>,
}

impl Overture {
    pub fn new(
        warm_up: WarmUp,
        wordless: bool,
        times_the_screen: bool,
        platform: Rc<dyn Platform>,
    ) -> Self {
        let (began, idle_frames) = (platform.now(), Vec::new());
        Self { warm_up, wordless, times_the_screen, platform, began, progress: 0.0, idle_frames }
    }

    /// Does a frame's share of the work, and draws. False once it is over.
    pub fn frame(&mut self, renderer: &mut Renderer, sizes: Sizes) -> bool {
        let (now, (width, height)) = (self.platform.now(), sizes.output);
        // Counted from the first question, so that even the slowest machine gets something done.
        let (mut asked, platform) = (None, Rc::clone(&self.platform));
        let has_time = move || {
            let now = platform.now();
            now - *asked.get_or_insert(now) < WORK_PER_FRAME
        };
        let progress = self.warm_up.advance(renderer, sizes, has_time);
        self.progress = progress;
        self.idle_frames.extend((progress == 1.0).then(|| self.platform.now()));

        let warm_at = self.idle_frames.first().copied().unwrap_or(now);
        let (worked, rested) = ((warm_at - self.began).as_secs_f32(), now.saturating_sub(warm_at));
        let fading = 1.0 - smooth(rested.as_secs_f32(), 0.0, FADE);
        let opacity = smooth(worked, BAR_APPEARS, BAR_APPEARS + FADE) * fading;
        let mut list = DrawList::new(width as f32 / height as f32, Quality::Low);
        self.draw_bar(&mut list, progress, opacity);
        renderer.draw_overlay_alone(&list, sizes.output);

        let is_timing = self.times_the_screen && self.idle_frames.len() <= TIMED_FRAMES;
        progress < 1.0 || opacity > 0.0 || (is_timing && fading > 0.0)
    }

    /// Seconds between the screen's refreshes, if it has been timed.
    pub fn refresh(&self) -> Option<f32> {
        let intervals = self.idle_frames.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f32());
        typical(intervals.collect()).filter(|_| self.times_the_screen)
    }

    fn draw_bar(&self, list: &mut DrawList, progress: f32, opacity: f32) {
        let bar = Line::meter(progress, 0.5 * list.aspect.min(1.2)).colour(Colour::hex(0xffc27a));
        let words = [Line::label("Warming up the house").opacity(0.6), Line::gap(0.014)];
        let words = words.into_iter().filter(|_| !self.wordless);
        let column = Column::new(Anchor::Centre, words.chain([bar])).on_card(Colour::BLACK);
        list.overlay.add(column.opacity(opacity));
    }
}

/// The mean of the middle third. A driver takes the first few frames at once, and some come late.
fn typical(mut intervals: Vec<f32>) -> Option<f32> {
    intervals.sort_by(f32::total_cmp);
    let third = intervals.len() / 3;
    let middle = &intervals[third..intervals.len() - third];
    (third >= 2).then(|| middle.iter().sum::<f32>() / middle.len() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_is_timed_through_a_queue_a_hitch_and_jitter() {
        let ms = [0.1, 0.1, 0.2, 19.0, 21.0, 20.5, 19.5, 60.0, 20.0, 21.0, 19.0, 20.0, 20.2, 19.8];
        assert!((typical(ms.into()).unwrap() - 20.0).abs() < 0.3);
        assert_eq!(typical(vec![1000.0, 1000.0]), None, "a hidden window says nothing");
    }
}
