//! What a scene tells the director: what there is to look at, and what is in the way.

use std::f32::consts::PI;

use glam::Vec3;

use crate::curve::smooth;
use crate::seed::Stream;
use crate::time::{SceneTime, Span};

/// A scene, as the director sees it.
pub trait Location {
    /// Which things of this name are worth a shot during a span. The scout tries them all.
    fn candidates(&self, _name: &str, _span: Span, _luck: &mut Stream) -> Vec<usize> {
        vec![0]
    }

    /// None if the scene has no subject of that name. The scout asks about times still to come, so
    /// what is simulated answers with where it expects to be.
    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject>;

    /// How much is in the way along a camera's path: 0 is clear, 1 hides the subject throughout,
    /// and [`Sight::COLLISION`] must not be filmed.
    fn obstruction(&self, _role: Role, _path: &[Sight]) -> f32 {
        0.0
    }

    /// Towards a main light that stays where it is. With none, each shot gets a light of its own.
    fn sun(&self) -> Option<Vec3> {
        None
    }
}

/// The few of `count` things that have the most merit, best first.
pub fn best_few(count: usize, merit: impl FnMut(usize) -> f32) -> Vec<usize> {
    let mut ranked: Vec<(usize, f32)> = (0..count).map(merit).enumerate().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().take(4).map(|(index, _)| index).collect()
}

/// What a shot is about.
#[derive(Clone, Copy, Debug)]
pub struct Role<'a> {
    pub name: &'a str,
    /// One of the scene's candidates.
    pub which: usize,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub centre: Vec3,
    pub radius: f32,
    /// Where its front points, or where it is going.
    pub facing: Vec3,
    /// How far round from its front it can be filmed, in radians.
    pub sweep: f32,
    /// No camera goes lower.
    pub floor: f32,
}

impl Subject {
    /// One that looks well from all sides, above the ground.
    pub fn new(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, facing: Vec3::Z, sweep: PI, floor: 0.25 }
    }

    pub fn facing(self, facing: Vec3, sweep: f32) -> Self {
        Self { facing: facing.normalize_or(Vec3::Z), sweep, ..self }
    }

    pub fn above(self, floor: f32) -> Self {
        Self { floor, ..self }
    }
}

/// One moment of a shot that is being tried.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub eye: Vec3,
    pub subject: Subject,
    /// In script seconds.
    pub now: f32,
}

/// A rod with round ends, or a ball.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
}

impl Obstacle {
    pub fn ball(centre: Vec3, radius: f32) -> Self {
        Self { from: centre, to: centre, radius }
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        point.distance(nearest_between(self.from, self.to, point))
    }
}

impl Sight {
    /// What it costs to have the camera inside something, or where it may not be.
    pub const COLLISION: f32 = 100.0;

    /// The least that a path costs if one of its sights collides.
    pub fn least_collision(path: &[Self]) -> f32 {
        Self::COLLISION / path.len() as f32
    }

    /// The mean of some cost over a path.
    pub fn mean(path: &[Self], cost: impl Fn(&Self) -> f32) -> f32 {
        path.iter().map(cost).sum::<f32>() / path.len() as f32
    }

    /// From 0 when the scene lies behind the subject to 1 when the camera looks out of it, at
    /// nothing. The scene is a square of ground that reaches this far from the origin.
    pub fn emptiness(&self, reach: f32) -> f32 {
        let onwards = (self.subject.centre - self.eye).normalize_or_zero() * 0.4 * reach;
        smooth(
            (self.subject.centre + onwards).with_y(0.0).abs().max_element(),
            0.4 * reach,
            1.2 * reach,
        )
    }

    /// Where the line of sight meets the subject.
    fn near_side(&self) -> Vec3 {
        self.subject.centre.move_towards(self.eye, self.subject.radius)
    }

    /// What these obstacles cost: each by how much of the subject it covers.
    pub fn past(&self, obstacles: impl IntoIterator<Item = Obstacle>) -> f32 {
        let (end, distance) = (self.near_side(), self.eye.distance(self.subject.centre));
        let cost = |obstacle: Obstacle| {
            if obstacle.distance_to(self.eye) < obstacle.radius {
                return Self::COLLISION;
            }
            // Two rounds of going back and forth find where two segments come closest, nearly.
            let mut on_sight = self.eye;
            for _ in 0..2 {
                let on_obstacle = nearest_between(obstacle.from, obstacle.to, on_sight);
                on_sight = nearest_between(self.eye, end, on_obstacle);
            }
            let cone = self.subject.radius * self.eye.distance(on_sight) / distance;
            let overlap = smooth(obstacle.distance_to(on_sight), obstacle.radius + cone, 0.0);
            let is_in_front = on_sight.distance(end) > 1e-3;
            f32::from(is_in_front) * overlap * (obstacle.radius / cone.max(0.01)).min(1.5)
        };
        obstacles.into_iter().map(cost).sum()
    }

