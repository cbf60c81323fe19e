//! One file a scene: what happens when, and where the camera is.

mod analyse;
mod build;
mod director;
mod fill;
mod limbs;
mod neurons;
mod select;
mod street;
mod title;
mod vantage;
mod walls;

use std::sync::Arc;

use crate::cue::Cues;
use crate::digest::Digest;
use crate::draw::{Camera, DrawList};
use crate::house::House;
use crate::house::neighbourhood::Neighbourhood;
use crate::input::Input;
use crate::jobs::Jobs;
use crate::music::Rhythm;
use crate::seed::Seed;
use crate::site::Site;
use crate::time::SceneTime;
use crate::timeline::SceneName;
use crate::tunables::Tunables;

/// All that a scene starts from. It never sees an earlier scene's leftovers.
#[derive(Clone)]
pub struct SceneContext {
    /// The run's seed. A scene draws from streams named after itself.
    pub seed: Seed,
    pub site: Arc<Site>,
    pub rhythm: Rhythm,
    pub tunables: Arc<Tunables>,
    pub jobs: Arc<dyn Jobs>,
    /// The scene never ends: it is a piece of its own.
    pub endless: bool,
}

/// What a picture may show that is not part of the show's state.
#[derive(Clone, Default)]
pub struct Outside {
    /// Somebody is at the keys, so prompts may show.
    pub prompts: bool,
    /// The speed has not been chosen yet.
    pub ask_speed: bool,
    /// A port is open for headsets and trackers.
    pub listening: bool,
    /// The houses of earlier runs, and today's date.
    pub neighbourhood: Arc<Neighbourhood>,
}

/// A scene's share of the report.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub neurons: Option<NeuronTally>,
    /// Nothing was still moving when the house was frozen.
    pub at_rest: bool,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct NeuronTally {
    pub count: usize,
    pub fired: u64,
}

pub trait Scene: Send {
    /// Advances the story by one script tick: 1, 3 or 8 times in each real tick.
    fn script(&mut self, _at: SceneTime, _cues: &mut Cues) {}

    /// Advances what keeps real time. Called once in each real tick, after the script.
    fn simulate(&mut self, _at: SceneTime, _inputs: &[Input], _cues: &mut Cues) {}

    /// Whether the script must stand still until something real is done. Never at normal pace.
    fn is_waiting(&self, _at: SceneTime) -> bool {
        false
    }

    /// Where the picture is seen from, and so where sounds are heard from.
    fn camera(&self, at: SceneTime) -> Camera;

    /// Fills a list whose camera and time are already set.
    fn draw(&self, at: SceneTime, outside: &Outside, list: &mut DrawList);

    /// Hashes whatever the scene has simulated.
    fn digest(&self, _digest: &mut Digest) {}

    fn tally(&self, _tally: &mut Tally) {}

    /// The finished house, from the tick on which this scene cues `HouseAtRest`.
    fn house(&self) -> Option<Arc<House>> {
        None
    }

    /// Hears of the finished house while waiting its turn. This may only prepare its pictures.
    fn preload_house(&mut self, _house: &Arc<House>) {}

    /// Takes the house that an earlier scene of this round finished, before the first tick.
    fn inherit(&mut self, _house: Arc<House>) {}
}

/// A scene at its first tick.
pub fn stage(name: SceneName, context: &SceneContext) -> Box<dyn Scene> {
    match name {
        SceneName::Title => Box::new(title::Title::new(context)),
        SceneName::Neurons => Box::new(neurons::Neurons::new(context)),
        SceneName::Walls => Box::new(walls::Walls::new(context)),
        SceneName::Fill => Box::new(fill::Fill::new(context)),
        SceneName::Select => Box::new(select::Select::new(context)),
        SceneName::Limbs => Box::new(limbs::Limbs::new(context)),
        SceneName::Analyse => Box::new(analyse::Analyse::new(context)),
        SceneName::Build => Box::new(build::Build::new(context)),
        SceneName::Street => Box::new(street::Street::new(context)),
    }
}
