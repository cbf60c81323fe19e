//! Who the trackers say is on stage, and where.

use glam::{Vec2, Vec3};

use super::contour::Contour;
use super::silhouette::{Joints, Side};
use crate::sighting::{Keypoints, Shape, Sighting, Tracker};
use crate::time::TICKS_PER_SECOND;
use crate::tunables::Tunables;

pub const MAX_PEOPLE: usize = 8;
/// Somebody who is not mentioned for this many ticks has left.
const PATIENCE: u64 = 2 * TICKS_PER_SECOND;
/// After this many ticks without a word from any tracker, there is none.
const SILENCE: u64 = 10 * TICKS_PER_SECOND;
/// Contours are cut off here, well inside the stage, so there is always room for a limb to go.
const REACH: Vec2 = Vec2::new(7.0, 7.0);
const CURSOR_RADIUS: f32 = 0.22;

/// Places among [`Keypoints`]. Of a pair, the other side's comes next.
const NOSE: usize = 0;
const SHOULDER: usize = 5;
const ELBOW: usize = 7;
const WRIST: usize = 9;
const HIP: usize = 11;
const KNEE: usize = 13;
const ANKLE: usize = 15;

/// Lays the trackers' frame (0 to 1, y down) on the dancers' plane.
#[derive(Clone, Copy, Debug)]
pub struct TrackerFrame {
    /// Where the middle of the trackers' frame lies.
    centre: Vec2,
    /// Metres for each unit of it, with their signs.
    scale: Vec2,
}

impl TrackerFrame {
    /// The part of the dancers' plane that the standing camera shows.
    pub const PICTURE: Vec2 = Vec2::new(8.0, 4.5);
    pub const MIDDLE: Vec2 = Vec2::new(0.0, 1.8);

    pub fn new(tunables: &Tunables) -> Self {
        let pair = |name| {
            Vec2::from(["x", "y"].map(|axis| tunables.get(&format!("tracker.{name}_{axis}"))))
        };
        let picture = Self::PICTURE * Vec2::new(1.0, -1.0);
        let mirror = Vec2::new(1.0 - 2.0 * tunables.get("tracker.mirror"), 1.0);
        Self {
            centre: Self::MIDDLE + pair("shift") * picture,
            scale: pair("scale") * picture * mirror,
        }
    }

    pub fn to_stage(self, place: [f32; 2]) -> Vec2 {
        // Unlike `clamp`, `max` and `min` turn even a NaN from a damaged tape into a place.
        (self.centre + (Vec2::from(place) - 0.5) * self.scale)
            .map(|value| value.max(-REACH.x))
            .min(REACH)
    }

    pub fn to_tracker(self, place: Vec3) -> Vec3 {
        ((place.truncate() - self.centre) / self.scale + 0.5).extend(place.z / self.scale.x.abs())
    }
}

#[derive(Clone, Debug)]
pub struct Person {
    /// Never used twice, whatever the trackers do with their own ids.
    pub serial: u64,
    pub contour: Contour,
    pub joints: Option<Joints>,
    /// Skeletons have no name.
    name: Option<(Tracker, i32)>,
    seen: u64,
}

#[derive(Clone, Debug)]
pub struct People {
    pub frame: TrackerFrame,
    /// The width of the skeletons' camera, in pictures of its height.
    camera_width: f32,
    pub present: Vec<Person>,
    arrivals: u64,
    last_heard: Option<u64>,
}

impl People {
    pub fn new(frame: TrackerFrame) -> Self {
        Self { frame, camera_width: 1.0, present: Vec::new(), arrivals: 0, last_heard: None }
    }

    /// The frame in the camera's own shape, if its tracker has said what that is.
    pub fn camera_frame(&self) -> TrackerFrame {
        TrackerFrame { scale: self.frame.scale * Vec2::new(self.camera_width, 1.0), ..self.frame }
    }

    pub fn is_tracking(&self, now: u64) -> bool {
        self.last_heard.is_some_and(|heard| now < heard + SILENCE)
    }

