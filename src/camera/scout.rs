//! Tries many stands for a shot in this seed's scene, and keeps the clearest.

use std::f32::consts::PI;

use glam::{FloatExt, Vec3};

use super::rig::{Framing, Stand};
use super::subject::{Location, Role, Sight, Subject};
use super::view::View;
use crate::curve::smooth;
use crate::draw::Camera;
use crate::seed::Stream;
use crate::storyboard::{Aspect, Cut, Light, ScenePlan};
use crate::time::{SceneTime, Span, ticks};

/// The scout stops after the first number of tries if it has a clear stand, and after the second
/// if it has one that hits nothing.
const TRIES: [usize; 3] = [12, 160, 640];
/// A stand that costs less is clear.
const CLEAR: f32 = 0.45;
/// A path is judged by this many steps.
const STEPS: u8 = 10;
/// The later tries may go this many radians higher than the shot asks, to see over things.
const MOST_LIFT: f32 = 0.7;
/// They may also halve or double its distance this often, to stay indoors or to get out of a crowd.
const MOST_DOUBLINGS: f32 = 2.0;
/// A shot that starts less than this far round from the last one looks like a slip, not a cut.
const LEAST_TURN: f32 = 0.5;

/// A shot with its subject chosen and its camera placed.
pub struct Setup {
    pub cut: Cut,
    which: usize,
    stand: Stand,
    /// How large its light is, from 0 to 1.
    light_size: f32,
}

impl Setup {
    pub fn role(&self) -> Role<'_> {
        Role { name: &self.cut.shot.subject, which: self.which, span: self.cut.span }
    }

    /// The camera at a moment, if the shot takes `span`.
    pub fn camera(
        &self,
        span: Span,
        at: SceneTime,
        subject: impl Fn(SceneTime) -> Subject,
    ) -> Camera {
        Framing {
            shot: &self.cut.shot,
            stand: self.stand,
            seconds: span.length(),
            progress: span.progress(at.script()),
            subject: subject(at),
            anchor: subject(at.shifted_to(span.at(0.5))),
        }
        .camera()
    }

    /// The lighting that goes with the camera in the middle of the shot.
    pub fn light(&self, middle: Camera) -> View {
        View::lit(middle, self.cut.shot.light, self.stand.side, self.light_size)
    }

    /// Where the camera goes, at normal pace.
    pub fn path(&self, location: &(impl Location + ?Sized)) -> Vec<Sight> {
        let subject = |at| location.subject(self.role(), at).expect("the scout has seen it");
        let sight = |step: u8| {
            let now = self.cut.span.at(f32::from(step) / f32::from(STEPS));
            let at = SceneTime::at_normal_pace(ticks(now));
            Sight { eye: self.camera(self.cut.span, at, subject).eye, subject: subject(at), now }
        };
        (0..=STEPS).map(sight).collect()
    }
}

pub fn scout(
    plan: &ScenePlan,
    location: &(impl Location + ?Sized),
    luck: &mut Stream,
) -> Vec<Setup> {
    let mut last: Option<Sight> = None;
    let set_up = |cut: &Cut| {
        let candidates = location.candidates(&cut.shot.subject, cut.span, luck);
        // Captions are on the left, so the subject makes way.
        let has_words = plan.captions.iter().any(|caption| caption.span.overlaps(cut.span));
        let mut best: Option<(f32, Setup, Sight)> = None;
        for tried in 0..TRIES[2] {
            let which = candidates.get(tried % candidates.len().max(1)).copied().unwrap_or(0);
            let role = Role { name: &cut.shot.subject, which, span: cut.span };
            let middle = SceneTime::at_normal_pace(ticks(cut.span.at(0.5)));
            let subject = location.subject(role, middle).unwrap_or_else(|| {
                cut.shot.reject(format!("is of {:?}, which the scene lacks", role.name))
            });
            let despair = (tried.saturating_sub(TRIES[0]) as f32 / TRIES[1] as f32).min(1.0);
            let doublings = MOST_DOUBLINGS * despair * luck.spread(1.0);
            let stand = Stand {
                bearing: luck.sign() * bearing(cut.shot.from, subject.sweep, luck),
                lift: MOST_LIFT * despair * luck.unit(),
                range: libm::exp2f(doublings),
                way: luck.sign(),
                side: if has_words { 1.0 } else { luck.sign() },
            };
            let setup = Setup { cut: cut.clone(), which, stand, light_size: luck.unit() };
            let path = setup.path(location);
            let cost = location.obstruction(role, &path)
                + stand.lift
                + 0.5 * doublings.abs()
                + last.map_or(0.0, |last| slip(&last, &path[0]))
                + location
                    .sun()
                    .map_or(0.0, |sun| mislit(cut.shot.light, sun, &path[path.len() / 2]));
            if best.as_ref().is_none_or(|best| cost < best.0) {
                best = Some((cost, setup, path[path.len() - 1]));
            }
            let enough = if tried < TRIES[1] { CLEAR } else { Sight::least_collision(&path) };
            if tried >= TRIES[0] && best.as_ref().is_some_and(|best| best.0 < enough) {
                break;
            }
        }
        let (_, setup, end) = best.expect("some stands were tried");
        last = Some(end);
        setup
    };
    plan.cuts.iter().map(set_up).collect()
}

/// Radians round from the front, as far as the subject allows.
fn bearing(aspect: Aspect, sweep: f32, luck: &mut Stream) -> f32 {
    let (least, most) = match aspect {
        Aspect::Any => (0.0, PI),
        Aspect::Front => (0.0, 0.14),
        Aspect::Quarter => (0.35, 0.95),
        Aspect::Side => (1.05, 1.9),
        Aspect::Behind => (2.6, PI),
    };
    f32::min(least, 0.7 * sweep).lerp(f32::min(most, sweep), luck.unit())
}

fn looking(sight: &Sight) -> Vec3 {
    (sight.subject.centre - sight.eye).normalize_or(Vec3::NEG_Z)
}

/// The cost of cutting to nearly the same picture.
fn slip(before: &Sight, after: &Sight) -> f32 {
    let is_same = before.subject.centre.distance(after.subject.centre) < after.subject.radius;
    0.4 * f32::from(is_same)
        * smooth(looking(before).angle_between(looking(after)), LEAST_TURN, 0.1)
}

/// The cost of a sun that is not where the shot wants it.
fn mislit(light: Light, sun: Vec3, sight: &Sight) -> f32 {
    let [sun, ahead] = [sun, looking(sight)].map(|way| way.with_y(0.0).normalize_or_zero());
    let wanted = match light {
        Light::Behind => 1.0,
        Light::Across => 0.6,
        Light::Aside => -0.1,
    };
    0.3 * (sun.dot(ahead) - wanted).abs()
}
