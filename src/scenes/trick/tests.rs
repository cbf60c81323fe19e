use super::*;
use crate::grid::Maze;
use crate::seed::Seed;
use crate::sets::exhibit::{Kind, Piece};

fn mazes() -> impl Iterator<Item = Maze> {
    (0..4).map(|seed| Maze::generate(Seed(seed), None))
}

fn counts(replay: &impl Replay) -> Vec<usize> {
    (0..=20).map(|step| replay.at(step as f32 / 20.0).count).collect()
}

/// The cells of the maze that some pieces cover, in order.
fn covered(patch: Patch, pieces: &[Piece]) -> Vec<[i32; 2]> {
    let rectangle = |it: &Piece| (it.corner.floor(), (it.across + it.along).ceil());
    let cells = pieces.iter().map(rectangle).flat_map(cells_of);
    let mut cells: Vec<_> = cells.map(|cell| (patch.min + cell).as_ivec2().to_array()).collect();
    cells.sort_unstable();
    cells
}

#[test]
fn the_merge_covers_exactly_the_walls_at_every_step_while_its_count_falls() {
    for maze in mazes() {
        let merge = Merge::new(&maze, &mut Seed(1).stream("merge"));
        let all = cells_of((merge.patch().min, merge.patch().size())).map(|cell| cell.as_ivec2());
        let is_on_grid = |cell: IVec2| cell == cell.clamp(IVec2::ZERO, IVec2::splat(999));
        let walls = all.filter(|&cell| is_on_grid(cell) && maze.grid.is_wall(cell));
        let mut walls: Vec<_> = walls.map(|cell| cell.to_array()).collect();
        walls.sort_unstable();
        for progress in [0.0, 0.37, 1.0] {
            assert_eq!(covered(merge.patch(), &merge.at(progress).exhibit.boxes), walls);
        }
        let counts = counts(&merge);
        assert!(counts.is_sorted_by(|a, b| a >= b), "{counts:?}");
        assert!(counts[0] == walls.len() && 4 * counts[20] < counts[0], "{counts:?}");
    }
}

#[test]
fn the_flood_starts_from_one_cell_and_never_enters_a_wall() {
    for maze in mazes() {
        let flood = Cells::new(&maze);
        let mut pieces = flood.at(1.0).exhibit.boxes;
        pieces.retain(|piece| piece.kind != Kind::Raw);
        let cells = covered(flood.patch(), &pieces);
        assert!(cells.iter().all(|&cell| !maze.grid.is_wall(cell.into())));
        let counts = counts(&flood);
        assert!(counts.is_sorted() && counts[0] == 1 && counts[20] > 400, "{counts:?}");
    }
}

#[test]
fn the_lid_s_triangles_cover_what_its_slices_did() {
    for maze in mazes() {
        let lid = Lid::new(&maze);
        let area =
            |pieces: Vec<Piece>| pieces.iter().map(|it| it.across.perp_dot(it.along)).sum::<f32>();
        let [first, last] = [0.0, 1.0].map(|progress| lid.at(progress));
        assert_eq!((first.unit, last.unit), ("slices", "triangles in one lid"));
        let whole = area(first.exhibit.boxes);
        assert_eq!(whole, area(last.exhibit.triangles) / 2.0);
        assert!(
            area(lid.at(0.6).exhibit.triangles) / 2.0 > 0.25 * whole,
            "it is bare for too long"
        );
    }
}
