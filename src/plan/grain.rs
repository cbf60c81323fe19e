//! Takes the grain out of a photograph or a scan.

use glam::IVec2;

use crate::grid::{Grid, Labels};

/// The blur's radius is this part of the longer side, which leaves a small picture sharp.
const BLUR: usize = 1200;
/// A speck would fit in a square of this part of the longer side.
const SPECK: usize = 200;

/// A box blur, which closes the gaps that a pencil leaves on rough paper.
pub fn blur(levels: &mut [u16], width: usize, height: usize) {
    let radius = width.max(height) / BLUR;
    let mut along = |start: usize, step: usize, length: usize| {
        let line: Vec<u32> = (0..length).map(|at| levels[start + at * step].into()).collect();
        for at in 0..length {
            let near = &line[at.saturating_sub(radius)..length.min(at + radius + 1)];
            levels[start + at * step] = (near.iter().sum::<u32>() / near.len() as u32) as u16;
        }
    };
    (0..height).for_each(|y| along(y * width, 1, width));
    (0..width).for_each(|x| along(x, width, height));
}

/// The pieces of `faint` that have more than a speck of `clear` ink. One speck in a margin would
/// decide how the whole drawing is fitted.
pub fn marks(faint: &Grid, clear: &Grid) -> Grid {
    let (width, height) = (faint.width(), faint.height());
    let has = |ink: &Grid, x, y| x < width && y < height && ink.cells()[y * width + x] == 1;
    // Thickened, so that a thin slanting line is one piece.
    let pieces = Labels::of(&Grid::from_fn(width, height, |x, y| {
        !(has(faint, x, y) || has(faint, x + 1, y) || has(faint, x, y + 1))
    }));
    let piece_at =
        |ink, x, y| has(ink, x, y).then(|| pieces.region_at(IVec2::new(x as i32, y as i32)))?;
    let mut areas = vec![0; pieces.count()];
    for y in 0..height {
        (0..width).filter_map(|x| piece_at(clear, x, y)).for_each(|piece| areas[piece] += 1);
    }
    let speck = (width.max(height) / SPECK).max(2).pow(2);
    Grid::from_fn(width, height, |x, y| piece_at(faint, x, y).is_some_and(|it| areas[it] > speck))
}
