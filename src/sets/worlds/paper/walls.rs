//! A flock of pens draws the plan. Behind each nib its line folds up as card.

use std::sync::Arc;

use glam::Vec3;

use super::desk::{Desk, SUN, Stock};
use super::folds::Folds;
use super::models::{self, Wash};
use super::stains::{self, Stain};
use super::tools::{GRIP, Tool, held};
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::curve::{ease_out, ramp, smooth};
use crate::draw::DrawList;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Flock;
use crate::sets::world::{Ground, Set};
use crate::site::Site;
use crate::site::city::{WALL_HEIGHT, walker};
use crate::time::SceneTime;

const PEN_LENGTH: f32 = 8.0;
/// The radius that takes in a nib and the card that rises behind it.
const NIB_AND_FOLD: f32 = 2.1;
/// Seconds that a closed room takes to shade.
const HATCHING: f32 = 0.9;
/// A pen rises from its line over this many steps of this many seconds.
const HOP_STEPS: u8 = 60;
const HOP_STEP: f32 = 1.0 / 120.0;
const SPATTERS_A_PEN: u64 = 6;

pub struct Nibs {
    pub site: Arc<Site>,
    pub folds: Folds,
    pub flock: Flock,
}

impl Nibs {
    /// Where a pen's point is, and the way that its handle goes. It hops between its lines, and
    /// flies off when it has drawn the last.
    fn pen(&self, index: usize, now: f32) -> (Vec3, Vec3) {
        let flight = &self.site.maze.flights[index];
        // Each has a way of its own, or they would fly as one bundle.
        let habit = Seed(index as u64).stream("pen").in_cube();
        let then = |seconds: f32| self.flock.moment(now + seconds);
        // How long it is until it draws, or since it did.
        let is_idle = |step: &u8| {
            [-1.0, 1.0].iter().all(|way| !flight.is_laying(then(way * HOP_STEP * f32::from(*step))))
        };
        let steps = (0..HOP_STEPS).take_while(is_idle).count() as f32;
        let idle = smooth(steps, 0.0, f32::from(HOP_STEPS));
        let done = (now - self.flock.0.at(flight.end())).max(0.0);
        let lift = (habit * 1.6 + Vec3::Y * 3.6) * idle + Vec3::Y * 14.0 * done * done;
        let travel = walker(flight, then(0.35)) - walker(flight, then(-0.35));
        (
            walker(flight, then(0.0)).with_y(0.0) + lift,
            (GRIP + 0.2 * habit + 0.1 * travel.clamp_length_max(3.0)).normalize(),
        )
    }

    /// Now and then a nib catches, and spits.
    fn draw_spatters(&self, set: &SetContext, list: &mut DrawList) {
        let mut spatters = Vec::new();
        for (index, flight) in self.site.maze.flights.iter().enumerate() {
            for spatter in 0..SPATTERS_A_PEN {
                let mut luck = Seed(index as u64).nth(spatter).stream("spatter");
                let moment = luck.range(0.0, flight.end());
                let spread = ease_out(3.0 * (set.at.script() - self.flock.0.at(moment)));
                let at = (walker(flight, moment) + luck.in_cube() * 0.7).with_y(0.02);
                let radius = spread * (0.06 + 0.3 * luck.unit().powi(3));
                spatters.push(Stain::new(at, radius, set.palette().dark, luck.range(0.0, 99.0)));
            }
        }
        stains::draw(spatters, list);
    }
}

impl Ground for Nibs {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let subject = scene.subject(role, at)?;
        let is_a_pen = matches!(role.name, "leader" | "walker");
        Some(if is_a_pen {
            Subject { centre: subject.centre.with_y(0.7), radius: NIB_AND_FOLD, ..subject }
        } else {
            subject
        })
    }

    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let pens = |sight: &Sight| {
            sight.among((0..self.site.maze.flights.len()).map(|index| {
                let (point, handle) = self.pen(index, sight.now);
                Obstacle { from: point, to: point + handle * PEN_LENGTH, radius: 1.1 }
            }))
        };
        scene.obstruction(role, path) + 0.1 * Sight::mean(path, pens)
    }

    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(SUN)
    }
}

impl Set<Flock> for Nibs {
    fn draw(&self, set: &SetContext, &flock: &Flock, list: &mut DrawList) {
        let (site, palette, now) = (set.site, set.palette(), set.at.script());
        let floor = |region: usize| {
            let age = now - flock.0.at(site.maze.regions[region].closed_at);
            (age > 0.0).then(|| Wash {
                hatched: ramp(age, 0.0, HATCHING),
                flooded: -1.0,
                seconds: 1.0,
            })
        };
        models::draw_floors(site, floor, list);
        self.folds.draw(site, flock.moment(now), flock.0.length(), WALL_HEIGHT, list);
        let lacquers =
            [palette.accent, palette.dark, palette.hues[2], palette.dark, palette.hues[1]];
        let pen = |index: usize| {
            let (point, handle) = self.pen(index, now);
            let length = PEN_LENGTH * smooth(point.y, 60.0, 25.0);
            (held(point, handle, length), lacquers[index % lacquers.len()])
        };
        Tool::Pen.draw((0..site.maze.flights.len()).map(pen), list);
        self.draw_spatters(set, list);
        Desk(1.0).draw(set, Stock::graph(palette), list);
    }
}
