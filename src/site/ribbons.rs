//! The maze's walls as smooth ribbons along the walkers' own lines. Built from the grid's cells, a
//! curve would be a staircase.

use glam::{Vec2, Vec3, Vec4};

use crate::grid::{Flight, Maze};
use crate::mesh::{Finish, Mesh, Vertex, thinned};

/// In cells. Wider than the wall's cells, so that it hides the steps of the rooms beside it.
const HALF_WIDTH: f32 = 1.9;
/// How far a ribbon may stray from its line, in cells.
const TOLERANCE: f32 = 0.1;

/// In cells, and about 1 high. On a ribbon, `data` is the moment at which it is laid, 1, and the
/// side of its middle.
pub fn walls(maze: &Maze) -> Mesh {
    let mut mesh = Mesh::default();
    middle_lines(maze).for_each(|line| add_ribbon(&mut mesh, &line));
    mesh
}

/// The middle of each wall in few points, each with the moment at which it is laid.
pub fn middle_lines(maze: &Maze) -> impl Iterator<Item = Vec<(Vec2, f32)>> {
    maze.flights.iter().flat_map(Flight::wall_lines).map(|line| {
        let points: Vec<Vec2> = line.iter().map(|point| point.0).collect();
        thinned(&points, TOLERANCE).into_iter().map(|index| line[index]).collect()
    })
}

fn add_ribbon(mesh: &mut Mesh, line: &[(Vec2, f32)]) {
    let Some(last_leg) = line.len().checked_sub(2) else { return };
    let way = |leg: usize| (line[leg.min(last_leg) + 1].0 - line[leg.min(last_leg)].0).normalize();
    // Up the left side, over the top and down the right.
    let section = |index: usize| {
        let (arriving, leaving) = (way(index.saturating_sub(1)), way(index));
        let across = (arriving + leaving).normalize_or(leaving).perp();
        let mitre = across * HALF_WIDTH / across.dot(leaving.perp()).max(0.5);
        let beyond = f32::from(index > last_leg) - f32::from(index == 0);
        let (middle, moment) = (line[index].0 + leaving * beyond * HALF_WIDTH * 0.8, line[index].1);
        // Later walls are a hair taller, so that where two cross, one is on top.
        let height = 0.97 + 0.06 * moment;
        [(1.0, 0.0), (1.0, height), (-1.0, height), (-1.0, 0.0)].map(|(side, y)| {
            let at = middle + mitre * side;
            let outward = Vec3::new(across.x, 0.0, across.y) * side;
            Vertex::new(Vec3::new(at.x, y, at.y), outward, Finish::BLANK)
                .with_data(Vec4::new(moment, 1.0, side, 0.0))
        })
    };
    let mut add_quad = |corners: [Vertex; 4]| {
        let [a, b, c, d] = corners.map(|corner| mesh.vertex(corner));
        mesh.quad(a, b, c, d);
    };
    let sections: Vec<[Vertex; 4]> = (0..line.len()).map(section).collect();
    for pair in sections.windows(2) {
        let side =
            |edge: usize| [pair[0][edge], pair[1][edge], pair[1][edge + 1], pair[0][edge + 1]];
        add_quad(side(0));
        add_quad(side(1).map(|corner| Vertex { normal: Vec3::Y, ..corner }));
        add_quad(side(2));
    }
    add_quad(sections[0]);
    add_quad(sections[last_leg + 1]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn ribbons_cover_the_walls_and_leave_the_rooms_clear() {
        for seed in (0..4).map(Seed) {
            let maze = Maze::generate(seed, None);
            let mesh = walls(&maze);
            let corners =
                |triangle: &[u32]| [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
            let tops =
                mesh.indices.chunks_exact(3).map(corners).filter(|top| top[0].normal == Vec3::Y);
            let tops: Vec<_> = tops
                .map(|top| top.map(|corner| Vec2::new(corner.position.x, corner.position.z)))
                .collect();
            let is_covered = |point: Vec2| {
                tops.iter().any(|&[a, b, c]| {
                    let turns = [(a, b), (b, c), (c, a)]
                        .map(|(from, to)| (to - from).perp_dot(point - from));
                    turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
                })
            };
            let step = maze.walls.len() / 200 + 1;
            let sample: Vec<_> = maze.walls.iter().step_by(step).collect();
            let bare = sample.iter().filter(|wall| !is_covered(wall.rect.centre())).count();
            // Specks are filled in without a ribbon.
            assert!(
                bare * 50 <= sample.len(),
                "{seed:?}: {bare} of {} walls are bare",
                sample.len()
            );
            let buried =
                maze.regions.iter().filter(|room| is_covered(room.start.as_vec2() + 0.5)).count();
            assert!(
                buried * 15 <= maze.regions.len(),
                "{seed:?}: {buried} floods start under a wall"
            );
        }
    }
}
