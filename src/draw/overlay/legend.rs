//! A line of key caps and what each does, along the foot of the picture.

use glam::Vec2;

use super::{Area, Face, LEADING, Line, MARGIN, Overlay, SMALLEST};
use crate::colour::Colour;

const CAP_HEIGHT: f32 = 0.04;
/// Inside a cap, between two caps, before the words, and before the next hint.
const SPACES: [f32; 4] = [0.008, 0.003, 0.005, 0.02];
const PADDING: f32 = 0.01;
const ROW_HEIGHT: f32 = CAP_HEIGHT + PADDING;

/// Keys, and what they do.
pub type Hint<'a> = (&'a [&'a str], &'a str);

impl Overlay {
    /// Lays the hints out on a bar, in as many rows as the screen's shape needs. Add it before
    /// any column, so that they make room for it. Each cap is a button, and the words are part of
    /// the cap before them.
    pub fn legend(&mut self, hints: &[Hint], paper: Colour, ink: Colour) {
        let [inside, between_caps, before_words, between_hints] = SPACES;
        let style = Line::display("", SMALLEST);
        let text_width = |text: &str| style.width_of(text, Face::Display);
        let cap_width = |key: &str| (text_width(key) + 2.0 * inside).max(CAP_HEIGHT);
        let hint_width = |(keys, words): &Hint| {
            let caps: f32 = keys.iter().map(|key| cap_width(key) + between_caps).sum();
            caps + before_words + text_width(words) + between_hints
        };
        let row_width = |row: &[Hint]| row.iter().map(hint_width).sum::<f32>() - between_hints;
        let widest = |per_row: usize| hints.chunks(per_row).map(row_width).fold(0.0, f32::max);
        let room = self.aspect * (1.0 - 2.0 * MARGIN) - 3.0 * PADDING;
        let evenly = (1..=hints.len()).map(|rows| hints.len().div_ceil(rows));
        let per_row = evenly.into_iter().find(|&per_row| widest(per_row) <= room).unwrap_or(1);

        let rows = hints.len().div_ceil(per_row) as f32;
        let size = Vec2::new(widest(per_row) + 3.0 * PADDING, rows * ROW_HEIGHT + PADDING);
        let corner = Vec2::new((self.aspect - size.x) / 2.0, 1.0 - MARGIN - size.y);
        self.rectangle(corner, corner + size, 0.014, 0.0, paper, 0.88);
        self.boxes.push((corner, corner + size));

        let write = |overlay: &mut Self, text: &str, at: Vec2, opacity: f32| {
            let start = at + Vec2::Y * (CAP_HEIGHT - SMALLEST * LEADING) / 2.0;
            overlay.write(text, start, ink, opacity);
        };
        for (index, row) in hints.chunks(per_row).enumerate() {
            let mut pen = corner + PADDING + Vec2::Y * index as f32 * ROW_HEIGHT;
            pen.x += (widest(per_row) - row_width(row)) / 2.0;
            for (keys, words) in row {
                for (count, key) in (1..).zip(*keys) {
                    let cap = Vec2::new(cap_width(key), CAP_HEIGHT);
                    let after = between_caps + before_words + text_width(words);
                    let max = pen + cap + Vec2::X * if count == keys.len() { after } else { 0.0 };
                    let is_pointed_at = self.button(Area { min: pen, max }, *key);
                    let density = if is_pointed_at { 0.42 } else { 0.16 };
                    self.rectangle(pen, pen + cap, 0.007, 0.0, ink, density);
                    write(self, key, pen + Vec2::X * (cap.x - text_width(key)) / 2.0, 1.0);
                    pen.x += cap.x + between_caps;
                }
                write(self, words, pen + Vec2::X * before_words, 0.72);
                pen.x += before_words + text_width(words) + between_hints;
                self.texts.push(format!("{} {words}", keys.join(" ")));
            }
        }
    }
}
