//! Turns the mouse's raw events into drags and whole notches of the wheel.

use glam::Vec2;
use miniquad::MouseButton;

use crate::app::Gesture;

/// What miniquad reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

#[derive(Default)]
pub struct Mouse {
    /// The button that is held, and where the pointer last was.
    held: Option<(MouseButton, Vec2)>,
    /// A touchpad sends parts of a notch.
    turned: f32,
}

impl Mouse {
    pub fn press(&mut self, button: MouseButton, at: Vec2) {
        self.held = Some((button, at));
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    pub fn moved(&mut self, to: Vec2, picture_height: f32) -> Option<Gesture> {
        let (button, from) = self.held.as_mut()?;
        let drag = (to - std::mem::replace(from, to)) / picture_height.max(1.0);
        Some(match button {
            MouseButton::Left => Gesture::LeftDrag(drag),
            _ => Gesture::RightDrag(drag),
        })
    }

    pub fn scrolled(&mut self, amount: f32) -> Option<Gesture> {
        self.turned += amount / NOTCH;
        let notches = self.turned.trunc();
        self.turned -= notches;
        (notches != 0.0).then_some(Gesture::Wheel(notches as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_a_notch_add_up() {
        let mut mouse = Mouse::default();
        let gestures = [(); 3].map(|()| mouse.scrolled(-0.4 * NOTCH));
        assert_eq!(gestures, [None, None, Some(Gesture::Wheel(-1))]);
    }
}
