use super::*;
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
        show.context().storyboard.mark(SceneName::Title, "go-in") - TICKS_PER_SECOND;
    run(&mut show, tagline_is_up);
    let before = show.now().script_ticks;
    reload(&mut show, Edition::embedded().with("data/text/tagline.txt", "Freshly edited"), 5);
    assert_eq!((show.scene(), show.now().script_ticks), (SceneName::Title, before + 5));
    let texts = show.draw(0.0, &Outside::default(), 1.8, Quality::Low).overlay.texts;
    assert!(texts.iter().any(|text| text.eq_ignore_ascii_case("Freshly edited")), "{texts:?}");
    assert!(run(&mut show, 8 * TICKS_PER_SECOND).contains(&Cue::SceneStarted(SceneName::Neurons)));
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

    early.show.step_unheard(rest - 10, rest - 10, Speed::Normal);
    early.reached = show.now();
    show.hand_over(early);
    assert!(show.house().is_none());
    assert_eq!(houses(run(&mut show, 30)), 0);
    assert!(show.house().is_some(), "the street still gets it");

    let mut show = show_of(SceneName::Build, Speed::Normal);
    late.show.step_unheard(rest + 10, rest + 10, Speed::Normal);
    show.hand_over(late);
    assert_eq!(houses(run(&mut show, 30)), 1);
    assert!(show.latest_house().is_some());
}
