//! What a run costs without a GPU, scene by scene, beside the budget for 60 frames a second.

use std::fmt;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use crate::app::Run;
use crate::cli::run::RunArgs;
use crate::desktop::{memory, threads};
use crate::draw::{Cost, Quality};
use crate::projector::Timings;
use crate::storyboard::SceneName;
use crate::time::TICKS_PER_SECOND;

const TICKS_PER_FRAME: u64 = TICKS_PER_SECOND / 60;
const ASPECT: f32 = 16.0 / 9.0;

#[derive(Serialize)]
pub struct Figures {
    pub seed: u64,
    /// Staging the first scene and building the first draw list.
    start_ms: f64,
    /// Playing time over the time that stepping alone takes.
    times_real_time: f64,
    /// Before any draw list but the first is built. Known on Linux only.
    peak_memory_mb: Option<f64>,
    scenes: Vec<SceneFigures>,
}

/// Times are of stepping and building the draw list at `high`. Counts are the worst frame's.
#[derive(Serialize)]
struct SceneFigures {
    name: SceneName,
    cpu_median_ms: f64,
    cpu_p99_ms: f64,
    /// The frame in which the scene comes on.
    cpu_first_ms: f64,
    draw_calls: usize,
    triangles: usize,
    triangles_low: usize,
}

pub fn measure(args: &RunArgs) -> Result<Figures> {
    let began = Instant::now();
    threads::prepare_fonts();
    let mut run = start(args)?;
    run.draw(0.0, ASPECT, Quality::High);
    let start_ms = began.elapsed().as_secs_f64() * 1e3;

    args.seek_start(&mut run)?;
    let (began, first_tick) = (Instant::now(), run.show.tick());
    run.seek(u64::MAX);
    let played = (run.show.tick() - first_tick) as f64 / TICKS_PER_SECOND as f64;
    let times_real_time = played / began.elapsed().as_secs_f64();
    let peak_memory_mb = memory::peak_mb();

    let seed = run.show.options().seed;
    args.write_report(&run.finish())?;

    // Drawing would have spoilt those figures, so the frames get a pass of their own.
    let again = RunArgs { seed: Some(seed), live: args.live.replay_only(), ..args.clone() };
    let mut run = start(&again)?;
    again.seek_start(&mut run)?;
    Ok(Figures { seed: seed.0, start_ms, times_real_time, peak_memory_mb, scenes: play(run) })
}

fn start(args: &RunArgs) -> Result<Run> {
    let mut run = args.stage()?;
    run.houses = Some(args.houses.for_capture());
    Ok(run)
}

fn play(mut run: Run) -> Vec<SceneFigures> {
    let mut scenes: Vec<(SceneFigures, Timings)> = Vec::new();
    while !run.is_over() {
        // This outruns the clock, by which a player's later scenes are staged in good time.
        while !run.show.is_ready_for(&[]) {
            thread::sleep(Duration::from_millis(1));
        }
        let began = Instant::now();
        run.seek(run.show.tick() + TICKS_PER_FRAME);
        let Cost { draw_calls, triangles } = run.draw(0.5, ASPECT, Quality::High).cost();
        let seconds = began.elapsed().as_secs_f32();

        let name = run.show.scene();
        let index = scenes.iter().position(|(scene, _)| scene.name == name).unwrap_or_else(|| {
            scenes.push((SceneFigures::new(name, seconds), Timings::default()));
            scenes.len() - 1
        });
        let (scene, timings) = &mut scenes[index];
        timings.add(seconds);
        scene.draw_calls = scene.draw_calls.max(draw_calls);
        scene.triangles = scene.triangles.max(triangles);
        let low = run.draw(0.5, ASPECT, Quality::Low).cost();
        scene.triangles_low = scene.triangles_low.max(low.triangles);
    }
    let timed = |(scene, timings): (SceneFigures, Timings)| SceneFigures {
        cpu_median_ms: timings.quantile_ms(0.5),
        cpu_p99_ms: timings.quantile_ms(0.99),
        ..scene
    };
    scenes.into_iter().map(timed).collect()
}

impl SceneFigures {
    fn new(name: SceneName, first_frame_seconds: f32) -> Self {
        Self {
            name,
            cpu_median_ms: 0.0,
            cpu_p99_ms: 0.0,
            cpu_first_ms: f64::from(first_frame_seconds) * 1e3,
            draw_calls: 0,
            triangles: 0,
            triangles_low: 0,
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Seed {}, at 60 frames a second, without a GPU", self.seed)?;
        let mut row = |name: &str, cells: [String; 6]| {
            writeln!(out, "{name:9}{}", cells.map(|cell| format!("{cell:>11}")).concat())
        };
        let headings = ["median ms", "p99 ms", "first ms", "calls", "triangles", "at low"];
        row("scene", headings.map(Into::into))?;
        for scene in &self.scenes {
            let [median, p99, first] = [scene.cpu_median_ms, scene.cpu_p99_ms, scene.cpu_first_ms]
                .map(|ms| format!("{ms:.2}"));
            let [calls, high, low] =
                [scene.draw_calls, scene.triangles, scene.triangles_low].map(|n| n.to_string());
            row(scene.name.as_str(), [median, p99, first, calls, high, low])?;
        }
        row("budget", ["", "4.17", "16.67", "250", "2000000", "150000"].map(Into::into))?;
        writeln!(out, "\nReady to draw after {:.0} ms (budget 1000)", self.start_ms)?;
        write!(out, "Simulates at {:.0}x real time (at least 20)", self.times_real_time)?;
        self.peak_memory_mb.iter().try_for_each(|mb| write!(out, " in {mb:.0} MB (budget 300)"))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Bench {
        #[command(flatten)]
        run: RunArgs,
    }

    #[test]
    fn the_second_pass_leaves_the_first_one_s_tape_whole() {
        let folder = tempfile::tempdir().unwrap();
        let tape = folder.path().join("bench.tape");
        let words = "bench --seed 1 --scene title --to 0.1 --record".split(' ');
        measure(&Bench::parse_from(words.chain(tape.to_str())).run).unwrap();
        let tape = std::fs::read_to_string(tape).unwrap();
        assert_eq!(tape.lines().last(), Some(r#"{"tick":12,"end":true}"#));
    }
}
