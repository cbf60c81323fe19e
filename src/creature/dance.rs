//! Choreography: a pose as a stateless curve of the beat.
//!
//! A file of `data/dances/` names poses and strings them into phrases of four keys, two beats apart.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{FloatExt, Vec3};
use serde::Deserialize;

use crate::assets;
use crate::curve::smooth;
use crate::seed::Seed;
use crate::time::Tempo;

const KEYS_IN_A_PHRASE: i64 = 4;
const BEATS_IN_A_KEY: f64 = 2.0;

/// The ticks in a dancer's beat. At the fastest tempo they dance in half time, to stay graceful.
pub fn danced_beat(tempo: Tempo) -> u64 {
    tempo.beat_ticks() * if tempo == Tempo::Bpm150 { 2 } else { 1 }
}

/// A body facing +z. Side 0 is towards -x. Angles are in degrees, as pitch, roll and yaw.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub hips: Vec3,
    pub pelvis: Vec3,
    pub spine: Vec3,
    pub head: Vec3,
    /// How far each is raised, swept forwards and bent.
    pub arms: [Vec3; 2],
    /// Where the toes are.
    pub feet: [Vec3; 2],
    /// The turn of the whole pose about the vertical.
    #[serde(skip)]
    pub facing: f32,
}

impl Pose {
    fn mirrored(self) -> Self {
        let (place, turn) = (Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.0, -1.0, -1.0));
        Self {
            hips: self.hips * place,
            pelvis: self.pelvis * turn,
            spine: self.spine * turn,
            head: self.head * turn,
            arms: [self.arms[1], self.arms[0]],
            feet: [self.feet[1] * place, self.feet[0] * place],
            facing: -self.facing,
        }
    }
}

/// A pose's name, its facing, and the whole turns that are made on the way to it.
type Phrase = [(String, f32, f32); KEYS_IN_A_PHRASE as usize];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Repertoire {
    poses: BTreeMap<String, Pose>,
    opening: Phrase,
    ending: Phrase,
    phrases: Vec<Phrase>,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    pose: Pose,
    spin: f32,
}

const OPENING: usize = 0;
const ENDING: usize = 1;

/// The opening, the ending, then the other phrases.
fn phrases(name: &str) -> Arc<[[Key; 4]]> {
    let path = format!("data/dances/{name}.json");
    let Repertoire { poses, opening, ending, phrases } = assets::json(&path);
    if phrases.is_empty() {
        assets::reject(&path, "\"phrases\"", "it needs a phrase");
    }
    let key = |(name, facing, turns): (String, f32, f32)| {
        let pose = poses.get(&name).unwrap_or_else(|| {
            assets::reject(&path, &format!("{name:?}"), format!("no pose is called {name:?}"))
        });
        Key { pose: Pose { facing, ..*pose }, spin: 360.0 * turns }
    };
    [opening, ending].into_iter().chain(phrases).map(|phrase| phrase.map(key)).collect()
}

/// One dancer's part.
#[derive(Clone, Debug)]
pub struct Dance {
    phrases: Arc<[[Key; 4]]>,
    /// The phrases in their order, each with whether it is danced to the other side.
    order: Vec<(usize, bool)>,
    /// The phrase from which it reaches for the sky.
    ending: Option<i64>,
    mirrored: bool,
    /// How many beats it follows behind, as in a canon.
    late: f64,
    /// In degrees.
    turn: f32,
}

impl Dance {
    /// A dance of `beats` beats, or an endless one.
    pub fn new(seed: Seed, name: &str, beats: Option<u64>) -> Self {
        let (phrases, mut chance) = (phrases(name), seed.stream("dance"));
        let mut order = Vec::new();
        for _ in 0..12 {
            let mut round: Vec<_> =
                (ENDING + 1..phrases.len()).map(|index| (index, chance.chance(0.5))).collect();
            chance.shuffle(&mut round);
            order.extend(round);
        }
        let ending =
            beats.map(|beats| (beats as i64 - 4) / (BEATS_IN_A_KEY as i64 * KEYS_IN_A_PHRASE));
        Self { phrases, order, ending, mirrored: false, late: 0.0, turn: 0.0 }
    }

    /// The same dance for another dancer.
    pub fn echo(&self, mirrored: bool, late: f64, turn: f32) -> Self {
        Self { mirrored, late, turn, ..self.clone() }
    }

    fn key(&self, index: i64) -> Key {
        let (phrase, step) = (index.max(0) / KEYS_IN_A_PHRASE, index.max(0) % KEYS_IN_A_PHRASE);
        let (which, other_side) = match phrase {
            0 => (OPENING, false),
            _ if self.ending.is_some_and(|ending| phrase >= ending) => (ENDING, false),
            _ => self.order[phrase as usize % self.order.len()],
        };
        let key = self.phrases[which][step as usize];
        if other_side == self.mirrored {
            key
        } else {
            Key { pose: key.pose.mirrored(), spin: -key.spin }
        }
    }

    pub fn pose(&self, beat: f64) -> Pose {
        let place = (beat - self.late) / BEATS_IN_A_KEY;
        let keys = [-1, 0, 1, 2].map(|offset| self.key(place.floor() as i64 + offset));
        let even = (place - place.floor()) as f32;
        // Lingering at each key is what makes a pose land on its beat.
        let t = even.lerp(smooth(even, 0.0, 1.0), 0.3);
        let curve = |part: fn(&Pose) -> Vec3| catmull_rom(keys.map(|key| part(&key.pose)), t);
        let spins = [-keys[1].spin, 0.0, keys[2].spin, keys[2].spin + keys[3].spin];
        let facings = [0, 1, 2, 3].map(|key| Vec3::splat(keys[key].pose.facing + spins[key]));
        let (from, to) = (&keys[1].pose, &keys[2].pose);
        Pose {
            hips: from.hips.lerp(to.hips, smooth(even, 0.0, 1.0)),
            pelvis: curve(|pose| pose.pelvis),
            spine: curve(|pose| pose.spine),
            head: curve(|pose| pose.head),
            arms: [curve(|pose| pose.arms[0]), curve(|pose| pose.arms[1])],
            feet: strides(from.feet, to.feet, even),
            facing: catmull_rom(facings, t).x + self.turn,
        }
    }
}

/// When both feet must move, the one that is further out comes home before the other leaves.
fn strides(from: [Vec3; 2], to: [Vec3; 2], t: f32) -> [Vec3; 2] {
    let both = (0..2).all(|side| from[side].distance(to[side]) > 0.1);
    let first = usize::from(from[1].length() > from[0].length());
    [0, 1].map(|side| {
        let [start, end] = if !both {
            [0.0, 1.0]
        } else if side == first {
            [0.0, 0.6]
        } else {
            [0.45, 1.0]
        };
        stride(from[side], to[side], smooth(t, start, end))
    })
}

/// A foot that stays is planted; one that goes somewhere lifts off the floor to get there.
fn stride(from: Vec3, to: Vec3, t: f32) -> Vec3 {
    let lift = 0.14 * smooth(from.distance(to), 0.05, 0.6);
    from.lerp(to, t) + Vec3::Y * lift * 4.0 * t * (1.0 - t)
}

fn catmull_rom([before, from, to, after]: [Vec3; 4], t: f32) -> Vec3 {
    let (leaving, arriving) = ((to - before) / 2.0, (after - from) / 2.0);
    from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
}
