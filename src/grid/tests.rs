//! Every stage, on random grids, against the naive way of doing it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::colour::Colour;
use crate::mesh::{Finish, Slab, Solid, Surface};
use crate::seed::Seed;

/// Rows are split by "/", and "#" is wall.
fn drawn(text: &str) -> Grid {
    let rows: Vec<_> = text.split('/').map(str::as_bytes).collect();
    Grid::from_fn(rows[0].len(), rows.len(), |x, y| rows[y][x] == b'#')
}

/// Noise of any density and grain, often just under or over a word wide.
fn grids() -> impl Strategy<Value = Grid> {
    let widths = prop_oneof![1..20usize, 62..67usize, 126..131usize];
    (widths, 1..24usize, 0.0..0.8f32, 1..4usize, any::<u64>()).prop_map(
        |(width, height, density, grain, seed)| {
            let mut random = Seed(seed).stream("cells");
            let noise: Vec<bool> = (0..width * height).map(|_| random.chance(density)).collect();
            Grid::from_fn(width, height, |x, y| noise[y / grain * width + x / grain])
        },
    )
}

fn cells(grid: &Grid) -> impl Iterator<Item = IVec2> + '_ {
    (0..grid.cells.len())
        .map(|index| IVec2::new((index % grid.width) as i32, (index / grid.width) as i32))
}

fn each_solid(grid: &Grid, mut check: impl FnMut(usize, Solid)) {
    let labels = Labels::of(grid);
    let contours = Contours::trace(&labels);
    let lids = Lids::cover(&labels, &contours);
    assert_eq!(contours.outlines().count(), labels.count());
    for (region, outline) in contours.outlines().enumerate() {
        check(region, Solid { outline: &outline, lid: lids.of(region) });
    }
}

/// Each cell is covered once by the lid of its own region, and by no other.
fn assert_lids_are_exact(grid: &Grid) {
    let expected = flood_labels(grid);
    let mut covered = vec![0; expected.len()];
    each_solid(grid, |region, solid| {
        let points = solid.outline.rings.concat();
        let mut double_area = 0;
        for [a, b, c] in solid.lid.iter().map(|triangle| triangle.map(|n| points[n as usize])) {
            assert!((b - a).perp_dot(c - a) > 0, "a triangle is flat or turned over");
            double_area += (b - a).perp_dot(c - a) as usize;
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            for cell in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
                // A point of the cell that lies on no line between two corners.
                let probe = cell.as_dvec2() + glam::DVec2::new(0.5f64.sqrt(), 0.2f64.sqrt());
                let inside = |(p, q): (IVec2, IVec2)| {
                    (q - p).as_dvec2().perp_dot(probe - p.as_dvec2()) > 0.0
                };
                if [(a, b), (b, c), (c, a)].into_iter().all(inside) {
                    let slot = &mut covered[cell.y as usize * grid.width + cell.x as usize];
                    assert_eq!(std::mem::replace(slot, region as u32 + 1), 0, "covered twice");
                }
            }
        }
        let area = expected.iter().filter(|&&label| label == region as u32 + 1).count();
        assert_eq!((double_area, solid.outline.area()), (2 * area, area as f32));
        assert_eq!(solid.lid.len(), points.len() + 2 * solid.outline.rings.len() - 4);
    });
    assert_eq!(covered, expected);
}

/// Each edge has one partner running the other way: no gap and no T-junction.
fn assert_solids_are_closed(grid: &Grid) {
    each_solid(grid, |_, solid| {
        let mut edges = BTreeMap::new();
        for edge in solid.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
            *edges.entry(edge).or_insert(0) += 1;
        }
        assert!(edges.iter().all(|(&(a, b), &count)| count == 1 && edges.get(&(b, a)) == Some(&1)));
    });
}

