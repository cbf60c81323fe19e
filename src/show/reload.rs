//! Puts a film that is playing on edited data, at the same time in the same scene.
//!
//! An understudy stages the scene that is on and steps to where the show is, away from the frame
//! loop. Then it takes over, and the later scenes are staged while it plays.

use std::sync::Arc;

use super::{Round, Show};
use crate::assets::Edition;
use crate::cue::{Cue, Cues};
use crate::input::Speed;
use crate::storyboard::SceneName;
use crate::time::SceneTime;

/// A second show of one scene, which nobody sees or hears.
pub struct Understudy {
    show: Show,
    /// The clocks of the real show that it has caught up with.
    reached: SceneTime,
}

/// An edit or a seek can move the tick on which the house comes to rest to the other side of the
/// present. The world must still hear of it exactly once, because that is when it is saved.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum HouseCue {
    #[default]
    AsItComes,
    AlreadyGiven,
    Overdue,
}

impl Show {
    /// The data from which this round was staged.
    pub fn edition(&self) -> Edition {
        self.round.edition
    }

    /// The slow part of a reload, as work for a job. It reads the edition in which it is run.
    pub fn understudy(&self) -> impl FnOnce() -> Understudy + Send + use<> {
        let (options, jobs) = (Arc::clone(&self.options), Arc::clone(&self.jobs));
        let (seeds, scene) = (self.round.seeds.clone(), self.scene());
        let (speed, now) = (self.speed, self.now());
        let inherited = self.round.house.clone().filter(|_| scene == SceneName::Street);
        let take = self.context().take();
        move || {
            let tunables = options.tunables().unwrap_or_else(|error| panic!("--set: {error}"));
            let mut round =
                Round::stage_scene(scene, seeds, &options, &tunables.into(), &jobs, take);
            round.house = inherited;
            round.hand_on_house();
            let mut show = Show::starting(round, options);
            // An endless scene may have been on for hours, which would take minutes to step.
            let period =
                if show.round.is_endless() { show.round.on.plan().length } else { u64::MAX };
            show.step_unheard(now.script_ticks % period, speed);
            Understudy { show, reached: now }
        }
    }

    /// Goes on from the understudy's scene, unless the film has moved elsewhere meanwhile.
    pub fn hand_over(&mut self, Understudy { mut show, reached }: Understudy) {
        let same_scene = (show.context().seed, show.scene()) == (self.context().seed, self.scene());
        let script_gone = self.script_ticks.checked_sub(reached.script_ticks);
        let (true, Some(script_gone)) = (same_scene, script_gone) else { return };
        show.step_unheard(show.script_ticks + script_gone, self.speed);

        let was_given = match self.house_cue {
            HouseCue::AsItComes => self.round.house.is_some(),
            other => other == HouseCue::AlreadyGiven,
        };
        self.house_cue = match (was_given, show.round.house.is_some()) {
            (true, false) => HouseCue::AlreadyGiven,
            (false, true) => HouseCue::Overdue,
            _ => HouseCue::AsItComes,
        };
        (self.script_ticks, self.real_ticks) = (show.script_ticks, show.real_ticks);
        (self.round, self.tunables, self.next_round) = (show.round, show.tunables, None);
        self.desk.start_from(Arc::clone(&self.tunables));
        self.round.on.tune(&self.desk.tunables);
        self.round.stage_the_rest(&self.options);
    }

    /// Whether the later scenes are staged too. It never waits, and a fault in one is raised here.
    pub fn finish_reload(&mut self) -> bool {
        self.round.take_in_the_rest_if_ready()
    }

    /// Corrects the cues of one tick, which start at `first`.
    pub(super) fn cue_house_once(&mut self, cues: &mut Cues, first: usize) {
        let index = (first..cues.len()).find(|&index| cues[index] == Cue::HouseAtRest);
        match (self.house_cue, index) {
            (HouseCue::AlreadyGiven, Some(index)) => {
                cues.remove(index);
                self.keep_house();
            }
            // Somebody has gone back to see it again.
            (HouseCue::AsItComes, Some(index)) if self.round.house.is_some() => {
                cues.remove(index);
            }
            (HouseCue::Overdue, None) => cues.push(Cue::HouseAtRest),
            _ => return,
        }
        self.house_cue = HouseCue::AsItComes;
    }

    /// Steps the scene to a tick of its script, or to its last tick if it has grown shorter.
    pub(super) fn step_unheard(&mut self, script_ticks: u64, speed: Speed) {
        let last = if self.round.is_endless() { u64::MAX } else { self.round.on.plan().length - 1 };
        let (script_ticks, mut cues) = (script_ticks.min(last), Cues::new());
        while self.script_ticks < script_ticks {
            let would_overshoot = self.round.on.plan().abridgement.is_some()
                || script_ticks - self.script_ticks < speed.pace().into();
            self.speed = if would_overshoot { Speed::Normal } else { speed };
            cues.clear();
            self.step_scene(&[], &mut cues);
        }
        self.speed = speed;
    }
}

#[cfg(test)]
mod tests;
