//! A house for other programs: the whole lot in named, coloured parts, in metres with y up.

mod glb;

use std::io::{self, Write};

use glam::{Affine3A, IVec2, Vec3};

use super::model::{self, Part};
use super::{House, LOT_SIZE};
use crate::colour::Colour;
use crate::curve::smooth;
use crate::grid::Outline;
use crate::mesh::{Finish, Mesh, Slab, Surface};
use crate::place::Place;

const LAWN_DEPTH: f32 = 0.3;

/// Binary glTF 2.0.
pub fn glb(house: &House, place: &Place, out: &mut impl Write) -> io::Result<()> {
    glb::write(&title(house), &parts(house, place), out)
}

/// Wavefront OBJ. Each vertex carries its sRGB colour, so that there is no second file to lose.
pub fn obj(house: &House, place: &Place, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# {}. Metres, y up.", title(house))?;
    let mut first = 1;
    for Part { name, mesh } in parts(house, place) {
        writeln!(out, "o {}", name.replace(' ', "_"))?;
        for vertex in &mesh.vertices {
            let Vec3 { x, y, z } = vertex.position;
            let [red, green, blue] = vertex.colour.to_srgb().map(|byte| f32::from(byte) / 255.0);
            writeln!(out, "v {x:.4} {y:.4} {z:.4} {red:.3} {green:.3} {blue:.3}")?;
        }
        for Vec3 { x, y, z } in mesh.vertices.iter().map(|vertex| vertex.normal) {
            writeln!(out, "vn {x:.3} {y:.3} {z:.3}")?;
        }
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| first + index as usize);
            writeln!(out, "f {a}//{a} {b}//{b} {c}//{c}")?;
        }
        first += mesh.vertices.len();
    }
    Ok(())
}

/// No text from a file reaches an export, except as the shapes of the letters on the dog house.
fn title(house: &House) -> String {
    format!("Hausgeist house from seed {}", house.seed.0)
}

/// The lot as it was in the place where it was built.
fn parts(house: &House, place: &Place) -> Vec<Part> {
    let mut standing = model::parts(house);
    if let Some((deposit, most)) = place.deposit {
        let still = standing.iter_mut().rev().skip(model::RESIDENTS);
        for vertex in still.flat_map(|part| &mut part.mesh.vertices) {
            vertex.colour = vertex.colour.mix(deposit, most * smooth(vertex.normal.y, 0.45, 0.8));
        }
    }
    let parts = [lawn(place.ground)].into_iter().chain(standing);
    parts.filter(|part| part.mesh.triangles() > 0).collect()
}

fn lawn(colour: Colour) -> Part {
    let square = Slab::new(&Outline::rectangle(IVec2::ZERO, IVec2::ONE)).expect("it is a square");
    let turf = square.plain_mesh(LOT_SIZE, LAWN_DEPTH, Finish(colour, Surface::Fabric));
    let mut mesh = Mesh::default();
    mesh.add(&turf, Affine3A::from_translation(Vec3::NEG_Y * LAWN_DEPTH / 2.0));
    Part { name: "lawn".into(), mesh }
}
