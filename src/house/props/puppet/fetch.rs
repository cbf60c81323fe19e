//! A game of fetch in front of the dog house: the toy flies, and the dog brings it back.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, FloatExt, Vec3};

use super::{Acting, DOG_PLACE, PARTS, Puppet, ROUTINE, STANCE, TOY_PLACE, TOY_TURN, joint};
use crate::curve::{ramp, smooth, window};

/// Where the toy comes down, and where the dog stands to pick it up.
const LANDING: Vec3 = Vec3::new(-3.3, 0.0, 1.9);
const REACH: Vec3 = Vec3::new(-2.55, 0.0, 1.9);
/// In seconds after the throw.
const FLIGHT: (f32, f32) = (0.0, 0.85);
const BOUNCE: (f32, f32) = (0.85, 1.2);
const CHASE: (f32, f32) = (0.6, 1.45);
const GRAB: (f32, f32) = (1.4, 1.95);
const TROT: (f32, f32) = (2.15, 3.2);
const DROP: (f32, f32) = (3.25, 3.6);

impl Puppet {
    /// How long the game lasts.
    pub const FETCH_SECONDS: f32 = 4.4;

    /// How far the game has taken the dog from its usual place in the yard.
    pub fn strayed(ago: f32) -> Vec3 {
        (REACH - DOG_PLACE) * (smooth(ago, CHASE.0, CHASE.1) - smooth(ago, TROT.0, TROT.1))
    }

    pub(super) fn fetching(&self, ago: f32, time: f32) -> [Affine3A; PARTS] {
        let during = |(start, end)| ramp(ago, start, end);
        let bounds = |span, count: f32| libm::sinf(during(span) * count * PI).abs();
        let hop = bounds(CHASE, 3.0) + 0.5 * bounds(TROT, 5.0) + 1.3 * bounds((DROP.1, 4.3), 2.0);
        let watching = window(ago, 0.0, FLIGHT.1, 0.25);
        let nod = 0.9 * bounds(GRAB, 1.0) + 0.5 * bounds(DROP, 1.0) - 0.7 * watching;
        let is_carrying = smooth(ago, GRAB.0 + 0.15, GRAB.1 - 0.15) - during(DROP);
        let (idle, idle_toy) = Self::routine(time);
        let playing = window(ago, 0.0, Self::FETCH_SECONDS, 0.2);
        let acting = Acting {
            head: idle.head.lerp(Vec3::new(0.0, nod - 0.15, 0.0), playing),
            hop: idle.hop.lerp(hop, playing),
            crouch: idle.crouch.lerp(window(ago, 0.1, 0.7, 0.2) + bounds(GRAB, 1.0), playing),
            flap: idle.flap.lerp(1.2 * hop, playing),
            joy: 1.0 - is_carrying,
            ..idle
        };
        // It turns by way of the road each time, so that we never see only its back.
        let heading = STANCE
            .lerp(-FRAC_PI_2, smooth(ago, 0.2, CHASE.0 + 0.1))
            .lerp(FRAC_PI_2, smooth(ago, GRAB.1, TROT.0 + 0.2))
            .lerp(STANCE, smooth(ago, DROP.1 - 0.1, DROP.1 + 0.3));
        let stance = joint(DOG_PLACE + Self::strayed(ago), heading, 0.0, 0.0);
        let mut parts = self.parts(stance, acting, time.rem_euclid(ROUTINE), idle_toy);

        let arc = |span| 4.0 * during(span) * (1.0 - during(span));
        let along = 0.85 * during(FLIGHT) + 0.15 * during(BOUNCE);
        let flying =
            TOY_PLACE.lerp(LANDING, along) + Vec3::Y * (1.5 * arc(FLIGHT) + 0.25 * arc(BOUNCE));
        let loose = if ago < GRAB.1 { flying } else { idle_toy.translation.into() };
        let jaws = parts[Self::HEAD].transform_point3(self.build.mouth() - Vec3::Y * 0.14);
        let tumble = 2.0 * PI * during(FLIGHT);
        let turn = TOY_TURN.lerp(heading, is_carrying);
        parts[PARTS - 1] = joint(loose.lerp(jaws, is_carrying), turn, 0.0, tumble);
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colour::Colour;
    use crate::house::Dog;
    use crate::mesh::shapes::Detail;
    use crate::seed::Seed;

    #[test]
    fn the_toy_flies_and_comes_back_and_nothing_jumps() {
        let puppet = Puppet::new(&Dog::choose(Seed(1)), Colour::BLACK, Detail::Far);
        let places = |parts: [Affine3A; PARTS]| parts.map(|part| Vec3::from(part.translation));
        let moments = (0..=440).map(|step| step as f32 / 100.0);
        let mut game = vec![places(puppet.pose(0.0))];
        game.extend(moments.map(|ago| places(puppet.fetching(ago, ago))));
        game.push(places(puppet.pose(Puppet::FETCH_SECONDS)));
        assert!(game.iter().any(|parts| parts[PARTS - 1].y > 1.4));
        assert!(game.iter().any(|parts| parts[0].distance(REACH) < 0.1));
        for pair in game.windows(2) {
            assert!(pair[0].iter().zip(&pair[1]).all(|(a, b)| a.distance(*b) < 0.12), "{pair:?}");
        }
    }
}
