//! Where the picture is seen from, and what is in view.

use glam::camera::rh::{proj::opengl, view};
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, Vec4};

/// Shots are composed for this shape. Other screens see more, never less.
const COMPOSED_ASPECT: f32 = 16.0 / 9.0;
const FAR: f32 = 4000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// What it looks at, and where it focuses.
    pub target: Vec3,
    /// The vertical field of view on a 16:9 screen, in degrees.
    pub fov: f32,
    /// In radians.
    pub roll: f32,
    /// How blurred the far distance is, from 0 (sharp) to 1 (a close-up).
    pub aperture: f32,
    /// What the shot is about. Tests keep it in frame and large enough.
    pub subject: Sphere,
}

impl Default for Camera {
    fn default() -> Self {
        Self::looking(Vec3::Z, Vec3::ZERO)
    }
}

impl Camera {
    pub fn looking(eye: Vec3, target: Vec3) -> Self {
        let subject = Sphere { centre: target, radius: 0.0 };
        Self { eye, target, fov: 38.0, roll: 0.0, aperture: 0.0, subject }
    }

    /// Looks at `target` from `distance` away. A `bearing` of 0 stands on the +z side and π/2 on
    /// the +x side; `elevation` is the angle above the level. Both are in radians.
    pub fn orbit(target: Vec3, bearing: f32, elevation: f32, distance: f32) -> Self {
        let away = Quat::from_rotation_y(bearing) * Quat::from_rotation_x(-elevation) * Vec3::Z;
        Self::looking(target + away * distance, target)
    }

    pub fn lens(self, fov: f32, aperture: f32) -> Self {
        Self { fov, aperture, ..self }
    }

    pub fn about(self, centre: Vec3, radius: f32) -> Self {
        Self { subject: Sphere { centre, radius }, ..self }
    }

    pub fn mix(&self, other: &Camera, t: f32) -> Camera {
        Camera {
            eye: self.eye.lerp(other.eye, t),
            target: self.target.lerp(other.target, t),
            fov: self.fov.lerp(other.fov, t),
            roll: self.roll.lerp(other.roll, t),
            aperture: self.aperture.lerp(other.aperture, t),
            subject: Sphere {
                centre: self.subject.centre.lerp(other.subject.centre, t),
                radius: self.subject.radius.lerp(other.subject.radius, t),
            },
        }
    }

    pub fn forward(&self) -> Vec3 {
        (self.target - self.eye).normalize_or(Vec3::NEG_Z)
    }

    /// As [`Camera::orbit`] takes it.
    pub fn bearing(&self) -> f32 {
        libm::atan2f(-self.forward().x, -self.forward().z)
    }

    pub fn right(&self) -> Vec3 {
        let level = self.forward().cross(Vec3::Y).normalize_or(Vec3::X);
        Quat::from_axis_angle(self.forward(), self.roll) * level
    }

    pub fn up(&self) -> Vec3 {
        self.right().cross(self.forward())
    }

    pub fn view(&self) -> Mat4 {
        view::look_at_mat4(self.eye, self.eye + self.forward(), self.up())
    }

    /// Half the picture's width and height, one metre from the eye.
    pub fn half_extent(&self, aspect: f32) -> Vec2 {
        let composed = libm::tanf(self.fov.to_radians() / 2.0);
        let half_height = composed * (COMPOSED_ASPECT / aspect).max(1.0);
        Vec2::new(half_height * aspect, half_height)
    }

    /// The direction of a point of the overlay, whose picture is 1 high, with y down.
    pub fn ray(&self, point: Vec2, aspect: f32) -> Vec3 {
        let across = (2.0 * point / Vec2::new(aspect, 1.0) - 1.0) * self.half_extent(aspect);
        (self.forward() + self.right() * across.x - self.up() * across.y).normalize()
    }

    /// Depth precision follows the shot: a close-up needs a close near plane, a vista does not.
    pub fn near(&self) -> f32 {
        (self.eye.distance(self.target) * 0.02).clamp(0.03, 1.0)
    }

    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let fov = 2.0 * libm::atanf(self.half_extent(aspect).y);
        opengl::perspective(fov, aspect, self.near(), FAR) * self.view()
    }

    pub fn frustum(&self, aspect: f32) -> Frustum {
        let half = self.half_extent(aspect);
        let sides = [
            (self.right(), half.x),
            (-self.right(), half.x),
            (self.up(), half.y),
            (-self.up(), half.y),
        ];
        Frustum(sides.map(|(side, reach)| {
            let inward = (self.forward() * reach - side).normalize();
            inward.extend(-inward.dot(self.eye))
        }))
    }
}

/// The four planes around what a camera sees.
#[derive(Clone, Copy, Debug)]
pub struct Frustum([Vec4; 4]);

impl Frustum {
    /// Whether any of a sphere may be in view.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.0.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }
}
