//! Light that hangs in the air or lies on the floor.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3, Vec4};

use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::{Finish, Mesh, Surface};

/// A square from -1 to 1 on the ground.
pub static SQUARE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let mut mesh = Mesh::default();
    mesh.face(&corners.map(|(x, z)| Vec3::new(x, 0.0, z)), Finish(Colour::WHITE, Surface::Paint));
    Arc::new(mesh)
});

/// Light that lies on the floor around a point.
#[derive(Clone, Copy)]
pub struct Pool {
    pub centre: Vec3,
    pub radius: f32,
    pub colour: Colour,
}

const BEAM: Material = Material::translucent("beam").two_sided();

/// A quad that starts at `foot`, runs `along`, and reaches `across` to each side.
fn quad(
    foot: Vec3,
    along: Vec3,
    across: Vec3,
    colour: Colour,
    fade: f32,
    widening: f32,
) -> Instance {
    let normal = along.cross(across).normalize_or(Vec3::Y);
    let transform = Affine3A::from_cols(
        across.into(),
        normal.into(),
        (along / 2.0).into(),
        (foot + along / 2.0).into(),
    );
    Instance::new(transform)
        .tinted(colour)
        .with_data(Vec4::new(fade, widening, 0.0, 0.0), Vec4::ZERO)
}

/// An evenly bright rectangle.
pub fn sheet(list: &mut DrawList, foot: Vec3, along: Vec3, across: Vec3, colour: Colour) {
    list.add(&SQUARE, BEAM, [quad(foot, along, across, colour, 0.0, 0.0)]);
}

/// Light from a doorway, which widens and fades.
pub fn spill(list: &mut DrawList, foot: Vec3, along: Vec3, across: Vec3, colour: Colour) {
    let widening = 0.85;
    list.add(
        &SQUARE,
        BEAM,
        [quad(foot, along, across / (1.0 - widening), colour, 1.0, widening)],
    )
    .main_pass_only = true;
}

/// Light on the floor under small lamps.
pub fn pools(list: &mut DrawList, pools: impl IntoIterator<Item = Pool>) {
    let flat = |Pool { centre, radius, colour }| {
        quad(centre - Vec3::Z * radius, Vec3::Z * 2.0 * radius, Vec3::X * radius, colour, 3.0, 0.0)
    };
    list.add(&SQUARE, BEAM, pools.into_iter().map(flat)).main_pass_only = true;
}

/// An upright shaft of light.
pub struct Shaft {
    pub foot: Vec3,
    pub height: f32,
    pub radius: f32,
    pub colour: Colour,
}

pub fn shafts(list: &mut DrawList, shafts: impl IntoIterator<Item = Shaft>) {
    let eye = list.camera.eye;
    let facing = |Shaft { foot, height, radius, colour }| {
        let across = Vec3::Y.cross(eye - foot).normalize_or(Vec3::X) * radius;
        // One that stood at the lens would fog the whole picture.
        let seen = smooth((eye - foot).with_y(0.0).length(), 5.0, 12.0);
        quad(foot, Vec3::Y * height, across, colour * seen, 2.0, 0.0)
    };
    list.add(&SQUARE, BEAM, shafts.into_iter().map(facing));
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
        quad(from, to - from, across, colour, 0.0, 0.0)
    };
    list.add(&SQUARE, BEAM, threads.into_iter().map(facing));
}
