use glam::{Affine3A, Vec3};

use super::studio::{Photo, add_box, darkness, with_renderer};
use crate::colour::Colour;
use crate::draw::{Camera, DrawList, Grade, Quality};
use crate::render::Renderer;

const EYE: Vec3 = Vec3::new(0.0, 0.0, 6.0);
/// A step whose blur reaches past these places beside the square, ahead of it and above it.
const STEP: f32 = 0.2;
const BESIDE: Vec3 = Vec3::new(0.555, 0.0, 0.0);
const ABOVE: Vec3 = Vec3::new(0.0, 0.555, 0.0);

/// A glowing square, one metre wide.
fn square() -> DrawList {
    let mut list = darkness(Quality::High, EYE, Vec3::ZERO);
    add_box(&mut list, Vec3::ZERO, Vec3::new(1.0, 1.0, 0.01), |it| it.glowing(0.4));
    list
}

/// Whether there is light to its left, to its right, and above it.
fn smeared(list: &DrawList, renderer: &mut Renderer) -> [bool; 3] {
    let photo = Photo::of(list, renderer);
    assert!(photo.at(Vec3::ZERO).min_element() > 120.0);
    [-BESIDE, BESIDE, ABOVE].map(|place| photo.at(place).max_element() > 25.0)
}

#[test]
fn a_panning_camera_blurs_along_its_way_and_not_at_all_across_a_cut() {
    with_renderer(|renderer| {
        let mut from = |step: Option<Vec3>| {
            let earlier_camera = step.map(|step| Camera::looking(EYE, step));
            smeared(&DrawList { earlier_camera, ..square() }, renderer)
        };
        assert_eq!(from(Some(Vec3::X * STEP)), [true, true, false]);
        assert_eq!(from(Some(Vec3::Y * STEP)), [false, false, true]);
        assert_eq!(from(Some(Vec3::ZERO)), [false; 3]);
        assert_eq!(from(None), [false; 3]);
    });
}

#[test]
fn a_moving_thing_blurs_along_its_way_unless_the_camera_moves_with_it() {
    with_renderer(|renderer| {
        let mut with_camera = |step: Vec3| {
            let mut list =
                DrawList { earlier_camera: Some(Camera::looking(EYE + step, step)), ..square() };
            let (mesh, now) =
                (list.batches[0].mesh.clone(), list.batches[0].instances[0].transform());
            list.add_motion(&mesh, [(now, Affine3A::from_translation(Vec3::X * STEP) * now)]);
            smeared(&list, renderer)
        };
        assert_eq!(with_camera(Vec3::ZERO), [true, true, false]);
        assert_eq!(with_camera(Vec3::X * STEP), [false; 3]);
    });
}

#[test]
fn a_grade_tints_and_the_lens_flares_only_when_they_are_asked_to() {
    with_renderer(|renderer| {
        let plain = Photo::of(&square(), renderer).at(Vec3::ZERO);
        let warm = Colour::hex(0xffd0a0);
        let grade = Grade { shadows: warm, highlights: warm, ..Grade::NONE };
        let graded = Photo::of(&DrawList { grade, ..square() }, renderer).at(Vec3::ZERO);
        assert!((plain.x - plain.z).abs() < 2.0 && graded.x - graded.z > 30.0, "{plain}, {graded}");

        let mut spread = |flare| {
            let mut list = darkness(Quality::High, EYE, Vec3::ZERO);
            list.glow(Vec3::ZERO, 0.3, Colour::WHITE * 30.0);
            list.lens.flare = flare;
            let photo = Photo::of(&list, renderer);
            photo.at(Vec3::X).z - photo.at(Vec3::Y).z
        };
        assert!(spread(0.0).abs() < 4.0 && spread(1.0) > 12.0);
    });
}
