//! The cameras of the build, fitted to the size of what is being attempted.

use glam::{FloatExt, Vec3};

use super::inventory::DOG_HOUSE;
use crate::curve::smooth;
use crate::draw::Camera;
use crate::mesh::Bounds;
use crate::scenes::director::glide;
use crate::sets::ranks;

#[derive(Clone, Copy)]
pub enum Shot {
    Unveiling,
    Lawn,
    Crane,
    Doorstep,
    Rooftop,
    /// One shot from the near success through the collapse, so that nobody can think it a trick.
    Triumph,
    Kennel,
    Brochure,
}

pub const SHOTS: [(f32, Shot); 8] = [
    (0.0, Shot::Unveiling),
    (8.0, Shot::Lawn),
    (12.5, Shot::Crane),
    (18.0, Shot::Doorstep),
    (21.5, Shot::Rooftop),
    (25.7, Shot::Triumph),
    (35.0, Shot::Kennel),
    (40.0, Shot::Brochure),
];

/// Where the build ends, and the street begins.
pub fn last() -> Camera {
    Camera::orbit(Vec3::new(0.0, 3.5, 0.0), 0.35, 0.14, 27.0)
}

pub struct Framing {
    pub house: Bounds,
    /// The side from which the sun lights the house: -1 or 1.
    pub sunny_side: f32,
}

impl Framing {
    pub fn camera(&self, shot: Shot, progress: f32) -> Camera {
        let (t, side, size) = (glide(progress), self.sunny_side, self.house.size());
        let (middle, radius) = (self.house.centre(), 0.5 * size.y.max(0.75 * size.x));
        let far = 9.0 + 2.5 * radius;
        // A low camera sets the house, and whatever is flying at it, against the sky.
        let standing = |target: Vec3, bearing: f32, distance: f32, height: f32| {
            let eye = Camera::orbit(target, side * bearing, 0.0, distance).eye;
            Camera::looking(eye.with_y(height), target)
        };
        match shot {
            Shot::Unveiling => {
                let wide = Camera::looking(Vec3::new(side * 5.0, 2.6, far), middle + Vec3::Y * 1.6);
                ranks::front_view().mix(&wide.lens(44.0, 0.3).about(middle, radius), t)
            }
            Shot::Lawn => {
                let target = Vec3::new(0.0, 1.9 + 0.2 * size.y, 1.5);
                let eye = Vec3::new(-side * (5.5 - 4.5 * t), 1.1 + 0.4 * t, 11.2);
                Camera::looking(eye, target).lens(60.0, 0.3).about(target, 3.5)
            }
            Shot::Crane => {
                let target = middle + Vec3::Y * 0.3;
                standing(target, -0.6 + 0.4 * t, far + 1.0, 2.8 + 5.0 * t * t)
                    .lens(42.0, 0.35)
                    .about(middle, radius)
            }
            Shot::Doorstep => {
                let target = Vec3::new(0.0, 2.8, self.house.max.z + 1.0);
                standing(target, 0.3 - 0.25 * t, 15.5 - 2.0 * t, 2.6)
                    .lens(40.0, 0.7)
                    .about(target, 3.5)
            }
            Shot::Rooftop => {
                let target = middle + Vec3::Y * (0.08 * size.y);
                standing(target, 0.15 + 0.3 * t, far - 2.0, 4.6 - 1.4 * t)
                    .lens(46.0, 0.35)
                    .about(target, radius)
            }
            Shot::Triumph => {
                let target = middle + Vec3::Y * 0.3.lerp(-0.4, smooth(progress, 0.35, 0.7));
                standing(target, -0.05 - 0.2 * t, far + 1.5 - 1.0 * t, 3.2 + 1.2 * t)
                    .lens(42.0, 0.35)
                    .about(middle, radius)
            }
            Shot::Kennel => {
                let closer = smooth(progress, 0.0, 0.75);
                let target = DOG_HOUSE + Vec3::new(-0.5, 2.0.lerp(1.15, closer), 0.6);
                Camera::orbit(
                    target,
                    0.3 + 0.14 * t,
                    0.08.lerp(0.22, closer),
                    11.0.lerp(7.6, closer) - 0.6 * t,
                )
                .lens(38.0, 0.8)
                .about(target, 1.6)
            }
            Shot::Brochure => {
                // The house stands aside for the listing, behind the dog house that shows it up.
                let target = Vec3::new(-2.4, 1.5 + 0.2 * size.y, 2.6);
                let eye = Vec3::new(11.2 - 1.2 * t, 4.7, 21.5);
                let aside = Camera::looking(eye, target).lens(38.0 + 0.6 * size.y, 0.1);
                aside
                    .mix(&last(), smooth(progress, 0.62, 1.0))
                    .about(middle.with_y(0.4 * size.y), radius)
            }
        }
    }
}
