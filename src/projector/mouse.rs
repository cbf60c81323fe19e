//! Turns the mouse's raw events into clicks, drags and whole notches of the wheel.

use glam::Vec2;

use crate::app::Gesture;

/// A hand that clicks moves the pointer by less than this share of the picture's height.
const UNSTEADINESS: f32 = 0.008;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Left,
    Other,
}

#[derive(Default)]
pub struct Mouse {
    /// The button that is held, and where its drag has got to.
    held: Option<(Button, Vec2)>,
    is_dragging: bool,
    /// A touchpad sends parts of a notch.
    turned: f32,
}

impl Mouse {
    pub fn press(&mut self, button: Button, at: Vec2) {
        (self.held, self.is_dragging) = (Some((button, at)), false);
    }

    pub fn release(&mut self, at: Vec2) -> Option<Gesture> {
        self.held.take().filter(|(button, _)| *button == Button::Left)?;
        Some(if self.is_dragging { Gesture::Drop(at) } else { Gesture::Click(at) })
    }

    pub fn moved(&mut self, to: Vec2) -> Option<Gesture> {
        let (button, from) = self.held.as_mut()?;
        self.is_dragging |= from.distance(to) > UNSTEADINESS;
        let drag = self.is_dragging.then(|| to - std::mem::replace(from, to))?;
        Some(match button {
            Button::Left => Gesture::LeftDrag(drag),
            Button::Other => Gesture::RightDrag(drag),
        })
    }

    pub fn scrolled(&mut self, notches: f32) -> Option<Gesture> {
        self.turned += notches;
        let notches = self.turned.trunc();
        self.turned -= notches;
        (notches != 0.0).then_some(Gesture::Wheel(notches as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsteady_click_is_a_click_and_a_drag_is_none() {
        let mut mouse = Mouse::default();
        for (to, is_click) in [(Vec2::splat(0.003), true), (Vec2::splat(0.1), false)] {
            mouse.press(Button::Left, Vec2::ZERO);
            assert_eq!(mouse.moved(to).is_none(), is_click);
            assert_eq!(mouse.release(to) == Some(Gesture::Click(to)), is_click);
        }
    }

    #[test]
    fn parts_of_a_notch_add_up() {
        let mut mouse = Mouse::default();
        let gestures = [(); 3].map(|()| mouse.scrolled(-0.4));
        assert_eq!(gestures, [None, None, Some(Gesture::Wheel(-1))]);
    }
}
