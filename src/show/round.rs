//! One seed's film: the scene that is on, and those that wait their turn, already staged.

use std::collections::VecDeque;
use std::sync::Arc;

use super::options::Options;
use super::staged::Staged;
use crate::assets::Edition;
use crate::camera::View;
use crate::house::House;
use crate::jobs::{Job, Jobs};
use crate::music::Rhythm;
use crate::scenes::{self, SceneContext};
use crate::seed::Seed;
use crate::sets::worlds;
use crate::site::Site;
use crate::storyboard::{Choices, FIRST_WORLD, SceneName, Storyboard};
use crate::take::Take;
use crate::tunables::Tunables;

pub struct Round {
    pub context: SceneContext,
    pub on: Staged,
    /// The house, once it has come to rest: all the state that passes from one scene to another.
    pub house: Option<Arc<House>>,
    /// The latest seeds of this run, which end with this round's.
    pub seeds: Vec<Seed>,
    /// The data from which it was staged.
    pub edition: Edition,
    waiting: VecDeque<Staged>,
    /// The scenes after those, while they are being staged.
    later: Option<Job<VecDeque<Staged>>>,
    /// The scenes that the next jump lacks, while they are being staged.
    jumping: Option<Job<VecDeque<Staged>>>,
}

impl Round {
    /// The film of the last of `seeds`.
    pub fn stage(
        seeds: Vec<Seed>,
        options: &Options,
        tunables: &Arc<Tunables>,
        jobs: &Arc<dyn Jobs>,
    ) -> Self {
        let first = options.scene.unwrap_or(SceneName::ALL[0]);
        let mut names = programme(first, options);
        // The take is seconds of work, which the earlier scenes give it time for.
        let slow = names.iter().position(|&name| name == SceneName::Build).filter(|&at| at > 0);
        let later = names.split_off(slow.unwrap_or(names.len()));
        let mut round = Self::stage_scenes(names, seeds, options, tunables, jobs, None);
        round.stage_later(later);
        round
    }

    /// Only some of its scenes, with the first of them on. `take` may be one of the same seed.
    pub fn stage_scenes(
        names: Vec<SceneName>,
        seeds: Vec<Seed>,
        options: &Options,
        tunables: &Arc<Tunables>,
        jobs: &Arc<dyn Jobs>,
        take: Option<Arc<Take>>,
    ) -> Self {
        let (seed, first) = (seeds[seeds.len() - 1], names[0]);
        // A remote jump can lead from any looped scene to an endless one, under the same rhythm.
        let may_be_endless = options.is_endless(SceneName::Neurons);
        // Performers have set their lights for the first world, so the endless pieces keep to it.
        let wishes = &tunables.film;
        let wishes = if options.is_a_piece() { &wishes.or_in(FIRST_WORLD) } else { wishes };
        let storyboard = Arc::new(Storyboard::new(seed, wishes, options.length));
        let site = Arc::new(Site::new(&storyboard, options.plan.as_deref()));
        let context = SceneContext {
            seed,
            world: worlds::stage(&storyboard, &site),
            site,
            rhythm: if may_be_endless {
                Rhythm::endless(&storyboard)
            } else {
                Rhythm::new(&storyboard)
            },
            storyboard,
            tunables: Arc::clone(tunables),
            party: options.party.clone(),
            jobs: Arc::clone(jobs),
            endless: options.is_endless(first),
            last_take: Arc::new(take.into()),
        };
        Self::within(context, names, seeds)
    }

    /// Some scenes of a film whose site is there already.
    pub fn within(context: SceneContext, names: Vec<SceneName>, seeds: Vec<Seed>) -> Self {
        let mut waiting = stage_together(names, &context);
        let on = waiting.pop_front().expect("a programme has a first scene");
        Self {
            context,
            on,
            house: None,
            seeds,
            edition: Edition::current(),
            waiting,
            later: None,
            jumping: None,
        }
    }

    /// Starts on the scenes after the one that is on, for a round that was staged without them.
    pub fn stage_the_rest(&mut self, options: &Options) {
        self.stage_later(programme(self.on.name, options).split_off(1));
    }

    fn stage_later(&mut self, names: Vec<SceneName>) {
        let context = self.context.clone();
        self.later = (!names.is_empty())
            .then(|| Job::start(&*self.context.jobs, move || stage_together(names, &context)));
    }

    /// Says whether every scene is staged now.
    pub fn take_in_the_rest_if_ready(&mut self) -> bool {
        if self.later.as_ref().is_some_and(Job::is_done) {
            self.take_in_the_rest();
        }
        self.later.is_none()
    }

    pub fn take_in_the_rest(&mut self) {
        if let Some(staging) = self.later.take() {
            self.waiting.append(&mut staging.wait());
            self.preload_house();
        }
    }

