//! The cameras of the pieces that never end, and so are never cut.

use glam::{Vec2, Vec3};

use super::view::View;
use crate::draw::Camera;

/// Looks down a path from `distance` metres along it, banking into the turns.
pub fn flight(path: impl Fn(f64) -> Vec3, distance: f64) -> View {
    let [eye, ahead, beyond] = [0.0, 6.0, 12.0].map(|lead| path(distance + lead));
    let camera = Camera::looking(eye, ahead).lens(52.0, 0.5).about(ahead, 2.5);
    let roll = 0.3 * (beyond - ahead).normalize().dot(camera.right());
    View::backlit(Camera { roll, ..camera })
}

/// A standing camera whose 16:9 picture is exactly this rectangle of the plane z = 0.
pub fn stage(middle: Vec2, size: Vec2) -> View {
    const DISTANCE: f32 = 12.0;
    let (target, fov) = (middle.extend(0.0), 2.0 * libm::atanf(size.y / 2.0 / DISTANCE));
    let camera = Camera::orbit(target, 0.0, 0.0, DISTANCE).lens(fov.to_degrees(), 0.0);
    let view = View::backlit(camera.about(target, 1.8));
    View { light: (view.light + Vec3::Y * 0.09).normalize(), light_radius: 0.29 * fov, ..view }
}
