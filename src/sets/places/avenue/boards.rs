//! The boards by the gates: each house's number and date, "show home", "visitor" and "for sale".

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{Affine3A, Vec3};

use super::Lot;
use crate::colour::Colour;
use crate::draw::{DrawList, Face, Instance, Material, lettering};
use crate::house::LOT_REACH;
use crate::house::neighbourhood::{Address, Origin, Plot};
use crate::house::props::finishes::*;
use crate::mesh::shapes::*;
use crate::mesh::{Finish, Mesh, Surface};
use crate::palette::Palette;
use crate::sets::places::outdoors::{PITCH, lot};

/// Where a board stands on its lot: just outside the fence, left of the gate.
pub const BOARD: Vec3 = Vec3::new(-4.9, 0.0, LOT_REACH + 0.25);
/// Where a show home's balloons are tied to its board.
const KNOT: Vec3 = Vec3::new(1.15, 1.75, -0.08);
const BALLOONS: [(f32, f32); 3] = [(-0.4, 0.75), (-0.08, 1.2), (0.2, 0.85)];

pub struct Boards {
    address: Arc<Mesh>,
    show_home: Arc<Mesh>,
    visitor: Arc<Mesh>,
    balloons: Arc<Mesh>,
    for_sale: Arc<Mesh>,
    ink: Colour,
    /// The letters of the addresses in view, a part for each, kept until the addresses change.
    written: Mutex<(Vec<Address>, Arc<Mesh>)>,
}

fn write(mesh: &mut Mesh, text: &str, size: f32, width: f32, colour: Colour, at: Affine3A) {
    mesh.add(&lettering(text, Face::Display, size, width, colour), at);
}

