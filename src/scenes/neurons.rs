//! The architect's brain wakes: a flight through a forest of neurons, from one thought to a storm.
//! On its own and looped, it is an unbroken flight that answers a headset.

mod indicator;
mod route;
mod subjects;

use glam::FloatExt;

use self::route::Route;
use super::{NeuronTally, OnScreen, Outside, Scene, SceneContext, Tally};
use crate::camera::{Role, Sight, View, endless};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{ramp, smooth};
use crate::digest::Digest;
use crate::draw::{Camera, DrawList};
use crate::input::Input;
use crate::neurons::{Heading, Link, Mind, Network, Signals, Temper};
use crate::sets::SetContext;
use crate::sets::action::Thought;
use crate::sets::world::{Ground, NeuronsSet};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span, TICK, TICKS_PER_SECOND, Tempo, ticks};
use crate::tunables::Tunables;

const REPORTS_A_SECOND: u64 = 10;
/// Somas further from the lens than this do not ring.
const EARSHOT: f32 = 22.0;
/// Above this activity, somas ring even from out of view.
const STORMY: f32 = 0.85;
/// Metres a second on the endless flight.
const CRUISE: f64 = 1.5;
/// Metres a second of the signals that the story sends.
const FIRST_THOUGHT: f32 = 1.8;
const LATER_THOUGHT: f32 = 3.0;

pub struct Neurons {
    set: NeuronsSet,
    tempo: Tempo,
    network: Network,
    signals: Signals,
    mind: Mind,
    /// The somas that have flared since the last one rang.
    unheard: Vec<usize>,
    /// From the first thought to the storm. None on the endless flight.
    rousing: Option<Span>,
    /// What the shots are about: each subject's name, which it is, and when.
    featured: Vec<(String, usize, Span)>,
}

impl Neurons {
    pub fn new(context: &SceneContext) -> Self {
        let SceneContext { seed, tunables, storyboard, .. } = context;
        let count = tunables.get("neurons.count") as usize;
        let mut network = Network::grow(*seed, count, tunables.get("neurons.branching_chance"));
        if context.endless {
            network.clear_way(&[network.flight.points()]);
        }
        let plan = storyboard.scene(SceneName::Neurons);
        let rousing = Span { start: plan.beat("waking").at(0.25), end: plan.beat("storm").at(0.4) };
        Self {
            tempo: storyboard.tempo,
            set: context.world.neurons(&network),
            signals: Signals::new(*seed, Temper::new(tunables), &network),
            mind: Mind::default(),
            unheard: Vec::new(),
            network,
            rousing: (!context.endless).then_some(rousing),
            featured: Vec::new(),
        }
    }

    /// The activity when no headset says otherwise.
    fn scripted_activity(&self, at: SceneTime) -> f32 {
        if let Some(rousing) = self.rousing {
            return 0.95 * smooth(at.script(), rousing.start, rousing.end);
        }
        // Two tides whose periods share no factor, so that no two storms are alike.
        let tide = |seconds: u64| {
            let period = seconds * TICKS_PER_SECOND;
            libm::cosf((at.script_ticks % period) as f32 / period as f32 * std::f32::consts::TAU)
        };
        0.5 - 0.27 * tide(71) - 0.13 * tide(29)
    }

    /// Rings the nearest soma in view that has flared since the last time.
    fn ring(&mut self, camera: &Camera, cues: &mut Cues) {
        let distance = |&neuron: &usize| self.network.neurons[neuron].soma.distance(camera.eye);
        let frustum = camera.frustum(16.0 / 9.0);
        let is_hidden = |&neuron: &usize| !frustum.sees(self.network.neurons[neuron].soma, 1.0);
        // A long lens sees too few to sound like a storm, so then those out of view will do.
        let is_stormy = self.mind.activity() > STORMY;
        let is_heard = |it: &usize| distance(it) < EARSHOT && (is_stormy || !is_hidden(it));
        let nearest = self.unheard.drain(..).filter(is_heard).min_by(|a, b| {
            is_hidden(a).cmp(&is_hidden(b)).then(distance(a).total_cmp(&distance(b)))
        });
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
}

fn is_chase(role: &Role) -> bool {
    matches!(role.name, "signal" | "last-light")
}

impl Scene for Neurons {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn rehearse(&mut self, shots: &[(Role, Vec<Sight>)]) {
        let way = |(_, path): &(Role, Vec<Sight>)| path.iter().map(|sight| sight.eye).collect();
        self.network.clear_way(&shots.iter().map(way).collect::<Vec<_>>());
        self.featured =
            shots.iter().map(|(role, _)| (role.name.into(), role.which, role.span)).collect();
    }

    /// Whatever is being filmed does something, in time with the music.
    fn script(&mut self, at: SceneTime, _cues: &mut Cues) {
        let (network, signals, now) = (&self.network, &mut self.signals, at.script());
        let featured = self.featured.iter().find(|(.., span)| span.contains(now));
        let Some(&(ref name, which, span)) = featured else { return };
        let (role, bar) = (Role { name, which, span }, self.tempo.bar_ticks());
        let since_cut = at.script_ticks.saturating_sub(ticks(span.start));
        let mut think = |speed: f32| {
            let children = network.neurons[which].children();
            children.for_each(|child| signals.fire(network, child, Heading::Down, speed));
        };
        match role.name {
            // The first thoughts go out, and an answer comes back.
            "first-soma" if since_cut == bar / 2 => think(FIRST_THOUGHT),
            "first-soma" if since_cut == bar => {
                let speed = network.model(which).axon_length() / (span.end - now - 0.6).max(0.5);
                signals.fire(network, which, Heading::Down, speed);
            }
            "hub" | "soma" if since_cut % bar == bar / 8 => {
                think(LATER_THOUGHT);
                signals.fire(network, which, Heading::Up, LATER_THOUGHT);
                signals.flare(Some(which));
            }
            _ if is_chase(&role) => signals.flare(Route::new(network, role).arriving(now, TICK)),
            _ => {}
        }
    }

    fn simulate(&mut self, at: SceneTime, on: &OnScreen, inputs: &[Input], cues: &mut Cues) {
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
            self.ring(&on.view.camera, cues);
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

    fn tune(&mut self, tunables: &Tunables) {
        self.signals.temper = Temper::new(tunables);
    }

    fn headset_status(&self, outside: &Outside) -> Option<String> {
        indicator::status(self.mind.link(), outside)
    }

    fn endless_view(&self, at: SceneTime) -> Option<View> {
        let ticks = at.script_ticks as f64 + f64::from(at.blend * at.pace as f32);
        let flown = ticks / TICKS_PER_SECOND as f64 * CRUISE;
        Some(endless::flight(|distance| self.network.flight.at(distance), flown))
    }

    fn draw(&self, set: &SetContext, on: &OnScreen, outside: &Outside, list: &mut DrawList) {
        let (at, now) = (set.at, set.at.script());
        let first = on.role.filter(|role| role.name == "first-soma");
        let route = on.role.filter(is_chase).map(|role| Route::new(&self.network, role));
        let thought = Thought {
            network: &self.network,
            signals: &self.signals,
            at,
            activity: self.mind.activity(),
            // It is alight with the glow of the title's doorway.
            newborn: first.map(|role| (role.which, 1.0 - smooth(now, 0.2, 3.0))),
            chased: route.map(|route| (route.at(now), route.outs(now).collect())),
        };
        self.set.draw(set, &thought, list);
        indicator::draw(&self.mind, outside, set.palette(), list);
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