fn textbook_rectangles(grid: &Grid) -> Vec<Rect> {
    let (mut left, mut merged) = (grid.clone(), Vec::new());
    for cell in cells(grid) {
        let (x, z) = (cell.x as usize, cell.y as usize);
        let wall = |x: usize, z: usize| left.cells[z * grid.width + x] == 1;
        let width = (x..grid.width).take_while(|&x| wall(x, z)).count();
        if width > 0 {
            let depth =
                (z..grid.height).take_while(|&z| (x..x + width).all(|x| wall(x, z))).count();
            (z..z + depth).for_each(|z| left.cells[z * grid.width + x..][..width].fill(0));
            merged.push(Rect {
                x: x as u16,
                z: z as u16,
                width: width as u16,
                depth: depth as u16,
            });
        }
    }
    merged
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn labels_agree_with_a_plain_flood(grid in grids()) {
        let labels = Labels::of(&grid);
        let found = cells(&grid).map(|cell| labels.region_at(cell).map_or(0, |n| n as u32 + 1));
        prop_assert_eq!(found.collect::<Vec<_>>(), flood_labels(&grid));
    }

    #[test]
    fn lids_cover_exactly_their_cells(grid in grids()) {
        assert_lids_are_exact(&grid);
    }

    #[test]
    fn solids_are_closed(grid in grids()) {
        assert_solids_are_closed(&grid);
    }

    #[test]
    fn outlines_turn_at_every_point_and_can_be_counted_beforehand(grid in grids()) {
        let mut points = 0;
        for ring in Contours::trace(&Labels::of(&grid)).outlines().flat_map(|shape| shape.rings) {
            let edge = |n: usize| ring[(n + 1) % ring.len()] - ring[n % ring.len()];
            prop_assert!((0..ring.len()).all(|n| edge(n).perp_dot(edge(n + 1)) != 0));
            points += ring.len();
        }
        prop_assert_eq!(Contours::count_corners(&grid), points);
    }

    #[test]
    fn a_lit_solid_has_the_same_triangles_and_faces_outward(grid in grids()) {
        each_solid(&grid, |_, solid| {
            let mesh = solid.mesh(Finish(Colour::default(), Surface::Plaster));
            let points: Vec<_> = solid.points().collect();
            assert_eq!([mesh.triangles(), solid.triangle_count()], [solid.triangles().count(); 2]);
            let mut volume = 0.0;
            for (lit, plain) in mesh.indices.chunks(3).zip(solid.triangles()) {
                let vertices = [0, 1, 2].map(|n| mesh.vertices[lit[n] as usize]);
                let [a, b, c] = plain.map(|n| points[n as usize]);
                assert_eq!(vertices.map(|vertex| vertex.position), [a, b, c]);
                assert!(vertices.iter().all(|vertex| vertex.normal.dot((b - a).cross(c - a)) > 0.0));
                volume += a.dot(b.cross(c));
            }
            assert_eq!(volume, 6.0 * solid.outline.area());
        });
    }

    #[test]
    fn wall_rectangles_are_the_textbook_ones(grid in grids()) {
        prop_assert_eq!(rectangles(&grid), textbook_rectangles(&grid));
    }

    #[test]
    fn any_region_simplifies_to_a_block(grid in grids(), max_points in 4..60usize) {
        for outline in Contours::trace(&Labels::of(&grid)).outlines() {
            let simple = outline.simplified(max_points);
            prop_assert!(simple.points() <= max_points && simple.area() > 0.6 * outline.area());
            prop_assert_eq!(Slab::new(&simple).err(), None);
        }
    }

    #[test]
    fn a_grid_survives_a_tape(grid in grids()) {
        let text = serde_json::to_string(&grid).unwrap();
        prop_assert_eq!(serde_json::from_str::<Grid>(&text).unwrap(), grid);
    }
}

#[test]
fn every_grid_of_four_by_four_is_exact() {
    for walls in 0..1 << 16 {
        let grid = Grid::from_fn(4, 4, |x, y| walls >> (4 * y + x) & 1 == 1);
        assert_lids_are_exact(&grid);
    }
}

#[test]
fn an_island_in_a_hole_is_a_region_of_its_own() {
    let grid = drawn("...../.###./.#.#./.###./.....");
    let outlines: Vec<_> = Contours::trace(&Labels::of(&grid)).outlines().collect();
    assert_eq!((outlines[0].rings.len(), outlines[0].area()), (2, 16.0));
    assert_eq!(outlines[1], Outline::rectangle(IVec2::splat(2), IVec2::splat(3)));
    assert_solids_are_closed(&grid);
}

#[test]
fn the_longest_row_and_column_are_exact() {
    for (width, height) in [(Grid::MAX_SIDE, 3), (3, Grid::MAX_SIDE)] {
        let grid = Grid::from_fn(width, height, |x, y| x.min(y) == 1 && x.max(y) % 4000 == 1);
        assert_lids_are_exact(&grid);
    }
}

#[test]
fn a_stored_grid_must_be_whole_and_within_the_limit() {
    let read = |text| serde_json::from_str::<Grid>(text).map_err(|error| error.to_string());
    assert_eq!(read(r#"{"width":2,"height":2,"stretches":[0,1,2,1]}"#), Ok(drawn("#./.#")));
    assert!(read(r#"{"width":2,"height":2,"stretches":[5]}"#).unwrap_err().contains("5 cells"));
    assert!(read(r#"{"width":9000,"height":1,"stretches":[9000]}"#).unwrap_err().contains("8192"));
}

#[test]
fn fitting_keeps_hairlines_and_proportions() {
    let on_the_box = |x: usize, y: usize| {
        let within = (100..=3100).contains(&x) && (200..=1200).contains(&y);
        within && ([100, 1777, 3100].contains(&x) || [200, 1200].contains(&y))
    };
    let fitted = Grid::from_fn(4000, 1500, on_the_box).fitted().unwrap();
    assert_eq!((fitted.width, fitted.height), (740, 247));
    assert_eq!(Labels::of(&fitted).count(), 2);
    assert_eq!(fitted.fitted(), Some(fitted));
    assert_eq!(drawn("../..").fitted(), None);
}
