//! The architect's brain wakes: a flight through a forest of neurons, from one thought to a storm.
//! On its own and looped, it is an unbroken flight that answers a headset.

mod forest;
mod indicator;
mod shots;

use glam::FloatExt;

use self::forest::{Forest, Moment};
use self::shots::{Shot, Shots};
use super::director::Director;
use super::{NeuronTally, Outside, Scene, SceneContext, Tally};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{ease_out, ramp, smooth};
use crate::digest::Digest;
use crate::draw::{Camera, DrawList};
use crate::input::Input;
use crate::neurons::{Heading, Link, Mind, Network, Signals, Temper};
use crate::sets::caption::Caption;
use crate::site::Look;
use crate::time::{SceneTime, TICK, TICKS_PER_SECOND, Tempo, ticks};
use crate::timeline::SceneName;

/// When the caption comes and goes, in seconds.
const CAPTION: (f32, f32) = (2.0, 7.7);
const REPORTS_A_SECOND: u64 = 10;
/// Somas further from the lens than this do not ring.
const EARSHOT: f32 = 22.0;
/// The last light's radius on the last frame, as a share of the picture's height.
const LAST_LIGHT: f32 = 0.12;

pub struct Neurons {
    look: Look,
    tempo: Tempo,
    network: Network,
    forest: Forest,
    signals: Signals,
    mind: Mind,
    /// The somas that have flared since the last one rang.
    unheard: Vec<usize>,
    /// None on the endless flight.
    film: Option<Film>,
}

/// What the film has and the endless flight has not.
struct Film {
    shots: Shots,
    director: Director<Shot>,
    caption: Caption,
    seconds: f32,
}

impl Neurons {
    pub fn new(context: &SceneContext) -> Self {
        let SceneContext { seed, tunables, .. } = context;
        let count = tunables.get("neurons.count") as usize;
        let mut network = Network::grow(*seed, count, tunables.get("neurons.branching_chance"));
        let tempo = context.rhythm.tempo;
        let film = (!context.endless).then(|| Film {
            shots: Shots::scout(*seed, &network),
            director: Director::new(SceneName::Neurons, tempo, shots::ORDER),
            caption: Caption::chosen(*seed, "waking", "Waking the model", CAPTION.0, CAPTION.1),
            seconds: SceneName::Neurons.slot().length as f32 * TICK,
        });
        network.clear_way(&match &film {
            Some(film) => film.shots.ways(&network),
            None => vec![network.flight.points()],
        });
        Self {
            look: context.site.look.clone(),
            tempo,
            forest: Forest::new(*seed, &network, &context.site.look.palette),
            signals: Signals::new(*seed, Temper::new(tunables), &network),
            mind: Mind::default(),
            unheard: Vec::new(),
            network,
            film,
        }
    }

    /// The activity when no headset says otherwise.
    fn scripted_activity(&self, at: SceneTime) -> f32 {
        if self.film.is_some() {
            return 0.95 * smooth(at.script(), 2.0, 21.0);
        }
        // Two tides whose periods share no factor, so that no two storms are alike.
        let tide = |seconds: u64| {
            let period = seconds * TICKS_PER_SECOND;
            libm::cosf((at.script_ticks % period) as f32 / period as f32 * std::f32::consts::TAU)
        };
        0.5 - 0.27 * tide(71) - 0.13 * tide(29)
    }

    /// Rings the nearest soma in view that has flared since the last time.
    fn ring(&mut self, at: SceneTime, cues: &mut Cues) {
        let camera = self.camera(at);
        let distance = |&neuron: &usize| self.network.neurons[neuron].soma.distance(camera.eye);
        let frustum = camera.frustum(16.0 / 9.0);
        let seen = |neuron: &usize| {
            distance(neuron) < EARSHOT && frustum.sees(self.network.neurons[*neuron].soma, 1.0)
        };
        let nearest =
            self.unheard.drain(..).filter(seen).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(neuron) = nearest {
            let position = self.network.neurons[neuron].soma;
            let height = (position - camera.eye).normalize_or_zero().dot(camera.up());
            cues.push(Cue::Sound {
                kind: SoundKind::NeuronFires,
                position,
                strength: 1.0.lerp(0.2, ramp(distance(&neuron), 3.0, EARSHOT)),
                step: (ramp(height, -0.45, 0.45) * 9.0) as u8,
            });
        }
    }