    pub fn forget_the_vanished(&mut self, now: u64) {
        self.present.retain(|person| now < person.seen + PATIENCE);
    }

    pub fn hear(&mut self, sighting: &Sighting, now: u64) {
        self.last_heard = Some(now);
        match sighting {
            Sighting::Watching => {}
            Sighting::Camera { aspect } => {
                let picture = TrackerFrame::PICTURE;
                self.camera_width = (aspect / (picture.x / picture.y)).clamp(0.2, 2.0);
            }
            Sighting::Seen { tracker, id, shape } => {
                let name = Some((*tracker, *id));
                let known = self.present.iter().position(|person| person.name == name);
                self.place(
                    known,
                    Person {
                        serial: 0,
                        contour: self.contour(shape),
                        joints: None,
                        name,
                        seen: now,
                    },
                );
            }
            Sighting::Left { tracker, id } => {
                self.present.retain(|person| person.name != Some((*tracker, *id)))
            }
            Sighting::Alive { tracker, ids } => {
                self.present.retain_mut(|person| match person.name {
                    Some((source, id)) if source == *tracker => {
                        person.seen = now;
                        ids.contains(&id)
                    }
                    _ => true,
                })
            }
            Sighting::Skeletons(skeletons) => self.match_skeletons(skeletons, now),
        }
    }

    /// Returns the serial number, unless the stage is full.
    fn place(&mut self, known: Option<usize>, person: Person) -> Option<u64> {
        let index = known.or_else(|| {
            (self.present.len() < MAX_PEOPLE).then(|| {
                self.arrivals += 1;
                self.present.push(Person { serial: self.arrivals, ..person.clone() });
                self.present.len() - 1
            })
        })?;
        self.present[index] = Person { serial: self.present[index].serial, ..person };
        Some(self.present[index].serial)
    }

    /// Skeletons come in any order, so each is taken for the nearest one not yet accounted for.
    fn match_skeletons(&mut self, skeletons: &[Keypoints], now: u64) {
        let frame = self.camera_frame();
        let mut arriving: Vec<Joints> =
            skeletons.iter().filter_map(|points| joints(points, frame)).collect();
        let mut matched = Vec::new();
        let gap =
            |joints: &Joints, person: &Person| Some(person.joints?.neck().distance(joints.neck()));
        while !arriving.is_empty() {
            let free = self
                .present
                .iter()
                .enumerate()
                .filter(|(_, person)| !matched.contains(&person.serial));
            let pairs = free.flat_map(|(known, person)| {
                let gaps = arriving.iter().enumerate();
                gaps.filter_map(move |(new, joints)| Some((gap(joints, person)?, known, new)))
            });
            let closest = pairs.min_by(|a, b| a.0.total_cmp(&b.0));
            let joints = arriving.remove(closest.map_or(0, |pair| pair.2));
            let person = Person {
                serial: 0,
                contour: joints.contour(),
                joints: Some(joints),
                name: None,
                seen: now,
            };
            matched.extend(self.place(closest.map(|pair| pair.1), person));
        }
    }

    fn contour(&self, shape: &Shape) -> Contour {
        Contour::new(match shape {
            Shape::Contour(corners) => {
                corners.iter().map(|&corner| self.frame.to_stage(corner)).collect()
            }
            Shape::Point(place) => {
                let round =
                    |corner: u8| Vec2::from_angle(f32::from(corner) * std::f32::consts::TAU / 16.0);
                (0..16)
                    .map(|corner| self.frame.to_stage(*place) + round(corner) * CURSOR_RADIUS)
                    .collect()
            }
        })
    }
}

