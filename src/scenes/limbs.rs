//! Growing hands: sparks gather into dancers, and tendrils sprout from them, twitch, learn the
//! beat and flow. Some break free and swim. With a tracker, the dancers are real people.

mod guide;
mod subjects;

use self::subjects::Spotter;
use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::{View, endless};
use crate::creature::{Company, Life, TrackerFrame, Troupe};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::ramp;
use crate::digest::Digest;
use crate::draw::DrawList;
use crate::input::Input;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Dancing;
use crate::sets::world::{Ground, LimbsSet};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, TICK, Tempo};
use crate::tunables::Tunables;

/// Bodies are sent out 30 times a second.
const TICKS_BETWEEN_REPORTS: u64 = 4;
/// The age, in seconds of a dancer's own story, by which swimmers have broken free.
const SWIMMING_AGE: f32 = 15.5;
/// The film joins the dancers at this age, when there is something of them to see.
const FIRST_AGE: f32 = 1.5;

/// How the dancers' story is fitted to the storyboard. The endless stage does without.
#[derive(Clone, Copy)]
struct Film {
    /// Seconds of their story in a second of the script.
    haste: f32,
    /// When the tendrils have turned to the sky.
    reaching: f32,
}

pub struct Limbs {
    set: LimbsSet,
    seed: Seed,
    troupe: Troupe,
    film: Option<Film>,
    spotter: Spotter,
    tempo: Tempo,
    /// The real tick before which no further spike is heard.
    next_pluck: u64,
}

impl Limbs {
    pub fn new(context: &SceneContext) -> Self {
        let company = Company::of_world(context.storyboard.choices.world);
        let (seed, tempo) = (context.seed.child("limbs"), context.storyboard.tempo);
        let plan = context.storyboard.scene(SceneName::Limbs);
        let film = (!context.endless).then(|| Film {
            haste: (SWIMMING_AGE - FIRST_AGE) / plan.beat("swimming").start,
            reaching: plan.beat("reaching").start,
        });
        let mut troupe =
            Troupe::new(seed, &company, tempo, film.map(|_| plan.length), &context.tunables);
        if film.is_some() {
            troupe.step(SceneTime::at_normal_pace(0), FIRST_AGE, 0.0);
        }
        let set = context.world.limbs(&company);
        Self { set, seed, spotter: Spotter::new(&troupe), troupe, film, tempo, next_pluck: 0 }
    }

    /// Plucks a note for a spike that sets out, but no more than one in a sixteenth.
    fn pluck(&mut self, at: SceneTime, cues: &mut Cues) {
        let spiking = self.troupe.lives().filter_map(|life| Some((life, life.body.new_spike()?)));
        if at.real_ticks >= self.next_pluck
            && let Some((life, position)) =
                spiking.max_by_key(|(life, _)| self.seed.nth(at.real_ticks + u64::from(life.id)).0)
        {
            let step = (position.y * 2.0) as u8 + life.voice;
            cues.push(Cue::Sound {
                kind: SoundKind::LimbSpikes,
                position,
                strength: 0.35 + 0.5 * life.grown,
                step,
            });
            self.next_pluck = at.real_ticks + self.tempo.beat_ticks() / 4;
        }
    }

    fn report(&self, at: SceneTime, cues: &mut Cues) {
        let frame = self.troupe.frame();
        for Life { id, body, .. } in self.troupe.lives() {
            cues.extend(
                body.network
                    .fired()
                    .iter()
                    .map(|&node| Cue::Spike { body: *id, node: node as u32 }),
            );
            if at.real_ticks.is_multiple_of(TICKS_BETWEEN_REPORTS) {
                let points = body.tree.points.iter().map(|point| frame.to_tracker(point.position));
                cues.push(Cue::Body { id: *id, points: points.collect() });
            }
        }
    }
}

impl Scene for Limbs {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn simulate(&mut self, at: SceneTime, on: &OnScreen, inputs: &[Input], cues: &mut Cues) {
        for input in inputs {
            if let Input::Tracker(sighting) = input {
                self.troupe.hear(sighting, at);
            }
        }
        let longing = self.film.map_or(0.0, |film| ramp(at.script() - film.reaching, -2.0, 1.0));
        let story = at.pace as f32 * TICK * self.film.map_or(1.0, |film| film.haste);
        self.troupe.step(at, story, longing);
        self.spotter.watch(&self.troupe, on.role.is_some_and(|role| role.name == "swimmer"));
        self.pluck(at, cues);
        self.report(at, cues);
    }

    fn tune(&mut self, tunables: &Tunables) {
        self.troupe.tune(tunables);
    }

    fn endless_view(&self, _at: SceneTime) -> Option<View> {
        Some(endless::stage(TrackerFrame::MIDDLE, TrackerFrame::PICTURE))
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, outside: &Outside, list: &mut DrawList) {
        self.set.draw(set, &Dancing { troupe: &self.troupe, is_film: self.film.is_some() }, list);
        if outside.is_lining_up {
            guide::draw(&self.troupe, list);
        }
    }

    fn digest(&self, digest: &mut Digest) {
        self.troupe.digest(digest);
    }
}

#[cfg(test)]
mod tests;
