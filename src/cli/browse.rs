//! `browse`: the street, and the films that can be played from it.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, bail};
use serde::Serialize;

use super::folder::SaveArgs;
use super::outputs;
use super::play;
use super::screen::ScreenArgs;
use crate::app::{App, StreetReport};
use crate::desktop::{interrupt, output, window};
use crate::house::format::HouseId;
use crate::projector::FrameReport;

const KEYS: &str = "\
Keys: arrows, WASD or the wheel go from house to house; PageUp and PageDown go ten; Home is the
newest and End the oldest. Drag to orbit; right-drag, + and - zoom; Space meets the dog.
T throws its toy. / finds anything on a card, L opens the album, and C changes the place.
K stars the house, Delete removes it, and Z brings it back. E exports it and P takes a photo. Enter
plays its film again, and R only the build. Houses, dogs and the keys on the bar can be clicked.";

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

impl From<play::Args> for Args {
    fn from(play::Args { run, screen, .. }: play::Args) -> Self {
        Self { out: None, report: run.report, houses: run.houses, screen }
    }
}

/// It opens at the house `first`, or else at the newest.
pub fn run(Args { out, report, houses, screen }: Args, first: Option<HouseId>) -> Result<()> {
    if let Some(out) = out.as_ref().filter(|out| !out.is_dir()) {
        bail!("--out: there is no folder {}; make it first", out.display());
    }
    outputs::check(&[("--report", report.as_deref())], &[], &houses.folder.store())?;
    let _deferral = interrupt::defer();
    window::check_display()?;
    let desktop = houses.desktop().exporting_to(out.unwrap_or_default()).at_volume(screen.volume);
    let (app, frames) =
        window::open(screen.settings(), App::browse(Rc::new(desktop), screen.mute, first), None)?;
    let figures = Report { street: app.street_report(), frames };
    report.map_or(Ok(()), |path| output::write_json(&path, &figures))
}
