//! Where the camera goes. The film's shots are scouted: many are tried in the forest that this seed
//! grew, and the best one that hits nothing is kept.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};

use crate::curve::{ease_out, smooth};
use crate::draw::Camera;
use crate::neurons::Network;
use crate::scenes::director::glide;
use crate::seed::{Seed, Stream};
use crate::time::{SceneTime, TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// Draws back from the first soma to wake.
    Waking,
    Drift,
    /// Circles a soma where several axons meet.
    Hub,
    /// A wide lens, fast, through the storm.
    Rush,
    Chase,
}

/// Each shot with its start in seconds.
pub const ORDER: [(f32, Shot); 5] = [
    (0.0, Shot::Waking),
    (8.0, Shot::Drift),
    (14.0, Shot::Hub),
    (18.8, Shot::Rush),
    (24.0, Shot::Chase),
];

/// Metres a second on the endless flight.
const CRUISE: f64 = 1.5;
const DRIFT_LENGTH: f32 = 12.0;
const RUSH_LENGTH: f32 = 24.0;
/// The stretch of its route over which the chased light is followed.
const CHASE: (f32, f32) = (4.5, 26.0);

pub fn endless(network: &Network, at: SceneTime) -> Camera {
    let ticks = at.script_ticks as f64 + f64::from(at.blend * at.pace as f32);
    flying(network, ticks / TICKS_PER_SECOND as f64 * CRUISE).lens(52.0, 0.5)
}

/// Looks down the flight from `distance` along it, banking into the turns.
fn flying(network: &Network, distance: f64) -> Camera {
    let [eye, ahead, beyond] = [0.0, 6.0, 12.0].map(|lead| network.flight.at(distance + lead));
    let camera = Camera::looking(eye, ahead).about(ahead, 2.5);
    Camera { roll: 0.3 * (beyond - ahead).normalize().dot(camera.right()), ..camera }
}

/// A turn round one soma.
#[derive(Clone, Copy)]
struct Orbit {
    neuron: usize,
    bearing: f32,
    turn: f32,
    elevation: f32,
}

impl Orbit {
    fn any(network: &Network, stream: &mut Stream) -> Self {
        Self {
            neuron: inner_neuron(network, stream),
            bearing: stream.range(0.0, TAU),
            turn: stream.sign() * stream.range(0.6, 0.85),
            elevation: stream.spread(0.4),
        }
    }

    /// `aside` puts the soma that share of its distance off the middle of the frame.
    fn camera(&self, network: &Network, progress: f32, distance: f32, aside: f32) -> Camera {
        let soma = network.neurons[self.neuron].soma;
        let camera =
            Camera::orbit(soma, self.bearing + self.turn * progress, self.elevation, distance);
        let target = soma - (camera.right() + 0.2 * camera.up()) * aside * distance;
        Camera { target, roll: 0.2 * self.turn * (progress - 0.5), ..camera }
            .about(soma, 0.22 * distance)
    }

    fn waking(&self, network: &Network, progress: f32) -> Camera {
        let distance = 2.3.lerp(8.0, 0.75 * progress + 0.25 * ease_out(progress));
        let fov = 24.0.lerp(44.0, ease_out(2.0 * progress));
        self.camera(network, progress, distance, 0.16 * smooth(progress, 0.0, 0.6)).lens(fov, 0.8)
    }

    fn hub(&self, network: &Network, progress: f32) -> Camera {
        let progress = glide(progress);
        self.camera(network, progress, 6.2.lerp(4.4, progress), -0.15).lens(40.0, 1.0)
    }

    /// A good subject has many axons that lie across the picture, and nothing in front of it.
    fn merit(&self, network: &Network, camera: impl Fn(f32) -> Camera) -> f32 {
        let (neuron, middle) = (&network.neurons[self.neuron], camera(0.4));
        let across = |other: usize| {
            let way = (network.neurons[other].soma - neuron.soma).normalize();
            1.5 - 2.0 * way.dot(middle.forward()).abs()
        };
        let axons: f32 = neuron.children().chain(neuron.parent).map(across).sum();
        let way = way(camera);
        let hidden = way.iter().step_by(4).filter(|&&eye| network.is_hidden(self.neuron, eye));
        axons - 0.7 * hidden.count() as f32 - 100.0 * network.obstacles(&way) as f32
    }
}

