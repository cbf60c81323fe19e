mod direction;

use super::*;
use crate::seed::Seed;

fn show_of(scene: SceneName, looping: bool) -> Show {
    Show::of(Options { scene: Some(scene), looping, ..Options::new(Seed(7)) })
}

fn length(show: &Show, scene: SceneName) -> u64 {
    show.context().storyboard.scene(scene).length
}

fn press(show: &mut Show, input: Input) -> Cues {
    let mut cues = Cues::new();
    show.step(&[input], &mut cues);
    cues
}

fn run(show: &mut Show, ticks: u64) -> Cues {
    let mut cues = Cues::new();
    (0..ticks).for_each(|_| show.step(&[], &mut cues));
    cues
}

#[test]
fn o_toggles_fast_and_p_returns_to_the_speed_before() {
    use Input::{ToggleFast as O, ToggleFastest as P};
    use Speed::{Fast, Fastest, Normal};
    let mut show = show_of(SceneName::Title, false);
    let speeds = [O, P, P, O, P, P, O, P, O].map(|key| {
        press(&mut show, key);
        show.speed()
    });
    assert_eq!(speeds, [Fast, Fastest, Fast, Normal, Fastest, Normal, Fast, Fastest, Normal]);
}

#[test]
fn the_script_runs_ahead_of_real_time_by_the_pace() {
    let mut show = show_of(SceneName::Title, false);
    press(&mut show, Input::Speed(Speed::Fast));
    run(&mut show, 99);
    assert_eq!((show.now().script_ticks, show.now().real_ticks), (300, 100));
}

#[test]
fn beats_keep_the_tempo_at_every_pace() {
    let counts = [Speed::Normal, Speed::Fastest].map(|speed| {
        let mut show = show_of(SceneName::Title, false);
        let cues = [press(&mut show, Input::Speed(speed)), run(&mut show, 239)].concat();
        let count = cues.iter().filter(|cue| matches!(cue, Cue::Beat(_))).count() as u64;
        count * show.context().storyboard.tempo.beat_ticks()
    });
    assert_eq!(counts, [240, 240]);
}

#[test]
fn a_jump_starts_a_scene_afresh_and_the_film_goes_on_from_there() {
    let mut show = Show::of(Options::new(Seed(7)));
    let go = Input::Go(SceneName::Select);
    let sounds = |cues: Cues| cues.into_iter().filter(|cue| !matches!(cue, Cue::Beat(_)));
    let first: Cues =
        sounds([press(&mut show, go.clone()), run(&mut show, 900)].concat()).collect();
    assert_eq!(first[0], Cue::SceneStarted(SceneName::Select));
    let again: Cues = sounds([press(&mut show, go), run(&mut show, 900)].concat()).collect();
    assert_eq!(first, again);

    press(&mut show, Input::Go(SceneName::Title));
    let title = length(&show, SceneName::Title);
    run(&mut show, title);
    let names: Vec<_> = show.report().scenes.iter().map(|span| span.what.name.as_str()).collect();
    assert_eq!(names, ["select", "select", "title", "neurons"]);
    assert_eq!(show.position(), title + 1);
}

#[test]
fn enter_replays_fast_with_a_new_seed_but_only_in_the_street() {
    let mut show = Show::of(Options::new(Seed(7)));
    run(&mut show, 10);
    press(&mut show, Input::Again);
    assert_eq!((show.context().seed, show.speed()), (Seed(7), Speed::Normal));

    press(&mut show, Input::Go(SceneName::Street));
    assert!(press(&mut show, Input::Again).contains(&Cue::SceneStarted(SceneName::Title)));
    assert_eq!(show.speed(), Speed::Fast);
    assert_ne!(show.context().seed, Seed(7));
}

#[test]
fn staging_a_round_early_changes_nothing() {
    let digests = [false, true].map(|early| {
        let mut show = show_of(SceneName::Street, false);
        run(&mut show, 10);
        if early {
            show.prepare_next_round();
        }
        press(&mut show, Input::Again);
        show.report().digest
    });
    assert_eq!(digests[0], digests[1]);
}

