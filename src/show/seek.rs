//! Goes to any moment of the film.
//!
//! Scenes only run forwards, so a stand-in stages the scene afresh and steps to the moment, as a
//! job. Then the show takes its scene over. The house is announced once, however often it is passed.

use std::sync::Arc;

use super::reload::HouseCue;
use super::round::{Round, programme};
use super::{Options, Show};
use crate::cue::{Cue, Cues};
use crate::house::House;
use crate::input::Speed;
use crate::jobs::Job;
use crate::scenes::SceneContext;
use crate::storyboard::{SceneName, ScenePlan};
use crate::time::TICKS_PER_SECOND;

const LONGEST_STEP: u64 = Speed::Fastest.pace() as u64;

/// A way to move from one position to another.
#[derive(Clone, Copy)]
pub enum Leap {
    /// Of playing time, at the present speed.
    Seconds(i64),
    Scenes(isize),
    To(u64),
}

impl Show {
    /// The scenes that a seek can reach, in order. An endless piece has none.
    pub fn chapters(&self) -> Vec<&ScenePlan> {
        // A remote jump may have led away from the scene that was asked for.
        let first = self.options.scene.map_or(SceneName::ALL[0], |_| self.scene());
        let names = programme(first, &self.options).into_iter();
        let plans = names.map(|name| self.context().storyboard.scene(name));
        plans.filter(|_| !self.round.is_endless()).collect()
    }

    /// The chapter that holds a position, or is nearest to it.
    fn chapter_at(&self, position: u64) -> Option<&ScenePlan> {
        let chapters = self.chapters();
        chapters.iter().rfind(|plan| plan.start <= position).or(chapters.first()).copied()
    }

    /// Where a leap from a position lands. There is no scene after the last.
    pub fn landing(&self, from: u64, leap: Leap) -> Option<u64> {
        let (chapters, plan) = (self.chapters(), self.chapter_at(from)?);
        let position = match leap {
            Leap::Scenes(count) => {
                let index = chapters.iter().position(|other| other.name == plan.name)?;
                chapters.get(index.saturating_add_signed(count))?.start
            }
            Leap::To(position) => position,
            Leap::Seconds(seconds) => self.later(plan, from, seconds * TICKS_PER_SECOND as i64),
        };
        let plan = self.chapter_at(position)?;
        Some(position.clamp(plan.start, plan.start + plan.length - 1 - LONGEST_STEP))
    }

    /// Whether the next step may be the last of the film's last scene.
    pub fn is_ending(&self) -> bool {
        let is_last = self.scene() == SceneName::Street && self.ticks_left().is_some();
        is_last && self.script_ticks + LONGEST_STEP >= self.round.on.plan().length
    }

    /// The position after some real ticks. What a hurried scene leaves out takes no time.
    fn later(&self, plan: &ScenePlan, from: u64, ticks: i64) -> u64 {
        let hurried = |ticks: i64| ticks * i64::from(self.speed.pace());
        let Some((abridgement, share)) = plan.abridgement.as_ref().zip(self.share_kept()) else {
            return from.saturating_add_signed(hurried(ticks));
        };
        let left = |tick| abridgement.left(tick, share) as i64;
        match left(0) - left(from.saturating_sub(plan.start)) + ticks {
            shown @ ..=0 => plan.start.saturating_add_signed(hurried(shown)),
            shown if shown < left(0) => self.partway(plan, shown as f32 / left(0) as f32),
            _ => plan.start + plan.length,
        }
    }

    /// The house that this round will end with. It waits for the take.
    pub fn intended_house(&mut self) -> Option<Arc<House>> {
        self.round.take_in_the_rest();
        self.context().take().map(|take| Arc::clone(&take.house))
    }

    pub(super) fn is_ready_to_seek(&mut self, position: u64) -> bool {
        // Two jobs would each shoot the take.
        let needs_take = |plan: &ScenePlan| !plan.name.is_imagined();
        let lacks_take =
            self.chapter_at(position).is_some_and(needs_take) && self.context().take().is_none();
        if lacks_take && self.round.is_shooting_the_take() {
            return false;
        }
        self.seeker = self.seeker.take().or_else(|| self.send_stand_in(position));
        !self.seeker.as_ref().is_some_and(Job::is_under_way)
    }

    fn send_stand_in(&self, position: u64) -> Option<Job<Show>> {
        let plan = self.chapter_at(position)?;
        let (scene, script_ticks) = (plan.name, position.saturating_sub(plan.start));
        let (options, context) = (Arc::clone(&self.options), self.context().clone());
        let house = self.round.house.clone();
        let go = move || Self::stand_in(scene, script_ticks, house, context, options);
        Some(Job::start(&*self.jobs, go))
    }

    fn stand_in(
        scene: SceneName,
        script_ticks: u64,
        house: Option<Arc<House>>,
        context: SceneContext,
        options: Arc<Options>,
    ) -> Self {
        let needs_house = scene == SceneName::Street && house.is_none() && options.scene.is_none();
        let names = needs_house.then_some(SceneName::Build).into_iter().chain([scene]).collect();
        let mut round = Round::within(context, names, Vec::new());
        round.house = house;
        round.hand_on_house();
        let mut show = Self::starting(round, options);
        if needs_house {
            show.step_unheard(u64::MAX, Speed::Normal);
            show.move_on();
        }
        show.step_unheard(script_ticks, Speed::Normal);
        show
    }

    pub(super) fn seek(&mut self, position: u64, cues: &mut Cues) {
        let Some(seeker) = self.seeker.take().or_else(|| self.send_stand_in(position)) else {
            return;
        };
        let (stand_in, before) = (seeker.wait(), self.scene());
        self.leave_scene();
        (self.script_ticks, self.real_ticks) = (stand_in.script_ticks, stand_in.real_ticks);
        self.round.take_over(stand_in.round.on, &self.options);
        if let Some(handover) = stand_in.log.house {
            self.round.keep_house(Arc::clone(&handover.house));
            (self.log.house, self.house_cue) = (Some(handover), HouseCue::Overdue);
        }
        // A scene that is at its first tick announces itself.
        if self.scene() != before && self.real_ticks > 0 {
            cues.push(Cue::SceneStarted(self.scene()));
            self.log.note_scene(self.tick, &self.round.on, self.now());
        }
    }
}

#[cfg(test)]
mod tests;
