use super::*;
use crate::draw::Quality;
use crate::music::Rhythm;
use crate::site::Site;

fn limbs(seed: u64, endless: bool) -> Limbs {
    static SITE: LazyLock<Arc<Site>> = LazyLock::new(|| Arc::new(Site::new(Seed(0), None)));
    let (seed, site) = (Seed(seed), Arc::clone(&SITE));
    Limbs::new(&SceneContext {
        seed,
        site,
        rhythm: Rhythm::new(seed),
        tunables: Arc::default(),
        jobs: Arc::new(crate::jobs::OnDemand),
        endless,
    })
}

/// Plays the scene through, and shows each tick and its cues to `watch`.
fn play(scene: &mut Limbs, pace: u32, mut watch: impl FnMut(&Limbs, SceneTime, &Cues)) {
    for real_ticks in 0..SceneName::Limbs.slot().length / u64::from(pace) {
        let at =
            SceneTime { script_ticks: real_ticks * u64::from(pace), real_ticks, pace, blend: 0.0 };
        let mut cues = Cues::new();
        scene.script(at, &mut cues);
        scene.simulate(at, &[], &mut cues);
        watch(scene, at, &cues);
    }
}

#[test]
fn bodies_go_out_thirty_times_a_second_and_spikes_pluck_on_the_beat_once_it_is_learnt() {
    let mut scene = limbs(1, false);
    let (mut reports, mut spikes, mut plucks) = (0, 0, Vec::new());
    play(&mut scene, 1, |scene, at, cues| {
        for cue in cues.iter().filter(|_| at.real() >= 16.0) {
            match *cue {
                Cue::Body { id: 1, .. } => reports += 1,
                Cue::Spike { .. } => spikes += 1,
                Cue::Sound { position, .. } => {
                    let mut points = scene.troupe.lives().flat_map(|life| &life.body.tree.points);
                    assert!(points.any(|point| point.position == position));
                    plucks.push(at.real_ticks);
                }
                _ => {}
            }
        }
    });
    let eighth = scene.tempo.beat_ticks() / 2;
    let in_time = plucks.iter().filter(|&tick| (tick + 3) % eighth <= 7).count();
    assert_eq!(reports, 8 * 30);
    assert!(spikes > 1000 && plucks.len() > 16, "{spikes} spikes, {} plucks", plucks.len());
    assert!(in_time * 10 > plucks.len() * 7, "{in_time} of {} plucks are in time", plucks.len());
}

#[test]
fn at_every_pace_limbs_grow_and_swim_in_view_and_within_the_budget() {
    for (seed, pace) in [(2, 1), (3, 3), (4, 8)] {
        let mut scene = limbs(seed, false);
        play(&mut scene, pace, |scene, at, _| {
            if at.script_ticks % 240 == 0 && at.script() > 6.0 {
                let mut list = DrawList::new(16.0 / 9.0, Quality::Low);
                list.camera = scene.camera(at);
                scene.draw(at, &Outside::default(), &mut list);
                assert!(list.cost().triangles < 150_000, "{} triangles", list.cost().triangles);
                let (view, points) =
                    (list.frustum(), scene.troupe.lives().flat_map(|life| &life.body.tree.points));
                let seen = points.filter(|point| view.sees(point.position, 0.0)).count();
                assert!(seen >= 12, "seed {seed}: {seen} points in view at {} s", at.script());
            }
        });
        assert!(scene.troupe.swimmers.len() >= 3, "seed {seed}");
    }
}

#[test]
fn the_endless_stage_shows_exactly_the_trackers_frame() {
    let scene = limbs(1, true);
    let camera = scene.camera(SceneTime::at_normal_pace(100_000));
    for (corner, screen) in [([0.0, 0.0], Vec2::new(-1.0, 1.0)), ([1.0, 1.0], Vec2::new(1.0, -1.0))]
    {
        let place = scene.troupe.frame().to_stage(corner).extend(0.0);
        let seen = camera.view_projection(16.0 / 9.0).project_point3(place).truncate();
        assert!(seen.abs_diff_eq(screen, 1e-4), "{seen}");
    }
}
