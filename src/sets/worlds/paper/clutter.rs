//! What lies round the sheet, and gives it its scale.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::tools::{self, PROP, Tool, brass, held, matt, steel};
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::shapes::{Detail, Kit, ellipsoid, lathe, plank, ring, rod, rounded};
use crate::mesh::{Finish, Mesh, Surface};
use crate::seed::Seed;
use crate::sets::SetContext;

/// Half the size of the desk's top, and how far that lies under the sheet.
const TOP: Vec3 = Vec3::new(190.0, -0.2, 130.0);
const GLAZE: Finish = Finish(Colour::WHITE, Surface::Paint);

/// Half the size of the sheet that it all lies round, at a scale of 1. The maze is 25 each way.
pub const SHEET: Vec2 = Vec2::new(38.0, 31.0);

struct Thing {
    make: fn(&mut Kit),
    x: f32,
    z: f32,
    turn: f32,
    /// It could stand between the camera and the sheet.
    is_tall: bool,
}

const fn flat(make: fn(&mut Kit), x: f32, z: f32, turn: f32) -> Thing {
    Thing { make, x, z, turn, is_tall: false }
}

const fn tall(make: fn(&mut Kit), x: f32, z: f32, turn: f32) -> Thing {
    Thing { make, x, z, turn, is_tall: true }
}

const THINGS: [Thing; 11] = [
    flat(pins_and_pencils, 0.0, 0.0, 0.0),
    flat(ruler, -9.0, 28.4, 0.025),
    flat(paint_box, -46.0, 6.0, 1.45),
    tall(mug, 45.0, -31.0, -0.5),
    tall(ink_bottle, -30.0, -36.0, 0.3),
    tall(jar_of_pencils, 14.0, -47.0, 0.0),
    tall(pile_of_books, -12.0, -66.0, 0.2),
    tall(pile_of_books, 78.0, 10.0, 1.3),
    tall(pile_of_books, 22.0, 72.0, 3.4),
    tall(ink_bottle, 44.0, 33.0, 1.0),
    tall(jar_of_pencils, -66.0, -38.0, 2.0),
];

/// The things as the parts of one mesh, at each detail.
static MESHES: LazyLock<[Arc<Mesh>; 2]> = LazyLock::new(|| {
    [Detail::Near, Detail::Far].map(|detail| {
        let mut mesh = Mesh::default();
        for thing in &THINGS {
            let mut kit = detail.pick(Kit::for_close_ups(detail), Kit::new(detail));
            (thing.make)(&mut kit);
            mesh.add_part(&kit.mesh);
        }
        Arc::new(mesh)
    })
});

static WOOD: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let mut mesh = Mesh::default();
    let walnut = Finish(Colour::hex(0x74482a), Surface::Wood);
    mesh.face(&corners.map(|(x, z)| TOP * Vec3::new(x, 1.0, z)), walnut);
    Arc::new(mesh)
});

pub fn draw(set: &SetContext, desk: Affine3A, list: &mut DrawList) {
    // As on a film set, whatever stands on the camera's side is taken away for the shot.
    let cameras_side = Quat::from_rotation_y(set.view.bearing) * Vec3::Z;
    let instance = |thing: &Thing| {
        let spot = Vec3::new(thing.x, 0.0, thing.z);
        if thing.is_tall && spot.normalize().dot(cameras_side) > 0.55 {
            return Instance::hidden();
        }
        let turn = Quat::from_rotation_y(thing.turn);
        Instance::new(desk * Affine3A::from_rotation_translation(turn, spot))
    };
    list.add(&MESHES[tools::detail(list) as usize], PROP, THINGS.iter().map(instance));
    list.add(&WOOD, Material::backdrop("paper/prop"), [Instance::new(desk)]);
}

fn glazed(rgb: u32) -> Finish {
    Finish(Colour::hex(rgb), Surface::Paint)
}

fn put_tool(kit: &mut Kit, tool: Tool, place: Affine3A, rgb: u32) {
    let mut mesh = Mesh::clone(tool.mesh(kit.detail));
    for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.is(Surface::Paint)) {
        vertex.colour.0 *= Colour::hex(rgb).0;
    }
    kit.mesh.add(&mesh, place);
}

fn pins_and_pencils(kit: &mut Kit) {
    let pin = lathe(&[[1.1, 0.1], [1.05, 0.3], [0.6, 0.55], [0.0, 0.62]]);
    kit.four(brass(), pin.at(SHEET.x - 1.6, 0.0, SHEET.y - 1.6));
    let lying = |x, y, z, turn, length| {
        held(Vec3::new(x, y, z), Quat::from_rotation_y(turn) * Vec3::Z, length)
    };
    put_tool(kit, Tool::Pencil, lying(28.0, 0.8, -6.0, 0.2, 32.0), 0xf0b020);
    put_tool(kit, Tool::Pencil, lying(-16.0, 0.7, -27.5, 1.62, 28.0), 0x2858a0);
    put_tool(kit, Tool::Brush, lying(-28.5, 0.9, -8.0, -0.17, 32.0), 0xb03020);
    put_tool(kit, Tool::Eraser, lying(-30.0, 0.9, -15.0, 3.7, 9.0), 0xffffff);
}

