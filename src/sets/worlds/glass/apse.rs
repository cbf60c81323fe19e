//! The last wall of glass, between the nave and the building site. It goes from the crack outwards.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec2, Vec3, Vec4};

use super::light::{FLAME, Jewels};
use super::nave::Glazing;
use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{Air, DrawList, Instance, Material};
use crate::mesh::{Finish, Mesh, Vertex};
use crate::seed::Seed;
use crate::sets::SetContext;

const RADIUS: f32 = 16.9;
/// It stands straight up to this height, and then leans in to a point.
const SHOULDER: f32 = 22.0;
const APEX: f32 = 44.0;
/// The angle that it spans, and half a lancet's width in metres.
const SWEEP: f32 = 0.72 * TAU;
const HALF_LANCET: f32 = 3.0;
/// It breaks along a shaken grid of this many squares across and up.
const SQUARES: [usize; 2] = [56, 28];

static WALL: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(wall()));

pub fn unveil(set: &SetContext, unveiled: f32, list: &mut DrawList) {
    let (palette, day) = (set.palette(), list.air);
    let indoors = Air {
        sunlight: FLAME.mix(Colour::WHITE, 0.5) * 0.6,
        fill: palette.mist * 2.0,
        bounce: FLAME * 0.1,
        mist: 0.0,
        ..day
    };
    list.air = indoors.mix(&day, smooth(unveiled, 0.18, 0.6));
    let material = Material::opaque("glass/glazing").two_sided();
    let batch = list.add(&WALL, material, [Instance::in_place().glowing(0.9)]);
    batch.with(Jewels::of(palette)).with(Glazing {
        progress: 1.0,
        cracked: 9.0,
        alarm: 0.0,
        shattered: unveiled.max(1e-3),
    });
    batch.main_pass_only = true;
}

/// Loose triangles. A vertex's data is its place in the pattern, and its normal is its triangle's middle.
fn wall() -> Mesh {
    let [across, up] = SQUARES;
    let flat = |column: usize, row: usize| {
        let mut luck = Seed(column as u64).nth(row as u64).stream("apse");
        let shaken =
            Vec2::new(luck.spread(0.42), luck.spread(0.42) * f32::from(row > 0 && row < up));
        let share =
            (Vec2::new(column as f32, row as f32) + shaken) / Vec2::new(across as f32, up as f32);
        Vec2::new((share.x - 0.5) * SWEEP * RADIUS, share.y * APEX)
    };
    let bent = |at: Vec2| {
        let leant = ((at.y - SHOULDER) / (APEX - SHOULDER)).max(0.0);
        Quat::from_rotation_y(-at.x / RADIUS)
            * Vec3::new(0.0, at.y, -RADIUS * (1.0 - leant * leant))
    };
    let mut mesh = Mesh::default();
    for (column, row) in (0..across * up).map(|square| (square % across, square / across)) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(right, above)| flat(column + right, row + above));
        for first in [0, 2] {
            let triangle =
                [0, 1, 2].map(|corner| corners[(first + corner + (column ^ row) % 2) % 4]);
            let middle = bent(triangle.iter().sum::<Vec2>() / 3.0);
            let [a, b, c] = triangle.map(|at| {
                let vertex = Vertex::new(bent(at), middle, Finish::BLANK);
                mesh.vertex(vertex.with_data(Vec4::from((at / HALF_LANCET, Vec2::ZERO))))
            });
            mesh.triangle(a, b, c);
        }
    }
    mesh
}
