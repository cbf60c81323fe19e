//! Who there is to film on the stage. Bodies are simulated, so a spotter keeps track of them.

use glam::{FloatExt, Vec3};

use super::Limbs;
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::creature::{Body, Troupe};
use crate::seed::Stream;
use crate::time::{SceneTime, Span};

const HEART: Vec3 = Vec3::new(0.0, 1.1, 0.0);
/// The haze is lit behind the stage, and the dancers face away from it.
const SWEEP: f32 = 0.95;

/// A place that trails after something: where it was a tick ago, and where it is.
#[derive(Clone, Copy)]
struct Trail([Vec3; 2]);

impl Trail {
    fn follow(&mut self, target: Vec3, rate: f32) {
        self.0 = [self.0[1], self.0[1].lerp(target, rate)];
    }

    fn at(self, blend: f32) -> Vec3 {
        self.0[0].lerp(self.0[1], blend)
    }
}

pub struct Spotter {
    /// One for each of the troupe's spots.
    hearts: Vec<Trail>,
    swimmer: Trail,
    /// The swimmer that it has chosen.
    star: Option<u32>,
}

impl Spotter {
    pub fn new(troupe: &Troupe) -> Self {
        let hearts = troupe.spots().map(|spot| Trail([spot + HEART; 2])).collect();
        Self { hearts, swimmer: Trail([3.0 * HEART; 2]), star: None }
    }

    pub fn watch(&mut self, troupe: &Troupe, swimmer_is_on_screen: bool) {
        let staying: Vec<_> = troupe.dancers.iter().filter(|dancer| !dancer.leaving).collect();
        for (index, heart) in self.hearts.iter_mut().enumerate() {
            let dancer = staying.get(index).or(staying.first());
            heart.follow(dancer.map_or(HEART, |dancer| dancer.heart), 0.015);
        }
        if !swimmer_is_on_screen {
            // Until its shot begins, it keeps changing its mind: a bell is best, and then the nearest.
            let appeal = |body: &Body| {
                body.tree.points[0].position.z
                    + 9.0 * f32::from(body.strands.iter().any(|strand| strand.rib))
            };
            let best =
                troupe.swimmers.iter().max_by(|a, b| appeal(&a.body).total_cmp(&appeal(&b.body)));
            self.star = best.map(|life| life.id);
        }
        let star = troupe.swimmers.iter().find(|life| Some(life.id) == self.star);
        let above_the_soloist = self.hearts[0].at(1.0) + Vec3::Y;
        let target = star.map_or(above_the_soloist, |life| life.body.tree.points[0].position);
        self.swimmer.follow(target, if swimmer_is_on_screen { 0.04 } else { 1.0 });
    }
}

impl Location for Limbs {
    fn candidates(&self, name: &str, _span: Span, luck: &mut Stream) -> Vec<usize> {
        let others = self.spotter.hearts.len() - 1;
        vec![if name == "partner" && others > 0 { 1 + luck.below(others) } else { 0 }]
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let heart = self.spotter.hearts[role.which].at(at.blend);
        let (centre, radius) = match role.name {
            "soloist" | "partner" => (heart.with_y(1.1), 1.2),
            "heart" => (heart + Vec3::Y * 0.35, 0.75),
            "company" => (Vec3::new(0.0, 1.4, -1.0), 2.2),
            "swimmer" => (self.spotter.swimmer.at(at.blend) - Vec3::Y * 0.3, 0.6),
            "crown" => (heart.with_y(1.6.lerp(2.3, role.span.progress(at.script()))), 1.3),
            _ => return None,
        };
        Some(Subject::new(centre, radius).facing(Vec3::Z, SWEEP).above(0.2))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let figure = |spot: Vec3| Obstacle { from: spot, to: spot + 2.0 * HEART, radius: 1.0 };
        let others = || self.troupe.spots().enumerate().filter(|(index, _)| *index != role.which);
        Sight::mean(path, |sight| sight.past(others().map(|(_, spot)| figure(spot))))
    }
}
