//! The stages from a grid to its solids, beside a plain flood fill: `cargo bench --bench geometry`.
//!
//! Each maze is also tiled to ten times the cells, and every row shows its peak memory.

use std::fmt;

use divan::{AllocProfiler, Bencher, black_box};
use hausgeist::geometry::{Contours, Grid, Labels, Lids, Maze, Seed, flood_labels, rectangles};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

struct Case {
    manner: &'static str,
    seed: u64,
    /// Copies of the maze across and down.
    tiles: (usize, usize),
}

const CASES: [Case; 4] = [
    Case { manner: "right angles", seed: 3, tiles: (1, 1) },
    Case { manner: "right angles", seed: 3, tiles: (5, 2) },
    Case { manner: "diagonals", seed: 1, tiles: (1, 1) },
    Case { manner: "diagonals", seed: 1, tiles: (5, 2) },
];

impl Case {
    fn grid(&self) -> Grid {
        let (maze, side) = (Maze::generate(Seed(self.seed), None).grid, Maze::SIDE);
        let wall = |x: usize, y: usize| maze.cells()[y % side * side + x % side] != 0;
        Grid::from_fn(side * self.tiles.0, side * self.tiles.1, wall)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} x{}", self.manner, self.tiles.0 * self.tiles.1)
    }
}

#[divan::bench(args = &CASES, max_time = 1)]
fn plain_flood_fill(bencher: Bencher, case: &Case) {
    let grid = case.grid();
    bencher.bench(|| flood_labels(black_box(&grid)));
}

#[divan::bench(args = &CASES)]
fn labels(bencher: Bencher, case: &Case) {
    let grid = case.grid();
    bencher.bench(|| Labels::of(black_box(&grid)));
}

#[divan::bench(args = &CASES)]
fn contours(bencher: Bencher, case: &Case) {
    let labels = Labels::of(&case.grid());
    bencher.bench(|| Contours::trace(black_box(&labels)));
}

#[divan::bench(args = &CASES)]
fn lids(bencher: Bencher, case: &Case) {
    let labels = Labels::of(&case.grid());
    let contours = Contours::trace(&labels);
    bencher.bench(|| Lids::cover(&labels, black_box(&contours)));
}

#[divan::bench(args = &CASES)]
fn wall_rectangles(bencher: Bencher, case: &Case) {
    let grid = case.grid();
    bencher.bench(|| rectangles(black_box(&grid)));
}

#[divan::bench(args = &CASES)]
fn labels_contours_and_lids(bencher: Bencher, case: &Case) {
    let grid = case.grid();
    bencher.bench(|| {
        let labels = Labels::of(black_box(&grid));
        Lids::cover(&labels, &Contours::trace(&labels))
    });
}

/// A round's walls, flights, regions and floods, for a seed of each manner.
#[divan::bench(args = [0, 1, 2, 3], sample_count = 20)]
fn whole_maze(seed: u64) -> Maze {
    Maze::generate(Seed(seed), None)
}

fn main() {
    divan::main();
}