/// Axon after axon down the tree, and where the camera flies beside them.
#[derive(Clone)]
struct Route {
    neurons: Vec<usize>,
    beside: Vec3,
}

impl Route {
    fn any(network: &Network, stream: &mut Stream) -> Self {
        let parents = |&neuron: &usize| network.neurons[neuron].parent;
        let last = inner_neuron(network, stream);
        let mut neurons: Vec<usize> = std::iter::successors(Some(last), parents).take(4).collect();
        neurons.reverse();
        Self { neurons, beside: stream.direction() * Vec3::new(2.4, 1.4, 2.4) }
    }

    /// Each neuron, with how far from its soma a light is after running `run` metres.
    fn outs(&self, network: &Network, run: f32) -> impl Iterator<Item = (usize, f32)> {
        self.neurons.iter().scan(-run, |out, &neuron| {
            *out += network.model(neuron).axon_length();
            Some((neuron, *out))
        })
    }

    fn at(&self, network: &Network, run: f32) -> Vec3 {
        let last = (self.neurons[self.neurons.len() - 1], 0.0);
        let (neuron, out) = self.outs(network, run).find(|&(_, out)| out > 0.0).unwrap_or(last);
        network.along_axon(neuron, out)
    }

    /// The route with its corners rounded off over `width` metres each way.
    fn rounded(&self, network: &Network, run: f32, width: f32) -> Vec3 {
        let weighted = |step: i8| {
            let weight = f32::from(5 - step.abs()) / 25.0;
            self.at(network, run + f32::from(step) / 4.0 * width) * weight
        };
        (-4..=4).map(weighted).sum()
    }

    fn run(progress: f32) -> f32 {
        CHASE.0.lerp(CHASE.1, progress)
    }

    fn camera(&self, network: &Network, progress: f32) -> Camera {
        let run = Self::run(progress);
        let eye = self.rounded(network, run - 3.0, 5.0) + self.beside;
        let light = self.at(network, run);
        let target = self.rounded(network, run, 2.5).lerp(light, smooth(progress, 0.7, 0.95));
        Camera::looking(eye, target).lens(46.0, 0.8).about(light, 0.2 * eye.distance(light))
    }

    /// Best is a level chase at a steady distance, with no whip of the camera.
    fn merit(&self, network: &Network) -> f32 {
        let cameras: Vec<Camera> =
            (0..=16).map(|i| self.camera(network, i as f32 / 16.0)).collect();
        let swing = |pair: &[Camera]| pair[0].forward().distance_squared(pair[1].forward());
        let awkwardness = |camera: &Camera| {
            let distance = camera.eye.distance(camera.target);
            2.0 * camera.forward().y.powi(2) + 0.1 * (distance - 4.0).powi(2)
        };
        let way = way(|progress| self.camera(network, progress));
        let faults = network.obstacles(&way) + 4 - self.neurons.len();
        -cameras.iter().map(awkwardness).sum::<f32>()
            - 30.0 * cameras.windows(2).map(swing).sum::<f32>()
            - 100.0 * faults as f32
    }
}

pub struct Shots {
    waking: Orbit,
    /// Where on the flight each starts.
    drift: f32,
    rush: f32,
    hub: Orbit,
    chase: Route,
}

