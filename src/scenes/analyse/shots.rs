//! Where the camera stands during the analysis.

use glam::{FloatExt, Vec3};

use super::END;
use super::rehearsal::{Rehearsal, STAGE};
use super::study::desk;
use crate::curve::{decay, smooth, window};
use crate::draw::Camera;
use crate::scenes::director::glide;
use crate::sets::ranks;
use crate::time::SceneTime;
use crate::timeline::marks;

#[derive(Clone, Copy)]
pub enum Shot {
    Stroking,
    Along,
    Hanging,
    Error,
}

pub const SHOTS: [(f32, Shot); 4] =
    [(0.0, Shot::Stroking), (3.9, Shot::Along), (8.0, Shot::Hanging), (marks::ERROR, Shot::Error)];

/// `side` is -1 or 1. Subjects keep to the right of the log.
pub fn camera(
    (shot, progress): (Shot, f32),
    side: f32,
    rehearsal: &Rehearsal,
    at: SceneTime,
) -> Camera {
    let t = glide(progress);
    match shot {
        Shot::Stroking => {
            let target = desk(2) + Vec3::new(-0.9, -0.5, 0.0);
            Camera::orbit(target, side * (0.3 - 0.25 * t), -0.3 + 0.06 * t, 9.0 + 1.5 * t)
                .lens(44.0, 0.7)
                .about(desk(2) - Vec3::Y * 0.5, 2.0)
        }
        Shot::Along => {
            let target = desk(if side < 0.0 { 1 } else { 3 }) - Vec3::Y * 0.3;
            let eye = ranks::on_curve(side * (-0.3 + 0.15 * t), 2.5 - 1.0 * t, 3.0 + 1.5 * t);
            Camera::looking(eye, target).lens(46.0, 0.45).about(target, 3.0)
        }
        Shot::Hanging => {
            let target = STAGE.centre + Vec3::new(-2.6, 0.4, 0.0);
            Camera::orbit(target, side * 0.1 * (1.0 - t), -0.13, 21.5.lerp(18.5, t))
                .lens(44.0, 0.4)
                .about(STAGE.centre, STAGE.radius)
        }
        Shot::Error => {
            let (now, &Rehearsal { error, recovery, .. }) = (at.script(), rehearsal);
            let shake = decay(now - error, 0.12) * libm::sinf(at.real() * 45.0);
            let target = STAGE.centre + Vec3::X * 0.3 * shake;
            let camera = Camera::orbit(target, side * 0.07 * (1.0 - t), -0.22, 18.0.lerp(20.0, t))
                .lens(48.0, 0.3)
                .about(STAGE.centre, STAGE.radius);
            let roll = side * 0.13 * window(now, error - 1.0, recovery + 0.7, 0.7);
            Camera { roll, ..camera }.mix(&ranks::front_view(), smooth(now, recovery - 0.3, END))
        }
    }
}
