//! Part of `build.rs`: gives the Windows executable its icon, manifest and version.

#[path = "../../src/desktop/icon.rs"]
mod icon;

use std::path::Path;
use std::{fs, io};

const MANIFEST: &str = "scripts/packaging/hausgeist.manifest";
const ICON_SIDES: [usize; 6] = [16, 24, 32, 48, 64, 128];

pub fn embed(out: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={MANIFEST}");
    let icon_path = out.join("hausgeist.ico");
    fs::write(&icon_path, ico())?;
    winresource::WindowsResource::new()
        .set_icon(&icon_path.to_string_lossy())
        .set_manifest_file(MANIFEST)
        .set("ProductName", "Hausgeist")
        .set("FileDescription", "Hausgeist")
        .compile()
}

/// An ICO file: a directory, then a bitmap for each size.
fn ico() -> Vec<u8> {
    let mut directory = vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0];
    let mut bitmaps = Vec::new();
    for side in ICON_SIDES {
        let (bitmap, offset) = (bitmap(side), 6 + 16 * ICON_SIDES.len() + bitmaps.len());
        directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        directory.extend([bitmap.len(), offset].into_iter().flat_map(|n| (n as u32).to_le_bytes()));
        bitmaps.extend(bitmap);
    }
    [directory, bitmaps].concat()
}

/// A header, BGRA rows from the bottom up, and a one-bit mask that the alpha makes needless.
fn bitmap(side: usize) -> Vec<u8> {
    let one_plane_of_32_bits = 1 | 32 << 16;
    let header = [40, side as u32, 2 * side as u32, one_plane_of_32_bits, 0, 0, 0, 0, 0, 0];
    let rgba = icon::icon(side);
    let pixels = rgba.rchunks(4 * side).flat_map(|row| row.chunks(4));
    let bytes = header.into_iter().flat_map(u32::to_le_bytes);
    let bytes = bytes.chain(pixels.flat_map(|pixel| [pixel[2], pixel[1], pixel[0], pixel[3]]));
    bytes.chain(vec![0; side.div_ceil(32) * 4 * side]).collect()
}
