//! Shapes that only their transparent ground sets off, such as a white logo.

use glam::IVec2;
use image::DynamicImage;

use super::levels::{WHITE, pixels};
use crate::grid::{Grid, Labels};

/// A pale shape has this many times more of its outline against nothing than against ink. With
/// more ink it is a card that has been drawn on, or the inside of a drawn outline.
const MOSTLY_FREE: usize = 8;

pub fn add_pale_shapes(picture: &DynamicImage, ink: Grid) -> Grid {
    if !picture.color().has_alpha() {
        return ink;
    }
    let (width, height) = (ink.width(), ink.height());
    let mut opaque = pixels(picture).map(|pixel| pixel[3] > WHITE / 2);
    let not_pale = Grid::from_fn(width, height, |x, y| {
        opaque.next() != Some(true) || ink.cells()[y * width + x] == 1
    });
    let shapes = Labels::of(&not_pale);
    let shape_at = |x: usize, y: usize| shapes.region_at(IVec2::new(x as i32, y as i32));

    // For each shape, the length of its outline against nothing and against ink.
    let mut outlines = vec![[0; 2]; shapes.count()];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if not_pale.cells()[y * width + x] == 1 {
            let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            for shape in beside.into_iter().filter_map(|(x, y)| shape_at(x, y)) {
                outlines[shape][usize::from(ink.cells()[y * width + x])] += 1;
            }
        }
    }
    let is_free = |shape: usize| outlines[shape][0] > MOSTLY_FREE * outlines[shape][1];
    Grid::from_fn(width, height, |x, y| {
        ink.cells()[y * width + x] == 1 || shape_at(x, y).is_some_and(is_free)
    })
}
