use super::*;
use crate::storyboard::{ScenePlan, Storyboard};

const SEED: u64 = 5;

fn plan<T>(scene: SceneName, read: fn(&ScenePlan) -> T) -> T {
    read(Storyboard::of(SEED).scene(scene))
}

/// A conductor, and a show that is no more than a place in the script.
struct Rehearsal {
    conductor: Conductor,
    seed: Seed,
    rhythm: Rhythm,
    scene: SceneName,
    script_ticks: u64,
}

impl Rehearsal {
    fn new(scene: SceneName, rhythm: fn(&Arc<Storyboard>) -> Rhythm) -> Self {
        let (seed, rhythm) = (Seed(SEED), rhythm(&Storyboard::of(SEED)));
        Self { conductor: Conductor::default(), seed, rhythm, scene, script_ticks: 0 }
    }

    /// Each score that is started in some ticks, with when and from where, in ticks.
    fn run(&mut self, speed: Speed, ticks: u64) -> Vec<(Arc<Score>, u64, u64)> {
        let mut started = Vec::new();
        for _ in 0..ticks {
            self.script_ticks += u64::from(speed.pace());
            let Self { seed, scene, script_ticks, .. } = *self;
            let (rhythm, listener) = (&self.rhythm, Camera::default());
            let moment =
                Moment { seed, rhythm, scene, script_ticks, speed, alone: false, listener };
            self.conductor.follow(&moment, &[], |command| {
                let Command::Play { score, at, span, .. } = command else { panic!("{command:?}") };
                started.push((score, at / SAMPLES_PER_TICK, span.start / SAMPLES_PER_TICK));
            });
        }
        started
    }

    fn places(&mut self, speed: Speed, ticks: u64) -> Vec<(u64, u64)> {
        self.run(speed, ticks).into_iter().map(|(_, at, from)| (at, from)).collect()
    }
}

#[test]
fn the_score_is_started_once_and_runs_on_into_the_next_scene() {
    let mut rehearsal = Rehearsal::new(SceneName::Title, Rhythm::new);
    assert_eq!(
        rehearsal.places(Speed::Normal, plan(SceneName::Title, |plan| plan.length)),
        [(0, 0)]
    );
    (rehearsal.scene, rehearsal.script_ticks) = (SceneName::Neurons, 0);
    assert_eq!(rehearsal.places(Speed::Normal, 100), []);
}

#[test]
fn after_the_jazz_the_score_comes_back_where_the_script_is() {
    let mut rehearsal = Rehearsal::new(SceneName::Fill, Rhythm::new);
    rehearsal.run(Speed::Normal, 100);
    assert_eq!(rehearsal.places(Speed::Fast, 50), [(100, 0)]);
    assert_eq!(rehearsal.places(Speed::Fastest, 10), []);
    let place = plan(SceneName::Fill, |plan| plan.start) + 100 + 3 * 50 + 8 * 10;
    assert_eq!(rehearsal.places(Speed::Normal, 10), [(160, place)]);

    let (set, _, from) = rehearsal.run(Speed::Fast, 1).remove(0);
    assert_eq!(from * SAMPLES_PER_TICK, 8 * set.beat);
}

#[test]
fn the_jazz_ends_with_the_street() {
    for speed in [Speed::Fast, Speed::Fastest] {
        let ticks = plan(SceneName::Street, |plan| plan.length) / u64::from(speed.pace());
        let started = Rehearsal::new(SceneName::Street, Rhythm::new).run(speed, ticks);
        let [_, (tag, at, 0)] = &started[..] else { panic!("{} were started", started.len()) };
        let last_chord = at + tag.notes.last().unwrap().1.start / SAMPLES_PER_TICK;
        assert!((ticks - 300..ticks - 120).contains(&last_chord), "{last_chord} of {ticks}");
    }
}

#[test]
fn an_endless_scene_and_endless_jazz_are_never_broken() {
    for speed in [Speed::Normal, Speed::Fast] {
        let started = Rehearsal::new(SceneName::Limbs, Rhythm::endless).run(speed, 120 * 1800);
        assert!(started.len() == 1 && started[0].0.looped);
    }
}

#[test]
fn a_score_is_kept_for_as_long_as_the_synth_holds_it_and_no_longer() {
    let mut rehearsal = Rehearsal::new(SceneName::Title, Rhythm::new);
    let held = rehearsal.run(Speed::Fast, 1).remove(0).0;
    for round in 0..10 {
        rehearsal.seed = Seed(round + 100);
        assert_eq!(rehearsal.run(Speed::Fast, 1).len(), 1);
    }
    // The one that is held, the one that has just ended, and the one that is playing.
    assert_eq!((Arc::strong_count(&held), rehearsal.conductor.lent.len()), (2, 3));
}

#[test]
fn after_a_pause_the_score_goes_on_where_it_was_and_the_synths_time_has_run_on() {
    let mut rehearsal = Rehearsal::new(SceneName::Title, Rhythm::new);
    rehearsal.run(Speed::Normal, 100);
    let mut commands = Vec::new();
    (0..50).for_each(|_| rehearsal.conductor.rest(|command| commands.push(command)));
    assert!(matches!(commands[..], [Command::Rest]));
    assert_eq!(rehearsal.places(Speed::Normal, 10), [(150, 100)]);
}
