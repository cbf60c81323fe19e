//! When each thing is thrown, by which hand, and along what arc.

use glam::{Quat, Vec3};

use super::inventory::{Cargo, Phase};
use crate::curve::smooth;
use crate::rigid::{GRAVITY, Launch, Place};
use crate::seed::Stream;
use crate::storyboard::ScenePlan;
use crate::time::{Span, TICK, ticks};

/// Where the hands grow from the lawn.
pub const ROOTS: [Vec3; 6] = [
    Vec3::new(-10.6, 0.0, 7.6),
    Vec3::new(10.9, 0.0, 7.6),
    Vec3::new(-10.5, 0.0, -3.0),
    Vec3::new(10.5, 0.0, -3.0),
    Vec3::new(-4.5, 0.0, -9.5),
    Vec3::new(4.5, 0.0, -9.5),
];
/// A hurried script leaves this gap between throws, in real ticks.
const LEAST_GAP: u64 = 10;
/// From leaving the ranks to leaving the hand, and the part of that spent in the swing.
const LEAD: u64 = 110;
const SWING: u64 = 36;
/// About how many seconds a thing is in the air.
const FLIGHT: f32 = 0.9;
/// The first throw is made much of.
const SOLEMN_LEAD: u64 = 280;
pub const DOG_HOUSE_FLIGHT: u64 = 200;

/// When things happen, in script seconds.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub hush: Span,
    /// In the order of the phases.
    releases: [Span; 7],
    pub topple: f32,
    pub listing: Span,
}

impl Schedule {
    pub fn new(plan: &ScenePlan) -> Self {
        // A throw leaves early enough to land within its own beat.
        let during = |mark, early: f32| {
            let beat = plan.beat(mark);
            Span { start: beat.start - early, end: beat.end - FLIGHT }
        };
        let just = |mark, delay: f32| {
            let start = plan.beat(mark).start + delay;
            Span { start, end: start }
        };
        Self {
            hush: plan.beat("hush"),
            releases: [
                during("first-throw", 0.0),
                during("walls", 0.6),
                during("interior", 0.6),
                during("roof", 0.6),
                just("crown", 0.15),
                during("garden", 0.0),
                just("dog-house", -0.6),
            ],
            topple: plan.beat("topple").start,
            listing: plan.beat("listing"),
        }
    }
}

pub struct Throw {
    pub cargo: Cargo,
    pub hand: usize,
    /// The script tick on which it is fetched.
    pub due: u64,
    /// The least real ticks since the fetch before.
    pub gap: u64,
    /// Real ticks from the fetch to the release.
    pub lead: u64,
    pub launch: Launch,
    /// Seconds from the release to its aim.
    pub flight: f32,
    centre_of_mass: Vec3,
}

pub fn plan(cargo: Vec<Cargo>, schedule: Schedule, stream: &mut Stream) -> Vec<Throw> {
    let phases: Vec<Phase> = cargo.iter().map(|cargo| cargo.phase).collect();
    let (mut throws, mut last_used) = (Vec::<Throw>::new(), [0; ROOTS.len()]);
    for (index, cargo) in cargo.into_iter().enumerate() {
        let first = phases.partition_point(|&phase| phase < cargo.phase);
        let count = phases.partition_point(|&phase| phase <= cargo.phase) - first;
        let mut share = (index - first) as f32 / (count - 1).max(1) as f32;
        if cargo.phase == Phase::Foundation {
            // One block, a pause to admire it, and then all the others.
            share = libm::powf(share, 0.4);
        }
        let lead = if index == 0 { SOLEMN_LEAD } else { LEAD };
        let due = ticks(schedule.releases[cargo.phase as usize].at(share)) - lead;
        // Things leave in order, and a hurried script spaces them as a slow one does, if not more.
        let gap = throws.last().map_or(0, |last| {
            last.lead - lead + (due + lead - last.due - last.lead).min(LEAST_GAP)
        });
        // A door that crossed the whole front would hit something on its way.
        let nearness = if cargo.phase == Phase::Interior { 0.3 } else { 0.06 };
        let merit = |hand: &usize| {
            let towards_hand = (ROOTS[*hand] - cargo.aim.0).with_y(0.0);
            let rested = (due.saturating_sub(last_used[*hand]) as f32 / LEAD as f32).min(1.0);
            let is_reachable =
                towards_hand.dot(cargo.open_side) > -0.01 && towards_hand.length() > 3.0;
            f32::from(is_reachable) * 3.0
                + rested
                + 0.3 * towards_hand.normalize().dot(cargo.open_side)
                - nearness * towards_hand.length()
        };
        let hand = (0..ROOTS.len()).max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(0);
        last_used[hand] = due;
        let centre_of_mass = cargo.shape.centre_of_mass();
        let (launch, flight) = aim(&cargo, centre_of_mass, ROOTS[hand], stream);
        throws.push(Throw { cargo, hand, due, gap, lead, launch, flight, centre_of_mass });
    }
    throws
}

