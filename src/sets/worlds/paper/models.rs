//! The rooms: first as paint on the sheet, and then as models in white card.

use std::sync::Arc;

use glam::{Affine3A, Vec4};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::Mesh;
use crate::site::Site;
use crate::site::city::standing;

/// A floor lies this far above the sheet, and under the lines of ink.
const FILM: f32 = 0.008;

/// Neighbours take different pigments, and a word that was drawn takes the accent.
pub fn pigment(site: &Site, region: usize) -> Colour {
    let (palette, tone) = (&site.look.palette, site.plots[region].tone);
    if site.maze.regions[region].drawn {
        return palette.accent;
    }
    let colour = palette.hues[[2, 0, 0, 1, 1][(tone * 4.99) as usize]];
    let has_drawing = site.maze.regions.iter().any(|region| region.drawn);
    let water = 0.4 * (tone * 13.0).fract().powi(2) + 0.5 * f32::from(has_drawing);
    colour.mix(Colour::WHITE, water)
}

/// A room's floor.
pub struct Wash {
    /// From 0 to 1 as it is shaded in pencil.
    pub hatched: f32,
    /// The moment of its flood, and how long that takes.
    pub flooded: f32,
    pub seconds: f32,
}

pub fn draw_floors(site: &Site, wash: impl Fn(usize) -> Option<Wash>, list: &mut DrawList) {
    let instance = |region: usize| {
        wash(region).map_or(Instance::hidden(), |Wash { hatched, flooded, seconds }| {
            Instance::new(standing(FILM))
                .tinted(pigment(site, region))
                .with_data(Vec4::new(flooded, hatched, seconds, region as f32), Vec4::ZERO)
        })
    };
    let floors = (0..site.plots.len()).map(instance);
    let batch = list.add(&site.city().floors, Material::opaque("paper/wash"), floors);
    (batch.texture, batch.main_pass_only) = (Some(site.city().cells.clone()), true);
}

#[derive(Clone, Copy)]
pub struct Model {
    pub height: f32,
    /// How it has moved from where it stood.
    pub moved: Affine3A,
    /// 0 is bare card, 1 has a painted roof, and 2 is painted all over.
    pub coloured: f32,
    /// From 0 to 1.
    pub crumpled: f32,
    pub ball_radius: f32,
}

impl Model {
    pub fn standing(height: f32) -> Self {
        Self { height, moved: Affine3A::IDENTITY, coloured: 1.0, crumpled: 0.0, ball_radius: 0.0 }
    }

    pub fn place(&self) -> Affine3A {
        self.moved * standing(self.height)
    }
}

/// Draws each region for which there is a model, from a mesh that has a part for each.
pub fn draw(
    site: &Site,
    mesh: &Arc<Mesh>,
    model: impl Fn(usize) -> Option<Model>,
    list: &mut DrawList,
) {
    let instance = |region: usize| {
        model(region).map_or(Instance::hidden(), |model| {
            let bounds = site.maze.regions[region].bounds;
            Instance::new(model.place())
                .tinted(pigment(site, region))
                .glowing(model.crumpled)
                .with_data(
                    Vec4::new(model.ball_radius, model.coloured, model.height, region as f32),
                    Vec4::from((bounds.centre(), bounds.size() / 2.0)),
                )
        })
    };
    let material = Material::opaque("paper/model");
    list.add(mesh, material, (0..site.plots.len()).map(instance)).texture =
        Some(site.city().cells.clone());
}
