use glam::Vec3;

use super::studio::{Photo, add_box, darkness, with_renderer};
use crate::draw::Quality;

#[test]
fn a_nan_or_an_infinity_stays_in_its_own_pixels() {
    with_renderer(|renderer| {
        for quality in [Quality::Low, Quality::High] {
            let scene = || {
                let mut list = darkness(quality, Vec3::Z * 10.0, Vec3::ZERO);
                list.camera.aperture = 0.5;
                add_box(&mut list, Vec3::NEG_Z, Vec3::new(20.0, 20.0, 0.1), |it| it.glowing(0.3));
                list
            };
            let clean = Photo::of(&scene(), renderer);
            let mut list = scene();
            add_box(&mut list, Vec3::ZERO, Vec3::splat(0.5), |it| it.glowing(f32::NAN));
            list.glow(Vec3::X, 0.2, crate::colour::Colour::WHITE * f32::NAN);
            list.glow(Vec3::NEG_X, 0.2, crate::colour::Colour::WHITE * f32::INFINITY);
            let spoilt = Photo::of(&list, renderer);
            for place in [Vec3::Y * 0.7, Vec3::new(1.0, -0.6, 0.0), Vec3::new(-3.0, 2.0, 0.0)] {
                let (clean, spoilt) = (clean.at(place), spoilt.at(place));
                assert!(clean.min_element() > 100.0, "the wall is lit: {clean}");
                assert!(spoilt.abs_diff_eq(clean, 2.0), "{spoilt} for {clean} at {place}");
            }
        }
    });
}
