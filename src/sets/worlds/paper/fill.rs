//! Watercolour floods each room from the tip of a brush. When it is full, the room pops up.

use glam::{Affine3A, Mat3, Vec3};

use super::desk::{Desk, SUN, Stock};
use super::folds::{Folds, KERB};
use super::models::{self, Model, Wash};
use super::tools::{Tool, visiting};
use crate::camera::{Location, Role, Subject};
use crate::curve::{ease_out, overshoot, smooth};
use crate::draw::DrawList;
use crate::sets::SetContext;
use crate::sets::action::Flood;
use crate::sets::world::{Ground, Set};
use crate::site::city::{WALL_HEIGHT, on_ground};
use crate::time::SceneTime;

/// Seconds that a model takes to pop up, and for which a brush touches its room.
const POPPING: f32 = 0.8;
const TOUCH: f32 = 0.6;
const BRUSH_LENGTH: f32 = 5.5;

pub struct Washes(pub Folds);

impl Ground for Washes {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        // The first wash is a macro shot.
        let closeness = if role.name == "first-room" { 0.68 } else { 1.0 };
        scene.subject(role, at).map(|it| Subject { radius: closeness * it.radius, ..it })
    }

    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(SUN)
    }
}

impl Set<[Flood]> for Washes {
    fn draw(&self, set: &SetContext, floods: &[Flood], list: &mut DrawList) {
        let (site, now) = (set.site, set.at.script());
        let floor = |region: usize| {
            let Flood { start, full, snaps } = floods[region];
            let flooded = (now - start) / (full - start);
            let hatched = 1.0 - smooth(now, start - 0.6, start + 0.2);
            (now < snaps + POPPING).then_some(Wash { hatched, flooded, seconds: full - start })
        };
        models::draw_floors(site, floor, list);
        let height = KERB + (WALL_HEIGHT - KERB) * smooth(now, 1.5, 0.0);
        self.0.draw_finished(site, height, list);

        let model = |region: usize| {
            let popped = (now - floods[region].snaps) / POPPING;
            (popped > 0.0).then(|| pop_up(site.plots[region].height, popped))
        };
        let city = site.city();
        models::draw(
            site,
            list.quality.pick(&city.shards, &city.solids, &city.solids),
            model,
            list,
        );

        let brush = |(region, flood): (usize, &Flood)| {
            let point = |_| on_ground(site.maze.regions[region].start.as_vec2());
            let place = visiting(now - flood.start + 0.05, TOUCH, BRUSH_LENGTH, point)?;
            Some((place, models::pigment(site, region)))
        };
        Tool::Brush.draw(floods.iter().enumerate().filter_map(brush), list);
        Desk(1.0).draw(set, Stock::graph(set.palette()), list);
    }
}

/// As in a pop-up book, it rises as a leaning box that swings upright and a little beyond.
fn pop_up(height: f32, popped: f32) -> Model {
    let lean = 0.9 * (overshoot(popped) - 1.0);
    let sheared = Mat3::from_cols(Vec3::X, Vec3::new(0.0, 1.0, lean), Vec3::Z);
    Model {
        moved: Affine3A::from_mat3(sheared),
        ..Model::standing(0.02 + height * ease_out(popped))
    }
}
