//! What somebody can do with keys and a mouse, whatever the platform calls it.

use glam::Vec2;

/// A key by what is printed on it. Esc and F are the window's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In lower case, whatever the layout, Shift and Caps Lock.
    Letter(char),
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

/// Drags are in picture heights, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    LeftDrag(Vec2),
    /// With the right or the middle button.
    RightDrag(Vec2),
    /// Notches away from the user.
    Wheel(i32),
}
