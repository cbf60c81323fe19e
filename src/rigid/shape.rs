//! Solids for rapier to collide, made without its eigen solver.
//!
//! That solver calls the platform's `acos` and `cos` even with `enhanced-determinism`, and rapier
//! uses it for convex hulls and for inertia. One differing bit there is another heap on Windows. So
//! convex solids come with their faces, and everything turns like its bounding box.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::prelude::{MassProperties, Ray, SharedShape};

/// With its centre of mass.
#[derive(Clone)]
pub struct Shape(pub(super) SharedShape, Vec3);

impl Shape {
    fn new(solid: SharedShape) -> Self {
        let centre_of_mass = solid.mass_properties(1.0).local_com;
        Self(solid, centre_of_mass)
    }

    /// Cuboids, each as its centre and its size.
    pub fn boxes(boxes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Self {
        let cuboid = |(centre, size): (Vec3, Vec3)| {
            (
                Pose::from_translation(centre),
                SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            )
        };
        Self::new(SharedShape::compound(boxes.into_iter().map(cuboid).collect()))
    }

    /// A convex solid from all of its faces, which share their corners.
    pub fn polyhedron(faces: &[Vec<Vec3>]) -> Self {
        Self::new(convex(faces).expect("the faces close"))
    }

    /// Convex polygons, each swept `along`, as one solid. Those with no area are left out.
    pub fn prisms(polygons: impl IntoIterator<Item = Vec<Vec3>>, along: Vec3) -> Self {
        let prisms = polygons.into_iter().filter_map(|polygon| prism(&polygon, along));
        Self::new(SharedShape::compound(prisms.map(|prism| (Pose::IDENTITY, prism)).collect()))
    }

    pub fn centre_of_mass(&self) -> Vec3 {
        self.1
    }

    pub fn width(&self) -> f32 {
        self.0.compute_local_aabb().extents().max_element()
    }

    /// Whether it lies between two points of its own frame.
    pub fn is_between(&self, from: Vec3, to: Vec3) -> bool {
        self.0.intersects_local_ray(&Ray::new(from, to - from), 1.0)
    }

    pub(super) fn mass_properties(&self, density: f32) -> MassProperties {
        let (exact, size) =
            (self.0.mass_properties(density), self.0.compute_local_aabb().extents());
        let inertia = (size.length_squared() - size * size) * exact.mass() / 12.0;
        MassProperties::new(exact.local_com, exact.mass(), inertia)
    }
}

fn prism(polygon: &[Vec3], along: Vec3) -> Option<SharedShape> {
    // A corner on a straight edge would make a triangle with no normal.
    let corner = |index: usize| polygon[index % polygon.len()];
    let turns = |&index: &usize| {
        let [before, at, after] = [index - 1, index, index + 1].map(corner);
        (at - before).normalize_or_zero().cross((after - at).normalize_or_zero()).length() > 1e-3
    };
    let base: Vec<Vec3> = (1..=polygon.len()).filter(turns).map(corner).collect();
    if base.len() < 3 {
        return None;
    }
    let edges = base.iter().zip(base.iter().cycle().skip(1));
    let mut faces: Vec<_> = edges.map(|(&a, &b)| vec![a, b, b + along, a + along]).collect();
    faces.push(base.iter().map(|&corner| corner + along).collect());
    faces.push(base);
    convex(&faces)
}

fn convex(faces: &[Vec<Vec3>]) -> Option<SharedShape> {
    let mut points = faces.concat();
    points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).expect("corners are finite"));
    points.dedup();
    let inside = points.iter().sum::<Vec3>() / points.len() as f32;
    let number = |corner: Vec3| points.iter().take_while(|&&point| point != corner).count() as u32;
    let mut triangles = Vec::new();
    for face in faces {
        for edge in face[1..].windows(2) {
            let [a, b, c] = [face[0], edge[0], edge[1]];
            let faces_out = (b - a).cross(c - a).dot(a - inside) > 0.0;
            triangles.push(if faces_out { [a, b, c] } else { [a, c, b] }.map(number));
        }
    }
    SharedShape::convex_mesh(points, &triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prism_weighs_what_its_box_does_whichever_way_its_corners_run() {
        let corners = [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (2.0, 3.0), (0.0, 3.0)];
        let polygon: Vec<Vec3> = corners.map(|(x, z)| Vec3::new(x, 0.0, z)).into();
        let size = Vec3::new(2.0, 0.5, 3.0);
        let cuboid = SharedShape::cuboid(1.0, 0.25, 1.5).mass_properties(1.0);
        for polygon in [polygon.iter().rev().copied().collect(), polygon] {
            let line = vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0];
            let found = Shape::prisms([polygon, line], Vec3::Y * size.y).mass_properties(1.0);
            assert!((found.mass() - cuboid.mass()).abs() < 1e-5);
            assert!(found.local_com.abs_diff_eq(size / 2.0, 1e-5));
            assert!(found.principal_inertia().abs_diff_eq(cuboid.principal_inertia(), 1e-4));
        }
    }
}
