//! The maze's walls as lines of ink, and strips of card that fold up along them.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, Quality, parameters};
use crate::grid::Maze;
use crate::mesh::{Finish, Mesh, Vertex};
use crate::site::Site;
use crate::site::city::{add_box, standing};
use crate::site::ribbons::middle_lines;

const LONG_DONE: f32 = 10.0;
/// In triangles. A drawn plan may have very many.
const MOST_SHADOWED_AT_LOW: usize = 50_000;
/// The walls lie down to this height, so that the paint can be seen.
pub const KERB: f32 = 0.2;

/// The shader knows these by number.
#[derive(Clone, Copy)]
enum Part {
    Line,
    Front,
    Back,
    Edge,
    Plan,
}

/// Each strip's two sides, as how far across the wall and up it they are.
const STRIPS: [(Part, [[f32; 2]; 2]); 4] = [
    (Part::Line, [[-1.0, 0.0], [1.0, 0.0]]),
    (Part::Front, [[1.0, 0.0], [1.0, 1.0]]),
    (Part::Back, [[-1.0, 0.0], [-1.0, 1.0]]),
    (Part::Edge, [[1.0, 1.0], [-1.0, 1.0]]),
];

parameters! {
    struct Folding for "paper/wall" {
        moment: f32,
        flight_seconds: f32,
        wall_height: f32,
        first_lining: Colour,
        second_lining: Colour,
    }
}

#[derive(Clone)]
pub struct Folds {
    fine: Arc<Mesh>,
    coarse: Arc<Mesh>,
}

impl Folds {
    pub fn new(maze: &Maze) -> Self {
        Self { fine: Arc::new(strips(maze, 5.0)), coarse: Arc::new(strips(maze, 20.0)) }
    }

    /// As they are at a `moment` of a flight that takes `seconds`.
    pub fn draw(&self, site: &Site, moment: f32, seconds: f32, height: f32, list: &mut DrawList) {
        let (palette, is_low) = (&site.look.palette, list.quality == Quality::Low);
        let is_twisting = height > 0.0 && moment < LONG_DONE;
        let mesh = if is_twisting && !is_low { &self.fine } else { &self.coarse };
        let material = Material::opaque("paper/wall").two_sided();
        let batch = list.add(mesh, material, [Instance::new(standing(1.0))]);
        batch.with(Folding {
            moment,
            flight_seconds: seconds,
            wall_height: height,
            first_lining: palette.hues[0],
            second_lining: palette.hues[1],
        });
        batch.texture = Some(site.city().cells.clone());
        // Low quality spends its shadows on the models, once the walls have lain down.
        batch.main_pass_only =
            is_low && (height <= KERB || mesh.triangles() > MOST_SHADOWED_AT_LOW);
    }

    /// Long after the flight, when the last wall has stopped quivering.
    pub fn draw_finished(&self, site: &Site, height: f32, list: &mut DrawList) {
        self.draw(site, LONG_DONE, LONG_DONE, height, list);
    }
}

/// No piece of a wall is longer than `step` cells, so that it can twist as it rises.
fn strips(maze: &Maze, step: f32) -> Mesh {
    let mut mesh = Mesh::default();
    for wall in maze.walls.iter().filter(|wall| wall.drawn) {
        add_box(&mut mesh, wall.rect);
    }
    mesh.vertices.iter_mut().for_each(|vertex| vertex.data[3] = f32::from(Part::Plan as u8));
    for line in middle_lines(maze).filter(|line| line.len() > 1) {
        let mut points = vec![line[0]];
        for pair in line.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|(at, moment)| at.extend(moment));
            let pieces = (pair[0].0.distance(pair[1].0) / step).ceil();
            let between = (1..=pieces as u32).map(|piece| from.lerp(to, piece as f32 / pieces));
            points.extend(between.map(|point| (point.truncate(), point.z)));
        }
        STRIPS.iter().for_each(|&(part, sides)| add_strip(&mut mesh, &points, part, sides));
    }
    mesh
}

fn add_strip(mesh: &mut Mesh, points: &[(Vec2, f32)], part: Part, sides: [[f32; 2]; 2]) {
    for (index, &(at, moment)) in points.iter().enumerate() {
        let [before, after] = [index.saturating_sub(1), (index + 1).min(points.len() - 1)];
        let way = (at - points[before].0).normalize_or_zero()
            + (points[after].0 - at).normalize_or_zero();
        let normal = way.normalize_or(Vec2::X).perp();
        let [first, second] = sides.map(|[across, up]| {
            let [at, normal] = [at, normal].map(|it| Vec3::new(it.x, 0.0, it.y));
            let data = Vec4::new(moment, across, up, f32::from(part as u8));
            mesh.vertex(Vertex::new(at, normal, Finish::BLANK).with_data(data))
        });
        if index > 0 {
            mesh.quad(first - 2, second - 2, second, first);
        }
    }
}
