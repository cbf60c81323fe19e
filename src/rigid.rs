//! Thrown things as rapier rigid bodies, and the mortar that makes a few of them stay.
//!
//! A hundred slabs thrown at a lawn make a pancake, so the architect cheats. Its blueprint is solid
//! until it is switched off. Things miss each other in the air. And a thing may carry mortar: if it
//! first hits something near where it was aimed, it slides on towards that place for a moment,
//! bedding into what is stuck there already, and then sticks as it lies.

mod contacts;
mod impacts;
mod shape;

use glam::{Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query;
use rapier3d::prelude::{
    ActiveEvents, ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode,
    PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};

use crate::time::TICK;
use impacts::Cooldowns;
pub use impacts::Impact;
pub use shape::Shape;

/// More than the Earth's: toy-like things look heavier when they fall faster.
pub const GRAVITY: Vec3 = Vec3::new(0.0, -13.0, 0.0);
/// How far from its aim a thing may first hit something and still stick, beyond its own width.
const MORTAR_REACH: f32 = 2.4;
/// Mortar is wet for this many ticks, and longer for each metre that there is to slide.
const WET_TICKS: (f32, f32) = (24.0, 8.0);
/// Mortar takes up the speed with which a thing arrives, and this share of that is heard.
const SPLAT: f32 = 0.7;
/// Stuck things nearer to each other than this hold each other up.
const BOND: f32 = 0.2;
const SCAFFOLD: Group = Group::GROUP_1;
const AIRBORNE: Group = Group::GROUP_2;
const WET: Group = Group::GROUP_3;
const STUCK: Group = Group::GROUP_4;
const LOOSE: Group = Group::GROUP_5;
const GROUND: Group = Group::GROUP_6;

fn groups(member_of: Group, misses: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, !misses, InteractionTestMode::And)
}

/// A position and a rotation.
pub type Place = (Vec3, Quat);

pub struct Launch {
    pub from: Place,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// Where its mortar wants it, if it has any.
    pub aim: Option<Place>,
    pub meets_scaffold: bool,
}

enum Mortar {
    None,
    /// It has hit nothing yet.
    Airborne(Option<Place>),
    Wet(Place, u32),
    /// With the stuck things that it touches, and whether it touches the ground.
    Set {
        bonds: Vec<usize>,
        grounded: bool,
    },
}

struct Thing {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// The scaffold, for a thing that is not in the drawings.
    always_misses: Group,
    shape: Shape,
    mortar: Mortar,
    place_before: Place,
    velocity_before: Vec3,
    last_calmed_at: Vec3,
}

pub struct World {
    physics: PhysicsWorld,
    things: Vec<Thing>,
    scaffold: Vec<ColliderHandle>,
    cooldowns: Cooldowns,
}

fn place_of(body: &RigidBody) -> Place {
    (body.position().translation, body.position().rotation)
}

fn pin(body: &mut RigidBody) {
    body.set_linvel(Vec3::ZERO, false);
    body.set_angvel(Vec3::ZERO, false);
    body.set_body_type(RigidBodyType::Fixed, false);
}

