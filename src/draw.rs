//! A picture as plain data. Scenes fill a [`DrawList`]; the renderer, or a test, reads it.

mod air;
mod camera;
mod font;
mod grade;
mod lamp;
mod overlay;
mod parameters;
mod passes;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};

pub use air::{Air, Halo};
pub use camera::{Camera, Frustum, Sphere};
pub use font::{Face, atlas, can_be_set, lettering};
pub use grade::{Grade, Lens};
pub use lamp::{Lamp, MOST_LAMPS};
pub use overlay::{
    Anchor, Area, Chip, Column, Hint, Inset, Line, MARGIN, Overlay, Scrap, Timeline,
};
pub(crate) use parameters::parameters;
pub use parameters::{Parameter, Parameters, declared_parameters};
pub use passes::{Cost, Draw, Image, Pass, Role};

use crate::colour::Colour;
use crate::mesh::Mesh;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    pub fn name(self) -> &'static str {
        self.pick("low", "medium", "high")
    }

    pub fn pick<T>(self, low: T, medium: T, high: T) -> T {
        match self {
            Quality::Low => low,
            Quality::Medium => medium,
            Quality::High => high,
        }
    }
}

pub struct DrawList {
    /// The picture's width over its height.
    pub aspect: f32,
    pub quality: Quality,
    /// Real seconds, for wind, clouds and grain.
    pub time: f32,
    pub camera: Camera,
    /// The camera a tick ago, for motion blur. There is none across a cut.
    pub earlier_camera: Option<Camera>,
    pub grade: Grade,
    pub lens: Lens,
    pub air: Air,
    /// What the sun's finest shadows cover. With none, there is no ambient occlusion either.
    pub shadows: Option<Sphere>,
    /// What the shadows of [`Air::beacon`] cover, and so where there are shafts in the mist.
    pub shafts: Option<Sphere>,
    /// How far from the origin, along x and z, batches that light the ground do so.
    pub ground_glow: Option<f32>,
    pub lamps: Vec<Lamp>,
    /// Whether the plane y = 0 needs a mirror image of the batches.
    pub mirror: bool,
    pub batches: Vec<Batch>,
    pub glows: Vec<Sprite>,
    pub puffs: Vec<Sprite>,
    pub overlay: Overlay,
    /// A colour laid over the picture, under the overlay, and how much of it, from 0 to 1.
    pub veil: (Colour, f32),
}

impl DrawList {
    pub fn new(aspect: f32, quality: Quality) -> Self {
        Self {
            aspect,
            quality,
            time: 0.0,
            camera: Camera::default(),
            earlier_camera: None,
            grade: Grade::NONE,
            lens: Lens::default(),
            air: Air::default(),
            shadows: None,
            shafts: None,
            ground_glow: None,
            lamps: Vec::new(),
            mirror: false,
            batches: Vec::new(),
            glows: Vec::new(),
            puffs: Vec::new(),
            overlay: Overlay::new(aspect),
            veil: (Colour::BLACK, 0.0),
        }
    }

    /// Draws copies of a mesh in one call. Each copy takes one instance for each of its parts.
    pub fn add(
        &mut self,
        mesh: &Arc<Mesh>,
        material: Material,
        instances: impl IntoIterator<Item = Instance>,
    ) -> &mut Batch {
        let instances: Vec<Instance> = instances.into_iter().collect();
        debug_assert!(instances.len().is_multiple_of(mesh.parts()));
        self.batches.push(Batch {
            mesh: Arc::clone(mesh),
            material,
            instances,
            parameters: Parameters::new(),
            texture: None,
            main_pass_only: false,
            stains: false,
            refracts: false,
            lights_the_ground: false,
        });
        self.batches.last_mut().expect("just pushed")
    }

    /// Says how a mesh that has been added is moving: where each of its parts is, and where it was
    /// a tick ago. Whatever is not mentioned stands still in the world.
    pub fn add_motion(
        &mut self,
        mesh: &Arc<Mesh>,
        poses: impl IntoIterator<Item = (Affine3A, Affine3A)>,
    ) {
        let instance = |(now, earlier): (Affine3A, Affine3A)| {
            let [first, second, third] = Instance::new(earlier).rows;
            let moving = Instance::new(now).tinted(Colour(first.truncate())).glowing(first.w);
            if now == earlier { Instance::hidden() } else { moving.with_data(second, third) }
        };
        if self.quality > Quality::Low {
            self.add(mesh, Material::MOTION, poses.into_iter().map(instance));
        }
    }

    /// Adds a soft round light. Its `radius` is where it has faded to nothing.
    pub fn glow(&mut self, position: Vec3, radius: f32, colour: Colour) {
        self.glows.push(Sprite { position, radius, colour, opacity: 1.0, streak: Vec3::ZERO });
    }

