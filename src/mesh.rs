//! Triangle meshes, all made by code. Lengths are in metres, y is up, and faces wind anticlockwise.

pub mod clay;
pub mod foliage;
pub mod shapes;
mod slab;
mod solid;
mod stuff;
pub mod surface_nets;
mod thinning;

pub use slab::Slab;
pub use solid::Solid;
pub use stuff::Stuff;
pub(crate) use thinning::thinned;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};

use crate::colour::Colour;

/// What a surface is made of. The `solid` shader gives each its grain and its shine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Surface {
    Plaster,
    Wood,
    /// Glossy: enamel, ceramic, plastic.
    Paint,
    Metal,
    /// Cloth and fur.
    Fabric,
    /// Lets light through, and sways by the vertex's `data.x`, in metres.
    Leaf,
    Stone,
    Asphalt,
    /// Shines in its own colour.
    Lamp,
    /// A glyph's quad, with its place in the font atlas in `data.xy`.
    Lettering,
    /// What blocks are made of, beside plaster.
    Card,
    StainedGlass,
    MossyStone,
}

/// A colour and a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish(pub Colour, pub Surface);

impl Finish {
    /// For a mesh that takes its colour from its instances.
    pub const BLANK: Self = Self(Colour::WHITE, Surface::Plaster);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub colour: Colour,
    /// A [`Surface`], as the shader reads it.
    pub surface: f32,
    /// Which of the mesh's separately placed parts this vertex belongs to.
    pub part: f32,
    /// Whatever the material wants to know.
    pub data: [f32; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, Finish(colour, surface): Finish) -> Self {
        Self { position, normal, colour, surface: f32::from(surface as u8), ..Self::default() }
    }

    pub fn with_data(self, data: Vec4) -> Self {
        Self { data: data.to_array(), ..self }
    }

    pub fn is(&self, surface: Surface) -> bool {
        self.surface == f32::from(surface as u8)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The number of parts added by [`Mesh::add_part`]; 0 for a mesh that moves as one.
    parts: u32,
}

impl Mesh {
    /// Adds a vertex and returns its index.
    pub fn vertex(&mut self, vertex: Vertex) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    pub fn triangle(&mut self, a: u32, b: u32, c: u32) {
        self.indices.extend([a, b, c]);
    }

    pub fn quad(&mut self, a: u32, b: u32, c: u32, d: u32) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// Adds a flat convex polygon.
    pub fn face(&mut self, corners: &[Vec3], finish: Finish) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&corner| Vertex::new(corner, normal, finish)));
        (2..corners.len() as u32)
            .for_each(|last| self.triangle(first, first + last - 1, first + last));
    }

    /// Adds a transformed copy of another mesh.
    pub fn add(&mut self, other: &Mesh, transform: Affine3A) {
        let first = self.vertices.len() as u32;
        let turn_normal = transform.matrix3.inverse().transpose();
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: transform.transform_point3(vertex.position),
            normal: (turn_normal * vertex.normal).normalize_or(Vec3::Y),
            ..*vertex
        }));
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    /// Adds a mesh that gets an instance of its own, so that a hundred different things that move
    /// separately still take one draw call.
    pub fn add_part(&mut self, other: &Mesh) {
        let first = self.vertices.len();
        self.add(other, Affine3A::IDENTITY);
        self.vertices[first..].iter_mut().for_each(|vertex| vertex.part = self.parts as f32);
        self.parts += 1;
    }

    /// Has the parts drawn from the lowest `rank` to the highest.
    pub fn order_parts(&mut self, rank: impl Fn(usize) -> f32) {
        let rank = |triangle: &[u32; 3]| rank(self.vertices[triangle[0] as usize].part as usize);
        let triangles: &mut [[u32; 3]] = bytemuck::cast_slice_mut(&mut self.indices);
        triangles.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    }

    /// How many instances one copy of this mesh takes.
    pub fn parts(&self) -> usize {
        self.parts.max(1) as usize
    }

    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices.iter().map(|vertex| vertex.position))
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes
            .reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
            .unwrap_or_default()
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// How many lengths of `direction` it takes a ray from outside to reach it.
    pub fn hit(self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let [a, b] = [self.min, self.max].map(|corner| (corner - origin) / direction);
        let (entry, exit) = (a.min(b).max_element(), a.max(b).min_element());
        (0.0..=exit).contains(&entry).then_some(entry)
    }
}
