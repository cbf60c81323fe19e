//! Modelling clay: lumps that melt into one smooth skin. Dogs are made of it.

use glam::Vec3;

use super::surface_nets::{Field, melt};
use super::{Bounds, Finish, Mesh, Surface, Vertex};
use crate::colour::Colour;

/// An ellipsoid dragged along a line.
#[derive(Clone, Copy, Debug)]
struct Lump {
    from: Vec3,
    to: Vec3,
    radii: Vec3,
    colour: Colour,
    /// The width of the fillet where it meets the lumps before it.
    softness: f32,
}

impl Lump {
    /// Negative inside. Exact for round lumps, and near enough for flattened ones.
    fn distance(&self, point: Vec3) -> f32 {
        let (offset, line) = (point - self.from, self.to - self.from);
        let along = (offset.dot(line) / line.length_squared().max(1e-9)).clamp(0.0, 1.0);
        let scaled = (offset - line * along) / self.radii;
        let length = scaled.length().max(1e-6);
        let estimate = (length - 1.0) * length / (scaled / self.radii).length().max(1e-6);
        estimate.max(-self.radii.min_element())
    }
}

#[derive(Clone, Debug)]
pub struct Clay {
    lumps: Vec<Lump>,
    /// Lumps that add no bulk, and only colour the skin inside them.
    patches: Vec<Lump>,
    /// The softness of the lumps that come next.
    softness: f32,
}

impl Clay {
    pub fn new(softness: f32) -> Self {
        Self { lumps: Vec::new(), patches: Vec::new(), softness }
    }

    /// Makes the lumps that follow melt in less, as curls do.
    pub fn sharpen(&mut self, softness: f32) {
        self.softness = softness;
    }

    pub fn lump(&mut self, colour: Colour, centre: [f32; 3], radii: [f32; 3]) {
        self.lumps.push(self.dragged(colour, [centre; 2], radii));
    }

    pub fn sausage(&mut self, colour: Colour, from: [f32; 3], to: [f32; 3], radius: f32) {
        self.lumps.push(self.dragged(colour, [from, to], [radius; 3]));
    }

    pub fn patch(&mut self, colour: Colour, centre: [f32; 3], radii: [f32; 3]) {
        self.patches.push(self.dragged(colour, [centre; 2], radii));
    }

    fn dragged(&self, colour: Colour, line: [[f32; 3]; 2], radii: [f32; 3]) -> Lump {
        let [from, to] = line.map(Vec3::from);
        Lump { from, to, radii: radii.into(), colour, softness: self.softness }
    }

    fn distance(&self, point: Vec3) -> f32 {
        let lumps = self.lumps.iter();
        lumps.fold(f32::MAX, |so_far, lump| melt(so_far, lump.distance(point), lump.softness))
    }

    /// The point of the skin near `point`, and the skin's normal there.
    pub fn skin_near(&self, mut point: Vec3) -> (Vec3, Vec3) {
        let mut normal = Vec3::Y;
        for _ in 0..2 {
            let here = self.distance(point);
            let slope = Vec3::AXES.map(|axis| self.distance(point + axis * 0.002) - here);
            normal = Vec3::from(slope).normalize_or(Vec3::Y);
            point -= normal * here;
        }
        (point, normal)
    }

    /// Colours change over about `blur`.
    fn colour(&self, point: Vec3, blur: f32) -> Colour {
        let (mut nearest, mut colour) = (f32::MAX, Vec3::ZERO);
        for lump in &self.lumps {
            let distance = lump.distance(point);
            colour =
                colour.lerp(lump.colour.0, (0.5 + (nearest - distance) / blur).clamp(0.0, 1.0));
            nearest = nearest.min(distance);
        }
        Colour(self.patches.iter().fold(colour, |colour, patch| {
            colour.lerp(patch.colour.0, (0.5 - patch.distance(point) / blur).clamp(0.0, 1.0))
        }))
    }

    /// The skin, in quads about `cell` wide.
    pub fn mesh(&self, cell: f32, surface: Surface) -> Mesh {
        let bounds = Bounds::around(self.lumps.iter().flat_map(|lump| {
            let reach = lump.radii + 2.0 * cell + lump.softness / 2.0;
            [lump.from.min(lump.to) - reach, lump.from.max(lump.to) + reach]
        }));
        let field = Field::sampled(bounds, cell, |point| self.distance(point));
        field.mesh(|crossed| {
            let (point, normal) = self.skin_near(field.centre(crossed));
            Vertex::new(point, normal, Finish(self.colour(point, cell * 1.1), surface))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::shapes::tests::volume;

    #[test]
    fn one_round_lump_is_a_closed_ball() {
        let mut clay = Clay::new(0.05);
        clay.lump(Colour::WHITE, [3.0, 1.0, 2.0], [1.0; 3]);
        let held = volume(&clay.mesh(0.1, Surface::Fabric));
        assert!((held - 4.19).abs() < 0.05, "{held}");
    }
}
