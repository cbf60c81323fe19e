//! Set mortar: bonds between stuck things, which break when they carry more than they can bear.

use std::collections::VecDeque;

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::prelude::{FixedJointBuilder, ImpulseJointHandle, SpringCoefficients};

use super::{State, World, pose};
use crate::time::TICK;

/// Stuck things nearer to each other than this hold each other up.
const REACH: f32 = 0.3;
/// A thing whose lowest corner is under this height is bonded to the ground.
const FOOTING: f32 = 0.7;
/// A joint gives like a spring of this many hertz, so that a wall bends before it breaks.
const GIVE: SpringCoefficients<f32> =
    SpringCoefficients { natural_frequency: 24.0, damping_ratio: 0.6 };

#[derive(Clone)]
pub(super) struct Bond {
    thing: usize,
    /// Another thing, or the ground.
    other: Option<usize>,
    /// The force that it can bear.
    strength: f32,
    /// Seconds until a crack reaches it, and that it then takes to crumble.
    crack: Option<(f32, f32)>,
    /// There is none while both ends are stuck.
    joint: Option<ImpulseJointHandle>,
}

impl World {
    /// Bonds a thing that has just stuck to all that it touches.
    pub(super) fn bond(&mut self, thing: usize) {
        let own = &self.things[thing];
        let is_grounded = own.shape.0.compute_aabb(&pose(own.place)).mins.y < FOOTING;
        let neighbours = (0..self.things.len())
            .filter(|&other| other != thing && self.is_stuck(other))
            .filter(|&other| self.touch(thing, other, REACH));
        let bears = |thing: usize| self.things[thing].mass * self.things[thing].matter.toughness;
        let bond = |other: Option<usize>| Bond {
            thing,
            other,
            strength: -self.nature.gravity().y * bears(thing).min(other.map_or(f32::MAX, bears)),
            crack: None,
            joint: None,
        };
        let bonds: Vec<Bond> =
            neighbours.map(Some).chain(is_grounded.then_some(None)).map(bond).collect();
        self.bonds.extend(bonds);
    }

    /// Makes a joint of each bond that has a loose end.
    pub(super) fn join_loose_bonds(&mut self) {
        for bond in self.bonds.iter_mut().filter(|bond| bond.joint.is_none()) {
            let ends = [Some(bond.thing), bond.other].map(|end| end.map(|end| &self.things[end]));
            if ends.iter().flatten().all(|end| end.state != State::Loose) {
                continue;
            }
            let middle = ends.iter().flatten().map(|end| end.place.0).sum::<Vec3>()
                / ends.iter().flatten().count() as f32;
            let [(first, first_frame), (second, second_frame)] = ends.map(|end| {
                let body = end.and_then(|end| end.handles).map_or(self.earth, |(body, _)| body);
                let placed = end.map_or(Pose::IDENTITY, |end| pose(end.place));
                (body, placed.inverse() * Pose::from_translation(middle))
            });
            let joint = FixedJointBuilder::new()
                .local_frame1(first_frame)
                .local_frame2(second_frame)
                .softness(GIVE)
                .contacts_enabled(false);
            bond.joint = Some(self.physics.insert_impulse_joint(first, second, joint));
        }
    }

    /// Breaks the bonds between some ends. An end that is `None` is the ground.
    pub fn sever(&mut self, is_between: impl Fn(usize, Option<usize>) -> bool) {
        for bond in self.bonds.extract_if(.., |bond| is_between(bond.thing, bond.other)) {
            bond.joint.map(|joint| self.physics.remove_impulse_joint(joint));
        }
    }

    /// Sends a crack through some things' bonds. `arrives` gives the seconds that it takes to reach
    /// a place, where the mortar then crumbles to nothing within `crumbles` seconds.
    pub fn crack(&mut self, things: &[usize], arrives: impl Fn(Vec3) -> f32, crumbles: f32) {
        for bond in &mut self.bonds {
            let mut ends = [Some(bond.thing), bond.other].into_iter().flatten();
            if let Some(end) = ends.find(|end| things.contains(end)) {
                bond.crack = Some((arrives(self.things[end].place.0), crumbles));
            }
        }
    }

    /// Lets the bonds among some things bear any load.
    pub fn weld(&mut self, things: &[usize]) {
        let is_among = |bond: &&mut Bond| {
            things.contains(&bond.thing) && bond.other.is_some_and(|other| things.contains(&other))
        };
        self.bonds.iter_mut().filter(is_among).for_each(|bond| bond.strength = f32::MAX);
    }

    pub(super) fn break_overloaded_bonds(&mut self) {
        // rapier reports the impulse of the last of its substeps.
        let substep = TICK / self.physics.integration_parameters.num_solver_iterations as f32;
        self.bonds.retain_mut(|bond| {
            let left = bond.crack.as_mut().map_or(1.0, |(arrives, crumbles)| {
                *arrives -= TICK;
                (1.0 + *arrives / *crumbles).clamp(0.0, 1.0)
            });
            let Some(handle) = bond.joint else { return true };
            let joint = self.physics.impulse_joints.get(handle).expect("a bond owns its joint");
            let load = joint.impulses.iter().map(|part| part * part).sum::<f32>().sqrt() / substep;
            let holds = load < bond.strength * (left * left * left);
            if !holds {
                self.physics.remove_impulse_joint(handle);
            }
            holds
        });
    }

    /// For each of some things that is bonded to the ground through the others: the next one down
    /// on its shortest way there, or itself if it stands on the ground.
    fn ways_down(&self, things: &[usize]) -> Vec<Option<usize>> {
        let (mut below, mut reached) = (vec![None; self.things.len()], VecDeque::new());
        let footings = self.bonds.iter().filter(|bond| bond.other.is_none());
        for thing in footings.map(|bond| bond.thing).filter(|thing| things.contains(thing)) {
            below[thing] = Some(thing);
            reached.push_back(thing);
        }
        while let Some(lower) = reached.pop_front() {
            let pairs = self.bonds.iter().filter_map(|bond| Some((bond.thing, bond.other?)));
            for (from, upper) in pairs.flat_map(|(a, b)| [(a, b), (b, a)]) {
                if from == lower && below[upper].is_none() && things.contains(&upper) {
                    below[upper] = Some(lower);
                    reached.push_back(upper);
                }
            }
        }
        below
    }

    /// Those of some things that would stand if all the others were gone.
    pub fn standing(&self, things: &[usize]) -> Vec<usize> {
        let below = self.ways_down(things);
        things.iter().copied().filter(|&thing| below[thing].is_some()).collect()
    }

    /// A thing, with the fewest of some others that hold it up.
    pub fn pillar(&self, top: usize, among: &[usize]) -> Vec<usize> {
        let below = self.ways_down(among);
        let next = |&thing: &usize| below[thing].filter(|&lower| lower != thing);
        std::iter::successors(Some(top), next).collect()
    }
}
