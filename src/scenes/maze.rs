//! Drawing the maze, for the three scenes that play in it.

use glam::{Affine3A, Vec3, Vec4};

use super::halo;
use super::plain::{self, Pool};
use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{Camera, DrawList, Halo, Instance, Material, Quality};
use crate::grid::Region;
use crate::site::city::{CITY_REACH, standing};
use crate::site::{Plot, Site};
use crate::time::{SceneTime, TICK};
use crate::timeline::SceneName;

pub const WALL_HEIGHT: f32 = 0.85;

/// The whole plan from above. The walls end on it, and the fill dives from it.
pub fn overview() -> Camera {
    Camera::orbit(Vec3::Z * 4.0, 0.0, 0.86, 49.0).lens(42.0, 0.0).about(Vec3::Z * 4.0, CITY_REACH)
}

/// The whole city from outside. The fill ends on it, and the selection rises from it.
pub fn skyline() -> Camera {
    Camera::orbit(Vec3::Y * 4.5, 0.5, 0.015, 54.0)
        .lens(38.0, 0.08)
        .about(Vec3::Y * 4.5, 0.6 * CITY_REACH)
}

/// The air, the floor and the far lights, for a camera at about `bearing`. The halo stands before
/// it and rises through the three scenes. The key light is to one side, so that the solids have a
/// lit face and a dark one.
pub fn surroundings(site: &Site, when: (SceneName, SceneTime), bearing: f32, list: &mut DrawList) {
    let (look, palette) = (&site.look, &site.look.palette);
    let seconds =
        (when.0.slot().start - SceneName::Walls.slot().start) as f32 * TICK + when.1.script();
    // The walls are laid in a cold dark, the fill brings a dawn, and the selection an eclipse.
    let (risen, eclipsed) = (smooth(seconds, 20.0, 56.0), smooth(seconds, 66.0, 68.5));
    let dawn =
        smooth(seconds, 24.0, 36.0) * (1.0 - 0.6 * smooth(seconds, 57.0, 62.0) - 0.4 * eclipsed);
    let warmed = smooth(seconds, 19.0, 30.0);

    let distance = list.camera.eye.distance(list.camera.target);
    let visibility = 55.0 + 3.2 * distance;
    let sunrise = palette.warmest();
    let mut cold = look.chilly_night(visibility);
    cold.horizon = cold.horizon * 0.5;
    let mut air = cold.mix(&look.night(visibility), warmed);
    air.horizon = air.horizon + sunrise.mix(Colour::hex(0xf04868), 0.45).evened() * 0.22 * dawn;
    air.zenith = air.zenith + palette.mist * 0.4 * dawn;
    air.sun = Camera::orbit(Vec3::ZERO, bearing + 1.3 + 0.75 * dawn, 0.42, 1.0).eye;
    air.sunlight =
        air.sunlight.mix(sunrise.mix(palette.pale, 0.6) * 4.6, dawn) * (1.0 - 0.6 * eclipsed);

    let elevation = 0.02 + 0.045 * risen + 0.37 * smooth(seconds, 65.0, 71.5);
    let halo = halo::hang(when, look, bearing, elevation, 0.2 - 0.06 * warmed + 0.03 * eclipsed);
    let light = (halo::chilly_light(look) * 0.8).mix(
        halo.light
            .mix(sunrise.mix(Colour::hex(0xffd9a0), 0.3).evened() * 1.9, (1.6 * dawn).min(1.0)),
        warmed,
    );
    air.halo = Halo { light, core: warmed * (1.0 - eclipsed), ..halo };
    list.air = air;

    let pool = Pool {
        centre: Vec3::ZERO,
        radius: 1.5 * CITY_REACH,
        colour: palette.chill.mix(palette.mist, warmed) * 0.5,
    };
    plain::floor(list, palette, 2.5, pool);
    plain::aurora(list, palette, 90.0, 0.8 * warmed);
    plain::dust(list, palette.hues[1] * 1.1, (1.5 * distance).min(30.0));
}