impl Shots {
    pub fn scout(seed: Seed, network: &Network) -> Self {
        let stream = &mut seed.stream("neuron shots");
        let orbit = |stream: &mut Stream| Orbit::any(network, stream);
        let start = |stream: &mut Stream| stream.range(0.0, network.flight.length() as f32);
        let waking = |orbit: &Orbit| orbit.merit(network, |at| orbit.waking(network, at));
        let hub = |orbit: &Orbit| orbit.merit(network, |at| orbit.hub(network, at));
        Self {
            waking: best(stream, 200, orbit, waking),
            drift: best(stream, 16, start, |&start| sights(network, start, DRIFT_LENGTH)),
            rush: best(stream, 8, start, |&start| sights(network, start, RUSH_LENGTH)),
            hub: best(stream, 200, orbit, hub),
            chase: best(
                stream,
                100,
                |stream| Route::any(network, stream),
                |route| route.merit(network),
            ),
        }
    }

    pub fn camera(&self, network: &Network, shot: Shot, progress: f32) -> Camera {
        let fly = |start: f32, length: f32| flying(network, (start + length * progress).into());
        match shot {
            Shot::Waking => self.waking.waking(network, progress),
            Shot::Drift => fly(self.drift, DRIFT_LENGTH).lens(48.0, 0.9),
            Shot::Hub => self.hub.hub(network, progress),
            Shot::Rush => {
                let camera = fly(self.rush, RUSH_LENGTH).lens(60.0.lerp(74.0, progress), 0.55);
                Camera { roll: camera.roll + 0.6 * (progress - 0.5), ..camera }
            }
            Shot::Chase => self.chase.camera(network, progress),
        }
    }

    /// Everywhere that the camera goes.
    pub fn ways(&self, network: &Network) -> Vec<Vec<Vec3>> {
        ORDER.map(|(_, shot)| way(|progress| self.camera(network, shot, progress))).into()
    }

    pub fn first_to_wake(&self) -> usize {
        self.waking.neuron
    }

    pub fn hub(&self) -> usize {
        self.hub.neuron
    }

    /// Where the chased light is, and how far from the soma of each neuron on its route.
    pub fn chased(&self, network: &Network, progress: f32) -> (Vec3, Vec<(usize, f32)>) {
        let run = Route::run(progress);
        (self.chase.at(network, run), self.chase.outs(network, run).collect())
    }

    /// The soma that the chased light reaches between two moments of the chase.
    pub fn soma_passed(&self, network: &Network, progress: f32, later: f32) -> Option<usize> {
        let step = Route::run(later) - Route::run(progress);
        let mut outs = self.chase.outs(network, Route::run(progress) + 0.5);
        outs.find(|(_, out)| (0.0..step).contains(out)).map(|(neuron, _)| neuron)
    }
}

fn way(camera: impl Fn(f32) -> Camera) -> Vec<Vec3> {
    (0..=24).map(|step| camera(step as f32 / 24.0).eye).collect()
}

/// The best of some tries. A merit below -100 means a collision, and the search goes on.
fn best<T>(
    stream: &mut Stream,
    tries: usize,
    any: impl Fn(&mut Stream) -> T,
    merit: impl Fn(&T) -> f32,
) -> T {
    let mut leader = (f32::MIN, any(stream));
    for tried in 0..20 * tries {
        let option = any(stream);
        let merit = merit(&option);
        if merit > leader.0 {
            leader = (merit, option);
        }
        if tried >= tries && leader.0 > -90.0 {
            break;
        }
    }
    leader.1
}

/// A neuron with forest all round it.
fn inner_neuron(network: &Network, stream: &mut Stream) -> usize {
    let picks = (0..8).map(|_| stream.below(network.neurons.len()));
    let depth = |&neuron: &usize| network.neurons[neuron].soma.length_squared();
    picks.min_by(|a, b| depth(a).total_cmp(&depth(b))).expect("some were picked")
}

/// How well a stretch of the flight keeps a soma near and in view.
fn sights(network: &Network, start: f32, length: f32) -> f32 {
    let sight = |step: u8| {
        let camera = flying(network, (start + length * f32::from(step) / 4.0).into());
        let focus = camera.eye.lerp(camera.target, 0.9);
        let gaps = network.neurons.iter().map(|neuron| neuron.soma.distance_squared(focus));
        -gaps.fold(16.0, f32::min)
    };
    (0..=4).map(sight).sum()
}
