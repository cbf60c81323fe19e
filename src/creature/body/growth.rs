//! Grows a plan into springs, nerves, sensors and motors.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{FloatExt, Vec2};

use super::{Action, Body, CLENCH, FLINCH, Motor, PACEMAKER, Sense, Sensor, Strand, Tissue};
use crate::creature::nerves::{Network, Traits};
use crate::creature::plan::{Plan, Segment};
use crate::creature::springs::{Fibre, Grip, Springs};
use crate::seed::Stream;

const TENSION: f32 = 5500.0;
const FRICTION: f32 = 14.0;
/// The share of its length that a flinching body loses.
const RECOIL: f32 = 0.22;
/// What its own swaying does to a spring is not yet a touch.
const SLACKS: [(Sense, f32); 2] = [(Sense::Length, 0.7), (Sense::Direction, 0.55)];

/// The circumstances in which a body is grown.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub root: Grip,
    /// Multiplies the plan's lengths.
    pub scale: f32,
    /// The share of its full size at which it starts.
    pub size: f32,
    /// The ticks in a beat.
    pub beat: u64,
}

/// The place on the body from which a segment grows.
#[derive(Clone, Copy)]
struct Fork {
    spring: Option<usize>,
    /// Round the parent's axis, in radians.
    azimuth: f32,
    mass: f32,
    distance: f32,
}

struct Grower<'a> {
    body: Body,
    birth: Birth,
    relay: Traits,
    chance: &'a mut Stream,
}

impl Body {
    pub fn grow(plan: &Plan, birth: Birth, chance: &mut Stream) -> Self {
        let period = u64::from(plan.beats) * birth.beat;
        let mut network = Network::default();
        // PACEMAKER, FLINCH and CLENCH come first, in that order. The pacemaker's activity is its
        // phase, and it is born with a rhythm of its own.
        let gain = chance.range(0.75, 1.25) / period as f32;
        network.add(Traits { gain, decay: 1.0, refractory: period as u32 / 4, ..Traits::RELAY });
        network.nodes[PACEMAKER].activity = chance.unit();
        network.add(Traits { decay: 0.85, refractory: 150, twitch: 16.0, ..Traits::RELAY });
        network.add(Traits { refractory: 22, twitch: 9.0, ..Traits::RELAY });
        network.link(FLINCH, PACEMAKER, 2, -0.08);
        // Each counter fires on every nth spike, and they start one count apart.
        let counters = network.nodes.len()..network.nodes.len() + plan.nerves;
        for turn in 0..plan.nerves {
            let whole = plan.nerves as f32;
            let counter =
                network.add(Traits { decay: 1.0, threshold: whole, drop: whole, ..Traits::RELAY });
            network.nodes[counter].activity = turn as f32;
            network.link(PACEMAKER, counter, 1, 1.0);
        }
        let body = Body {
            tree: Springs::rooted(birth.root),
            network,
            strands: Vec::new(),
            size: birth.size,
            period,
            medium: plan.medium,
            buoyancy: plan.buoyancy * birth.scale,
            tissue: Vec::new(),
            sensors: Vec::new(),
            motors: Vec::new(),
        };
        let twitch = 0.17 * (period as usize * plan.nerves) as f32;
        let relay = Traits { refractory: period as u32 / 2, twitch, ..Traits::RELAY };
        let fork = Fork { spring: None, azimuth: chance.spread(0.5), mass: 1.0, distance: 0.0 };
        let mut grower = Grower { body, birth, relay, chance };
        grower.segment(&plan.trunk, &[fork], counters, 1);
        grower.body
    }
}

