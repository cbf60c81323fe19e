//! Straight lines over the picture.

use glam::Vec2;

use super::Overlay;
use crate::colour::Colour;

/// A long slanting line makes do with coarser steps.
const MOST_PIECES: f32 = 64.0;

impl Overlay {
    /// Rectangles cannot turn, so a slanting line is a row of them.
    pub fn rule(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let pieces = ((to - from).abs().min_element() / width).ceil().clamp(1.0, MOST_PIECES);
        for piece in 0..pieces as u8 {
            let [start, end] = [piece, piece + 1].map(|at| from.lerp(to, f32::from(at) / pieces));
            let (min, max) = (start.min(end) - width / 2.0, start.max(end) + width / 2.0);
            self.rectangle(min, max, 0.0, 0.0, colour, 1.0);
        }
    }
}
