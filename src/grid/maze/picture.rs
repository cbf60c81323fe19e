//! Makes any drawing into lines that a flock can trace and the show can afford to draw.

use glam::{IVec2, Vec2};

use super::{SIDE, SPECK};
use crate::grid::bits::Bits;
use crate::grid::contour::count_corners;
use crate::grid::labels::Extent;
use crate::grid::{Grid, Labels};

/// The most regions and corners that a drawing may bring; the flock's walls come on top.
const MAX_REGIONS: usize = 280;
const MAX_CORNERS: usize = 24_000;
/// The blank cells between a drawing and its frame.
const MARGIN: f32 = 26.0;
/// A region of the drawing with more cells is too large to throw, and may be cut.
const LARGEST_BLOCK: u32 = 24_000;

/// A drawing in the middle of the maze.
pub struct Picture {
    pub lines: Bits,
    /// Where the drawing is dark; `lines` has only the rims of its solid shapes.
    ink: Bits,
    /// The least and the greatest corner of the wall around it.
    pub frame: (Vec2, Vec2),
    /// How many the lines leave, with the paper around them.
    pub regions: usize,
}

impl Picture {
    pub fn of(fitted: &Grid) -> Self {
        let (left, top) = ((SIDE - fitted.width) / 2, (SIDE - fitted.height) / 2);
        let size = Vec2::new(fitted.width as f32, fitted.height as f32);
        let corner = Vec2::new(left as f32, top as f32);
        let frame = (corner - MARGIN - 1.5, corner + size + MARGIN + 1.5);
        // Noise and photographs grow coarser until they fit. At 16 cells to a dot, anything does.
        let mut dot = 1;
        loop {
            let mut ink = Bits::none(SIDE, SIDE);
            for (columns, y) in Bits::walls(&coarsened(fitted, dot)).stretches() {
                ink.insert(left + columns.start..left + columns.end, top + y);
            }
            let ink = thickened(&ink);
            let (lines, regions) = without_specks(&rims(&ink));
            if count_corners(&lines) <= MAX_CORNERS {
                return Self { lines, ink, frame, regions };
            }
            dot *= 2;
        }
    }

    pub fn is_solid_at(&self, cell: IVec2) -> bool {
        self.ink.has(cell.x as usize, cell.y as usize)
    }

    pub fn frames(&self, point: Vec2) -> bool {
        point.cmpgt(self.frame.0).all() && point.cmplt(self.frame.1).all()
    }

    /// The regions that the flock leaves whole, so that the drawing can be read: the paper inside
    /// the frame, all on it that can be thrown as it is, and the largest of the rest, since the
    /// show throws neither of its two largest regions.
    pub fn spared(&self, labels: &Labels, extents: &[Extent]) -> Vec<usize> {
        let paper = labels.region_at((self.frame.0 + MARGIN / 2.0).as_ivec2());
        let on_paper = |&region: &usize| {
            let bounds = extents[region].bounds;
            Some(region) != paper
                && self.frames(bounds.min())
                && self.frames(bounds.min() + bounds.size())
        };
        let (small, large): (Vec<_>, Vec<_>) = (0..extents.len())
            .filter(on_paper)
            .partition(|&region| extents[region].area <= LARGEST_BLOCK);
        let largest = large.into_iter().max_by_key(|&region| extents[region].area);
        small.into_iter().chain(paper).chain(largest).collect()
    }
}

/// Squares of `dot` cells, dark where the drawing is darker than it is on the whole.
fn coarsened(drawing: &Grid, dot: usize) -> Grid {
    if dot == 1 {
        return drawing.clone();
    }
    let across = drawing.width.div_ceil(dot);
    let mut dark = vec![0; across * drawing.height.div_ceil(dot)];
    for (columns, y) in Bits::walls(drawing).stretches() {
        columns.for_each(|x| dark[y / dot * across + x / dot] += 1);
    }
    let mean = dark.iter().sum::<usize>() / dark.len();
    Grid::from_fn(drawing.width, drawing.height, |x, y| dark[y / dot * across + x / dot] > mean)
}

/// With its hairlines three cells thick.
fn thickened(ink: &Bits) -> Bits {
    let hairlines = ink.without(&ink.shrunk().grown().grown());
    ink.with(&hairlines.grown())
}

/// Hollows out solid shapes, so that they become blocks.
fn rims(ink: &Bits) -> Bits {
    // An inside less than five cells wide is only the middle of a bold line.
    let insides = ink.shrunk().shrunk().shrunk();
    let wide = insides.shrunk().shrunk().grown().grown().grown();
    ink.without(&wide.without(&insides.inverse()))
}

/// Fills in the smallest regions, and returns the lines and the number of regions left.
fn without_specks(lines: &Bits) -> (Bits, usize) {
    let labels = Labels::of_floor(lines.inverse());
    let extents = labels.extents();
    let mut by_size: Vec<usize> =
        (0..labels.count()).filter(|&r| extents[r].area >= SPECK).collect();
    by_size.sort_by_key(|&region| std::cmp::Reverse(extents[region].area));
    by_size.truncate(MAX_REGIONS);
    let mut kept = vec![false; labels.count()];
    by_size.iter().for_each(|&region| kept[region] = true);
    (labels.cells_of(|region| kept[region]).inverse(), by_size.len())
}
