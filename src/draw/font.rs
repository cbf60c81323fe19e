//! The typefaces, as one atlas of distance fields: crisp at any size.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use fontdue::{Font, FontSettings};
use glam::{Vec2, Vec3, Vec4};

use super::Texture;
use crate::colour::Colour;
use crate::mesh::{Finish, Mesh, Surface, Vertex};

/// Texels in an em.
const EM: f32 = 72.0;
/// How far from a glyph's edge the field reaches, in texels.
const REACH: usize = 8;
const ATLAS_SIZE: (usize, usize) = (2048, 2816);
const PUNCTUATION: &str = "‘’“”–—…€™←↑→↓−";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Display,
    Mono,
    /// With serifs.
    Roman,
    Italic,
}

impl Face {
    const ALL: [Self; 4] = [Self::Display, Self::Mono, Self::Roman, Self::Italic];

    /// The glyphs that `build.rs` kept, with curves fine enough for an em of this many pixels.
    pub fn outlines(self, em: f32) -> Font {
        let bytes: &[u8] = match self {
            Self::Display => include_bytes!(concat!(env!("OUT_DIR"), "/display.otf")),
            Self::Mono => include_bytes!(concat!(env!("OUT_DIR"), "/mono.ttf")),
            Self::Roman => include_bytes!(concat!(env!("OUT_DIR"), "/roman.otf")),
            Self::Italic => include_bytes!(concat!(env!("OUT_DIR"), "/italic.otf")),
        };
        Font::from_bytes(bytes, FontSettings { scale: em, ..FontSettings::default() })
            .expect("the embedded fonts are valid")
    }
}

/// Lengths are in ems, from the pen, with y up.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub min: Vec2,
    pub max: Vec2,
    /// The places of `min` and `max` in the atlas.
    pub uv: (Vec2, Vec2),
    pub advance: f32,
}

struct Typefaces {
    glyphs: HashMap<(Face, char), Glyph>,
    atlas: Arc<Texture>,
}

static TYPEFACES: LazyLock<Typefaces> = LazyLock::new(Typefaces::rasterise);

/// Red holds the distance to a glyph's edge: one half on it, and more inside.
pub fn atlas() -> &'static Arc<Texture> {
    &TYPEFACES.atlas
}

/// Whether a character can be in text from outside, which is set in the display face or in italic.
pub fn can_be_set(character: char) -> bool {
    characters(Face::Italic).any(|known| known == character)
}

/// What is not in the atlas shows as a question mark.
pub fn glyph(face: Face, character: char) -> &'static Glyph {
    let glyphs = &TYPEFACES.glyphs;
    glyphs.get(&(face, character)).unwrap_or_else(|| &glyphs[&(face, '?')])
}

/// A line of text for a sign: centred on the origin, facing +z, with an em of `size` metres,
/// or smaller if it would be wider than `max_width`.
pub fn lettering(text: &str, face: Face, size: f32, max_width: f32, colour: Colour) -> Mesh {
    let width: f32 = text.chars().map(|character| glyph(face, character).advance).sum();
    let size = size.min(max_width / width);
    let mut pen = Vec2::new(-width / 2.0, -0.36);
    let mut mesh = Mesh::default();
    for glyph in text.chars().map(|character| glyph(face, character)) {
        let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
            let position = (pen + glyph.min + (glyph.max - glyph.min) * corner) * size;
            let uv = glyph.uv.0 + (glyph.uv.1 - glyph.uv.0) * corner;
            let vertex =
                Vertex::new(position.extend(0.0), Vec3::Z, Finish(colour, Surface::Lettering));
            mesh.vertex(vertex.with_data(Vec4::new(uv.x, uv.y, 0.0, 0.0)))
        });
        mesh.quad(a, b, c, d);
        pen.x += glyph.advance;
    }
    mesh
}

