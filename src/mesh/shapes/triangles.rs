//! Cuts each form into triangles, at a level of detail.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{Detail, Form, Kit};
use crate::mesh::{Finish, Mesh, Vertex};

/// A lathe's profile keeps a sharp edge where it turns by more than the angle with this cosine.
const CREASE: f32 = 0.35;

impl Kit {
    /// How many sides make a circle of this radius look round.
    fn sides(&self, radius: f32) -> usize {
        let sides = self.detail.pick(5.0 + 24.0 * radius.sqrt(), 3.5 + 5.0 * radius.sqrt());
        let for_the_lens = if self.close_up && self.detail == Detail::Near { 1.9 } else { 1.0 };
        (sides.min(20.0) * for_the_lens) as usize
    }
}

impl Form {
    pub(super) fn mesh(&self, finish: Finish, kit: &Kit) -> Mesh {
        let detail = kit.detail;
        match self {
            &Form::Cuboid { half, radius } if radius > 0.045 && detail == Detail::Near => {
                cushion(half, radius, finish)
            }
            &Form::Cuboid { half, radius } if radius > detail.pick(0.0, 0.12) => {
                chamfered(half, radius * 0.7, finish)
            }
            &Form::Cuboid { half, .. } => {
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
                let outline = corners.map(|corner| Vec2::from(corner) * half.truncate());
                extruded(&outline, 2.0 * half.z, finish)
            }
            &Form::Ellipsoid(radii) => {
                let sides = kit.sides(radii.max_element().min(0.3));
                let rows = sides / 2 + 1;
                let meridian = (0..=rows).map(|row| {
                    let normal = Vec2::from_angle((row as f32 / rows as f32 - 0.5) * PI);
                    (normal, normal)
                });
                let mut mesh = Mesh::default();
                mesh.add(&revolved(meridian, sides, finish), Affine3A::from_scale(radii));
                mesh
            }
            Form::Lathe(profile) => {
                let widest = profile.iter().fold(0.0, |widest, point| point.x.max(widest));
                revolved(with_normals(profile), kit.sides(widest), finish)
            }
            Form::Tube(path) => swept(path, kit, finish),
            Form::Prism { outline, depth } => extruded(outline, *depth, finish),
        }
    }
}

/// Joins rows of `columns` vertices into a sheet, leaving out triangles that have no area.
fn sheet(mesh: &mut Mesh, columns: usize, vertices: impl IntoIterator<Item = Vertex>) {
    let first = mesh.vertices.len();
    mesh.vertices.extend(vertices);
    for a in
        (first..mesh.vertices.len() - columns).filter(|a| !(a - first + 1).is_multiple_of(columns))
    {
        for corners in [[a, a + 1, a + columns + 1], [a, a + columns + 1, a + columns]] {
            let [p, q, r] = corners.map(|corner| mesh.vertices[corner].position);
            if (q - p).cross(r - p).length_squared() > 1e-13 {
                mesh.indices.extend(corners.map(|corner| corner as u32));
            }
        }
    }
}

/// Each face of a cube is a grid, pushed out from an inner box to make the rounded edges.
fn cushion(half: Vec3, radius: f32, finish: Finish) -> Mesh {
    const STOPS: [(f32, f32); 4] = [(-1.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (1.0, 1.0)];
    let mut mesh = Mesh::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let [out, across, up] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        let (out, across) = (out * sign, across * sign);
        let grid = STOPS.iter().flat_map(|&(y, lean_y)| {
            STOPS.map(|(x, lean_x)| {
                let normal = (out + across * lean_x + up * lean_y).normalize();
                let inner = (out + across * x + up * y) * (half - radius);
                Vertex::new(inner + normal * radius, normal, finish)
            })
        });
        sheet(&mut mesh, STOPS.len(), grid);
    }
    mesh
}

