//! The colour and the height of each region's solid.

use glam::Vec2;

use crate::colour::Colour;
use crate::grid::{Maze, Region};
use crate::palette::Palette;
use crate::seed::Stream;

/// No solid is taller, in metres, so a camera above this is inside none.
pub const TALLEST: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct Plot {
    /// From 0, the palette's deepest, to 1, nearly its white.
    pub tone: f32,
    pub colour: Colour,
    pub height: f32,
}

#[derive(Clone, Copy)]
enum Skyline {
    Downtown,
    Ridge,
    Terraces,
    Spires,
}

pub fn plots(maze: &Maze, palette: &Palette, stream: &mut Stream) -> Vec<Plot> {
    let skyline =
        *stream.pick(&[Skyline::Downtown, Skyline::Ridge, Skyline::Terraces, Skyline::Spires]);
    let grain = Vec2::from_angle(stream.range(0.0, std::f32::consts::TAU));
    let has_drawing = maze.regions.iter().any(|region| region.drawn);
    let plot = |region: &Region| {
        let place = region.centroid / (Maze::SIDE as f32 / 2.0) - 1.0;
        let luck = stream.unit();
        let stature = match skyline {
            Skyline::Downtown => (1.2 - place.length()).max(0.15) * (0.15 + luck * luck),
            Skyline::Ridge => (1.0 - 1.1 * place.dot(grain).abs()).max(0.15) * (0.15 + luck * luck),
            Skyline::Terraces => {
                (3.0 + 2.0 * place.dot(grain)).floor() / 6.0 * (0.3 + 0.7 * luck * luck)
            }
            Skyline::Spires => 0.15 * stream.unit() + luck * luck * luck,
        };
        let is_landmark = stream.chance(0.1) && place.length() < 0.85;
        let stature = if is_landmark { stream.range(0.6, 1.0) } else { stature };
        // A wide solid stays low, or it would hide its neighbours.
        let slenderness = (4500.0 / region.area as f32).sqrt().min(1.0);
        let height = 0.6 + (TALLEST - 0.6) * (stature * slenderness).clamp(0.0, 1.0);
        let tone = (0.5 + 0.17 * place.perp_dot(grain) + stream.spread(0.48)).clamp(0.0, 1.0);
        let colour = palette
            .shade(tone / 0.62)
            .mix(palette.pale, 0.9 * crate::curve::smooth(tone, 0.45, 0.85));
        match (has_drawing, region.drawn) {
            (true, true) => Plot { tone, colour: palette.accent, height: 2.6 },
            (true, false) => Plot { tone, colour, height: 0.15 * height + 0.4 },
            (false, _) => Plot { tone, colour, height },
        }
    };
    maze.regions.iter().map(plot).collect()
}
