//! What struck what during a step, from rapier's contact events.

use std::ops::{Deref, DerefMut};
use std::sync::mpsc::channel;

use rapier3d::prelude::{ChannelEventCollector, PhysicsWorld};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Party {
    Ground,
    Scaffold,
    Guard(usize),
    Thing(usize),
}

impl Party {
    /// As a collider's user data.
    pub(super) fn tag(self) -> u128 {
        let (kind, number) = match self {
            Self::Ground => (0, 0),
            Self::Scaffold => (1, 0),
            Self::Guard(number) => (2, number),
            Self::Thing(number) => (3, number),
        };
        4 * number as u128 + kind
    }

    fn of(tag: u128) -> Self {
        let number = (tag / 4) as usize;
        [Self::Ground, Self::Scaffold, Self::Guard(number), Self::Thing(number)][tag as usize % 4]
    }
}

/// One side of a collision. Two things that collide each get a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub thing: usize,
    pub from: Party,
    /// The impulse for each kilogram of the thing, in metres a second.
    pub jolt: f32,
}

/// rapier's world, made so that it can be copied and a stretch of it tried more than once.
pub(super) struct Physics(pub PhysicsWorld);

impl Physics {
    /// The blows of one step, the hardest first.
    pub fn step(&mut self, mass: impl Fn(usize) -> f32) -> Vec<Blow> {
        let (sender, contacts) = channel();
        // Only forces are asked for, so nobody listens to the other two kinds of event.
        self.step_with_events(&(), &ChannelEventCollector::new(channel().0, sender, channel().0));
        let mut blows = Vec::new();
        // A contact that lasts is a load and no blow, however hard a wedged thing is squeezed.
        for contact in contacts.try_iter().filter(|contact| contact.started) {
            let impulse = contact.total_force.length() * self.integration_parameters.dt;
            let [a, b] = [contact.collider1, contact.collider2]
                .map(|collider| Party::of(self.colliders[collider].user_data));
            for sides in [(a, b), (b, a)] {
                if let (Party::Thing(thing), from) = sides {
                    blows.push(Blow { thing, from, jolt: impulse / mass(thing) });
                }
            }
        }
        blows.sort_by(|a, b| {
            b.jolt.total_cmp(&a.jolt).then((a.thing, a.from).cmp(&(b.thing, b.from)))
        });
        blows
    }
}

impl Clone for Physics {
    /// The pipelines are only working space.
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..PhysicsWorld::new()
        })
    }
}

impl Deref for Physics {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
