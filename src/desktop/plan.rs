//! Reads a picture as a grid of walls.

mod grain;
mod ink;
mod levels;
mod paper;
mod transparency;

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

pub use ink::Ink;

use crate::grid::Grid;

/// Room for the largest picture with 16-bit colour and transparency, not compressed at all.
const MAX_MEGABYTES: u64 = 600;

/// One cell for each pixel, upright as a viewer shows it.
pub fn read(path: &Path, ink: Ink) -> Result<Grid> {
    let picture = load(path).and_then(|(bytes, format)| decode(&bytes, format));
    Ok(ink.walls(&picture.with_context(|| format!("cannot read the plan {}", path.display()))?))
}

fn load(path: &Path) -> Result<(Vec<u8>, ImageFormat)> {
    if path.is_dir() {
        bail!("it is a folder; name a picture in it");
    }
    let file = File::open(path).map_err(|error| anyhow!("{error}; check the path"))?;
    let mut bytes = Vec::new();
    (&file).take(16).read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        bail!("the file is empty; save the picture again");
    }
    let format = match image::guess_format(&bytes) {
        Ok(format) if format.reading_enabled() => format,
        _ => bail!("it is not a PNG, JPEG, WebP, BMP or GIF picture; save it as one of those"),
    };
    // A pipe does not know its length, so the limit is checked before reading and after.
    let limit = MAX_MEGABYTES * 1_000_000;
    if file.metadata()?.len() > limit || file.take(limit).read_to_end(&mut bytes)? as u64 == limit {
        bail!("the file is larger than the limit of {MAX_MEGABYTES} MB; scale the picture down");
    }
    Ok((bytes, format))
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
