//! One seed's film: the scene that is on, and those that wait their turn, already staged.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Options, typeable_seed};
use crate::house::House;
use crate::jobs::{Job, Jobs};
use crate::music::Rhythm;
use crate::scenes::{self, Scene, SceneContext};
use crate::seed::Seed;
use crate::site::Site;
use crate::timeline::{SceneName, slots};
use crate::tunables::Tunables;

type Staged = (SceneName, Box<dyn Scene>);

pub struct Round {
    pub context: SceneContext,
    pub name: SceneName,
    pub scene: Box<dyn Scene>,
    /// The house, once it has come to rest: all that passes from one scene to another.
    pub house: Option<Arc<House>>,
    waiting: VecDeque<Staged>,
}

impl Round {
    pub fn stage(
        seed: Seed,
        options: &Options,
        tunables: &Arc<Tunables>,
        jobs: &Arc<dyn Jobs>,
    ) -> Self {
        let first = options.scene.unwrap_or(slots()[0].scene);
        // A remote jump can lead from any looped scene to an endless one, under the same rhythm.
        let may_be_endless = options.is_endless(SceneName::Neurons);
        let context = SceneContext {
            seed,
            site: Arc::new(Site::new(seed, options.plan.as_deref())),
            rhythm: if may_be_endless { Rhythm::endless(seed) } else { Rhythm::new(seed) },
            tunables: Arc::clone(tunables),
            jobs: Arc::clone(jobs),
            endless: options.is_endless(first),
        };
        let mut waiting = stage_together(programme(first, options), &context);
        let (name, scene) = waiting.pop_front().expect("a programme has a first scene");
        Self { context, name, scene, house: None, waiting }
    }

    pub fn next_seed(&self) -> Seed {
        typeable_seed(self.context.seed.child("next round").0)
    }

    pub fn is_endless(&self) -> bool {
        self.context.endless
    }

    pub fn is_on_last_scene(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Goes on to the next scene in the film.
    pub fn advance(&mut self) {
        (self.name, self.scene) = self.waiting.pop_front().expect("another scene is waiting");
        self.hand_on_house();
    }

    /// Starts any scene from its beginning. Those that have been played are staged afresh.
    pub fn jump(&mut self, target: SceneName, options: &Options) {
        self.context.endless = options.is_endless(target);
        let mut wanted = programme(target, options);
        self.waiting.retain(|(name, _)| wanted.contains(name));
        wanted.truncate(wanted.len() - self.waiting.len());
        let mut staged = stage_together(wanted, &self.context);
        staged.append(&mut self.waiting);
        (self.name, self.scene) = staged.pop_front().expect("a programme has a first scene");
        self.waiting = staged;
        self.house.take_if(|_| target != SceneName::Street);
        self.hand_on_house();
    }

    /// Keeps the house that the scene has just finished.
    pub fn keep_house(&mut self) {
        self.house = self.scene.house();
        if let Some(house) = &self.house {
            self.waiting.iter_mut().for_each(|(_, scene)| scene.preload_house(house));
        }
    }

    fn hand_on_house(&mut self) {
        if let Some(house) = &self.house {
            self.scene.inherit(Arc::clone(house));
        }
    }
}

/// The scenes to play, starting with `first`.
fn programme(first: SceneName, options: &Options) -> Vec<SceneName> {
    let rest = slots().iter().map(|slot| slot.scene).skip_while(|&scene| scene != first);
    rest.take(if options.scene.is_some() { 1 } else { usize::MAX }).collect()
}

/// Scenes share nothing that changes, so each is staged as a job of its own.
fn stage_together(names: Vec<SceneName>, context: &SceneContext) -> VecDeque<Staged> {
    let start = |name| {
        let own = context.clone();
        Job::start(&*context.jobs, move || (name, scenes::stage(name, &own)))
    };
    let jobs: Vec<_> = names.into_iter().map(start).collect();
    jobs.into_iter().map(Job::wait).collect()
}
