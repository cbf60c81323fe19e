//! Type over the picture. Columns wrap and stack inside the margins, whatever the screen's shape.
//!
//! The picture is 1 high and `aspect` wide, with y down.

mod column;
mod inset;
mod legend;
mod rules;
mod widgets;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

pub use column::{Anchor, Column, Line, Scrap};
pub use inset::{Area, Inset};
pub use legend::Hint;
pub use widgets::{Chip, Timeline};

use self::column::Content;
use super::font::{Face, glyph};
use crate::colour::Colour;

/// The share of the width and of the height that type keeps clear on each side.
pub const MARGIN: f32 = 0.05;
/// The smallest em that the back of a hall can read.
pub const SMALLEST: f32 = 1.0 / 36.0;
const LEADING: f32 = 1.3;
const CARD_PADDING: f32 = 0.028;
const TAB_PADDING: f32 = 0.012;
const COLUMN_GAP: f32 = 0.016;

/// A glyph or a rounded rectangle, as the overlay shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    pub min: Vec2,
    pub max: Vec2,
    /// A glyph's corners in the atlas. A rectangle has -1, then its corner radius and its blur.
    /// A scrap has its number, 0, and how far it may spill over its corners.
    shape: Vec4,
    colour: Vec4,
}

pub struct Overlay {
    aspect: f32,
    pub quads: Vec<Quad>,
    /// The corners of each column so far.
    pub boxes: Vec<(Vec2, Vec2)>,
    /// All the text so far, for tests and tools to read.
    pub texts: Vec<String>,
    /// What can be clicked, and its label.
    pub buttons: Vec<(Area, String)>,
    /// A button lights up under it.
    pub pointer: Option<Vec2>,
    /// It takes no columns and no insets, and so no type.
    pub is_clean: bool,
}

impl Overlay {
    pub fn new(aspect: f32) -> Self {
        let (quads, boxes, texts, buttons) = Default::default();
        Self { aspect, quads, boxes, texts, buttons, pointer: None, is_clean: false }
    }

    /// Lays a column out. One that would cover an earlier column moves towards the middle.
    pub fn add(&mut self, column: Column) {
        if column.opacity > 0.0 && !self.is_clean {
            self.place(column);
        }
    }

    /// The same, and it says where each line went.
    pub fn place(&mut self, column: Column) -> Vec<Area> {
        let screen = Vec2::new(self.aspect, 1.0);
        let room = screen * (1.0 - 2.0 * MARGIN);
        let padding = if column.card.is_some() { CARD_PADDING } else { 0.0 };
        let limit = column.max_width.min(room.x - 2.0 * padding);
        let wrapped: Vec<_> =
            column.lines.iter().map(|line| (line, line.even_rows(limit))).collect();
        let width =
            wrapped.iter().flat_map(|(_, rows)| rows).fold(0.0, |widest, row| row.1.max(widest));
        let height =
            wrapped.iter().map(|(line, rows)| rows.len() as f32 * line.size * LEADING).sum();
        let size = Vec2::new(width, height) + 2.0 * padding;
        let share = column.anchor.share();
        let corner = self.make_room(screen * MARGIN + (room - size) * share, size, share.y == 1.0);
        self.boxes.push((corner, corner + size));

        match (column.card, column.scrap) {
            (_, Some((scrap, colour))) => {
                self.scrap(scrap, corner, size, share.x, colour.0.extend(column.opacity));
            }
            (Some(colour), _) => {
                self.rectangle(corner, corner + size, 0.014, 0.0, colour, 0.97 * column.opacity)
            }
            // A soft shade keeps bare type legible on a bright picture. It runs off the nearest
            // edges like a vignette, so that it has no shape of its own.
            (None, None) => {
                let (before, after) = (share.cmpeq(Vec2::ZERO), share.cmpeq(Vec2::ONE));
                let min = Vec2::select(before, -Vec2::ONE, corner - 0.05);
                let max = Vec2::select(after, screen + 1.0, corner + size + Vec2::new(0.12, 0.05));
                let (colour, density) = column.shade;
                self.rectangle(min, max, 0.1, 0.2, colour, density * column.opacity);
                // Under the earlier columns too.
                self.quads.rotate_right(1);
            }
        }
        let align = if column.card.is_some() { 0.0 } else { share.x };
        let mut pen = corner + padding;
        let mut areas = Vec::with_capacity(wrapped.len());
        for (line, rows) in &wrapped {
            let size = Vec2::new(width, rows.len() as f32 * line.size * LEADING);
            areas.push(Area { min: pen, max: pen + size });
            let opacity = line.opacity * column.opacity;
            let letters: usize = rows.iter().map(|(text, _)| text.chars().count()).sum();
            let mut letters_due = line.shown * (letters as f32 + Self::LETTERS_RISING);
            for &(text, row_width) in rows {
                let start = pen + Vec2::new((width - row_width) * align, 0.0);
                if let Some(colour) = line.tab {
                    let unrolled = row_width * crate::curve::ease_out(line.shown);
                    let end = start + Vec2::new(unrolled, line.size * LEADING);
                    self.rectangle(start, end, 0.006, 0.0, colour, opacity * line.shown.ceil());
                }
                match line.content {
                    Content::Text(_, face) => {
                        let start = start + Vec2::X * line.padding();
                        self.row(text, face, line, start, opacity, &mut letters_due)
                    }
                    Content::Meter { .. } => self.meter(line, start, row_width, opacity),
                }
                pen.y += line.size * LEADING;
            }
            if let Content::Text(text, _) = &line.content {
                self.texts.push(text.clone());
            }
        }
        areas
    }