    /// What obstacles cost that may cross the picture, but not the lens.
    pub fn among(&self, obstacles: impl IntoIterator<Item = Obstacle>) -> f32 {
        let mut obstacles = obstacles.into_iter();
        Self::COLLISION * f32::from(obstacles.any(|it| it.distance_to(self.eye) < it.radius))
    }

    /// What obstacles cost that are so near the lens as to fill much of the picture.
    pub fn under(&self, obstacles: impl IntoIterator<Item = Obstacle>) -> f32 {
        let ahead = (self.subject.centre - self.eye).normalize_or_zero();
        let cost = |obstacle: Obstacle| {
            let way = nearest_between(obstacle.from, obstacle.to, self.eye) - self.eye;
            let is_in_view = way.dot(ahead) + obstacle.radius > 0.5 * way.length();
            f32::from(is_in_view) * smooth(obstacle.radius / way.length().max(0.01), 0.14, 0.4)
        };
        obstacles.into_iter().map(cost).fold(0.0, f32::max) * 2.0
    }

    /// What a landscape costs, given its height at each point: the share of some lines of sight
    /// that it cuts. The camera keeps `clearance` metres from it.
    pub fn over(&self, clearance: f32, height: impl Fn(Vec3) -> f32) -> f32 {
        const STEPS: u8 = 24;
        let is_buried = |point: Vec3| point.y < height(point);
        let around = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        if around.iter().any(|&way| is_buried(self.eye + (way - Vec3::Y) * clearance)) {
            return Self::COLLISION;
        }
        let end = self.near_side();
        let across = (end - self.eye).cross(Vec3::Y).normalize_or(Vec3::X) * self.subject.radius;
        let up = Vec3::Y * self.subject.radius * 0.5;
        let aims = [end, end + across * 0.6, end - across * 0.6, end + up];
        let is_cut = |aim: &&Vec3| {
            (1..=STEPS)
                .any(|step| is_buried(self.eye.lerp(**aim, f32::from(step) / f32::from(STEPS))))
        };
        aims.iter().filter(is_cut).count() as f32 / aims.len() as f32
    }
}

fn nearest_between(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    from.lerp(to, along.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from(eye: Vec3) -> Sight {
        Sight { eye, subject: Subject::new(Vec3::Y * 2.0, 1.0), now: 0.0 }
    }

    #[test]
    fn only_what_is_between_the_camera_and_the_subject_costs_anything() {
        let post =
            |x, z| Obstacle { from: Vec3::new(x, 0.0, z), to: Vec3::new(x, 9.0, z), radius: 0.6 };
        let cost = |x, z| from(Vec3::new(0.0, 2.0, 10.0)).past([post(x, z)]);
        assert!(cost(0.0, 5.0) >= 1.0);
        assert_eq!([cost(3.0, 5.0), cost(0.0, -3.0), cost(0.0, 12.0)], [0.0; 3]);
        assert_eq!(cost(0.3, 10.0), Sight::COLLISION);
    }

    #[test]
    fn a_thing_looms_only_when_it_is_near_and_in_view() {
        let ball = |x, z| Obstacle::ball(Vec3::new(x, 2.0, z), 1.0);
        let cost = |x, z| from(Vec3::new(0.0, 2.0, 30.0)).under([ball(x, z)]);
        assert_eq!([cost(1.5, 28.0), cost(1.5, 15.0), cost(1.5, 32.0)], [2.0, 0.0, 0.0]);
    }

    #[test]
    fn a_wall_hides_a_subject_from_a_low_camera_and_not_from_a_high_one() {
        let wall = |point: Vec3| if (4.0..5.0).contains(&point.z) { 4.0 } else { 0.0 };
        let cost = |y, z| from(Vec3::new(0.0, y, z)).over(0.5, wall);
        assert_eq!(
            [cost(2.0, 10.0), cost(12.0, 10.0), cost(2.0, 5.2)],
            [1.0, 0.0, Sight::COLLISION]
        );
    }
}