/// A box with its edges cut once. Each vertex keeps its face's normal, so the cuts shade as curves.
fn chamfered(half: Vec3, cut: f32, finish: Finish) -> Mesh {
    let mut mesh = Mesh::default();
    for corner in 0..8 {
        let signs =
            Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
        for normal in Vec3::AXES.map(|axis| axis * signs) {
            mesh.vertex(Vertex::new(signs * (half - cut) + normal * cut, normal, finish));
        }
    }
    let mut outwards = |mut corners: Vec<u32>| {
        let [p, q, r] = [0, 1, 2].map(|index| mesh.vertices[corners[index] as usize].position);
        if (q - p).cross(r - p).dot(p) < 0.0 {
            corners.reverse();
        }
        (2..corners.len())
            .for_each(|last| mesh.triangle(corners[0], corners[last - 1], corners[last]));
    };
    (0..8).for_each(|corner| outwards((0..3).map(|axis| 3 * corner + axis).collect()));
    for axis in 0..3 {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        let [along, u, v] = [axis, next, last].map(|axis| 1 << axis);
        let square = [0, u, u | v, v];
        for side in [0, along] {
            outwards(square.iter().map(|corner| 3 * (corner | side) + axis).collect());
        }
        for (start, end) in square.map(|corner| (3 * corner, 3 * (corner | along))) {
            outwards(vec![start + next, start + last, end + last, end + next]);
        }
    }
    mesh
}

/// A profile's points with their normals. A point on a crease comes twice.
fn with_normals(profile: &[Vec2]) -> Vec<(Vec2, Vec2)> {
    let normals: Vec<Vec2> =
        profile.windows(2).map(|ends| -(ends[1] - ends[0]).perp().normalize_or_zero()).collect();
    let mut points = Vec::new();
    for (index, &point) in profile.iter().enumerate() {
        let before = normals[index.saturating_sub(1)];
        let after = normals[index.min(normals.len() - 1)];
        if before.dot(after) < CREASE {
            points.extend([(point, before), (point, after)]);
        } else {
            points.push((point, (before + after).normalize()));
        }
    }
    points
}

fn revolved(profile: impl IntoIterator<Item = (Vec2, Vec2)>, sides: usize, finish: Finish) -> Mesh {
    let mut mesh = Mesh::default();
    let rows = profile.into_iter().flat_map(|(point, normal)| {
        (0..=sides).map(move |side| {
            let turn = Quat::from_rotation_y((side % sides) as f32 / sides as f32 * TAU);
            Vertex::new(turn * point.extend(0.0), turn * normal.extend(0.0), finish)
        })
    });
    sheet(&mut mesh, sides + 1, rows);
    mesh
}

fn swept(path: &[(Vec3, f32)], kit: &Kit, finish: Finish) -> Mesh {
    let sides = kit.sides(path.iter().fold(0.0, |widest, point| point.1.max(widest)) * 0.5);
    let last = path.len() - 1;
    let mut frame = Quat::IDENTITY;
    let mut vertices = Vec::new();
    for (index, &(centre, radius)) in path.iter().enumerate() {
        let along = (path[(index + 1).min(last)].0 - path[index.saturating_sub(1)].0).normalize();
        // Carrying the frame along the path keeps the hose from twisting.
        frame = (Quat::from_rotation_arc(frame * Vec3::Y, along) * frame).normalize();
        let latitudes: &[f32] = match (index, kit.detail) {
            (0, Detail::Near) if radius > 0.04 => &[-0.5, -0.25, 0.0],
            (_, Detail::Near) if index == last && radius > 0.04 => &[0.0, 0.25, 0.5],
            (0, _) => &[-0.5, 0.0],
            _ if index == last => &[0.0, 0.5],
            _ => &[0.0],
        };
        for latitude in latitudes {
            vertices.extend((0..=sides).map(|side| {
                let turn = Quat::from_rotation_y((side % sides) as f32 / sides as f32 * TAU);
                let normal = frame * turn * Vec2::from_angle(latitude * PI).extend(0.0);
                Vertex::new(centre + normal * radius, normal, finish)
            }));
        }
    }
    let mut mesh = Mesh::default();
    sheet(&mut mesh, sides + 1, vertices);
    mesh
}

fn extruded(outline: &[Vec2], depth: f32, finish: Finish) -> Mesh {
    let at = |z: f32| outline.iter().map(|point| point.extend(z)).collect::<Vec<_>>();
    let (front, mut back) = (at(depth / 2.0), at(-depth / 2.0));
    let mut mesh = Mesh::default();
    for (a, b) in (0..outline.len()).map(|a| (a, (a + 1) % outline.len())) {
        mesh.face(&[back[a], back[b], front[b], front[a]], finish);
    }
    back.reverse();
    mesh.face(&front, finish);
    mesh.face(&back, finish);
    mesh
}
