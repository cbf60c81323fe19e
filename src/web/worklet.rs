//! The synth, as `web/page/worklet.js` calls it on the audio thread.

use std::cell::RefCell;
use std::collections::VecDeque;

use glam::Vec2;

use super::messages::INBOX;
use crate::music::{self, Synth};
use crate::time::SAMPLE_RATE;

#[derive(Default)]
struct Output {
    synth: Option<Synth>,
    /// The synth's blocks and the browser's differ in length.
    left_over: VecDeque<Vec2>,
    /// All the left channel's samples, and then the right's.
    channels: Vec<f32>,
}

thread_local! {
    static OUTPUT: RefCell<Output> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn hausgeist_new_synth() {
    music::read_patches();
    OUTPUT.set(Output { synth: Some(Synth::new()), ..Output::default() });
}

/// Obeys the command in the inbox.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_obey() {
    let command = INBOX.with_borrow(|bytes| postcard::from_bytes(bytes));
    OUTPUT.with_borrow_mut(|output| {
        output.synth.as_mut().map(|synth| synth.obey(command.expect("this module wrote it")))
    });
}

/// The next sample's time in the show, or NaN until the synth has been told to play.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_position() -> f64 {
    OUTPUT.with_borrow(|Output { synth, left_over, .. }| {
        let made = synth.as_ref().and_then(Synth::now).map_or(f64::NAN, |now| now as f64);
        (made - (left_over.len() + Synth::LATENCY) as f64) / f64::from(SAMPLE_RATE)
    })
}

/// Makes this many samples for each channel, and says where they are.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_render(count: usize) -> *const f32 {
    OUTPUT.with_borrow_mut(|Output { synth, left_over, channels }| {
        channels.resize(2 * count, 0.0);
        if let Some(synth) = synth {
            while left_over.len() < count {
                left_over.extend(synth.render());
            }
            for (index, sample) in left_over.drain(..count).enumerate() {
                (channels[index], channels[count + index]) = sample.into();
            }
        }
        channels.as_ptr()
    })
}
