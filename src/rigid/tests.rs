use super::*;
use crate::cue::ImpactClass;

const PERCH: Place = (Vec3::new(0.0, 4.5, 0.0), Quat::IDENTITY);

/// Drops a cube on a scaffold four metres high.
fn drop_on_scaffold(aim: Option<Place>, meets_scaffold: bool) -> World {
    let mut world = World::new(12.0);
    world.add_scaffold(&Shape::boxes([(Vec3::Y * 2.0, Vec3::splat(4.0))]));
    let from = (Vec3::new(1.3, 7.0, 0.0), Quat::IDENTITY);
    let launch = Launch { from, velocity: Vec3::ZERO, spin: Vec3::ZERO, aim, meets_scaffold };
    world.throw(&Shape::boxes([(Vec3::ZERO, Vec3::ONE)]), &launch);
    (0..400).for_each(|_| _ = world.step());
    world
}

#[test]
fn mortar_slides_a_near_miss_into_place() {
    assert!(drop_on_scaffold(Some(PERCH), true).place(0, 1.0).0.distance(PERCH.0) < 0.1);
    assert!(drop_on_scaffold(None, true).place(0, 1.0).0.distance(PERCH.0) > 0.8);
}

#[test]
fn what_is_not_in_the_drawings_falls_through_them() {
    assert!((drop_on_scaffold(None, false).place(0, 1.0).0.y - 0.5).abs() < 0.02);
}

#[test]
fn nothing_hangs_in_the_air_once_the_scaffold_is_gone() {
    let mut world = drop_on_scaffold(Some(PERCH), true);
    world.strike_scaffold(|_| None);
    (0..30).for_each(|_| _ = world.step());
    assert!(!world.is_at_rest());
    (0..400).for_each(|_| _ = world.step());
    assert!(world.is_at_rest());
    assert!((world.place(0, 1.0).0.y - 0.5).abs() < 0.02);
}

#[test]
fn calming_pins_nothing_that_is_still_falling() {
    let mut world = drop_on_scaffold(None, true);
    world.strike_scaffold(|_| None);
    for tick in 0..120 {
        if tick % 24 == 0 {
            world.calm(10.0);
        }
        world.step();
    }
    assert!(!world.is_at_rest());
}

/// The classes that sound when a cube `size` wide falls `height` metres onto the lawn.
fn heard_from(height: f32, size: f32) -> Vec<ImpactClass> {
    let mut world = World::new(12.0);
    let from = (Vec3::Y * (height + size / 2.0), Quat::IDENTITY);
    let launch =
        Launch { from, velocity: Vec3::ZERO, spin: Vec3::ZERO, aim: None, meets_scaffold: false };
    world.throw(&Shape::boxes([(Vec3::ZERO, Vec3::splat(size))]), &launch);
    (0..400).flat_map(|_| world.step()).map(|impact| impact.class).collect()
}

#[test]
fn a_landing_sounds_by_its_height_and_not_by_its_weight() {
    use ImpactClass::{Heavy, Light, Medium};
    for size in [0.4, 3.0] {
        let first = [0.0, 0.2, 1.2, 7.0].map(|height| heard_from(height, size).first().copied());
        assert_eq!(first, [None, Some(Light), Some(Medium), Some(Heavy)], "{size} m");
    }
}
