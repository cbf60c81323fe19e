//! What a column of type says and how it is dressed, and how its lines wrap.

use glam::Vec2;

use super::{LEADING, SMALLEST, TAB_PADDING};
use crate::colour::Colour;
use crate::draw::font::{Face, glyph};

/// Numbered as the squares of a three by three grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Centre = 4,
    BottomLeft = 6,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// 0, one half or 1 along each axis.
    pub(super) fn share(self) -> Vec2 {
        Vec2::new(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}

/// A paragraph, a meter or a gap.
#[derive(Clone, Debug)]
pub struct Line {
    pub(super) content: Content,
    pub(super) size: f32,
    pub(super) colour: Colour,
    pub(super) opacity: f32,
    /// Extra space after each letter, in ems.
    pub(super) tracking: f32,
    /// The share of the letters, or of a meter, that shows.
    pub(super) shown: f32,
    /// The colour of a tab behind each row.
    pub(super) tab: Option<Colour>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Text(String, Face),
    Meter { width: f32 },
}

impl Line {
    fn new(content: Content, size: f32) -> Self {
        Self {
            content,
            size,
            colour: Colour::hex(0xf4f1ea),
            opacity: 1.0,
            tracking: 0.0,
            shown: 1.0,
            tab: None,
        }
    }

    /// The display face, with an em of `size` picture heights.
    pub fn display(text: impl Into<String>, size: f32) -> Self {
        let line = Self::new(Content::Text(text.into(), Face::Display), size.max(SMALLEST));
        Self { tracking: if size > 0.045 { -0.025 } else { -0.005 }, ..line }
    }

    pub fn mono(text: impl Into<String>) -> Self {
        Self::new(Content::Text(text.into(), Face::Mono), SMALLEST)
    }

    /// Small spaced capitals, to stand above a headline.
    pub fn label(text: &str) -> Self {
        Self { tracking: 0.12, ..Self::mono(text.to_uppercase()) }
    }

    /// Any face, with an em of `size` picture heights and `tracking` ems after each letter.
    pub fn set_in(face: Face, text: impl Into<String>, size: f32, tracking: f32) -> Self {
        Self { tracking, ..Self::new(Content::Text(text.into(), face), size.max(SMALLEST)) }
    }

    /// A thin bar, filled to `level` from 0 to 1.
    pub fn meter(level: f32, width: f32) -> Self {
        Self::new(Content::Meter { width }, 0.018).typed(level)
    }

    pub fn gap(height: f32) -> Self {
        Self::new(Content::Meter { width: 0.0 }, height / LEADING)
    }

    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets it on a tab, where small type reads over any picture.
    pub fn on_tab(self, colour: Colour) -> Self {
        Self { tab: Some(colour), ..self }
    }

    pub(super) fn padding(&self) -> f32 {
        if self.tab.is_some() { TAB_PADDING } else { 0.0 }
    }

    /// Lets the letters rise into place one by one as `shown` goes from 0 to 1.
    pub fn typed(self, shown: f32) -> Self {
        Self { shown: shown.clamp(0.0, 1.0), ..self }
    }

    pub(super) fn width_of(&self, text: &str, face: Face) -> f32 {
        text.chars().map(|letter| glyph(face, letter).advance + self.tracking).sum::<f32>()
            * self.size
            + 2.0 * self.padding()
    }

    /// The rows at the narrowest limit that needs no more of them, so that no word is left alone.
    pub(super) fn even_rows(&self, limit: f32) -> Vec<(&str, f32)> {
        let rows = self.rows(limit);
        let Content::Text(text, face @ (Face::Display | Face::Roman | Face::Italic)) =
            &self.content
        else {
            return rows;
        };
        let longest_word =
            text.split(' ').map(|word| self.width_of(word, *face)).fold(0.0, f32::max);
        let limits = [0.6, 0.7, 0.8, 0.9].map(|share| share * limit).into_iter();
        let narrower = limits.filter(|&limit| rows.len() > 1 && limit >= longest_word);
        narrower.map(|limit| self.rows(limit)).find(|even| even.len() == rows.len()).unwrap_or(rows)
    }

    /// Each row's text and width. It breaks at spaces, and inside a word only when it must.
    pub(super) fn rows(&self, limit: f32) -> Vec<(&str, f32)> {
        let (mut rest, face) = match &self.content {
            Content::Text(text, face) => (text.as_str(), *face),
            Content::Meter { width } => return vec![("", width.min(limit))],
        };
        let mut rows = Vec::new();
        while self.width_of(rest, face) > limit && rest.chars().nth(1).is_some() {
            let ends = rest.char_indices().skip(1).map(|(end, _)| end);
            let fitting: Vec<usize> = ends
                .clone()
                .take_while(|&end| self.width_of(&rest[..end], face) <= limit)
                .collect();
            let at_space = fitting.iter().rfind(|&&end| rest[end..].starts_with(' '));
            let end = at_space.or(fitting.last()).copied().or(ends.min()).unwrap_or(rest.len());
            rows.push((&rest[..end], self.width_of(&rest[..end], face)));
            rest = rest[end..].trim_start();
        }
        rows.push((rest, self.width_of(rest, face)));
        rows
    }
}

/// Lines that appear together at one anchor.
#[derive(Clone, Debug)]
pub struct Column {
    pub(super) anchor: Anchor,
    pub(super) lines: Vec<Line>,
    pub(super) opacity: f32,
    pub(super) max_width: f32,
    pub(super) card: Option<Colour>,
    /// The colour of the soft patch behind bare type, and how dense it is.
    pub(super) shade: (Colour, f32),
    /// What takes the place of that.
    pub(super) scrap: Option<(Scrap, Colour)>,
}

/// A ragged shape behind a column. The overlay shader knows these by number.
#[derive(Clone, Copy, Debug)]
pub enum Scrap {
    /// Paper, which runs off the nearest side of the picture.
    Torn = -2,
    Blot = -3,
}

impl Column {
    pub fn new(anchor: Anchor, lines: impl IntoIterator<Item = Line>) -> Self {
        Self {
            anchor,
            lines: lines.into_iter().collect(),
            opacity: 1.0,
            max_width: 1.5,
            card: None,
            shade: (Colour::hex(0x0a0a24), 0.66),
            scrap: None,
        }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn max_width(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    /// Dark type wants a pale patch behind it. `density` runs from 0 to 1.
    pub fn shaded(self, colour: Colour, density: f32) -> Self {
        Self { shade: (colour, density), ..self }
    }

    pub fn on_scrap(self, scrap: Scrap, colour: Colour) -> Self {
        Self { scrap: Some((scrap, colour)), ..self }
    }

    /// Sets it on a rounded card, with its lines flush left.
    pub fn on_card(self, colour: Colour) -> Self {
        Self { card: Some(colour), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_headline_leaves_no_word_alone_and_breaks_none() {
        let rows = |text: &str, limit: f32| {
            let line = Line::display(text, 0.058);
            line.even_rows(limit).iter().map(|row| row.0.to_owned()).collect::<Vec<_>>()
        };
        let long = "Ten million triangles that will never reach the ocean.";
        assert_eq!(rows(long, 1.38), ["Ten million triangles that will", "never reach the ocean."]);
        assert_eq!(rows("Understated villa", 0.4), ["Understated", "villa"]);
    }
}
