use super::*;
use crate::draw::Quality;
use crate::house::format::HouseId;
use crate::input::Input;
use crate::scenes::Outside;
use crate::seed::Seed;
use crate::time::ticks;

/// Steps once with these inputs and on for some seconds, and counts the houses announced.
fn play(show: &mut Show, inputs: &[Input], seconds: f32) -> usize {
    let mut cues = Cues::new();
    show.step(inputs, &mut cues);
    (0..ticks(seconds)).for_each(|_| show.step(&[], &mut cues));
    cues.iter().filter(|&cue| *cue == Cue::HouseAtRest).count()
}

fn start_of(show: &Show, scene: SceneName) -> u64 {
    show.context().storyboard.scene(scene).start
}

#[test]
fn a_seek_shows_what_playing_would_have_shown() {
    let options = Options { scene: Some(SceneName::Neurons), ..Options::new(Seed(7)) };
    let (mut played, mut sought) = (Show::of(options.clone()), Show::of(options));
    play(&mut played, &[], 3.0);
    play(&mut sought, &[], 5.0);
    play(&mut sought, &[Input::Seek(played.position() - 1)], 0.0);
    let seen = |show: &Show| {
        let list = show.draw(0.0, &Outside::default(), 1.5, Quality::Low);
        let mut simulated = crate::digest::Digest::default();
        show.round.on.scene.digest(&mut simulated);
        (show.position(), list.camera, list.overlay.texts, simulated.value())
    };
    assert_eq!(seen(&sought), seen(&played));
}

#[test]
fn the_house_is_announced_once_however_the_film_is_gone_through() {
    use SceneName::{Analyse, Build, Street, Title};
    let mut show = Show::of(Options::new(Seed(7)));
    let intended = HouseId::of(&show.intended_house().unwrap());
    let [analyse, build, street] = [Analyse, Build, Street].map(|scene| start_of(&show, scene));
    assert_eq!(play(&mut show, &[Input::Seek(street + 50)], 0.1), 1, "passed over");
    assert_eq!(play(&mut show, &[Input::Seek(street - ticks(12.0))], 13.0), 0, "seen again");
    assert_eq!(play(&mut show, &[Input::Seek(analyse)], 0.1), 0);
    assert_eq!(play(&mut show, &[Input::Seek(build - 9), Input::Speed(Speed::Fastest)], 15.0), 0);
    let report = show.report();
    let scenes: Vec<_> = report.scenes.iter().map(|scene| scene.what.name).collect();
    assert_eq!(scenes, [Street, Build, Street, Analyse, Build, Street]);
    assert_eq!(report.house.unwrap().id, intended);

    play(&mut show, &[Input::Seek(0)], 0.0);
    assert_eq!((show.scene(), show.position()), (Title, 8));
    play(&mut show, &[Input::Seek(u64::MAX)], 0.0);
    assert!(show.is_over());
}

#[test]
fn five_seconds_back_is_five_seconds_of_watching_at_every_speed() {
    let mut show = Show::of(Options { scene: Some(SceneName::Build), ..Options::new(Seed(7)) });
    for speed in [Speed::Normal, Speed::Fast, Speed::Fastest] {
        play(&mut show, &[Input::Speed(speed), Input::Seek(0)], 7.0);
        let left = show.ticks_left().unwrap();
        let back = show.landing(show.position(), Leap::Seconds(-5)).unwrap();
        play(&mut show, &[Input::Seek(back)], 0.0);
        assert!(show.ticks_left().unwrap().abs_diff(left + ticks(5.0)) <= 2, "{speed:?}");
    }
    assert_eq!(show.landing(show.position(), Leap::Scenes(1)), None);
}

/// A script that stood still would leave its caption half faded, and a house could be saved in
/// mid-fall if the speed reached the physics.
#[test]
fn speed_changes_in_the_collapse_neither_stall_the_script_nor_reach_the_house() {
    let options = Options { scene: Some(SceneName::Build), ..Options::new(Seed(9_590_249_322)) };
    let mut show = Show::of(Options { speed: Speed::Fastest, ..options });
    let intended = HouseId::of(&show.intended_house().unwrap());
    while !show.is_over() {
        let before = show.position();
        let key = show.tick().is_multiple_of(97).then_some(Input::ToggleFastest);
        play(&mut show, key.as_slice(), 0.0);
        assert!(show.position() > before);
    }
    let house = show.report().house.unwrap();
    assert_eq!((house.id, house.at_rest), (intended, true));
}