/// A skeleton needs its shoulders. Whatever else is unseen is taken to hang straight down.
fn joints(points: &Keypoints, frame: TrackerFrame) -> Option<Joints> {
    let seen = |index: usize| points[index].map(|place| frame.to_stage(place));
    let shoulders = [seen(SHOULDER)?, seen(SHOULDER + 1)?];
    let neck = shoulders[0].midpoint(shoulders[1]);
    let trunk = seen(HIP).or(seen(HIP + 1)).map_or(0.0, |hip| hip.distance(neck));
    let height = (3.4 * trunk).max(4.2 * shoulders[0].distance(shoulders[1])).clamp(0.5, 6.0);
    let below =
        |index, above: Vec2, share: f32| seen(index).unwrap_or(above - Vec2::Y * share * height);
    let side = |side: usize| {
        let elbow = below(ELBOW + side, shoulders[side], 0.16);
        let hip = below(HIP + side, shoulders[side].lerp(neck, 0.4), 0.29);
        let knee = below(KNEE + side, hip, 0.24);
        let arm = Some([elbow, below(WRIST + side, elbow, 0.15)]);
        Side { shoulder: shoulders[side], arm, hip, leg: [knee, below(ANKLE + side, knee, 0.24)] }
    };
    Some(Joints { head: below(NOSE, neck, -0.12), sides: [side(0), side(1)], height })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nobody() -> People {
        People::new(TrackerFrame::new(&Tunables::default()))
    }

    fn seen(tracker: Tracker, id: i32) -> Sighting {
        Sighting::Seen { tracker, id, shape: Shape::Point([0.5, 0.5]) }
    }

    fn serials(people: &People) -> Vec<u64> {
        people.present.iter().map(|person| person.serial).collect()
    }

    #[test]
    fn tunables_mirror_scale_and_shift_the_frame_and_what_goes_out_is_turned_back() {
        let mut tunables = Tunables::default();
        assert!(
            TrackerFrame::new(&tunables)
                .to_stage([0.0, 0.9])
                .abs_diff_eq(Vec2::new(-4.0, 0.0), 1e-5)
        );
        for (key, value) in [
            ("mirror", "1"),
            ("scale_x", "0.5"),
            ("scale_y", "2"),
            ("shift_x", "0.25"),
            ("shift_y", "0.1"),
        ] {
            tunables.set(&format!("tracker.{key}"), value).unwrap();
        }
        let frame = TrackerFrame::new(&tunables);
        assert!(frame.to_stage([0.0, 0.4]).abs_diff_eq(Vec2::new(4.0, 2.25), 1e-5));
        assert!(
            frame
                .to_tracker(Vec3::new(4.0, 2.25, 1.0))
                .abs_diff_eq(Vec3::new(0.0, 0.4, 0.25), 1e-5)
        );
    }

    #[test]
    fn people_leave_by_saying_so_by_missing_from_alive_or_after_two_seconds() {
        let mut people = nobody();
        for (tracker, id) in
            [(Tracker::Tsps, 1), (Tracker::Tsps, 2), (Tracker::Cursors, 1), (Tracker::Cursors, 2)]
        {
            people.hear(&seen(tracker, id), 0);
        }
        people.hear(&Sighting::Left { tracker: Tracker::Tsps, id: 1 }, 100);
        people.hear(&Sighting::Alive { tracker: Tracker::Cursors, ids: vec![2] }, 100);
        people.forget_the_vanished(239);
        assert_eq!(serials(&people), [2, 4]);
        people.forget_the_vanished(240);
        assert_eq!(serials(&people), [4]);
    }

    #[test]
    fn a_crowd_is_cut_off_at_the_limit() {
        let mut people = nobody();
        (0..100).for_each(|id| people.hear(&seen(Tracker::Blobs, id), 0));
        assert_eq!(people.present.len(), MAX_PEOPLE);
    }

    #[test]
    fn skeletons_keep_who_they_are_when_their_order_changes() {
        let at = |x: f32| {
            std::array::from_fn(|joint| {
                [5, 6].contains(&joint).then_some([x + joint as f32 * 0.05, 0.4])
            })
        };
        let mut people = nobody();
        people.hear(&Sighting::Skeletons(vec![at(0.0), at(0.5)]), 0);
        people.hear(&Sighting::Skeletons(vec![at(0.25), at(0.48), at(0.02)]), 4);
        let places: Vec<f32> =
            people.present.iter().map(|person| person.joints.unwrap().neck().x.round()).collect();
        assert_eq!((serials(&people), places), (vec![1, 2, 3], vec![-2.0, 2.0, 0.0]));
    }
}
