//! The grid, stood upright in the great window: its walls are the lead, and its regions the panes.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::fabric::{HALF_WINDOW, SILL};
use super::light::tone;
use super::nave::Nave;
use crate::camera::{Location, Role, Sight, Subject};
use crate::curve::smooth;
use crate::draw::{Batch, DrawList, Instance, Material, Quality, parameters};
use crate::grid::{Maze, Region};
use crate::sets::SetContext;
use crate::sets::worlds::Film;
use crate::site::Plot;
use crate::site::city::{CITY_REACH, on_ground, standing};
use crate::time::SceneTime;

/// The window's size beside the level grid's.
pub const SCALE: f32 = HALF_WINDOW / CITY_REACH;
pub const MIDDLE: Vec3 = Vec3::new(0.0, SILL + HALF_WINDOW, 0.0);
/// How far the lead stands out, before it is scaled.
pub const LEAD_DEPTH: f32 = 0.22;
/// How far round from straight on the window can be filmed, in radians.
const SWEEP: f32 = 1.05;

parameters! {
    struct Lead for "glass/lead" {
        moment: f32,
        flight_seconds: f32,
    }
}

/// From the level floor on which scenes play to the window.
pub fn upright() -> Affine3A {
    Affine3A::from_scale_rotation_translation(
        Vec3::splat(SCALE),
        Quat::from_rotation_x(FRAC_PI_2),
        MIDDLE,
    )
}

/// A point of the grid, in the window.
pub fn in_window(cell: Vec2) -> Vec3 {
    upright().transform_point3(on_ground(cell))
}

/// A scene's subject where the window has it, or one of the window's own.
pub fn subject(scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
    let (centre, radius) = match role.name {
        "plan" | "city" => (MIDDLE, HALF_WINDOW),
        "skyline" => (MIDDLE + Vec3::Y * 2.0, 1.6 * HALF_WINDOW),
        // The camera flies up the glass.
        "climb" => {
            (MIDDLE + Vec3::Y * HALF_WINDOW * (1.5 * role.span.progress(at.script()) - 0.6), 4.0)
        }
        // A bead is filmed with the lead that it has laid, or there would be little but sky.
        "leader" | "walker" => {
            let bead = scene.subject(role, at)?;
            (upright().transform_point3(bead.centre.with_y(LEAD_DEPTH)), 1.2 * bead.radius)
        }
        name => {
            let level = scene.subject(role, at)?;
            let depth = if name == "exhibit" { level.centre.y } else { LEAD_DEPTH };
            (upright().transform_point3(level.centre.with_y(depth)), SCALE * level.radius)
        }
    };
    Some(Subject::new(centre, radius).facing(Vec3::Z, SWEEP).above(1.2))
}

/// What it costs to look past the window's edge, at bare wall.
pub fn emptiness(path: &[Sight]) -> f32 {
    Sight::mean(path, |sight| {
        let onwards = (sight.subject.centre - sight.eye).normalize_or_zero() * 0.5 * HALF_WINDOW;
        let seen = (sight.subject.centre + onwards - MIDDLE).truncate();
        0.8 * smooth(seen.abs().max_element(), 0.6 * HALF_WINDOW, 1.3 * HALF_WINDOW)
    })
}

/// What the glazier has settled for a region.
#[derive(Clone, Copy)]
pub struct Cartoon {
    /// On the wheel of jewels.
    pub tone: f32,
    /// How well its shaft shows. If all were alike, they would melt into one.
    pub shaft: f32,
    pub thickness: f32,
}

