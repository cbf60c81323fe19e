//! Soft, toy-like solids, and a [`Kit`] that glues them into one mesh.
//!
//! A [`Shape`] is only a description. The kit cuts it into triangles at its own level of detail,
//! so one recipe gives both the close-up of a thing and its stand-in for the distance.

mod triangles;

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

use super::{Finish, Mesh};

/// From afar, pieces whose second-largest side is thinner than this are left out.
const SMALLEST_FAR: f32 = 0.075;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Near,
    Far,
}

impl Detail {
    pub fn pick<T>(self, near: T, far: T) -> T {
        match self {
            Detail::Near => near,
            Detail::Far => far,
        }
    }
}

#[derive(Clone, Debug)]
enum Form {
    Cuboid { half: Vec3, radius: f32 },
    Ellipsoid(Vec3),
    Lathe(Vec<Vec2>),
    Tube(Vec<(Vec3, f32)>),
    Prism { outline: Vec<Vec2>, depth: f32 },
}

#[derive(Clone, Debug)]
pub struct Shape {
    form: Form,
    transform: Affine3A,
}

impl From<Form> for Shape {
    fn from(form: Form) -> Self {
        Self { form, transform: Affine3A::IDENTITY }
    }
}

/// A box around the origin, with its edges rounded to `radius`.
pub fn rounded(size: [f32; 3], radius: f32) -> Shape {
    let half = Vec3::from(size) / 2.0;
    Form::Cuboid { half, radius: radius.min(half.min_element() * 0.98) }.into()
}

/// A box with sharp edges: twelve triangles.
pub fn plank(size: [f32; 3]) -> Shape {
    rounded(size, 0.0)
}

pub fn ellipsoid(radii: [f32; 3]) -> Shape {
    Form::Ellipsoid(radii.into()).into()
}

pub fn ball(radius: f32) -> Shape {
    ellipsoid([radius; 3])
}

/// A profile of `[radius, height]` points, turned about y. Going up makes it face outwards.
pub fn lathe(profile: &[[f32; 2]]) -> Shape {
    Form::Lathe(profile.iter().map(|&point| point.into()).collect()).into()
}

/// A cylinder with softened rims, lying around the origin with its axis along z.
pub fn disc(radius: f32, depth: f32) -> Shape {
    let (half, rim) = (depth / 2.0, depth.min(radius) * 0.3);
    let inner = radius - rim;
    lathe(&[[0.0, -half], [inner, -half], [radius, 0.0], [inner, half], [0.0, half]])
        .pitched(PI / 2.0)
}

/// A closed hose through `[x, y, z, radius]` points.
pub fn tube(path: &[[f32; 4]]) -> Shape {
    Form::Tube(path.iter().map(|&[x, y, z, radius]| (Vec3::new(x, y, z), radius)).collect()).into()
}

pub fn rod(from: [f32; 3], to: [f32; 3], radius: f32) -> Shape {
    Form::Tube(vec![(from.into(), radius), (to.into(), radius)]).into()
}

/// A ring lying flat around the origin.
pub fn ring(radius: f32, thickness: f32) -> Shape {
    let around = |step| Vec2::X * radius + Vec2::from_angle(step as f32 / 6.0 * TAU) * thickness;
    Form::Lathe((-3..=3).map(around).collect()).into()
}

/// A convex, anticlockwise outline in x and y, `depth` thick along z.
pub fn prism(outline: &[[f32; 2]], depth: f32) -> Shape {
    Form::Prism { outline: outline.iter().map(|&point| point.into()).collect(), depth }.into()
}

/// A doorway's shape, standing on the origin: straight sides under a half circle.
pub fn arch(width: f32, height: f32, depth: f32) -> Shape {
    let radius = width / 2.0;
    let curve =
        |step| Vec2::Y * (height - radius) + Vec2::from_angle(step as f32 / 8.0 * PI) * radius;
    let feet = [Vec2::new(-radius, 0.0), Vec2::new(radius, 0.0)];
    Form::Prism { outline: feet.into_iter().chain((0..=8).map(curve)).collect(), depth }.into()
}

