//! The way out: the blueprint tears down the middle, and its halves roll away from the daylight.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec4};

use super::analyse::blueprint;
use super::desk::{Stock, Studio};
use crate::curve::ramp;
use crate::draw::{DrawList, Material, parameters};
use crate::mesh::{Finish, Mesh, Vertex};
use crate::seed::Seed;
use crate::sets::SetContext;

/// Half the sheet's height, as a share of half its width. The shader knows it too.
const HALF_HEIGHT: f32 = 0.62;
/// The share of the unveiling that the tear takes, and how far it has come at the cut.
const TEARING: f32 = 0.8;
const NICKED: f32 = 0.14;
/// How far it hangs from the lens, in metres.
const DISTANCE: f32 = 4.0;

parameters! {
    struct Tear for "paper/sheet" {
        torn: f32,
    }
}

static HALVES: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    const ROWS: u32 = 64;
    const COLUMNS: u32 = 40;
    let mut luck = Seed(0).stream("tear");
    let mut wander = 0.0;
    let edge = [(); ROWS as usize + 1].map(|()| {
        wander = 0.9 * wander + luck.spread(0.016);
        wander
    });
    let mut mesh = Mesh::default();
    for side in [-1.0, 1.0] {
        for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |it| (row, it))) {
            let from_tear = column as f32 / COLUMNS as f32;
            let x = side * from_tear + edge[row as usize] * (1.0 - from_tear);
            let z = HALF_HEIGHT * (2.0 * row as f32 / ROWS as f32 - 1.0);
            let vertex = Vertex::new(Vec3::new(x, 0.0, z), Vec3::Y, Finish::BLANK);
            let last = mesh.vertex(vertex.with_data(Vec4::new(from_tear, side, 0.0, 0.0)));
            if row > 0 && column > 0 {
                let (above, before) = (last - COLUMNS - 1, last - 1);
                let [left, right] = if side > 0.0 { [before, above] } else { [above, before] };
                mesh.quad(above - 1, left, last, right);
            }
        }
    }
    Arc::new(mesh)
});

pub fn unveil(set: &SetContext, unveiled: f32, list: &mut DrawList) {
    let gone = ramp(unveiled, 0.0, TEARING);
    if gone == 1.0 {
        return;
    }
    // The sheet travels with the camera, so neither its lens nor its motion may blur it.
    list.camera.aperture *= gone * gone;
    list.earlier_camera = None;
    let (camera, palette) = (list.camera, set.palette());
    let seen = camera.half_extent(list.aspect) * DISTANCE;
    let size = 1.12 * seen.x.max(seen.y / HALF_HEIGHT);
    let [x, y, z] = [camera.right(), -camera.forward(), -camera.up()].map(|it| (it * size).into());
    let place = Affine3A::from_cols(x, y, z, (camera.eye + camera.forward() * DISTANCE).into());
    let sheet = Stock { border: 0.0, ..blueprint(palette) }.instance(place, Vec2::splat(20.0));
    let torn = NICKED.lerp(1.0, gone * gone.midpoint(1.0));
    list.add(&HALVES, Material::opaque("paper/sheet").two_sided(), [sheet])
        .with(Tear { torn })
        .with(Studio::new(palette, 1.0))
        .main_pass_only = true;
}
