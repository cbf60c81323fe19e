//! A body's look at one moment, so that it can be recorded and shown again.

use glam::{FloatExt, Vec3};

use super::{Body, FLINCH};

#[derive(Clone)]
pub struct Posture {
    pub points: Vec<Vec3>,
    /// For each spring, in ticks. A spike has faded long before the count is full.
    spike_ages: Vec<u8>,
    flinch: f32,
}

impl Body {
    pub fn posture(&self) -> Posture {
        let age = |spring| self.spike_age(spring).min(u8::MAX.into()) as u8;
        Posture {
            points: self.tree.points.iter().map(|point| point.position).collect(),
            spike_ages: (0..self.tissue.len()).map(age).collect(),
            flinch: self.flinch(),
        }
    }

    /// Itself as it looked a share of the way between two postures that are some ticks apart.
    pub fn between(&self, [from, to]: [&Posture; 2], share: f32, ticks_apart: u64) -> Self {
        let mut body = self.clone();
        body.tree.pose(from.points.iter().zip(&to.points).map(|(a, b)| a.lerp(*b, share)));
        for (tissue, &age) in self.tissue.iter().zip(&from.spike_ages) {
            let silence = u32::from(age) + (share * ticks_apart as f32) as u32;
            let relays = &mut body.network.nodes[tissue.relays.clone()];
            relays.iter_mut().for_each(|relay| relay.silence = silence);
        }
        body.network.nodes[FLINCH].output = from.flinch.lerp(to.flinch, share);
        body
    }
}
