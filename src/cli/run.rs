//! A show wired to the world. Every command that plays the film is a loop around one [`Run`].

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::houses::{Estate, SaveArgs};
use super::live::{Live, LiveArgs};
use super::plan::PlanArgs;
use super::{Usage, values};
use crate::cue::{Cue, Cues};
use crate::desktop::socket::Counts;
use crate::desktop::threads::Threads;
use crate::desktop::window::FrameReport;
use crate::desktop::{memory, message, output};
use crate::draw::{DrawList, Quality};
use crate::input::{Input, Speed};
use crate::scenes::Outside;
use crate::seed::Seed;
use crate::show::{self, Options, Show};
use crate::timeline::SceneName;

/// Which film, and which part of it.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "The film")]
pub struct RunArgs {
    /// The film to play: any number up to 2^64 - 1 [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// The speed at the start; skips the prompt
    #[arg(long, value_parser = values::speed())]
    pub speed: Option<Speed>,
    /// Only this scene
    #[arg(long, value_name = "NAME", value_parser = values::scene())]
    pub scene: Option<SceneName>,
    /// Start this many seconds into the run, or into --scene
    #[arg(long, value_name = "SECONDS", value_parser = values::ticks, allow_negative_numbers = true)]
    pub from: Option<u64>,
    /// Stop this many seconds into the run, or into --scene
    #[arg(long, value_name = "SECONDS", value_parser = values::ticks, allow_negative_numbers = true)]
    pub to: Option<u64>,
    /// Go on until Esc or --to, with a new seed each round
    #[arg(long = "loop")]
    pub looping: bool,
    #[command(flatten)]
    pub plan: PlanArgs,
    /// Override a tunable, such as neurons.count=5000; an unknown key lists the known ones
    #[arg(long, value_name = "KEY=VALUE", value_parser = values::assignment)]
    pub set: Vec<(String, String)>,
    /// Write the report, as JSON, when the run ends
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
    #[command(flatten)]
    pub houses: SaveArgs,
}

impl RunArgs {
    /// What decides the show's state. A fresh seed is drawn if none was given.
    pub fn options(&self) -> Result<Options> {
        let options = Options {
            speed: self.speed.unwrap_or_default(),
            scene: self.scene,
            looping: self.looping,
            plan: self.plan.fitted()?,
            set: self.set.iter().cloned().collect(),
            ..Options::new(self.seed.unwrap_or_else(values::fresh_seed))
        };
        options.tunables().map_err(|error| Usage(format!("--set: {error}")))?;
        if self.from.zip(self.to).is_some_and(|(from, to)| to <= from) {
            return Err(Usage("--to must be later than --from".into()).into());
        }
        Ok(options)
    }

    /// For commands that have nothing to show until the run is over.
    pub fn check_that_it_ends(&self) -> Result<()> {
        if self.looping && self.to.is_none() {
            return Err(Usage("--loop never ends: add --to".into()).into());
        }
        Ok(())
    }
}

pub struct Run {
    pub show: Show,
    pub outside: Outside,
    live: Live,
    /// Where houses go and come from. Until a command sets it, nowhere.
    pub estate: Estate,
    /// The latest tick's cues.
    cues: Cues,
    /// The tick of `--to`.
    end: u64,
    report_path: Option<PathBuf>,
}

/// The show's report, and what happened around it.
#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub show: show::Report,
    pub osc: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<FrameReport>,
}

impl Run {
    /// Checks the options and stages the show at its first tick.
    pub fn new(args: &RunArgs) -> Result<Self> {
        let (live, options) = Live::open(args)?;
        args.report.as_deref().map(output::check).transpose()?;
        Ok(Self {
            show: Show::new(options, Arc::new(Threads))?,
            outside: Outside { listening: live.is_listening(), ..Outside::default() },
            live,
            estate: Estate::default(),
            cues: Cues::new(),
            end: args.to.unwrap_or(u64::MAX),
            report_path: args.report.clone(),
        })
    }

    /// Prints a seed that was not typed, and steps up to `--from`, unseen and unheard.
    pub fn seek_start(&mut self, args: &RunArgs) -> Result<()> {
        if args.seed.is_none() {
            message::note(format_args!("seed {}", self.show.options().seed.0));
        }
        let Some(from) = args.from else { return Ok(()) };
        self.seek(from);
        if self.show.is_over() || self.live.has_run_out(self.show.tick()) {
            return Err(self.too_late("--from"));
        }
        Ok(())
    }

    /// The error for an option that names a time after the run's end.
    pub fn too_late(&self, option: &str) -> anyhow::Error {
        let seconds = self.show.report().seconds;
        Usage(format!("{option} is past the end: this run lasts {seconds:.2} seconds")).into()
    }

    /// Steps up to a tick with no live input, and sends nothing.
    pub fn seek(&mut self, tick: u64) {
        while self.show.tick() < tick && !self.is_over() {
            self.step(Vec::new());
        }
    }

    /// One tick in view of the world: live input goes in, and cues go out.
    pub fn tick(&mut self, keys: Vec<Input>) {
        self.step(self.live.gather(keys));
        self.live.send(&self.cues);
    }

    /// The latest tick's cues.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// What every tick does, whether it is sought past or played.
    fn step(&mut self, inputs: Vec<Input>) {
        self.cues.clear();
        let inputs = self.live.through_tape(&self.show, inputs);
        self.show.step(&inputs, &mut self.cues);
        self.estate.heed(&self.cues, &self.show);
        if self.cues.iter().any(|cue| matches!(cue, Cue::SceneStarted(_))) {
            memory::tidy_up();
        }
    }

    pub fn draw(&self, blend: f32, aspect: f32, quality: Quality) -> DrawList {
        let neighbourhood = self.estate.neighbourhood(&self.show);
        self.show.draw(blend, &Outside { neighbourhood, ..self.outside.clone() }, aspect, quality)
    }

    /// Real ticks until the run ends at its present pace, once the end is in sight.
    pub fn ticks_left(&self) -> u64 {
        self.end.saturating_sub(self.show.tick()).min(self.show.ticks_left().unwrap_or(u64::MAX))
    }

    pub fn is_over(&self) -> bool {
        self.show.is_over()
            || self.show.tick() >= self.end
            || self.live.has_run_out(self.show.tick())
    }

    pub fn report(&self) -> Report {
        Report {
            show: self.estate.with_file(self.show.report()),
            osc: self.live.counts(),
            frames: None,
        }
    }

    /// Writes the files that the end of a run calls for.
    pub fn finish(self) -> Result<()> {
        let report = self.report();
        self.finish_with(&report)
    }

    /// The same, for a command that has the report already or has added to it.
    pub fn finish_with(self, report: &Report) -> Result<()> {
        self.live.finish(self.show.tick());
        self.report_path.map_or(Ok(()), |path| output::write_json(&path, report))
    }
}