fn ruler(kit: &mut Kit) {
    const LENGTH: f32 = 50.0;
    kit.put(matt(0xe0b878), rounded([LENGTH + 2.0, 0.5, 4.4], 0.12).at(0.0, 0.25, 0.0));
    for tick in 0..=100_u8 {
        let long = if tick % 10 == 0 { 1.9 } else { 0.8 + 0.5 * f32::from(tick % 5 == 0) };
        let x = (f32::from(tick) / 100.0 - 0.5) * LENGTH;
        let corners = [(-0.05, 0.0), (-0.05, long), (0.05, long), (0.05, 0.0)];
        kit.mesh.face(&corners.map(|(dx, z)| Vec3::new(x + dx, 0.52, z - 2.1)), matt(0x201410));
    }
}

fn paint_box(kit: &mut Kit) {
    const PANS: [u32; 12] = [
        0xf0c020, 0xe87818, 0xd02820, 0x901848, 0x283890, 0x1878b8, 0x108060, 0x609028, 0xc08830,
        0x884020, 0x402818, 0x202030,
    ];
    kit.put(glazed(0x181820), rounded([29.0, 1.5, 12.0], 0.5).at(0.0, 0.6, 0.0));
    for (index, pan) in PANS.into_iter().enumerate() {
        let (x, z) = (4.5 * (index % 6) as f32 - 11.25, 5.4 * (index / 6) as f32 - 2.7);
        kit.put(GLAZE, plank([4.1, 0.6, 5.0]).at(x, 1.5, z));
        kit.put(glazed(pan), rounded([3.5, 0.7, 4.4], 0.25).at(x, 1.65, z));
    }
}

fn mug(kit: &mut Kit) {
    let enamel = glazed(0xf0ece0);
    kit.put(
        enamel,
        lathe(&[[4.6, 0.0], [5.5, 0.7], [5.7, 3.0], [5.7, 12.5], [5.2, 12.5], [5.2, 10.0]]),
    );
    kit.put(glazed(0x203878), ring(5.5, 0.42).at(0.0, 12.5, 0.0));
    kit.put(glazed(0x30160a), lathe(&[[5.3, 10.4], [0.0, 10.4]]));
    kit.put(enamel, ring(3.1, 0.65).pitched(FRAC_PI_2).at(7.4, 6.8, 0.0));
}

fn ink_bottle(kit: &mut Kit) {
    kit.put(glazed(0x0c1024), rounded([8.0, 6.4, 8.0], 1.3).at(0.0, 3.2, 0.0));
    kit.put(matt(0xeee0c0), plank([5.0, 3.2, 8.1]).at(0.0, 3.0, 0.0));
    kit.put(matt(0xb02820), plank([3.8, 0.7, 8.2]).at(0.0, 3.4, 0.0));
    kit.put(brass(), lathe(&[[2.3, 6.3], [2.6, 6.8], [2.6, 8.6], [2.2, 9.0], [0.0, 9.0]]));
}

fn jar_of_pencils(kit: &mut Kit) {
    const LACQUERS: [u32; 6] = [0xd03020, 0xf0b020, 0x207858, 0x2858a0, 0xe87020, 0x603080];
    kit.put(
        glazed(0xb85838),
        lathe(&[[4.2, 0.0], [5.0, 1.0], [5.0, 13.0], [4.5, 13.0], [4.5, 1.0]]),
    );
    for (index, lacquer) in LACQUERS.into_iter().enumerate() {
        let outwards = Quat::from_rotation_y(index as f32 / 6.0 * TAU) * Vec3::X;
        let point = outwards * 7.0 + Vec3::Y * (22.0 + 2.0 * (index % 3) as f32);
        let tool = if index % 3 == 2 { Tool::Brush } else { Tool::Pencil };
        put_tool(kit, tool, held(point, -point - outwards, 23.0), lacquer);
    }
    kit.put(steel(), rod([0.0, 2.0, 0.0], [1.0, 17.0, 1.0], 0.4));
    kit.put(steel(), ellipsoid([1.6, 2.2, 0.3]).at(1.1, 18.5, 1.1));
}

fn pile_of_books(kit: &mut Kit) {
    const CLOTHS: [u32; 4] = [0x28405c, 0x8c2c24, 0xc89838, 0x2c5444];
    let (mut luck, mut height) = (Seed(0).stream("books"), 0.0);
    for cloth in CLOTHS {
        let [wide, thick, deep] = [luck.range(30.0, 38.0), luck.range(3.0, 5.5), 24.0];
        let turn = luck.spread(0.25);
        let mut put = |finish, size, y: f32, z: f32| {
            kit.put(finish, plank(size).at(0.0, height + y, z).turned(turn));
        };
        put(matt(0xe8dcc0), [wide - 1.0, thick - 0.8, deep - 1.0], thick / 2.0, 0.0);
        put(matt(cloth), [wide, 0.45, deep], 0.225, 0.0);
        put(matt(cloth), [wide, 0.45, deep], thick - 0.225, 0.0);
        put(matt(cloth), [wide, thick, 0.5], thick / 2.0, deep / 2.0);
        put(brass(), [0.4 * wide, 0.25 * thick, 0.6], thick / 2.0, deep / 2.0);
        height += thick;
    }
}
