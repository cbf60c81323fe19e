use glam::Vec3;

use super::studio::{Photo, add_box, darkness, with_renderer};
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Lamp, Quality, Sphere};

const QUALITIES: [Quality; 2] = [Quality::Low, Quality::High];

/// A white floor in the dark, seen from above.
fn floor(quality: Quality) -> DrawList {
    let mut list = darkness(quality, Vec3::new(0.0, 20.0, 0.1), Vec3::ZERO);
    add_box(&mut list, Vec3::NEG_Y * 0.5, Vec3::new(40.0, 1.0, 40.0), |it| it);
    list
}

#[test]
fn a_lamp_s_light_falls_with_the_square_of_the_distance_and_ends_at_its_reach() {
    with_renderer(|renderer| {
        let mut photo = |height: f32, brightness: f32, reach: f32| {
            let mut list = floor(Quality::High);
            let lamp = Lamp::new(Vec3::Y * height, 0.05, Colour::WHITE * brightness);
            list.lamps.push(lamp.reaching(reach));
            Photo::of(&list, renderer)
        };
        let near = photo(2.0, 400.0, 100.0);
        let under = near.at(Vec3::ZERO).x;
        assert!((100.0..200.0).contains(&under), "{under}");
        let twice_as_far = photo(4.0, 1600.0, 100.0).at(Vec3::ZERO).x;
        assert!((twice_as_far - under).abs() < 3.0, "{twice_as_far} for {under}");
        assert!(photo(4.0, 800.0, 100.0).at(Vec3::ZERO).x < under - 25.0);
        assert!(near.at(Vec3::X * 3.5).x > 20.0);
        assert!(photo(2.0, 400.0, 3.8).at(Vec3::X * 3.5).x < 2.0);
    });
}

#[test]
fn each_of_as_many_lamps_as_there_can_be_lights_its_own_place_in_its_own_colour() {
    with_renderer(|renderer| {
        let place = |index: usize| {
            Vec3::new((index % 12) as f32 - 5.5, 0.0, (index / 12) as f32 - 3.5) * 1.5
        };
        let mut list = floor(Quality::High);
        list.lamps.extend((0..crate::draw::MOST_LAMPS).map(|index| {
            let colour = Colour(Vec3::AXES[index % 3] * 0.6);
            Lamp::new(place(index) + Vec3::Y * 0.3, 0.3, colour).reaching(1.2)
        }));
        let photo = Photo::of(&list, renderer);
        for index in 0..list.lamps.len() {
            let seen = photo.at(place(index));
            assert!(2.0 * seen[index % 3] > seen.element_sum() + 70.0, "{seen} under lamp {index}");
        }
    });
}

#[test]
fn what_shines_on_the_ground_lights_the_floor_beside_it_and_nowhere_else() {
    with_renderer(|renderer| {
        for quality in QUALITIES {
            let (mut list, wall) = (floor(quality), Vec3::new(4.0, 0.1, 3.0));
            let size = Vec3::new(3.0, 0.2, 0.5);
            add_box(&mut list, wall, size, |it| it.glowing(0.4)).lights_the_ground = true;
            list.ground_glow = Some(30.0);
            let (photo, beside) = (Photo::of(&list, renderer), Vec3::new(4.0, 0.0, 3.6));
            assert!(photo.at(beside).x > 80.0, "{}", photo.at(beside));
            for elsewhere in [beside.with_z(-3.6), beside.with_x(-4.0), beside.with_z(6.0)] {
                assert!(photo.at(elsewhere).x < 15.0, "{} at {elsewhere}", photo.at(elsewhere));
            }
        }
    });
}

/// Mist under a sun that stands straight overhead, seen from the side against the dark.
fn mist(quality: Quality) -> DrawList {
    let mut list = darkness(quality, Vec3::Z * 30.0, Vec3::ZERO);
    (list.air.sunlight, list.air.daylight, list.air.mist) = (Colour::WHITE, 1.0, 0.3);
    list.shafts = Some(Sphere { centre: Vec3::ZERO, radius: 20.0 });
    list
}

#[test]
fn a_slab_blocks_the_shaft_under_it_and_a_stain_colours_it() {
    with_renderer(|renderer| {
        for quality in QUALITIES {
            let mut under_slab = |stains: Option<bool>| {
                let mut list = mist(quality);
                let red = |it: Instance| it.tinted(Colour(Vec3::X));
                if let Some(stains) = stains {
                    add_box(&mut list, Vec3::Y * 2.0, Vec3::new(8.0, 0.2, 44.0), red).stains =
                        stains;
                }
                let photo = Photo::of(&list, renderer);
                [Vec3::NEG_Y * 3.0, Vec3::new(9.0, -9.0, 0.0)].map(|point| photo.at(point))
            };
            let ([open, _], [blocked, _]) = (under_slab(None), under_slab(Some(false)));
            assert!(open.min_element() > 40.0, "the mist is lit: {open}");
            assert!(blocked.max_element() < 0.2 * open.x, "{blocked} under a slab");
            let [stained, beside] = under_slab(Some(true));
            assert!(stained.x > 0.9 * open.x && stained.y < 0.2 * open.y, "{stained} under glass");
            assert!(beside.y > 15.0, "the mist beside the slab is white: {beside}");
        }
    });
}

#[test]
fn a_nan_or_an_infinity_stays_in_its_own_pixels() {
    with_renderer(|renderer| {
        for quality in QUALITIES {
            let scene = || {
                let mut list = darkness(quality, Vec3::Z * 10.0, Vec3::ZERO);
                list.camera.aperture = 0.5;
                add_box(&mut list, Vec3::NEG_Z, Vec3::new(20.0, 20.0, 0.1), |it| it.glowing(0.3));
                list
            };
            let clean = Photo::of(&scene(), renderer);
            let mut list = scene();
            add_box(&mut list, Vec3::ZERO, Vec3::splat(0.5), |it| it.glowing(f32::NAN));
            list.glow(Vec3::X, 0.2, Colour::WHITE * f32::NAN);
            list.glow(Vec3::NEG_X, 0.2, Colour::WHITE * f32::INFINITY);
            let spoilt = Photo::of(&list, renderer);
            for place in [Vec3::Y * 0.7, Vec3::new(1.0, -0.6, 0.0), Vec3::new(-3.0, 2.0, 0.0)] {
                let (clean, spoilt) = (clean.at(place), spoilt.at(place));
                assert!(clean.min_element() > 100.0, "the wall is lit: {clean}");
                assert!(spoilt.abs_diff_eq(clean, 2.0), "{spoilt} for {clean} at {place}");
            }
        }
    });
}
