//! Rendered frames as files: stills, contact sheets and video.

mod sheet;
mod video;

use std::path::Path;

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ImageFormat, Rgb, RgbImage};

pub use sheet::Sheet;
pub use video::Video;

use super::output;
use super::window::Size;
use crate::draw::DrawList;
use crate::render::Renderer;

pub fn render(renderer: &mut Renderer, list: &DrawList, size: Size) -> RgbImage {
    without_alpha(&renderer.picture(list, size.width, size.height), size)
}

pub fn without_alpha(rgba: &[u8], size: Size) -> RgbImage {
    RgbImage::from_fn(size.width, size.height, |x, y| {
        let at = 4 * (y * size.width + x) as usize;
        Rgb([rgba[at], rgba[at + 1], rgba[at + 2]])
    })
}

/// Writes a JPEG if the path is named like one, and a PNG otherwise.
pub fn save(picture: &RgbImage, path: &Path) -> Result<()> {
    output::write(path, |out| match ImageFormat::from_path(path) {
        Ok(ImageFormat::Jpeg) => {
            Ok(picture.write_with_encoder(JpegEncoder::new_with_quality(out, 92))?)
        }
        _ => Ok(picture.write_with_encoder(PngEncoder::new(out))?),
    })
}
