use glam::Vec2;

use super::*;
use crate::creature::volume::Group;
use crate::seed::Stream;
use crate::sighting::{Shape, Tracker};
use crate::tunables::Tunables;

struct Stage {
    troupe: Troupe,
    tick: u64,
}

impl Stage {
    fn new(seed: u64) -> Self {
        let tunables = &Tunables::default();
        Self {
            troupe: Troupe::new(
                Seed(seed),
                &Company::of_world("neon"),
                Tempo::Bpm120,
                None,
                tunables,
            ),
            tick: 0,
        }
    }

    fn step(&mut self, sightings: &[Sighting]) {
        let at = SceneTime::at_normal_pace(self.tick);
        sightings.iter().for_each(|sighting| self.troupe.hear(sighting, at));
        self.troupe.step(at, crate::time::TICK, 0.0);
        self.tick += 1;
    }

    fn run(&mut self, seconds: u64, sightings: &[Sighting]) {
        (0..seconds * 120).for_each(|_| self.step(sightings));
    }

    fn cast(&self) -> Vec<bool> {
        self.troupe.dancers.iter().map(|dancer| matches!(dancer.who, Who::Person(_))).collect()
    }

    /// Every point is finite, on the stage and outside everybody who is tracked.
    fn assert_sound(&self) {
        let volumes = self.troupe.volumes.iter().filter(|volume| volume.group != Group::Figures);
        for point in self.troupe.lives().flat_map(|life| &life.body.tree.points) {
            assert!(point.position.length() < 17.0 && point.velocity.length() < 61.0, "{point:?}");
            let mut clearances =
                volumes.clone().filter_map(|volume| volume.clearance(point.position));
            assert!(clearances.all(|(room, _)| room >= 0.0), "{point:?} at tick {}", self.tick);
        }
    }
}

#[test]
fn only_two_people_wear_plumes_unless_a_number_of_limbs_is_asked_for() {
    let (mut stage, mut tunables) = (Stage::new(1), Tunables::default());
    let person = |id: u8| {
        let x = 0.2 * f32::from(id);
        seen(id.into(), vec![[x, 0.4], [x + 0.1, 0.4], [x + 0.1, 0.9], [x, 0.9]])
    };
    let limbs =
        |stage: &Stage| Vec::from_iter(stage.troupe.dancers.iter().map(|it| it.limbs.len()));
    stage.run(1, &[0, 1, 2].map(person));
    assert_eq!(limbs(&stage), [8, 6, 2]);
    stage.run(6, &[1, 2].map(person));
    stage.run(1, &[1, 2, 3, 4].map(person));
    assert_eq!(limbs(&stage), [6, 2, 6, 2]);
    tunables.set("limbs.count", "4").unwrap();
    stage.troupe.tune(&tunables);
    assert_eq!(limbs(&stage), [4; 4]);
}

#[test]
fn limbs_change_their_number_kind_and_size_while_they_are_worn() {
    let (mut stage, mut tunables) = (Stage::new(1), Tunables::default());
    let person = [seen(1, vec![[0.45, 0.4], [0.55, 0.4], [0.55, 0.9], [0.45, 0.9]])];
    stage.run(4, &person);
    let mut limbs_after = |key: &str, value: &str| {
        tunables.set(key, value).unwrap();
        stage.troupe.tune(&tunables);
        stage.run(4, &person);
        stage.assert_sound();
        let limbs = stage.troupe.dancers[0].limbs.iter();
        Vec::from_iter(
            limbs.map(|limb| (limb.life.id, limb.life.body.strands.len(), limb.life.body.size)),
        )
    };
    let all = limbs_after("limbs.size", "1");
    assert_eq!((all.len(), &limbs_after("limbs.count", "3")[..]), (8, &all[..3]));
    let bells = limbs_after("limbs.kind", "medusa");
    assert!(bells.iter().zip(&all).all(|(new, old)| new.0 != old.0 && new.1 > 4), "{bells:?}");
    for size in [2.0, 0.4] {
        assert!(limbs_after("limbs.size", &size.to_string()).iter().all(|limb| limb.2 == size));
    }
    assert!(limbs_after("limbs.count", "0").is_empty());
    assert_eq!(limbs_after("limbs.count", "own").len(), 8);
}