/// Each of these acts on the shape as it stands so far.
impl Shape {
    pub fn moved(self, transform: Affine3A) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_translation(Vec3::new(x, y, z)))
    }

    /// About x: the top tips towards the front.
    pub fn pitched(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_x(angle))
    }

    /// About y: the front swings towards +x.
    pub fn turned(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_y(angle))
    }

    /// About z: anticlockwise, seen from the front.
    pub fn rolled(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_z(angle))
    }

    pub fn stretched(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_scale(Vec3::new(x, y, z)))
    }
}

/// A mesh under construction.
pub struct Kit {
    pub mesh: Mesh,
    pub detail: Detail,
    close_up: bool,
}

impl Kit {
    pub fn new(detail: Detail) -> Self {
        Self { mesh: Mesh::default(), detail, close_up: false }
    }

    /// For a thing that will fill the picture: near to, its circles have more sides.
    pub fn for_close_ups(detail: Detail) -> Self {
        Self { close_up: true, ..Self::new(detail) }
    }

    pub fn put(&mut self, finish: Finish, shape: Shape) {
        let piece = shape.form.mesh(finish, self);
        let mut sides = piece.bounds().size().to_array();
        sides.sort_by(f32::total_cmp);
        if self.detail == Detail::Far && sides[1] < SMALLEST_FAR {
            return;
        }
        let first = self.mesh.indices.len();
        self.mesh.add(&piece, shape.transform);
        if shape.transform.matrix3.determinant() < 0.0 {
            self.mesh.indices[first..].reverse();
        }
    }

    /// Puts a shape and its mirror image across x = 0.
    pub fn pair(&mut self, finish: Finish, shape: Shape) {
        self.put(finish, shape.clone().stretched(-1.0, 1.0, 1.0));
        self.put(finish, shape);
    }

    /// Puts a shape and its mirror images across x = 0 and z = 0, like a table's legs.
    pub fn four(&mut self, finish: Finish, shape: Shape) {
        self.pair(finish, shape.clone().stretched(1.0, 1.0, -1.0));
        self.pair(finish, shape);
    }

    /// The finished mesh, `scale` times as large.
    pub fn scaled(mut self, scale: f32) -> Mesh {
        self.mesh.vertices.iter_mut().for_each(|vertex| vertex.position *= scale);
        self.mesh
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::colour::Colour;
    use crate::mesh::Surface;

    /// Positive when the mesh is closed and its faces wind anticlockwise from outside.
    pub fn volume(mesh: &Mesh) -> f32 {
        let corner = |index: u32| mesh.vertices[index as usize].position;
        let cone = |face: &[u32]| corner(face[0]).cross(corner(face[1])).dot(corner(face[2])) / 6.0;
        mesh.indices.chunks(3).map(cone).sum()
    }

    #[test]
    fn shapes_and_their_mirror_images_are_closed_and_hold_the_volume_that_they_should() {
        let cases = [
            (plank([1.0, 2.0, 3.0]), 6.0),
            (rounded([1.0, 2.0, 3.0], 0.03), 6.0),
            (rounded([1.0, 2.0, 3.0], 0.2), 5.8),
            (ball(1.0), 4.19),
            (lathe(&[[0.0, 0.0], [1.0, 0.0], [0.0, 3.0]]), PI),
            (ring(1.0, 0.1), 0.163),
            (rod([0.0; 3], [0.0, -2.0, 1.0], 0.5), 2.28),
            (arch(2.0, 2.0, 1.0), 3.57),
        ];
        for (shape, expected) in cases {
            let mut kit = Kit::new(Detail::Near);
            kit.pair(Finish(Colour::WHITE, Surface::Paint), shape.clone().at(3.0, 1.0, 2.0));
            let each = volume(&kit.mesh) / 2.0;
            assert!((each / expected - 1.0).abs() < 0.1, "{shape:?} holds {each}");
        }
    }
}
