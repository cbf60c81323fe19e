//! Trees of springs in a viscous medium.
//!
//! Spring `i` ends at point `i + 1` and starts where its parent ends, so a parent always comes
//! before its children. Stiffness and drag are given per unit of mass and length: one set of
//! numbers is then stable for a finger and for an arm ten metres long.

use glam::{Vec2, Vec3};

use crate::time::TICK;

/// In metres a second. Whatever happens to a body, it cannot gain speed without bound.
const SPEED_LIMIT: f32 = 60.0;
/// A spring crushed below this share of its rest length gives a torque no more leverage.
const LEAST_LEVER: f32 = 0.7;
/// What resists a free body's roll, in units of its first spring's mass times length squared.
const ROLL_INERTIA: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub position: Vec3,
    /// Where it was a tick ago, for drawing between ticks.
    pub previous: Vec3,
    pub velocity: Vec3,
    pub mass: f32,
    /// Gathered for the next step.
    pub force: Vec3,
}

impl Point {
    fn at(position: Vec3) -> Self {
        Self { position, previous: position, ..Self::default() }
    }

    pub fn between_ticks(&self, blend: f32) -> Vec3 {
        self.previous.lerp(self.position, blend)
    }
}

/// A direction, and which way is sideways from it.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub along: Vec3,
    pub normal: Vec3,
}

impl Frame {
    pub fn facing(along: Vec3) -> Self {
        let along = along.normalize_or(Vec3::Y);
        Self { along, normal: along.cross(Vec3::Z).normalize_or(Vec3::X) }
    }

    /// This frame turned to a new direction by the shortest way, so without a twist.
    pub fn carried_to(self, along: Vec3) -> Self {
        let lean = self.normal.dot(along) / (1.0 + self.along.dot(along)).max(0.01);
        let normal = (self.normal - (self.along + along) * lean).reject_from_normalized(along);
        Self {
            along,
            normal: normal.try_normalize().unwrap_or_else(|| along.any_orthonormal_vector()),
        }
    }

    /// The direction that `bend` means here. Its length is the tangent of half the angle, which
    /// lets motors add their bends without any trigonometry.
    fn bent(self, bend: Vec2) -> Vec3 {
        let sideways = self.normal * bend.x + self.along.cross(self.normal) * bend.y;
        let square = bend.length_squared();
        (self.along * (1.0 - square) + sideways * 2.0) / (1.0 + square)
    }
}

/// What a spring is made of.
#[derive(Clone, Copy, Debug)]
pub struct Fibre {
    pub mass: f32,
    /// Hooke's constant over the mass, in 1/s².
    pub tension: f32,
    /// How hard it turns towards its rest direction, in 1/s².
    pub stiffness: f32,
    /// Friction inside it against stretching, in 1/s. A fifth of it acts against bending.
    pub friction: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub parent: Option<usize>,
    pub rest_length: f32,
    /// The rest direction in the preceding spring's frame.
    pub rest_bend: Vec2,
    pub length: f32,
    pub frame: Frame,
    fibre: Fibre,
    /// The summed mass of the springs that start at its end.
    load: f32,
    rest_direction: Vec3,
    turning: Vec3,
    /// What its children do to it, gathered from the tips towards the root.
    torque: Vec3,
}

impl Spring {
    /// The point at which it starts.
    pub fn start(&self) -> usize {
        self.parent.map_or(0, |parent| parent + 1)
    }

    /// How far it is from its rest length, as a share of that length.
    pub fn strain(&self) -> f32 {
        (self.length / self.rest_length - 1.0).abs()
    }

    /// How far it is from its rest direction; for small angles, in radians.
    pub fn deflection(&self) -> f32 {
        self.frame.along.distance(self.rest_direction)
    }
}

/// What a body moves in. Each rate is in 1/s.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medium {
    pub damping: f32,
    pub drag_across: f32,
    pub drag_along: f32,
    /// Turns motion across a spring into a push towards the root or, below 0, towards the tip.
    pub propulsion: f32,
}

