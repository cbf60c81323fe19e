//! The back wall that dissolves into the sky, and the blueprint that hangs in the air.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::colour::Colour;
use crate::draw::{Air, DrawList, Instance, Material};
use crate::mesh::{Finish, Mesh, Surface, Vertex};
use crate::site::{Blueprint, Palette};

const WHITE: Finish = Finish(Colour::WHITE, Surface::Plaster);
const WALL_RADIUS: f32 = 18.5;

pub struct Stagecraft {
    wall: Arc<Mesh>,
    blueprint: Arc<Mesh>,
    height: f32,
}

impl Stagecraft {
    pub fn new(blueprint: &Blueprint) -> Self {
        Self {
            wall: Arc::new(wall()),
            blueprint: Arc::new(drawing(blueprint)),
            height: blueprint.bounds().max.y,
        }
    }

    /// The wall shows the `night` that the last scene played in, until it is `dissolved`.
    pub fn draw_wall(&self, dissolved: f32, night: &Air, palette: &Palette, list: &mut DrawList) {
        if dissolved < 1.0 {
            let batch = list.add(
                &self.wall,
                Material::opaque("back_wall").two_sided(),
                [Instance::in_place()],
            );
            batch.settings = [night.zenith, night.horizon, palette.accent, palette.hues[0]]
                .map(|colour| colour.0.extend(dissolved));
            batch.minor = true;
        }
    }

    /// `drawn` is the share of its height that is there.
    pub fn draw_blueprint(
        &self,
        drawn: f32,
        strength: f32,
        palette: &Palette,
        list: &mut DrawList,
    ) {
        if drawn > 0.0 && strength > 0.0 {
            let instance = Instance::in_place().tinted(palette.accent).glowing(strength);
            let batch = list.add(
                &self.blueprint,
                Material::translucent("blueprint").two_sided(),
                [instance],
            );
            batch.settings[0].x = drawn * (self.height + 0.3);
            batch.minor = true;
        }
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
            let vertex = Vertex::new(point(column + right, row + up), -middle.normalize(), WHITE);
            mesh.vertex(vertex.with_data(Vec4::from((middle, right + 2.0 * up))))
        });
        mesh.quad(a, b, c, d);
    }
    mesh
}

/// Each face, and a rod along each edge. `data.x` is 1 on the rods.
fn drawing(blueprint: &Blueprint) -> Mesh {
    let mut mesh = Mesh::default();
    let faces: Vec<Vec<Vec3>> =
        blueprint.volumes.iter().flat_map(|volume| volume.faces()).collect();
    faces.iter().for_each(|face| mesh.face(face, WHITE));

    let opening = |at: Vec3, width: f32, height: f32| {
        [(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0)]
            .map(|(x, y)| at + Vec3::new(x * width, y * height, 0.0))
            .to_vec()
    };
    let panes = blueprint
        .windows
        .iter()
        .flat_map(|&at| [-0.35, 0.35].map(|x| opening(at + Vec3::new(x, 0.3, 0.0), 0.7, 1.4)));
    let mut rod = Mesh::default();
    for side in 0..4 {
        let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)];
        rod.face(
            &corners.map(|(x, y)| {
                Quat::from_rotation_y(side as f32 * FRAC_PI_2) * Vec3::new(x * 0.022, y, 0.022)
            }),
            WHITE,
        );
    }
    rod.vertices.iter_mut().for_each(|vertex| vertex.data[0] = 1.0);
    for outline in faces.iter().cloned().chain(panes).chain([opening(blueprint.door, 1.5, 2.7)]) {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
            mesh.add(
                &rod,
                Affine3A::from_scale_rotation_translation(
                    Vec3::new(1.0, from.distance(to), 1.0),
                    rotation,
                    from,
                ),
            );
        }
    }
    mesh
}
