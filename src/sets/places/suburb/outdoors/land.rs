//! The ground: a level strip with the road in it, hills beyond, and grass near the camera.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{HALF_ROAD, PERIOD, PITCH, ROAD};
use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Material, parameters};
use crate::house::LOT_REACH;
use crate::mesh::{Finish, Mesh, Surface, Vertex};
use crate::seed::{Seed, Stream};

const LAWN: Material = Material::backdrop("lawn");
const ASPHALT: Material = Material::backdrop("road");
const GRASS: Material = Material::opaque("grass").two_sided();
/// How far the ground is level on each side of the road.
pub const LEVEL: f32 = 52.0;
/// The side of a square of grass.
const TURF: f32 = 4.0;

parameters! {
    struct Plan for "parts/lots" {
        lot_pitch: f32,
        lot_reach: f32,
        road: f32,
        half_road: f32,
    }
}

pub struct Land {
    /// Each is the number of crests in a period along x, radians a metre along z, and a phase.
    waves: [Vec3; 4],
    /// The road, and the lawns beside it.
    strips: [Arc<Mesh>; 2],
    /// Fine and coarse.
    hills: [Arc<Mesh>; 2],
    /// Thick and thin.
    turf: [Arc<Mesh>; 2],
}

impl Land {
    pub fn new(seed: Seed) -> Self {
        let chance = &mut seed.stream("land");
        let waves = [(2.0, 0.011), (3.0, -0.017), (5.0, 0.026), (8.0, -0.021)]
            .map(|(crests, across)| Vec3::new(crests, across, chance.range(0.0, TAU)));
        let turf = [1100, 420].map(|blades| Arc::new(turf(blades, chance)));
        let mut land = Self {
            waves,
            strips: [true, false].map(|paved| Arc::new(strip(paved))),
            hills: Default::default(),
            turf,
        };
        land.hills =
            [(84, 26), (36, 11)].map(|(columns, rows)| Arc::new(land.hills(columns, rows)));
        land
    }

    pub fn height(&self, place: Vec2) -> f32 {
        let wave =
            |wave: Vec3| libm::sinf(wave.x * TAU * place.x / PERIOD + wave.y * place.y + wave.z);
        let swell: f32 =
            self.waves.iter().zip([0.36, 0.3, 0.22, 0.12]).map(|(&w, share)| wave(w) * share).sum();
        let away = (place.y - ROAD).abs() - LEVEL;
        (smooth(away, 0.0, 110.0) * 15.0 + smooth(away, 80.0, 520.0) * 52.0) * (0.75 + 0.72 * swell)
    }