/// How far the walls have come.
pub struct Laid {
    /// The moment of the flock's flight. Past 1, the last walls go on cooling.
    pub moment: f32,
    pub height: f32,
    /// How brightly cold walls shine.
    pub glow: f32,
}

pub fn walls(site: &Site, laid: Laid, list: &mut DrawList) {
    let (city, palette) = (&site.city, &site.look.palette);
    let instance = Instance::new(standing(laid.height)).tinted(palette.hues[0]).glowing(laid.glow);
    let [hot, warm, cold] = [palette.accent.evened() * 1.1, palette.hues[1], palette.hues[2]]
        .map(|colour| colour.0.extend(0.0));
    let is_minor = list.quality == Quality::Low;
    let batch = list.add(&city.walls, Material::opaque("wall").two_sided(), [instance]);
    batch.settings = [Vec4::splat(laid.moment), hot, warm, cold];
    (batch.texture, batch.minor) = (Some(city.cells.clone()), is_minor);
}

/// Each room's floor lights up as its last wall closes, and keeps a little of the light.
pub fn closed_rooms(site: &Site, moment: f32, strength: f32, list: &mut DrawList) {
    let room = |(region, plot): (&Region, &Plot)| match moment - region.closed_at {
        ..=0.0 => Instance::hidden(),
        age => {
            // Dim rooms take the deep hue: a dimmed light one would be mud.
            let brightness = (plot.tone * 7.0).fract().powi(2);
            let glow = smooth(age, 0.0, 0.006) * (0.4 + 1.1 * brightness + 1.1 * decay(age, 0.03));
            Instance::new(standing(0.015))
                .tinted(site.look.palette.shade(0.8 * brightness))
                .glowing(glow * strength)
        }
    };
    let rooms = site.maze.regions.iter().zip(&site.plots).map(room);
    let batch = list.add(&site.city.floors, Material::translucent("room"), rooms);
    (batch.texture, batch.minor) = (Some(site.city.cells.clone()), true);
}

/// A region as its solid.
#[derive(Clone, Copy)]
pub struct Solid {
    pub region: usize,
    pub height: f32,
    /// How it has moved from where it stood.
    pub moved: Affine3A,
    pub colour: Colour,
    pub glow: f32,
    /// The moment of its flood; from about 1.3 the last cell has its final colour.
    pub flooded: f32,
    /// How brightly its edges shine in the accent colour.
    pub edges: f32,
}

impl Solid {
    pub fn finished(site: &Site, region: usize) -> Self {
        let plot = site.plots[region];
        Self {
            region,
            height: plot.height,
            moved: Affine3A::IDENTITY,
            colour: plot.colour,
            glow: 0.03,
            flooded: 2.0,
            edges: 0.0,
        }
    }

    pub fn instance(&self) -> Instance {
        let transform = self.moved * standing(self.height);
        let state = Vec4::new(self.flooded, self.edges, self.height, self.region as f32);
        Instance::new(transform).tinted(self.colour).glowing(self.glow).with_data(state, Vec4::ZERO)
    }
}

/// Draws each region for which there is a solid. `lamp` is a light among them, and its colour.
pub fn solids(
    site: &Site,
    lamp: Option<(Vec3, Colour)>,
    list: &mut DrawList,
    solid: impl Fn(usize) -> Option<Solid>,
) {
    let city = &site.city;
    let instances = (0..site.plots.len())
        .map(|region| solid(region).map_or(Instance::hidden(), |solid| solid.instance()));
    let batch = list.add(
        list.quality.pick(&city.shards, &city.solids, &city.solids),
        Material::opaque("region"),
        instances,
    );
    let palette = &site.look.palette;
    batch.settings[0] = palette.accent.0.extend(0.0);
    batch.settings[1] = palette.hues[1].mix(Colour::hex(0xffd9a0), 0.6).0.extend(0.0);
    if let Some((position, colour)) = lamp {
        (batch.settings[2], batch.settings[3]) = (position.extend(0.0), colour.0.extend(0.0));
    }
    batch.texture = Some(city.cells.clone());
}
