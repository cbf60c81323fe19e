//! Lights that run along axons, and now and then set off the next neuron.

use super::network::Network;
use crate::digest::Digest;
use crate::seed::{Seed, Stream};
use crate::time::{TICK, TICKS_PER_SECOND};
use crate::tunables::Tunables;

/// How far a light goes on after it has arrived, so that its tail can follow it in.
const TAIL: f32 = 4.0;
/// A soma that has flared does not flare again for this many ticks, so that none can strobe.
const REFRACTORY: u64 = 170;
/// Only the far corners of the tunables come near this.
const MOST_LIGHTS: usize = 30_000;

/// How a network fires at middling activity.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    /// Random firings a neuron a second.
    firing_rate: f32,
    trigger_chance: f32,
    light_speed: f32,
    speed_variance: f32,
}

impl Temper {
    pub fn new(tunables: &Tunables) -> Self {
        Self {
            firing_rate: tunables.get("neurons.firing_rate"),
            trigger_chance: tunables.get("neurons.trigger_chance"),
            light_speed: tunables.get("neurons.light_speed"),
            speed_variance: tunables.get("neurons.speed_variance"),
        }
    }

    /// From calm at 0 to busy at 1, the rate grows 64-fold and the speed 2.5-fold.
    fn at(self, activity: f32) -> Self {
        Self {
            firing_rate: self.firing_rate * libm::powf(64.0, activity - 0.5),
            light_speed: self.light_speed * libm::powf(2.5, activity - 0.5),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// From a neuron's soma to its parent's.
    Up,
    /// From the parent's soma to the neuron's own.
    Down,
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    /// Whose axon it is on.
    pub neuron: usize,
    pub heading: Heading,
    pub speed: f32,
    travelled: f32,
    length: f32,
}

impl Light {
    /// Its distance from the neuron's soma, `blend` of a tick from now. It overshoots the axon.
    pub fn out(&self, blend: f32) -> f32 {
        let travelled = self.travelled + self.speed * blend * TICK;
        match self.heading {
            Heading::Up => travelled,
            Heading::Down => self.length - travelled,
        }
    }

    fn has_arrived(&self) -> bool {
        self.travelled >= self.length
    }
}

pub struct Signals {
    pub temper: Temper,
    stream: Stream,
    pub lights: Vec<Light>,
    /// The tick on which each soma last flared.
    pub flared: Vec<Option<u64>>,
    /// The somas that have flared, for the owner to take.
    pub flares: Vec<usize>,
    pub fired: u64,
    /// The wait for the next random firing, in firings expected.
    wait: f32,
    /// The value of `fired` on each of the last second's ticks.
    history: [u64; TICKS_PER_SECOND as usize],
    tick: u64,
    mean_speed: f32,
}

impl Signals {
    pub fn new(seed: Seed, temper: Temper, network: &Network) -> Self {
        Self {
            temper,
            stream: seed.stream("neuron signals"),
            lights: Vec::new(),
            flared: vec![None; network.neurons.len()],
            flares: Vec::new(),
            fired: 0,
            wait: 1.0,
            history: [0; _],
            tick: 0,
            mean_speed: 0.0,
        }
    }

    pub fn step(&mut self, network: &Network, tick: u64, activity: f32) {
        self.tick = tick;
        self.history[(tick % TICKS_PER_SECOND) as usize] = self.fired;
        let temper = self.temper.at(activity);

        for index in 0..self.lights.len() {
            let light = &mut self.lights[index];
            let had_arrived = light.has_arrived();
            light.travelled += light.speed * TICK;
            if light.has_arrived() && !had_arrived {
                let light = *light;
                self.arrive(network, light);
            }
        }
        self.lights.retain(|light| light.travelled < light.length + TAIL);

        // Exponential waits make a Poisson process, whose rate owes nothing to the tick's length.
        self.wait -= temper.firing_rate * network.neurons.len() as f32 * TICK;
        while self.wait < 0.0 {
            self.wait -= libm::logf(1.0 - self.stream.unit());
            let neuron = self.stream.below(network.neurons.len());
            let heading = *self.stream.pick(&[Heading::Up, Heading::Down]);
            let speed = temper.light_speed * (1.0 + self.stream.spread(temper.speed_variance));
            self.fire(network, neuron, heading, speed);
        }
        let speeds: f32 = self.lights.iter().map(|light| light.speed).sum();
        self.mean_speed = speeds / self.lights.len().max(1) as f32;
    }

    /// Sends a light along a neuron's axon.
    pub fn fire(&mut self, network: &Network, neuron: usize, heading: Heading, speed: f32) {
        if self.lights.len() < MOST_LIGHTS {
            let length = network.model(neuron).axon_length();
            self.lights.push(Light { neuron, heading, speed, travelled: 0.0, length });
            self.fired += 1;
            self.flare(match heading {
                Heading::Up => Some(neuron),
                Heading::Down => network.neurons[neuron].parent,
            });
        }
    }

    fn arrive(&mut self, network: &Network, light: Light) {
        let neuron = &network.neurons[light.neuron];
        let (reached, next) = match light.heading {
            Heading::Up => (neuron.parent, neuron.parent),
            Heading::Down => {
                let which = self.stream.below(neuron.children().count().max(1));
                (Some(light.neuron), neuron.children().nth(which))
            }
        };
        self.flare(reached);
        if let Some(next) = next.filter(|_| self.stream.chance(self.temper.trigger_chance)) {
            self.fire(network, next, light.heading, light.speed);
        }
    }

    /// Lights up a soma, unless it is still recovering.
    pub fn flare(&mut self, soma: Option<usize>) {
        let rested =
            |&soma: &usize| self.flared[soma].is_none_or(|at| self.tick >= at + REFRACTORY);
        if let Some(soma) = soma.filter(rested) {
            self.flared[soma] = Some(self.tick);
            self.flares.push(soma);
        }
    }

    pub fn fired_in_last_second(&self) -> u64 {
        self.fired - self.history[((self.tick + 1) % TICKS_PER_SECOND) as usize]
    }

    /// Of the lights now running; 0 with none.
    pub fn mean_speed(&self) -> f32 {
        self.mean_speed
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.fired);
        for light in &self.lights {
            digest.number(light.neuron as u64);
            digest.floats(&[light.out(0.0), light.speed]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;

    static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::grow(Seed(1), 1000, 0.2));
    const TEMPER: Temper =
        Temper { firing_rate: 0.2, trigger_chance: 0.0, light_speed: 8.0, speed_variance: 0.5 };

    fn run(temper: Temper, activity: f32, seconds: u64) -> Signals {
        let mut signals = Signals::new(Seed(2), temper, &NETWORK);
        (0..seconds * TICKS_PER_SECOND).for_each(|tick| signals.step(&NETWORK, tick, activity));
        signals
    }

    #[test]
    fn neurons_fire_at_the_tuned_rate_whether_that_is_less_or_more_than_once_a_tick() {
        for (firing_rate, seconds) in [(0.04, 400), (0.5, 30)] {
            let signals = run(Temper { firing_rate, ..TEMPER }, 0.5, seconds);
            let measured = signals.fired as f32 / seconds as f32 / 1000.0;
            assert!((measured / firing_rate - 1.0).abs() < 0.05, "{measured}");
        }
        assert_eq!(run(Temper { firing_rate: 0.0, ..TEMPER }, 1.0, 5).fired, 0);
    }

    #[test]
    fn the_last_seconds_count_is_what_fired_in_that_second() {
        let (earlier, later) = (run(TEMPER, 0.5, 2), run(TEMPER, 0.5, 3));
        assert_eq!(later.fired_in_last_second(), later.fired - earlier.fired);
    }

    #[test]
    fn lights_go_both_ways_at_speeds_within_the_variance() {
        let lights = run(TEMPER, 0.5, 10).lights;
        let up = lights.iter().filter(|light| light.out(1.0) > light.out(0.0)).count();
        assert!((0.4..0.6).contains(&(up as f32 / lights.len() as f32)));
        assert!(lights.iter().all(|light| (4.0..=12.0).contains(&light.speed)));
        assert!(lights.iter().any(|light| light.speed < 5.0));
        assert!(lights.iter().any(|light| light.speed > 11.0));
        let shared = |light: &Light| lights.iter().filter(|l| l.neuron == light.neuron).count() > 1;
        assert!(lights.iter().any(shared));
    }

    #[test]
    fn an_arrival_triggers_the_next_neuron_by_the_tuned_chance_and_at_the_same_speed() {
        let middle = &NETWORK.neurons[30];
        for (heading, trigger_chance) in
            [(Heading::Up, 0.0), (Heading::Up, 0.3), (Heading::Down, 0.3), (Heading::Down, 1.0)]
        {
            let mut signals = run(Temper { firing_rate: 0.0, trigger_chance, ..TEMPER }, 0.5, 0);
            (0..4000).for_each(|_| signals.fire(&NETWORK, 30, heading, 7.0));
            while !signals.lights[0].has_arrived() {
                signals.step(&NETWORK, signals.tick + 1, 1.0);
            }
            let triggered = &signals.lights[4000..];
            assert!((triggered.len() as f32 / 4000.0 - trigger_chance).abs() < 0.025);
            let is_next = |neuron| match heading {
                Heading::Up => middle.parent == Some(neuron),
                Heading::Down => middle.children().any(|child| child == neuron),
            };
            for light in triggered {
                assert!(is_next(light.neuron) && light.heading == heading && light.speed == 7.0);
            }
        }
    }

    #[test]
    fn from_calm_to_busy_the_rate_more_than_triples_and_the_speed_rises_by_half() {
        let temper = Temper::new(&Tunables::default());
        let (calm, busy) = (run(temper, 0.2, 10), run(temper, 0.8, 10));
        assert!(busy.fired > 3 * calm.fired);
        assert!(busy.mean_speed() > 1.5 * calm.mean_speed());
    }

    #[test]
    fn no_tunables_can_make_a_light_stand_still() {
        let mut tunables = Tunables::default();
        assert!(tunables.set("neurons.light_speed", "0").is_err());
        assert!(tunables.set("neurons.speed_variance", "1").is_err());
    }
}