/// Latin-1 and common punctuation; and Latin Extended-A in the faces that names are set in.
fn characters(face: Face) -> impl Iterator<Item = char> {
    const SOFT_HYPHEN: char = '\u{ad}';
    let last = if matches!(face, Face::Display | Face::Italic) { 'ž' } else { 'ÿ' };
    let letters = (' '..='~').chain('¡'..=last).filter(|it| ![SOFT_HYPHEN, 'ŉ'].contains(it));
    letters.chain(PUNCTUATION.chars()).chain((face == Face::Display).then_some('★'))
}

impl Typefaces {
    fn rasterise() -> Self {
        let (atlas_width, atlas_height) = ATLAS_SIZE;
        let mut rgba = vec![0; atlas_width * atlas_height * 4];
        let mut glyphs = HashMap::new();
        let (mut left, mut top, mut shelf) = (0, 0, 0);
        for face in Face::ALL {
            let font = face.outlines(EM);
            for character in characters(face) {
                let (metrics, coverage) = font.rasterize(character, EM);
                let (width, height) = (metrics.width + 2 * REACH, metrics.height + 2 * REACH);
                if left + width > atlas_width {
                    (left, top, shelf) = (0, top + shelf, 0);
                }
                let field = distance_field(&coverage, metrics.width, metrics.height);
                for (index, value) in field.into_iter().enumerate() {
                    rgba[((top + index / width) * atlas_width + left + index % width) * 4] = value;
                }
                let uv = |x: usize, y: usize| {
                    Vec2::new(x as f32 / atlas_width as f32, y as f32 / atlas_height as f32)
                };
                let min = (Vec2::new(metrics.xmin as f32, metrics.ymin as f32) - REACH as f32) / EM;
                let glyph = Glyph {
                    min,
                    max: min + Vec2::new(width as f32, height as f32) / EM,
                    uv: (uv(left, top + height), uv(left + width, top)),
                    advance: metrics.advance_width / EM,
                };
                glyphs.insert((face, character), glyph);
                (left, shelf) = (left + width, shelf.max(height));
            }
        }
        let atlas = Texture { width: atlas_width as u32, height: atlas_height as u32, rgba };
        Self { glyphs, atlas: Arc::new(atlas) }
    }
}

/// A glyph's distance field, with a border of `REACH` all round.
///
/// A texel on the edge is as far from it as its coverage is from one half. Two sweeps then carry
/// those distances outwards and inwards.
fn distance_field(coverage: &[u8], glyph_width: usize, glyph_height: usize) -> Vec<u8> {
    let (width, height) = (glyph_width + 2 * REACH, glyph_height + 2 * REACH);
    let mut cover = vec![0.0; width * height];
    for (index, &value) in coverage.iter().enumerate() {
        cover[(index / glyph_width + REACH) * width + index % glyph_width + REACH] =
            f32::from(value) / 255.0;
    }
    let distance_to = |ink: &dyn Fn(f32) -> f32| {
        let start = |&cover: &f32| if ink(cover) > 0.0 { 0.5 - ink(cover) } else { f32::MAX };
        let mut distances: Vec<f32> = cover.iter().map(start).collect();
        let steps = [(1, 1.0), (width, 1.0), (width - 1, 1.41), (width + 1, 1.41)];
        for _ in 0..2 {
            for index in width + 1..distances.len() {
                for (back, length) in steps {
                    distances[index] = distances[index].min(distances[index - back] + length);
                }
            }
            distances.reverse();
        }
        distances
    };
    let (outside, inside) = (distance_to(&|cover| cover), distance_to(&|cover| 1.0 - cover));
    let signed = |index: usize| if cover[index] < 0.5 { -outside[index] } else { inside[index] };
    (0..cover.len())
        .map(|index| (127.5 + 127.5 * signed(index) / REACH as f32).round() as u8)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cut_down_fonts_have_all_of_the_atlas_and_european_names() {
        for face in Face::ALL {
            let font = face.outlines(EM);
            let is_blank = |&character: &char| {
                !font.has_glyph(character) || font.metrics(character, EM).width == 0
            };
            let blank = characters(face).skip(1).filter(is_blank);
            assert_eq!(String::from_iter(blank), "", "{face:?}");
        }
    }
}
