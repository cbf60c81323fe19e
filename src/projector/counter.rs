//! The frame counter: a quiet figure in the corner, over a bar that is full at 60 Hz.

use crate::curve::smooth;
use crate::draw::{Anchor, Column, Line, Overlay};

/// The figure changes this often, in seconds, so that it can be read.
const PERIOD: f32 = 0.5;
const FADE: f32 = 0.25;

pub struct Counter {
    wanted: bool,
    /// Runs towards `FADE` while the counter is wanted, and towards 0 while it is not.
    shown_for: f32,
    rate: Option<f32>,
    frames: u32,
    seconds: f32,
}

impl Counter {
    pub fn new(wanted: bool) -> Self {
        Self { wanted, shown_for: 0.0, rate: None, frames: 0, seconds: 0.0 }
    }

    pub fn toggle(&mut self) {
        self.wanted = !self.wanted;
    }

    pub fn note(&mut self, interval: f32) {
        self.frames += 1;
        self.seconds += interval;
        if self.seconds >= PERIOD {
            self.rate = Some(self.frames as f32 / self.seconds);
            (self.frames, self.seconds) = (0, 0.0);
        }
        let change = if self.wanted && self.rate.is_some() { interval } else { -interval };
        self.shown_for = (self.shown_for + change).clamp(0.0, FADE);
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let Some(rate) = self.rate else { return };
        let lines = [Line::label(&format!("{rate:.0} fps")), Line::meter(rate / 60.0, 0.118)];
        let opacity = 0.5 * smooth(self.shown_for, 0.0, FADE);
        overlay.add(Column::new(Anchor::TopRight, lines).opacity(opacity));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts_after_a_second(counter: &mut Counter) -> Vec<String> {
        (0..144).for_each(|_| counter.note(1.0 / 144.0));
        let mut overlay = Overlay::new(1.0);
        counter.draw(&mut overlay);
        overlay.texts
    }

    #[test]
    fn it_shows_the_rate_until_it_is_turned_off() {
        let mut counter = Counter::new(true);
        assert_eq!(texts_after_a_second(&mut counter), ["144 FPS"]);
        counter.toggle();
        assert!(texts_after_a_second(&mut counter).is_empty());
    }
}
