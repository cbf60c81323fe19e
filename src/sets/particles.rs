//! Clouds of specks that `materials/particles.glsl` moves, each cloud in one draw.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3, Vec4};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, parameters};
use crate::mesh::{Finish, Mesh, Vertex};

/// A cloud is copies of a mesh of this many. Many copies of a tiny mesh would be slow on any driver.
const IN_A_MESH: usize = 1000;

parameters! {
    struct Specks for "particles" {
        is_vortex: f32,
        age: f32,
        risen: f32,
        speck_size: f32,
        first_light: Colour,
        second_light: Colour,
    }
}

/// Each is the smallest triangle that holds a disc of radius 1.
static SPECKS: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let (mut mesh, half_side) = (Mesh::default(), 3.0_f32.sqrt());
    for number in 0..IN_A_MESH {
        let [a, b, c] = [(-half_side, -1.0), (half_side, -1.0), (0.0, 2.0)].map(|(x, y)| {
            let corner = Vertex::new(Vec3::new(x, y, 0.0), Vec3::Z, Finish::BLANK);
            mesh.vertex(corner.with_data(Vec4::new(number as f32, IN_A_MESH as f32, 0.0, 0.0)))
        });
        mesh.triangle(a, b, c);
    }
    Arc::new(mesh)
});

/// Motes adrift in a cube `span` metres wide in front of the camera. They show how it moves.
pub fn dust(list: &mut DrawList, colour: Colour, span: f32) {
    let centre = list.camera.eye + list.camera.forward() * span * 0.5;
    let cube = Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::splat(span));
    let specks = Specks {
        is_vortex: 0.0,
        age: list.time,
        risen: 0.0,
        speck_size: 0.0007 * span,
        first_light: colour * 0.5,
        second_light: colour * 0.2,
    };
    draw(list, cube, list.quality.pick(1000, 2000, 2000), specks);
}

/// Sparks that stream off the floor into winding arms.
pub struct Vortex {
    /// Places a drum of radius 1 and height 1 that stands round the origin.
    pub place: Affine3A,
    /// How many there are at the best quality.
    pub count: usize,
    pub size: f32,
    pub lights: [Colour; 2],
    /// Seconds for which it has turned.
    pub age: f32,
    /// From 0, when all are on the floor, to 1.
    pub risen: f32,
}

impl Vortex {
    pub fn draw(self, list: &mut DrawList) {
        let Self { place, count, size, lights, age, risen } = self;
        // Fewer are larger, so that it is as bright at every quality.
        let fewer = list.quality.pick(10, 3, 1);
        let speck_size = size * (fewer as f32).sqrt();
        let [first_light, second_light] = lights;
        if risen > 0.0 {
            let specks =
                Specks { is_vortex: 1.0, age, risen, speck_size, first_light, second_light };
            draw(list, place, count / fewer, specks);
        }
    }
}

fn draw(list: &mut DrawList, place: Affine3A, count: usize, specks: Specks) {
    let copies = std::iter::repeat_n(Instance::new(place), count.div_ceil(IN_A_MESH));
    list.add(&SPECKS, Material::translucent("particles"), copies).with(specks).main_pass_only =
        true;
}
