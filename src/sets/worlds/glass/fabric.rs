//! The nave's stonework and glazing as meshes. The great window stands in the plane z = 0, and the
//! bays follow each other along +z.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec4};

use crate::colour::Colour;
use crate::mesh::shapes::{Detail, Kit, Shape, lathe, plank, rod, tube};
use crate::mesh::{Finish, Mesh, Surface};

/// The great window's square, which the grid fills: its foot, its top and half its width.
pub const SILL: f32 = 5.0;
pub const TRANSOM: f32 = SILL + 2.0 * HALF_WINDOW;
pub const HALF_WINDOW: f32 = 15.0;
/// Mullions part it into this many lancets.
const LANCETS: u8 = 5;
pub const ROSE: Vec3 = Vec3::new(0.0, 45.2, 0.0);
const ROSE_RADIUS: f32 = 9.6;
const PETALS: u8 = 12;
const ROUNDEL: Vec3 = Vec3::new(11.5, 38.1, 0.0);
const ROUNDEL_RADIUS: f32 = 2.7;

pub const BAY: f32 = 10.0;
pub const BAYS: u8 = 9;
/// From the middle of the nave to the piers, and to the walls behind them.
pub const TO_PIERS: f32 = 18.0;
const TO_WALLS: f32 = 19.0;
/// Where the vault leaves the piers.
pub const SPRINGING: f32 = 37.0;
/// Half the width of the two lancets in each bay's wall, and where they start and spring.
const SIDE_LANCET: [f32; 3] = [1.55, 12.5, 32.5];
/// An arch's two arcs have this radius, in half spans.
const POINTEDNESS: f32 = 1.6;

const STONE: Finish = Finish(Colour::WHITE, Surface::Stone);

/// What a sheet of glazing shows. `glass/glazing.glsl` knows these by number.
#[derive(Clone, Copy)]
enum Pattern {
    Lancets,
    Rose,
    Roundel,
    Foliage,
    Sky,
}

pub struct Fabric {
    /// The walls and the vault of the whole nave, with no holes: the glazing lies in front of them.
    pub shell: Arc<Mesh>,
    pub tracery: Arc<Mesh>,
    /// Piers, ribs and arcades.
    pub bay: Arc<Mesh>,
    /// The glass of one wall of a bay, and that above the great window's square.
    pub side_glass: Arc<Mesh>,
    pub head_glass: Arc<Mesh>,
    /// The square, glazed and open to the sky.
    pub glazed: Arc<Mesh>,
    pub open: Arc<Mesh>,
}

pub static NEAR: LazyLock<Fabric> = LazyLock::new(|| Fabric::new(Detail::Near));
pub static FAR: LazyLock<Fabric> = LazyLock::new(|| Fabric::new(Detail::Far));

impl Fabric {
    fn new(detail: Detail) -> Self {
        Self {
            shell: Arc::new(shell()),
            tracery: Arc::new(tracery(detail)),
            bay: Arc::new(bay(detail)),
            side_glass: Arc::new(side_glass()),
            head_glass: Arc::new(head_glass()),
            glazed: Arc::new(square(Pattern::Lancets)),
            open: Arc::new(square(Pattern::Sky)),
        }
    }
}

/// A pointed arch from its right foot over to its left, with `steps` legs on each side.
fn arch(half_span: f32, springing: f32, steps: u8) -> Vec<Vec2> {
    let (radius, apex) = (POINTEDNESS * half_span, libm::acosf(1.0 - 1.0 / POINTEDNESS));
    let point = |step: u8| {
        let angle = apex * f32::from(step) / f32::from(steps);
        Vec2::new(half_span - radius, springing)
            + Vec2::new(libm::cosf(angle), libm::sinf(angle)) * radius
    };
    let left = (0..steps).rev().map(|step| point(step) * Vec2::new(-1.0, 1.0));
    (0..=steps).map(point).chain(left).collect()
}

/// The same on straight legs.
fn lancet(half_span: f32, foot: f32, springing: f32, steps: u8) -> Vec<Vec2> {
    let [right, left] = [half_span, -half_span].map(|x| vec![Vec2::new(x, foot)]);
    [right, arch(half_span, springing, steps), left].concat()
}

fn circle(radius: f32, steps: u8) -> Vec<Vec2> {
    let angle = |step: u8| TAU * f32::from(step) / f32::from(steps);
    (0..=steps)
        .map(|step| Vec2::new(libm::cosf(angle(step)), libm::sinf(angle(step))) * radius)
        .collect()
}

/// A round rib along a line in the plane z = 0.
fn rib(line: &[Vec2], radius: f32) -> Shape {
    tube(&line.iter().map(|at| [at.x, at.y, 0.0, radius]).collect::<Vec<_>>())
}