impl World {
    /// A lawn, fenced `reach` metres from its middle.
    pub fn new(reach: f32) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = GRAVITY;
        physics.integration_parameters.dt = TICK;
        let ground = (Vec3::NEG_Y * 5.0, Vec3::new(200.0, 10.0, 200.0));
        let fences = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| {
            (
                side * (reach + 0.4),
                Vec3::new(2.0 * reach, 3.0, 2.0 * reach) * (1.0 - side.abs()) + side.abs(),
            )
        });
        let mut world = Self {
            physics,
            things: Vec::new(),
            scaffold: Vec::new(),
            cooldowns: Cooldowns::default(),
        };
        fences
            .into_iter()
            .chain([ground])
            .for_each(|solid| world.add_obstacle(&Shape::boxes([solid])));
        world
    }

    pub fn add_obstacle(&mut self, shape: &Shape) {
        let collider =
            ColliderBuilder::new(shape.0.clone()).collision_groups(groups(GROUND, Group::NONE));
        self.physics.insert_collider(collider.friction(0.9), None);
    }

    /// An obstacle that some things pass through, until `strike_scaffold` removes it.
    pub fn add_scaffold(&mut self, shape: &Shape) {
        let collider =
            ColliderBuilder::new(shape.0.clone()).collision_groups(groups(SCAFFOLD, Group::NONE));
        self.scaffold.push(self.physics.insert_collider(collider, None));
    }

    /// Things are numbered in the order in which they are thrown.
    pub fn throw(&mut self, shape: &Shape, launch: &Launch) {
        let pose = Pose::from_parts(launch.from.0, launch.from.1);
        // Without the wobble of an uneven top, a thing arrives turned as it was meant to.
        let body = RigidBodyBuilder::dynamic()
            .pose(pose)
            .linvel(launch.velocity)
            .angvel(launch.spin)
            .gyroscopic_forces_enabled(false);
        let always_misses = if launch.meets_scaffold { Group::NONE } else { SCAFFOLD };
        let collider = ColliderBuilder::new(shape.0.clone())
            .mass_properties(shape.mass_properties())
            .friction(0.8)
            .restitution(0.22)
            .active_events(ActiveEvents::CONTACT_FORCE_EVENTS)
            .collision_groups(groups(AIRBORNE, always_misses | AIRBORNE | WET));
        let (body, collider) = self.physics.insert(body, collider);
        self.things.push(Thing {
            body,
            collider,
            always_misses,
            shape: shape.clone(),
            mortar: Mortar::Airborne(launch.aim),
            place_before: launch.from,
            velocity_before: launch.velocity,
            last_calmed_at: Vec3::MAX,
        });
    }

    /// Advances one tick, and returns the impacts that should be heard.
    pub fn step(&mut self) -> Vec<Impact> {
        for thing in &mut self.things {
            let body = &self.physics.bodies[thing.body];
            (thing.place_before, thing.velocity_before) = (place_of(body), body.linvel());
        }
        let impulses = contacts::step(&mut self.physics);
        let hits = (0..self.things.len())
            .filter_map(|index| self.follow(index, impulses.get(&self.things[index].collider)))
            .collect();
        self.cooldowns.admit(hits)
    }

    /// Moves a thing's mortar on, and says how it sounds if it was struck.
    fn follow(&mut self, index: usize, impulse: Option<&Vec3>) -> Option<Impact> {
        let thing = &mut self.things[index];
        let body = &self.physics.bodies[thing.body];
        if !body.is_dynamic() || body.is_sleeping() {
            return None;
        }
        let (position, rotation) = place_of(body);
        let mut jolt = impulse.map_or(0.0, |impulse| impulse.length() / body.mass());
        let body = &mut self.physics.bodies[thing.body];
        let collider = &mut self.physics.colliders[thing.collider];
        match thing.mortar {
            Mortar::Airborne(_) if impulse.is_none() => return None,
            Mortar::Airborne(Some(aim))
                if position.distance(aim.0) < MORTAR_REACH + thing.shape.width() =>
            {
                jolt = SPLAT * thing.velocity_before.length();
                thing.mortar =
                    Mortar::Wet(aim, (WET_TICKS.0 + WET_TICKS.1 * position.distance(aim.0)) as u32);
                collider.set_collision_groups(groups(WET, thing.always_misses | STUCK | WET));
            }
            Mortar::Airborne(_) => {
                thing.mortar = Mortar::None;
                body.set_angular_damping(0.9);
                collider.set_collision_groups(groups(LOOSE, thing.always_misses));
            }
            Mortar::Wet(_, 0) => {
                self.set(index);
                return None;
            }
            Mortar::Wet(aim, ticks_left) => {
                let turn = aim.1 * rotation.inverse();
                let turn = if turn.w < 0.0 { -turn } else { turn };
                body.set_linvel(((aim.0 - position) * 14.0).clamp_length_max(11.0), true);
                body.set_angvel((turn.to_scaled_axis() * 12.0).clamp_length_max(9.0), true);
                thing.mortar = Mortar::Wet(aim, ticks_left - 1);
                return None;
            }
            _ => {}
        }
        Impact::of(jolt, position, thing.shape.width())
    }

    fn set(&mut self, index: usize) {
        let solid =
            |thing: &Thing| (*self.physics.bodies[thing.body].position(), thing.shape.clone());
        let (pose, Shape(shape)) = solid(&self.things[index]);
        let touches = |other: &usize| {
            let (other_pose, Shape(other_shape)) = solid(&self.things[*other]);
            matches!(query::contact(&pose, &*shape, &other_pose, &*other_shape, BOND), Ok(Some(_)))
        };
        let things = &self.things;
        let those = |wanted: fn(&Mortar) -> bool| {
            (0..things.len()).filter(move |&other| wanted(&things[other].mortar))
        };
        let bonds = those(|mortar| matches!(mortar, Mortar::Set { .. })).filter(touches).collect();
        // The foundation is loose, and standing on it counts as standing on the ground.
        let bottom = shape.compute_aabb(&pose).mins.y;
        let grounded = bottom < 0.4
            || bottom < 1.5
                && those(|mortar| matches!(mortar, Mortar::None)).any(|other| touches(&other));
        self.things[index].mortar = Mortar::Set { bonds, grounded };
        self.physics.colliders[self.things[index].collider]
            .set_collision_groups(groups(STUCK, Group::NONE));
        pin(&mut self.physics.bodies[self.things[index].body]);
    }

    /// Removes the scaffold. Mortar fails wherever `shove` gives a velocity and a spin, and
    /// whatever then has no stuck way down to the ground falls too.
    pub fn strike_scaffold(&mut self, shove: impl Fn(Vec3) -> Option<(Vec3, Vec3)>) {
        self.scaffold.drain(..).for_each(|collider| _ = self.physics.remove_collider(collider));
        let shoves: Vec<_> =
            (0..self.things.len()).map(|index| shove(self.place(index, 1.0).0)).collect();
        let standing = self.standing(|index| shoves[index].is_none());
        for ((thing, stands), shove) in self.things.iter_mut().zip(standing).zip(shoves) {
            if !stands {
                thing.mortar = Mortar::None;
                let body = &mut self.physics.bodies[thing.body];
                body.set_body_type(RigidBodyType::Dynamic, true);
                body.set_angular_damping(0.5);
                self.physics.colliders[thing.collider]
                    .set_collision_groups(groups(LOOSE, Group::NONE));
                let (velocity, spin) = shove.unwrap_or((body.linvel(), body.angvel()));
                body.set_linvel(velocity, true);
                body.set_angvel(spin, true);
            }
        }
    }

    /// Which stuck things are bonded to the ground through others that hold.
    fn standing(&self, holds: impl Fn(usize) -> bool) -> Vec<bool> {
        let (mut standing, mut bonded) = (vec![false; self.things.len()], Vec::new());
        for (index, thing) in self.things.iter().enumerate().filter(|(index, _)| holds(*index)) {
            if let Mortar::Set { bonds, grounded } = &thing.mortar {
                standing[index] = *grounded;
                bonded.extend(
                    bonds.iter().filter(|&&other| holds(other)).map(|&other| (index, other)),
                );
            }
        }
        while let Some(&(a, b)) = bonded.iter().find(|&&(a, b)| standing[a] != standing[b]) {
            (standing[a], standing[b]) = (true, true);
        }
        standing
    }

    /// Thickens the air, and pins whatever has got nowhere since the last call. Call it a few times a
    /// second: a thing that is wedged under stuck blocks would otherwise tremble for ever.
    pub fn calm(&mut self, damping: f32) {
        for thing in &mut self.things {
            let body = &mut self.physics.bodies[thing.body];
            body.set_linear_damping(damping);
            body.set_angular_damping(damping);
            let position = place_of(body).0;
            if std::mem::replace(&mut thing.last_calmed_at, position).distance(position) < 0.03 {
                pin(body);
            }
        }
    }

    /// Whether nothing moves by more than a few centimetres, or degrees, in a second.
    pub fn is_at_rest(&self) -> bool {
        let mut bodies = self.things.iter().map(|thing| &self.physics.bodies[thing.body]);
        bodies.all(|body| body.linvel().length() < 0.05 && body.angvel().length() < 0.1)
    }

    pub fn count(&self) -> usize {
        self.things.len()
    }

    /// Where a thing is, `blend` of the way from the last tick to this one.
    pub fn place(&self, index: usize, blend: f32) -> Place {
        let thing = &self.things[index];
        let (before, now) = (thing.place_before, place_of(&self.physics.bodies[thing.body]));
        (before.0.lerp(now.0, blend), before.1.lerp(now.1, blend))
    }
}

#[cfg(test)]
mod tests;