impl Grower<'_> {
    /// Grows a segment at each fork. The copies share their nerves, so they move as one gesture.
    fn segment(
        &mut self,
        segment: &Segment,
        forks: &[Fork],
        mut upstream: Range<usize>,
        mut wait: u32,
    ) {
        let delay = (self.birth.beat as f32 / segment.pace).round() as u32;
        let network = &mut self.body.network;
        let mut relays = Vec::new();
        for _ in 0..segment.springs {
            let first = network.nodes.len();
            for from in upstream {
                let relay = network.add(self.relay);
                network.link(from, relay, wait, 1.0);
            }
            (upstream, wait) = (first..network.nodes.len(), delay);
            relays.push(upstream.clone());
        }
        let strands: Vec<Strand> =
            forks.iter().map(|&fork| self.strand(segment, fork, &relays, delay)).collect();

        for (order, branch) in segment.branches.iter().enumerate() {
            let count = ((branch.at * segment.springs as f32).round() as usize).max(1);
            let copies =
                branch.copies[0] + self.chance.below(branch.copies[1] - branch.copies[0] + 1);
            let ring = |(fork, strand): (&Fork, &Strand)| {
                let (fork, spring) = (*fork, Some(strand.springs.start + count - 1));
                let distance =
                    strand.span[0].lerp(strand.span[1], count as f32 / segment.springs as f32);
                // Whorls follow each other at the golden angle, as leaves do.
                let first = fork.azimuth + 2.4 * order as f32;
                let mass =
                    fork.mass / (copies as f32).sqrt() * if branch.at < 1.0 { 0.3 } else { 0.8 };
                (0..copies).map(move |copy| Fork {
                    spring,
                    azimuth: first + TAU * copy as f32 / copies as f32,
                    mass,
                    distance,
                })
            };
            let forks: Vec<Fork> = forks.iter().zip(&strands).flat_map(ring).collect();
            self.segment(branch, &forks, relays[count - 1].clone(), delay);
        }
    }

    fn strand(
        &mut self,
        segment: &Segment,
        fork: Fork,
        relays: &[Range<usize>],
        delay: u32,
    ) -> Strand {
        let Birth { scale, size, .. } = self.birth;
        let whole = self.chance.range(segment.length[0], segment.length[1]) * scale;
        let (count, length) = (segment.springs as f32, whole / segment.springs as f32);
        let twist = segment.twist.to_radians() * self.chance.range(0.6, 1.0) * self.chance.sign();
        let fibre = Fibre {
            mass: fork.mass,
            tension: TENSION,
            stiffness: segment.stiffness,
            friction: FRICTION,
        };
        let body = &mut self.body;
        let (first, mut parent) = (body.tissue.len(), fork.spring);
        for (joint, relays) in relays.iter().enumerate() {
            let along = joint as f32 / (count - 1.0).max(1.0);
            // The curl tightens towards the tip, like a fern's.
            let angle = if joint == 0 { segment.splay } else { segment.curl * 2.0 * along / count };
            let rest = bend(fork.azimuth, angle);
            let spring = body.tree.grow(parent, length * size, rest, fibre);
            body.tissue.push(Tissue {
                length,
                bend: rest,
                volumes: segment.volumes,
                relays: relays.clone(),
            });
            parent = Some(spring);

            let mut motor = |node, action| body.motors.push(Motor { spring, node, action });
            let swing = segment.swing[0].lerp(segment.swing[1], along);
            for (nerve, node) in relays.clone().enumerate() {
                let side = fork.azimuth + twist * along + TAU * nerve as f32 / relays.len() as f32;
                motor(node, Action::Direction(bend(side, swing)));
            }
            motor(FLINCH, Action::Length(-RECOIL));
            if segment.clench != 0.0 {
                let curl = Action::Direction(bend(fork.azimuth, segment.clench));
                [FLINCH, CLENCH].into_iter().for_each(|node| motor(node, curl));
            }
            // The root is always being wrenched about, so it feels nothing.
            if along > 0.3 {
                let sensor =
                    |(sense, slack)| Sensor { spring, node: FLINCH, sense, slack, gain: 1.0 };
                body.sensors.extend(SLACKS.map(sensor));
            }
        }
        let strand = Strand {
            springs: first..body.tissue.len(),
            span: [fork.distance, fork.distance + whole],
            radius: segment.radius.map(|radius| radius * scale),
            veil: segment.veil * scale,
            rib: segment.bell,
            delay,
        };
        body.strands.push(strand.clone());
        strand
    }
}

fn bend(azimuth: f32, degrees: f32) -> Vec2 {
    Vec2::from_angle(azimuth) * libm::tanf(degrees.to_radians() / 2.0)
}