#[test]
fn a_loop_takes_a_new_seed_each_round_but_neurons_go_on_unbroken() {
    let rounds = [SceneName::Title, SceneName::Neurons].map(|scene| {
        let mut show = show_of(scene, true);
        press(&mut show, Input::ToggleFastest);
        let ticks = length(&show, scene) / 8 + 10;
        run(&mut show, ticks);
        assert!(!show.is_over());
        (show.report().scenes.len(), show.context().seed == Seed(7))
    });
    assert_eq!(rounds, [(2, false), (1, true)]);
}

#[test]
fn no_palette_comes_back_within_four_rounds_of_a_loop() {
    let mut show = show_of(SceneName::Title, true);
    press(&mut show, Input::ToggleFastest);
    let mut palettes = Vec::new();
    while palettes.len() < 6 {
        palettes.push(show.report().film.palette);
        let seed = show.context().seed;
        while show.context().seed == seed {
            run(&mut show, 1);
        }
    }
    assert!(palettes.windows(4).all(|films| !films[..3].contains(&films[3])), "{palettes:?}");
}

#[test]
fn no_speed_and_no_key_changes_the_house_and_a_hurried_build_keeps_its_hit_and_its_listing() {
    let play = |speed: Speed, is_fidgeting: bool| {
        let options = Options { scene: Some(SceneName::Build), speed, ..Options::new(Seed(7)) };
        let (mut show, mut luck, mut seen) =
            (Show::of(options), Seed(7).stream("keys"), Vec::new());
        let mut handovers = 0;
        while !show.is_over() {
            let key = luck.pick(&[Input::ToggleFast, Input::ToggleFastest]).clone();
            let (keys, mut cues) =
                (Vec::from_iter((is_fidgeting && luck.chance(0.01)).then_some(key)), Cues::new());
            show.step(&keys, &mut cues);
            handovers += cues.iter().filter(|cue| **cue == Cue::HouseAtRest).count();
            seen.push(show.now().script());
        }
        let plan = show.context().storyboard.scene(SceneName::Build);
        for mark in ["hit", "listing"] {
            let ticks = seen.iter().filter(|&&now| plan.beat(mark).contains(now)).count();
            assert!(ticks as f32 * TICK > 3.0, "{mark} at {speed:?}");
        }
        let report = show.report();
        let build = report.build.unwrap();
        assert!(handovers == 1 && build.hit_at.unwrap() + 3.0 < build.replay_at.unwrap());
        (report.house.unwrap().id, report.seconds)
    };
    let (house, length) = play(Speed::Normal, false);
    for (speed, is_fidgeting, share) in
        [(Speed::Fast, false, 0.5), (Speed::Fastest, false, 0.25), (Speed::Normal, true, 1.0)]
    {
        let (same, seconds) = play(speed, is_fidgeting);
        assert!(same == house && seconds < share * length, "{speed:?}: {seconds} s");
    }
}

#[test]
fn a_hurried_build_shows_no_frame_of_the_opening_that_it_leaves_out() {
    let options = |scene| Options { scene, speed: Speed::Fastest, ..Options::new(Seed(7)) };
    let mut whole = Show::of(options(None));
    press(&mut whole, Input::Go(SceneName::Analyse));
    while whole.scene() != SceneName::Build {
        run(&mut whole, 1);
    }
    for mut show in [whole, Show::of(options(Some(SceneName::Build)))] {
        let first = show.shot().map(String::from);
        run(&mut show, 1);
        assert_eq!(show.shot(), first.as_deref());
    }
}

#[test]
fn a_whole_film_starts_without_waiting_for_the_take() {
    let mut show = Show::of(Options::new(Seed(7)));
    run(&mut show, 10);
    assert!(show.context().last_take.lock().unwrap().is_none());
    press(&mut show, Input::Go(SceneName::Build));
    assert!(show.context().last_take.lock().unwrap().is_some());
}

#[test]
fn in_every_world_the_title_does_without_the_city_and_the_next_scene_is_staged_with_it() {
    for world in crate::storyboard::WORLDS {
        let context = crate::scenes::SceneContext::in_world(7, world);
        let stage = |name| Staged::new(name, crate::scenes::stage(name, &context), &context);
        let (mut title, at) = (stage(SceneName::Title), SceneTime::at_normal_pace(0));
        title.direct(at, 1);
        title.draw(at, 0.0, &Outside::default(), 16.0 / 9.0, Quality::High);
        assert!(!context.site.has_its_city(), "{world}");
        stage(SceneName::Neurons);
        assert!(context.site.has_its_city(), "{world}");
    }
}