    /// How many letters of a typed line are on their way in at once.
    const LETTERS_RISING: f32 = 4.0;

    fn make_room(&self, mut corner: Vec2, size: Vec2, upwards: bool) -> Vec2 {
        let covered = |corner: Vec2| {
            self.boxes
                .iter()
                .find(|(min, max)| corner.cmplt(*max).all() && (corner + size).cmpgt(*min).all())
        };
        while let Some((min, max)) = covered(corner) {
            corner.y = if upwards { min.y - size.y - COLUMN_GAP } else { max.y + COLUMN_GAP };
        }
        corner
    }

    fn row(
        &mut self,
        text: &str,
        face: Face,
        line: &Line,
        start: Vec2,
        opacity: f32,
        due: &mut f32,
    ) {
        let mut pen = start + Vec2::new(0.0, line.size);
        for letter in text.chars() {
            let glyph = glyph(face, letter);
            let arrived = crate::curve::ease_out(*due / Self::LETTERS_RISING);
            let origin = pen + Vec2::new(0.0, (1.0 - arrived) * 0.25 * line.size);
            if letter != ' ' && arrived > 0.0 {
                self.quads.push(Quad {
                    min: origin + Vec2::new(glyph.min.x, -glyph.max.y) * line.size,
                    max: origin + Vec2::new(glyph.max.x, -glyph.min.y) * line.size,
                    shape: Vec4::new(glyph.uv.0.x, glyph.uv.1.y, glyph.uv.1.x, glyph.uv.0.y),
                    colour: line.colour.0.extend(opacity * arrived),
                });
            }
            pen.x += (glyph.advance + line.tracking) * line.size;
            *due -= 1.0;
        }
    }

    fn meter(&mut self, line: &Line, start: Vec2, width: f32, opacity: f32) {
        let min = start + Vec2::new(0.0, line.size * 0.55);
        for (length, strength) in [(width, 0.25), (width * line.shown, 1.0)] {
            if length > 0.0 {
                self.rectangle(
                    min,
                    min + Vec2::new(length, 0.005),
                    0.0025,
                    0.0,
                    line.colour,
                    opacity * strength,
                );
            }
        }
    }

    /// Darkens the finished picture, and all the type so far.
    pub fn curtain(&mut self, amount: f32) {
        let far_corner = Vec2::new(self.aspect, 1.0) + 1.0;
        self.rectangle(-Vec2::ONE, far_corner, 0.0, 0.0, Colour::BLACK, amount);
    }

    /// Darkens the finished picture, highlights too, but not the type.
    pub fn dim(&mut self, amount: f32) {
        if amount > 0.0 {
            self.curtain(amount);
            self.quads.rotate_right(1);
        }
    }

    /// `side` is 0 for a column on the left and 1 for one on the right.
    fn scrap(&mut self, scrap: Scrap, corner: Vec2, size: Vec2, side: f32, colour: Vec4) {
        let (mut min, mut max) = (corner - CARD_PADDING, corner + size + CARD_PADDING);
        let apron = match scrap {
            Scrap::Torn => {
                min.x -= f32::from(side == 0.0) + TAB_PADDING;
                max.x += f32::from(side == 1.0) + TAB_PADDING;
                0.05
            }
            Scrap::Blot => size.max_element(),
        };
        let shape = Vec4::new(f32::from(scrap as i8), 0.0, apron, 0.0);
        self.quads.push(Quad { min, max, shape, colour });
    }

    /// A rectangle with rounded corners, whose edge fades over `blur`.
    pub fn rectangle(
        &mut self,
        min: Vec2,
        max: Vec2,
        radius: f32,
        blur: f32,
        colour: Colour,
        opacity: f32,
    ) {
        let shape = Vec4::new(-1.0, radius, blur, 0.0);
        self.quads.push(Quad { min, max, shape, colour: colour.0.extend(opacity) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shade_falls_on_the_type_of_an_earlier_column() {
        let mut overlay = Overlay::new(1.0);
        for anchor in [Anchor::BottomLeft, Anchor::BottomRight] {
            overlay.add(Column::new(anchor, [Line::mono("x")]));
        }
        let is_shade: Vec<bool> = overlay.quads.iter().map(|quad| quad.shape.x < 0.0).collect();
        assert_eq!(is_shade, [true, true, false, false]);
    }
}
