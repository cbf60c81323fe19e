//! The crew's work: when each thing is thrown, by which hand, and along what arc.

use glam::{Quat, Vec3};

use super::inventory::{Cargo, Phase};
use super::marks::Marks;
use crate::curve::{ramp, smooth};
use crate::rigid::{Launch, Nature, Place};
use crate::seed::Stream;
use crate::time::{Span, TICK, ticks};

/// Where the crew's hands grow from the lawn.
pub const ROOTS: [Vec3; 6] = [
    Vec3::new(-10.6, 0.0, 7.6),
    Vec3::new(10.9, 0.0, 7.6),
    Vec3::new(-10.5, 0.0, -3.0),
    Vec3::new(10.5, 0.0, -3.0),
    Vec3::new(-4.5, 0.0, -9.5),
    Vec3::new(4.5, 0.0, -9.5),
];
/// Ticks from leaving the ranks to leaving the hand, and the part of that spent in the swing.
pub const LEAD: u64 = 110;
const SWING: u64 = 36;
/// About how many seconds a thing takes from the hand to being stuck.
const FLIGHT: f32 = 1.3;
/// During a gag, the crew works at this share of its pace.
const HUSHED: f32 = 0.45;
/// The arcs that are tried from each hand.
const ARCS: usize = 3;

#[derive(Clone, Copy)]
pub struct Throw {
    pub thing: usize,
    pub hand: usize,
    /// The tick on which it leaves the hand.
    pub release: u64,
    pub launch: Launch,
    /// Seconds from the release to its aim.
    pub flight: f32,
    centre_of_mass: Vec3,
    gravity: Vec3,
}

/// When a share of a phase's things has been thrown.
fn release_time(phase: Phase, share: f32, marks: &Marks) -> f32 {
    let between = |start, end| Span { start, end }.at(share);
    match phase {
        Phase::Foundation => between(marks.first_throw.at(0.45), marks.first_throw.at(0.8)),
        Phase::Walls => {
            let busy = Span { start: marks.walls.start - 0.4, end: marks.walls.end };
            let hushed = HUSHED * (marks.wall_gag.length() - FLIGHT).max(0.0);
            let work = share * (busy.length() + hushed);
            busy.start + work.min(busy.length()) + (work - busy.length()).max(0.0) / HUSHED
        }
        Phase::Interior => between(marks.interior.start - 0.4, marks.interior.at(0.35)),
        Phase::Roof => between(marks.interior.at(0.5), marks.roof.end - FLIGHT),
        _ => between(marks.roof.end - 0.8, marks.crown.end - FLIGHT - 0.4),
    }
}

/// All the throws, in order.
pub fn plan(cargo: &[Cargo], marks: &Marks, nature: Nature, stream: &mut Stream) -> Vec<Throw> {
    let (mut throws, mut last_used) = (Vec::<Throw>::new(), [0; ROOTS.len()]);
    for phase in [Phase::Foundation, Phase::Walls, Phase::Interior, Phase::Roof, Phase::Garden] {
        let things: Vec<usize> = (0..cargo.len()).filter(|&it| cargo[it].phase == phase).collect();
        for (index, &thing) in things.iter().enumerate() {
            let share = index as f32 / (things.len() - 1).max(1) as f32;
            // A slow arc starts sooner, so that it ends when a usual one would.
            let sooner = FLIGHT * (1.0 / nature.pace() - 1.0);
            let release =
                ticks((release_time(phase, share, marks) - sooner).max(0.0)).max(LEAD + 1);
            let merit = |throw: &Throw| {
                let towards_hand = (ROOTS[throw.hand] - cargo[thing].aim.0).with_y(0.0);
                let rested = ramp(release.abs_diff(last_used[throw.hand]) as f32, 0.0, 60.0);
                let is_reachable =
                    towards_hand.dot(cargo[thing].open_side) > -0.01 && towards_hand.length() > 3.0;
                let collisions = throws.iter().filter(|other| throw.meets(other, cargo)).count();
                // A door that crossed the whole front would hit something on its way.
                let nearness = if phase >= Phase::Interior { 0.2 } else { 0.06 };
                6.0 * f32::from(is_reachable)
                    + rested
                    + 0.3 * towards_hand.normalize().dot(cargo[thing].open_side)
                    - nearness * towards_hand.length()
                    - 1.5 * collisions as f32
            };
            let hands = (0..ROOTS.len()).flat_map(|hand| [hand; ARCS]);
            let arcs =
                hands.map(|hand| Throw::new(thing, &cargo[thing], hand, release, nature, stream));
            let best = arcs.map(|throw| (merit(&throw), throw)).max_by(|a, b| a.0.total_cmp(&b.0));
            let (_, throw) = best.expect("there are hands");
            last_used[throw.hand] = release;
            throws.push(throw);
        }
    }
    throws.sort_by_key(|throw| throw.release);
    throws
}

