//! The colour of the paper at every point of a picture, under the ink too.
//!
//! Light falls off gradually, and ink begins at an edge. So the paper is followed from tile to tile
//! while it changes little, and carried unchanged across everything else, however wide.

use std::collections::VecDeque;

use glam::Vec3;

use super::levels::lightness;

const MOST_TILES_ACROSS: usize = 200;
const SMALLEST_TILE: usize = 4;
/// Paper changes by less than this share from one tile to the next.
const GENTLE: f32 = 0.08;
/// No shade takes the paper below this share of its usual colour.
const DEEPEST_SHADE: f32 = 0.3;

pub struct Paper {
    tile: usize,
    columns: usize,
    colours: Vec<Vec3>,
}

impl Paper {
    /// Takes a picture's colours in reading order. Only what has a lightness of `light` or more can
    /// be the first piece of paper.
    pub fn find(
        mut pixels: impl Iterator<Item = [u16; 3]>,
        [width, height]: [usize; 2],
        light: u16,
    ) -> Self {
        let tile = (width.max(height) / MOST_TILES_ACROSS).max(SMALLEST_TILE);
        let columns = width.div_ceil(tile);
        let mut seen = Vec::new();
        for _ in 0..height.div_ceil(tile) {
            let mut band = vec![Vec::new(); columns];
            for (x, pixel) in (0..width).cycle().zip(pixels.by_ref().take(width * tile)) {
                band[x / tile].push(pixel);
            }
            seen.extend(band.into_iter().map(ground_of));
        }

        let mut bright: Vec<_> =
            (0..seen.len()).filter(|&at| lightness(seen[at]) >= light).collect();
        bright.sort_by_key(|&at| lightness(seen[at]));
        let seen: Vec<_> = seen.into_iter().map(vector).collect();
        // Not the very brightest, which may be a glint or a white detail on tinted paper.
        let colours = match bright.get(bright.len() * 3 / 4) {
            Some(&start) => follow(&seen, columns, start),
            None => vec![vector([light; 3]); seen.len()],
        };
        Self { tile, columns, colours }
    }

    /// By what share a colour falls short of the paper there, in the channel where it does so most.
    /// Yellow is hardly darker than white, but it has no blue.
    pub fn darkening(&self, x: usize, y: usize, colour: [u16; 3]) -> f32 {
        let between = |pixel: usize, tiles: usize| {
            let place = ((pixel as f32 + 0.5) / self.tile as f32 - 0.5).max(0.0);
            (place as usize, (place as usize + 1).min(tiles - 1), place - place as usize as f32)
        };
        let (left, right, across) = between(x, self.columns);
        let (top, bottom, down) = between(y, self.colours.len() / self.columns);
        let in_row = |row: usize| {
            let [left, right] =
                [left, right].map(|column| self.colours[row * self.columns + column]);
            left + (right - left) * across
        };
        let paper = in_row(top) + (in_row(bottom) - in_row(top)) * down;
        (paper - vector(colour)).max_element() / paper.max_element().max(1.0)
    }
}

fn vector(colour: [u16; 3]) -> Vec3 {
    colour.map(f32::from).into()
}

/// What lies between a tile's lines: the median of the pixels that are like its lighter ones.
fn ground_of(mut pixels: Vec<[u16; 3]>) -> [u16; 3] {
    let upper_quartile = pixels.len() * 3 / 4;
    let typical = *pixels.select_nth_unstable_by_key(upper_quartile, |&it| lightness(it)).1;
    pixels.retain(|&pixel| is_like(vector(typical), vector(pixel)));
    let middle = pixels.len() / 2;
    [0, 1, 2].map(|channel| pixels.select_nth_unstable_by_key(middle, |it| it[channel]).1[channel])
}

fn is_like(paper: Vec3, colour: Vec3) -> bool {
    (paper - colour).abs().max_element() <= GENTLE * paper.max_element()
}

/// Each tile's paper. All the paper in reach is taken before any ink is crossed.
fn follow(seen: &[Vec3], columns: usize, start: usize) -> Vec<Vec3> {
    let darkest = DEEPEST_SHADE * seen[start].max_element();
    let mut found = vec![None; seen.len()];
    let (mut on_paper, mut under_ink) = (VecDeque::from([(start, seen[start])]), VecDeque::new());
    while let Some((at, paper)) = on_paper.pop_front().or_else(|| under_ink.pop_front()) {
        if found[at].is_some() {
            continue;
        }
        found[at] = Some(paper);
        let neighbours = [
            (at % columns > 0).then(|| at - 1),
            (at % columns + 1 < columns).then_some(at + 1),
            at.checked_sub(columns),
            (at + columns < seen.len()).then_some(at + columns),
        ];
        for next in neighbours.into_iter().flatten() {
            if is_like(paper, seen[next]) && seen[next].max_element() >= darkest {
                on_paper.push_back((next, seen[next]));
            } else {
                under_ink.push_back((next, paper));
            }
        }
    }
    found.into_iter().flatten().collect()
}
