use std::sync::LazyLock;

use glam::Vec3;

use super::*;
use crate::mesh::{Finish, Slab};

/// One of each manner.
static MAZES: LazyLock<Vec<Maze>> =
    LazyLock::new(|| (0..4).map(|seed| Maze::generate(Seed(seed), None)).collect());

/// A bold ring beside a hairline box with a cross in it.
fn logo() -> Grid {
    Grid::from_fn(400, 200, |x, y| {
        let ring =
            (50.0..90.0).contains(&Vec2::new(x as f32, y as f32).distance(Vec2::splat(100.0)));
        let boxed = (220..=380).contains(&x) && (20..=180).contains(&y);
        ring || (boxed && (x % 80 == 60 || y % 80 == 20))
    })
}

fn awkward_plans() -> Vec<Grid> {
    let mut random = Seed(1).stream("noise");
    let mut noise = |side, density| Grid::from_fn(side, side, |_, _| random.chance(density));
    vec![
        Grid::from_fn(1, 1, |_, _| true),
        Grid::from_fn(3000, 1, |_, _| true),
        Grid::from_fn(1, 9, |_, y| y % 2 == 0),
        Grid::from_fn(740, 740, |x, y| (x + y) % 2 == 0),
        Grid::from_fn(740, 740, |x, y| x % 20 < 3 || y % 20 < 3),
        Grid::from_fn(740, 740, |x, y| (x + y) % 14 < 4),
        Grid::from_fn(740, 740, |x, y| x % 10 == 0 && y % 10 == 0),
        noise(740, 0.01),
        noise(740, 0.5),
        noise(150, 0.4),
    ]
}

fn cells_of(rect: Rect) -> impl Iterator<Item = usize> {
    let [x, z, width, depth] = [rect.x, rect.z, rect.width, rect.depth].map(usize::from);
    (z..z + depth).flat_map(move |z| z * SIDE + x..z * SIDE + x + width)
}

fn moment(maze: &Maze, cell: usize) -> f32 {
    f32::from(maze.birth[cell]) / f32::from(u16::MAX)
}

fn triangles(maze: &Maze) -> usize {
    maze.regions.iter().map(|region| region.solid().triangles().count()).sum()
}

fn assert_is_a_show(maze: &Maze) {
    assert!((200..=250).contains(&maze.regions.len()), "{} regions", maze.regions.len());
    assert!(maze.walls.len() < 14_000 && triangles(maze) < 180_000, "{}", triangles(maze));
    let mut regions: Vec<_> = maze.regions.iter().collect();
    regions.sort_by_key(|region| std::cmp::Reverse(region.area));
    for region in &regions[2..102] {
        let block = region.outline.simplified(64);
        assert!((block.area() / region.area as f32 - 1.0).abs() < 0.1 && Slab::new(&block).is_ok());
        assert!((2500..25_000).contains(&region.area), "a block of {} cells", region.area);
    }
    assert_leader_can_be_chased(maze);
}

fn assert_leader_can_be_chased(maze: &Maze) {
    for moment in (0..=450).map(|step| step as f32 / 1000.0) {
        let at = maze.flights[0].position(moment);
        assert!(
            maze.flights[0].is_laying(moment)
                && at.min_element() > 90.0
                && at.max_element() < 910.0
        );
    }
}

/// At the moment when a wall cell is born, a walker that is laying wall is over it.
fn assert_walkers_lay_the_walls(maze: &Maze, reach: f32) {
    for cell in (0..SIDE * SIDE).filter(|&cell| maze.grid.cells[cell] == 1).step_by(7) {
        let (born, centre) =
            (moment(maze, cell), Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5);
        let over = |flight: &Flight| flight.position(born).distance(centre) < reach;
        assert!(maze.flights.iter().any(over), "nobody is at {centre} at {born}");
    }
}

#[test]
fn every_manner_has_enough_blocks_within_the_budget() {
    for manner in Manner::ALL {
        assert_is_a_show(MAZES.iter().find(|maze| maze.manner == manner).unwrap());
    }
}

#[test]
#[ignore = "a sweep of a minute"]
fn every_seed_has_enough_blocks_within_the_budget() {
    for seed in (0..500).chain([u64::MAX]) {
        assert_is_a_show(&Maze::generate(Seed(seed), None));
    }
}

#[test]
fn the_seed_decides_the_maze() {
    let again = Maze::generate(Seed(0), None);
    assert!(again.grid == MAZES[0].grid && again.birth == MAZES[0].birth);
    assert!(again.grid != MAZES[1].grid);
}

#[test]
fn walls_and_slices_cover_the_grid_once() {
    for maze in MAZES.iter() {
        let mut cover = vec![Vec::new(); SIDE * SIDE];
        maze.walls.iter().flat_map(|wall| cells_of(wall.rect)).for_each(|cell| cover[cell].push(0));
        for (label, region) in (1..).zip(&maze.regions) {
            for slice in &region.slices {
                cells_of(slice.rect).for_each(|cell| cover[cell].push(label));
                let last = cells_of(slice.rect).map(|cell| moment(maze, cell)).fold(0.0, f32::max);
                assert_eq!(slice.complete_at, last);
            }
        }
        assert!(cover.iter().zip(crate::grid::flood_labels(&maze.grid)).all(|(a, b)| *a == [b]));
    }
}

