//! Stuck things that fall as one piece about a line on the ground: a pendulum, until it is let go.

use glam::{Quat, Vec3};

use super::Studio;
use crate::rigid::{Place, World};
use crate::time::TICK;

#[derive(Clone)]
pub struct Hinge {
    /// Each with its place while upright.
    members: Vec<(usize, Place)>,
    pivot: Vec3,
    axis: Vec3,
    /// The sum of each one's mass times its way from the pivot, over their moment of inertia.
    lever: Vec3,
    gravity: Vec3,
    pub angle: f32,
    /// In radians a second.
    pub speed: f32,
    /// It gathers speed at least this fast, even before its weight is on its side.
    pub push: f32,
    /// The angle from which the physics has it.
    pub lets_go_at: f32,
}

impl Hinge {
    /// Cuts the things loose from all others. They will fall towards `way`.
    pub fn new(world: &mut World, things: &[usize], pivot: Vec3, way: Vec3) -> Self {
        world.sever(|a, b| things.contains(&a) != b.is_some_and(|b| things.contains(&b)));
        let axis = Vec3::Y.cross(way).normalize();
        let (mut moment, mut inertia) = (Vec3::ZERO, f32::EPSILON);
        for &thing in things {
            let arm = (world.centre_of_mass(thing) - pivot).reject_from_normalized(axis);
            moment += arm * world.mass(thing);
            inertia += (arm.length_squared() + 0.4) * world.mass(thing);
        }
        let members = things.iter().map(|&thing| (thing, world.place(thing))).collect();
        let lever = moment / inertia;
        let gravity = world.nature.gravity();
        Self {
            members,
            pivot,
            axis,
            lever,
            gravity,
            angle: 0.0,
            speed: 0.0,
            push: 0.4,
            lets_go_at: 1.25,
        }
    }

    fn turn(&self) -> Quat {
        Quat::from_axis_angle(self.axis, self.angle)
    }

    fn swing(&mut self) {
        let weight = (self.turn() * self.lever).cross(self.gravity).dot(self.axis);
        self.speed += weight.max(self.push) * TICK;
        self.angle += self.speed * TICK;
    }

    pub fn seconds_until(&self, angle: f32) -> f32 {
        let (mut trial, mut seconds) = (self.clone(), 0.0);
        while trial.angle < angle {
            trial.swing();
            seconds += TICK;
        }
        seconds
    }

    /// Holds it at an angle.
    pub fn lean(&mut self, angle: f32, world: &mut World) {
        self.angle = angle;
        let turn = self.turn();
        for &(thing, (position, rotation)) in &self.members {
            world.shift(thing, (self.pivot + turn * (position - self.pivot), turn * rotation));
        }
    }

    fn let_go(&self, world: &mut World) {
        let things: Vec<usize> = self.members.iter().map(|(thing, _)| *thing).collect();
        let spin = self.axis * self.speed;
        world.loosen(&things, |centre| (spin.cross(centre - self.pivot), spin));
    }
}

impl Studio<'_> {
    pub(super) fn swing_hinges(&mut self) {
        self.hinges.retain_mut(|hinge| {
            hinge.swing();
            hinge.lean(hinge.angle, &mut self.world);
            let holds = hinge.angle < hinge.lets_go_at;
            if !holds {
                hinge.let_go(&mut self.world);
            }
            holds
        });
    }
}