/// From the plane z = 0 to the middle of a bay's left wall.
fn on_the_wall() -> Affine3A {
    Affine3A::from_translation(Vec3::new(-TO_WALLS, 0.0, BAY / 2.0))
        * Affine3A::from_rotation_y(FRAC_PI_2)
}

fn shell() -> Mesh {
    const BEHIND_THE_GLASS: f32 = -0.6;
    let (mut mesh, section) = (Mesh::default(), lancet(TO_WALLS, 0.0, SPRINGING, 8));
    let [east, west] = [BEHIND_THE_GLASS, BAY * f32::from(BAYS)]
        .map(|z| section.iter().map(|at| at.extend(z)).collect::<Vec<_>>());
    for index in 1..section.len() {
        mesh.face(&[east[index - 1], west[index - 1], west[index], east[index]], STONE);
    }
    mesh.face(&east, STONE);
    mesh.face(&west.into_iter().rev().collect::<Vec<_>>(), STONE);
    mesh
}

fn tracery(detail: Detail) -> Mesh {
    let (mut kit, steps) = (Kit::new(detail), detail.pick(12, 4));
    // The frame steps forward in three orders.
    for (wider, forward, radius) in [(0.3, 0.1, 0.45), (1.2, 0.5, 0.35), (2.0, 1.0, 0.55)] {
        let frame = lancet(HALF_WINDOW + wider, 0.0, TRANSOM, 2 * steps);
        kit.put(STONE, rib(&frame, radius).at(0.0, 0.0, forward));
    }
    for (height, radius) in [(SILL - 0.3, 0.5), (TRANSOM + 0.2, 0.35)] {
        kit.put(STONE, rod([-HALF_WINDOW, height, 0.1], [HALF_WINDOW, height, 0.1], radius));
    }
    let half = HALF_WINDOW / f32::from(LANCETS);
    for x in (0..LANCETS).map(|index| half * f32::from(2 * index + 1) - HALF_WINDOW) {
        let springing = TRANSOM - 1.5 * half;
        kit.put(STONE, rib(&arch(half, springing, steps), 0.17).at(x, 0.0, 0.15));
        kit.put(STONE, rod([x + half, 0.0, 0.15], [x + half, TRANSOM, 0.2], 0.13));
        if detail == Detail::Near {
            for x in [x + half - 0.13, x + half + 0.13] {
                kit.put(STONE, rod([x, SILL, 0.08], [x, springing, 0.08], 0.07));
            }
            let collar = lathe(&[[0.12, -0.3], [0.26, -0.04], [0.26, 0.04], [0.12, 0.16]]);
            for height in (1..=5).map(|storey| SILL.lerp(springing, storey as f32 / 5.0)) {
                kit.put(STONE, collar.clone().at(x + half, height, 0.15));
            }
        }
        // A blind arcade runs under the sill.
        for offset in [-0.5 * half, 0.5 * half] {
            kit.put(
                STONE,
                rib(&lancet(0.46 * half, 0.0, 2.2, steps / 2), 0.16).at(x + offset, 0.0, -0.2),
            );
        }
    }
    let in_rose = |shape: Shape| shape.at(ROSE.x, ROSE.y, 0.1);
    for (share, radius) in [(1.0, 0.42), (0.25, 0.22)] {
        kit.put(STONE, in_rose(rib(&circle(share * ROSE_RADIUS, 4 * steps), radius)));
    }
    let (hub, shoulder) = (0.25 * ROSE_RADIUS, 0.7 * ROSE_RADIUS);
    let half_petal = shoulder * libm::tanf(0.5 * TAU / f32::from(PETALS));
    let mut petal = arch(half_petal, shoulder, steps / 2);
    petal.push(petal[petal.len() - 1] * hub / shoulder);
    for turn in (0..PETALS).map(|index| TAU * (f32::from(index) + 0.5) / f32::from(PETALS)) {
        kit.put(STONE, in_rose(rib(&petal, 0.19).rolled(turn)));
    }
    kit.pair(STONE, rib(&circle(ROUNDEL_RADIUS, 2 * steps), 0.25).at(ROUNDEL.x, ROUNDEL.y, 0.1));
    kit.mesh
}

