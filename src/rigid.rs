//! Thrown things as rapier rigid bodies, and the mortar that makes them stay.
//!
//! A hundred slabs thrown at a lawn make a pancake, so the architect cheats. Its blueprint is solid
//! until it is switched off. And a thing may carry mortar: if it comes near where it was aimed, it
//! is drawn square on to that place for a moment, and then sticks as it lies.

mod bonds;
mod contacts;
mod impacts;
mod nature;
mod shape;

use glam::{Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query;
use rapier3d::prelude::{
    ActiveEvents, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group,
    InteractionGroups, InteractionTestMode, PhysicsWorld, RigidBody, RigidBodyBuilder,
    RigidBodyHandle, RigidBodyType,
};

use crate::time::TICK;
use bonds::Bond;
use contacts::Physics;
pub use contacts::{Blow, Party};
pub use impacts::{Cooldowns, Impact};
pub use nature::Nature;
pub use shape::Shape;

/// How far from its aim a thing may first hit something and still stick, beyond its own width.
const MORTAR_REACH: f32 = 2.4;
/// Within this many metres of its aim, it need not even hit anything.
const MORTAR_PULL: f32 = 1.5;
/// It is kept this far off until it is over its place, so that it does not catch on its neighbours.
const STAND_OFF: f32 = 0.9;
/// Mortar is wet for this many ticks, and longer for each metre that there is to slide.
const WET_TICKS: (f32, f32) = (40.0, 10.0);
/// Mortar takes up the speed with which a thing arrives, and this share of that is heard.
const SPLAT: f32 = 0.7;
/// How high they are to the physics.
const FENCE: f32 = 1.5;
const KERB: f32 = 0.3;
const FRICTION: f32 = 0.75;
const SCAFFOLD: Group = Group::GROUP_1;
const SOLID: Group = Group::GROUP_2;

/// A position and a rotation.
pub type Place = (Vec3, Quat);
/// A velocity and a spin.
pub type Motion = (Vec3, Vec3);

/// What a thing is made of.
#[derive(Clone, Copy)]
pub struct Matter {
    /// As a multiple of a block's.
    pub density: f32,
    pub bounce: f32,
    /// How many times its own weight each of its bonds can bear.
    pub toughness: f32,
}

/// Where a thing's mortar wants it, and the side from which it can get there.
#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    pub place: Place,
    pub open_side: Vec3,
}

#[derive(Clone, Copy)]
pub struct Launch {
    pub from: Place,
    pub motion: Motion,
    /// None if it has no mortar.
    pub aim: Option<Aim>,
    pub meets_scaffold: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is in a hand or out of the picture, and touches nothing.
    Held,
    /// It has hit nothing yet.
    Airborne(Option<Aim>),
    /// With the ticks that are left, and the jolt that its first touch will be heard as.
    Wet(Aim, u32, f32),
    Stuck,
    Loose,
}

#[derive(Clone)]
struct Thing {
    shape: Shape,
    /// A smaller shape for while there is a scaffold, so that its edges can bed into its neighbours.
    core: Option<Shape>,
    matter: Matter,
    mass: f32,
    state: State,
    place: Place,
    /// It has none while it is held.
    handles: Option<(RigidBodyHandle, ColliderHandle)>,
    speed_before: f32,
    last_calmed_at: Vec3,
}

#[derive(Clone)]
pub struct World {
    pub nature: Nature,
    seconds: f32,
    physics: Physics,
    earth: RigidBodyHandle,
    things: Vec<Thing>,
    bonds: Vec<Bond>,
    scaffold: Vec<ColliderHandle>,
    guards: Vec<Option<ColliderHandle>>,
}

/// The shortest turn from one rotation to another, as an axis as long as the angle.
pub fn turn_between(from: Quat, to: Quat) -> Vec3 {
    let turn = to * from.inverse();
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}

fn pose((position, rotation): Place) -> Pose {
    Pose::from_parts(position, rotation)
}

fn groups(member_of: Group, misses: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, !misses, InteractionTestMode::And)
}