    /// The seeds to stage the next round from. They follow from this run's own, and nothing else.
    pub fn next_seeds(&self) -> Vec<Seed> {
        let (chance, wishes) = (self.context.seed.child("next round"), &self.context.tunables.film);
        Choices::remember(&self.seeds, Choices::fresh_seed(chance, &self.seeds, wishes))
    }

    pub fn is_endless(&self) -> bool {
        self.context.endless
    }

    pub fn is_on_last_scene(&self) -> bool {
        self.waiting.is_empty() && self.later.is_none()
    }

    /// Goes on to the next scene in the film, from the view that this one ends on.
    pub fn advance(&mut self, last_view: View) {
        if self.waiting.is_empty() {
            self.take_in_the_rest();
        }
        self.on = self.waiting.pop_front().expect("another scene is waiting");
        if self.on.plan().flows_in {
            self.on.director.iter_mut().for_each(|director| director.flow_from(last_view));
        }
        self.hand_on_house();
    }

    pub fn is_ready_to_advance(&self) -> bool {
        !self.waiting.is_empty() || !self.is_staging()
    }

    pub fn is_staging(&self) -> bool {
        self.later.as_ref().is_some_and(Job::is_under_way)
    }

    /// Starts staging for a jump that must come next, and says whether it could go at once.
    pub fn is_ready_to_jump(&mut self, target: SceneName, options: &Options) -> bool {
        if self.is_staging() {
            return false;
        }
        let staging = self.stage_for_jump(target, options);
        !self.jumping.insert(staging).is_under_way()
    }

    fn stage_for_jump(&mut self, target: SceneName, options: &Options) -> Job<VecDeque<Staged>> {
        self.take_in_the_rest();
        self.jumping.take().unwrap_or_else(|| {
            let mut lacking = programme(target, options);
            lacking.retain(|&name| self.waiting.iter().all(|staged| staged.name != name));
            let context =
                SceneContext { endless: options.is_endless(target), ..self.context.clone() };
            Job::start(&*self.context.jobs, move || stage_together(lacking, &context))
        })
    }

    /// Starts any scene from its beginning. Those that have been played are staged afresh.
    pub fn jump(&mut self, target: SceneName, options: &Options) {
        let mut staged = self.stage_for_jump(target, options).wait();
        self.context.endless = options.is_endless(target);
        let wanted = programme(target, options);
        self.waiting.retain(|staged| wanted.contains(&staged.name));
        staged.append(&mut self.waiting);
        self.on = staged.pop_front().expect("a programme has a first scene");
        self.waiting = staged;
        self.house.take_if(|_| target != SceneName::Street);
        self.hand_on_house();
    }

    /// Goes on from a scene that is under way. What it lacks after that is staged meanwhile.
    pub fn take_over(&mut self, scene: Staged, options: &Options) {
        if std::mem::replace(&mut self.on, scene).name == self.on.name {
            return;
        }
        let wanted = programme(self.on.name, options).split_off(1);
        let (mut spare, earlier) = (std::mem::take(&mut self.waiting), self.later.take());
        let (context, has_more) = (self.context.clone(), !wanted.is_empty());
        let stage = move || {
            spare.extend(earlier.into_iter().flat_map(Job::wait));
            spare.retain(|staged| wanted.contains(&staged.name));
            let is_lacking = |name: &SceneName| spare.iter().all(|staged| staged.name != *name);
            let mut all = stage_together(wanted.into_iter().filter(is_lacking).collect(), &context);
            all.append(&mut spare);
            all
        };
        self.later = has_more.then(|| Job::start(&*self.context.jobs, stage));
    }

    /// Keeps the house that the scene has just finished.
    pub fn keep_house(&mut self, house: Arc<House>) {
        self.house = Some(house);
        self.preload_house();
    }

    fn preload_house(&mut self) {
        if let Some(house) = &self.house {
            self.waiting.iter_mut().for_each(|staged| staged.scene.preload_house(house));
        }
    }

    pub fn hand_on_house(&mut self) {
        if let Some(house) = &self.house {
            self.on.scene.inherit(Arc::clone(house));
        }
    }
}

/// The scenes to play, starting with `first`.
pub fn programme(first: SceneName, options: &Options) -> Vec<SceneName> {
    let rest = SceneName::ALL.iter().copied().skip_while(|&scene| scene != first);
    rest.take(if options.scene.is_some() { 1 } else { usize::MAX }).collect()
}

/// Scenes share nothing that changes, so each is staged as a job of its own.
fn stage_together(names: Vec<SceneName>, context: &SceneContext) -> VecDeque<Staged> {
    let start = |name| {
        let own = context.clone();
        Job::start(&*context.jobs, move || Staged::new(name, scenes::stage(name, &own), &own))
    };
    let jobs: Vec<_> = names.into_iter().map(start).collect();
    jobs.into_iter().map(Job::wait).collect()
}
