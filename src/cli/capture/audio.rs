//! `capture --audio`: the soundtrack as a WAV file. It needs no display and no sound device.

use std::path::Path;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Args, check_kind};
use crate::cli::Usage;
use crate::desktop::output;
use crate::desktop::soundtrack::Soundtrack;
use crate::time::{SAMPLE_RATE, TICKS_PER_SECOND};

const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A WAV file holds at most 4 GiB.
const LONGEST_HOURS: u64 = 6;

pub fn capture(args: &Args, path: &Path) -> Result<()> {
    check_kind(path, &["wav"])?;
    let ticks = args.run.to.unwrap_or(0).saturating_sub(args.run.from.unwrap_or(0));
    if args.run.looping && ticks > LONGEST_HOURS * 3600 * TICKS_PER_SECOND {
        let advice = format!("--to: a WAV file holds {LONGEST_HOURS} hours; capture it in parts");
        return Err(Usage(advice).into());
    }
    let mut run = args.run.stage_to_capture(Some(("--audio", Some(path))), None)?;
    args.run.seek_start(&mut run)?;
    output::write_slowly(path, |out| {
        let (mut wav, mut soundtrack) = (WavWriter::new(out, FORMAT)?, Soundtrack::new());
        while !run.is_over() {
            run.tick(Vec::new());
            let samples = soundtrack.hear(&run.show, run.cues(), run.ticks_left());
            let mut writer = wav.get_i16_writer(samples.as_flattened().len() as u32);
            for value in samples.as_flattened() {
                writer.write_sample((value * f32::from(i16::MAX)).round() as i16);
            }
            writer.flush()?;
        }
        Ok(wav.finalize()?)
    })?;
    args.run.write_report(&run.finish())
}