fn shifted(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

impl Boards {
    pub fn new(palette: &Palette) -> Self {
        let ink = palette.hues[2].mix(palette.dark, 0.62);
        let mut address = Kit::new(Detail::Near);
        address.pair(walnut(), plank([0.13, 1.8, 0.13]).at(1.15, 0.9, 0.0));
        address.pair(brass(), ball(0.09).at(1.15, 1.86, 0.0));
        address.put(
            Finish(ink, Surface::Plaster),
            rounded([2.24, 1.04, 0.08], 0.035).at(0.0, 1.2, 0.02),
        );
        address.put(trim(), plank([2.08, 0.88, 0.08]).at(0.0, 1.2, 0.035));

        let mut balloons = Mesh::default();
        for ((_, length), colour) in
            BALLOONS.into_iter().zip([palette.accent, Colour::hex(RED), palette.pale])
        {
            let mut kit = Kit::new(Detail::Near);
            kit.put(trim(), rod([0.0; 3], [0.0, length, 0.0], 0.008));
            let pear =
                [[0.0, 0.0], [0.13, 0.09], [0.24, 0.3], [0.22, 0.47], [0.12, 0.58], [0.0, 0.61]];
            kit.put(Finish(colour, Surface::Paint), lathe(&pear).at(0.0, length, 0.0));
            balloons.add_part(&kit.mesh);
        }

        let (show_home, visitor) = (topper("SHOW HOME", RED), topper("VISITOR", 0x2f7fc4));
        let [address, show_home, visitor, balloons, for_sale] =
            [address.mesh, show_home, visitor, balloons, for_sale(ink)].map(Arc::new);
        Self { address, show_home, visitor, balloons, for_sale, ink, written: Mutex::default() }
    }

    /// The board in slot 0 is `risen` out of the ground by this share of its height.
    pub fn draw(&self, lots: &[Lot], sold: Range<i64>, risen: f32, list: &mut DrawList) {
        let (eye, frustum, time) = (list.camera.eye, list.frustum(), list.time);
        let reach = list.quality.pick(60.0, 130.0, 130.0);
        let in_view = |slot: i64| {
            let sunk = if slot == 0 { 2.2 * (1.0 - risen) } else { 0.0 };
            let board = lot(slot) * Affine3A::from_translation(BOARD - Vec3::Y * sunk);
            let centre = board.transform_point3(Vec3::Y * 1.5);
            (frustum.sees(centre, 3.0) && eye.distance(centre) < reach).then_some(board)
        };
        let (addresses, plots): (Vec<Affine3A>, Vec<&Plot>) =
            lots.iter().filter_map(|&(slot, plot)| Some((in_view(slot)?, plot))).unzip();
        let [show_homes, visitors] = [Origin::ShowHome, Origin::Visitor].map(|origin| {
            let such = addresses.iter().zip(&plots).filter(|it| it.1.address.origin == origin);
            such.map(|(board, _)| *board).collect::<Vec<_>>()
        });
        let nearest = (2.0 * eye.x / PITCH) as i64;
        let is_free = |slot: &i64| !sold.contains(slot) && lots.iter().all(|lot| lot.0 != *slot);
        let unsold = (nearest - 11..=nearest + 11).filter(is_free).filter_map(in_view).collect();

        let letters = self.letters(plots.iter().map(|plot| plot.address).collect());
        list.add(&letters, Material::SOLID, addresses.iter().copied().map(Instance::new))
            .main_pass_only = true;
        let balloons = show_homes.iter().flat_map(|&board| {
            BALLOONS.map(|(lean, length)| {
                let sway =
                    0.09 * libm::sinf(time * (2.4 - length) + board.translation.x + 9.0 * lean);
                let tied =
                    Affine3A::from_translation(KNOT) * Affine3A::from_rotation_z(lean + sway);
                Instance::new(board * tied * Affine3A::from_rotation_x(sway - lean * 0.5))
            })
        });
        list.add(&self.balloons, Material::SOLID, balloons).main_pass_only = true;
        for (mesh, boards) in [
            (&self.address, addresses),
            (&self.show_home, show_homes),
            (&self.visitor, visitors),
            (&self.for_sale, unsold),
        ] {
            list.add(mesh, Material::SOLID, boards.into_iter().map(Instance::new));
        }
    }

    fn letters(&self, addresses: Vec<Address>) -> Arc<Mesh> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if written.0 != addresses {
            let mut mesh = Mesh::default();
            for address in &addresses {
                let mut board = Mesh::default();
                write(
                    &mut board,
                    &address.spelt_number(),
                    0.42,
                    1.9,
                    self.ink,
                    shifted(0.0, 1.37, 0.085),
                );
                write(
                    &mut board,
                    &address.spelt_date(),
                    0.24,
                    1.9,
                    self.ink,
                    shifted(0.0, 0.97, 0.085),
                );
                mesh.add_part(&board);
            }
            *written = (addresses, Arc::new(mesh));
        }
        Arc::clone(&written.1)
    }
}

/// A plate on top of a board.
fn topper(text: &str, colour: u32) -> Mesh {
    let mut kit = Kit::new(Detail::Near);
    kit.put(paint(colour), rounded([1.9, 0.42, 0.08], 0.035).at(0.0, 1.93, 0.03));
    write(&mut kit.mesh, text, 0.27, 1.7, Colour::hex(CREAM), shifted(0.0, 1.93, 0.08));
    kit.mesh
}

/// An estate agent's board, hanging from an arm.
fn for_sale(ink: Colour) -> Mesh {
    let mut kit = Kit::new(Detail::Near);
    kit.put(trim(), plank([0.14, 2.8, 0.14]).at(-1.0, 1.4, 0.0));
    kit.put(trim(), plank([2.1, 0.12, 0.12]).at(-0.15, 2.55, 0.0));
    kit.pair(steel(), plank([0.03, 0.2, 0.03]).at(0.55, 2.42, 0.0));
    kit.put(trim(), rounded([1.6, 1.06, 0.06], 0.028).at(0.0, 1.82, 0.0));
    kit.put(paint(RED), plank([1.48, 0.5, 0.075]).at(0.0, 2.04, 0.0));
    for side in [0.0, std::f32::consts::PI] {
        let face = |y| Affine3A::from_rotation_y(side) * shifted(0.0, y, 0.048);
        write(&mut kit.mesh, "FOR SALE", 0.3, 1.36, Colour::hex(CREAM), face(2.04));
        write(&mut kit.mesh, "Still undamaged", 0.18, 1.36, ink, face(1.55));
    }
    kit.mesh
}
