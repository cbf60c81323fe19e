//! `bench`: times the stages and the frames.

mod frames;
mod geometry;
mod gpu;
mod seeks;
mod sound;

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::live::hide_osc;
use super::run::RunArgs;
use super::values;
use crate::desktop::message;
use crate::desktop::window::Size;
use crate::draw::Quality;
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
    /// Time each scene on the GPU instead, pass by pass; needs a display
    #[arg(long, conflicts_with = "sound")]
    gpu: bool,
    /// Time the slowest seek into each scene instead
    #[arg(long, conflicts_with_all = ["sound", "gpu"])]
    seek: bool,
    /// The size of the picture for --gpu [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = values::size, requires = "gpu")]
    size: Option<Size>,
    /// Its quality [default: high]
    #[arg(long, value_parser = values::quality(), requires = "gpu")]
    quality: Option<Quality>,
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
    if args.seek {
        return print(&seeks::measure(&args.run)?, args.json);
    }
    if args.gpu {
        let size = args.size.unwrap_or(Size::new(1920, 1080));
        let figures = gpu::measure(&args.run, size, args.quality.unwrap_or(Quality::High))?;
        return print(&figures, args.json);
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
