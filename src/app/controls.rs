//! What somebody can do with keys and a mouse, whatever the platform calls it.

use glam::Vec2;

use crate::draw::{Area, Overlay};

/// A key by what is printed on it. F is the window's own, and so is Esc unless a card is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In lower case, whatever the layout, Shift and Caps Lock.
    Letter(char),
    Space,
    Escape,
    F1,
    Delete,
    Enter,
    Backspace,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Key(Key),
    Character(char),
}

impl Key {
    pub fn typed(character: char) -> Option<Self> {
        match character.to_ascii_lowercase() {
            ' ' => Some(Self::Space),
            letter @ 'a'..='z' => Some(Self::Letter(letter)),
            _ => None,
        }
    }
}

impl Press {
    /// What a cap on a bar stands for.
    pub fn labelled(label: &str) -> Option<Self> {
        let key = match label {
            "←" => Key::Left,
            "→" => Key::Right,
            "↑" => Key::Up,
            "↓" => Key::Down,
            "Home" => Key::Home,
            "End" => Key::End,
            "PgUp" => Key::PageUp,
            "PgDn" => Key::PageDown,
            "Enter" => Key::Enter,
            "Del" => Key::Delete,
            "Esc" => Key::Escape,
            "Space" => return Some(Self::Character(' ')),
            "−" => return Some(Self::Character('-')),
            _ => return label.to_lowercase().parse().ok().map(Self::Character),
        };
        Some(Self::Key(key))
    }
}

/// What the last frame offered to the pointer.
#[derive(Default)]
pub struct Buttons {
    buttons: Vec<(Area, String)>,
    cards: Vec<(Vec2, Vec2)>,
}

impl Buttons {
    pub fn of(overlay: &Overlay) -> Self {
        Self { buttons: overlay.buttons.clone(), cards: overlay.boxes.clone() }
    }

    pub fn at(&self, point: Vec2) -> Option<(Area, &str)> {
        let found = self.buttons.iter().rfind(|(area, _)| area.contains(point));
        found.map(|(area, label)| (*area, label.as_str()))
    }

    /// Whether a card or a bar hides the picture there.
    pub fn cover(&self, point: Vec2) -> bool {
        self.cards.iter().any(|&(min, max)| Area { min, max }.contains(point))
    }
}

/// Places and drags are in picture heights, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The pointer has moved there.
    Point(Vec2),
    Click(Vec2),
    /// A drag with the left button has ended there.
    Drop(Vec2),
    LeftDrag(Vec2),
    /// With the right or the middle button.
    RightDrag(Vec2),
    /// Notches away from the user.
    Wheel(i32),
}
