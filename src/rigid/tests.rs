use super::*;
use crate::cue::ImpactClass;

const BRICK: Matter = Matter { density: 1.0, bounce: 0.2, toughness: 40.0 };
const PERCH: Place = (Vec3::new(0.0, 4.5, 0.0), Quat::IDENTITY);

fn cube(size: f32) -> Shape {
    Shape::boxes([(Vec3::ZERO, Vec3::splat(size))])
}

fn let_fall(world: &mut World, thing: usize, from: Vec3, aim: Option<Place>, meets_scaffold: bool) {
    let aim = aim.map(|place| Aim { place, open_side: Vec3::Y });
    let (from, motion) = ((from, Quat::IDENTITY), Motion::default());
    world.throw(thing, Launch { from, motion, aim, meets_scaffold });
}

fn run(world: &mut World, ticks: usize) -> Vec<Blow> {
    (0..ticks).flat_map(|_| world.step()).collect()
}

/// Drops a cube on a scaffold four metres high.
fn drop_on_scaffold(aim: Option<Place>, meets_scaffold: bool) -> World {
    let mut world = World::new(12.0, Nature::default());
    world.add_scaffold(&Shape::boxes([(Vec3::Y * 2.0, Vec3::splat(4.0))]));
    world.add(&cube(1.0), None, BRICK);
    let_fall(&mut world, 0, Vec3::new(1.3, 7.0, 0.0), aim, meets_scaffold);
    run(&mut world, 400);
    world
}

/// A post of three cubes with an arm of three, all stuck, and then a heavy cube that is held.
fn gallows() -> (World, Vec<usize>) {
    let mut world = World::new(12.0, Nature::default());
    let places = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2)];
    for (thing, (x, y)) in places.into_iter().enumerate() {
        world.add(&cube(0.9), None, BRICK);
        world.hold(thing, (Vec3::new(x as f32, y as f32 + 0.45, 0.0), Quat::IDENTITY));
        world.stick(thing);
    }
    world.add(&cube(0.9), None, Matter { density: 30.0, ..BRICK });
    (world, (0..places.len()).collect())
}

#[test]
fn mortar_draws_a_near_miss_into_place() {
    assert!(drop_on_scaffold(Some(PERCH), true).place(0).0.distance(PERCH.0) < 0.1);
    assert!(drop_on_scaffold(None, true).place(0).0.distance(PERCH.0) > 0.8);
}

#[test]
fn mortar_never_draws_a_thing_into_one_that_is_stuck() {
    let mut world = drop_on_scaffold(Some(PERCH), true);
    world.add(&cube(1.0), None, BRICK);
    let_fall(&mut world, 1, Vec3::Y * 8.0, Some(PERCH), true);
    run(&mut world, 400);
    assert!(world.is_stuck(1) && world.place(1).0.distance(world.place(0).0) > 0.95);
}

#[test]
fn what_is_not_in_the_drawings_falls_through_them() {
    assert!((drop_on_scaffold(None, false).place(0).0.y - 0.5).abs() < 0.02);
}

#[test]
fn bonds_bend_under_their_own_weight_and_break_under_a_load() {
    let (mut world, all) = gallows();
    world.loosen(&all, |_| Motion::default());
    run(&mut world, 240);
    assert_eq!(world.standing(&all), all);
    assert!((0.8..2.4).contains(&world.place(5).0.y), "the arm bends, and is held up");
    let_fall(&mut world, 6, Vec3::new(2.0, 5.0, 0.0), None, false);
    run(&mut world, 400);
    assert!(!world.standing(&all).contains(&5));
}

#[test]
fn a_crack_takes_its_time_and_what_it_has_not_reached_stays_up() {
    let (mut world, all) = gallows();
    world.loosen(&all, |_| Motion::default());
    world.crack(&all, |at| 2.0 * (3.0 - at.x), 0.2);
    run(&mut world, 150);
    assert!(world.place(5).0.y < 1.0 && world.place(4).0.y > 2.0);
    run(&mut world, 240);
    assert!(world.place(4).0.y < 1.5);
}

#[test]
fn only_what_is_bonded_to_the_ground_would_stand() {
    let (world, all) = gallows();
    assert_eq!(world.standing(&[0, 1, 2, 3, 5]), [0, 1, 2, 3]);
    assert!(world.standing(&all[1..]).is_empty());
    assert_eq!(world.pillar(4, &all), [4, 3, 1, 0]);
}

#[test]
fn a_copy_of_a_world_goes_the_same_way_as_any_other_copy() {
    let (mut world, all) = gallows();
    world.loosen(&all, |_| Motion::default());
    let_fall(&mut world, 6, Vec3::new(2.7, 5.0, 0.2), None, false);
    run(&mut world, 80);
    let [first, second] = [world.clone(), world.clone()].map(|mut copy| {
        let blows = run(&mut copy, 300);
        (blows, (0..7).map(|thing| copy.place(thing)).collect::<Vec<_>>())
    });
    assert!(first == second && !first.0.is_empty());
    assert_ne!(first.1[6], world.place(6));
}

#[test]
fn calming_pins_nothing_that_is_still_falling() {
    let mut world = drop_on_scaffold(Some(PERCH), true);
    world.strike_scaffold();
    world.knock_out(0, Motion::default());
    for _ in 0..5 {
        world.calm(10.0);
        run(&mut world, 24);
    }
    assert!(!world.is_at_rest());
}

#[test]
fn a_landing_sounds_by_its_height_and_not_by_its_weight() {
    use ImpactClass::{Heavy, Light, Medium};
    for size in [0.4, 3.0] {
        let first_heard = |height: f32| {
            let mut world = World::new(12.0, Nature::default());
            world.add(&cube(size), None, BRICK);
            let_fall(&mut world, 0, Vec3::Y * (height + size / 2.0), None, false);
            let blows = run(&mut world, 400);
            assert!(blows.iter().all(|blow| (blow.thing, blow.from) == (0, Party::Ground)));
            blows.iter().find_map(|blow| Impact::of(blow.jolt, Vec3::ZERO, size)).map(|it| it.class)
        };
        let first = [0.0, 0.2, 1.2, 7.0].map(first_heard);
        assert_eq!(first, [None, Some(Light), Some(Medium), Some(Heavy)], "{size} m");
    }
}

#[test]
fn gusts_bend_a_throw_and_light_things_float_where_heavy_ones_sink() {
    let landing = |nature: &str, from: Vec3, density: f32| {
        let mut world = World::new(12.0, serde_json::from_str(nature).unwrap());
        let matter = Matter { density, bounce: 0.0, toughness: 1.0 };
        world.add(&Shape::boxes([(Vec3::ZERO, Vec3::ONE)]), None, matter);
        let motion = (Vec3::Y * 8.0, Vec3::ZERO);
        world.throw(
            0,
            Launch { from: (from, Quat::IDENTITY), motion, aim: None, meets_scaffold: false },
        );
        (0..1500).for_each(|_| drop(world.step()));
        world.place(0).0
    };
    assert!(landing("{}", Vec3::Y * 3.0, 1.0).x.abs() < 0.01);
    assert!(landing(r#"{"gusts": 2.2}"#, Vec3::Y * 3.0, 1.0).x > 0.7);
    let overboard = |density| landing(r#"{"water": -1.8}"#, Vec3::new(15.0, 3.0, 0.0), density).y;
    assert!((overboard(0.4) + 1.8).abs() < 0.3 && overboard(1.2) < -5.0);
}
