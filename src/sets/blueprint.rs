//! The house as the architect means it, drawn in light.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, parameters};
use crate::mesh::{Finish, Mesh};
use crate::site::Blueprint;

parameters! {
    struct Pen for "blueprint" {
        drawn_height: f32,
    }
}

pub struct Drawing {
    mesh: Arc<Mesh>,
    height: f32,
}

impl Drawing {
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { mesh: Arc::new(rods_and_faces(blueprint)), height: blueprint.bounds().max.y }
    }

    /// `drawn` is the share of its height that is there, and `strength` how solidly.
    pub fn draw(
        &self,
        place: Affine3A,
        drawn: f32,
        strength: f32,
        colour: Colour,
        list: &mut DrawList,
    ) {
        if drawn > 0.0 && strength > 0.0 {
            let instance = Instance::new(place).tinted(colour).glowing(strength);
            let batch =
                list.add(&self.mesh, Material::translucent("blueprint").two_sided(), [instance]);
            batch.with(Pen { drawn_height: drawn * (self.height + 0.3) });
            (batch.main_pass_only, batch.stains) = (true, drawn * strength > 0.5);
        }
    }
}

/// Each face, and a rod along each edge. `data.x` is 1 on the rods.
fn rods_and_faces(blueprint: &Blueprint) -> Mesh {
    let mut mesh = Mesh::default();
    let faces: Vec<Vec<Vec3>> =
        blueprint.volumes.iter().flat_map(|volume| volume.faces()).collect();
    faces.iter().for_each(|face| mesh.face(face, Finish::BLANK));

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
            Finish::BLANK,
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
