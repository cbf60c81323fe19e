//! Windows and lenses.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::studio::{Photo, add_box, darkness, with_renderer};
use crate::colour::Colour;
use crate::draw::{Instance, Material, Quality, Sphere};
use crate::neurons::ball;

const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];

#[test]
fn indoors_the_sun_comes_in_through_a_pane_and_nowhere_else() {
    with_renderer(|renderer| {
        for quality in QUALITIES {
            let mut list = darkness(quality, Vec3::Z * 30.0, Vec3::ZERO);
            (list.air.sunlight, list.air.mist, list.air.is_indoors) = (Colour::WHITE, 0.02, true);
            list.shafts = Some(Sphere { centre: Vec3::ZERO, radius: 20.0 });
            let red = |it: Instance| it.tinted(Colour(Vec3::X));
            add_box(&mut list, Vec3::Y * 9.0, Vec3::new(6.0, 0.2, 12.0), red).stains = true;
            let photo = Photo::of(&list, renderer);
            let [under, beside] = [0.0, 11.0].map(|x| photo.at(Vec3::new(x, -3.0, 0.0)));
            assert!(under.x > 80.0 && under.y < 0.2 * under.x, "{under} under red glass");
            assert!(beside.max_element() < 10.0, "{beside} beside it");
        }
    });
}

#[test]
fn a_ball_of_glass_shows_what_is_behind_it_the_other_way_round() {
    with_renderer(|renderer| {
        for quality in QUALITIES {
            let mut list = darkness(quality, Vec3::Z * 5.0, Vec3::ZERO);
            let right_half = Vec3::new(10.0, 0.0, -4.0);
            add_box(&mut list, right_half, Vec3::new(20.0, 20.0, 0.1), |it| it.glowing(0.4));
            // Its vertices say that it is far from any soma, and so has no flame.
            let mut lens = ball(12);
            lens.vertices.iter_mut().for_each(|vertex| vertex.data = [9.0, 1.0, -1.0, 0.0]);
            let unlit = [Instance::in_place().glowing(99.0)];
            let batch = list.add(&Arc::new(lens), Material::opaque("glass/blown"), unlit);
            let ones = ["deep_jewel", "cool_jewel", "light_jewel", "main_jewel", "nave_scale"];
            batch.with(ones.map(|name| (name, Vec4::ONE))).with([("farthest", Vec4::splat(99.0))]);
            batch.refracts = true;

            let photo = Photo::of(&list, renderer);
            let [left, right] = [-0.7, 0.7].map(|x| photo.at(Vec3::new(x, 0.0, 0.7)).x);
            assert!(left > right + 40.0, "{left} on the left, and {right} on the right");
            assert!(photo.at(Vec3::X * 2.0).x > photo.at(Vec3::NEG_X * 2.0).x + 80.0);
        }
    });
}
