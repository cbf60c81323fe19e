//! The house that the architect has in mind, and the place in it of each block.

use glam::{Mat3, Quat, Vec2, Vec3};
use serde::Deserialize;

use crate::assets;
use crate::seed::Seed;

const STYLES: &str = "data/styles.json";
/// A place's own style is this many times as likely as any other.
const LOCAL_PRIDE: usize = 4;
const FOUNDATION_BLOCKS: usize = 8;
/// No block is meant to go within this width and height of the door.
const DOORWAY: Vec2 = Vec2::new(2.5, 3.1);
/// A seed stretches a style by up to this share along each axis.
const PROPORTIONS: f32 = 0.12;

/// An entry of `data/styles.json`. Points are where a thing's base belongs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub name: String,
    /// Its front is one flat wall, with some to spare all round the door.
    #[serde(default)]
    pub has_facade: bool,
    pub door: Vec3,
    pub windows: Vec<Vec3>,
    pub chimney: Vec3,
    pub vane: Vec3,
    pub volumes: Vec<Volume>,
}

/// A box with a roof on it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volume {
    /// The middle of its floor.
    pub at: Vec3,
    pub size: Vec3,
    pub roof: Roof,
    pub rise: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Roof {
    Flat,
    /// The ridge runs towards the street.
    GableFront,
    GableSide,
    Peak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Course {
    Foundation,
    Wall,
    Roof,
}

/// Where a block belongs. Its thickness lies along the rotation's y, and its x is level.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub course: Course,
    pub position: Vec3,
    pub rotation: Quat,
    pub size: Vec2,
}

impl Volume {
    /// The corners of its floor, from its middle.
    fn footprint(&self) -> [Vec3; 4] {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|(x, z)| self.size * Vec3::new(x, 0.0, z))
    }

    pub fn floor(&self) -> Vec<Vec3> {
        self.footprint().map(|corner| self.at + corner).into()
    }

    /// Its outer faces but the floor: convex, anticlockwise, and each with a level first edge.
    pub fn faces(&self) -> Vec<Vec<Vec3>> {
        let floor = self.footprint();
        let eaves = |corner: Vec3| self.at + corner + Vec3::Y * self.size.y;
        let ridge = |corner: Vec3| {
            let kept = match self.roof {
                Roof::GableFront => Vec3::Z,
                Roof::GableSide => Vec3::X,
                Roof::Flat | Roof::Peak => Vec3::ZERO,
            };
            eaves(corner * kept) + Vec3::Y * self.rise
        };
        let mut faces = Vec::new();
        for (left, right) in (0..4).map(|side| (floor[side], floor[(side + 1) % 4])) {
            let mut wall = vec![self.at + left, self.at + right, eaves(right), eaves(left)];
            let mut slope = vec![eaves(left), eaves(right), ridge(right), ridge(left)];
            slope.dedup();
            match self.roof {
                Roof::Flat => {}
                Roof::GableFront | Roof::GableSide if slope.len() == 3 => wall.insert(3, slope[2]),
                _ => faces.push(slope),
            }
            faces.push(wall);
        }
        if self.roof == Roof::Flat {
            faces.push(floor.map(eaves).into());
        }
        faces
    }

    fn contains(&self, point: Vec3) -> bool {
        let is_behind = |face: &Vec<Vec3>| normal(face).dot(point - face[0]) < 0.0;
        point.y > self.at.y && self.faces().iter().all(is_behind)
    }
}

fn normal(face: &[Vec3]) -> Vec3 {
    (face[1] - face[0]).cross(face[2] - face[0]).normalize()
}

