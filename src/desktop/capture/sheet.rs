//! A contact sheet: frames in rows, each over its label, under a heading.

use fontdue::Font;
use image::{Rgb, RgbImage, imageops};

use crate::desktop::window::Size;
use crate::draw::Face;

const PAPER: Rgb<u8> = Rgb([20, 20, 24]);
const INK: [u8; 3] = [214, 210, 200];

pub struct Sheet {
    pub heading: String,
    pub columns: u32,
    /// Labels and frames, all of one size.
    pub frames: Vec<(String, RgbImage)>,
}

impl Sheet {
    pub fn compose(&self, frame: Size) -> RgbImage {
        let em = (frame.width / 28).clamp(9, 40);
        let (gap, strip) = (em / 2, 2 * em);
        let (across, down) = (frame.width + gap, frame.height + strip);
        let rows = (self.frames.len() as u32).div_ceil(self.columns);
        let mut page =
            RgbImage::from_pixel(self.columns * across + gap, rows * down + strip, PAPER);

        let font = Face::Mono.outlines(em as f32);
        let letters_in_a_label =
            (frame.width as f32 / font.metrics(' ', em as f32).advance_width.round()) as usize;
        write(&mut page, &font, em, (gap, em * 4 / 3), &self.heading);
        for (index, (label, picture)) in (0..).zip(&self.frames) {
            let (x, y) = (gap + index % self.columns * across, strip + index / self.columns * down);
            imageops::replace(&mut page, picture, x.into(), y.into());
            let label: String = label.chars().take(letters_in_a_label).collect();
            write(&mut page, &font, em, (x, y + frame.height + em * 5 / 4), &label);
        }
        page
    }
}

/// Sets a line whose baseline starts at `pen`.
fn write(page: &mut RgbImage, font: &Font, em: u32, pen: (u32, u32), text: &str) {
    let mut left = pen.0 as i32;
    for character in text.chars() {
        let (glyph, coverage) = font.rasterize(character, em as f32);
        let top = pen.1 as i32 - glyph.ymin - glyph.height as i32;
        for (index, cover) in coverage.into_iter().enumerate() {
            let x = left + glyph.xmin + (index % glyph.width) as i32;
            let y = top + (index / glyph.width) as i32;
            if let Some(Rgb(pixel)) = page.get_pixel_mut_checked(x as u32, y as u32) {
                for (channel, ink) in pixel.iter_mut().zip(INK) {
                    *channel = (*channel).max((u16::from(ink) * u16::from(cover) / 255) as u8);
                }
            }
        }
        left += glyph.advance_width.round() as i32;
    }
}
