//! Water floods each field and mirrors the sky. Then the field rises as a pillar, and cloud comes
//! in between the pillars.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3};

use super::birds;
use super::dawn::Dawn;
use super::farmland::Fields;
use super::pillars::{HIGH_CLOUD, Pillars, Pose};
use crate::camera::{Location, Role, Sight, Subject};
use crate::curve::{ease_out, smooth};
use crate::draw::DrawList;
use crate::sets::SetContext;
use crate::sets::action::Flood;
use crate::sets::world::{Ground, Set};
use crate::sets::worlds::Film;
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span};

/// Seconds that a pillar takes to rise.
const RISING: f32 = 2.4;
/// The share of their height to which the dykes settle, to let the water be seen.
pub const SETTLED: f32 = 0.7;

const READING_HEIGHT: f32 = 34.0;

pub struct Paddies {
    pillars: Arc<Pillars>,
    fields: Fields,
    floods: Vec<Flood>,
    /// While the cloud rises.
    tide: Span,
    has_drawing: bool,
}

impl Paddies {
    pub fn new(film: &Film, pillars: Arc<Pillars>, floods: &[Flood]) -> Self {
        let wet = |region: usize, moment| floods[region].start.lerp(floods[region].full, moment);
        let plan = film.storyboard.scene(SceneName::Fill);
        let tide = Span { start: plan.beat("lid").start, end: plan.beat("skyline").at(0.3) };
        Self {
            pillars,
            fields: Fields::new(&film.site, true, wet),
            floods: floods.to_vec(),
            has_drawing: film.site.maze.regions.iter().any(|region| region.drawn),
            tide,
        }
    }

    fn cloud_level(&self, now: f32) -> f32 {
        HIGH_CLOUD * smooth(now, self.tide.start, self.tide.end)
    }

    /// The middle of a pillar's lid. It waits under the ground.
    fn top(&self, region: usize, now: f32) -> Vec3 {
        let (pillar, age) = (self.pillars.each[region], now - self.floods[region].snaps);
        pillar.top - Vec3::Y * (pillar.height - 0.4) * (1.0 - ease_out(age / RISING))
    }
}

impl Ground for Paddies {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let (subject, farmland) = (scene.subject(role, at)?, &self.pillars.farmland);
        Some(match role.name {
            "flood" | "first-room" => farmland.drape(subject),
            // A drawn word reads from the front, and from high up.
            "city" | "skyline" if self.has_drawing => {
                self.pillars.lift(subject).facing(Vec3::Z, 0.3).above(READING_HEIGHT)
            }
            _ => self.pillars.lift(subject),
        })
    }

    fn obstruction(&self, _scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        Sight::mean(path, |sight| {
            let cost = |now: f32| {
                let is_subject =
                    |top: Vec3| (top - sight.subject.centre).with_y(0.0).length() < 0.1;
                let top = |region| Some(self.top(region, now)).filter(|&top| !is_subject(top));
                self.pillars
                    .in_the_way(sight, self.cloud_level(now), |it| top(it).map_or(0.0, |top| top.y))
            };
            // In a hurry a shot outlasts its time, and more has risen by its end.
            let is_buried_later = cost(sight.now + 7.0) >= Sight::COLLISION;
            match role.name {
                _ if is_buried_later => Sight::COLLISION,
                "city" | "skyline" => 0.0,
                _ => cost(sight.now),
            }
        })
    }
}

impl Set<[Flood]> for Paddies {
    fn draw(&self, set: &SetContext, floods: &[Flood], list: &mut DrawList) {
        let now = set.at.script();
        let (cloud_level, standing) =
            (self.cloud_level(now), 1.0.lerp(SETTLED, smooth(now, 0.0, 3.0)));
        self.pillars.farmland.draw(&self.fields, now, (2.0, standing), list);
        let pose = |region: usize| {
            let age = now - floods[region].snaps;
            (age > 0.0).then(|| Pose {
                place: Affine3A::from_translation(self.top(region, now)),
                alive_for: age,
                loose_for: -1.0,
                flowering: if set.site.maze.regions[region].drawn { 1.0 } else { 0.0 },
            })
        };
        self.pillars.draw(pose, list);
        for (region, flood) in floods.iter().enumerate() {
            self.pillars.boil(
                region,
                now - flood.snaps,
                cloud_level,
                set.palette().pale * 0.7,
                list,
            );
        }
        birds::pass_by(set, 0.16, list);
        Dawn { cloud_level, ..Dawn::CLEAR }.break_over(set, list);
    }
}
