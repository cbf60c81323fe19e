//! A room's slices give way to one contour, and its lid is triangulated in the sweep's own order.

use glam::{IVec2, Vec2};

use super::{Patch, Replay, Still, tone};
use crate::camera::best_few;
use crate::curve::{decay, ease_out, ramp};
use crate::grid::{Maze, Region};
use crate::sets::exhibit::{Exhibit, Kind, Piece};

/// A good room has about this many corners, and is this many times as wide as it is deep.
const CORNERS: f32 = 56.0;
const WIDE: f32 = 1.6;
/// It fills this share of its bounds, so that it has a shape.
const FILLED: f32 = 0.68;
/// By this share of the replay the contour is closed.
const TRACED: f32 = 0.3;
/// As shares of the room's depth.
const HEIGHT: f32 = 0.035;
const PEN: f32 = 0.007;

pub struct Lid {
    patch: Patch,
    slices: Vec<(Vec2, Vec2)>,
    edges: Vec<[Vec2; 2]>,
    triangles: Vec<[Vec2; 3]>,
    /// The share of the sweep after which each of them is cut.
    turns: Vec<f32>,
}

impl Lid {
    pub fn new(maze: &Maze) -> Self {
        let merit = |region: &Region| {
            let size = region.bounds.size();
            let off = |value: f32, wanted: f32| libm::logf(value / wanted).abs();
            -2.0 * off(region.area as f32 / size.element_product(), FILLED)
                - off(region.outline.points() as f32, CORNERS)
                - 1.5 * off(size.x / size.y, WIDE)
        };
        let room =
            &maze.regions[best_few(maze.regions.len(), |index| merit(&maze.regions[index]))[0]];
        let patch = Patch { min: room.bounds.min(), max: room.bounds.min() + room.bounds.size() };
        let on_board = |corner: IVec2| corner.as_vec2() - patch.min;
        let corners: Vec<Vec2> =
            room.outline.rings.iter().flatten().copied().map(on_board).collect();
        let triangles: Vec<[Vec2; 3]> =
            room.lid.iter().map(|it| it.map(|corner| corners[corner as usize])).collect();
        Self {
            patch,
            slices: room.slices.iter().filter_map(|slice| patch.clip(slice.rect)).collect(),
            edges: room.outline.edges().map(|(from, to)| [from, to].map(on_board)).collect(),
            turns: turns(&triangles),
            triangles,
        }
    }

    /// The edges that the pen has reached, when it has gone this share of the way round.
    fn contour(&self, share: f32) -> Vec<Piece> {
        let depth = self.patch.size().y;
        let around: f32 = self.edges.iter().map(|[from, to]| from.distance(*to)).sum();
        let stroke = |left: &mut f32, &[from, to]: &[Vec2; 2]| {
            let (end, pen) = (from.move_towards(to, *left), PEN * depth);
            let size = (end - from).abs() + 2.0 * pen;
            let stroke =
                Piece::block(from.min(end) - pen, size, 1.2 * HEIGHT * depth, Kind::Contour);
            let is_reached = *left > 0.0;
            *left -= from.distance(to);
            is_reached.then(|| stroke.heated(decay(left.max(0.0) / around, 0.1)))
        };
        self.edges.iter().scan(share * around, stroke).collect()
    }
}

/// Most triangles are slivers along a stair, so it hurries over those, or the lid would long look bare.
fn turns(triangles: &[[Vec2; 3]]) -> Vec<f32> {
    let area = |&[a, b, c]: &[Vec2; 3]| (b - a).perp_dot(c - a).abs();
    let whole: f32 = triangles.iter().map(area).sum();
    let time = |triangle| 0.8 * area(triangle) / whole + 0.2 / triangles.len() as f32;
    let turn = |clock: &mut f32, triangle| Some(std::mem::replace(clock, *clock + time(triangle)));
    triangles.iter().scan(0.0, turn).collect()
}

impl Replay for Lid {
    fn patch(&self) -> Patch {
        self.patch
    }

    fn at(&self, progress: f32) -> Still {
        let (size, mut boxes) = (self.patch.size(), self.contour(progress / TRACED));
        let (height, corners) = (HEIGHT * size.y, boxes.len());
        // They sink row by row, or the board would go dark in one frame.
        let slice = |&(corner, extent): &(Vec2, Vec2)| {
            let gone = TRACED * (0.55 + 0.45 * corner.y / size.y);
            let standing = height * (1.0 - ramp(progress, gone - 0.15 * TRACED, gone));
            (standing > 0.0).then(|| Piece::block(corner, extent, standing, Kind::Raw))
        };
        boxes.extend(self.slices.iter().filter_map(slice));

        let cut = |(index, &[corner, second, third]): (usize, &[Vec2; 3])| {
            let age = progress - TRACED - (1.0 - TRACED) * self.turns[index];
            (age >= 0.0).then(|| Piece {
                corner,
                across: second - corner,
                along: third - corner,
                height: height * (2.5 - 1.5 * ease_out(age / 0.08)),
                kind: Kind::Made(tone(index)),
                heat: decay(age, 0.03),
            })
        };
        let triangles: Vec<Piece> = self.triangles.iter().enumerate().map_while(cut).collect();
        let (count, unit) = match (corners, triangles.len()) {
            (0, _) => (self.slices.len(), "slices"),
            (_, 0) => (corners, "corners"),
            (_, 1) => (1, "triangle in one lid"),
            (_, triangles) => (triangles, "triangles in one lid"),
        };
        Still { exhibit: Exhibit { size, boxes, triangles }, count, unit }
    }
}
