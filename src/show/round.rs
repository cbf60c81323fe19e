//! One seed's film: the scene that is on, and those that wait their turn.

use std::collections::VecDeque;
use std::sync::Arc;

use super::options::Options;
use super::staged::Staged;
use super::waiting::Waiting;
use crate::assets::Edition;
use crate::camera::View;
use crate::house::House;
use crate::jobs::Jobs;
use crate::music::Rhythm;
use crate::scenes::SceneContext;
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
    waiting: VecDeque<Waiting>,
    /// The target of the next jump, if it is not among those.
    jumping: Option<Waiting>,
}

impl Round {
    /// The film of the last of `seeds`. Only its first scene is waited for.
    pub fn stage(
        seeds: Vec<Seed>,
        options: &Options,
        tunables: &Arc<Tunables>,
        jobs: &Arc<dyn Jobs>,
    ) -> Self {
        let first = options.scene.unwrap_or(SceneName::ALL[0]);
        let mut round = Self::stage_scene(first, seeds, options, tunables, jobs, None);
        round.stage_the_rest(options);
        // Data from a folder may be at fault, which is better said at once. The take is too slow.
        if !round.edition.is(Edition::embedded()) {
            round.take_in(|scene| scene.name().is_imagined());
        }
        round
    }

    /// Only one of its scenes. `take` may be one of the same seed.
    pub fn stage_scene(
        first: SceneName,
        seeds: Vec<Seed>,
        options: &Options,
        tunables: &Arc<Tunables>,
        jobs: &Arc<dyn Jobs>,
        take: Option<Arc<Take>>,
    ) -> Self {
        let seed = seeds[seeds.len() - 1];
        // A remote jump can lead from any looped scene to an endless one, under the same rhythm.
        let may_be_endless = options.is_endless(SceneName::Neurons);
        // Performers have set their lights for the first world, so the endless pieces keep to it.
        let wishes = &tunables.film;
        let wishes = if options.is_a_piece() { &wishes.or_in(FIRST_WORLD) } else { wishes };
        let storyboard = Arc::new(Storyboard::new(seed, wishes, options.length));
        let site = Arc::new(Site::new(&storyboard, options.plan.as_deref()));
        let context = SceneContext {
            seed,
            world: worlds::stage(&storyboard, &site, jobs),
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
        Self::within(context, vec![first], seeds)
    }

    /// Some scenes of a film whose site is there already.
    pub fn within(context: SceneContext, names: Vec<SceneName>, seeds: Vec<Seed>) -> Self {
        let mut waiting: VecDeque<_> =
            names.into_iter().map(|name| Waiting::start(name, &context)).collect();
        let on = waiting.pop_front().expect("a programme has a first scene").wait();
        Self {
            context,
            on,
            house: None,
            seeds,
            edition: Edition::current(),
            waiting,
            jumping: None,
        }
    }

    /// Lines up the scenes after the one that is on, and starts on those that it lacks.
    pub fn stage_the_rest(&mut self, options: &Options) {
        let rest = programme(self.on.name, options).split_off(1);
        let line_up =
            |name| self.pull_out(name).unwrap_or_else(|| Waiting::start(name, &self.context));
        self.waiting = rest.into_iter().map(line_up).collect();
    }

    fn pull_out(&mut self, name: SceneName) -> Option<Waiting> {
        self.waiting.remove(self.waiting.iter().position(|scene| scene.name() == name)?)
    }

    /// Says whether every scene is staged now. A fault in one is raised here.
    pub fn take_in_the_rest_if_ready(&mut self) -> bool {
        self.take_in(Waiting::is_done);
        self.waiting.iter().all(|scene| matches!(scene, Waiting::Staged(_)))
    }

    pub fn take_in_the_rest(&mut self) {
        self.take_in(|_| true);
    }

    fn take_in(&mut self, is_wanted: impl Fn(&Waiting) -> bool) {
        for place in 0..self.waiting.len() {
            let scene = &self.waiting[place];
            if matches!(scene, Waiting::Staging(..)) && is_wanted(scene) {
                let staged = self.waiting.remove(place).expect("it was just seen").wait();
                self.waiting.insert(place, Waiting::Staged(Box::new(staged)));
            }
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
        self.waiting.is_empty()
    }

    /// Goes on to the next scene in the film, from the view that this one ends on, or with a cut.
    pub fn advance(&mut self, last_view: Option<View>) {
        self.on = self.waiting.pop_front().expect("another scene is waiting").wait();
        if let Some(last_view) = last_view.filter(|_| self.on.plan().flows_in) {
            self.on.director.iter_mut().for_each(|director| director.flow_from(last_view));
        }
        self.hand_on_house();
    }

    pub fn is_ready_to_advance(&self) -> bool {
        !self.waiting.front().is_some_and(|scene| scene.is_under_way(&*self.context.jobs))
    }

    pub fn is_shooting_the_take(&self) -> bool {
        let build = self.waiting.iter().find(|scene| scene.name() == SceneName::Build);
        build.is_some_and(|scene| scene.is_under_way(&*self.context.jobs))
    }

    /// Starts staging for a jump that must come next, and says whether it could go at once.
    pub fn is_ready_to_jump(&mut self, target: SceneName, options: &Options) -> bool {
        if let Some(scene) = self.waiting.iter().find(|scene| scene.name() == target) {
            return !scene.is_under_way(&*self.context.jobs);
        }
        let staging = self.stage_for_jump(target, options);
        !self.jumping.insert(staging).is_under_way(&*self.context.jobs)
    }

    fn stage_for_jump(&mut self, target: SceneName, options: &Options) -> Waiting {
        self.jumping.take().or_else(|| self.pull_out(target)).unwrap_or_else(|| {
            let endless = options.is_endless(target);
            Waiting::start(target, &SceneContext { endless, ..self.context.clone() })
        })
    }

    /// Starts any scene from its beginning. Those that have been played are staged afresh.
    pub fn jump(&mut self, target: SceneName, options: &Options) {
        self.on = self.stage_for_jump(target, options).wait();
        self.context.endless = options.is_endless(target);
        self.stage_the_rest(options);
        self.house.take_if(|_| target != SceneName::Street);
        self.hand_on_house();
    }

    /// Goes on from a scene that is under way. What it lacks after that is staged meanwhile.
    pub fn take_over(&mut self, scene: Staged, options: &Options) {
        self.on = scene;
        self.stage_the_rest(options);
    }

    /// Keeps the house that the scene has just finished, and lets the later ones prepare for it.
    pub fn keep_house(&mut self, house: Arc<House>) {
        self.take_in(Waiting::is_done);
        for scene in &mut self.waiting {
            if let Waiting::Staged(staged) = scene {
                staged.scene.preload_house(&house);
            }
        }
        self.house = Some(house);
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
