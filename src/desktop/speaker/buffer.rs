//! How much sound a device is asked to hold.

use kira::backend::cpal::cpal::{BufferSize, SupportedBufferSize};

/// Enough to ride out a busy moment, and too little to be felt after a key.
const SECONDS: f32 = 0.054;
/// JACK behind ALSA takes only multiples of its own period, whatever range it reports.
const ROUND_SIZES: [u32; 6] = [1024, 2048, 4096, 8192, 512, 256];

/// What cpal makes of a fixed size.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// WASAPI takes any length, although cpal reports its 10 ms period as the only one.
    WholeBuffer,
    /// ALSA holds two of them.
    Period,
}

pub const HERE: Meaning = if cfg!(windows) { Meaning::WholeBuffer } else { Meaning::Period };

pub fn preferred(meaning: Meaning, rate: u32, supported: SupportedBufferSize) -> BufferSize {
    let period = (SECONDS / 2.0 * rate as f32) as u32 / 64 * 64;
    BufferSize::Fixed(match (meaning, supported) {
        (Meaning::WholeBuffer, _) => 2 * period,
        (Meaning::Period, SupportedBufferSize::Range { min, max }) => period.min(max).max(min),
        (Meaning::Period, SupportedBufferSize::Unknown) => period,
    })
}

/// What to offer a device that refuses. Its own choice comes last: JACK's is over five seconds.
pub fn others() -> impl Iterator<Item = BufferSize> {
    ROUND_SIZES.into_iter().map(BufferSize::Fixed).chain([BufferSize::Default])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_fifty_milliseconds_although_it_reports_ten() {
        let reported = SupportedBufferSize::Range { min: 480, max: 480 };
        assert_eq!(preferred(Meaning::WholeBuffer, 48_000, reported), BufferSize::Fixed(2560));
        assert_eq!(preferred(Meaning::Period, 48_000, reported), BufferSize::Fixed(480));
    }
}
