//! Drawing the maze, for the three scenes that play in it.

mod sky;

use glam::{Affine3A, Vec4};

pub use sky::surroundings;

use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{Batch, DrawList, Instance, Material, Quality, parameters};
use crate::grid::Region;
use crate::site::city::{CITY_REACH, standing};
use crate::site::{Plot, Site};

/// In triangles. Walls that light the ground are drawn twice, and a drawn plan may have very many.
const MOST_GLOWING_AT_LOW: usize = 30_000;

parameters! {
    struct Walls for "neon/wall" {
        moment: f32,
        hot_colour: Colour,
        warm_colour: Colour,
        cold_colour: Colour,
    }
}

parameters! {
    struct Regions for "neon/region" {
        accent: Colour,
        window_light: Colour,
    }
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
    let (city, palette) = (site.city(), &site.look.palette);
    let instance = Instance::new(standing(laid.height)).tinted(palette.hues[0]).glowing(laid.glow);
    let main_pass_only = list.quality == Quality::Low;
    let batch = list.add(&city.walls, Material::opaque("neon/wall").two_sided(), [instance]);
    batch.with(Walls {
        moment: laid.moment,
        hot_colour: palette.accent.evened() * 1.1,
        warm_colour: palette.hues[1],
        cold_colour: palette.hues[2],
    });
    (batch.texture, batch.main_pass_only) = (Some(city.cells.clone()), main_pass_only);
    batch.lights_the_ground = true;
    let is_affordable = !main_pass_only || city.walls.triangles() <= MOST_GLOWING_AT_LOW;
    list.ground_glow = is_affordable.then_some(1.15 * CITY_REACH);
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
    let batch = list.add(&site.city().floors, Material::translucent("neon/room"), rooms);
    (batch.texture, batch.main_pass_only) = (Some(site.city().cells.clone()), true);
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

    pub fn place(&self) -> Affine3A {
        self.moved * standing(self.height)
    }

    pub fn instance(&self) -> Instance {
        let state = Vec4::new(self.flooded, self.edges, self.height, self.region as f32);
        Instance::new(self.place())
            .tinted(self.colour)
            .glowing(self.glow)
            .with_data(state, Vec4::ZERO)
    }
}

/// Draws each region for which there is a solid.
pub fn solids<'a>(
    site: &Site,
    list: &'a mut DrawList,
    solid: impl Fn(usize) -> Option<Solid>,
) -> &'a mut Batch {
    let city = site.city();
    let instances = (0..site.plots.len())
        .map(|region| solid(region).map_or(Instance::hidden(), |solid| solid.instance()));
    let batch = list.add(
        list.quality.pick(&city.shards, &city.solids, &city.solids),
        Material::opaque("neon/region"),
        instances,
    );
    let palette = &site.look.palette;
    batch.with(Regions {
        accent: palette.accent,
        window_light: palette.hues[1].mix(Colour::hex(0xffd9a0), 0.6),
    });
    batch.texture = Some(city.cells.clone());
    batch
}
