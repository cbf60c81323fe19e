//! What draws: each is a mesh with its point at the origin and its handle along y.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

use crate::colour::Colour;
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::shapes::{Detail, Kit, ball, lathe, prism, rounded};
use crate::mesh::{Finish, Mesh, Surface, Vertex};

pub const PROP: Material = Material::opaque("paper/prop").two_sided();
/// Every tool is about this long.
pub const LENGTH: f32 = 8.0;
/// How a right hand holds a tool, from its point.
pub const GRIP: Vec3 = Vec3::new(0.56, 0.76, -0.33);
/// Takes its instance's colour.
const LACQUER: Finish = Finish(Colour::WHITE, Surface::Paint);

pub fn brass() -> Finish {
    Finish(Colour::hex(0xe0a850), Surface::Metal)
}

pub fn steel() -> Finish {
    Finish(Colour::hex(0xc8ccd4), Surface::Metal)
}

pub fn matt(rgb: u32) -> Finish {
    Finish(Colour::hex(rgb), Surface::Plaster)
}

#[derive(Clone, Copy)]
pub enum Tool {
    Pencil,
    Pen,
    Brush,
    /// One of a compass's two.
    Leg,
    Eraser,
}

impl Tool {
    pub fn mesh(self, detail: Detail) -> &'static Arc<Mesh> {
        static MESHES: LazyLock<[[Arc<Mesh>; 2]; 5]> = LazyLock::new(|| {
            [pencil, pen, brush, leg, eraser].map(|make: fn(&mut Kit)| {
                [Kit::for_close_ups(Detail::Near), Kit::new(Detail::Far)].map(|mut kit| {
                    make(&mut kit);
                    Arc::new(kit.mesh)
                })
            })
        });
        &MESHES[self as usize][detail as usize]
    }

    pub fn draw(self, held: impl IntoIterator<Item = (Affine3A, Colour)>, list: &mut DrawList) {
        let instances = held.into_iter().map(|(place, colour)| Instance::new(place).tinted(colour));
        list.add(self.mesh(detail(list)), PROP, instances);
    }
}

pub fn detail(list: &DrawList) -> Detail {
    list.quality.pick(Detail::Far, Detail::Near, Detail::Near)
}

/// Places a tool by its point and the way that its handle goes, with its back to the ceiling.
pub fn held(point: Vec3, handle: Vec3, length: f32) -> Affine3A {
    let along = handle.normalize();
    let back = Vec3::Y.reject_from_normalized(along).normalize_or(Vec3::Z);
    let turn = Mat3::from_cols(along.cross(back), along, back);
    Affine3A::from_mat3_translation(turn * (length / LENGTH), point)
}

/// A tool that swoops in for a job of `seconds` that began `age` ago, and leaves when that is done.
/// `point` is where it works at each share of the job.
pub fn visiting(
    age: f32,
    seconds: f32,
    length: f32,
    point: impl Fn(f32) -> Vec3,
) -> Option<Affine3A> {
    let away = absence(age, seconds)?;
    let point = point(ramp(age, 0.0, seconds)) + GRIP * 2.5 * length * away;
    Some(held(point, GRIP, length * (1.0 - smooth(away, 0.5, 1.0))))
}

/// From 0 at work to 1 when it is gone.
pub fn absence(age: f32, seconds: f32) -> Option<f32> {
    const SWOOP: f32 = 0.45;
    let away = ramp(age, 0.0, -SWOOP) + ramp(age, seconds, seconds + SWOOP);
    (away < 1.0).then_some(away * away)
}

fn pencil(kit: &mut Kit) {
    const RADIUS: f32 = 0.21;
    let lead = Finish(Colour::WHITE * 0.45, Surface::Paint);
    kit.put(lead, lathe(&[[0.0, 0.0], [0.014, 0.012], [0.066, 0.3]]));
    kit.put(matt(0xe8bc8c), lathe(&[[0.065, 0.3], [0.98 * RADIUS, 1.0]]));
    let corner = |step: u8| (Vec2::from_angle(f32::from(step) / 6.0 * TAU) * RADIUS).to_array();
    kit.put(
        LACQUER,
        prism(&[0, 1, 2, 3, 4, 5].map(corner), 6.2).pitched(FRAC_PI_2).at(0.0, 4.07, 0.0),
    );
    kit.put(brass(), lathe(&[[0.2, 7.1], [0.22, 7.15], [0.2, 7.35], [0.22, 7.55], [0.2, 7.6]]));
    kit.put(matt(0xe88c84), lathe(&[[0.19, 7.6], [0.19, 7.9], [0.13, 8.0], [0.0, 8.0]]));
}

fn pen(kit: &mut Kit) {
    // Each row of the nib: how far along it is, and its half width.
    const NIB: [[f32; 2]; 8] = [
        [0.0, 0.008],
        [0.2, 0.04],
        [0.42, 0.11],
        [0.62, 0.2],
        [0.78, 0.235],
        [0.9, 0.19],
        [1.02, 0.15],
        [1.6, 0.15],
    ];
    let columns = kit.detail.pick(7_u32, 3);
    for (row, [along, half_width]) in NIB.into_iter().enumerate() {
        for column in 0..columns {
            let across = 2.0 * column as f32 / (columns - 1) as f32 - 1.0;
            let x = across * half_width;
            let z = 0.1 * along.min(1.0) - 0.6 * half_width * across * across;
            let normal = Vec3::new(1.2 * across, -0.1, 1.0).normalize();
            let vertex = Vertex::new(Vec3::new(x, along, z), normal, brass());
            let last = kit.mesh.vertex(vertex.with_data(Vec4::new(x, along, 1.0, 0.0)));
            if row > 0 && column > 0 {
                kit.mesh.quad(last - columns - 1, last - columns, last, last - 1);
            }
        }
    }
    kit.put(brass(), lathe(&[[0.0, 1.45], [0.17, 1.45], [0.19, 1.75]]));
    let holder = [[0.19, 1.75], [0.15, 2.2], [0.19, 3.1], [0.16, 4.6], [0.05, 7.9], [0.0, LENGTH]];
    kit.put(LACQUER, lathe(&holder));
}

fn brush(kit: &mut Kit) {
    kit.put(LACQUER, lathe(&[[0.0, 0.0], [0.08, 0.25], [0.22, 0.65]]));
    kit.put(LACQUER, lathe(&[[0.22, 0.65], [0.25, 0.95], [0.17, 1.4]]));
    kit.put(steel(), lathe(&[[0.18, 1.38], [0.16, 2.3], [0.19, 2.4]]));
    kit.put(matt(0xd8a868), lathe(&[[0.18, 2.4], [0.22, 3.6], [0.06, 7.9], [0.0, LENGTH]]));
}

fn leg(kit: &mut Kit) {
    kit.put(steel(), lathe(&[[0.0, 0.0], [0.05, 0.6], [0.05, 1.3]]));
    kit.put(brass(), rounded([0.42, 0.5, 0.42], 0.1).at(0.0, 1.4, 0.0));
    kit.put(steel(), lathe(&[[0.1, 1.3], [0.27, 7.6]]).stretched(0.6, 1.0, 1.0));
    kit.put(brass(), ball(0.5).stretched(0.6, 1.0, 1.0).at(0.0, LENGTH, 0.0));
}

fn eraser(kit: &mut Kit) {
    kit.put(matt(0xe8867c), rounded([3.6, 5.2, 1.6], 0.4).at(0.0, 2.6, 0.0));
    kit.put(matt(0x5080b8), rounded([3.6, 3.6, 1.6], 0.4).at(0.0, 6.2, 0.0));
}
