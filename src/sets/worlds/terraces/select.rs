//! The chosen burst into flower. The rest lean and slide into the cloud, and the chosen tear loose.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::birds;
use super::dawn::Dawn;
use super::farmland::{Farmland, Fields};
use super::fill::SETTLED;
use super::pillars::{HIGH_CLOUD, Pillar, Pillars, Pose};
use crate::camera::{Location, Obstacle, Role, Sight, Subject, best_few};
use crate::curve::{decay, ramp, smooth};
use crate::draw::{DrawList, Lamp};
use crate::seed::{Seed, Stream};
use crate::sets::SetContext;
use crate::sets::action::Fate;
use crate::sets::world::{Ground, Set};
use crate::sets::worlds::Film;
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span};

/// The first tears loose this many seconds before the mark `ascent`, and the last this many later.
const HEAD_START: f32 = 2.4;
const STAGGER: f32 = 2.0;
/// Seconds in which an island reaches its place in the sky.
const CLIMBING: f32 = 4.5;
/// The islands drift apart by this factor.
const SPREAD: f32 = 2.1;
/// An island is this many times as wide as its pillar, and its sides are no higher than this.
const BROADENING: f32 = 1.5;
const STOUTEST: f32 = 3.8;
/// The cloud comes up to this level to swallow the rest.
const FLOOD_TIDE: f32 = 8.6;

/// What one pillar's luck decides.
struct Lot {
    fate: Fate,
    /// The axis about which it leans, as long as the angle.
    lean: Vec3,
    leaves: f32,
    /// How high it floats, in metres.
    climb: f32,
}

pub struct Islands {
    pillars: Arc<Pillars>,
    /// The little of it that is left above the cloud.
    farmland: Farmland,
    fields: Fields,
    lots: Vec<Lot>,
    /// While the cloud rises.
    tide: Span,
}

impl Islands {
    pub fn new(film: &Film, pillars: Arc<Pillars>, fates: &[Fate]) -> Self {
        let plan = film.storyboard.scene(SceneName::Select);
        let (ascent, mut luck) = (plan.beat("ascent"), film.storyboard.seed.stream("islands"));
        let lot = |(&fate, pillar): (&Fate, &Pillar)| Lot {
            fate,
            lean: luck.direction().with_y(0.0).normalize_or(Vec3::X) * luck.range(0.3, 0.6),
            leaves: ascent.start - HEAD_START + STAGGER * luck.unit(),
            climb: pillar.root + 3.0 + 18.0 * luck.unit().powi(2),
        };
        Self {
            lots: fates.iter().zip(&pillars.each).map(lot).collect(),
            farmland: Farmland::new(film, HIGH_CLOUD),
            fields: Fields::new(&film.site, true, |_, _| 0.0),
            tide: Span { start: plan.beat("crumble").at(0.55), end: ascent.at(0.25) },
            pillars,
        }
    }

    fn cloud_level(&self, now: f32) -> f32 {
        HIGH_CLOUD.lerp(FLOOD_TIDE, smooth(now, self.tide.start, self.tide.end))
    }

    fn is_chosen(&self, region: usize) -> bool {
        matches!(self.lots[region].fate, Fate::Chosen { .. })
    }

    /// Where a pillar's lid is, and how it is turned.
    fn place(&self, region: usize, now: f32) -> Affine3A {
        let (Pillar { top, height, .. }, lot) = (self.pillars.each[region], &self.lots[region]);
        if self.is_chosen(region) {
            let age = (now - lot.leaves).max(0.0);
            let risen = smooth(age, 0.0, CLIMBING);
            let drift = top.with_y(0.0) * (SPREAD - 1.0) * risen * risen;
            let turn =
                Quat::from_scaled_axis((lot.lean * 0.2 + Vec3::Y * lot.lean.x * 0.2 * age) * risen);
            let climb = Vec3::Y * (lot.climb + 0.3 * age) * risen;
            // It grows squat while its foot is still in the cloud.
            let squat = Vec3::new(BROADENING, (STOUTEST / height).min(1.0), BROADENING);
            let scale = Vec3::ONE.lerp(squat, smooth(age, 0.0, 0.6 * CLIMBING));
            return Affine3A::from_scale_rotation_translation(scale, turn, top + drift + climb);
        }
        // It leans about its foot, and slides down its own length.
        let (gone, foot) = (lot.fate.crumbled(now), top - Vec3::Y * height);
        Affine3A::from_rotation_translation(
            Quat::from_scaled_axis(lot.lean * smooth(gone, 0.0, 0.9)),
            foot,
        ) * Affine3A::from_translation(Vec3::Y * height * (1.0 - 1.1 * gone * gone))
    }

    fn as_obstacle(&self, region: usize, now: f32) -> Obstacle {
        let (pillar, place) = (self.pillars.each[region], self.place(region, now));
        let to = place.transform_point3(Vec3::NEG_Y * (pillar.height + 0.5 * pillar.root));
        Obstacle {
            from: place.translation.into(),
            to,
            radius: (pillar.radius + 0.3) * place.x_axis.length(),
        }
    }

