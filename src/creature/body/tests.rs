use super::*;
use crate::creature::company::{Company, plans};
use crate::creature::contour::Contour;
use crate::creature::nerves::Traits;
use crate::creature::plan::Plan;
use crate::seed::Seed;

const UPRIGHT: Grip = Grip { position: Vec3::ZERO, direction: Vec3::Y };

fn grown(plan: &Plan, seed: u64) -> Body {
    let birth = Birth { root: UPRIGHT, scale: 1.0, size: 1.0, beat: 60 };
    Body::grow(plan, birth, &mut Seed(seed).stream("body"))
}

/// A straight chain two metres long, whose spikes bend it by `swing` degrees a joint.
fn chain(swing: f32, drag_along: f32) -> Body {
    let json = format!(
        r#"{{"buoyancy": 0, "beats": 1, "nerves": 2,
            "medium": {{"damping": 0, "drag_across": 20, "drag_along": {drag_along}, "propulsion": 0}},
            "trunk": {{"springs": 10, "length": [2, 2], "swing": [{swing}, {swing}]}}}}"#
    );
    grown(&Plan::parse(&json).unwrap(), 1)
}

fn run(body: &mut Body, grip: Option<Grip>, seconds: u32) {
    (0..seconds * 120).for_each(|_| body.step(grip, &[]));
}

fn distance_swum(body: &mut Body, seconds: u32) -> f32 {
    let centre = |body: &Body| {
        let points = body.tree.points.iter();
        let mass: f32 = points.clone().map(|point| point.mass).sum();
        points.map(|point| point.position * point.mass).sum::<Vec3>() / mass
    };
    let start = centre(body);
    run(body, None, seconds);
    centre(body).distance(start)
}

#[test]
fn every_swimmer_travels_and_stops_when_its_network_is_cut() {
    for (index, plan) in plans(&Company::of_world("neon").swimmers).into_iter().enumerate() {
        let mut swimmer = grown(plan, 1);
        let alive = distance_swum(&mut swimmer, 8);
        swimmer.network.cut();
        run(&mut swimmer, None, 12);
        let cut = distance_swum(&mut swimmer, 8);
        assert!(alive > 1.5 && cut < alive / 20.0, "swimmer {index}: {alive} m, then {cut} m");
    }
}

#[test]
fn a_wave_swims_by_drag_alone_but_not_if_drag_is_the_same_both_ways() {
    let (slippery, even) =
        (distance_swum(&mut chain(25.0, 1.0), 8), distance_swum(&mut chain(25.0, 20.0), 8));
    assert!(slippery > 2.0 && even < 0.1, "{slippery} m against {even} m");
}

#[test]
fn each_sensor_feeds_its_node_with_its_own_deviation_only() {
    let felt = |sense, tip: Vec3| {
        let mut body = chain(0.0, 1.0);
        let node = body.network.add(Traits::RELAY);
        body.sensors = vec![Sensor { spring: 9, node, sense, slack: 0.1, gain: 2.0 }];
        let positions: Vec<Vec3> =
            body.tree.points[..10].iter().map(|point| point.position).collect();
        body.tree.pose(positions.iter().copied().chain([positions[9] + tip]));
        body.sense();
        (body.network.nodes[node].input * 100.0).round() / 100.0
    };
    // Half as long again; and turned by 60 degrees, whose chord is 1.
    let (stretched, turned) = (Vec3::Y * 0.3, Vec3::new(0.866, 0.5, 0.0) * 0.2);
    assert_eq!([felt(Sense::Length, stretched), felt(Sense::Length, turned)], [0.8, 0.0]);
    assert_eq!([felt(Sense::Direction, stretched), felt(Sense::Direction, turned)], [0.0, 1.8]);
}

#[test]
fn each_motor_moves_its_spring_while_its_node_fires() {
    let last_spring = |action, gain| {
        let mut body = chain(0.0, 1.0);
        // Firing without a pause saturates a motor at an effort of 1.5.
        let node = body.network.add(Traits { gain, ..Traits::RELAY });
        (body.motors, body.sensors) = (vec![Motor { spring: 9, node, action }], Vec::new());
        run(&mut body, Some(UPRIGHT), 6);
        let [.., before, last] = body.tree.springs[..] else { unreachable!() };
        let degrees = last.frame.along.angle_between(before.frame.along).to_degrees();
        ((last.length * 100.0).round(), degrees.round())
    };
    let right_angle = Action::Direction(Vec2::X / 1.5);
    assert_eq!(last_spring(Action::Length(-0.2), 1.0), (14.0, 0.0));
    assert_eq!(last_spring(right_angle, 1.0), (20.0, 90.0));
    assert_eq!(last_spring(right_angle, 0.0), (20.0, 0.0));
}

#[test]
fn a_touched_limb_recoils_and_a_numb_one_does_not() {
    let length_when_poked = |mut body: Body, reach: f32| {
        let lengths = (0..120).map(|tick| {
            let tip = (tick as f32 * 0.05 - 0.5).min(reach);
            let finger = Contour::from(vec![[tip, 1.3], [tip, 1.5], [-3.0, 1.5], [-3.0, 1.3]]);
            body.step(Some(UPRIGHT), &[Volume::around(finger, Group::People, 0.05)]);
            body.tree.springs.iter().map(|spring| spring.length).sum()
        });
        // The median, because the blow itself sends a brief shock along even a numb limb.
        let mut lengths: Vec<f32> = lengths.skip(15).take(40).collect();
        lengths.sort_by(f32::total_cmp);
        lengths[lengths.len() / 2]
    };
    let numb = Body { sensors: Vec::new(), ..chain(0.0, 1.0) };
    let (touched, missed) =
        (length_when_poked(chain(0.0, 1.0), 0.4), length_when_poked(chain(0.0, 1.0), -0.2));
    let numb = length_when_poked(numb, 0.4);
    assert!(touched < 1.75 && missed > 1.95 && numb > 1.95, "{touched}, {missed} and {numb} m");
}

#[test]
fn a_limb_learns_a_beat_and_keeps_it_when_the_beat_stops() {
    for seed in 0..20 {
        let mut body = grown(Plan::named("frond").unwrap(), seed);
        body.sensors.clear();
        for tick in 0..body.period * 20 {
            if tick % body.period == 0 && tick < body.period * 14 {
                body.hear_beat();
            }
            body.step(Some(UPRIGHT), &[]);
            if tick > body.period * 14 && body.network.fired().contains(&PACEMAKER) {
                let off = (tick % body.period).min(body.period - tick % body.period);
                assert!(off <= 2, "seed {seed}: {off} ticks off the beat");
            }
        }
    }
}

#[test]
fn every_plan_moves_by_itself_without_shaking_and_varies_with_the_seed() {
    for (path, plan) in Plan::all() {
        assert_ne!(grown(plan, 1).length(), grown(plan, 2).length(), "{path}");
        for seed in 0..3 {
            let mut body = grown(plan, seed);
            run(&mut body, Some(UPRIGHT), 6);
            let speeds =
                body.tree.points.iter().map(|point| point.velocity.length() / body.length());
            let fastest = speeds.fold(0.0, f32::max);
            assert!((0.02..3.0).contains(&fastest), "{path}: {fastest} lengths a second");
        }
    }
}
