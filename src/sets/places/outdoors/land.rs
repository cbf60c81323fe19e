//! The ground: a level strip with the road in it, hills beyond, and what else a place has its
//! materials paint: grass, water, a sky and weather.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{HALF_ROAD, PERIOD, PITCH, ROAD};
use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Material, Quality, parameters};
use crate::house::LOT_REACH;
use crate::mesh::shapes::{Detail, Kit, ball};
use crate::mesh::{Finish, Mesh, Surface, Vertex};
use crate::place::{self, Hills, Stock};
use crate::seed::{Seed, Stream};
use crate::site::Look;

/// How far the ground is level on each side of the road.
pub const LEVEL: f32 = 52.0;
/// The side of a square of grass.
const TURF: f32 = 4.0;

const MOST_SPECKS: usize = 30_000;
/// Within the far plane.
const DOME: f32 = 3000.0;

parameters! {
    pub struct Plan for "parts/lots" {
        lot_pitch: f32,
        lot_reach: f32,
        road: f32,
        half_road: f32,
        in_street: f32,
        evening: f32,
        lamps_lit: f32,
        wind_time: f32,
        mood: Vec3,
    }
}

pub struct Land {
    hills: &'static Hills,
    /// Each is the number of crests in a period along x, radians a metre along z, and a phase.
    waves: [Vec3; 4],
    /// Each is x, z and a radius.
    craters: Vec<Vec3>,
    /// With their meshes, fine and coarse.
    surfaces: Vec<(&'static place::Surface, [Arc<Mesh>; 2])>,
}

impl Land {
    pub fn new(seed: Seed, look: &Look) -> Self {
        let (chance, hills) = (&mut seed.stream("land"), &look.place.hills);
        let waves = [(2.0, 0.011), (3.0, -0.017), (5.0, 0.026), (8.0, -0.021)]
            .map(|(crests, across)| Vec3::new(crests, across, chance.range(0.0, TAU)));
        let mut crater = |_| {
            let radius = chance.range(26.0, 75.0);
            let away = LEVEL + 1.6 * radius + 260.0 * chance.unit() * chance.unit();
            Vec3::new(chance.spread(PERIOD / 2.0), ROAD + chance.sign() * away, radius)
        };
        let craters = (0..hills.craters).map(&mut crater).collect();
        let mut land = Self { hills, waves, craters, surfaces: Vec::new() };
        for surface in look.place.surfaces.iter().filter(|it| look.hour.is_among(&it.hours)) {
            let meshes = match surface.mesh {
                Stock::Road | Stock::Lots => {
                    [(); 2].map(|()| strip(matches!(surface.mesh, Stock::Road)))
                }
                Stock::Hills => {
                    [(84, 26), (36, 11)].map(|(columns, rows)| land.hills(columns, rows))
                }
                Stock::Grass => [1100, 420].map(|blades| turf(blades, chance)),
                Stock::Sheet(height) => {
                    [(64, 56), (32, 28)].map(|(sides, rings)| sheet(height, sides, rings))
                }
                Stock::Dome => [(); 2].map(|()| dome()),
                Stock::Specks(count) => [count, count / 3].map(specks),
            };
            land.surfaces.push((surface, meshes.map(Arc::new)));
        }
        land
    }