/// Where something holds a body's root, and which way it points it.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub position: Vec3,
    pub direction: Vec3,
}

#[derive(Clone, Debug)]
pub struct Springs {
    pub points: Vec<Point>,
    pub springs: Vec<Spring>,
    /// What the first spring's frame is carried from.
    base: Frame,
    /// A free body's angular momentum about its first spring, which points alone cannot hold.
    roll: Vec3,
}

impl Springs {
    pub fn rooted(root: Grip) -> Self {
        let (points, base) = (vec![Point::at(root.position)], Frame::facing(root.direction));
        Self { points, springs: Vec::new(), base, roll: Vec3::ZERO }
    }

    /// Adds a spring at rest, and returns its index. In a body that is stepped, only the first may
    /// have no parent.
    pub fn grow(&mut self, parent: Option<usize>, length: f32, bend: Vec2, fibre: Fibre) -> usize {
        let before = self.frame_before(parent);
        let along = before.bent(bend);
        let spring = Spring {
            parent,
            rest_length: length,
            rest_bend: bend,
            length,
            frame: before.carried_to(along),
            fibre,
            load: 0.0,
            rest_direction: along,
            turning: Vec3::ZERO,
            torque: Vec3::ZERO,
        };
        let mut carried = fibre.mass;
        if let Some(parent) = parent {
            let parent = &mut self.springs[parent];
            parent.load += fibre.mass;
            carried = parent.fibre.mass.max(parent.fibre.mass.midpoint(parent.load));
        }
        let start = &mut self.points[spring.start()];
        start.mass = carried;
        let end = Point { mass: fibre.mass, ..Point::at(start.position + along * length) };
        self.points.push(end);
        self.springs.push(spring);
        self.springs.len() - 1
    }

    /// A grip on the end of a spring, for another body to hang from.
    pub fn grip(&self, spring: usize) -> Grip {
        let direction = self.springs[spring].frame.along;
        Grip { position: self.points[spring + 1].position, direction }
    }

    /// Puts every point in place, for a body that is tracked and not simulated.
    pub fn pose(&mut self, positions: impl IntoIterator<Item = Vec3>) {
        for (point, position) in self.points.iter_mut().zip(positions) {
            (point.previous, point.position) = (point.position, position);
        }
        self.measure();
    }

    /// One tick of semi-implicit Euler. With no grip, the body is free.
    pub fn step(&mut self, medium: &Medium, grip: Option<Grip>) {
        let heading = match grip {
            Some(grip) => grip.direction,
            None => self.points[1].position - self.points[0].position,
        };
        self.base = self.base.carried_to(heading.normalize_or(self.base.along));
        self.measure();
        for index in (0..self.springs.len()).rev() {
            let couple = self.turn(index, medium, grip.is_some());
            self.push(index, couple, medium);
        }
        for point in &mut self.points {
            let acceleration = point.force / point.mass - point.velocity * medium.damping;
            point.velocity = (point.velocity + acceleration * TICK).clamp_length_max(SPEED_LIMIT);
            point.previous = point.position;
            point.position += point.velocity * TICK;
            point.force = Vec3::ZERO;
        }
        if let Some(grip) = grip {
            let root = &mut self.points[0];
            root.velocity = ((grip.position - root.previous) / TICK).clamp_length_max(SPEED_LIMIT);
            root.position = grip.position;
        }
    }

    fn frame_before(&self, parent: Option<usize>) -> Frame {
        parent.map_or(self.base, |parent| self.springs[parent].frame)
    }

    /// Reads lengths and directions off the points, and carries the frame from root to tips.
    fn measure(&mut self) {
        for index in 0..self.springs.len() {
            let before = self.frame_before(self.springs[index].parent);
            let spring = &mut self.springs[index];
            let (start, end) = (&self.points[spring.start()], &self.points[index + 1]);
            let span = end.position - start.position;
            spring.length = span.length();
            let along = if spring.length > 1e-5 { span / spring.length } else { before.along };
            let lever = spring.length.max(LEAST_LEVER * spring.rest_length);
            spring.frame = before.carried_to(along);
            spring.rest_direction = before.bent(spring.rest_bend);
            spring.turning = along.cross(end.velocity - start.velocity) / lever;
            spring.torque = Vec3::ZERO;
        }
    }