fn seen(id: i32, corners: Vec<[f32; 2]>) -> Sighting {
    Sighting::Seen { tracker: Tracker::Tsps, id, shape: Shape::Contour(corners) }
}

fn pillar() -> Sighting {
    seen(1, vec![[0.45, 0.4], [0.55, 0.4], [0.55, 0.9], [0.45, 0.9]])
}

/// Somebody anywhere, as a scribble, a speck, a skeleton or something as large as a house.
fn absurdity(chance: &mut Stream) -> Sighting {
    let (centre, size) =
        (Vec2::new(chance.unit(), chance.unit()), *chance.pick(&[0.0, 0.1, 0.1, 0.3, 1e30]));
    let (id, corners, skeleton) = (chance.below(3) as i32, chance.below(16), chance.chance(0.15));
    let mut place = || (centre + chance.in_cube().truncate() * size).to_array();
    if skeleton {
        Sighting::Skeletons(vec![std::array::from_fn(|_| Some(place()))])
    } else {
        seen(id, (0..corners).map(|_| place()).collect())
    }
}

fn soak(seed: u64, seconds: u64) {
    let (mut stage, mut chance) = (Stage::new(seed), Seed(seed).stream("absurdities"));
    let mut most_bodies = 0;
    for _ in 0..seconds * 120 {
        let sighting = chance.chance(0.08).then(|| absurdity(&mut chance));
        stage.step(sighting.as_slice());
        stage.assert_sound();
        most_bodies = most_bodies.max(stage.troupe.lives().count());
    }
    assert!((12..100).contains(&most_bodies), "{most_bodies} bodies");
}

#[test]
fn jumping_dancers_leave_every_point_finite_and_on_the_right_side() {
    (0..2).for_each(|seed| soak(seed, 20));
}

#[test]
#[ignore = "a soak of a hundred simulated minutes"]
fn ten_minutes_of_jumping_dancers_stay_finite_and_bounded_for_ten_seeds() {
    (0..10).for_each(|seed| soak(seed, 600));
}

#[test]
fn figures_give_way_to_people_and_return_when_the_tracker_falls_silent() {
    let mut stage = Stage::new(1);
    stage.run(4, &[]);
    assert_eq!(stage.cast(), [false; 3]);
    stage.run(5, &[pillar()]);
    assert_eq!(stage.cast(), [true]);
    assert!(stage.troupe.dancers[0].limbs.iter().all(|limb| limb.life.grown > 0.99));
    stage.run(4, &[Sighting::Watching]);
    assert!(stage.cast().is_empty());
    stage.run(11, &[]);
    assert_eq!(stage.cast(), [false; 3]);
}

#[test]
fn roots_ride_on_the_contour() {
    let mut stage = Stage::new(2);
    stage.run(1, &[seen(1, vec![[0.1, 0.5], [0.2, 0.3], [0.3, 0.8]])]);
    stage.run(1, &[pillar()]);
    let contour = &stage.troupe.volumes.last().unwrap().contour;
    for limb in &stage.troupe.dancers[0].limbs {
        assert!(contour.depth(limb.life.body.tree.points[0].position.truncate()).0.abs() < 0.005);
    }
}

#[test]
fn a_tracker_that_renames_everybody_all_the_time_cannot_crowd_the_stage() {
    let mut stage = Stage::new(3);
    for id in 0..200 {
        let shape = Shape::Point([0.5, 0.5]);
        let alive = Sighting::Alive { tracker: Tracker::Cursors, ids: vec![id] };
        stage.step(&[alive, Sighting::Seen { tracker: Tracker::Cursors, id, shape }]);
        assert!(stage.troupe.dancers.len() <= 2 * MAX_PEOPLE);
    }
}

#[test]
fn buds_break_free_and_swim_up() {
    let mut stage = Stage::new(4);
    stage.run(22, &[]);
    stage.assert_sound();
    let heights = stage.troupe.swimmers.iter().map(|life| life.body.tree.points[0].position.y);
    assert!(heights.filter(|&height| height > 2.5).count() >= 3);
}
