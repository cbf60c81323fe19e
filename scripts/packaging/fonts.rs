//! Cuts a font down to the glyphs that the demo could show. This is part of `build.rs`.

use std::error::Error;

use allsorts::Font;
use allsorts::binary::read::ReadScope;
use allsorts::font::MatchingPresentation;
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile, subset};

const PUNCTUATION: &str = "‘’“”–—…€™←↑→↓−★";
/// A font's first glyph, which stands for any that it lacks.
const MISSING: u16 = 0;

/// Keeps Latin-1, Latin Extended-A and common punctuation.
pub fn latin_only(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut font = Font::new(ReadScope::new(bytes).read::<FontData>()?.table_provider(0)?)?;
    let characters = (' '..='~').chain('¡'..='ſ').chain(PUNCTUATION.chars());
    let glyph = |letter| font.lookup_glyph_index(letter, MatchingPresentation::NotRequired, None).0;
    let mut glyphs: Vec<u16> = characters.map(glyph).chain([MISSING]).collect();
    glyphs.sort_unstable();
    glyphs.dedup();
    Ok(subset(&font.font_table_provider, &glyphs, &SubsetProfile::Minimal, CmapTarget::Unicode)?)
}