    /// The moment of inertia on which a joint's stiffness is scaled: that of its weaker side.
    fn joint_inertia(&self, spring: &Spring) -> f32 {
        let own = spring.fibre.mass * spring.rest_length * spring.rest_length;
        let Some(parent) = spring.parent.map(|parent| &self.springs[parent]) else { return own };
        let share = spring.fibre.mass * (parent.fibre.mass / parent.load).min(1.0);
        own.min(share * parent.rest_length * parent.rest_length)
    }

    /// The couple on one spring. Its reaction goes to the parent, along with any twist, which two
    /// points cannot take. So nothing is lost, and a body cannot spin itself up.
    fn turn(&mut self, index: usize, medium: &Medium, held: bool) -> Vec3 {
        let spring = &self.springs[index];
        let (along, from_children) = (spring.frame.along, spring.torque);
        let twist = from_children.dot(along);
        if spring.parent.is_none() && !held {
            return from_children - along * twist + self.take_roll(twist, medium);
        }
        let before = self.frame_before(spring.parent).along;
        let parent_turning =
            spring.parent.map_or(Vec3::ZERO, |parent| self.springs[parent].turning);
        let slip = (spring.turning - parent_turning).reject_from_normalized(along);
        let restoring = along.cross(spring.rest_direction) * spring.fibre.stiffness;
        let bending =
            (restoring - slip * (0.2 * spring.fibre.friction)) * self.joint_inertia(spring);
        // A twist crosses a joint along the line that halves it, as in a constant-velocity joint.
        let halving = before.reject_from_normalized(along) / (1.0 + before.dot(along)).max(0.5);
        let passed_on = (along + halving) * twist - bending;
        if let Some(parent) = spring.parent {
            self.springs[parent].torque += passed_on;
        }
        from_children - passed_on
    }

    /// Rolls a free body by the twist that has reached its root. Returns the gyroscopic couple.
    fn take_roll(&mut self, twist: f32, medium: &Medium) -> Vec3 {
        let Frame { along, normal } = self.base;
        let astray = self.roll.reject_from_normalized(along);
        let roll = self.roll.dot(along) * (1.0 - medium.drag_across * TICK) + twist * TICK;
        self.roll = along * roll;
        let angle = (roll / self.roll_inertia() * TICK).clamp(-0.2, 0.2);
        self.base.normal = (normal + along.cross(normal) * angle).normalize();
        astray / TICK
    }

    fn roll_inertia(&self) -> f32 {
        ROLL_INERTIA * self.joint_inertia(&self.springs[0])
    }

    /// Adds one spring's couple, tension, propulsion and drag to its two points.
    fn push(&mut self, index: usize, couple: Vec3, medium: &Medium) {
        let spring = &self.springs[index];
        let (along, fibre) = (spring.frame.along, spring.fibre);
        let relative = self.points[index + 1].velocity - self.points[spring.start()].velocity;
        let stretching = relative.dot(along);
        let pull =
            fibre.tension * (spring.length - spring.rest_length) + fibre.friction * stretching;
        let lever = spring.length.max(LEAST_LEVER * spring.rest_length);
        let on_end = couple.cross(along) / lever - along * (pull * fibre.mass);
        let thrust = medium.propulsion * (relative - along * stretching).length();
        for (point, inner) in [(spring.start(), -on_end), (index + 1, on_end)] {
            let point = &mut self.points[point];
            let slipping = point.velocity.dot(along) * (medium.drag_across - medium.drag_along);
            let outer = along * (slipping - thrust) - point.velocity * medium.drag_across;
            point.force += inner + outer * (0.5 * fibre.mass);
        }
    }
}

#[cfg(test)]
mod tests;
