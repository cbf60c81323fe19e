//! Reads a picture as a grid of walls: dark is wall, and transparent is paper.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use image::{
    ColorType, DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader,
};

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
    // The decoder would paint the missing part grey, and say nothing.
    if format == ImageFormat::Jpeg && !reaches_its_end(bytes) {
        bail!("it is damaged or cut short (the JPEG has no end); save or copy it again");
    }
    let (orientation, colour) = (decoder.orientation().map_err(unreadable)?, decoder.color_type());
    let mut pixels = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut pixels).map_err(unreadable)?;

    let cells = match colour {
        ColorType::L8 => walls::<1, 1>(&pixels, ink),
        ColorType::La8 => walls::<2, 1>(&pixels, ink),
        ColorType::Rgb8 => walls::<3, 1>(&pixels, ink),
        ColorType::Rgba8 => walls::<4, 1>(&pixels, ink),
        ColorType::L16 => walls::<1, 2>(&pixels, ink),
        ColorType::La16 => walls::<2, 2>(&pixels, ink),
        ColorType::Rgb16 => walls::<3, 2>(&pixels, ink),
        ColorType::Rgba16 => walls::<4, 2>(&pixels, ink),
        other => bail!("its pixels are {other:?}; save it with 8 or 16 bits a channel"),
    };
    drop(pixels);
    let cells = GrayImage::from_raw(width, height, cells).context("its pixels do not fill it")?;
    let mut upright = DynamicImage::from(cells);
    upright.apply_orientation(orientation);
    let (width, height) = (upright.width() as usize, upright.height() as usize);
    let cells = upright.as_bytes();
    Ok(Grid::from_fn(width, height, |x, y| cells[y * width + x] != 0))
}

fn unreadable(error: ImageError) -> anyhow::Error {
    let cause = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    match error {
        ImageError::Limits(_) => {
            anyhow!("it is too large ({cause}); the limit is {0}x{0} pixels", Grid::MAX_SIDE)
        }
        ImageError::Unsupported(_) => anyhow!("{cause}; save it as a PNG"),
        _ => anyhow!("it is damaged or cut short ({cause}); save or copy it again"),
    }
}

/// 1 for each pixel that is ink, for pixels of some channels of some bytes each.
fn walls<const CHANNELS: usize, const BYTES: usize>(pixels: &[u8], ink: Ink) -> Vec<u8> {
    let paper = if ink.invert { 0 } else { WHITE };
    let lightness = |pixel: &[u8]| {
        // An 8-bit channel is read twice over, which stretches it to 16 bits.
        let channel = |n: usize| {
            u32::from(u16::from_ne_bytes([pixel[n * BYTES], pixel[n * BYTES + BYTES - 1]]))
        };
        let grey = match CHANNELS {
            1 | 2 => channel(0),
            _ => (77 * channel(0) + 150 * channel(1) + 29 * channel(2)) / 256,
        };
        let alpha = if CHANNELS.is_multiple_of(2) { channel(CHANNELS - 1) } else { WHITE };
        ((grey * alpha + paper * (WHITE - alpha)) / WHITE) as usize
    };
    let levels = || pixels.chunks_exact(CHANNELS * BYTES).map(lightness);
    let threshold = ink.threshold.map_or_else(|| otsu(levels()), |level| usize::from(level) * 257);
    levels().map(|level| u8::from((level < threshold) != ink.invert)).collect()
}

/// Otsu's threshold: the first light level of the split that sets dark and light farthest apart.
/// A picture of one shade is split at mid-grey.
fn otsu(levels: impl Iterator<Item = usize>) -> usize {
    let mut counts = vec![0u32; 1 << 16];
    levels.for_each(|level| counts[level] += 1);
    let shades = || {
        (0..)
            .zip(&counts)
            .filter(|(_, count)| **count > 0)
            .map(|(level, &count)| (level, f64::from(count)))
    };
    let (all, all_sum) = shades()
        .fold((0.0, 0.0), |(all, sum), (level, count)| (all + count, sum + level as f64 * count));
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
        dark_sum += level as f64 * count;
    }
    best.1
}

/// Whether a JPEG has its end marker. Segments are skipped whole, as a thumbnail has an end too.
fn reaches_its_end(mut jpeg: &[u8]) -> bool {
    loop {
        let skip = match *jpeg {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        jpeg = jpeg.get(skip..).unwrap_or_default();
    }
}
