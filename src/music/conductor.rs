//! Follows the show tick by tick, and tells the synth what to play.
//!
//! The synth reads a score by itself, to the sample. The conductor only speaks when the show is
//! not where that score has got to: at a jump, a new round or a change of speed.

use std::sync::Arc;

use super::score::Score;
use super::sounds::{Backing, Sounds};
use super::synth::{Command, Exit};
use super::{Rhythm, jazz};
use crate::assets::Edition;
use crate::cue::Cue;
use crate::draw::Camera;
use crate::input::Speed;
use crate::seed::Seed;
use crate::storyboard::SceneName;
use crate::time::SAMPLES_PER_TICK;

/// Where the show is, after a step.
pub struct Moment<'a> {
    pub seed: Seed,
    pub rhythm: &'a Rhythm,
    pub scene: SceneName,
    pub script_ticks: u64,
    pub speed: Speed,
    /// No other scene follows this one.
    pub alone: bool,
    pub listener: Camera,
}

/// One round's jazz, and its sounds.
struct Round {
    seed: Seed,
    edition: Edition,
    set: Arc<Score>,
    tag: Arc<Score>,
    /// Where the set was when it was last heard.
    set_place: u64,
    sounds: Sounds,
}

impl Round {
    fn new(moment: &Moment) -> Self {
        let seed = moment.seed;
        let (set, tag) = (Arc::new(jazz::set(seed)), Arc::new(jazz::tag(seed)));
        Self {
            seed,
            edition: Edition::current(),
            set,
            tag,
            set_place: 0,
            sounds: Sounds::new(seed, moment.rhythm.storyboard.choices.world),
        }
    }
}

#[derive(Default)]
pub struct Conductor {
    /// The end of the last tick that it has followed, in the synth's samples.
    now: u64,
    round: Option<Round>,
    /// What the synth is playing, and where in it `now` falls.
    playing: Option<(Arc<Score>, u64)>,
    was_jazz: bool,
    /// Scores that the synth may still hold.
    lent: Vec<Arc<Score>>,
}

impl Conductor {
    /// Call once after each step that is to be heard, with that step's cues.
    pub fn follow(&mut self, moment: &Moment, cues: &[Cue], mut send: impl FnMut(Command)) {
        let tick_start = self.now;
        self.now += SAMPLES_PER_TICK;
        if let Some((score, place)) = &mut self.playing {
            *place += SAMPLES_PER_TICK;
            *place %= if score.looped { score.length } else { u64::MAX };
        }
        let round = self.round.take().filter(|round| round.seed == moment.seed);
        let mut round = round.unwrap_or_else(|| Round::new(moment));
        if !round.edition.agrees_with(Edition::current(), "music/") {
            round = Round { set_place: round.set_place, ..Round::new(moment) };
        }

        let is_jazz = moment.speed != Speed::Normal;
        let (score, place) = if is_jazz {
            self.jazz(moment, &mut round)
        } else {
            let (score, tick) = moment.rhythm.place(moment.scene, moment.script_ticks);
            (Arc::clone(score), tick * SAMPLES_PER_TICK)
        };
        if self.place_in(&score) != Some(place) {
            // The tick that has just been stepped is heard too, unless it was another scene's.
            let back = if moment.script_ticks == 0 { 0 } else { SAMPLES_PER_TICK.min(place) };
            let plan = moment.rhythm.storyboard.scene(moment.scene);
            let ends_with_scene = moment.alone && !is_jazz && !score.looped;
            let until = if ends_with_scene {
                (plan.start + plan.length) * SAMPLES_PER_TICK
            } else {
                u64::MAX
            };
            let exit = if is_jazz && !self.was_jazz { Exit::WindDown } else { Exit::Fade };
            self.lend(&score);
            send(Command::Play {
                score: Arc::clone(&score),
                at: self.now - back,
                span: place - back..until,
                exit,
            });
        }

        let backing = Backing {
            score: &score,
            place: place.saturating_sub(SAMPLES_PER_TICK),
            now: tick_start,
        };
        cues.iter().for_each(|cue| round.sounds.answer(cue, &moment.listener, &backing, &mut send));
        (self.playing, self.was_jazz, self.round) = (Some((score, place)), is_jazz, Some(round));
    }

    /// Call instead for each tick's worth of time in which the show stands still.
    pub fn rest(&mut self, send: impl FnOnce(Command)) {
        self.now += SAMPLES_PER_TICK;
        if self.playing.take().is_some() {
            send(Command::Rest);
        }
    }

    /// Has the next tick tell the synth where to play: it is a new one, or has missed a command.
    pub fn start_afresh(&mut self) {
        self.playing = None;
    }

    fn place_in(&self, score: &Arc<Score>) -> Option<u64> {
        self.playing
            .as_ref()
            .filter(|(playing, _)| Arc::ptr_eq(playing, score))
            .map(|&(_, place)| place)
    }

    /// The jazz pays no heed to the film, except to notice that it is about to end.
    fn jazz(&self, moment: &Moment, round: &mut Round) -> (Arc<Score>, u64) {
        let half_bar = 2 * round.set.beat;
        let script_left =
            moment.rhythm.storyboard.scene(moment.scene).length.saturating_sub(moment.script_ticks);
        let left = script_left * SAMPLES_PER_TICK / u64::from(moment.speed.pace());
        let is_closing = moment.scene == SceneName::Street && left < round.tag.length + half_bar;
        if let Some(place) = self.place_in(&round.tag).filter(|_| is_closing) {
            return (Arc::clone(&round.tag), place);
        }
        // It comes back in at the start of a phrase.
        let resumed =
            round.set_place.next_multiple_of(4 * half_bar) % round.set.length + SAMPLES_PER_TICK;
        round.set_place = self.place_in(&round.set).unwrap_or(resumed);
        if is_closing && round.set_place.is_multiple_of(half_bar) {
            return (Arc::clone(&round.tag), 0);
        }
        (Arc::clone(&round.set), round.set_place)
    }

    fn lend(&mut self, score: &Arc<Score>) {
        self.lent.retain(|lent| Arc::strong_count(lent) > 1 && !Arc::ptr_eq(lent, score));
        self.lent.push(Arc::clone(score));
    }
}

#[cfg(test)]
mod tests;
