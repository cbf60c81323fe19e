//! The logo: nine slabs, like the blocks that the house is made of. The A is a house and the I a ghost.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, IVec2, Vec2, Vec3};
use serde::Deserialize;

use crate::assets;
use crate::colour::Colour;
use crate::draw::DrawList;
use crate::grid::Outline;
use crate::mesh::{Finish, Mesh, Slab, Surface};
use crate::sets::beam;

/// `data/logo.json` is drawn in centimetres, and an outline has this many cells to each.
const CELLS: f32 = 16.0;
const METRES_PER_CELL: f32 = 0.01 / CELLS;
const GAP: f32 = 0.15;
pub const DEPTH: f32 = 0.5;
pub const GHOST: char = 'I';

#[derive(Deserialize)]
struct Drawing {
    letter: char,
    /// Each corner is x, y and the radius to which it is rounded.
    rings: Vec<Vec<[f32; 3]>>,
}

pub struct Logo {
    /// One part a letter, upright and facing +z.
    pub mesh: Arc<Mesh>,
    /// Each letter, and its centre when the word stands on the floor.
    pub letters: Vec<(char, Vec3)>,
    pub width: f32,
    /// One for each letter.
    pub drafts: Vec<Draft>,
}

/// How a letter is drawn, in metres from its centre.
pub struct Draft {
    /// Each ring's corners, and the radius to which each is rounded.
    pub corners: Vec<Vec<(Vec2, f32)>>,
    /// The rings when that has been done.
    pub rings: Vec<Vec<Vec2>>,
}

impl Draft {
    fn new(drawing: &Drawing, outline: &Outline) -> Self {
        let (min, max) = outline.bounds();
        let placed = |cells: Vec2| (cells - (min + max).as_vec2() / 2.0) * METRES_PER_CELL;
        let corner = |&[x, y, radius]: &[f32; 3]| {
            (placed(Vec2::new(x, y) * CELLS), radius * CELLS * METRES_PER_CELL)
        };
        let ring = |ring: &Vec<IVec2>| ring.iter().map(|point| placed(point.as_vec2())).collect();
        Self {
            corners: drawing.rings.iter().map(|ring| ring.iter().map(corner).collect()).collect(),
            rings: outline.rings.iter().map(ring).collect(),
        }
    }
}

impl Logo {
    pub fn new() -> Self {
        let (mut mesh, mut letters, mut width) = (Mesh::default(), Vec::new(), -GAP);
        let mut drafts = Vec::new();
        for drawing in assets::json::<Vec<Drawing>>("data/logo.json") {
            let outline =
                Outline { rings: drawing.rings.iter().map(|ring| rounded(ring)).collect() };
            let slab = Slab::new(&outline).expect("the logo's letters do not cross themselves");
            let lying = slab.mesh(METRES_PER_CELL, DEPTH, Finish(Colour::WHITE, Surface::Paint));
            let mut upright = Mesh::default();
            upright.add(&lying, Affine3A::from_rotation_x(-FRAC_PI_2));
            let size = upright.bounds().size();
            letters
                .push((drawing.letter, Vec3::new(width + GAP + size.x / 2.0, size.y / 2.0, 0.0)));
            width += GAP + size.x;
            mesh.add_part(&upright);
            drafts.push(Draft::new(&drawing, &outline));
        }
        letters.iter_mut().for_each(|(_, centre)| centre.x -= width / 2.0);
        Self { mesh: Arc::new(mesh), letters, width, drafts }
    }

    /// The middle of the A's threshold.
    pub fn doorstep(&self) -> Vec3 {
        self.home_of('A').with_y(0.0)
    }

    pub fn home_of(&self, wanted: char) -> Vec3 {
        let found = self.letters.iter().find(|(letter, _)| *letter == wanted);
        found
            .unwrap_or_else(|| {
                assets::reject("data/logo.json", "[", format!("{wanted} is missing"))
            })
            .1
    }
}

/// Fills the A's doorway and its window with light. `doorstep` places the middle of its threshold.
pub fn light_the_door(doorstep: Affine3A, light: Colour, list: &mut DrawList) {
    for (bottom, height, half_width) in [(0.0, 0.8, 0.3), (0.85, 0.45, 0.17)] {
        let foot = doorstep.transform_point3(Vec3::new(0.0, bottom, -0.3 * DEPTH));
        let [along, across] =
            [Vec3::Y * height, Vec3::X * half_width].map(|way| doorstep.transform_vector3(way));
        beam::sheet(list, foot, along, across, light);
    }
}

/// A ring with each corner replaced by an arc.
fn rounded(ring: &[[f32; 3]]) -> Vec<IVec2> {
    let corner = |index: usize| Vec2::from_slice(&ring[index % ring.len()]);
    let mut points = Vec::new();
    for (index, &[.., radius]) in ring.iter().enumerate() {
        let at = corner(index);
        let [start, end] =
            [ring.len() - 1, 1].map(|step| at + (corner(index + step) - at).normalize() * radius);
        let steps = if radius > 0.0 { 4 + radius as usize / 5 } else { 0 };
        // With this weight on its middle point, a quadratic curve round a right angle is a circle's arc.
        let weight = std::f32::consts::SQRT_2;
        let on_arc = |t: f32| {
            let shares = [(1.0 - t) * (1.0 - t), weight * t * (1.0 - t), t * t];
            (start * shares[0] + at * shares[1] + end * shares[2]) / shares.iter().sum::<f32>()
        };
        let arc = (0..=steps)
            .map(|step| if steps == 0 { at } else { on_arc(step as f32 / steps as f32) });
        points.extend(arc.map(|point| (point * CELLS).round().as_ivec2()));
    }
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    points
}
