//! The nine scenes. Each says what happens when, and offers subjects to the director. How it looks
//! is up to a set.

mod analyse;
mod build;
mod fill;
mod limbs;
mod neurons;
mod select;
mod street;
mod title;
mod trick;
mod walls;

use std::sync::{Arc, Mutex};

use crate::camera::{Location, Role, Sight, Subject, View};
use crate::cue::Cues;
use crate::digest::Digest;
use crate::draw::DrawList;
use crate::house::House;
use crate::house::format::Story;
use crate::house::neighbourhood::Neighbourhood;
use crate::input::Input;
use crate::jobs::Jobs;
use crate::music::Rhythm;
use crate::party::Party;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::world::{Ground, Level, World};
use crate::site::Site;
use crate::storyboard::{Caption, SceneName, Storyboard};
use crate::take::Take;
use crate::time::SceneTime;
use crate::tunables::Tunables;

/// All that a scene starts from. It never sees an earlier scene's leftovers.
#[derive(Clone)]
pub struct SceneContext {
    /// The film's seed. A scene draws from streams named after itself.
    pub seed: Seed,
    pub storyboard: Arc<Storyboard>,
    pub site: Arc<Site>,
    pub world: Arc<dyn World>,
    pub rhythm: Rhythm,
    pub tunables: Arc<Tunables>,
    pub party: Party,
    pub jobs: Arc<dyn Jobs>,
    /// The scene never ends: it is a piece of its own.
    pub endless: bool,
    /// Kept so that a jump or a reload need not shoot it again.
    pub last_take: Arc<Mutex<Option<Arc<Take>>>>,
}

impl SceneContext {
    /// The take, if it has been shot.
    pub fn take(&self) -> Option<Arc<Take>> {
        self.last_take.lock().expect("nothing can fail while it is held").clone()
    }
}

#[cfg(test)]
impl SceneContext {
    /// A seed's film in the first world.
    pub fn of(seed: u64) -> Self {
        Self::in_world(seed, crate::storyboard::FIRST_WORLD)
    }

    pub fn in_world(seed: u64, world: &'static str) -> Self {
        Self::wishing(seed, &crate::storyboard::Wishes::default().or_in(world))
    }

    pub fn wishing(seed: u64, wishes: &crate::storyboard::Wishes) -> Self {
        let storyboard = Arc::new(Storyboard::new(Seed(seed), wishes, None));
        let site = Arc::new(Site::new(&storyboard, None));
        let jobs: Arc<dyn Jobs> = Arc::new(crate::jobs::OnDemand);
        Self {
            seed: storyboard.seed,
            world: crate::sets::worlds::stage(&storyboard, &site, &jobs),
            site,
            rhythm: Rhythm::new(&storyboard),
            storyboard,
            tunables: Arc::default(),
            party: Party::default(),
            jobs,
            endless: false,
            last_take: Arc::default(),
        }
    }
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
    /// The address of a message that has come to it, and was of no use.
    pub stray: Option<String>,
    /// No type may lie over the picture.
    pub is_clean: bool,
    /// The tracker's frame is being lined up with the projection.
    pub is_lining_up: bool,
    /// The share of the picture's height that the player's bar takes, at its foot.
    pub bar: f32,
    /// Seconds for which the show has been kept waiting at its end, while the wind blows on.
    pub lingered: f32,
    /// The houses of earlier runs, and today's date.
    pub neighbourhood: Arc<Neighbourhood>,
}

/// What the director is showing. An endless piece has no shots, and so no role.
#[derive(Clone, Copy)]
pub struct OnScreen<'a> {
    pub view: View,
    pub role: Option<Role<'a>>,
}

/// A finished house, and what is known of it.
#[derive(Clone)]
pub struct Handover {
    pub house: Arc<House>,
    /// Nothing was still moving when it was frozen.
    pub at_rest: bool,
    pub story: Story,
}

/// A scene's share of the report.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub neurons: Option<NeuronTally>,
    pub build: Option<BuildTally>,
}

/// Its times are real ticks of the scene, for what has been reached so far.
#[derive(Clone, Debug)]
pub struct BuildTally {
    pub gags: Vec<(&'static str, u64)>,
    pub hit: Option<u64>,
    pub replay: Option<u64>,
    pub moved: usize,
    pub stands: bool,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct NeuronTally {
    pub count: usize,
    pub fired: u64,
}

pub trait Scene: Location + Send {
    /// What its set changes for the director.
    fn ground(&self) -> &dyn Ground {
        &Level
    }

    /// Hears what each shot will be about and where its camera will go, before the first tick.
    fn rehearse(&mut self, _shots: &[(Role, Vec<Sight>)]) {}

    /// Advances the story by one script tick: 1, 3 or 8 times in each real tick.
    fn script(&mut self, _at: SceneTime, _cues: &mut Cues) {}

    /// Advances what keeps real time. Called once in each real tick, after the script.
    fn simulate(&mut self, _at: SceneTime, _on: &OnScreen, _inputs: &[Input], _cues: &mut Cues) {}

    /// Takes up tunables that have changed since it was staged.
    fn tune(&mut self, _tunables: &Tunables) {}

    /// A line for the terminal, which changes only when the headset's state does.
    fn headset_status(&self, _outside: &Outside) -> Option<String> {
        None
    }

    /// How far a blow has knocked the picture, as a share of its height.
    fn jolt(&self, _at: SceneTime) -> f32 {
        0.0
    }

    /// The one view of a scene that can go on for ever.
    fn endless_view(&self, _at: SceneTime) -> Option<View> {
        None
    }

    /// A subject as the picture shows it, if that depends on the houses of earlier runs.
    fn subject_in(&self, _outside: &Outside, _role: Role, _at: SceneTime) -> Option<Subject> {
        None
    }

    /// A caption with its blanks filled in. None leaves it out.
    fn say(&self, caption: &Caption, _outside: &Outside) -> Option<Caption> {
        Some(caption.clone())
    }

    /// Hands what is happening to a set, which fills a list whose camera and time are already set.
    fn draw(&self, set: &SetContext, on: &OnScreen, outside: &Outside, list: &mut DrawList);

    /// Hashes whatever the scene has simulated.
    fn digest(&self, _digest: &mut Digest) {}

    fn tally(&self, _tally: &mut Tally) {}

    /// The finished house, from the tick on which this scene cues `HouseAtRest`.
    fn handover(&self) -> Option<Handover> {
        None
    }

    /// Hears of the finished house while waiting its turn. This may only prepare its pictures.
    fn preload_house(&mut self, _house: &Arc<House>) {}

    /// Takes the house that an earlier scene of this round finished, before the first tick.
    fn inherit(&mut self, _house: Arc<House>) {}
}

/// A scene at its first tick.
pub fn stage(name: SceneName, context: &SceneContext) -> Box<dyn Scene> {
    // Made now, it cannot hold up a frame.
    if name.is_imagined() && name != SceneName::Title {
        context.site.city();
    }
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
