//! The contour round a skeleton.

use glam::Vec2;

use super::contour::Contour;

/// A skeleton seen from the front, in metres with y up.
#[derive(Clone, Copy, Debug)]
pub struct Joints {
    pub head: Vec2,
    pub sides: [Side; 2],
    /// How tall the person stands. It sets how thick each part is.
    pub height: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub shoulder: Vec2,
    /// The elbow and the wrist.
    pub arm: Option<[Vec2; 2]>,
    pub hip: Vec2,
    /// The knee and the ankle.
    pub leg: [Vec2; 2],
}

impl Joints {
    pub fn neck(&self) -> Vec2 {
        self.sides[0].shoulder.midpoint(self.sides[1].shoulder)
    }

    pub fn pelvis(&self) -> Vec2 {
        self.sides[0].hip.midpoint(self.sides[1].hip)
    }

    /// Walks clockwise round the skeleton, out and back along each limb, a little way off it.
    pub fn contour(&self) -> Contour {
        let (neck, pelvis) = (self.neck(), self.pelvis());
        let rightwards = (pelvis - neck).perp();
        let ordered = |place: fn(&Side) -> Vec2| {
            let [a, b] = self.sides;
            if (place(&a) - place(&b)).dot(rightwards) > 0.0 { [a, b] } else { [b, a] }
        };
        let (above, below) = (ordered(|side| side.shoulder), ordered(|side| side.hip));
        let half = |side: usize| {
            let (Side { shoulder, arm, .. }, Side { hip, leg: [knee, ankle], .. }) =
                (above[side], below[side]);
            let mut stops = vec![(neck.lerp(self.head, 0.35), 0.025), (shoulder, 0.035)];
            if let Some([elbow, wrist]) = arm {
                stops.extend([(elbow, 0.028), (wrist, 0.028), (elbow, 0.028), (shoulder, 0.035)]);
            }
            stops.extend([(hip, 0.042), (knee, 0.03), (ankle, 0.025), (knee, 0.03)]);
            stops
        };
        let tour = [(self.head, 0.052)].into_iter().chain(half(0)).chain([(pelvis, 0.03)]);
        let tour: Vec<(Vec2, f32)> = tour.chain(half(1).into_iter().rev()).collect();

        let mut corners = Vec::with_capacity(3 * tour.len());
        for (index, &(place, girth)) in tour.iter().enumerate() {
            let arriving =
                (place - tour[(index + tour.len() - 1) % tour.len()].0).normalize_or(Vec2::Y);
            let leaving = (tour[(index + 1) % tour.len()].0 - place).normalize_or(Vec2::Y);
            let (before, after) = (arriving.perp(), leaving.perp());
            let mut corner = |outward: Vec2| {
                corners.push(place + outward.normalize_or_zero() * girth * self.height)
            };
            if arriving.dot(leaving) < 0.0 && arriving.perp_dot(leaving) < 0.01 {
                let tip = (arriving - leaving).normalize();
                [before, before + tip, tip, after + tip, after].into_iter().for_each(corner);
            } else {
                corner(before + after);
            }
        }
        Contour::new(corners)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contour_holds_every_joint_and_not_the_air_between_the_limbs_whichever_way_one_faces() {
        let side = |x: f32| Side {
            shoulder: Vec2::new(0.2 * x, 1.45),
            arm: Some([Vec2::new(0.5 * x, 1.4), Vec2::new(0.7 * x, 1.6)]),
            hip: Vec2::new(0.1 * x, 0.95),
            leg: [Vec2::new(0.2 * x, 0.5), Vec2::new(0.3 * x, 0.1)],
        };
        for sides in [[side(1.0), side(-1.0)], [side(-1.0), side(1.0)]] {
            let joints = Joints { head: Vec2::new(0.0, 1.7), sides, height: 1.8 };
            let holds = |place: Vec2| joints.contour().depth(place).0 > 0.0;
            for Side { shoulder, arm, hip, leg } in sides {
                assert!([[shoulder, hip], arm.unwrap(), leg].into_iter().flatten().all(holds));
            }
            assert!(holds(joints.head) && holds(Vec2::new(0.0, 1.2)));
            assert!(
                !holds(Vec2::new(0.0, 0.3))
                    && !holds(Vec2::new(0.45, 1.1))
                    && !holds(Vec2::new(0.35, 1.7))
            );
        }
    }
}
