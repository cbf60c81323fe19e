//! `simulate`: the run with no window or sound.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::run::RunArgs;
use crate::desktop::{interrupt, message};
use crate::time::TICKS_PER_SECOND;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<()> {
    let _deferral = interrupt::defer();
    let mut run = args.run.stage()?;
    run.houses = Some(args.run.houses.for_simulate());
    args.run.seek_start(&mut run)?;
    args.run.houses.note_launch(run.show.options().seed);
    let mut metronome = args.run.live.uses_osc().then(Metronome::start);
    while !run.is_over() && !interrupt::is_pending() {
        run.tick(Vec::new());
        metronome.iter_mut().for_each(Metronome::wait_for_next_tick);
    }
    let report = run.finish();
    // After a hang-up there is no terminal to print to, and the file is all the more wanted.
    let printed = message::result(serde_json::to_string_pretty(&report)?);
    args.run.write_report(&report).and(printed)
}

/// Holds a run with no window to real time, so that other programs can keep up with it.
struct Metronome(Instant);

impl Metronome {
    fn start() -> Self {
        Self(Instant::now())
    }

    fn wait_for_next_tick(&mut self) {
        self.0 += Duration::from_secs(1) / TICKS_PER_SECOND as u32;
        std::thread::sleep(self.0.saturating_duration_since(Instant::now()));
    }
}
