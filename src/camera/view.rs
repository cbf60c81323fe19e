//! A camera, and what a set needs to know of its shot in order to light it.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Quat, Vec3};

use crate::draw::Camera;
use crate::storyboard::Light;

/// A cut hides a move of the lights, so all but `camera` hold still for a whole shot.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub camera: Camera,
    /// The camera's bearing in the middle of the shot.
    pub bearing: f32,
    /// The top of the picture then, in radians above the horizon, and its height.
    pub ceiling: f32,
    pub height: f32,
    /// Towards where the shot wants its main light, and how large that may be, in radians.
    pub light: Vec3,
    pub light_radius: f32,
}

impl View {
    /// For a camera that is lit from straight ahead.
    pub fn backlit(camera: Camera) -> Self {
        Self::lit(camera, Light::Behind, 1.0, 0.25)
    }

    /// `side`, -1 or 1, is the subject's side of the picture; `size`, from 0 to 1, the light's.
    pub(super) fn lit(camera: Camera, light: Light, side: f32, size: f32) -> Self {
        let (fov, half) = (camera.fov.to_radians(), camera.half_extent(16.0 / 9.0));
        let direction = match light {
            Light::Behind => camera.subject.centre - camera.eye,
            Light::Across => {
                camera.forward() + camera.up() * 0.3 * half.y - camera.right() * side * 0.5 * half.x
            }
            Light::Aside => Quat::from_rotation_y(side * (0.75 + fov)) * camera.forward(),
        };
        let largest = if light == Light::Behind { 0.52 } else { 0.36 };
        let light_radius = fov * 0.17.lerp(largest, size);
        Self {
            camera,
            bearing: camera.bearing(),
            ceiling: libm::asinf(camera.forward().y) + fov / 2.0,
            height: fov,
            light: direction.normalize(),
            light_radius,
        }
    }

    /// Swings from this view into another, round what they look at.
    pub(super) fn flow_into(&self, other: &Self, t: f32) -> Self {
        let (from, to) = (&self.camera, &other.camera);
        let elevation = |camera: &Camera| libm::asinf(-camera.forward().y);
        let [near, far] = [from, to].map(|camera| camera.eye.distance(camera.target));
        let eye = Camera::orbit(
            from.target.lerp(to.target, t),
            turn_towards(from.bearing(), to.bearing(), t),
            elevation(from).lerp(elevation(to), t),
            near * libm::powf(far / near, t),
        )
        .eye;
        Self {
            camera: Camera { eye, ..from.mix(to, t) },
            bearing: turn_towards(self.bearing, other.bearing, t),
            ceiling: self.ceiling.lerp(other.ceiling, t),
            height: self.height.lerp(other.height, t),
            light: self.light.lerp(other.light, t).normalize_or(other.light),
            light_radius: self.light_radius.lerp(other.light_radius, t),
        }
    }
}

/// By the shorter way round.
fn turn_towards(from: f32, to: f32, t: f32) -> f32 {
    from + ((to - from + PI).rem_euclid(TAU) - PI) * t
}
