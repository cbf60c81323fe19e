//! The test card's tones as a kira sound. All of this runs on the audio thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;

use super::gauges::Gauges;
use crate::app::test_card;

pub struct Tones {
    gauges: Arc<Gauges>,
    seconds: f64,
}

impl Tones {
    pub fn new(gauges: Arc<Gauges>) -> Self {
        Self { gauges, seconds: 0.0 }
    }
}

impl Sound for Tones {
    fn on_start_processing(&mut self) {
        let began = self.gauges.buffer_heard.load(Relaxed) - (self.seconds * 1e9) as i64;
        self.gauges.show_began.store(began, Relaxed);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        out.fill_with(|| {
            self.seconds += dt;
            let [left, right] = test_card::sample(self.seconds);
            Frame::new(left, right)
        });
    }

    fn finished(&self) -> bool {
        false
    }
}
