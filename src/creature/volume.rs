//! Contours extruded in depth, which keep mass points in or out.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::contour::Contour;
use super::springs::Point;
use crate::assets;

/// A point that is put back lands this far on the right side, clear of rounding errors.
const SKIN: f32 = 0.002;
/// The soft margin's push, in m/s² for each metre of depth.
const MARGIN_STIFFNESS: f32 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keep {
    In,
    Out,
}

/// The sets of volumes to which a segment can be assigned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// Everything in `data/volumes/`.
    #[default]
    Stage,
    Figures,
    People,
}

/// Some [`Group`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Group>")]
pub struct Groups(u8);

impl Default for Groups {
    fn default() -> Self {
        Self(u8::MAX)
    }
}

impl From<Vec<Group>> for Groups {
    fn from(groups: Vec<Group>) -> Self {
        Self(groups.into_iter().fold(0, |bits, group| bits | 1 << group as u8))
    }
}

impl Groups {
    pub fn without(self, group: Group) -> Self {
        Self(self.0 & !(1 << group as u8))
    }

    fn has(self, group: Group) -> bool {
        self.0 & 1 << group as u8 != 0
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volume {
    pub contour: Contour,
    /// From back to front.
    pub depth: [f32; 2],
    pub keep: Keep,
    /// The width of the soft zone on the allowed side of the hard surface.
    pub margin: f32,
    #[serde(skip)]
    pub group: Group,
}

impl Volume {
    pub fn of_the_stage() -> Vec<Self> {
        assets::folder("data/volumes/").map(|(path, _)| assets::json(path)).collect()
    }

    /// A dancer's volume has no back and no front: the audience never sees a limb cross it.
    pub fn around(contour: Contour, group: Group, margin: f32) -> Self {
        Self { contour, depth: [f32::MIN, f32::MAX], keep: Keep::Out, margin, group }
    }

    /// The corners of a box that is just inside the one round it.
    fn bounds(&self) -> [Vec3; 2] {
        [
            self.contour.min.extend(self.depth[0]) + SKIN,
            self.contour.max.extend(self.depth[1]) - SKIN,
        ]
    }

    /// How far a place is on the allowed side and the way to get further, unless it is well clear.
    pub fn clearance(&self, place: Vec3) -> Option<(f32, Vec3)> {
        self.clearance_within(place, self.margin)
    }

    fn is_clear_of(&self, [min, max]: [Vec2; 2], reach: f32) -> bool {
        let beside = (self.contour.min - max).max(min - self.contour.max).max_element();
        self.keep == Keep::Out && beside > reach
    }

    fn clearance_within(&self, place: Vec3, reach: f32) -> Option<(f32, Vec3)> {
        let flat = place.truncate();
        if self.is_clear_of([flat; 2], reach) {
            return None;
        }
        let (depth, inward) = match self.keep {
            Keep::In => self.contour.depth(flat),
            Keep::Out => self.contour.depth_near(flat, reach)?,
        };
        let mut nearest = (depth, inward.extend(0.0));
        for face in [(place.z - self.depth[0], Vec3::Z), (self.depth[1] - place.z, Vec3::NEG_Z)] {
            if face.0 < nearest.0 {
                nearest = face;
            }
        }
        let side = if self.keep == Keep::In { 1.0 } else { -1.0 };
        (side * nearest.0 <= reach).then(|| (side * nearest.0, nearest.1 * side))
    }
}

/// Keeps each point on the right side of every volume to which it is assigned.
pub fn confine(points: &mut [Point], groups: impl Iterator<Item = Groups>, volumes: &[Volume]) {
    // Points in a row lie close together, and most volumes are nowhere near them.
    const NEIGHBOURS: usize = 16;
    let (mut groups, mut near) = (groups, Vec::with_capacity(volumes.len()));
    for points in points.chunks_mut(NEIGHBOURS) {
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for point in &*points {
            (min, max) = (min.min(point.position.truncate()), max.max(point.position.truncate()));
        }
        near.clear();
        near.extend(volumes.iter().filter(|it| !it.is_clear_of([min, max], it.margin)));
        for (point, groups) in points.iter_mut().zip(&mut groups) {
            confine_point(point, groups, &near, volumes);
        }
    }
}

fn confine_point(point: &mut Point, groups: Groups, near: &[&Volume], volumes: &[Volume]) {
    let assigned = || volumes.iter().filter(|volume| groups.has(volume.group));
    let (start, mut moved) = (point.position, false);
    for volume in near.iter().filter(|volume| groups.has(volume.group)) {
        let Some((clearance, away)) = volume.clearance(point.position) else { continue };
        point.force += away * (volume.margin - clearance.max(0.0)) * MARGIN_STIFFNESS * point.mass;
        if clearance < SKIN / 2.0 {
            point.position += away * (SKIN - clearance);
            point.velocity -= away * point.velocity.dot(away).min(0.0);
            moved = true;
        }
    }
    let allowed = |place| {
        let mut clearances = assigned().filter_map(|volume| volume.clearance_within(place, SKIN));
        clearances.all(|(room, _)| room >= SKIN / 4.0)
    };
    if moved && !allowed(point.position) {
        let rooms = || assigned().filter(|volume| volume.keep == Keep::In).map(Volume::bounds);
        let from = rooms().fold(start, |place, [low, high]| place.max(low).min(high));
        let refuges = rooms().flat_map(|corners| corners.map(|corner| corner.with_z(from.z)));
        point.position = way_out(from, refuges, allowed).unwrap_or(point.position);
    }
}

/// Where volumes overlap, the nearest surface of one lies inside another. This looks in ever wider
/// rings, and last in the refuges, for a place that they all allow, then walks back to the surface.
fn way_out(
    from: Vec3,
    refuges: impl Iterator<Item = Vec3>,
    allowed: impl Fn(Vec3) -> bool,
) -> Option<Vec3> {
    const COMPASS: [(f32, f32); 8] = [
        (0., 1.),
        (1., 0.),
        (-1., 0.),
        (0., -1.),
        (0.7, 0.7),
        (-0.7, 0.7),
        (0.7, -0.7),
        (-0.7, -0.7),
    ];
    if allowed(from) {
        return Some(from);
    }
    let radii = std::iter::successors(Some(0.03), |radius| Some(radius * 1.5)).take(15);
    let ring = |radius: f32| COMPASS.map(|(x, y)| from + Vec3::new(x, y, 0.0) * radius);
    let (mut barred, mut free) =
        (from, radii.flat_map(ring).chain(refuges).find(|&place| allowed(place))?);
    while barred.distance(free) > 4.0 * SKIN {
        let middle = barred.midpoint(free);
        *(if allowed(middle) { &mut free } else { &mut barred }) = middle;
    }
    Some(free)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    /// Three metres square, with a slot a metre wide and two deep in its top.
    fn cup() -> Vec<[f32; 2]> {
        vec![[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]]
    }

    fn volume(corners: Vec<[f32; 2]>, keep: Keep) -> Volume {
        Volume {
            contour: corners.into(),
            depth: [-1.0, 1.0],
            keep,
            margin: 0.2,
            group: Group::Stage,
        }
    }

    fn confined(place: [f32; 3], volumes: &[Volume]) -> Point {
        let mut points = [Point { position: place.into(), mass: 1.0, ..Point::default() }];
        confine(&mut points, std::iter::once(Groups::default()), volumes);
        points[0]
    }

    #[test]
    fn a_hard_surface_puts_a_point_back_on_its_nearest_face_whichever_way_it_is_wound() {
        for corners in [cup(), cup().into_iter().rev().collect()] {
            for (keep, place, expected) in [
                (Keep::Out, [0.9, 2.0, 0.0], [1.0, 2.0, 0.0]),
                (Keep::Out, [1.5, 2.0, 0.0], [1.5, 2.0, 0.0]),
                (Keep::Out, [0.5, 2.0, 0.9], [0.5, 2.0, 1.0]),
                (Keep::In, [1.4, 2.0, 0.0], [1.0, 2.0, 0.0]),
                (Keep::In, [0.5, 2.0, -3.0], [0.5, 2.0, -1.0]),
            ] {
                let found = confined(place, &[volume(corners.clone(), keep)]).position;
                assert!(found.distance(expected.into()) < 0.003, "{keep:?} {place:?}: {found}");
            }
        }
    }

    #[test]
    fn the_soft_margin_pushes_in_proportion_to_depth() {
        let push =
            |x| confined([x, 1.0, 0.0], &[volume(cup(), Keep::Out)]).force / MARGIN_STIFFNESS;
        assert_eq!(push(3.25), Vec3::ZERO);
        assert!(push(3.15).abs_diff_eq(Vec3::X * 0.05, 1e-5));
        assert!(push(3.05).abs_diff_eq(Vec3::X * 0.15, 1e-5));
    }

    #[test]
    fn a_volume_leaves_alone_what_is_not_assigned_to_it() {
        let mut points = [Point { position: Vec3::new(0.5, 0.5, 0.0), ..Point::default() }];
        let groups = std::iter::once(vec![Group::People].into());
        confine(&mut points, groups, &[volume(cup(), Keep::Out)]);
        assert_eq!(points[0].position, Vec3::new(0.5, 0.5, 0.0));
    }

    #[test]
    fn no_point_stays_on_the_wrong_side_of_overlapping_scribbles() {
        let mut chance = Seed(1).stream("scribbles");
        for _ in 0..200 {
            let mut volumes = Volume::of_the_stage();
            for _ in 0..3 {
                let corners = (0..=chance.below(12)).map(|_| chance.in_cube().truncate() * 3.0);
                volumes.push(Volume::around(Contour::new(corners.collect()), Group::People, 0.2));
            }
            for _ in 0..20 {
                let place = confined((chance.in_cube() * 7.0).into(), &volumes).position;
                let mut clearances = volumes.iter().filter_map(|volume| volume.clearance(place));
                assert!(clearances.all(|(clearance, _)| clearance > 0.0), "{place}");
            }
        }
    }

    #[test]
    fn a_ray_leaves_a_concave_contour_at_its_last_crossing() {
        assert_eq!(Contour::from(cup()).exit(Vec2::new(0.5, 2.0), Vec2::X), Vec2::new(3.0, 2.0));
    }
}