/// Colours sweep across the window, so that neighbouring shafts agree, and a few panes contradict them.
pub fn cartoons(Film { storyboard, site }: &Film) -> Vec<Cartoon> {
    let mut luck = storyboard.seed.stream("cartoons");
    let angle = luck.range(0.0, TAU);
    let (grain, is_radial) = (Vec2::new(libm::cosf(angle), libm::sinf(angle)), luck.chance(0.4));
    let has_drawing = site.maze.regions.iter().any(|region| region.drawn);
    let cartoon = |(region, plot): (&Region, &Plot)| {
        let place = region.centroid / (Maze::SIDE as f32 / 2.0) - 1.0;
        let coolness =
            if is_radial { 0.95 * place.length() - 0.1 } else { 0.52 + 0.5 * place.dot(grain) };
        let swept = tone::LIGHT + 0.66 * (coolness + luck.spread(0.16)).clamp(0.0, 1.0);
        let contrary = *luck.pick(&[tone::DEEP, tone::COOL, tone::COOL, tone::LIGHT, tone::MAIN]);
        let tone = match (has_drawing, region.drawn) {
            (true, true) => tone::LIGHT,
            (true, false) => tone::DEEP + luck.spread(0.09),
            _ if luck.chance(0.3) => contrary,
            _ => swept,
        };
        let shaft = if region.drawn { 1.0 } else { smooth(luck.unit(), 0.72, 1.0) };
        Cartoon { tone, shaft, thickness: 0.1 + 0.07 * plot.height }
    };
    site.maze.regions.iter().zip(&site.plots).map(cartoon).collect()
}

/// A region's glass at one moment.
#[derive(Clone, Copy)]
pub struct Pane {
    pub cartoon: Cartoon,
    /// How it has moved from its place in the window.
    pub moved: Affine3A,
    pub brightness: f32,
    /// Seconds since its pouring began, that the pouring takes, and since it set.
    pub poured: [f32; 3],
    /// How brightly its border is gilded, and how far its colour has drained, from 0 to 1.
    pub gilded: f32,
    pub drained: f32,
    /// Seconds since it cracked; less than 0 while it is whole.
    pub cracked: f32,
}

impl Pane {
    pub fn finished(cartoon: Cartoon) -> Self {
        let (moved, poured) = (Affine3A::IDENTITY, [99.0, 1.0, 99.0]);
        Self { cartoon, moved, brightness: 1.0, poured, gilded: 0.0, drained: 0.0, cracked: -1.0 }
    }

    pub fn place(&self) -> Affine3A {
        self.moved * upright() * standing(self.cartoon.thickness)
    }

    fn instance(self) -> Instance {
        let Cartoon { tone, shaft, .. } = self.cartoon;
        Instance::new(self.place()).glowing(self.brightness).with_data(
            Vec3::from(self.poured).extend(self.cracked),
            Vec4::new(tone, shaft, self.gilded, self.drained),
        )
    }
}

/// Draws each region for which there is a pane. Only `loose` triangles can fall apart.
pub fn panes<'a>(
    set: &SetContext,
    nave: &Nave,
    loose: bool,
    list: &'a mut DrawList,
    pane: impl Fn(usize) -> Option<Pane>,
) -> &'a mut Batch {
    let city = set.site.city();
    let mesh = if loose || list.quality == Quality::Low { &city.shards } else { &city.solids };
    let mut instances: Vec<Instance> = (0..mesh.parts())
        .map(|region| pane(region).map_or(Instance::hidden(), Pane::instance))
        .collect();
    if instances.iter().all(|&instance| instance == Instance::hidden()) {
        instances.clear();
    }
    let material = Material { two_sided: loose, ..Material::opaque("glass/pane") };
    let batch = nave.shine_on(set, list.add(mesh, material, instances));
    (batch.texture, batch.stains) = (Some(city.cells.clone()), true);
    batch
}

/// The lead as it is at a `moment` of a flight that takes so many seconds.
pub fn lead(set: &SetContext, nave: &Nave, moment: f32, flight_seconds: f32, list: &mut DrawList) {
    let (city, is_low) = (set.site.city(), list.quality == Quality::Low);
    let instance = Instance::new(upright() * standing(LEAD_DEPTH));
    let batch = list.add(&city.walls, Material::opaque("glass/lead").two_sided(), [instance]);
    nave.shine_on(set, batch).with(Lead { moment, flight_seconds });
    (batch.texture, batch.main_pass_only) = (Some(city.cells.clone()), is_low);
}
