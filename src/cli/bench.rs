//! `bench`: times the stages and the frames.

mod frames;
mod geometry;
mod sound;

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::live::hide_osc;
use super::run::RunArgs;
use crate::desktop::message;
use crate::grid::Maze;
use crate::seed::Seed;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_args(hide_osc))]
pub struct Args {
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Time the synth instead
    #[arg(long)]
    sound: bool,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    geometry: geometry::Figures,
    /// None for a plan, of which only the geometry is timed.
    #[serde(flatten)]
    frames: Option<frames::Figures>,
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.frames.iter().try_for_each(|frames| writeln!(out, "{frames}\n"))?;
        self.geometry.fmt(out)
    }
}

pub fn run(args: Args) -> Result<()> {
    args.run.check_that_it_ends()?;
    if args.sound {
        return print(&sound::measure(&args.run)?, args.json);
    }
    let (frames, grid) = match args.run.plan.exact()? {
        Some(plan) => (None, plan),
        None => {
            let frames = frames::measure(&args.run)?;
            let maze = Maze::generate(Seed(frames.seed), None);
            (Some(frames), maze.grid)
        }
    };
    print(&Figures { geometry: geometry::measure(&grid), frames }, args.json)
}

fn print(figures: &(impl Serialize + fmt::Display), json: bool) -> Result<()> {
    if json {
        return message::result(serde_json::to_string_pretty(figures)?);
    }
    message::result(figures)
}
