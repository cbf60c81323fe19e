//! Cranes fly low over the hill, and dykes rise beneath them. A field ripens once it is enclosed.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::birds::{self, Bird};
use super::dawn::Dawn;
use super::farmland::{Farmland, Fields};
use crate::camera::{Location, Role, Sight, Subject};
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Sprite};
use crate::grid::Flight;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Flock;
use crate::sets::world::{Ground, Set};
use crate::site::Site;
use crate::site::city::walker;
use crate::time::SceneTime;

/// Seconds for a field to ripen from end to end.
const RIPENING: f32 = 0.7;
/// Seconds in which we come out of the cloud.
const EMERGING: f32 = 1.3;
/// The wingspans of a walker and of those that follow it, in metres.
const SPANS: [f32; 2] = [0.75, 0.27];

pub struct Flyway {
    farmland: Arc<Farmland>,
    fields: Fields,
}

impl Flyway {
    pub fn new(site: &Site, farmland: Arc<Farmland>, flock: Flock) -> Self {
        let ripens = |region: usize, moment| {
            flock.0.at(site.maze.regions[region].closed_at) + RIPENING * moment
        };
        Self { farmland, fields: Fields::new(site, false, ripens) }
    }

    /// A walker's way with its corners rounded. When its work is done it spirals up and away.
    fn way(&self, flight: &Flight, flock: Flock, now: f32) -> Vec3 {
        let near = |step: i8| walker(flight, flock.moment(now + 0.05 * f32::from(step)));
        let level = (-3..=3).map(near).sum::<Vec3>() / 7.0;
        let free = (now - flock.0.at(flight.end()) + 0.3).max(0.0);
        let wheel = Quat::from_rotation_y(1.1 * free) * Vec3::X - Vec3::X;
        level + 3.0 * wheel + Vec3::Y * (self.farmland.ground(level) + free * free.min(1.3))
    }

    fn skein(&self, flight: &Flight, flock: Flock, now: f32, count: u8, seed: Seed) -> Vec<Bird> {
        const LAG: f32 = 0.055;
        let mut luck = seed.stream("skein");
        let bird = |number: u8| {
            let (rank, side) = (f32::from(number.div_ceil(2)), f32::from(number % 2) * 2.0 - 1.0);
            let then = now - LAG * (rank + rank.min(1.0) * luck.range(0.6, 1.4));
            let [behind, here, ahead] =
                [-0.2, 0.0, 0.2].map(|it| self.way(flight, flock, then + it));
            let heading = (ahead - behind).normalize_or(Vec3::Z);
            let across = heading.cross(Vec3::Y);
            let bank = (1.3 * (ahead + behind - 2.0 * here).dot(across)).clamp(-0.8, 0.8);
            let drift = libm::sinf(1.7 * now + 9.0 * luck.unit()) * 0.25 + luck.range(0.0, 0.5);
            let position = here + (across * side * 0.2 + Vec3::Y * 0.16 * drift) * rank;
            Bird {
                position,
                heading,
                bank,
                span: SPANS[usize::from(number > 0)],
                luck: luck.unit(),
            }
        };
        (0..count).map(bird).collect()
    }

    /// Each puff is raised at a fixed time, so that where it is now needs no memory.
    fn raise_dust(&self, set: &SetContext, flight: &Flight, flock: Flock, list: &mut DrawList) {
        const EACH_SECOND: f32 = 12.0;
        const LIFE: f32 = 0.9;
        let now = set.at.script();
        let newest = (now * EACH_SECOND).floor();
        for older in (0..(LIFE * EACH_SECOND) as u8).rev() {
            let born = (newest - f32::from(older)) / EACH_SECOND;
            let (age, place) = (ramp(now - born, 0.0, LIFE), walker(flight, flock.moment(born)));
            if flight.is_laying(flock.moment(born)) {
                list.puffs.push(Sprite {
                    position: place.with_y(self.farmland.ground(place) + 0.1 + 0.3 * age),
                    radius: 0.2 + 0.4 * age,
                    colour: set.palette().hues[1] * 0.55,
                    opacity: 0.3 * smooth(age, 0.0, 0.1) * (1.0 - age).powi(2),
                    streak: Vec3::ZERO,
                });
            }
        }
    }
}

impl Ground for Flyway {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        scene.subject(role, at).map(|subject| self.farmland.drape(subject))
    }

    fn obstruction(&self, _scene: &dyn Location, _role: Role, path: &[Sight]) -> f32 {
        Sight::mean(path, |sight| self.farmland.in_the_way(sight, 0.0, |_| 0.0))
    }
}

impl Set<Flock> for Flyway {
    fn draw(&self, set: &SetContext, &flock: &Flock, list: &mut DrawList) {
        let (now, count, mut flying) = (set.at.script(), list.quality.pick(7, 13, 13), Vec::new());
        self.farmland.draw(&self.fields, now, (flock.moment(now), 1.0), list);
        for (index, flight) in (0..).zip(&set.site.maze.flights) {
            flying.extend(self.skein(flight, flock, now, count, Seed(index)));
            self.raise_dust(set, flight, flock, list);
        }
        birds::draw(flying, 1.0, list);
        Dawn { whiteout: 0.8 * (1.0 - ramp(now, 0.0, EMERGING)).powi(2), ..Dawn::CLEAR }
            .break_over(set, list);
    }
}
