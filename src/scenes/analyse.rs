//! The blocks turn in ranks while hands study them. Block placement hangs, fails, and is ignored.

mod log;
mod rehearsal;
mod study;
mod subjects;

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3};

use self::log::Log;
use self::rehearsal::{Rehearsal, STAGE};
use self::study::HANDS;
use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::Role;
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{decay, smooth, window};
use crate::digest::Digest;
use crate::draw::{DrawList, Quality};
use crate::input::Input;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::{Specimen, Study};
use crate::sets::hands::Hands;
use crate::sets::world::{AnalyseSet, Ground, World};
use crate::site::{BLOCKS, Block, Site};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, ticks};

pub struct Analyse {
    set: AnalyseSet,
    world: Arc<dyn World>,
    seed: Seed,
    site: Arc<Site>,
    log: Log,
    hands: Hands,
    rehearsal: Rehearsal,
    end: f32,
}

impl Analyse {
    pub fn new(context: &SceneContext) -> Self {
        let (seed, plan) = (context.seed, context.storyboard.scene(SceneName::Analyse));
        // The blocks set out before the cut, so that there is a model to cut to.
        let placement = plan.beat("placement").start - 1.0;
        Self {
            set: context.world.analyse(),
            world: Arc::clone(&context.world),
            seed,
            site: Arc::clone(&context.site),
            log: Log::new(context.storyboard.choices.world, placement, &mut seed.stream("analyse")),
            hands: Hands::new(seed, "analyse", &HANDS.map(study::root), 7.5),
            rehearsal: Rehearsal::new(&context.site.blueprint, placement, plan.beat("error")),
            end: plan.whole().end,
        }
    }

    /// The model would go up round a camera that is close on one hand, so it waits for the cut.
    fn rehearsed(&self, now: f32, role: Option<Role>) -> f32 {
        let waits = role.is_some_and(|role| role.name == "specimen" && now < role.span.end);
        if waits { now.min(self.rehearsal.start - 0.4) } else { now }
    }

    fn specimens(&self, now: f32, role: Option<Role>) -> Vec<Specimen> {
        let (rehearsal, rehearsed) = (&self.rehearsal, self.rehearsed(now, role));
        let filmed = role.filter(|role| role.name == "specimen");
        let calls = (now < rehearsal.error.start).then(|| study::calls(self.seed, now, filmed));
        let mut luck = self.seed.stream("highlights");
        let specimen = |(index, block): (usize, &Block)| {
            let call = calls.as_ref().map_or_else(Default::default, |calls| calls[index]);
            let in_rank = call.pose(block, self.world.waiting_place(index, now - self.end), now);
            let glance =
                f32::from(filmed.is_none()) * window(now - luck.range(-1.0, 30.0), 0.0, 1.1, 0.25);
            let ((position, rotation), size) =
                rehearsal.pose(index, block, in_rank, luck.direction(), rehearsed);
            let placed = rehearsal.share(index, rehearsed);
            Specimen {
                place: Affine3A::from_scale_rotation_translation(
                    Vec3::splat(size),
                    rotation,
                    position,
                ),
                studied: (call.nearness + glance)
                    .min(1.0)
                    .lerp(f32::from(index == BLOCKS - 1), placed),
                placed,
            }
        };
        self.site.blocks.iter().enumerate().map(specimen).collect()
    }
}

impl Scene for Analyse {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        let mut sound = |kind, strength, step| {
            cues.push(Cue::Sound { kind, position: STAGE.centre, strength, step });
        };
        if let Some(line) = self.log.lines.iter().position(|line| ticks(line.0) == at.script_ticks)
        {
            sound(SoundKind::LineAppears, 0.5, line as u8);
        }
        if at.script_ticks == ticks(self.rehearsal.error.start) {
            sound(SoundKind::Error, 1.0, 0);
        }
    }

    fn simulate(&mut self, at: SceneTime, on: &OnScreen, _inputs: &[Input], _cues: &mut Cues) {
        let (now, rehearsal) = (at.script(), &self.rehearsal);
        let target = |hand: usize| {
            if self.rehearsed(now, on.role) < rehearsal.start {
                return Some(study::stroking(hand, now));
            }
            let across = HANDS[hand] / HANDS[HANDS.len() - 1];
            (now < rehearsal.error.start).then(|| rehearsal.fussing(across, &self.site.blocks, now))
        };
        let targets: [_; HANDS.len()] = std::array::from_fn(target);
        self.hands.step(&targets);
    }

    fn jolt(&self, at: SceneTime) -> f32 {
        0.02 * decay(at.script() - self.rehearsal.error.start, 0.12) * libm::sinf(at.real() * 45.0)
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, _outside: &Outside, list: &mut DrawList) {
        let (now, error) = (set.at.script(), self.rehearsal.error);
        let [specimens, earlier] =
            [set.at, set.at.a_tick_ago()].map(|at| self.specimens(at.script(), set.role));
        let study = Study {
            specimens: &specimens,
            hands: &self.hands,
            model: self.rehearsal.model(self.rehearsed(now, set.role)),
            alarm: smooth(now - error.start, 0.0, 0.08) * (1.0 - smooth(now - error.end, 0.0, 0.5)),
            interest: 1.0 - smooth(now, self.end - 1.2, self.end),
        };
        self.set.draw(set, &study, list);
        let poses = specimens.iter().zip(&earlier).map(|(now, earlier)| (now.place, earlier.place));
        list.add_motion(self.site.block_meshes.at(Quality::Low), poses);
        self.log.draw(set, error, list);
    }

    fn digest(&self, digest: &mut Digest) {
        self.hands.digest(digest);
    }
}
