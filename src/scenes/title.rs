//! Letters come together on the beat and lock into the logo. A door opens in the A, and we go in.

mod openings;

use glam::{Affine3A, Vec3};

use self::openings::{Entrance, Opening};
use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::window;
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::seed::{Seed, Stream};
use crate::sets::SetContext;
use crate::sets::action::{Letter, Lettering};
use crate::sets::logo::{GHOST, Logo};
use crate::sets::words::Words;
use crate::sets::world::{Ground, TitleSet};
use crate::storyboard::{Caption, SceneName};
use crate::time::{SceneTime, Span, TICK, ticks};

const LETTER_RADIUS: f32 = 0.95;
/// When the offer of other speeds comes and goes, in seconds.
const PROMPT: Span = Span { start: 0.2, end: 4.6 };

pub struct Title {
    set: TitleSet,
    seed: Seed,
    /// The party's name, while the letters come together.
    venue: Option<Caption>,
    logo: Logo,
    opening: Opening,
    /// Each letter's way in, and the tick on which it locks.
    entrances: Vec<(Entrance, u64)>,
}

impl Title {
    pub fn new(context: &SceneContext) -> Self {
        let (logo, mut luck) = (Logo::new(), context.seed.stream("title"));
        let (plan, tempo) = (context.storyboard.scene(SceneName::Title), context.storyboard.tempo);
        let (count, last) = (logo.letters.len(), ticks(plan.beat("logo-locks").start));
        // They land on the beat, or on the half beat if the first would be there from the start.
        let is_hurried = last < (count as u64 + 1) * tempo.beat_ticks();
        let gap = tempo.beat_ticks() >> u32::from(is_hurried);
        let from_the_left = luck.chance(0.6);
        let entrance = |(index, &(_, home)): (usize, &(char, Vec3))| {
            let still_to_come = if from_the_left { count - 1 - index } else { index };
            let locks_on = last.saturating_sub(still_to_come as u64 * gap);
            (Entrance::new(home, index, count, &mut luck), locks_on)
        };
        let unknown = || plan.reject(format!("has no opening called {:?}", plan.opening));
        Self {
            set: context.world.title(&logo),
            seed: context.seed,
            venue: context.party.name.clone().map(|line| Caption {
                topic: "party".into(),
                label: "Live, and only once".into(),
                line,
                centred: true,
                span: Span { start: 0.8, end: plan.beat("logo-locks").start },
            }),
            opening: Opening::named(&plan.opening).unwrap_or_else(unknown),
            entrances: logo.letters.iter().enumerate().map(entrance).collect(),
            logo,
        }
    }

    fn locked_for(&self, index: usize, now: f32) -> f32 {
        now - self.entrances[index].1 as f32 * TICK
    }

    fn place(&self, index: usize, now: f32) -> Affine3A {
        let is_ghost = self.logo.letters[index].0 == GHOST;
        let hovers = is_ghost && !matches!(self.opening, Opening::Still);
        let hover = Vec3::Y * f32::from(hovers) * (0.12 + 0.04 * libm::sinf(2.0 * now));
        Affine3A::from_translation(hover)
            * self.opening.pose(&self.entrances[index].0, self.locked_for(index, now), now)
    }

    /// Where a letter is about now. A camera that followed it exactly would hide its landing.
    fn whereabouts(&self, index: usize, now: f32) -> Vec3 {
        let then = |step: i8| self.place(index, now + 0.12 * f32::from(step)).translation;
        (-6..=6).map(|step| Vec3::from(then(step)) * f32::from(7 - step.abs())).sum::<Vec3>() / 49.0
    }
}

