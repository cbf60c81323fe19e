//! What there is to film in the forest.

use glam::Vec3;

use super::Neurons;
use super::route::Route;
use crate::camera::{Location, Role, Sight, Subject};
use crate::seed::Stream;
use crate::time::{SceneTime, Span};

const CANDIDATES: usize = 40;
const SOMA_RADIUS: f32 = 1.1;
/// Metres a second along the flight.
const DRIFT: f32 = 1.9;
const RUSH: f32 = 5.0;
/// A flight's subject is the stretch of forest that lies this far ahead.
const AHEAD: f32 = 6.0;

impl Neurons {
    /// A neuron with forest all round it.
    fn inner_neuron(&self, luck: &mut Stream) -> usize {
        let picks = (0..8).map(|_| luck.below(self.network.neurons.len()));
        let depth = |&neuron: &usize| self.network.neurons[neuron].soma.length_squared();
        picks.min_by(|a, b| depth(a).total_cmp(&depth(b))).expect("some were picked")
    }

    /// How far a point is from the nearest soma, up to 4 metres.
    fn emptiness(&self, point: Vec3) -> f32 {
        let gaps = self.network.neurons.iter().map(|neuron| neuron.soma.distance_squared(point));
        gaps.fold(16.0, f32::min).sqrt()
    }
}

impl Location for Neurons {
    fn candidates(&self, name: &str, _span: Span, luck: &mut Stream) -> Vec<usize> {
        let network = &self.network;
        if matches!(name, "flight" | "rush") {
            return (0..CANDIDATES).map(|_| luck.below(network.flight.length() as usize)).collect();
        }
        let mut neurons: Vec<usize> =
            (0..3 * CANDIDATES).map(|_| self.inner_neuron(luck)).collect();
        let children = |neuron: usize| network.neurons[neuron].children().count();
        match name {
            "signal" | "last-light" => {
                neurons.sort_by_key(|&last| !Route::is_long_enough(network, last))
            }
            "hub" | "first-soma" => neurons.sort_by_key(|&hub| usize::MAX - children(hub)),
            _ => {}
        }
        neurons[..CANDIDATES].to_vec()
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let (network, now) = (&self.network, at.script());
        let subject = match role.name {
            "first-soma" | "soma" => Subject::new(network.neurons[role.which].soma, SOMA_RADIUS),
            "hub" => Subject::new(network.neurons[role.which].soma, 1.7 * SOMA_RADIUS),
            "signal" | "last-light" => {
                let route = Route::new(network, role);
                let heading = route.rounded(now + 1.0, 1.8) - route.rounded(now - 1.0, 1.8);
                Subject::new(route.rounded(now, 0.7), 0.9).facing(heading, std::f32::consts::PI)
            }
            "flight" | "rush" => {
                let speed = if role.name == "rush" { RUSH } else { DRIFT };
                let flown = role.which as f32 + speed * (now - role.span.start);
                let [here, ahead] =
                    [0.0, AHEAD].map(|lead| network.flight.at((flown + lead).into()));
                Subject::new(ahead, 2.5).facing(here - ahead, std::f32::consts::PI)
            }
            _ => return None,
        };
        Some(subject.above(f32::MIN))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let way: Vec<Vec3> = path.iter().map(|sight| sight.eye).collect();
        let collisions = Sight::COLLISION * self.network.obstacles(&way) as f32;
        let ahead = |sight: &Sight| (sight.subject.centre - sight.eye).normalize();
        let whip = |pair: &[Sight]| ahead(&pair[0]).distance_squared(ahead(&pair[1]));
        collisions
            + match role.name {
                _ if collisions > 0.0 => 0.0,
                "flight" | "rush" => {
                    0.15 * Sight::mean(path, |sight| self.emptiness(sight.subject.centre))
                }
                "signal" | "last-light" => {
                    let steepness = Sight::mean(path, |sight| ahead(sight).y.powi(2));
                    steepness + 2.0 * path.windows(2).map(whip).sum::<f32>()
                }
                _ => {
                    Sight::mean(path, |sight| self.network.is_hidden(role.which, sight.eye).into())
                }
            }
    }
}
