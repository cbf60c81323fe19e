//! The way of a signal that the camera is after: axon after axon, down the tree.

use glam::Vec3;

use crate::camera::Role;
use crate::neurons::Network;

const AXONS: usize = 4;
/// In metres: how far it has run when its shot starts, and the most that it runs in the shot.
const HEAD_START: f32 = 4.5;
const LONGEST_RUN: f32 = 21.0;
/// In metres a second.
const SPEED: f32 = 2.7;

pub struct Route<'a> {
    network: &'a Network,
    neurons: Vec<usize>,
    role: Role<'a>,
}

impl<'a> Route<'a> {
    /// The route that ends at the role's neuron.
    pub fn new(network: &'a Network, role: Role<'a>) -> Self {
        let mut neurons: Vec<usize> = ancestry(network, role.which).collect();
        neurons.reverse();
        Self { network, neurons, role }
    }

    pub fn is_long_enough(network: &Network, last: usize) -> bool {
        ancestry(network, last).count() == AXONS
    }

    /// How far the signal has run.
    fn run(&self, now: f32) -> f32 {
        let span = self.role.span;
        HEAD_START + (now - span.start) * SPEED.min(LONGEST_RUN / span.length())
    }

    /// Each neuron, with how far from its soma the signal is.
    pub fn outs(&self, now: f32) -> impl Iterator<Item = (usize, f32)> {
        self.neurons.iter().scan(-self.run(now), |out, &neuron| {
            *out += self.network.model(neuron).axon_length();
            Some((neuron, *out))
        })
    }

    pub fn at(&self, now: f32) -> Vec3 {
        let arrived = (self.role.which, 0.0);
        let (neuron, out) = self.outs(now).find(|&(_, out)| out > 0.0).unwrap_or(arrived);
        self.network.along_axon(neuron, out)
    }

    /// The same with its corners rounded off over some seconds each way.
    pub fn rounded(&self, now: f32, seconds: f32) -> Vec3 {
        let weighted = |step: i8| {
            self.at(now + f32::from(step) / 4.0 * seconds) * f32::from(5 - step.abs()) / 25.0
        };
        (-4..=4).map(weighted).sum()
    }

    /// The soma that the signal is about to reach, once for each.
    pub fn arriving(&self, now: f32, step: f32) -> Option<usize> {
        let mut pairs = self.outs(now).zip(self.outs(now + step));
        pairs.find(|(before, after)| before.1 >= 0.5 && after.1 < 0.5).map(|(soma, _)| soma.0)
    }
}

fn ancestry(network: &Network, last: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(last), |&neuron| network.neurons[neuron].parent).take(AXONS)
}