#[test]
fn a_flood_spreads_from_its_start_and_a_region_closes_with_its_last_wall() {
    for (maze, region) in MAZES.iter().flat_map(|maze| maze.regions.iter().map(move |r| (maze, r)))
    {
        let (mut closed, mut full) = (0.0f32, 0.0f32);
        for cell in region.slices.iter().flat_map(|slice| cells_of(slice.rect)) {
            let mut fed = cell == cell_index(region.start) && maze.birth[cell] == 0;
            for next in [cell - 1, cell + 1, cell - SIDE, cell + SIDE] {
                match maze.grid.cells[next] {
                    0 => fed |= maze.birth[next] < maze.birth[cell],
                    _ => closed = closed.max(moment(maze, next)),
                }
            }
            assert!(fed);
            full = full.max(moment(maze, cell));
        }
        assert_eq!((region.closed_at, full), (closed, 1.0));
    }
}

#[test]
fn the_flock_starts_together_flies_steadily_and_lays_every_wall() {
    for maze in MAZES.iter() {
        for flight in &maze.flights {
            assert!(flight.position(0.0).distance(maze.flights[0].position(0.0)) < 50.0);
            assert!((0.5..=1.0).contains(&flight.end()), "it ends at {}", flight.end());
            let step = |n: u32| {
                flight
                    .position(n as f32 / 2000.0)
                    .distance(flight.position((n + 1) as f32 / 2000.0))
            };
            let steps: Vec<f32> = (0..(flight.end() * 2000.0) as u32).map(step).collect();
            let longest = steps.iter().copied().fold(0.0, f32::max);
            assert!(
                longest < 1.6 && steps.iter().sum::<f32>() > 0.98 * steps.len() as f32 * longest
            );
        }
        let working_late = maze.flights.iter().filter(|flight| flight.end() > 0.8).count();
        assert!(working_late > maze.flights.len() / 2, "a few stragglers end the maze alone");
        assert_walkers_lay_the_walls(maze, 6.3);
    }
}

#[test]
fn a_plan_is_traced_and_its_bold_shapes_become_blocks() {
    let (maze, fitted) = (Maze::generate(Seed(1), Some(&logo())), logo().fitted().unwrap());
    let corner =
        (IVec2::splat(SIDE as i32) - IVec2::new(fitted.width as i32, fitted.height as i32)) / 2;
    let mut traced = 0;
    for cell in maze.walls.iter().filter(|wall| wall.drawn).flat_map(|wall| cells_of(wall.rect)) {
        let at = IVec2::new((cell % SIDE) as i32, (cell / SIDE) as i32) - corner;
        let near = |step: i32| at + IVec2::new(step % 3 - 1, step / 3 - 1);
        let on_the_page = |at: IVec2| {
            at.cmpge(IVec2::ZERO).all() && at.x < fitted.width as i32 && at.y < fitted.height as i32
        };
        assert!((0..9).map(near).any(|at| on_the_page(at) && fitted.is_wall(at)));
        traced += 1;
    }
    assert!(traced > 10_000);
    let ring: u32 =
        maze.regions.iter().filter(|region| region.drawn).map(|region| region.area).sum();
    assert!((60_000..70_000).contains(&ring), "{ring}");
    assert_walkers_lay_the_walls(&maze, 6.3);
}

#[test]
fn any_plan_gives_a_hundred_blocks_and_can_be_drawn() {
    for (seed, plan) in (0..).zip(awkward_plans()) {
        let maze = Maze::generate(Seed(seed), Some(&plan));
        let chunky = maze.regions.iter().filter(|region| region.area > 300).count();
        assert!(chunky >= 102 && maze.regions.len() <= 400, "plan {seed}: {chunky}");
        assert!(maze.walls.len() < 20_000 && triangles(&maze) < 200_000, "plan {seed}");
        assert_leader_can_be_chased(&maze);
        assert_walkers_lay_the_walls(&maze, 6.5);
    }
}

#[test]
fn eased_solids_are_closed_keep_their_volume_and_need_few_sides() {
    let (mut sides, mut edges) = (0, 0);
    for region in MAZES.iter().flat_map(|maze| &maze.regions) {
        let mesh = region.solid().eased_mesh(Finish::BLANK);
        let middle = region.bounds.centre();
        let corner = |index: u32| {
            mesh.vertices[index as usize].position - Vec3::new(middle.x, 0.0, middle.y)
        };
        let (mut volume, mut facing) = (0.0, Vec3::ZERO);
        for triangle in mesh.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|it| corner(triangle[it]));
            volume += a.dot(b.cross(c)) / 6.0;
            facing += (b - a).cross(c - a);
        }
        // The faces of a closed surface cancel out.
        assert!(facing.length() < 0.5, "{facing}");
        let (area, half_a_cell_all_round) =
            (region.area as f32, region.bounds.size().element_sum());
        assert!((volume - area).abs() < half_a_cell_all_round, "{volume} for {area}");
        sides += mesh.triangles() / 2 - region.lid.len();
        edges += region.outline.points();
    }
    assert!(sides * 4 < edges, "{sides} sides for {edges} edges");
}
