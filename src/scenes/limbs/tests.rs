use glam::Vec2;

use super::*;
use crate::draw::Quality;
use crate::show::Staged;

fn limbs(seed: u64, endless: bool) -> Staged<Limbs> {
    let context = SceneContext { endless, ..SceneContext::of(seed) };
    Staged::new(SceneName::Limbs, Box::new(Limbs::new(&context)), &context)
}

/// Plays the scene through, and shows each tick and its cues to `watch`.
fn play(
    on: &mut Staged<Limbs>,
    pace: u32,
    mut watch: impl FnMut(&Staged<Limbs>, SceneTime, &Cues),
) {
    for real_ticks in 0..on.plan().length / u64::from(pace) {
        let at =
            SceneTime { script_ticks: real_ticks * u64::from(pace), real_ticks, pace, blend: 0.0 };
        let mut cues = Cues::new();
        on.direct(at, pace);
        on.simulate(at, &[], &mut cues);
        watch(on, at, &cues);
    }
}

#[test]
fn bodies_go_out_thirty_times_a_second_and_spikes_pluck_on_the_beat_once_it_is_learnt() {
    let mut on = limbs(1, false);
    let (mut reports, mut spikes, mut plucks) = (0, 0, Vec::new());
    play(&mut on, 1, |on, at, cues| {
        for cue in cues.iter().filter(|_| at.real_ticks >= on.plan().length - 960) {
            match *cue {
                Cue::Body { id: 1, .. } => reports += 1,
                Cue::Spike { .. } => spikes += 1,
                Cue::Sound { position, .. } => {
                    let mut points =
                        on.scene.troupe.lives().flat_map(|life| &life.body.tree.points);
                    assert!(points.any(|point| point.position == position));
                    plucks.push(at.real_ticks);
                }
                _ => {}
            }
        }
    });
    let eighth = on.scene.tempo.beat_ticks() / 2;
    let in_time = plucks.iter().filter(|&tick| (tick + 3) % eighth <= 7).count();
    assert_eq!(reports, 8 * 30);
    assert!(spikes > 1000 && plucks.len() > 16, "{spikes} spikes, {} plucks", plucks.len());
    assert!(in_time * 10 > plucks.len() * 7, "{in_time} of {} plucks are in time", plucks.len());
}

#[test]
fn at_every_pace_limbs_grow_and_swim_in_view_and_within_the_budget() {
    for (seed, pace) in [(2, 1), (3, 3), (4, 8)] {
        let mut on = limbs(seed, false);
        play(&mut on, pace, |on, at, _| {
            if at.script_ticks % 240 == 0 && at.script() > on.plan().beat("sprouting").end {
                let list = on.draw(at, 0.0, &Outside::default(), 16.0 / 9.0, Quality::Low);
                assert!(list.cost().triangles < 150_000, "{} triangles", list.cost().triangles);
                let (view, points) = (
                    list.frustum(),
                    on.scene.troupe.lives().flat_map(|life| &life.body.tree.points),
                );
                let seen = points.filter(|point| view.sees(point.position, 0.0)).count();
                assert!(seen >= 12, "seed {seed}: {seen} points in view at {} s", at.script());
            }
        });
        assert!(on.scene.troupe.swimmers.len() >= 3, "seed {seed}");
    }
}

#[test]
fn the_endless_stage_shows_exactly_the_trackers_frame() {
    let on = limbs(1, true);
    let camera = on.on_screen(SceneTime::at_normal_pace(100_000)).view.camera;
    for (corner, screen) in [([0.0, 0.0], Vec2::new(-1.0, 1.0)), ([1.0, 1.0], Vec2::new(1.0, -1.0))]
    {
        let place = on.scene.troupe.frame().to_stage(corner).extend(0.0);
        let seen = camera.view_projection(16.0 / 9.0).project_point3(place).truncate();
        assert!(seen.abs_diff_eq(screen, 1e-4), "{seen}");
    }
}
