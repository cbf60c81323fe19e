//! Sheets and threads of light.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::{Finish, Mesh, Surface};

/// A square from -1 to 1 on the ground.
pub static SQUARE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let mut mesh = Mesh::default();
    mesh.face(&corners.map(|(x, z)| Vec3::new(x, 0.0, z)), Finish(Colour::WHITE, Surface::Paint));
    Arc::new(mesh)
});

const BEAM: Material = Material::translucent("beam").two_sided();

/// A quad that starts at `foot`, runs `along`, and reaches `across` to each side.
fn quad(foot: Vec3, along: Vec3, across: Vec3, colour: Colour) -> Instance {
    let normal = along.cross(across).normalize_or(Vec3::Y);
    let transform = Affine3A::from_cols(
        across.into(),
        normal.into(),
        (along / 2.0).into(),
        (foot + along / 2.0).into(),
    );
    Instance::new(transform).tinted(colour)
}

/// An evenly bright rectangle.
pub fn sheet(list: &mut DrawList, foot: Vec3, along: Vec3, across: Vec3, colour: Colour) {
    list.add(&SQUARE, BEAM, [quad(foot, along, across, colour)]);
}

/// Thin lines of light, each from a point to a point.
pub fn threads(
    list: &mut DrawList,
    radius: f32,
    threads: impl IntoIterator<Item = (Vec3, Vec3, Colour)>,
) {
    let eye = list.camera.eye;
    let facing = |(from, to, colour): (Vec3, Vec3, Colour)| {
        let across = (to - from).cross(eye - from).normalize_or(Vec3::X) * radius;
        quad(from, to - from, across, colour)
    };
    list.add(&SQUARE, BEAM, threads.into_iter().map(facing));
}
