//! The patch of lawn where gags play that have no place on the house, and the leads' stock gestures.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use crate::take::record::Focus;
use crate::take::studio::{LEFT, RIGHT, Studio, open, point};

pub type Act = Box<dyn Fn(&mut Studio)>;

const MIDDLE: Vec3 = Vec3::new(-1.6, 3.1, 7.8);
pub const ROOTS: [Vec3; 2] = [Vec3::new(-7.4, 0.0, 7.2), Vec3::new(3.9, 0.0, 6.8)];

pub fn stage() -> Focus {
    Focus::on(MIDDLE, 3.4)
}

pub fn on_stage(across: f32, up: f32) -> Vec3 {
    MIDDLE + Vec3::new(across, up, 0.0)
}

/// A block that shows the audience its face, turned about the upright by some radians.
pub fn face_on(turn: f32) -> Quat {
    Quat::from_rotation_y(turn) * Quat::from_rotation_x(FRAC_PI_2)
}

/// Both spring back from a point, with their fingers spread.
pub fn wince(s: &mut Studio, from: Vec3) {
    for (lead, side) in [(LEFT, -1.0), (RIGHT, 1.0)] {
        s.act(
            lead,
            open(from + Vec3::new(4.0 * side, 0.6, 0.6), Vec3::new(0.35 * side, 1.0, 0.0)),
            0.05,
        );
        s.wag(lead, Vec3::X * 0.07, 11.0, 0.2);
    }
}

/// Each jabs a finger at the other, across a point.
pub fn blame(s: &mut Studio, across: Vec3, apart: f32) {
    for (lead, side) in [(LEFT, -1.0), (RIGHT, 1.0)] {
        s.act(lead, point(across + Vec3::X * apart * side, Vec3::X * -side), 0.07);
        s.wag(lead, Vec3::X * 0.3 * side, 4.0, 0.4);
    }
}