/// The launch that, with nothing in the way, brings a thing to its aim turned as its aim is, and the
/// seconds that this takes.
fn aim(cargo: &Cargo, centre_of_mass: Vec3, root: Vec3, stream: &mut Stream) -> (Launch, f32) {
    let target = cargo.aim.0 + cargo.aim.1 * centre_of_mass;
    let start =
        root + (target - root).with_y(0.0).normalize() * 1.2 + Vec3::Y * stream.range(6.0, 7.0);
    let apex = (start.y + stream.range(0.3, 1.2)).max(target.y + stream.range(1.6, 2.6));
    let fall_time = |from: f32| (2.0 * (from - apex) / GRAVITY.y).sqrt();
    let (flight, spin) = match cargo.phase {
        Phase::DogHouse => {
            let flight = DOG_HOUSE_FLIGHT as f32 * TICK;
            (flight, Vec3::X * std::f32::consts::TAU / flight)
        }
        _ => {
            (fall_time(start.y) + fall_time(target.y), stream.direction() * stream.range(1.2, 3.4))
        }
    };
    let rotation = Quat::from_scaled_axis(-spin * flight) * cargo.aim.1;
    let launch = Launch {
        from: (start - rotation * centre_of_mass, rotation),
        velocity: (target - start) / flight - GRAVITY * flight / 2.0,
        spin,
        aim: cargo.has_mortar.then_some(cargo.aim),
        meets_scaffold: cargo.meets_scaffold,
    };
    (launch, flight)
}

impl Throw {
    /// Where it is `seconds` after its release, if nothing is in the way. Before it, less than 0.
    pub fn in_flight(&self, seconds: f32) -> Place {
        let Launch { from: (position, rotation), velocity, spin, .. } = self.launch;
        let centre = position
            + rotation * self.centre_of_mass
            + (velocity + GRAVITY * seconds.max(0.0) / 2.0) * seconds;
        let rotation = Quat::from_scaled_axis(spin * seconds) * rotation;
        (centre - rotation * self.centre_of_mass, rotation)
    }

    /// Where it is `age` real ticks after the fetch: it comes to the hand, is drawn back, and is swung.
    pub fn in_hand(&self, waiting: Option<Place>, age: f32) -> Place {
        let swing_starts = (self.lead - SWING) as f32;
        let swung = crate::curve::ramp(age, swing_starts, self.lead as f32);
        // Steady acceleration from rest covers half of what the final speed would.
        let held = self.in_flight(-(1.0 - swung * swung) * SWING as f32 * TICK / 2.0);
        let held = (held.0 - Vec3::Y * 1.2 * (1.0 - swung * swung).powi(2), held.1);
        let from = waiting.unwrap_or((held.0 - Vec3::Y * 1.5, held.1));
        let fetched = smooth(age, 0.0, swing_starts);
        (from.0.lerp(held.0, fetched), from.1.slerp(held.1, fetched))
    }

    /// Where its hand's palm should be, which is under it.
    pub fn grip(&self, age: f32) -> Vec3 {
        let (position, rotation) = self.in_hand(None, age.max((self.lead - SWING) as f32));
        position + rotation * self.centre_of_mass - Vec3::Y * 0.9
    }
}