    /// A burst of petals, and a glow on the rock under them.
    fn celebrate(&self, set: &SetContext, region: usize, age: f32, list: &mut DrawList) {
        const LIFE: f32 = 2.0;
        let (top, accent) = (self.place(region, set.at.script()).translation, set.palette().accent);
        let radius = self.pillars.each[region].radius.min(2.0);
        if !(0.0..LIFE).contains(&age) || !list.frustum().sees(top.into(), 3.0 * radius) {
            return;
        }
        let glow = accent * 1.6 * smooth(age, 0.0, 0.15) * smooth(age, LIFE, 0.0);
        list.lamps.push(Lamp::new(Vec3::from(top) + Vec3::Y * 0.6, radius, glow).in_mist(3.0));
        let mut luck = Seed(region as u64).stream("petals");
        for _ in 0..list.quality.pick(20, 70, 70) {
            let way = luck.direction() * luck.range(0.4, 1.0);
            let thrown = (way + Vec3::Y * 0.7) * 1.6 * (1.0 - decay(age, 0.3));
            let position =
                Vec3::from(top) + way.with_y(0.0) * radius + thrown - Vec3::Y * 0.3 * age;
            list.glow(position, 0.05, accent * 4.0 * (1.0 - ramp(age, 0.5, LIFE)));
        }
    }
}

impl Ground for Islands {
    fn candidates(
        &self,
        scene: &dyn Location,
        name: &str,
        span: Span,
        luck: &mut Stream,
    ) -> Vec<usize> {
        if name != "riser" {
            return scene.candidates(name, span, luck);
        }
        // One that is high, stout and on the outside has the sky to itself.
        best_few(self.lots.len(), |region| {
            let (top, pillar) =
                (self.place(region, span.at(0.5)).translation, self.pillars.each[region]);
            let merit = top.y + 0.3 * top.with_y(0.0).length() + 5.0 * pillar.radius.min(1.8);
            if self.is_chosen(region) { merit * luck.range(0.8, 1.0) } else { f32::MIN }
        })
    }

    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let now = at.script();
        let subject = match role.name {
            "throng" => Subject::new(Vec3::Y * 17.0.lerp(20.0, role.span.progress(now)), 19.0),
            "riser" => {
                let Obstacle { from, to, radius } = self.as_obstacle(role.which, now);
                Subject::new(from.midpoint(to), libm::hypotf(0.6 * from.distance(to), radius))
            }
            _ => self.pillars.lift(scene.subject(role, at)?),
        };
        Some(subject.above(self.cloud_level(role.span.end) + 2.0))
    }

    fn obstruction(&self, _scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let is_one_pillar = !matches!(role.name, "city" | "throng" | "ruins");
        Sight::mean(path, |sight| {
            let stands = |&region: &usize| self.lots[region].fate.crumbled(sight.now) < 0.8;
            let is_other = |it: &Obstacle| {
                let apart = (it.from.midpoint(it.to) - sight.subject.centre).with_y(0.0).length();
                !is_one_pillar || apart > 0.5 * it.radius
            };
            let all = (0..self.lots.len()).filter(stands).map(|it| self.as_obstacle(it, sight.now));
            let hills =
                self.pillars.farmland.in_the_way(sight, self.cloud_level(sight.now), |_| 0.0);
            // A crowd hides itself, and that is no fault.
            if is_one_pillar {
                hills + sight.past(all.filter(is_other))
            } else {
                hills + sight.among(all.clone()) + sight.under(all)
            }
        })
    }
}

impl Set<[Fate]> for Islands {
    fn draw(&self, set: &SetContext, fates: &[Fate], list: &mut DrawList) {
        /// All the fields flooded, and all the trees grew, this many seconds before.
        const LONG_AGO: f32 = 30.0;
        let now = set.at.script();
        let cloud_level = self.cloud_level(now);
        self.farmland.draw(&self.fields, LONG_AGO, (2.0, SETTLED), list);
        let pose = |region: usize| {
            let (flowering, loose_for) = match fates[region] {
                Fate::Chosen { at } => (ramp(now, at, at + 0.35), now - self.lots[region].leaves),
                Fate::Crumbles(_) => (0.0, -1.0),
            };
            let place = self.place(region, now);
            (fates[region].crumbled(now) < 1.0).then_some(Pose {
                place,
                alive_for: LONG_AGO,
                loose_for,
                flowering,
            })
        };
        self.pillars.draw(pose, list);
        for (region, fate) in fates.iter().enumerate() {
            match *fate {
                Fate::Chosen { at } => self.celebrate(set, region, now - at, list),
                Fate::Crumbles(fall) => {
                    let colour = set.palette().pale * 0.7;
                    self.pillars.boil(region, now - fall.at(0.3), cloud_level, colour, list);
                }
            }
        }
        birds::pass_by(set, 0.2, list);
        Dawn { cloud_level, ..Dawn::CLEAR }.break_over(set, list);
    }
}
