//! A dancer's skin: the lumps of a file of `data/figures/`, melted together and bound to the bones.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3};
use serde::Deserialize;

use crate::assets;
use crate::colour::Colour;
use crate::creature::{BONES, Bone, Figure};
use crate::mesh::surface_nets::{Field, melt};
use crate::mesh::{Bounds, Mesh, Vertex};

/// Over about this distance, skin passes from one bone to the next.
const JOINT_SOFTNESS: f32 = 0.011;

pub struct Sculpture {
    pub mesh: Arc<Mesh>,
    /// From the pose in which it was made into each bone's own frame.
    unposed: [Affine3A; BONES],
}

/// A tapering capsule in a bone's frame.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lump {
    bone: Bone,
    from: Vec3,
    to: Vec3,
    radius: [f32; 2],
    /// Stretches it sideways.
    width: Option<f32>,
    /// The distance over which it melts into the lumps before it.
    blend: f32,
    /// Whether it has a mirror image on the same bone.
    #[serde(default)]
    pair: bool,
}

struct Placed {
    lump: Lump,
    bone: usize,
    /// Into the frame in which the lump is round and starts at the origin.
    inward: Affine3A,
    axis: Vec3,
}

impl Placed {
    fn distance(&self, place: Vec3) -> f32 {
        let place = self.inward.transform_point3(place);
        let along = (place.dot(self.axis) / self.axis.length_squared()).clamp(0.0, 1.0);
        place.distance(self.axis * along) - self.lump.radius[0].lerp(self.lump.radius[1], along)
    }

    /// All that it can change, with room for the slope of the field around the skin.
    fn bounds(&self, cell: f32) -> Bounds {
        let outward = self.inward.inverse();
        let reach = self.lump.radius[0].max(self.lump.radius[1]) + self.lump.blend + 2.5 * cell;
        let reach =
            reach * Vec3::from_array([0, 1, 2].map(|axis| outward.matrix3.row(axis).length()));
        let ends = [Vec3::ZERO, self.axis].map(|end| outward.transform_point3(end));
        Bounds::around(ends.into_iter().flat_map(|end| [end - reach, end + reach]))
    }
}

impl Sculpture {
    /// Its skin is found on a grid whose `cell` is this many metres wide.
    pub fn new(figure: &str, cell: f32) -> Self {
        let unposed = Figure::at_fitting().bones.map(|bone| bone.inverse());
        let mut lumps = Vec::new();
        for lump in assets::json::<Vec<Lump>>(&format!("data/figures/{figure}.json")) {
            let twins = lump.pair || lump.bone.index(0) != lump.bone.index(1);
            for (side, sign) in [(0, -1.0), (1, 1.0)].into_iter().take(1 + usize::from(twins)) {
                let (bone, from) = (lump.bone.index(side), lump.from);
                let rounding =
                    Affine3A::from_scale(Vec3::new(sign / lump.width.unwrap_or(1.0), 1.0, 1.0));
                let inward = Affine3A::from_translation(-from) * rounding * unposed[bone];
                lumps.push(Placed { lump, bone, inward, axis: lump.to - from });
            }
        }
        let mut mesh = melt_together(&lumps, cell);
        mesh.vertices.iter_mut().for_each(|vertex| bind(vertex, &lumps));
        // Every bone gets an instance, and the shader picks among them.
        (0..BONES).for_each(|_| mesh.add_part(&Mesh::default()));
        Self { mesh: Arc::new(mesh), unposed }
    }

    /// What carries the skin along with each bone.
    pub fn carriers(&self, figure: &Figure) -> [Affine3A; BONES] {
        std::array::from_fn(|bone| figure.bones[bone] * self.unposed[bone])
    }
}

/// Ties a vertex to its three nearest bones, the strongest first.
fn bind(vertex: &mut Vertex, lumps: &[Placed]) {
    let mut bones: [(f32, usize); BONES] = std::array::from_fn(|bone| (f32::MAX, bone));
    for lump in lumps {
        bones[lump.bone].0 = bones[lump.bone].0.min(lump.distance(vertex.position));
    }
    bones.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let pull = |rank: usize| libm::expf((bones[0].0 - bones[rank].0) / JOINT_SOFTNESS);
    // Taking the fourth's pull off the others leaves no seam where the third and fourth swap.
    let weights = Vec3::new(pull(0), pull(1), pull(2)) - pull(3);
    vertex.colour = Colour(Vec3::from_array([0, 1, 2].map(|rank| bones[rank].1 as f32)));
    vertex.data = (weights / weights.element_sum()).extend(0.0).to_array();
}

/// The lumps as one skin. Each changes the field only near itself, which saves most of the work.
fn melt_together(lumps: &[Placed], cell: f32) -> Mesh {
    let corners = lumps.iter().map(|lump| lump.bounds(cell)).flat_map(|lump| [lump.min, lump.max]);
    let mut field = Field::new(Bounds::around(corners), cell);
    for placed in lumps {
        let add = |place, so_far| melt(placed.distance(place), so_far, placed.lump.blend);
        field.update(placed.bounds(cell), add);
    }
    field.mesh(|cell| {
        let (position, normal) = field.crossing(cell);
        Vertex { position, normal, ..Vertex::default() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_skin_is_wound_outwards_round_a_slim_person_s_volume() {
        let mesh = &Sculpture::new("ballerina", 0.014).mesh;
        let corner = |index: u32| mesh.vertices[index as usize].position;
        let cones = mesh
            .indices
            .chunks(3)
            .map(|face| corner(face[0]).dot(corner(face[1]).cross(corner(face[2]))));
        let litres = 1000.0 * cones.sum::<f32>() / 6.0;
        assert!((35.0..65.0).contains(&litres), "{litres} litres");
        assert!((1.75..1.9).contains(&mesh.bounds().size().y));
    }
}