impl Throw {
    /// One that, with nothing in the way, brings a thing to its aim turned as its aim is.
    fn new(
        thing: usize,
        cargo: &Cargo,
        hand: usize,
        release: u64,
        nature: Nature,
        stream: &mut Stream,
    ) -> Self {
        let (root, centre_of_mass) = (ROOTS[hand], cargo.shape.centre_of_mass());
        let target = cargo.aim.0 + cargo.aim.1 * centre_of_mass + cargo.open_side * 0.3;
        let start =
            root + (target - root).with_y(0.0).normalize() * 1.2 + Vec3::Y * stream.range(5.6, 7.4);
        // What lands from above has to clear what is there already.
        let clearance = stream.range(0.8, 1.8) + 1.5 * cargo.open_side.y;
        let apex = (start.y + stream.range(0.1, 1.6)).max(target.y + clearance);
        let flight = nature.hang_time(start.y, apex, target.y);
        let spin = stream.direction() * stream.range(1.2, 3.0) * nature.pace();
        let rotation = Quat::from_scaled_axis(-spin * flight) * cargo.aim.1;
        let launch = Launch {
            from: (start - rotation * centre_of_mass, rotation),
            motion: (nature.ballistic(start, target, flight), spin),
            aim: cargo.mortar(),
            meets_scaffold: cargo.meets_scaffold,
        };
        Self { thing, hand, release, launch, flight, centre_of_mass, gravity: nature.gravity() }
    }

    /// Whether two things would come too close in the air.
    fn meets(&self, other: &Self, cargo: &[Cargo]) -> bool {
        let ahead = (self.release as f32 - other.release as f32) * TICK;
        let room = 0.5 * (cargo[self.thing].shape.width() + cargo[other.thing].shape.width());
        let together =
            Span { start: (-ahead).max(0.0), end: self.flight.min(other.flight - ahead) };
        together.length() > 0.0
            && (0..12)
                .map(|step| together.at(step as f32 / 12.0))
                .any(|flown| self.centre(flown).distance(other.centre(flown + ahead)) < room)
    }

    /// Where its middle is `seconds` after its release, if nothing is in the way.
    pub fn centre(&self, seconds: f32) -> Vec3 {
        let Launch { from: (position, rotation), motion: (velocity, _), .. } = self.launch;
        position
            + rotation * self.centre_of_mass
            + (velocity + self.gravity * seconds.max(0.0) / 2.0) * seconds
    }

    /// Where it is `age` ticks after the fetch: it comes to the hand, is drawn back, and is swung.
    pub fn in_hand(&self, waiting: Option<Place>, age: f32) -> Place {
        let swing_starts = (LEAD - SWING) as f32;
        let to_come = 1.0 - ramp(age, swing_starts, LEAD as f32).powi(2);
        // Steady acceleration from rest covers half of what the final speed would.
        let early = -to_come * SWING as f32 * TICK / 2.0;
        let rotation = Quat::from_scaled_axis(self.launch.motion.1 * early) * self.launch.from.1;
        let held =
            self.centre(early) - rotation * self.centre_of_mass - Vec3::Y * 1.2 * to_come * to_come;
        let from = waiting.unwrap_or((held - Vec3::Y * 1.5, rotation));
        let fetched = smooth(age, 0.0, swing_starts);
        (from.0.lerp(held, fetched), from.1.slerp(rotation, fetched))
    }

    /// Where its hand's palm should be, which is under it.
    pub fn grip(&self, age: f32) -> Vec3 {
        let (position, rotation) = self.in_hand(None, age.max((LEAD - SWING) as f32));
        position + rotation * self.centre_of_mass - Vec3::Y * 0.9
    }
}
