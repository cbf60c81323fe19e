use super::*;
use crate::desktop::soundtrack::Soundtrack;
use crate::draw::Quality;
use crate::input::Input;
use crate::scenes::Outside;
use crate::seed::Seed;
use crate::show::Options;
use crate::time::TICKS_PER_SECOND;

fn show_of(scene: SceneName, speed: Speed) -> Show {
    Show::of(Options { scene: Some(scene), speed, ..Options::new(Seed(7)) })
}

fn run(show: &mut Show, ticks: u64) -> Cues {
    let mut cues = Cues::new();
    (0..ticks).for_each(|_| show.step(&[], &mut cues));
    cues
}

/// The film goes on for `meanwhile` ticks while the understudy is at work.
fn reload(show: &mut Show, edition: Edition, meanwhile: u64) {
    let understudy = edition.pinned(show.understudy());
    run(show, meanwhile);
    edition.pinned(|| show.hand_over(understudy));
}

fn unread_edit() -> Edition {
    Edition::embedded().with("data/unread.txt", "a line")
}

#[test]
fn an_edit_that_changes_nothing_leaves_the_film_as_it_would_have_been() {
    for speed in [Speed::Normal, Speed::Fastest] {
        let [mut plain, mut reloaded] = [(); 2].map(|()| show_of(SceneName::Walls, speed));
        run(&mut plain, 130);
        run(&mut reloaded, 100);
        reload(&mut reloaded, unread_edit(), 30);
        assert!(reloaded.edition() == unread_edit());
        assert_eq!(run(&mut reloaded, 100), run(&mut plain, 100));
        assert_eq!(reloaded.report().digest, plain.report().digest);
    }
}

#[test]
fn an_edit_shows_at_the_same_time_and_the_later_scenes_follow() {
    let mut show = Show::of(Options::new(Seed(7)));
    let tagline_is_up =
        show.context().storyboard.mark(SceneName::Title, "logo-locks") + TICKS_PER_SECOND;
    run(&mut show, tagline_is_up);
    let before = show.now().script_ticks;
    reload(&mut show, Edition::embedded().with("data/text/tagline.txt", "Freshly edited"), 5);
    assert_eq!((show.scene(), show.now().script_ticks), (SceneName::Title, before + 5));
    let texts = show.draw(0.0, &Outside::default(), 1.8, Quality::Low).overlay.texts;
    assert!(texts.iter().any(|text| text.eq_ignore_ascii_case("Freshly edited")), "{texts:?}");
    let length = show.round.on.plan().length;
    assert!(run(&mut show, length).contains(&Cue::SceneStarted(SceneName::Neurons)));
}

#[test]
fn edited_instruments_are_heard_in_the_score_and_in_the_jazz() {
    let hush = |edition: Edition, (path, bytes): (&str, &[u8])| {
        let mut patches: serde_json::Value = serde_json::from_slice(bytes).unwrap();
        patches.as_object_mut().unwrap().values_mut().for_each(|it| it["gain"] = (-120).into());
        edition.with(path, &patches.to_string())
    };
    let hushed = crate::assets::folder("music/patches/").fold(Edition::embedded(), hush);
    for speed in [Speed::Normal, Speed::Fast] {
        let (mut show, mut soundtrack) = (show_of(SceneName::Fill, speed), Soundtrack::new());
        let mut peak_of_a_second = |show: &mut Show| {
            let hear = |_| {
                let cues = run(show, 1);
                soundtrack.hear(show, &cues, TICKS_PER_SECOND)
            };
            (0..TICKS_PER_SECOND).flat_map(hear).flatten().fold(0.0, f32::max)
        };
        let before = peak_of_a_second(&mut show);
        reload(&mut show, hushed, 0);
        let [.., after] = hushed.pinned(|| [(); 4].map(|()| peak_of_a_second(&mut show)));
        assert!(after < 0.05 * before, "{speed:?}: from {before} to {after}");
    }
}

#[test]
fn an_understudy_that_a_jump_has_left_behind_is_not_used() {
    let mut show = show_of(SceneName::Title, Speed::Normal);
    run(&mut show, 50);
    let understudy = unread_edit().pinned(show.understudy());
    show.step(&[Input::Go(SceneName::Title)], &mut Cues::new());
    show.hand_over(understudy);
    assert!(show.edition().is(Edition::embedded()));
}

#[test]
fn the_house_is_cued_once_though_a_reload_moves_its_rest_across_the_present() {
    let houses = |cues: Cues| cues.iter().filter(|cue| **cue == Cue::HouseAtRest).count();
    let mut show = show_of(SceneName::Build, Speed::Normal);
    let [mut early, mut late] = [(); 2].map(|()| show.understudy()());
    while houses(run(&mut show, 1)) == 0 {}
    let rest = show.script_ticks;

    early.show.step_unheard(rest - 10, Speed::Normal);
    early.reached = show.now();
    show.hand_over(early);
    assert!(show.house().is_none());
    assert_eq!(houses(run(&mut show, 30)), 0);
    assert!(show.house().is_some(), "the street still gets it");

    let mut show = show_of(SceneName::Build, Speed::Normal);
    late.show.step_unheard(rest + 10, Speed::Normal);
    show.hand_over(late);
    assert_eq!(houses(run(&mut show, 30)), 1);
    assert!(show.latest_house().is_some());
}
