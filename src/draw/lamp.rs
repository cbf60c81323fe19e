//! Local lights, and which of them a frame can afford.

use glam::Vec3;

use super::DrawList;
use crate::colour::Colour;
use crate::curve::smooth;

/// The renderer's masks have this many bits.
pub const MOST_LAMPS: usize = 96;

/// Lights surfaces and mist, and casts no shadow.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec3,
    /// Where its light has fallen to a half. Beyond that it falls with the square of the distance.
    pub radius: f32,
    /// The light at its middle.
    pub colour: Colour,
    /// Where its light has been eased down to nothing. What a lamp costs goes by this.
    pub reach: f32,
    /// A unit vector along its cone, or zero if it shines all round.
    pub aim: Vec3,
    /// The cosine of the angle from `aim` to the edge of the cone.
    pub cone: f32,
    /// Multiplies how brightly it shows in the mist.
    pub in_mist: f32,
}

impl Lamp {
    pub fn new(position: Vec3, radius: f32, colour: Colour) -> Self {
        let reach = 5.0 * radius;
        Self { position, radius, colour, reach, aim: Vec3::ZERO, cone: -1.0, in_mist: 1.0 }
    }

    /// A spotlight that throws a pool of this radius and colour at `target`.
    pub fn spot(position: Vec3, target: Vec3, pool_radius: f32, colour: Colour) -> Self {
        let throw = position.distance(target);
        Self {
            aim: (target - position) / throw,
            cone: throw / libm::hypotf(throw, pool_radius),
            ..Self::new(position, throw / 3.0, colour * 12.0).reaching(1.8 * throw)
        }
    }

    pub fn reaching(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    pub fn in_mist(self, in_mist: f32) -> Self {
        Self { in_mist, ..self }
    }

    /// The middle and the radius of a sphere round all that it lights.
    pub fn bounds(&self) -> (Vec3, f32) {
        if self.cone > 0.5 {
            let radius = self.reach / (2.0 * self.cone);
            (self.position + self.aim * radius, radius)
        } else {
            (self.position, self.reach)
        }
    }

    /// Roughly how much light it adds to a picture taken from `eye`.
    fn weight(&self, eye: Vec3) -> f32 {
        let power = self.colour.0.max_element() * self.radius * self.radius;
        power / (self.position.distance_squared(eye) + self.reach * self.reach)
    }
}

impl DrawList {
    /// The lamps that are drawn: those that matter most to the picture. When there are too many,
    /// the weakest of them are dimmed, so that none pops in or out.
    pub fn shining_lamps(&self) -> Vec<Lamp> {
        let (eye, frustum) = (self.camera.eye, self.frustum());
        let shows = |lamp: &&Lamp| {
            let (centre, radius) = lamp.bounds();
            let in_mirror = || self.mirror && frustum.sees(centre.with_y(-centre.y), radius);
            lamp.weight(eye) > 0.0 && (frustum.sees(centre, radius) || in_mirror())
        };
        let mut lamps: Vec<Lamp> = self.lamps.iter().filter(shows).copied().collect();
        let most = self.quality.pick(MOST_LAMPS / 4, MOST_LAMPS / 2, MOST_LAMPS);
        if lamps.len() > most {
            lamps.sort_by(|a, b| b.weight(eye).total_cmp(&a.weight(eye)));
            let first_left_out = lamps[most].weight(eye);
            lamps.truncate(most);
            for lamp in &mut lamps {
                lamp.colour = lamp.colour * smooth(lamp.weight(eye) / first_left_out, 1.0, 1.5);
            }
        }
        lamps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Quality;

    #[test]
    fn of_too_many_lamps_the_nearest_shine_and_the_last_fades_out() {
        let mut list = DrawList::new(1.0, Quality::Low);
        let at = |z: i16| Lamp::new(Vec3::Z * f32::from(z), 0.1, Colour::WHITE);
        list.lamps.extend((-100..100).map(at));
        let shining = list.shining_lamps();
        assert_eq!(shining.len(), MOST_LAMPS / 4);
        assert!(shining.iter().all(|lamp| (-23.0..=1.0).contains(&lamp.position.z)));
        assert_eq!(shining[0].colour, Colour::WHITE);
        assert!(shining[shining.len() - 1].colour.0.x < 0.2);
    }
}
