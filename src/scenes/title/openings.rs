//! The ways in which the letters come to their places in the word.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, FloatExt, Quat, Vec3};

use crate::curve::{decay, ease_out, ramp, smooth};
use crate::seed::Stream;

#[derive(Clone, Copy)]
pub enum Opening {
    /// They tumble out of the dark.
    Drift,
    /// They screw up out of the floor.
    Rise,
    /// They hang in the air, and are dropped as the blocks will be.
    Drop,
    /// They lie on their backs, and stand up in turn.
    Dominoes,
    /// They ride round in a ring, and step off.
    Carousel,
    /// They are in their places all along, for a world that makes them there.
    Still,
}

/// One letter's part in an opening.
pub struct Entrance {
    pub home: Vec3,
    /// Its place in the word, as a share of it.
    share: f32,
    /// Where it waits, from its home, and how it is turned there.
    away: Vec3,
    tumble: Vec3,
}

impl Opening {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "drift" => Self::Drift,
            "rise" => Self::Rise,
            "drop" => Self::Drop,
            "dominoes" => Self::Dominoes,
            "carousel" => Self::Carousel,
            "still" => Self::Still,
            _ => return None,
        })
    }

    /// Where a letter is `age` seconds after it locks; before that, `age` is less than 0.
    pub fn pose(self, letter: &Entrance, age: f32, now: f32) -> Affine3A {
        let (position, rotation) = match self {
            Self::Drift => letter.drifting(age),
            Self::Rise => letter.rising(age),
            Self::Drop => letter.dropping(age),
            Self::Dominoes => letter.standing_up(age),
            Self::Carousel => letter.riding(age, now),
            Self::Still => (letter.home, Quat::IDENTITY),
        };
        Affine3A::from_rotation_translation(rotation, position)
    }
}

/// From 1 down to 0 over the last `seconds`. It keeps some speed, so that it lands with a click.
fn still_to_go(age: f32, seconds: f32) -> f32 {
    let way = ramp(age, -seconds, 0.0);
    1.0 - ease_out(way).lerp(way, 0.15)
}

impl Entrance {
    pub fn new(home: Vec3, index: usize, count: usize, luck: &mut Stream) -> Self {
        // Neighbours wait at different heights and depths, so that they never touch.
        let (height, depth) = (2.4 * (index % 2) as f32, 2.2 * (index % 3) as f32);
        Self {
            home,
            share: index as f32 / count as f32,
            away: Vec3::new(0.75 * home.x, luck.range(0.6, 1.2) + height, -2.6 - depth),
            tumble: luck.direction() * luck.range(1.8, 3.0),
        }
    }

    fn drifting(&self, age: f32) -> (Vec3, Quat) {
        const WAY: f32 = 4.2;
        let left = still_to_go(age, WAY) - (age + WAY).min(0.0) * 0.12;
        // It rights itself first and then drops into its gap, clear of its neighbours.
        let position = self.home + self.away * Vec3::new(left, left.sqrt(), left);
        (position, Quat::from_scaled_axis(self.tumble * left * smooth(left, 0.0, 0.45)))
    }

    fn rising(&self, age: f32) -> (Vec3, Quat) {
        let sunk = 1.0 - smooth(age, -7.0, -0.6);
        let lifted = 0.5 * smooth(age, -2.0, -0.7) * (1.0 - ramp(age, -0.3, 0.0).powi(2));
        let twist = 0.9 * self.tumble.y.signum() * (1.0 - smooth(age, -4.0, -0.3));
        (self.home + Vec3::Y * (lifted - 1.1 * self.home.y * sunk), Quat::from_rotation_y(twist))
    }

    fn dropping(&self, age: f32) -> (Vec3, Quat) {
        const FALL: f32 = 0.6;
        let aloft = 1.0 - ramp(age, -FALL, 0.0).powi(2);
        let bounce = 0.45 * decay(age, 0.14) * libm::sinf(age * 11.0).abs();
        let height = (1.4 + self.away.y + 0.15 * libm::sinf(1.3 * age + self.away.x)) * aloft;
        let swing = self.tumble * 0.22 * libm::sinf(0.8 * age - 0.6) * aloft;
        let wobble = Vec3::Z * 0.3 * bounce * self.tumble.x.signum();
        (self.home + Vec3::Y * (height + bounce), Quat::from_scaled_axis(swing + wobble))
    }

    fn standing_up(&self, age: f32) -> (Vec3, Quat) {
        let (stirring, springing) = (smooth(age, -7.0, -1.0), ramp(age, -0.7, 0.0).powi(2));
        let rocking = 0.2 * decay(age, 0.2) * libm::sinf(age * 12.0);
        let lean = -FRAC_PI_2 * (0.8 - 0.3 * stirring) * (1.0 - springing);
        let rotation = Quat::from_rotation_x(lean + rocking);
        (self.home.with_y(-0.15 * lean) + rotation * Vec3::Y * self.home.y, rotation)
    }

    fn riding(&self, age: f32, now: f32) -> (Vec3, Quat) {
        const HUB: Vec3 = Vec3::new(0.0, 3.4, -5.0);
        let (angle, left) = (TAU * self.share - 0.5 * now - 2.0, 1.0 - smooth(age, -1.5, 0.0));
        let seat = Quat::from_rotation_y(angle);
        let riding = HUB + seat * Vec3::new(0.0, 0.5 * libm::sinf(2.0 * angle), 3.4);
        let position = self.home + (riding - self.home) * Vec3::new(left, left.sqrt(), left);
        // The turn to undo is settled when it steps off, or the short way round could change.
        let stepping_off = angle + 0.5 * (age + 1.5).max(0.0);
        let turn = (stepping_off + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0 + angle - stepping_off;
        (position, Quat::from_rotation_y(turn * left))
    }
}