fn bay(detail: Detail) -> Mesh {
    let (mut kit, steps) = (Kit::new(detail), detail.pick(12, 4));
    add_piers(&mut kit);
    let vault = arch(TO_PIERS, SPRINGING, steps);
    kit.put(STONE, rib(&vault, 0.6));
    let across = |at: &Vec2| [at.x, at.y, BAY * (0.5 + 0.5 * at.x / TO_PIERS), 0.4];
    kit.pair(STONE, tube(&vault.iter().map(across).collect::<Vec<_>>()));
    let ridge = vault[usize::from(steps)].y + 0.4;
    kit.put(STONE, rod([0.0, ridge, 0.0], [0.0, ridge, BAY], 0.35));

    let [half, foot, springing] = SIDE_LANCET;
    let mut on_both_walls = |shape: Shape| kit.pair(STONE, shape.moved(on_the_wall()));
    on_both_walls(rod([-BAY / 2.0, foot - 0.6, 0.2], [BAY / 2.0, foot - 0.6, 0.2], 0.4));
    for x in [-1.12 * half, 1.12 * half] {
        on_both_walls(
            rib(&lancet(1.08 * half, foot - 0.5, springing, steps / 2), 0.24).at(x, 0.0, 0.2),
        );
    }
    on_both_walls(rib(&lancet(3.3, 0.0, 6.0, steps / 2 + 1), 0.42).at(0.0, 0.0, 0.3));
    kit.mesh
}

/// A pier on each side: shafts bundled round a core, with a base, a ring and a capital.
fn add_piers(kit: &mut Kit) {
    const CORE: f32 = 1.15;
    let mut on_both_sides = |shape: Shape| kit.pair(STONE, shape.at(-TO_PIERS, 0.0, 0.0));
    on_both_sides(lathe(&[[CORE, 0.0], [CORE, SPRINGING]]));
    for step in -2_i8..=2 {
        let radius = if step % 2 == 0 { 0.45 } else { 0.3 };
        let shaft = lathe(&[[radius, 0.0], [radius, SPRINGING]]);
        on_both_sides(shaft.at(CORE, 0.0, 0.0).turned(0.8 * f32::from(step)));
    }
    on_both_sides(plank([4.0, 0.9, 4.0]).at(0.0, 0.45, 0.0));
    on_both_sides(lathe(&[[1.95, 0.9], [1.95, 1.3], [1.7, 1.5], [1.8, 1.8], [CORE, 2.3]]));
    for height in [SIDE_LANCET[1] - 0.6, SPRINGING] {
        on_both_sides(
            lathe(&[[CORE, -1.2], [1.9, -0.1], [1.9, 0.3], [CORE, 0.4]]).at(0.0, height, 0.0),
        );
    }
}

/// A convex sheet round `middle`. Its pattern is drawn in units of `unit` metres from there.
fn glaze(mesh: &mut Mesh, outline: &[Vec2], middle: Vec3, unit: f32, pattern: Pattern) {
    let first = mesh.vertices.len();
    mesh.face(&outline.iter().map(|at| middle + at.extend(0.0)).collect::<Vec<_>>(), Finish::BLANK);
    for (vertex, at) in mesh.vertices[first..].iter_mut().zip(outline) {
        *vertex =
            vertex.with_data(Vec4::new(at.x / unit, at.y / unit, f32::from(pattern as u8), 0.0));
    }
}

fn square(pattern: Pattern) -> Mesh {
    let corners =
        [(-1.0, 0.0), (1.0, 0.0), (1.0, 2.0), (-1.0, 2.0)].map(|at| Vec2::from(at) * HALF_WINDOW);
    let mut mesh = Mesh::default();
    glaze(
        &mut mesh,
        &corners,
        Vec3::new(0.0, SILL, -0.1),
        HALF_WINDOW / f32::from(LANCETS),
        pattern,
    );
    mesh
}

fn head_glass() -> Mesh {
    let mut mesh = Mesh::default();
    glaze(&mut mesh, &circle(ROSE_RADIUS, 32)[1..], ROSE, ROSE_RADIUS, Pattern::Rose);
    for side in [-1.0, 1.0] {
        let middle = ROUNDEL.with_x(side * ROUNDEL.x);
        glaze(
            &mut mesh,
            &circle(ROUNDEL_RADIUS, 16)[1..],
            middle,
            ROUNDEL_RADIUS,
            Pattern::Roundel,
        );
    }
    glaze(
        &mut mesh,
        &arch(HALF_WINDOW, 0.0, 12),
        Vec3::new(0.0, TRANSOM, -0.15),
        3.0,
        Pattern::Foliage,
    );
    mesh
}

fn side_glass() -> Mesh {
    let (mut flat, mut mesh, [half, foot, springing]) =
        (Mesh::default(), Mesh::default(), SIDE_LANCET);
    for side in [-1.0, 1.0] {
        let (first, outline) = (flat.vertices.len(), lancet(half, 0.0, springing - foot, 4));
        glaze(
            &mut flat,
            &outline,
            Vec3::new(side * 1.12 * half, foot, 0.15),
            half,
            Pattern::Lancets,
        );
        // The pattern's lancets stand side by side, two units apart.
        flat.vertices[first..].iter_mut().for_each(|vertex| vertex.data[0] += side + 1.0);
    }
    mesh.add(&flat, on_the_wall());
    mesh
}