impl World {
    /// A lot that reaches `reach` metres from its middle. Beyond a pier there is water.
    pub fn new(reach: f32, nature: Nature) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = nature.gravity();
        physics.integration_parameters.dt = TICK;
        let earth = physics.insert_body(RigidBodyBuilder::fixed());
        let mut world = Self {
            nature,
            seconds: 0.0,
            physics: Physics(physics),
            earth,
            things: Vec::new(),
            bonds: Vec::new(),
            scaffold: Vec::new(),
            guards: Vec::new(),
        };
        let bed = nature.water.map_or(0.0, |level| level - nature::DEPTH);
        let ground = (Vec3::Y * (bed - 5.0), Vec3::new(200.0, 10.0, 200.0));
        let fences = [Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::NEG_Z].map(|side| {
            // A pier has a rail only towards the road, and a kerb elsewhere.
            let is_kerb = nature.water.is_some() && side != Vec3::Z;
            let height = if is_kerb { KERB } else { FENCE / nature.pace() };
            let across = Vec3::new(reach, height, reach) * 2.0 * (1.0 - side.abs());
            let thickness = if is_kerb { 0.3 } else { 1.0 };
            (side * (reach - 0.1 + thickness / 2.0), across + side.abs() * thickness)
        });
        let deck =
            (Vec3::new(0.0, -0.5, 4.0), Vec3::new(2.0 * reach + 0.8, 1.0, 2.0 * reach + 8.8));
        for solid in fences.into_iter().chain(nature.water.map(|_| deck)).chain([ground]) {
            world.add_obstacle(&Shape::boxes([solid]), Vec3::ZERO, Party::Ground);
        }
        world
    }

    fn add_obstacle(&mut self, shape: &Shape, at: Vec3, party: Party) -> ColliderHandle {
        let group = if party == Party::Scaffold { SCAFFOLD } else { SOLID };
        let collider = ColliderBuilder::new(shape.0.clone())
            .translation(at)
            .collision_groups(groups(group, Group::NONE))
            .friction(if party == Party::Ground { self.nature.friction } else { 0.1 })
            .user_data(party.tag());
        self.physics.insert_collider(collider, None)
    }

    /// An obstacle that some things pass through, until `strike_scaffold` removes it.
    pub fn add_scaffold(&mut self, shape: &Shape) {
        let collider = self.add_obstacle(shape, Vec3::ZERO, Party::Scaffold);
        self.scaffold.push(collider);
    }

    pub fn strike_scaffold(&mut self) {
        self.scaffold.drain(..).for_each(|collider| _ = self.physics.remove_collider(collider));
        for thing in &mut self.things {
            if let (Some(_), Some((_, collider))) = (thing.core.take(), thing.handles) {
                self.physics.colliders[collider].set_shape(thing.shape.0.clone());
            }
        }
    }

    /// Puts up an obstacle in place of the last one of that number, or takes that away.
    pub fn guard(&mut self, number: usize, obstacle: Option<(&Shape, Vec3)>) {
        self.guards.resize(self.guards.len().max(number + 1), None);
        let new = obstacle.map(|(shape, at)| self.add_obstacle(shape, at, Party::Guard(number)));
        if let Some(old) = std::mem::replace(&mut self.guards[number], new) {
            self.physics.remove_collider(old);
        }
    }

    /// Things are numbered in the order in which they are added, and start out held.
    pub fn add(&mut self, shape: &Shape, core: Option<&Shape>, matter: Matter) {
        self.things.push(Thing {
            shape: shape.clone(),
            core: core.cloned(),
            matter,
            mass: shape.mass_properties(matter.density).mass(),
            state: State::Held,
            place: (Vec3::ZERO, Quat::IDENTITY),
            handles: None,
            speed_before: 0.0,
            last_calmed_at: Vec3::MAX,
        });
    }

    /// Takes a thing out of the physics, and puts it somewhere.
    pub fn hold(&mut self, thing: usize, place: Place) {
        if let Some((body, _)) = self.things[thing].handles.take() {
            self.sever(|a, b| a == thing || b == Some(thing));
            self.physics.remove_body(body);
        }
        (self.things[thing].state, self.things[thing].place) = (State::Held, place);
    }

    pub fn throw(&mut self, index: usize, launch: Launch) {
        self.hold(index, launch.from);
        let thing = &mut self.things[index];
        // Without the wobble of an uneven top, a thing arrives turned as it was meant to.
        let body = RigidBodyBuilder::dynamic()
            .pose(pose(launch.from))
            .linvel(launch.motion.0)
            .angvel(launch.motion.1)
            .gyroscopic_forces_enabled(false);
        let misses = if launch.meets_scaffold { Group::NONE } else { SCAFFOLD };
        let collider = ColliderBuilder::new(thing.shape.0.clone())
            .mass_properties(thing.shape.mass_properties(thing.matter.density))
            .friction(FRICTION)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(thing.matter.bounce)
            .active_events(ActiveEvents::CONTACT_FORCE_EVENTS)
            .collision_groups(groups(SOLID, misses))
            .user_data(Party::Thing(index).tag());
        thing.handles = Some(self.physics.insert(body, collider));
        thing.state = State::Airborne(launch.aim);
    }

    /// Sticks a thing where it is, to whatever it touches.
    pub fn stick(&mut self, thing: usize) {
        if self.is_held(thing) {
            let (from, motion) = (self.place(thing), Motion::default());
            self.throw(thing, Launch { from, motion, aim: None, meets_scaffold: false });
        }
        self.pin(thing);
        self.bond(thing);
    }

    fn pin(&mut self, thing: usize) {
        if let Some((_, collider)) = self.things[thing].handles {
            self.physics.colliders[collider].set_friction(FRICTION);
        }
        self.things[thing].state = State::Stuck;
        if let Some(body) = self.body(thing) {
            body.set_linvel(Vec3::ZERO, false);
            body.set_angvel(Vec3::ZERO, false);
            body.set_body_type(RigidBodyType::Fixed, false);
        }
    }

    /// Moves a stuck thing, with its bonds.
    pub fn shift(&mut self, thing: usize, place: Place) {
        self.things[thing].place = place;
        if let Some(body) = self.body(thing) {
            body.set_position(pose(place), true);
        }
    }

    /// Gives stuck things their weight back. Their bonds become joints, which break under load.
    pub fn loosen(&mut self, things: &[usize], motion: impl Fn(Vec3) -> Motion) {
        for &thing in things {
            let (velocity, spin) = motion(self.centre_of_mass(thing));
            let Some(body) = self.body(thing) else { continue };
            body.set_body_type(RigidBodyType::Dynamic, true);
            body.set_linear_damping(0.0);
            body.set_angular_damping(0.5);
            body.set_linvel(velocity, true);
            body.set_angvel(spin, true);
            self.things[thing].state = State::Loose;
        }
        self.join_loose_bonds();
    }

    /// Breaks all of a thing's bonds, and sends it off along the arc that this motion would give
    /// it under the usual gravity.
    pub fn knock_out(&mut self, thing: usize, (velocity, spin): Motion) {
        let pace = self.nature.pace();
        self.sever(|a, b| a == thing || b == Some(thing));
        self.loosen(&[thing], |_| (velocity * pace, spin * pace));
    }

    /// Adds to a thing's velocity for one tick, by so much a second.
    pub fn push(&mut self, thing: usize, acceleration: Vec3) {
        if let Some(body) = self.body(thing) {
            body.set_linvel(body.linvel() + acceleration * TICK, false);
        }
    }

    pub fn velocity(&self, thing: usize) -> Vec3 {
        self.things[thing]
            .handles
            .map_or(Vec3::ZERO, |(body, _)| self.physics.bodies[body].linvel())
    }

    /// Gusts take hold of what flies, and water of what is in it.
    fn weather(&mut self) {
        self.seconds += TICK;
        let wind = self.nature.wind(self.seconds);
        for thing in 0..self.things.len() {
            let Thing { state, matter, .. } = self.things[thing];
            if !matches!(state, State::Airborne(_) | State::Loose) {
                continue;
            }
            let (height, velocity) = (self.centre_of_mass(thing).y, self.velocity(thing));
            if let Some(lift) = self.nature.buoyancy(height, velocity, matter.density) {
                self.push(thing, lift);
                self.things[thing].state = State::Loose;
                self.body(thing).into_iter().for_each(|body| body.set_angular_damping(2.5));
            } else if wind != Vec3::ZERO && velocity.length() > 2.0 {
                self.push(thing, wind / matter.density.max(0.6));
            }
        }
    }

    /// Advances one tick, and says what struck what.
    pub fn step(&mut self) -> Vec<Blow> {
        self.weather();
        for thing in &mut self.things {
            let body = thing.handles.map(|(body, _)| &self.physics.bodies[body]);
            thing.speed_before = body.map_or(0.0, |body| body.linvel().length());
        }
        let mut blows = self.physics.step(|thing| self.things[thing].mass);
        self.break_overloaded_bonds();
        for thing in 0..self.things.len() {
            self.follow(thing, blows.iter_mut().find(|blow| blow.thing == thing));
        }
        blows
    }

    /// Notes where a thing has got to, and moves its mortar on.
    fn follow(&mut self, index: usize, blow: Option<&mut Blow>) {
        let thing = &mut self.things[index];
        let Some((body, _)) = thing.handles.filter(|_| thing.state != State::Stuck) else { return };
        let body = &mut self.physics.0.bodies[body];
        thing.place = (body.position().translation, body.position().rotation);
        let (position, rotation) = thing.place;
        let reach = if blow.is_some() { MORTAR_REACH + thing.shape.width() } else { MORTAR_PULL };
        if let State::Airborne(Some(aim)) = thing.state
            && position.distance(aim.place.0) < reach
        {
            let ticks = WET_TICKS.0 + WET_TICKS.1 * position.distance(aim.place.0);
            thing.state = State::Wet(aim, ticks as u32, SPLAT * thing.speed_before);
            let (_, collider) = thing.handles.expect("it has a body");
            let collider = &mut self.physics.0.colliders[collider];
            collider.set_friction(0.0);
            thing.core.iter().for_each(|core| collider.set_shape(core.0.clone()));
        }
        match thing.state {
            State::Airborne(_) if blow.is_some() => {
                thing.state = State::Loose;
                body.set_angular_damping(0.9);
            }
            State::Wet(aim, ticks_left, mut splat) => {
                if let Some(blow) = blow {
                    blow.jolt = std::mem::take(&mut splat);
                }
                let (way, turn) = (aim.place.0 - position, turn_between(rotation, aim.place.1));
                let astray = way.reject_from_normalized(aim.open_side).length() + turn.length();
                let off = aim.open_side * (1.6 * astray - 0.5).clamp(0.0, STAND_OFF);
                let pressed = if ticks_left < 12 { way } else { way + off };
                body.set_linvel(
                    (pressed * 20.0).clamp_length_max(12.0) - self.nature.gravity() * TICK / 2.0,
                    true,
                );
                body.set_angvel((turn * 22.0).clamp_length_max(10.0), true);
                thing.state = State::Wet(aim, ticks_left.saturating_sub(1), splat);
                if ticks_left == 0 {
                    self.stick(index);
                }
            }
            _ => {}
        }
    }

    /// Thickens the air, and pins whatever has got nowhere since the last call. Call it a few times a
    /// second: a thing that is wedged under stuck blocks would otherwise tremble for ever.
    pub fn calm(&mut self, damping: f32) {
        let least = 0.03 * self.nature.pace();
        for thing in 0..self.things.len() {
            if self.things[thing].state != State::Loose {
                continue;
            }
            if let Some(body) = self.body(thing) {
                body.set_linear_damping(damping);
                body.set_angular_damping(damping);
            }
            let Thing { place: (position, _), last_calmed_at, .. } = &mut self.things[thing];
            if std::mem::replace(last_calmed_at, *position).distance(*position) < least {
                self.pin(thing);
            }
        }
    }

    /// Whether nothing moves by more than a few centimetres, or degrees, in a second.
    pub fn is_at_rest(&self) -> bool {
        let mut bodies = self.physics.bodies.iter();
        bodies.all(|(_, body)| body.linvel().length() < 0.05 && body.angvel().length() < 0.1)
    }

    pub fn place(&self, thing: usize) -> Place {
        self.things[thing].place
    }

    pub fn centre_of_mass(&self, thing: usize) -> Vec3 {
        let Thing { place: (position, rotation), shape, .. } = &self.things[thing];
        *position + *rotation * shape.centre_of_mass()
    }

    pub fn mass(&self, thing: usize) -> f32 {
        self.things[thing].mass
    }

    pub fn is_held(&self, thing: usize) -> bool {
        self.things[thing].state == State::Held
    }

    pub fn is_stuck(&self, thing: usize) -> bool {
        self.things[thing].state == State::Stuck
    }

    /// Whether a thing comes within `reach` metres of a point.
    pub fn is_near(&self, thing: usize, point: Vec3, reach: f32) -> bool {
        let Thing { place, shape, .. } = &self.things[thing];
        place.0.distance(point) < 2.0 * shape.width() + reach
            && shape.0.distance_to_point(&pose(*place), point, true) < reach
    }

    fn touch(&self, a: usize, b: usize, reach: f32) -> bool {
        let (a, b) = (&self.things[a], &self.things[b]);
        let (pose_a, pose_b) = (pose(a.place), pose(b.place));
        a.place.0.distance(b.place.0) < a.shape.width() + b.shape.width()
            && matches!(
                query::contact(&pose_a, &*a.shape.0, &pose_b, &*b.shape.0, reach),
                Ok(Some(_))
            )
    }

    fn body(&mut self, thing: usize) -> Option<&mut RigidBody> {
        self.things[thing].handles.map(|(body, _)| &mut self.physics.bodies[body])
    }
}

#[cfg(test)]
mod tests;