    /// Comes out of the title's doorway, and hands the last light on to the walls.
    fn draw_film(&self, film: &Film, at: SceneTime, moment: &mut Moment, list: &mut DrawList) {
        let (now, palette) = (at.script(), &self.look.palette);
        list.veil = (palette.accent * 0.9, 1.0 - ease_out(smooth(now, 0.0, 1.5)));
        moment.newborn = Some((film.shots.first_to_wake(), 1.0 - smooth(now, 0.2, 3.0)));
        moment.presence = smooth(now, film.seconds - 0.25, film.seconds - 3.5);
        film.caption.draw(at, palette, list);

        let camera = list.camera;
        let mut light = camera.target;
        if let (Shot::Chase, progress) = film.director.shot(at) {
            (light, moment.chased) = film.shots.chased(&self.network, progress);
        } else if moment.presence == 1.0 {
            return;
        }
        // Drawn nearer than it is, so that neither a soma that it crosses nor a fading branch hides it.
        let light = camera.eye.lerp(light, 0.25.lerp(0.7, moment.presence));
        let height = 2.0 * camera.half_extent(list.aspect).y * camera.eye.distance(light);
        list.glow(light, LAST_LIGHT * height, palette.accent * 14.0.lerp(5.0, moment.presence));
    }
}

impl Scene for Neurons {
    fn script(&mut self, at: SceneTime, _cues: &mut Cues) {
        let Some(film) = &mut self.film else { return };
        film.director.advance(at);
        let next = SceneTime { script_ticks: at.script_ticks + 1, ..at };
        let (network, signals) = (&self.network, &mut self.signals);
        match film.director.shot(at) {
            // The first thoughts, in time with the music: some go out, and an answer comes back.
            (Shot::Waking, _) if at.script_ticks == self.tempo.nearest_bar(2.0) => {
                let children = network.neurons[film.shots.first_to_wake()].children();
                children.for_each(|child| signals.fire(network, child, Heading::Down, 1.8));
            }
            (Shot::Waking, _) if at.script_ticks == ticks(3.0) => {
                let neuron = film.shots.first_to_wake();
                let answer = self.tempo.nearest_bar(6.0) - at.script_ticks;
                let speed = network.model(neuron).axon_length() / (answer as f32 * TICK);
                signals.fire(network, neuron, Heading::Down, speed);
            }
            (Shot::Hub, _) if at.script_ticks.is_multiple_of(self.tempo.bar_ticks()) => {
                let hub = film.shots.hub();
                signals.fire(network, hub, Heading::Up, 3.0);
                let children = network.neurons[hub].children();
                children.for_each(|child| signals.fire(network, child, Heading::Down, 3.0));
            }
            (Shot::Chase, progress) => {
                let (_, later) = film.director.shot(next);
                signals.flare(film.shots.soma_passed(network, progress, later));
            }
            _ => {}
        }
    }

    fn simulate(&mut self, at: SceneTime, inputs: &[Input], cues: &mut Cues) {
        for input in inputs {
            if let Input::Headset(reading) = input {
                self.mind.hear(reading);
            }
        }
        self.mind.step(self.scripted_activity(at));
        self.signals.step(&self.network, at.real_ticks, self.mind.activity());
        self.unheard.append(&mut self.signals.flares);

        // A storm would be a roar, so bells keep to the semiquavers.
        let musical_ticks = if at.pace == 1 { at.script_ticks } else { at.real_ticks };
        if musical_ticks.is_multiple_of(self.tempo.beat_ticks() / 4) {
            self.ring(at, cues);
        }
        if at.real_ticks.is_multiple_of(TICKS_PER_SECOND / REPORTS_A_SECOND) {
            cues.push(Cue::Brain {
                activity: self.mind.activity(),
                firings_per_second: self.signals.fired_in_last_second() as f32,
                mean_speed: self.signals.mean_speed(),
                live: matches!(self.mind.link(), Link::Live(_)),
            });
        }
    }

    fn camera(&self, at: SceneTime) -> Camera {
        match &self.film {
            Some(film) => {
                let (shot, progress) = film.director.shot(at);
                film.shots.camera(&self.network, shot, progress)
            }
            None => shots::endless(&self.network, at),
        }
    }

    fn draw(&self, at: SceneTime, outside: &Outside, list: &mut DrawList) {
        let mut moment = Moment {
            at,
            activity: self.mind.activity(),
            presence: 1.0,
            newborn: None,
            chased: vec![],
        };
        if let Some(film) = &self.film {
            self.draw_film(film, at, &mut moment, list);
        }
        list.air = self.look.night(forest::VISIBILITY.lerp(400.0, 1.0 - moment.presence));
        self.forest.draw(&self.network, &self.signals, &moment, list);
        if outside.listening || self.mind.link() != Link::Waiting {
            indicator::draw(&self.mind, &self.look.palette, moment.presence, list);
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.floats(&[self.mind.activity()]);
        self.signals.digest(digest);
    }

    fn tally(&self, tally: &mut Tally) {
        let earlier = tally.neurons.map_or(0, |neurons| neurons.fired);
        let (count, fired) = (self.network.neurons.len(), earlier + self.signals.fired);
        tally.neurons = Some(NeuronTally { count, fired });
    }
}

#[cfg(test)]
mod tests;
