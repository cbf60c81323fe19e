//! Reads a picture as a grid of walls: dark is wall, and transparent is paper.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage, Rgba};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::grid::Grid;

/// Room for the largest picture with 16-bit colour and transparency, not compressed at all.
const MAX_MEGABYTES: u64 = 600;
const WHITE: u32 = u16::MAX as u32;

/// What counts as a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    /// The lines are light, on a dark ground.
    pub invert: bool,
    /// The lightness from which a pixel is light; found from the picture if there is none.
    pub threshold: Option<u8>,
}

/// One cell for each pixel, upright as a viewer shows it.
pub fn read(path: &Path, ink: Ink) -> Result<Grid> {
    let grid = load(path).and_then(|(bytes, format)| decode(&bytes, format, ink));
    grid.with_context(|| format!("cannot read the plan {}", path.display()))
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
        _ => bail!("it is not a PNG, JPEG, BMP or GIF picture; save it as one of those"),
    };
    // A pipe does not know its length, so the limit is checked before reading and after.
    let limit = MAX_MEGABYTES * 1_000_000;
    if file.metadata()?.len() > limit || file.take(limit).read_to_end(&mut bytes)? as u64 == limit {
        bail!("the file is larger than the limit of {MAX_MEGABYTES} MB; scale the picture down");
    }
    Ok((bytes, format))
}

fn decode(bytes: &[u8], format: ImageFormat, ink: Ink) -> Result<Grid> {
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

    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let levels = lightness(picture, if ink.invert { 0 } else { WHITE });
    let threshold = ink.threshold.map_or_else(|| otsu(&levels), |level| u16::from(level) * 257);
    Ok(Grid::from_fn(width, height, |x, y| (levels[y * width + x] < threshold) != ink.invert))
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

/// Each pixel's lightness, as it lies on paper of the given lightness.
fn lightness(picture: DynamicImage, paper: u32) -> Vec<u16> {
    let level = |pixel: &Rgba<u16>| {
        let [red, green, blue, alpha] = pixel.0.map(u32::from);
        let grey = (77 * red + 150 * green + 29 * blue) / 256;
        ((grey * alpha + paper * (WHITE - alpha)) / WHITE) as u16
    };
    let mut levels = Vec::new();
    // A row at a time, since the largest picture would take half a gigabyte in this form.
    for y in 0..picture.height() {
        levels.extend(picture.crop_imm(0, y, picture.width(), 1).into_rgba16().pixels().map(level));
    }
    levels
}

/// Otsu's threshold: the first light level of the split that sets dark and light farthest apart.
/// A picture of one shade is split at mid-grey.
///
/// `imageproc` has this for 8 bits only, and its sums overflow from 17 million white pixels.
fn otsu(levels: &[u16]) -> u16 {
    let mut counts = vec![0u32; 1 << 16];
    levels.iter().for_each(|&level| counts[usize::from(level)] += 1);
    let shades = || {
        (0..=u16::MAX)
            .zip(&counts)
            .filter(|(_, count)| **count > 0)
            .map(|(level, &count)| (level, f64::from(count)))
    };
    let (all, all_sum) = shades().fold((0.0, 0.0), |(all, sum), (level, count)| {
        (all + count, sum + f64::from(level) * count)
    });
    let (mut dark, mut dark_sum, mut best) = (0.0, 0.0, (0.0, 1 << 15));
    for (level, count) in shades() {
        if dark > 0.0 {
            let gap: f64 = (all_sum - dark_sum) / (all - dark) - dark_sum / dark;
            let variance = dark * (all - dark) * gap * gap;
            if variance > best.0 {
                best = (variance, level);
            }
        }
        dark += count;
        dark_sum += f64::from(level) * count;
    }
    best.1
}
