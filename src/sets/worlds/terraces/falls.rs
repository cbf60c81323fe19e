//! Waterfalls, and the soil that trails from an island.

use glam::{Affine3A, FloatExt, Vec3, Vec4};

use super::detailed::Detailed;
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::{Mesh, Vertex};

const PIECES: u8 = 6;

/// It spills over the top of a crag's column, clears all that juts out below, and widens as it falls.
pub fn add_water(column: &[Vertex], length: f32, width: f32, mesh: &mut Mesh) {
    let lip = column[0].position;
    let outward = column[0].normal.with_y(0.0).normalize_or_zero();
    let way_down = |fallen: f32| {
        let passed = column.iter().filter(|it| -it.position.y <= fallen + length / 12.0);
        let jut = passed.map(|it| (it.position - lip).dot(outward)).fold(0.0, f32::max);
        lip + outward * (jut * fallen.min(1.0) + 0.06 + 0.1 * fallen.sqrt()) - Vec3::Y * fallen
    };
    add_ribbon(way_down, length, [width, width + 0.025 * length], Colour::WHITE, mesh);
}

pub fn add_soil(from: Vec3, length: f32, width: f32, mesh: &mut Mesh) {
    add_ribbon(|fallen| from - Vec3::Y * fallen, length, [width, 1.4 * width], Colour::BLACK, mesh);
}

fn add_ribbon(
    way_down: impl Fn(f32) -> Vec3,
    length: f32,
    widths: [f32; 2],
    colour: Colour,
    mesh: &mut Mesh,
) {
    for piece in 0..=PIECES {
        // It bends most at the top.
        let share = (f32::from(piece) / f32::from(PIECES)).powi(2);
        let (fallen, width) = (share * length, widths[0].lerp(widths[1], share));
        let [left, right] = [-1.0, 1.0].map(|side| {
            let data = [side, width, fallen, share];
            mesh.vertex(Vertex { position: way_down(fallen), colour, data, ..Vertex::default() })
        });
        if piece > 0 {
            mesh.quad(left - 2, left, right, right - 2);
        }
    }
}

/// The water and the soil have each come this many metres down.
pub fn falling(place: Affine3A, water: f32, soil: f32) -> Instance {
    Instance::new(place).with_data(Vec4::new(water, soil, 0.0, 0.0), Vec4::ZERO)
}

pub fn draw(falls: &Detailed, instances: impl IntoIterator<Item = Instance>, list: &mut DrawList) {
    let material = Material::translucent("terraces/falls").two_sided();
    list.add(falls.at(list.quality), material, instances).main_pass_only = true;
}
