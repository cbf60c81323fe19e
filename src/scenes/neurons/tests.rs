use std::sync::Arc;

use glam::Vec3;

use super::*;
use crate::draw::Quality;
use crate::input::{Reading, Source};
use crate::show::Staged;
use crate::tunables::Tunables;

const ASPECT: f32 = 16.0 / 9.0;

/// The scene, played at normal pace.
struct Playing {
    on: Staged<Neurons>,
    tick: u64,
    cues: Cues,
}

impl Playing {
    fn new(seed: u64, count: usize, endless: bool) -> Self {
        let mut tunables = Tunables::default();
        tunables.set("neurons.count", &count.to_string()).unwrap();
        let context =
            SceneContext { tunables: Arc::new(tunables), endless, ..SceneContext::of(seed) };
        let on = Staged::new(SceneName::Neurons, Box::new(Neurons::new(&context)), &context);
        Self { on, tick: 0, cues: Cues::new() }
    }

    /// Plays up to a tick, hearing `inputs` on each.
    fn play_to(&mut self, tick: u64, inputs: &[Input]) {
        self.cues.clear();
        while self.tick < tick {
            let at = SceneTime::at_normal_pace(self.tick);
            self.on.scene.script(at, &mut self.cues);
            self.on.simulate(at, inputs, &mut self.cues);
            self.tick += 1;
            self.on.direct(SceneTime::at_normal_pace(self.tick), 1);
        }
    }

    fn picture(&self, quality: Quality, listening: bool) -> DrawList {
        let outside = Outside { listening, ..Outside::default() };
        self.on.draw(SceneTime::at_normal_pace(self.tick), 0.0, &outside, ASPECT, quality)
    }

    #[track_caller]
    fn check_picture(&self) {
        for (quality, most) in [(Quality::High, 2_000_000), (Quality::Low, 150_000)] {
            let cost = self.picture(quality, false).cost();
            assert!(
                cost.triangles <= most && cost.draw_calls <= 60,
                "{cost:?} at tick {}",
                self.tick
            );
        }
        let camera = self.picture(Quality::Low, false).camera;
        let frustum = camera.frustum(ASPECT);
        let somas = self.on.scene.network.neurons.iter().map(|neuron| neuron.soma);
        let near = somas.filter(|soma| soma.distance(camera.eye) < 25.0);
        let in_view = near.filter(|&soma| frustum.sees(soma, 1.0)).count();
        // The film has close-ups.
        let fewest = if self.on.scene.rousing.is_some() { 1 } else { 3 };
        assert!(in_view >= fewest, "{in_view} somas in view at tick {}", self.tick);
    }
}

fn check_film(seed: u64, count: usize) {
    let mut film = Playing::new(seed, count, false);
    println!("seed {seed}, {count} neurons");
    let mut eyes: Vec<Vec<Vec3>> = vec![Vec::new(); film.on.plan().cuts.len()];
    for tick in (1..film.on.plan().length).step_by(6) {
        film.play_to(tick, &[]);
        let camera = film.on.on_screen(SceneTime::at_normal_pace(tick)).view.camera;
        eyes[film.on.director.as_ref().unwrap().current()].push(camera.eye);
        if tick % 60 == 1 {
            film.check_picture();
        }
    }
    for (eyes, cut) in eyes.iter().zip(&film.on.plan().cuts) {
        assert_eq!(film.on.scene.network.brushing(eyes, 0.3), 0, "seed {seed}: {}", cut.shot.name);
    }
}

#[test]
fn the_film_keeps_to_the_budget_with_neurons_in_view_and_its_camera_hits_nothing() {
    [(1, 2000), (2, 5000), (3, 200)].into_iter().for_each(|(seed, count)| check_film(seed, count));
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn so_do_forty_more_films() {
    (10..50).for_each(|seed| check_film(seed, if seed % 2 == 0 { 2000 } else { 5000 }));
}

#[test]
fn the_endless_flight_is_unbroken_for_twelve_minutes_and_lights_do_not_pile_up() {
    let mut flight = Playing::new(4, 2000, true);
    let mut before = flight.picture(Quality::Low, false).camera;
    for second in 1..=12 * 60 {
        flight.play_to(second * TICKS_PER_SECOND, &[]);
        let list = flight.picture(Quality::Low, false);
        assert!((0.8..3.0).contains(&list.camera.eye.distance(before.eye)));
        assert!(list.camera.forward().angle_between(before.forward()) < 0.35);
        assert!(list.veil.1 == 0.0 && list.overlay.texts.is_empty());
        assert!(flight.on.scene.signals.lights.len() < 3000);
        if second % 5 == 0 {
            flight.check_picture();
        }
        before = list.camera;
    }
}

#[test]
fn it_ends_on_one_bright_light_near_the_middle() {
    let mut film = Playing::new(5, 500, false);
    film.play_to(film.on.plan().length - 1, &[]);
    let list = film.picture(Quality::High, false);
    let seen =
        list.camera.view_projection(ASPECT).project_point3(list.glows.last().unwrap().position);
    assert!(seen.truncate().length() < 0.5, "{seen}");
}

#[test]
fn firings_are_rare_then_a_storm_and_ring_at_most_on_each_semiquaver() {
    let mut film = Playing::new(6, 2000, false);
    let [waking, storm] = ["waking", "storm"].map(|mark| film.on.plan().beat(mark));
    film.play_to(ticks(waking.at(0.4)), &[]);
    let early = film.on.scene.signals.fired_in_last_second();
    // The storm is at its height for its second half, however long that is.
    let height = ticks(storm.length() / 2.0);
    film.play_to(ticks(storm.end) - height, &[]);
    film.play_to(ticks(storm.end), &[]);
    assert!(film.on.scene.signals.fired_in_last_second() > 20 * early);
    let bells = film.cues.iter().filter(|cue| matches!(cue, Cue::Sound { .. })).count() as u64;
    let semiquavers = 4 * height / film.on.scene.tempo.beat_ticks();
    assert!((semiquavers / 2..=semiquavers).contains(&bells), "{bells} of {semiquavers}");
    let reports = film.cues.iter().filter(|cue| matches!(cue, Cue::Brain { .. })).count() as u64;
    assert!(reports.abs_diff(10 * height / TICKS_PER_SECOND) <= 1, "{reports}");
}

#[test]
fn the_indicator_tells_a_calm_mind_from_a_dead_headset() {
    let mut flight = Playing::new(7, 200, true);
    let says = |flight: &Playing| flight.picture(Quality::Low, true).overlay.texts.join(", ");
    assert!(says(&flight).starts_with("Headset: none yet, scripted"));
    flight.play_to(ticks(4.0), &[Input::Headset(Reading::Activity(0.0))]);
    assert_eq!(says(&flight), format!("{}: live, activity 0.00", Source::Plain.name()));
    flight.play_to(ticks(7.0), &[]);
    assert!(says(&flight).contains("no signal, scripted"));
    flight.play_to(ticks(8.0), &[Input::Headset(Reading::Contact(0.0))]);
    assert!(says(&flight).starts_with("Muse: poor contact, scripted"));
}
