//! All that a take leaves behind. Any moment of it can be looked up, in any order.

use glam::{Affine3A, Vec3};

use super::path::Path;
use crate::creature::{Body, Posture};
use crate::cue::Cue;
use crate::house::props::Acting;
use crate::rigid::{Impact, Place};
use crate::time::{Span, TICK};

/// The hands are recorded once in this many ticks.
pub const HAND_STRIDE: u64 = 4;
/// What moves by more metres than this between two samples was put there during a cut.
const LEAP: f32 = 2.5;

#[derive(Clone, Default)]
pub struct Record {
    pub(super) tracks: Vec<Track>,
    /// Each hand as it was grown, and then its postures with how far it is out of the ground.
    pub(super) bodies: Vec<Body>,
    pub(super) postures: Vec<Vec<Option<(Posture, f32)>>>,
    pub(super) dog: Vec<DogPose>,
    /// These lists are in the order of their ticks.
    pub cues: Vec<(u64, Cue)>,
    pub impacts: Vec<(u64, Impact)>,
    /// Which thing, and where it was.
    pub shattered: Vec<(u64, (usize, Vec3))>,
    /// Each with its middle and its radius.
    pub dents: Vec<(u64, (Vec3, f32))>,
    pub clouds: Vec<(u64, (Vec3, f32))>,
    pub splashes: Vec<(u64, (Vec3, f32))>,
    /// Where a block has shot out of the house, and which way.
    pub spurts: Vec<(u64, (Vec3, Vec3))>,
    /// Each with its middle, the way that was slid, and the thing's width.
    pub skids: Vec<(u64, (Vec3, Vec3, f32))>,
    /// The shadow of something that is still out of sight: when it grows, and over what.
    pub shadow: Option<(Span, Vec3)>,
    /// Blocks that are lit in the accent, and when.
    pub starring: Vec<(usize, Span)>,
    pub(super) foci: Vec<(f32, Focus)>,
    /// The second that is worth seeing again.
    pub highlight: f32,
}

/// One thing's places and sizes, noted only when they change.
#[derive(Clone, Default)]
pub(super) struct Track(Vec<(u32, Place, f32)>);

#[derive(Clone, Copy)]
pub struct DogPose {
    pub position: Vec3,
    /// Radians round from +z.
    pub heading: f32,
    pub acting: Acting,
    /// How far its head has turned to the camera, wherever that is.
    pub towards_us: f32,
}

/// What a beat is about, for the director.
#[derive(Clone, Copy)]
pub struct Focus {
    pub(super) centre: Path,
    /// A thing that takes the place of the centre.
    pub(super) follows: Option<usize>,
    /// Before the centre moves, and after.
    pub(super) radii: [f32; 2],
    /// The side from which it reads best, and how many radians from that it still reads.
    pub facing: Vec3,
    pub sweep: f32,
    /// No camera goes lower.
    pub floor: f32,
}

impl Focus {
    pub fn on(centre: Vec3, radius: f32) -> Self {
        let (centre, floor) = (Path::resting(centre), 0.45 * radius);
        Self { centre, follows: None, radii: [radius; 2], facing: Vec3::Z, sweep: 0.4, floor }
    }

    pub fn from(self, facing: Vec3, sweep: f32) -> Self {
        Self { facing, sweep, ..self }
    }

    pub fn above(self, floor: f32) -> Self {
        Self { floor, ..self }
    }

    pub fn radius(&self, now: f32) -> f32 {
        self.radii[0] + (self.radii[1] - self.radii[0]) * self.centre.share(now)
    }
}

impl Track {
    pub fn note(&mut self, tick: u64, place: Place, size: f32) {
        let tick = tick as u32;
        match self.0.last().copied() {
            Some((_, last, last_size)) if (last, last_size) == (place, size) => return,
            Some((then, last, size)) if then + 1 < tick => self.0.push((tick - 1, last, size)),
            None if size == 0.0 => return,
            _ => {}
        }
        self.0.push((tick, place, size));
    }

