//! Reads a picture as a grid of walls.

mod grain;
mod ink;
mod levels;
mod paper;
mod transparency;

use std::fmt::Display;
use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

pub use ink::Ink;

use crate::grid::Grid;

/// Enough of a file's start to tell its format.
pub const SIGNATURE_BYTES: u64 = 16;

/// What kind of picture a file is, going by its first bytes.
pub fn format(start: &[u8]) -> Result<ImageFormat> {
    match image::guess_format(start) {
        _ if start.is_empty() => bail!("the file is empty; save the picture again"),
        Ok(format) if format.reading_enabled() => Ok(format),
        _ => bail!("it is not a PNG, JPEG, WebP, BMP or GIF picture; save it as one of those"),
    }
}

/// One cell for each pixel, upright as a viewer shows it.
pub fn walls(bytes: &[u8], ink: Ink) -> Result<Grid> {
    Ok(ink.walls(&decode(bytes, format(bytes)?)?))
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if [width, height].iter().any(|&side| side as usize > Grid::MAX_SIDE) {
        bail!(
            "it is {width}x{height} pixels, and the limit is {0}x{0}; scale it down",
            Grid::MAX_SIDE
        );
    }
    if width == 0 || height == 0 {
        bail!("it has no pixels; save the picture again");
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = match format {
        ImageFormat::Jpeg => whole_jpeg(bytes, width, height)?,
        _ => DynamicImage::from_decoder(decoder).map_err(unreadable)?,
    };
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// `image` would paint the missing part of a JPEG grey, and say nothing.
fn whole_jpeg(bytes: &[u8], width: u32, height: u32) -> Result<DynamicImage> {
    let strict = |is_strict| DecoderOptions::default().set_strict_mode(is_strict);
    // Stray bytes between the headers do no harm, so only the pixels are read strictly.
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), strict(false));
    decoder.decode_headers().map_err(damaged)?;
    decoder.set_options(strict(true));
    let picture = RgbImage::from_raw(width, height, decoder.decode().map_err(damaged)?);
    Ok(picture.context("its pixels do not fill it; save it as a PNG")?.into())
}

fn unreadable(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Limits(_) => {
            let (cause, side) = (one_line(error), Grid::MAX_SIDE);
            anyhow!("it is too large ({cause}); the limit is {side}x{side} pixels")
        }
        ImageError::Unsupported(_) => anyhow!("{}; save it as a PNG", one_line(error)),
        _ => damaged(error),
    }
}

fn damaged(cause: impl Display) -> anyhow::Error {
    anyhow!("it is damaged or cut short ({}); save or copy it again", one_line(cause))
}

fn one_line(text: impl Display) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