    pub fn height(&self, place: Vec2) -> f32 {
        let Hills { near, far, setback, floor, sharpness, .. } = *self.hills;
        let wave = |wave: Vec3| {
            let round = libm::sinf(wave.x * TAU * place.x / PERIOD + wave.y * place.y + wave.z);
            round + (1.15 - 2.0 * round.abs() - round) * sharpness
        };
        let swell: f32 =
            self.waves.iter().zip([0.36, 0.3, 0.22, 0.12]).map(|(&w, share)| wave(w) * share).sum();
        let side = usize::from(place.y > ROAD);
        let away = (place.y - ROAD).abs() - LEVEL - setback[side];
        let rise = smooth(away, 0.0, 110.0) * near[side] + smooth(away, 80.0, 520.0) * far[side];
        let crater = |crater: &Vec3| {
            let along = (place.x - crater.x + PERIOD / 2.0).rem_euclid(PERIOD) - PERIOD / 2.0;
            let out = Vec2::new(along, place.y - crater.y).length() / crater.z;
            crater.z * (0.2 * smooth(out, 1.6, 1.0) - 0.36 * smooth(out, 1.0, 0.3))
        };
        floor + rise * (0.75 + 0.72 * swell) + self.craters.iter().map(crater).sum::<f32>()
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

    pub fn draw(&self, plan: Plan, list: &mut DrawList) {
        self.draw_those(false, plan, list);
    }

    /// What is translucent is drawn in order, so this comes after all that it falls in front of.
    pub fn draw_weather(&self, plan: Plan, list: &mut DrawList) {
        self.draw_those(true, plan, list);
    }

    pub fn weather_triangles(&self, quality: Quality) -> usize {
        let weather = self.surfaces.iter().filter(|(it, _)| matches!(it.mesh, Stock::Specks(_)));
        weather.map(|(_, meshes)| meshes[quality.pick(1, 0, 0)].triangles()).sum()
    }

    fn draw_those(&self, are_specks: bool, plan: Plan, list: &mut DrawList) {
        let placed = |at: Vec3| Instance::new(Affine3A::from_translation(at));
        let eye = list.camera.eye;
        for (surface, meshes) in &self.surfaces {
            let (backdrop, name) = (Material::backdrop(&surface.material), &surface.material);
            let nearest = |period: f32| Vec3::X * (eye.x / period).round() * period;
            let (material, instances) = match surface.mesh {
                stock if matches!(stock, Stock::Specks(_)) != are_specks => continue,
                Stock::Road | Stock::Lots => (backdrop, vec![placed(nearest(PITCH))]),
                Stock::Hills => {
                    let periods = [-PERIOD, 0.0, PERIOD];
                    (backdrop, periods.map(|x| placed(nearest(PERIOD) + Vec3::X * x)).into())
                }
                Stock::Grass => (Material::opaque(name).two_sided(), grass_squares(list)),
                Stock::Sheet(_) => (backdrop, vec![placed(eye.with_y(0.0))]),
                Stock::Dome => (backdrop.two_sided(), vec![placed(eye)]),
                Stock::Specks(_) => (Material::opaque(name).two_sided(), vec![placed(eye)]),
            };
            let material = match surface.translucent {
                true => Material::translucent(name).two_sided(),
                false => material,
            };
            let mesh = &meshes[list.quality.pick(1, 0, 0)];
            list.add(mesh, material, instances).with(plan).main_pass_only =
                !matches!(surface.mesh, Stock::Road | Stock::Lots);
        }
    }
}

/// Its rings lie ever farther apart, out to the horizon.
fn sheet(height: f32, sides: u32, rings: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, side) in (0..=rings).flat_map(|ring| (0..=sides).map(move |side| (ring, side))) {
        let radius = 4.0 * (libm::powf(DOME / 4.0, ring as f32 / rings as f32) - 1.0);
        let way = Vec2::from_angle((side % sides) as f32 / sides as f32 * TAU) * radius;
        let position = Vec3::new(way.x, height, way.y);
        let corner = mesh.vertex(Vertex::new(position, Vec3::Y, Finish::BLANK));
        if ring > 0 && side > 0 {
            mesh.quad(corner, corner - 1, corner - sides - 2, corner - sides - 1);
        }
    }
    mesh
}

fn dome() -> Mesh {
    let mut kit = Kit::new(Detail::Far);
    kit.put(Finish::BLANK, ball(1.0));
    kit.scaled(DOME)
}

/// Each is the smallest triangle round a disc of radius 1. Its data are four random numbers.
fn specks(count: usize) -> Mesh {
    let (mut mesh, chance) = (Mesh::default(), &mut Seed(0).stream("specks"));
    for _ in 0..count.min(MOST_SPECKS) {
        let (luck, half_side) = (Vec4::from_array([(); 4].map(|()| chance.unit())), 3.0_f32.sqrt());
        let [a, b, c] = [(-half_side, -1.0), (half_side, -1.0), (0.0, 2.0)].map(|(x, y)| {
            mesh.vertex(Vertex::new(Vec3::new(x, y, 0.0), Vec3::Z, Finish::BLANK).with_data(luck))
        });
        mesh.triangle(a, b, c);
    }
    mesh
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