impl Blueprint {
    /// Those that are built anywhere, and each place's own.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let own = crate::storyboard::PLACES.into_iter().flat_map(Self::of_place);
        assets::json::<Vec<Self>>(STYLES).into_iter().chain(own).collect()
    }

    fn of_place(place: &str) -> Vec<Self> {
        let path = format!("data/places/{place}/styles.json");
        if assets::exists(&path) { assets::json(&path) } else { Vec::new() }
    }

    pub fn choose(seed: Seed, place: &str, needs_facade: bool) -> Self {
        let (mut luck, mut styles) = (seed.stream("style"), assets::json::<Vec<Self>>(STYLES));
        (0..LOCAL_PRIDE).for_each(|_| styles.extend(Self::of_place(place)));
        styles.retain(|style| style.has_facade || !needs_facade);
        if styles.is_empty() {
            assets::reject(STYLES, "[", "some style must have has_facade");
        }
        let style = luck.pick(&styles).clone();
        style.stretched(Vec3::ONE + luck.in_cube() * PROPORTIONS)
    }

    fn stretched(mut self, by: Vec3) -> Self {
        let points = [&mut self.door, &mut self.chimney, &mut self.vane];
        points.into_iter().chain(&mut self.windows).for_each(|point| *point *= by);
        for Volume { at, size, rise, .. } in &mut self.volumes {
            (*at, *size, *rise) = (*at * by, *size * by, *rise * by.y);
        }
        self
    }

    /// The foot of the front wall at some x.
    pub fn front_at(&self, x: f32) -> Vec3 {
        let is_there = |it: &&Volume| it.at.y == 0.0 && (x - it.at.x).abs() <= it.size.x / 2.0;
        let fronts = self.volumes.iter().filter(is_there).map(|it| it.at.z + it.size.z / 2.0);
        Vec3::new(x, 0.0, fronts.fold(0.0, f32::max))
    }

    pub fn bounds(&self) -> crate::mesh::Bounds {
        crate::mesh::Bounds::around(self.volumes.iter().flat_map(Volume::faces).flatten())
    }

    /// Exactly `count` places: the foundation, then the walls and the roof from the bottom up.
    pub fn slots(&self, count: usize) -> Vec<Slot> {
        let mut slots = self.foundation();
        let wanted = count - slots.len();
        let spacings = (0..).map(|step| 3.0 * libm::powf(0.98, step as f32));
        let mut shell = spacings
            .map(|spacing| self.shell(spacing))
            .find(|shell| shell.len() >= wanted)
            .expect("they never end");
        // What there are no blocks for is left out at the back, where nobody is looking.
        shell.sort_by(|a, b| b.position.z.total_cmp(&a.position.z));
        shell.truncate(wanted);
        slots.append(&mut shell);
        slots.sort_by(|a, b| a.course.cmp(&b.course).then(a.position.y.total_cmp(&b.position.y)));
        slots
    }

    fn foundation(&self) -> Vec<Slot> {
        let room = self.volumes[0];
        let slot = |index: usize| {
            let across = (index / 2) as f32 / (FOUNDATION_BLOCKS / 2 - 1) as f32 - 0.5;
            let share = Vec3::new(0.6 * across, 0.0, 0.15 - 0.35 * (index % 2) as f32);
            Slot {
                course: Course::Foundation,
                position: room.at + room.size * share,
                rotation: Quat::IDENTITY,
                size: Vec2::splat(1.7),
            }
        };
        (0..FOUNDATION_BLOCKS).map(slot).collect()
    }

    /// What the doorway leaves of a row of a face, whose foot is `bottom` metres up.
    fn beside_door(&self, (left, right): (Vec3, Vec3), bottom: f32) -> Vec<(Vec3, Vec3)> {
        let is_on_the_front = [left, right].iter().all(|end| (end.z - self.door.z).abs() < 0.05);
        if !is_on_the_front || bottom >= DOORWAY.y {
            return vec![(left, right)];
        }
        let [before, after] = [-0.5, 0.5].map(|side| self.door.x + side * DOORWAY.x);
        let parts =
            [(left, right.with_x(right.x.min(before))), (left.with_x(left.x.max(after)), right)];
        parts.into_iter().filter(|(left, right)| right.x - left.x > 0.7).collect()
    }

    /// Tiles each face in rows, leaving out what another volume hides.
    fn shell(&self, spacing: f32) -> Vec<Slot> {
        let mut slots = Vec::new();
        for face in self.volumes.iter().flat_map(Volume::faces) {
            let (outward, level) = (normal(&face), (face[1] - face[0]).normalize());
            let uphill = outward.cross(level);
            let rotation = Quat::from_mat3(&Mat3::from_cols(level, outward, -uphill));
            let course = if outward.y > 0.1 { Course::Roof } else { Course::Wall };
            let height =
                face.iter().fold(0.0, |height, &corner| uphill.dot(corner - face[0]).max(height));
            let rows = (height / spacing).round();
            for row in 0..rows as usize {
                let up = (row as f32 + 0.5) / rows * height;
                let bottom = face[0].y + up - 0.5 * height / rows;
                for (left, right) in self.beside_door(row_ends(&face, uphill, up), bottom) {
                    let columns = (left.distance(right) / spacing).round().max(1.0);
                    let width = (left.distance(right) / columns).max(0.6 * spacing);
                    let size = Vec2::new(width, height / rows);
                    let places = (0..columns as usize)
                        .map(|column| left.lerp(right, (column as f32 + 0.5) / columns));
                    let is_open = |place: &Vec3| {
                        !self.volumes.iter().any(|volume| volume.contains(*place + outward * 0.4))
                    };
                    let slot = |position| Slot { course, position, rotation, size };
                    slots.extend(places.filter(is_open).map(slot));
                }
            }
        }
        slots
    }
}

/// Where a level line `up` metres along a convex face crosses its edge.
fn row_ends(face: &[Vec3], uphill: Vec3, up: f32) -> (Vec3, Vec3) {
    let above = |corner: Vec3| uphill.dot(corner - face[0]) - up;
    let edges = face.iter().zip(face.iter().cycle().skip(1));
    let mut crossings = edges
        .filter(|&(&from, &to)| (above(from) > 0.0) != (above(to) > 0.0))
        .map(|(&from, &to)| from.lerp(to, above(from) / (above(from) - above(to))));
    let right = crossings.next().expect("the line is within the face");
    (crossings.next().unwrap_or(right), right)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_has_a_hundred_places_in_all_three_courses_and_none_inside_itself() {
        for style in Blueprint::all() {
            let slots = style.slots(100);
            assert_eq!(slots.len(), 100, "{}", style.name);
            for course in [Course::Foundation, Course::Wall, Course::Roof] {
                assert!(
                    slots.iter().filter(|slot| slot.course == course).count() >= 8,
                    "{} {course:?}",
                    style.name
                );
            }
            for slot in slots.iter().filter(|slot| slot.course != Course::Foundation) {
                let outside = slot.position + slot.rotation * Vec3::Y * 0.4;
                assert!(
                    !style.volumes.iter().any(|volume| volume.contains(outside)),
                    "{}",
                    style.name
                );
            }
        }
    }
}
