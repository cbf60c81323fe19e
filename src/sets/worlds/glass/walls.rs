//! Beads of molten lead run across the open window, and drip sparks.

use glam::Vec3;

use super::light::FLAME;
use super::nave::Nave;
use super::window::{self, LEAD_DEPTH, SCALE, in_window};
use crate::camera::{Location, Role, Sight, Subject};
use crate::colour::Colour;
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Lamp, Sprite};
use crate::grid::Flight;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Flock;
use crate::sets::world::{Ground, Set};
use crate::time::SceneTime;

/// Sparks sink as through thick air, so that they hang in the picture.
const GRAVITY: Vec3 = Vec3::new(0.0, -4.5, 0.0);
const SPARK_LIFE: f32 = 1.9;

pub struct Leading(pub Nave);

impl Ground for Leading {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        window::subject(scene, role, at)
    }

    fn obstruction(&self, _scene: &dyn Location, _role: Role, path: &[Sight]) -> f32 {
        self.0.obstruction(path) + window::emptiness(path)
    }
}

impl Set<Flock> for Leading {
    fn draw(&self, set: &SetContext, &flock: &Flock, list: &mut DrawList) {
        let moment = flock.moment(set.at.script());
        self.0.draw(set, list);
        window::lead(set, &self.0, moment, flock.0.length(), list);
        for (index, flight) in set.site.maze.flights.iter().enumerate() {
            let alive = 1.0 - smooth(moment, flight.end(), flight.end() + 0.02);
            let (head, heat) =
                (bead(flight, moment), if flight.is_laying(moment) { alive } else { 0.25 * alive });
            let size = 0.2 + 0.014 * head.distance(list.camera.eye);
            list.glow(head, size, FLAME.mix(Colour::WHITE, 0.3) * 3.5 * heat);
            list.lamps
                .push(Lamp::new(head + Vec3::Z * 0.5, 0.8, FLAME * 4.0 * alive).in_mist(0.25));
            sparks(flight, flock, Seed(index as u64), set.at.script(), list);
        }
    }
}

fn bead(flight: &Flight, moment: f32) -> Vec3 {
    in_window(flight.position(moment.clamp(0.0, 1.0))) + Vec3::Z * LEAD_DEPTH * SCALE
}

/// Each drips at a fixed time, so that where it is now needs no memory.
fn sparks(flight: &Flight, flock: Flock, seed: Seed, now: f32, list: &mut DrawList) {
    let (each_second, since_start) = (list.quality.pick(30.0, 80.0, 80.0), now - flock.0.start);
    let newest = (since_start * each_second) as u64;
    for spark in newest.saturating_sub((SPARK_LIFE * each_second) as u64)..newest {
        let age = since_start - spark as f32 / each_second;
        let born = flock.moment(now - age);
        if flight.is_laying(born) {
            let mut luck = seed.nth(spark).stream("");
            let thrown = (luck.direction() + Vec3::Z) * luck.range(0.1, 1.3);
            let left = 1.0 - ramp(age, 0.0, SPARK_LIFE * luck.range(0.4, 1.0));
            let position = bead(flight, born) + (thrown + GRAVITY * age / 2.0) * age;
            list.glows.push(Sprite {
                position,
                radius: 0.014 + 0.002 * position.distance(list.camera.eye),
                colour: Colour(FLAME.0 * Vec3::new(1.0, 0.3 + left, left)) * 7.0,
                opacity: left,
                streak: (thrown + GRAVITY * age) * 0.04,
            });
        }
    }
}
