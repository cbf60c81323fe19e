//! `browse`: the street, and the films that can be played from it.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, bail};
use serde::Serialize;

use super::folder::SaveArgs;
use super::outputs;
use super::screen::ScreenArgs;
use crate::app::{App, StreetReport};
use crate::desktop::window::{self, FrameReport};
use crate::desktop::{interrupt, output};

const KEYS: &str = "\
Keys: arrows, WASD or the wheel go from house to house; PageUp and PageDown go ten; Home is the
newest and End the oldest. Drag to orbit; right-drag, + and - zoom; Space meets the dog.
/ finds a dog or a seed. E exports the house, P takes a photo, Enter plays its seed again.";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = KEYS)]
pub struct Args {
    /// Where exports and photos go [default: the current folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write how soon the street was on screen, and its frame times, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    houses: SaveArgs,
    #[command(flatten)]
    screen: ScreenArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    street: StreetReport,
    frames: FrameReport,
}

pub fn run(Args { out, report, houses, screen }: Args) -> Result<()> {
    if let Some(out) = out.as_ref().filter(|out| !out.is_dir()) {
        bail!("--out: there is no folder {}; make it first", out.display());
    }
    outputs::check(&[("--report", report.as_deref())], &[], &houses.folder.store())?;
    let _deferral = interrupt::defer();
    window::check_display()?;
    let desktop = houses.desktop().exporting_to(out.unwrap_or_default());
    let (app, frames) =
        window::open(screen.settings(), App::browse(Rc::new(desktop), screen.mute), None)?;
    let figures = Report { street: app.street_report(), frames };
    report.map_or(Ok(()), |path| output::write_json(&path, &figures))
}
