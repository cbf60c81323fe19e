//! `play`: the run in a window, in real time, with somebody at the keys or nobody.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::run::RunArgs;
use super::screen::ScreenArgs;
use crate::app::{self, App, Player, PlayerConfig};
use crate::desktop::data::Reloader;
use crate::desktop::window::{self, FrameReport, Settings};
use crate::desktop::{interrupt, threads};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// For the big screen: from black to black, with no prompts, counter or cursor
    #[arg(long)]
    compo: bool,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    run: app::Report,
    frames: FrameReport,
}

pub fn run(args: Args, data: Option<PathBuf>) -> Result<()> {
    let _deferral = interrupt::defer();
    threads::prepare_fonts();
    let mut run = args.run.stage()?;
    window::check_display()?;
    run.houses = Some(run.platform.open_houses());
    args.run.seek_start(&mut run)?;
    args.run.houses.note_launch(run.show.options().seed);

    let config = PlayerConfig {
        compo: args.compo,
        mute: args.screen.mute,
        ask_speed: args.run.speed.is_none(),
    };
    let settings = Settings { compo: args.compo, ..args.screen.settings() };
    let reloader = data.map(Reloader::start).transpose()?;
    let (app, frames) = window::open(settings, App::play(Player::new(run, config)), reloader)?;
    let run = app.into_film().expect("the app keeps its film").stop();
    args.run.write_report(&Report { run: run.finish(), frames })
}
