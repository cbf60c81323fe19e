//! Blots, blooms and lettering: what soaks into the paper.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::colour::Colour;
use crate::draw::{DrawList, Face, Instance, Material, lettering};
use crate::mesh::Mesh;
use crate::sets::beam::SQUARE;

const BLOT: Material = Material::translucent("paper/blot").two_sided();

#[derive(Clone, Copy)]
pub struct Stain {
    pub at: Vec3,
    /// From lying flat.
    pub turn: Quat,
    pub radius: f32,
    pub colour: Colour,
    /// Each from 0 to 1.
    pub strength: f32,
    pub ragged: f32,
    /// Only its rim, this share of the way round.
    pub ring: Option<f32>,
    /// Any number, and the same one gives the same shape.
    pub grain: f32,
}

impl Stain {
    pub fn new(at: Vec3, radius: f32, colour: Colour, grain: f32) -> Self {
        let turn = Quat::IDENTITY;
        Self { at, turn, radius, colour, strength: 1.0, ragged: 0.5, ring: None, grain }
    }

    /// On a page that faces the audience.
    pub fn upright(self) -> Self {
        Self { turn: Quat::from_rotation_x(std::f32::consts::FRAC_PI_2), ..self }
    }
}

/// Later ones lie over earlier ones.
pub fn draw(stains: impl IntoIterator<Item = Stain>, list: &mut DrawList) {
    let instance = |Stain { at, turn, radius, colour, strength, ragged, ring, grain }| {
        let shape = Vec4::new(grain, ragged, f32::from(ring.is_some()), ring.unwrap_or(1.0));
        Instance::new(Affine3A::from_scale_rotation_translation(Vec3::splat(radius), turn, at))
            .tinted(colour)
            .glowing(strength)
            .with_data(shape, Vec4::ZERO)
    };
    list.add(&SQUARE, BLOT, stains.into_iter().map(instance)).main_pass_only = true;
}

/// A few words in an italic hand, with an em of 1, centred and facing +z.
pub struct Note(Arc<Mesh>);

impl Note {
    pub fn new(text: &str) -> Self {
        Self(Arc::new(lettering(text, Face::Italic, 1.0, f32::MAX, Colour::WHITE)))
    }

    pub fn draw(&self, place: Affine3A, colour: Colour, strength: f32, list: &mut DrawList) {
        if strength > 0.0 && !list.overlay.is_clean {
            list.add(&self.0, BLOT, [Instance::new(place).tinted(colour).glowing(strength)]);
        }
    }
}
