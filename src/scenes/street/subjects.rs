//! What there is to film in the street. The scout plans for typical houses; the picture then
//! frames those that are really there.

use glam::{Quat, Vec3};

use super::{Outside, Street, slot};
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::house::neighbourhood::Home;
use crate::house::props::Puppet;
use crate::house::{LOT_REACH, Pose};
use crate::scenes::Scene;
use crate::sets::places::avenue::BOARD;
use crate::sets::places::outdoors::{self, PITCH, ROAD};
use crate::take::DOG_HOUSE;
use crate::time::SceneTime;

impl Street {
    pub(super) fn subject_at(
        &self,
        name: &str,
        place: usize,
        home: Option<Home>,
    ) -> Option<Subject> {
        let lot = outdoors::lot(slot(place));
        let on_lot = |centre, radius, sweep| {
            Subject::new(lot.transform_point3(centre), radius)
                .facing(lot.transform_vector3(Vec3::Z), sweep)
        };
        let height = home.as_ref().map_or(8.0, |home| home.model.bounds.max.y.clamp(6.0, 11.0));
        let from_the_sun = Vec3::NEG_X * self.avenue.air.sun.x.signum();
        let subject = match name {
            "new-house" | "neighbour" => on_lot(Vec3::Y * 0.42 * height, 6.0, 1.15),
            "sign" => on_lot(BOARD + Vec3::Y * 1.6, 1.5, 0.7),
            "row" => Subject::new(Vec3::new(2.0 * PITCH, 4.0, 7.0), 9.0)
                .facing(-from_the_sun + Vec3::Z * 0.4, 0.3),
            "sunset" => {
                Subject::new(Vec3::new(1.85 * PITCH, 7.0, ROAD), 15.0).facing(from_the_sun, 0.3)
            }
            "dog" => {
                let usual = Pose::new(DOG_HOUSE, Quat::IDENTITY);
                let dog_house = home.map_or(usual, |home| home.house.dog_house.pose);
                let (dog, yard) = (Puppet::subject(dog_house), lot * Puppet::yard(dog_house));
                let subject = Subject::new(lot.transform_point3(dog.centre), dog.radius);
                return Some(subject.facing(yard.transform_vector3(Vec3::Z), 0.9).above(0.4));
            }
            _ => return None,
        };
        Some(subject.above(1.5))
    }
}

/// A lot's dog house and its board, each unless it belongs in a shot of this subject.
fn in_the_front_garden(slot: i64, subject: &str) -> impl Iterator<Item = Obstacle> {
    let lot = outdoors::lot(slot);
    let rod = |middle: Vec3, half: Vec3, radius| Obstacle {
        from: lot.transform_point3(middle - half),
        to: lot.transform_point3(middle + half),
        radius,
    };
    let dog_house = rod(DOG_HOUSE + Vec3::Y * 1.1, Vec3::Y * 0.5, 1.5);
    let board = rod(BOARD + Vec3::Y * 1.4, Vec3::X * 0.7, 0.8);
    (subject != "dog").then_some(dog_house).into_iter().chain((subject != "sign").then_some(board))
}

/// A stored house may have a wardrobe or a bush anywhere on its lot.
fn is_among_the_litter(slot: i64, point: Vec3) -> bool {
    let on_lot = outdoors::lot(slot).inverse().transform_point3(point);
    on_lot.y < 3.5 && on_lot.x.abs().max(on_lot.z.abs()) < LOT_REACH
}

impl Location for Street {
    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        self.subject_in(&Outside::default(), role, at)
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let is_of_a_house = matches!(role.name, "new-house" | "neighbour");
        Sight::mean(path, |sight| {
            let own = (2.0 * sight.subject.centre.x / PITCH).round() as i64;
            // The lot across from the building site is never sold, but only the first shot may count on that.
            let is_empty =
                |slot| (is_of_a_house && slot == own) || (role.name == "new-house" && slot == 1);
            let mut near = own - 2..=own + 2;
            let clutter = near.clone().flat_map(|slot| in_the_front_garden(slot, role.name));
            let trespasses = is_of_a_house && near.any(|slot| is_among_the_litter(slot, sight.eye));
            outdoors::obstruction_in_street(sight, is_empty)
                + sight.past(clutter)
                + Sight::COLLISION * f32::from(trespasses)
        })
    }

    fn sun(&self) -> Option<Vec3> {
        Some(self.avenue.air.sun)
    }
}
