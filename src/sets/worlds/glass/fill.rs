//! Glass pours into each room white-hot, and sets to its colour. Then the sun comes through it.

use glam::{FloatExt, Vec3};

use super::light::FLAME;
use super::nave::Nave;
use super::window::{self, Cartoon, MIDDLE, Pane, in_window};
use crate::camera::{Location, Role, Sight, Subject};
use crate::curve::{decay, overshoot, smooth};
use crate::draw::{DrawList, Lamp};
use crate::sets::SetContext;
use crate::sets::action::Flood;
use crate::sets::world::{Ground, Set};
use crate::time::SceneTime;

/// How thick glass is while it runs.
const POURED: f32 = 0.04;

pub struct Pouring {
    /// Before the first pane, and after the last.
    pub naves: [Nave; 2],
    pub cartoons: Vec<Cartoon>,
}

impl Ground for Pouring {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let pool = self.naves[1].pool_of(MIDDLE);
        let (centre, radius) = match role.name {
            "mosaic" => (pool.with_y(1.5), 7.0),
            "shafts" => (MIDDLE.lerp(pool, 0.25), 14.0),
            _ => return window::subject(scene, role, at),
        };
        Some(Subject::new(centre, radius).facing(Vec3::Z, 1.3).above(1.2))
    }

    fn obstruction(&self, _scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let is_on_the_glass = !matches!(role.name, "mosaic" | "shafts");
        self.naves[0].obstruction(path) + f32::from(is_on_the_glass) * window::emptiness(path)
    }
}

impl Set<[Flood]> for Pouring {
    fn draw(&self, set: &SetContext, floods: &[Flood], list: &mut DrawList) {
        let (now, [dusk, day]) = (set.at.script(), self.naves);
        let set_panes = floods.iter().map(|flood| smooth(now - flood.snaps, 0.0, 1.0)).sum::<f32>();
        let nave = dusk.mix(&day, set_panes / floods.len() as f32);
        nave.draw(set, list);
        let pane = |region: usize| {
            let (Flood { start, full, snaps }, cartoon) = (floods[region], self.cartoons[region]);
            let age = now - snaps;
            // Each has its moment, before it takes its place among the others.
            let cartoon = Cartoon {
                shaft: cartoon.shaft
                    + (1.5 - nave.glow) * decay(age, 1.2) * (1.0 - nave.glow)
                    + 0.4 * decay(age, 0.5),
                thickness: POURED.lerp(cartoon.thickness, overshoot(age / 0.6)),
                ..cartoon
            };
            let brightness =
                1.0 + 1.2 * decay(age, 0.35) + 0.12 * set.rhythm.melody(set.scene, set.at);
            (now > start).then(|| Pane {
                brightness,
                poured: [now - start, full - start, age],
                ..Pane::finished(cartoon)
            })
        };
        window::panes(set, &nave, false, list, pane);
        window::lead(set, &nave, 2.0, 99.0, list);
        for (region, flood) in set.site.maze.regions.iter().zip(floods) {
            let heat = smooth(now, flood.start, flood.full)
                * (1.0 - smooth(now, flood.full, flood.snaps + 0.3));
            let place = in_window(region.centroid) + Vec3::Z * 0.7;
            list.lamps.push(Lamp::new(place, 0.9, FLAME * 5.0 * heat).reaching(3.6).in_mist(0.3));
        }
    }
}
