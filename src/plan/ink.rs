//! Which pixels of a picture are ink: those that are darker, in any colour, than the paper there.

use image::DynamicImage;

use super::levels::{Histogram, WHITE, colours, lightness};
use super::paper::Paper;
use super::{grain, transparency};
use crate::grid::Grid;

/// The paper's colour is not known more closely than this.
const FAINTEST_INK: u16 = WHITE / 100 * 5;
/// What takes less than this from the paper is only a tint, if there is darker ink.
const DEEPEST_TINT: u16 = WHITE / 100 * 15;
/// Ink is deeper than this many times the paper's grain.
const CLEAR_OF_GRAIN: u16 = 4;
/// Paper with more grain than this has been photographed or scanned.
const GRAINY: u16 = WHITE / 100;

/// What counts as a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    /// The lines are light, on a dark ground.
    pub invert: bool,
    /// The lightness from which a pixel is light. With none, ink is told from the paper around it.
    pub threshold: Option<u8>,
}

impl Ink {
    pub fn walls(self, picture: &DynamicImage) -> Grid {
        let size @ [width, height] = [picture.width(), picture.height()].map(|side| side as usize);
        let on_paper = || colours(picture, if self.invert { 0 } else { WHITE });
        if let Some(threshold) = self.threshold {
            let (mut levels, light) = (on_paper().map(lightness), u16::from(threshold) * 257);
            return Grid::from_fn(width, height, |_, _| {
                (levels.next() < Some(light)) != self.invert
            });
        }
        let dark_on_light =
            || on_paper().map(|colour| if self.invert { colour.map(|it| !it) } else { colour });
        // A picture of one shade is all paper if that is lighter than mid-grey.
        let light = Histogram::of(dark_on_light().map(lightness)).otsu().unwrap_or(WHITE / 2 + 1);
        let paper = Paper::find(dark_on_light(), size, light);
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let mut depths = Vec::with_capacity(width * height);
        depths.extend(places.zip(dark_on_light()).map(|((x, y), colour)| {
            (paper.darkening(x, y, colour) * f32::from(WHITE)).round() as u16
        }));
        transparency::add_pale_shapes(picture, Depths { width, height, depths }.walls())
    }
}

/// How much each pixel darkens the paper, from 0 to [`WHITE`].
struct Depths {
    width: usize,
    height: usize,
    depths: Vec<u16>,
}

impl Depths {
    fn walls(mut self) -> Grid {
        let is_grainy = self.grain() > GRAINY;
        if is_grainy {
            grain::blur(&mut self.depths, self.width, self.height);
        }
        let clear = self.grain().saturating_mul(CLEAR_OF_GRAIN);
        let darkest_ink = Histogram::of(self.depths.iter().copied()).otsu().unwrap_or(0);
        let mut threshold = darkest_ink.max(clear.clamp(FAINTEST_INK, DEEPEST_TINT));
        let mut walls = self.deeper_than(threshold);
        while let Some(lighter) = self.ink_missing_from(&walls, clear.max(DEEPEST_TINT))
            && (lighter / 2).max(clear) < threshold
        {
            threshold = (lighter / 2).max(clear);
            walls = self.deeper_than(threshold);
        }
        if !is_grainy {
            return walls;
        }
        // A pencil line fades where the hand was light, and a gap would join two rooms.
        let faint = (threshold / 2).max(clear.min(threshold) / 4 * 3);
        grain::marks(&self.deeper_than(faint), &walls)
    }

    /// How much the paper differs from itself a little way on.
    fn grain(&self) -> u16 {
        let rows = self.depths.chunks(self.width);
        let pairs = rows.flat_map(|row| row.iter().zip(row.iter().skip(1 + self.width / 300)));
        let on_paper = pairs.filter(|&(&a, &b)| a.max(b) < DEEPEST_TINT);
        Histogram::of(on_paper.map(|(a, b)| a.abs_diff(*b))).quantile(0.75)
    }

    fn deeper_than(&self, threshold: u16) -> Grid {
        Grid::from_fn(self.width, self.height, |x, y| self.depths[y * self.width + x] >= threshold)
    }

    /// The usual depth of what is deep enough for ink, and neither wall nor a wall's soft edge.
    fn ink_missing_from(&self, walls: &Grid, faintest: u16) -> Option<u16> {
        let side = self.width.max(self.height);
        let soft_edge = 2 + side / 1000;
        // In squares as wide as a soft edge, with a rim of empty ones.
        let columns = self.width / soft_edge + 3;
        let square = |at: usize| {
            (at / self.width / soft_edge + 1) * columns + at % self.width / soft_edge + 1
        };
        let mut has_wall = vec![false; columns * (self.height / soft_edge + 3)];
        let cells = walls.cells().iter().enumerate();
        cells.filter(|(_, cell)| **cell == 1).for_each(|(at, _)| has_wall[square(at)] = true);
        let is_apart = |at: usize| {
            let rows = [square(at) - columns, square(at), square(at) + columns];
            !rows.iter().any(|&middle| has_wall[middle - 1..=middle + 1].contains(&true))
        };
        let missed = self.depths.iter().enumerate();
        let missed = missed.filter(|&(at, &depth)| depth >= faintest && is_apart(at));
        let missed = Histogram::of(missed.map(|(_, &depth)| depth));
        // Less than a short line is dirt.
        (missed.count() > side / 4).then(|| missed.quantile(0.5))
    }
}
