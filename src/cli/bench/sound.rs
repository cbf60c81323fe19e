//! `bench --sound`: the share of one core that the synth takes, second by second.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::cli::run::RunArgs;
use crate::music::{BLOCK, Command, Conductor, Synth};
use crate::time::{SAMPLE_RATE, SAMPLES_PER_TICK, TICKS_PER_SECOND};

/// Each tick counts with the best of this many tries, which leaves out other programs' work.
const TRIES: usize = 3;
const BASELINE_VOICES: u32 = 64;
/// Keeps an endless run's figures small.
const LONGEST_RUN: usize = 3600 * TICKS_PER_SECOND as usize;

/// In percent of one core.
#[derive(Serialize)]
pub struct Figures {
    median_percent: f64,
    busiest_percent: f64,
    busiest_second: usize,
    /// Bare sine waves from `libm`, with no envelope, filter or effect.
    baseline_percent: f64,
}

pub fn measure(args: &RunArgs) -> Result<Figures> {
    let mut run = args.stage()?;
    args.seek_start(&mut run)?;
    let (mut conductor, mut ticks) = (Conductor::default(), Vec::new());
    while !run.is_over() && ticks.len() < LONGEST_RUN {
        let mut commands = Vec::new();
        run.tick(Vec::new());
        conductor.follow(&run.show.moment(), run.cues(), |command| commands.push(command));
        ticks.push(commands);
    }
    let mut best = vec![f64::MAX; ticks.len()];
    for _ in 0..TRIES {
        let mut synth = Synth::new();
        for (commands, best) in ticks.iter().zip(&mut best) {
            *best = best.min(percent_of_a_tick(|| play(&mut synth, commands)));
        }
    }
    let mean = |second: &[f64]| second.iter().sum::<f64>() / second.len() as f64;
    let mut seconds: Vec<_> =
        best.chunks(TICKS_PER_SECOND as usize).map(mean).enumerate().collect();
    seconds.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (busiest_second, busiest_percent) = seconds.last().copied().unwrap_or_default();
    let median_percent = seconds.get(seconds.len() / 2).map_or(0.0, |median| median.1);
    let baseline_percent = (0..100).map(|_| percent_of_a_tick(sines)).fold(f64::MAX, f64::min);
    args.write_report(&run.finish())?;
    Ok(Figures { median_percent, busiest_percent, busiest_second, baseline_percent })
}

fn percent_of_a_tick(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * TICKS_PER_SECOND as f64 * 100.0
}

fn play(synth: &mut Synth, commands: &[Command]) {
    commands.iter().for_each(|command| synth.obey(command.clone()));
    for _ in 0..SAMPLES_PER_TICK as usize / BLOCK {
        black_box(synth.render());
    }
}

fn sines() {
    for sample in 0..SAMPLES_PER_TICK {
        let turns =
            |voice| (black_box(sample as f32) * 110.0 * voice as f32 / SAMPLE_RATE as f32).fract();
        let wave = |voice| libm::sinf(std::f32::consts::TAU * turns(voice));
        black_box((1..=BASELINE_VOICES).map(wave).sum::<f32>());
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { median_percent, busiest_percent, busiest_second, baseline_percent } = self;
        writeln!(out, "synth, median second   {median_percent:5.1}% of one core")?;
        writeln!(out, "synth, busiest second  {busiest_percent:5.1}% (at {busiest_second} s)")?;
        write!(out, "{BASELINE_VOICES} bare sine waves     {baseline_percent:5.1}%")
    }
}