    /// Takes away the backdrops, the sky and all that lights the air. What stands in front stays lit.
    pub fn black_out_the_background(&mut self) {
        self.batches.retain(|batch| !batch.material.is_backdrop);
        let Air { sun, sunlight, fill, bounce, .. } = self.air;
        self.air = Air { sun, sunlight, fill, bounce, ..Air::default() };
        (self.shafts, self.mirror, self.lens.flare) = (None, false, 0.0);
    }

    /// How often something that casts a shadow is drawn, at most.
    pub fn passes_of_a_solid(&self) -> usize {
        self.quality.pick(2, 4, 4) + usize::from(self.mirror && self.quality > Quality::Low)
    }

    pub fn frustum(&self) -> Frustum {
        self.camera.frustum(self.aspect)
    }
}

/// A shader in `data/shaders/materials/`, and how what it draws meets the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    pub shader: &'static str,
    pub blend: Blend,
    pub two_sided: bool,
    /// It lies behind or under all else, so it casts no shadow, and is drawn after what hides it.
    pub is_backdrop: bool,
}

impl Material {
    /// Lit and shadowed. An instance's `data[0].xyz` is the colour of a light around its rim.
    pub const SOLID: Self = Self::opaque("solid");

    /// Not seen itself: it says how something that is seen moves.
    pub const MOTION: Self = Self::opaque("motion");

    pub const fn opaque(shader: &'static str) -> Self {
        Self { shader, blend: Blend::Opaque, two_sided: false, is_backdrop: false }
    }

    pub const fn translucent(shader: &'static str) -> Self {
        Self { shader, blend: Blend::Translucent, two_sided: false, is_backdrop: false }
    }

    pub const fn backdrop(shader: &'static str) -> Self {
        Self { is_backdrop: true, ..Self::opaque(shader) }
    }

    pub const fn two_sided(self) -> Self {
        Self { two_sided: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    Opaque,
    /// Premultiplied, so an alpha of 0 only adds light. Drawn after all that is opaque, in order.
    Translucent,
}

pub struct Batch {
    /// The renderer keeps a mesh on the GPU while it is in use and somebody else holds it.
    pub mesh: Arc<Mesh>,
    pub material: Material,
    pub instances: Vec<Instance>,
    pub parameters: Parameters,
    /// The material's `picture` uniform.
    pub texture: Option<Arc<Texture>>,
    /// Drawn in the main pass only: no shadow, no occlusion, no mirror image.
    pub main_pass_only: bool,
    /// The beacon shines through it and takes its colour, as through stained glass.
    pub stains: bool,
    /// Its material shows what is behind it, from a picture of all that does not refract.
    pub refracts: bool,
    /// What it looks like from above is light for the surfaces and the mist around it.
    pub lights_the_ground: bool,
}

impl Batch {
    /// Gives the material its parameters, from a struct that `parameters!` has declared.
    pub fn with(&mut self, parameters: impl Into<Parameters>) -> &mut Self {
        self.parameters.extend(parameters.into());
        self
    }

    pub fn copies(&self) -> usize {
        self.instances.len() / self.mesh.parts()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The rows of the transform.
    rows: [Vec4; 3],
    /// Multiplies the vertices' colour.
    pub colour: Colour,
    /// How brightly it shines in that colour.
    pub glow: f32,
    /// Whatever the material wants to know.
    pub data: [Vec4; 2],
}

impl Instance {
    pub fn new(transform: Affine3A) -> Self {
        let matrix = glam::Mat4::from(transform);
        let rows = [0, 1, 2].map(|row| matrix.row(row));
        Self { rows, colour: Colour::WHITE, glow: 0.0, data: [Vec4::ZERO; 2] }
    }

    /// Where the mesh was made.
    pub fn in_place() -> Self {
        Self::new(Affine3A::IDENTITY)
    }

    /// For a part that is not there yet, or not any more.
    pub fn hidden() -> Self {
        Self::zeroed()
    }

    #[cfg(test)]
    pub fn transform(&self) -> Affine3A {
        let [x, y, z] = self.rows;
        Affine3A::from_mat4(glam::Mat4::from_cols(x, y, z, Vec4::W).transpose())
    }

    pub fn tinted(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn with_data(self, first: Vec4, second: Vec4) -> Self {
        Self { data: [first, second], ..self }
    }
}

/// A disc that faces the camera.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub position: Vec3,
    pub radius: f32,
    pub colour: Colour,
    pub opacity: f32,
    /// Stretches it this far each way, as motion does to a spark.
    pub streak: Vec3,
}

/// Four bytes a texel, filtered linearly.
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}
