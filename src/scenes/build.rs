//! The world gives way to a building site, and the take of the build is played.

mod listing;
mod subjects;

use std::sync::Arc;

use glam::Affine3A;

use self::listing::Advert;
use super::{BuildTally, Handover, OnScreen, Outside, Scene, SceneContext, Tally};
use crate::cue::{Cue, Cues};
use crate::curve::smooth;
use crate::digest::Digest;
use crate::draw::DrawList;
use crate::house::format::Story;
use crate::mesh::Bounds;
use crate::sets::SetContext;
use crate::sets::blueprint::Drawing;
use crate::sets::places::outdoors::Outdoors;
use crate::site::Site;
use crate::storyboard::{Caption, Choices, choose_line};
use crate::take::{Playback, Take};
use crate::time::{SceneTime, ticks};

/// The replay's share of the true speed, and how far into it the best moment comes.
const SLOW_MOTION: f32 = 0.3;
const CLIMAX: f32 = 0.45;

pub struct Build {
    site: Arc<Site>,
    /// Those of the house as it was meant.
    bounds: Bounds,
    take: Arc<Take>,
    playback: Playback,
    choices: Choices,
    advert: Advert,
    outdoors: Outdoors,
    drawing: Drawing,
    /// The real tick on which each gag, the hit and the replay were reached, or passed over.
    reached: Vec<u64>,
    is_handed_over: bool,
}

impl Build {
    pub fn new(context: &SceneContext) -> Self {
        let site = &context.site;
        let kept = context.take().filter(|take| take.is_still_true(&context.storyboard));
        let take = kept.unwrap_or_else(|| Arc::new(Take::shoot(&context.storyboard, site)));
        *context.last_take.lock().expect("nothing can fail while it is held") =
            Some(Arc::clone(&take));
        Self {
            site: Arc::clone(site),
            bounds: site.blueprint.bounds(),
            playback: Playback::new(&take, site.look.place),
            choices: context.storyboard.choices,
            advert: Advert::of(&take, context.storyboard.choices, &site.blueprint),
            outdoors: Outdoors::new(context.seed, &site.look),
            drawing: Drawing::new(&site.blueprint),
            reached: Vec::new(),
            is_handed_over: false,
            take,
        }
    }

    /// The second of the take that is on screen at a second of the script.
    fn shown(&self, now: f32) -> f32 {
        match self.take.marks.replay {
            replay if replay.contains(now) => {
                self.take.record.highlight + (now - replay.at(CLIMAX)) * SLOW_MOTION
            }
            _ => now,
        }
    }

    /// The script ticks of what the report gives times for.
    fn milestones(&self) -> impl Iterator<Item = u64> {
        let marks = [self.take.marks.hit, self.take.marks.replay].map(|beat| ticks(beat.start));
        self.take.gags.iter().map(|(_, tick)| *tick).chain(marks)
    }
}

impl Scene for Build {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        let (now, all) = (at.script_ticks, &self.take.record.cues);
        // The replay has only its music.
        if !self.take.marks.replay.contains(at.script()) {
            let from_now = &all[all.partition_point(|(tick, _)| *tick < now)..];
            let due = from_now.iter().take_while(|(tick, _)| *tick == now);
            cues.extend(due.map(|(_, cue)| cue.clone()));
        }
        let passed = self.milestones().filter(|&tick| tick <= now).count();
        self.reached.resize(passed, at.real_ticks);
        if !self.is_handed_over && now >= ticks(self.take.marks.listing.start) {
            self.is_handed_over = true;
            cues.push(Cue::HouseAtRest);
        }
    }

    fn jolt(&self, at: SceneTime) -> f32 {
        Playback::shake(&self.take, self.shown(at.script()))
    }

    fn say(&self, caption: &Caption, _outside: &Outside) -> Option<Caption> {
        let (house, mut caption) = (&self.take.house, caption.clone());
        if self.take.outcome.stands && caption.topic == "settling" {
            caption.line = choose_line(house.seed, self.choices.place, "annexe").into();
        }
        Some(caption.filled("{style}", &house.style).filled("{dog}", &house.dog.name))
    }

    fn draw(&self, set: &SetContext, on: &OnScreen, _outside: &Outside, list: &mut DrawList) {
        let (now, palette, marks) = (set.at.script(), set.palette(), self.take.marks);
        let unveiled = marks.hush.progress(now);
        list.air = set.site.look.day();
        self.outdoors.draw(self.shown(now), list, |list| {
            if unveiled < 1.0 {
                set.world.unveil(set, unveiled, list);
            }
            let shutter = [now, set.at.a_tick_ago().script()].map(|second| self.shown(second));
            self.playback.draw(&self.take, set.site, shutter, list);
            let (drawn, switched_on) =
                (smooth(unveiled, 0.4, 0.95), smooth(now, marks.crown.start, marks.roof.at(0.5)));
            // It steps back behind a gag.
            let is_upstaged = on.role.is_some_and(|role| ["gag", "heave"].contains(&role.name));
            let strength = switched_on * if is_upstaged { 0.22 } else { 1.0 };
            self.drawing.draw(Affine3A::IDENTITY, drawn, strength, palette.accent, list);
        });
        if now >= marks.listing.start {
            self.advert.draw(now, marks.listing.start + 0.1, marks.listing.end, palette, list);
        }
    }

    fn digest(&self, digest: &mut Digest) {
        for block in &self.take.house.blocks {
            digest.floats(&block.pose.position.to_array());
            digest.floats(&block.pose.rotation.to_array());
        }
    }

    fn tally(&self, tally: &mut Tally) {
        let (take, mut reached) = (&self.take, self.reached.iter().copied());
        let gags = take.gags.iter().map(|(name, _)| *name).zip(reached.by_ref()).collect();
        tally.build = Some(BuildTally {
            gags,
            hit: reached.next(),
            replay: reached.next(),
            moved: take.outcome.moved,
            stands: take.outcome.stands,
        });
    }

    fn handover(&self) -> Option<Handover> {
        let Choices { world, place, finale, .. } = self.choices;
        self.is_handed_over.then(|| Handover {
            house: Arc::clone(&self.take.house),
            at_rest: self.take.outcome.is_at_rest,
            story: Story {
                world: world.into(),
                place: place.into(),
                finale: finale.into(),
                stands: self.take.outcome.stands,
                listing: self.advert.listing.clone(),
            },
        })
    }
}

#[cfg(test)]
mod tests;
