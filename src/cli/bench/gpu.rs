//! What each scene costs the GPU, pass by pass.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::app::Run;
use crate::cli::run::RunArgs;
use crate::desktop::window::{self, Driver, Size};
use crate::draw::{Pass, Quality};
use crate::render::Renderer;
use crate::storyboard::SceneName;
use crate::time::TICKS_PER_SECOND;

const TICKS_BETWEEN_FRAMES: u64 = 2 * TICKS_PER_SECOND;

#[derive(Serialize)]
pub struct Figures {
    #[serde(flatten)]
    driver: Driver,
    seed: u64,
    width: u32,
    height: u32,
    quality: &'static str,
    scenes: Vec<SceneFigures>,
}

#[derive(Serialize)]
struct SceneFigures {
    name: SceneName,
    /// How many were timed.
    frames: usize,
    mean_ms: f64,
    worst_ms: f64,
    /// Those that the scene takes, in order. They add up to `mean_ms`.
    passes: Vec<PassFigures>,
}

#[derive(Serialize)]
struct PassFigures {
    name: &'static str,
    mean_ms: f64,
}

/// One frame's passes. Several may share a name.
type Frame = Vec<(&'static str, Duration)>;

pub fn measure(args: &RunArgs, size: Size, quality: Quality) -> Result<Figures> {
    let mut run = args.stage()?;
    window::check_display()?;
    run.houses = Some(args.houses.for_capture());
    args.seek_start(&mut run)?;
    let (driver, frames, run) = window::offscreen(move |renderer| {
        Ok((Driver::current(), play(&mut run, renderer, size, quality), run))
    })?;
    let seed = run.show.options().seed.0;
    args.write_report(&run.finish())?;
    let scenes = SceneName::ALL.iter().filter_map(|&name| {
        let own = frames.iter().filter(|(scene, _)| *scene == name).map(|(_, frame)| frame);
        SceneFigures::of(name, &own.collect::<Vec<_>>())
    });
    let Size { width, height } = size;
    Ok(Figures { driver, seed, width, height, quality: quality.name(), scenes: scenes.collect() })
}

fn play(
    run: &mut Run,
    renderer: &mut Renderer,
    size: Size,
    quality: Quality,
) -> Vec<(SceneName, Frame)> {
    let mut frames = Vec::new();
    while !run.is_over() {
        let list = run.draw(0.5, size.aspect(), quality);
        frames.push((run.show.scene(), renderer.time_passes(&list, (size.width, size.height))));
        run.seek(run.show.tick() + TICKS_BETWEEN_FRAMES);
    }
    frames
}

/// In the order in which each first comes in a frame.
fn pass_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for pass in Pass::all() {
        if !names.contains(&pass.name) {
            names.push(pass.name);
        }
    }
    names
}

fn ms(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

impl SceneFigures {
    fn of(name: SceneName, frames: &[&Frame]) -> Option<Self> {
        let totals =
            frames.iter().map(|frame| frame.iter().map(|(_, time)| time).sum::<Duration>());
        let mean_ms = |total: Duration| ms(total / frames.len() as u32);
        let passes = pass_names().into_iter().filter_map(|name| {
            let own = frames.iter().copied().flatten().filter(|(pass, _)| *pass == name);
            let total = own.map(|&(_, time)| time).reduce(|sum, time| sum + time)?;
            Some(PassFigures { name, mean_ms: mean_ms(total) })
        });
        Some(Self {
            name,
            frames: frames.len(),
            worst_ms: ms(totals.clone().max()?),
            mean_ms: mean_ms(totals.sum()),
            passes: passes.collect(),
        })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { driver, seed, width, height, quality, scenes } = self;
        writeln!(out, "{}, OpenGL {}", driver.renderer, driver.opengl)?;
        writeln!(out, "Seed {seed} at {width}x{height}, {quality}: mean ms on the GPU\n")?;
        let mut row = |name: &str, cell: &dyn Fn(&SceneFigures) -> Option<String>| {
            let cells: Vec<_> = scenes.iter().map(cell).collect();
            if cells.iter().all(Option::is_none) {
                return Ok(());
            }
            let cells = cells.iter().map(|cell| format!("{:>9}", cell.as_deref().unwrap_or("-")));
            writeln!(out, "{name:15}{}", cells.collect::<String>())
        };
        row("pass", &|scene| Some(scene.name.as_str().into()))?;
        for name in pass_names() {
            row(name, &|scene| {
                let pass = scene.passes.iter().find(|pass| pass.name == name)?;
                Some(format!("{:.2}", pass.mean_ms))
            })?;
        }
        row("whole frame", &|scene| Some(format!("{:.2}", scene.mean_ms)))?;
        row("worst frame", &|scene| Some(format!("{:.2}", scene.worst_ms)))?;
        write!(out, "\nA screen at 60 Hz allows 16.67 ms")
    }
}
