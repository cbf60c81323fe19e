//! The back wall, which shows the night and dissolves into the sky.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3, Vec4};

use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{Air, DrawList, Instance, Material, parameters};
use crate::mesh::{Finish, Mesh, Vertex};
use crate::site::Look;

const WALL_RADIUS: f32 = 18.5;
static WALL: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(wall()));

parameters! {
    struct Panels for "neon/back_wall" {
        top: Colour,
        foot: Colour,
        burning: Colour,
        seams: Colour,
        dissolved: f32,
    }
}

fn night(look: &Look) -> Air {
    look.chilly_night(110.0)
}

/// Lets the day in, as the place is `unveiled` from 0 to 1.
pub fn unveil(look: &Look, unveiled: f32, list: &mut DrawList) {
    let (day, night) = (list.air, night(look));
    let unlit =
        Air { sunlight: night.sunlight * 0.45, fill: night.fill, bounce: night.bounce, ..day };
    list.air = Air { mist: 0.0, ..unlit }.mix(&day, smooth(unveiled, 0.12, 0.6));
    draw(look, unveiled, list);
}

/// It shows the night that the last scene played in, until it is `dissolved`.
fn draw(look: &Look, dissolved: f32, list: &mut DrawList) {
    let (night, palette) = (night(look), &look.palette);
    if dissolved < 1.0 {
        let batch =
            list.add(&WALL, Material::opaque("neon/back_wall").two_sided(), [Instance::in_place()]);
        batch.with(Panels {
            top: night.zenith,
            foot: night.horizon,
            burning: palette.accent,
            seams: palette.hues[0],
            dissolved,
        });
        batch.main_pass_only = true;
    }
}

/// A dome of panels, open at the front. `data.xyz` is a panel's middle, and `data.w` numbers its corners.
fn wall() -> Mesh {
    const ACROSS: usize = 72;
    const UP: usize = 18;
    let point = |column: f32, row: f32| {
        let turn = Quat::from_rotation_y((column / ACROSS as f32 - 0.5) * 0.7 * TAU);
        turn * Quat::from_rotation_x(row / UP as f32 * FRAC_PI_2)
            * Vec3::NEG_Z
            * WALL_RADIUS
            * Vec3::new(1.0, 1.3, 1.0)
    };
    let mut mesh = Mesh::default();
    for (column, row) in
        (0..ACROSS * UP).map(|panel| ((panel % ACROSS) as f32, (panel / ACROSS) as f32))
    {
        let middle = point(column + 0.5, row + 0.5);
        let [a, b, c, d] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(right, up)| {
            let vertex =
                Vertex::new(point(column + right, row + up), -middle.normalize(), Finish::BLANK);
            mesh.vertex(vertex.with_data(Vec4::from((middle, right + 2.0 * up))))
        });
        mesh.quad(a, b, c, d);
    }
    mesh
}
