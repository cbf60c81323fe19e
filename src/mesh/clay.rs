//! Modelling clay: lumps that melt into one smooth skin. Dogs are made of it.
//!
//! The lumps define a distance field, and surface nets turn that into a mesh: one vertex in each
//! grid cell that the skin passes through, and one quad across each grid edge that it cuts.

use glam::{UVec3, Vec3};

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
        self.lumps.iter().fold(f32::MAX, |so_far, lump| {
            let distance = lump.distance(point);
            let overlap = (lump.softness - (so_far - distance).abs()).max(0.0);
            so_far.min(distance) - overlap * overlap / (4.0 * lump.softness)
        })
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
        let size = (bounds.size() / cell).ceil().as_uvec3() + 1;
        let strides = [1, size.x as usize, (size.x * size.y) as usize];
        let node = |index: usize| {
            let index = index as u32;
            UVec3::new(index % size.x, index / size.x % size.y, index / (size.x * size.y))
        };
        let place = |index: usize| bounds.min + node(index).as_vec3() * cell;
        let count = size.element_product() as usize;
        let mut field = Vec::with_capacity(count);
        while field.len() < count {
            // Well outside the skin, the next few nodes of the row are outside too.
            let distance = self.distance(place(field.len()));
            let rest_of_row = (size.x - node(field.len()).x) as usize;
            let run = ((0.7 * distance / cell - 1.0) as usize).clamp(1, rest_of_row);
            field.extend(std::iter::repeat_n(distance, run));
        }

        let mut mesh = Mesh::default();
        let mut vertex_in_cell = vec![None; count];
        for index in (0..count).filter(|&index| field[index] < 4.0 * cell) {
            let inner = node(index).cmpgt(UVec3::ZERO).all() && (node(index) + 1).cmplt(size).all();
            for axis in 0..3 {
                let [along, u, v] = [0, 1, 2].map(|step| strides[(axis + step) % 3]);
                let inside = field[index] < 0.0;

                if !inner || inside == (field[index + along] < 0.0) {
                    continue;
                }
                let [a, b, c, d] = [index - u - v, index - v, index, index - u].map(|corner| {
                    *vertex_in_cell[corner].get_or_insert_with(|| {
                        let (point, normal) = self.skin_near(place(corner) + cell / 2.0);
                        let finish = Finish(self.colour(point, cell * 1.1), surface);
                        mesh.vertex(Vertex::new(point, normal, finish))
                    })
                });
                if inside { mesh.quad(a, b, c, d) } else { mesh.quad(d, c, b, a) }
            }
        }
        mesh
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
