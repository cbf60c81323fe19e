//! What struck what during a step, from rapier's contact events.

use std::collections::HashMap;
use std::sync::mpsc::channel;

use glam::Vec3;
use rapier3d::prelude::{ChannelEventCollector, ColliderHandle, PhysicsWorld};

/// Steps the world, and returns the net impulse on each collider that was struck.
pub fn step(physics: &mut PhysicsWorld) -> HashMap<ColliderHandle, Vec3> {
    let (sender, contacts) = channel();
    // Only forces are asked for, so nobody listens to the other two kinds of event.
    physics.step_with_events(&(), &ChannelEventCollector::new(channel().0, sender, channel().0));
    let mut impulses = HashMap::new();
    // A contact that lasts is a load and no blow, however hard a wedged thing is squeezed.
    for contact in contacts.try_iter().filter(|contact| contact.started) {
        let impulse = contact.total_force * physics.integration_parameters.dt;
        *impulses.entry(contact.collider1).or_default() -= impulse;
        *impulses.entry(contact.collider2).or_default() += impulse;
    }
    impulses
}
