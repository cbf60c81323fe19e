//! The film's timeline, the album's chips, and the tag that follows the pointer.

use glam::{FloatExt, Vec2};

use super::{Area, CARD_PADDING, Face, LEADING, Line, MARGIN, Overlay, SMALLEST};
use crate::colour::Colour;
use crate::palette::Palette;

const PADDING: f32 = 0.014;
const TEXT_HEIGHT: f32 = SMALLEST * LEADING;
const CHIP_HEIGHT: f32 = 0.048;
const CHIP_GAP: f32 = 0.008;

/// Places on it are shares of its length.
pub struct Timeline {
    /// Where each chapter starts.
    pub chapters: Vec<f32>,
    pub played: f32,
    /// To its left and to its right.
    pub captions: [String; 2],
}

impl Timeline {
    /// The label of the button that its track is.
    pub const BUTTON: &str = "timeline";
}

pub struct Chip {
    pub text: String,
    /// Only a chip that is lit can be clicked.
    pub button: Option<String>,
    pub is_marked: bool,
}

fn width_of(text: &str) -> f32 {
    Line::display("", SMALLEST).width_of(text, Face::Display)
}

impl Overlay {
    pub(super) fn write(&mut self, text: &str, start: Vec2, colour: Colour, opacity: f32) {
        let style = Line::display("", SMALLEST).colour(colour);
        self.row(text, Face::Display, &style, start, opacity, &mut { f32::MAX });
    }

    /// It goes on top of the legend, and is at least as wide.
    pub fn timeline(&mut self, Timeline { chapters, played, captions }: Timeline, inks: &Palette) {
        let (legend, _) = *self.boxes.last().expect("the legend comes first");
        let left = legend.x.min((self.aspect / 2.0 - 0.9).max(self.aspect * MARGIN));
        let min = Vec2::new(left, legend.y - 0.1);
        let max = Vec2::new(self.aspect - left, legend.y - 0.008);
        self.rectangle(min, max, 0.014, 0.0, inks.dark, 0.9);
        self.boxes.push((min, max));

        let (start, end) = (min.x + 1.5 * PADDING, max.x - 1.5 * PADDING);
        for (caption, x) in captions.iter().zip([start, end - width_of(&captions[1])]) {
            self.write(caption, Vec2::new(x, min.y + 0.7 * PADDING), inks.pale, 1.0);
        }
        self.texts.extend(captions);
        let track = Area { min: Vec2::new(start, min.y), max: max.with_x(end) };
        let thickness = if self.button(track, Timeline::BUTTON) { 0.007 } else { 0.004 };
        let point = |share: f32| Vec2::new(start.lerp(end, share), max.y - 1.7 * PADDING);
        let ends = chapters.iter().skip(1).map(|next| next - 0.003).chain([1.0]);
        for (&from, to) in chapters.iter().zip(ends) {
            for (to, colour, opacity) in [(to, inks.pale, 0.25), (to.min(played), inks.accent, 1.0)]
            {
                if to > from {
                    let half = Vec2::Y * thickness;
                    self.rectangle(
                        point(from) - half,
                        point(to) + half,
                        0.003,
                        0.0,
                        colour,
                        opacity,
                    );
                }
            }
        }
        self.rectangle(point(played) - 0.011, point(played) + 0.011, 0.011, 0.0, inks.pale, 1.0);
    }

    /// The widest that a card's lines can be.
    pub fn card_room(&self) -> f32 {
        self.aspect * (1.0 - 2.0 * MARGIN) - 2.0 * CARD_PADDING
    }

    /// The height that [`Self::chips`] takes at a width.
    pub fn chips_height(chips: &[Chip], width: f32) -> f32 {
        flow(chips, width).last().map_or(0.0, |area| area.max.y + CHIP_GAP)
    }

    pub fn chips(&mut self, chips: &[Chip], within: Area, inks: &Palette) {
        for (chip, Area { min, max }) in chips.iter().zip(flow(chips, within.max.x - within.min.x))
        {
            let area = Area { min: within.min + min, max: within.min + max };
            let is_pointed_at = chip.button.as_ref().is_some_and(|label| self.button(area, label));
            let (paper, density, ink, strength) = match chip {
                Chip { is_marked: true, .. } => (inks.accent, 0.9, inks.dark, 1.0),
                Chip { button: Some(_), .. } => (inks.pale, 0.2, inks.pale, 1.0),
                _ => (inks.pale, 0.05, inks.pale, 0.35),
            };
            let density = f32::min(density + 0.2 * f32::from(is_pointed_at), 1.0);
            self.rectangle(area.min, area.max, 0.012, 0.0, paper, density);
            let inside = Vec2::new(PADDING, (CHIP_HEIGHT - TEXT_HEIGHT) / 2.0);
            self.write(&chip.text, area.min + inside, ink, strength);
            self.texts.push(chip.text.clone());
        }
    }

    /// Says beside the pointer what a click would do.
    pub fn tag(&mut self, text: &str, inks: &Palette) {
        let Some(pointer) = self.pointer else { return };
        let size = Vec2::new(width_of(text), TEXT_HEIGHT) + Vec2::new(PADDING, 0.5 * PADDING);
        let min = (pointer + 0.022).min(Vec2::new(self.aspect, f32::MAX) - size);
        self.rectangle(min, min + size, 0.008, 0.0, inks.dark, 0.9);
        self.write(text, min + Vec2::new(0.5, 0.25) * PADDING, inks.pale, 1.0);
        self.texts.push(text.into());
    }
}

/// Row by row, from the origin.
fn flow(chips: &[Chip], width: f32) -> impl Iterator<Item = Area> {
    chips.iter().scan(Vec2::ZERO, move |pen, chip| {
        let size = Vec2::new(width_of(&chip.text) + 2.0 * PADDING, CHIP_HEIGHT);
        if pen.x > 0.0 && pen.x + size.x > width {
            *pen = Vec2::new(0.0, pen.y + CHIP_HEIGHT + CHIP_GAP);
        }
        let min = std::mem::replace(pen, *pen + Vec2::X * (size.x + CHIP_GAP));
        Some(Area { min, max: min + size })
    })
}