    fn at(&self, tick: f32) -> Option<(Place, f32)> {
        let next = self.0.partition_point(|key| key.0 as f32 <= tick);
        let (then, from, size) = self.0[next.checked_sub(1)?];
        let is_near = |key: &&(u32, Place, f32)| key.1.0.distance(from.0) < LEAP;
        let Some(&(_, to, _)) = self.0.get(next).filter(is_near) else { return Some((from, size)) };
        let share = (tick - then as f32).min(1.0);
        Some(((from.0.lerp(to.0, share), from.1.lerp(to.1, share)), size))
    }
}

impl Record {
    /// A thing's place and size at a second of the take. None until it is first fetched.
    pub fn place(&self, thing: usize, now: f32) -> Option<(Place, f32)> {
        self.tracks[thing].at(now / TICK)
    }

    pub fn pose(&self, thing: usize, now: f32) -> Option<Affine3A> {
        let ((position, rotation), size) = self.place(thing, now)?;
        Some(Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, position))
    }

    /// The hands that are out of the ground: each one's number, its body, and how far out it is.
    pub fn hands(&self, now: f32) -> Vec<(usize, Body, f32)> {
        let sample = now / (HAND_STRIDE as f32 * TICK);
        let [before, after] = [0, 1].map(|ahead| nearest(&self.postures, sample as usize + ahead));
        let hand = |number: usize| {
            let (from, grown) = before[number].as_ref()?;
            let is_near = |(to, _): &&(Posture, f32)| {
                from.points.iter().zip(&to.points).all(|(a, b)| a.distance(*b) < LEAP)
            };
            let (to, later) = after[number]
                .as_ref()
                .filter(is_near)
                .map_or((from, *grown), |next| (&next.0, next.1));
            let body = self.bodies[number].between([from, to], sample.fract(), HAND_STRIDE);
            Some((number, body, grown + (later - grown) * sample.fract()))
        };
        (0..self.bodies.len()).filter_map(hand).collect()
    }

    /// The same hands as three points each: the root, the middle of the arm and the palm.
    pub fn arms(&self, now: f32) -> impl Iterator<Item = (usize, [Vec3; 3])> {
        let postures = nearest(&self.postures, (now / (HAND_STRIDE as f32 * TICK)) as usize);
        postures.iter().zip(&self.bodies).enumerate().filter_map(|(number, (posture, body))| {
            let (palm, (posture, _)) = (body.trunk_end() + 1, posture.as_ref()?);
            Some((number, [0, palm / 2, palm].map(|point| posture.points[point])))
        })
    }

    pub fn dog(&self, now: f32) -> DogPose {
        *nearest(&self.dog, (now / TICK) as usize)
    }

    /// What a shot that starts at some second is about.
    pub fn focus(&self, start: f32) -> &Focus {
        let later = self.foci.partition_point(|(since, _)| *since < start + TICK);
        &self.foci[later.saturating_sub(1)].1
    }

    pub fn centre(&self, focus: &Focus, now: f32) -> Vec3 {
        let followed = focus.follows.and_then(|thing| self.place(thing, now));
        followed.map_or(Vec3::ZERO, |((position, _), _)| position) + focus.centre.at(now)
    }

    /// The entries of one of its lists from the last `seconds` before `now`, each with its age.
    pub fn recent<T>(
        list: &[(u64, T)],
        now: f32,
        seconds: f32,
    ) -> impl Iterator<Item = (u64, f32, &T)> {
        let age = move |tick: u64| now - tick as f32 * TICK;
        let first = list.partition_point(|(tick, _)| age(*tick) > seconds);
        let aged = list[first..].iter().map(move |(tick, entry)| (*tick, age(*tick), entry));
        aged.take_while(|&(_, age, _)| age >= 0.0)
    }
}

fn nearest<T>(samples: &[T], index: usize) -> &T {
    &samples[index.min(samples.len() - 1)]
}