impl Location for Title {
    fn candidates(&self, name: &str, span: Span, luck: &mut Stream) -> Vec<usize> {
        if name == "way-in" {
            return vec![usize::from(luck.chance(0.35))];
        }
        // Those that lock soonest after the middle of the shot.
        let mut letters: Vec<usize> = (0..self.entrances.len()).collect();
        letters.sort_by_key(|&index| self.entrances[index].1.abs_diff(ticks(span.at(0.7))));
        letters[..3].to_vec()
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let (now, logo) = (at.script(), &self.logo);
        let (centre, radius, sweep) = match (role.name, role.which) {
            ("letter", index) => (self.whereabouts(index, now), LETTER_RADIUS, 0.85),
            ("letters", index) => {
                let all = (0..self.entrances.len()).map(|other| self.whereabouts(other, now));
                let middle = all.sum::<Vec3>() / self.entrances.len() as f32;
                (middle.midpoint(self.whereabouts(index, now)), 3.2, 1.15)
            }
            // A word is much wider than it is high.
            ("word", _) => (Vec3::Y * 0.7, 0.28 * logo.width, 0.6),
            ("way-in", 0) => (logo.doorstep() + Vec3::Y * 0.55, 0.9, 0.45),
            ("way-in", _) => (logo.home_of(GHOST) + Vec3::Y * 0.3, 1.0, 0.45),
            _ => return None,
        };
        Some(Subject::new(centre, radius).facing(Vec3::Z, sweep).above(0.18))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let others = (0..self.entrances.len()).filter(|&index| index != role.which);
        let in_the_way = |sight: &Sight| {
            let ball = |index| Obstacle::ball(self.place(index, sight.now).translation.into(), 0.9);
            sight.past(others.clone().map(ball))
        };
        if role.name.starts_with("letter") { Sight::mean(path, in_the_way) } else { 0.0 }
    }
}

impl Scene for Title {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        for (entrance, _) in self.entrances.iter().filter(|(_, tick)| *tick == at.script_ticks) {
            let earlier = self.entrances.iter().filter(|(_, tick)| *tick < at.script_ticks);
            cues.push(Cue::Sound {
                kind: SoundKind::LetterLocks,
                position: entrance.home,
                strength: 0.7,
                step: earlier.count() as u8,
            });
        }
    }

    fn say(&self, caption: &Caption, _outside: &Outside) -> Option<Caption> {
        Some(Caption { label: format!("seed {}", self.seed.0), ..caption.clone() })
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, outside: &Outside, list: &mut DrawList) {
        let now = set.at.script();
        let letter = |index| Letter {
            place: self.place(index, now),
            earlier: self.place(index, set.at.a_tick_ago().script()),
            locked_for: self.locked_for(index, now),
        };
        let letters: Vec<_> = (0..self.entrances.len()).map(letter).collect();
        self.set.draw(set, &Lettering { logo: &self.logo, letters: &letters }, list);
        if let Some(caption) = self.venue.as_ref().filter(|it| it.span.contains(now)) {
            set.write(Words::Caption { caption, now }, list);
        }
        if outside.prompts && outside.ask_speed {
            let offer =
                Line::mono("O fast   ·   P fastest   ·   or wait").colour(set.palette().pale);
            let opacity = window(now, PROMPT.start, PROMPT.end, 0.3);
            list.overlay.add(
                Column::new(Anchor::Bottom, [offer]).on_card(set.palette().dark).opacity(opacity),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::storyboard::Storyboard;

    #[test]
    fn every_opening_starts_differently_moves_smoothly_and_ends_in_the_word() {
        let (first, mut first_frames) = (SceneContext::of(0), BTreeMap::new());
        for seed in 0..24 {
            let context = SceneContext {
                seed: Seed(seed),
                storyboard: Storyboard::of(seed),
                ..first.clone()
            };
            let (title, plan) = (Title::new(&context), context.storyboard.scene(SceneName::Title));
            let locked = plan.beat("logo-locks").start;
            for (index, (entrance, _)) in title.entrances.iter().enumerate() {
                let pose = |tick: u64| title.place(index, tick as f32 * TICK);
                let steps = 0..ticks(locked + 2.0);
                assert!(steps.into_iter().all(|tick| pose(tick).abs_diff_eq(pose(tick + 1), 0.25)));
                let at_home = Affine3A::from_translation(entrance.home);
                assert!(pose(ticks(locked + 2.0)).abs_diff_eq(at_home, 0.17), "seed {seed}");
            }
            first_frames.insert(plan.opening.clone(), title.place(4, 0.0));
        }
        let frames: Vec<_> = first_frames.values().collect();
        assert_eq!(frames.len(), 5);
        assert!((0..5).all(|a| (0..a).all(|b| !frames[a].abs_diff_eq(*frames[b], 0.3))));
    }
}
