//! `play`: the run in a window, in real time, with somebody at the keys or nobody.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::run::RunArgs;
use super::screen::ScreenArgs;
use crate::app::{self, App, Player, PlayerConfig};
use crate::desktop::data::Reloader;
use crate::desktop::window::{self, Settings};
use crate::desktop::{interrupt, threads};
use crate::projector::FrameReport;
use crate::time::TICKS_PER_SECOND;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// For the big screen: from black to black, with no prompts, counter or cursor
    #[arg(long)]
    compo: bool,
    /// Instead of the film, a picture and left and right tones for lining up, until Esc or --to
    #[arg(long, conflicts_with_all = ["report", "record", "replay", "osc_listen", "osc_send"])]
    test_card: bool,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

impl Args {
    /// Whoever has chosen a part, a pace or an audience has read of the keys, or wants none shown.
    fn is_plain(&self) -> bool {
        let RunArgs { speed, scene, from, looping, live, .. } = &self.run;
        let is_chosen = speed.is_some() || scene.is_some() || from.is_some() || *looping;
        !(self.compo || is_chosen || live.clean || live.uses_osc() || live.input().1.is_some())
    }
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
    if args.test_card {
        let volume = (!args.screen.mute).then_some(args.screen.volume);
        let lasts = args.run.to.map(|to| Duration::from_millis(to * 1000 / TICKS_PER_SECOND));
        return window::show_test_card(args.screen.settings(), volume, lasts);
    }
    let mut run = args.run.stage()?;
    run.platform = Rc::new(args.run.houses.desktop().at_volume(args.screen.volume));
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
    let mut player = Player::new(run, config);
    if args.is_plain() {
        player.introduce_keys();
    }
    let (app, frames) = window::open(settings, App::play(player), reloader)?;
    let run = app.into_film().expect("the app keeps its film").stop();
    args.run.write_report(&Report { run: run.finish(), frames })
}
