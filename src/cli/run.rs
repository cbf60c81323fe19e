//! The options of every command that plays the film, and the [`Run`] that they ask for.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use super::folder::SaveArgs;
use super::live::LiveArgs;
use super::outputs::{self, Named};
use super::party::PartyArgs;
use super::plan::PlanArgs;
use super::{Usage, values};
use crate::app::Run;
use crate::desktop::{interrupt, message, output};
use crate::input::Speed;
use crate::seed::Seed;
use crate::show::Options;
use crate::storyboard::{SceneName, Storyboard, Wishes};
use crate::time::TICKS_PER_SECOND;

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
    /// Fit the whole story into a slot of 160 to 320 seconds [default: it takes 240]
    #[arg(long, value_name = "SECONDS", value_parser = values::length, allow_negative_numbers = true)]
    pub length: Option<f32>,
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
    #[command(flatten)]
    pub party: PartyArgs,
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
        let mut options = Options {
            speed: self.speed.unwrap_or_default(),
            scene: self.scene,
            looping: self.looping,
            length: self.length,
            plan: self.plan.fitted()?,
            set: self.set.iter().cloned().collect(),
            party: self.party.party()?,
            ..Options::new(Seed(0))
        };
        let wishes = options.tunables().map_err(|error| Usage(format!("--set: {error}")))?.film;
        let fresh = || values::fresh_seed(&self.houses.folder.store().recent_seeds(), &wishes);
        options.seed = self.seed.unwrap_or_else(fresh);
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

    /// Checks the options and stages the show at its first tick.
    pub fn stage(&self) -> Result<Run> {
        self.stage_to_capture(None, None)
    }

    /// The same, for a command that writes a file of its own, and may need the run to last until
    /// a tick.
    pub fn stage_to_capture(&self, file: Option<Named>, tick: Option<u64>) -> Result<Run> {
        let mut outputs = vec![self.live.output(), ("--report", self.report.as_deref())];
        outputs.extend(file);
        let inputs = [self.plan.input(), self.live.input()];
        outputs::check(&outputs, &inputs, &self.houses.folder.store())?;
        let (typed, tape) = (self.options()?, self.live.tape()?);
        let options = match tape.options() {
            Some(taped) => self.check_agreement(&typed, taped).map(|()| taped.clone())?,
            None => make_room(typed, tick.max(self.from.map(|from| from + 1))),
        };
        let live = self.live.connect(tape)?;
        let mut run = Run::new(options, Rc::new(self.houses.desktop()), Some(Box::new(live)))?;
        run.outside.is_clean = self.live.clean;
        run.end = self.to.unwrap_or(u64::MAX);
        Ok(run)
    }

    /// An option may repeat what the tape says, but not contradict it.
    fn check_agreement(&self, typed: &Options, taped: &Options) -> Result<()> {
        let clashes = [
            ("--seed", self.seed.is_some_and(|seed| seed != taped.seed)),
            ("--plan", typed.plan.is_some() && typed.plan != taped.plan),
            ("--speed", self.speed.is_some_and(|speed| speed != taped.speed)),
            ("--scene", typed.scene.is_some() && typed.scene != taped.scene),
            ("--length", typed.length.is_some() && typed.length != taped.length),
            ("--party or --greet", !typed.party.is_empty() && typed.party != taped.party),
            ("--loop", typed.looping && !taped.looping),
            ("--set", typed.set.iter().any(|(key, value)| taped.set.get(key) != Some(value))),
        ];
        match clashes.iter().find(|(_, clashes)| *clashes) {
            Some((option, _)) => {
                Err(Usage(format!("{option} differs from the tape; leave it out with --replay"))
                    .into())
            }
            None => Ok(()),
        }
    }

    /// Prints a seed that was not typed, and steps up to `--from`, unseen and unheard.
    pub fn seek_start(&self, run: &mut Run) -> Result<()> {
        if self.seed.is_none() {
            message::note(format_args!("seed {}", run.show.options().seed.0));
        }
        let Some(from) = self.from else { return Ok(()) };
        while run.show.tick() < from && !run.is_over() && !interrupt::is_pending() {
            run.seek(from.min(run.show.tick() + TICKS_PER_SECOND));
        }
        if run.has_run_out() {
            return Err(too_late(run, "--from"));
        }
        Ok(())
    }

    /// Writes the report, if `--report` asks for it.
    pub fn write_report(&self, report: &impl Serialize) -> Result<()> {
        self.report.as_ref().map_or(Ok(()), |path| output::write_json(path, report))
    }
}

/// A time that lies within a scene's usual length is good for any seed, even one that cuts the
/// scene shorter.
fn make_room(mut options: Options, tick: Option<u64>) -> Options {
    let (Some(scene), Some(tick), false) = (options.scene, tick, options.looping) else {
        return options;
    };
    let reaches = |options: &Options| {
        let wishes = options.tunables().map(|tunables| tunables.film).unwrap_or_default();
        tick <= Storyboard::new(options.seed, &wishes, options.length).scene(scene).length
    };
    if !reaches(&options) && !options.set.contains_key(Wishes::USUAL_TIMING.0) {
        let mut usual = options.clone();
        usual.use_usual_timing();
        if reaches(&usual) {
            message::note(format_args!(
                "this seed's {} is shorter, so it gets its usual length",
                scene.as_str()
            ));
            options = usual;
        }
    }
    options
}

/// The error for an option that names a time after the run's end.
pub fn too_late(run: &Run, option: &str) -> anyhow::Error {
    let seconds = run.show.report().seconds;
    Usage(format!("{option} is past the end: this run lasts {seconds:.2} seconds")).into()
}