    /// One period of hills on both sides, in rows that spread out with distance.
    fn hills(&self, columns: u32, rows: u32) -> Mesh {
        let mut mesh = Mesh::default();
        for side in [-1.0, 1.0] {
            for (row, column) in
                (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
            {
                let share = row as f32 / rows as f32;
                let away = LEVEL + (200.0 + 500.0 * share) * share;
                let place = Vec2::new(
                    side * PERIOD * (0.5 - column as f32 / columns as f32),
                    ROAD + side * away,
                );
                let slope = Vec2::AXES.map(|axis| self.height(place + axis) - self.height(place));
                let normal = Vec3::new(-slope[0], 1.0, -slope[1]).normalize();
                let position = Vec3::new(place.x, self.height(place), place.y);
                let corner = mesh.vertex(Vertex::new(position, normal, Finish::BLANK));
                if row > 0 && column > 0 {
                    mesh.quad(corner, corner - 1, corner - columns - 2, corner - columns - 1);
                }
            }
        }
        mesh
    }

    pub fn draw(&self, list: &mut DrawList) {
        let plan =
            Plan { lot_pitch: PITCH, lot_reach: LOT_REACH, road: ROAD, half_road: HALF_ROAD };
        let along = |x: f32| Instance::new(Affine3A::from_translation(Vec3::X * x));
        let eye = list.camera.eye;
        for (strip, material) in self.strips.iter().zip([ASPHALT, LAWN]) {
            list.add(strip, material, [along((eye.x / PITCH).round() * PITCH)]).with(plan);
        }

        let nearest = (eye.x / PERIOD).round();
        let hills = [-1.0, 0.0, 1.0].map(|offset| along((nearest + offset) * PERIOD));
        let coarse = list.quality.pick(1, 0, 0);
        let squares = grass_squares(list);
        for (mesh, material, instances) in
            [(&self.hills[coarse], LAWN, hills.to_vec()), (&self.turf[coarse], GRASS, squares)]
        {
            list.add(mesh, material, instances).with(plan).main_pass_only = true;
        }
    }
}

/// Squares of grass in view. They lie in layers that each shrink away at their own distance, so
/// grass is thickest by the camera and never pops in.
fn grass_squares(list: &DrawList) -> Vec<Instance> {
    let reaches: &[f32] =
        list.quality.pick(&[15.0, 7.0], &[30.0, 14.0, 8.0], &[40.0, 22.0, 12.0, 8.0]);
    let (eye, frustum) = (list.camera.eye, list.frustum());
    let (middle, span) = ((eye.xz() / TURF).round(), (reaches[0] / TURF) as i32 + 1);
    let mut squares = Vec::new();
    for (column, row) in
        (-span..=span).flat_map(|column| (-span..=span).map(move |row| (column, row)))
    {
        let cell = middle + Vec2::new(column as f32, row as f32);
        let centre = Vec3::new(cell.x, 0.0, cell.y) * TURF;
        let from_road = (centre.z - ROAD).abs();
        let grassy = (ROAD - LOT_REACH - TURF / 2.0..LEVEL).contains(&from_road);
        if !grassy || !frustum.sees(centre, TURF * 0.72) {
            continue;
        }
        let nearest = eye.distance(eye.clamp(centre - TURF / 2.0, centre + TURF / 2.0).with_y(0.0));
        for (layer, &reach) in reaches.iter().enumerate().filter(|(_, reach)| nearest < **reach) {
            let turn = Quat::from_rotation_y(
                (layer as f32 + (cell.x + 2.0 * cell.y).rem_euclid(4.0)) * FRAC_PI_2,
            );
            let square = Instance::new(Affine3A::from_rotation_translation(turn, centre));
            squares.push(square.with_data(Vec4::X * reach, Vec4::ZERO));
        }
    }
    squares
}

/// The paved part of the level ground's cross-section, or the rest, drawn out along x.
fn strip(paved: bool) -> Mesh {
    let pavement = ROAD - LOT_REACH - 0.45;
    // From the middle of the road outwards: where each band ends, how high, and what it is.
    let bands = [
        (HALF_ROAD, -0.13, Surface::Asphalt),
        (HALF_ROAD + 0.02, -0.01, Surface::Stone),
        (HALF_ROAD + 0.07, 0.03, Surface::Stone),
        (pavement, 0.03, Surface::Stone),
        (pavement + 0.03, 0.0, Surface::Stone),
        (LEVEL, 0.0, Surface::Plaster),
    ];
    let stops = [-1400.0, -300.0, -80.0, 0.0, 80.0, 300.0, 1400.0];
    let mut half = Mesh::default();
    let mut start = (0.0, -0.13);
    for (z, y, surface) in bands {
        for ends in stops.windows(2).filter(|_| paved == (surface != Surface::Plaster)) {
            let (inner, outer) = (|x| Vec3::new(x, start.1, start.0), |x| Vec3::new(x, y, z));
            let corners = [inner(ends[0]), outer(ends[0]), outer(ends[1]), inner(ends[1])];
            half.face(&corners, Finish(Colour::WHITE, surface));
        }
        start = (z, y);
    }
    let mut mesh = Mesh::default();
    for side in [Vec3::ONE, Vec3::new(-1.0, 1.0, -1.0)] {
        mesh.add(&half, Affine3A::from_translation(Vec3::Z * ROAD) * Affine3A::from_scale(side));
    }
    mesh
}

/// Blades and flowers, one unit tall. A vertex's position is its offset from its root; its data
/// holds the root's x and z, and a random number. A flower's normal is its corner's direction.
fn turf(blades: usize, chance: &mut Stream) -> Mesh {
    let petals = [
        Colour::hex(0xfaf6e8),
        Colour::hex(0xfaf6e8),
        Colour::hex(0xf8cc38),
        Colour::hex(0xf4b8d0),
    ];
    let mut mesh = Mesh::default();
    for index in 0..blades {
        let root =
            Vec4::new(chance.spread(TURF / 2.0), chance.spread(TURF / 2.0), chance.unit(), 0.0);
        let turn = Quat::from_rotation_y(chance.range(0.0, TAU));
        let first = mesh.vertices.len();
        if index % 44 == 0 {
            let finish = Finish(*chance.pick(&petals), Surface::Fabric);
            let [a, b, c, d] = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z]
                .map(|corner| mesh.vertex(Vertex::new(Vec3::Y, corner, finish)));
            mesh.quad(a, b, c, d);
        } else {
            let tip = Vec3::new(chance.spread(0.04), 1.0, chance.range(0.0, 0.09));
            let blade = [Vec3::X * -0.022, Vec3::X * 0.022, tip].map(|corner| turn * corner);
            mesh.face(&blade, Finish(Colour::WHITE, Surface::Leaf));
        }
        mesh.vertices[first..].iter_mut().for_each(|vertex| *vertex = vertex.with_data(root));
    }
    mesh
}
