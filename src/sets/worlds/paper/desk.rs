//! The desk under every scene: its light, the sheet, the mat, the wood and the room beyond.

use std::f32::consts::FRAC_PI_2;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::clutter::{self, SHEET};
use super::stains::{self, Stain};
use crate::colour::Colour;
use crate::draw::{Air, Batch, DrawList, Instance, Material, Quality, Sphere, parameters};
use crate::mesh::Mesh;
use crate::neurons::ball;
use crate::palette::Palette;
use crate::sets::SetContext;
use crate::sets::beam::SQUARE;

/// Over the draughtsman's left shoulder.
pub const SUN: Vec3 = Vec3::new(-0.69, 0.56, 0.458);
pub const CUTTING_MAT: u32 = 0x1d4a3c;
const COFFEE: u32 = 0x8a5420;
const GRAPH_LINES: u32 = 0x5a9cc4;
/// Half its size, at a scale of 1.
const MAT: Vec2 = Vec2::new(50.0, 39.0);
const ROOM_RADIUS: f32 = 1500.0;

static DOME: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(ball(3)));

parameters! {
    pub struct Studio for "parts/paper_studio" {
        desk_scale: f32,
        paper: Colour,
        ink: Colour,
        accent: Colour,
    }
}

parameters! {
    struct Books for "paper/room" {
        first_cloth: Colour,
        second_cloth: Colour,
    }
}

impl Studio {
    pub fn new(palette: &Palette, desk_scale: f32) -> Self {
        Self { desk_scale, paper: paper(palette), ink: palette.dark, accent: palette.accent }
    }
}

pub fn paper(palette: &Palette) -> Colour {
    palette.pale * 0.94
}

/// On black, the ink is white.
pub fn ink(set: &SetContext) -> Colour {
    if set.on_black { paper(set.palette()) } else { set.palette().dark }
}

/// What is printed on a sheet. Each strength runs from 0 to 1.
#[derive(Clone, Copy)]
pub struct Stock {
    pub colour: Colour,
    pub lines: Colour,
    pub grid: f32,
    pub border: f32,
}

impl Stock {
    pub fn plain(palette: &Palette) -> Self {
        Self { colour: paper(palette), lines: palette.dark, grid: 0.0, border: 0.0 }
    }

    pub fn graph(palette: &Palette) -> Self {
        Self { lines: Colour::hex(GRAPH_LINES), grid: 0.7, border: 1.0, ..Self::plain(palette) }
    }

    /// `half` is half its size as it is ruled.
    pub fn instance(self, place: Affine3A, half: Vec2) -> Instance {
        let ruling = Vec4::new(half.x, half.y, self.grid, self.border);
        Instance::new(place).tinted(self.colour).with_data(ruling, self.lines.0.extend(0.0))
    }
}

/// The desk, with all that is on it this many times its usual size.
#[derive(Clone, Copy)]
pub struct Desk(pub f32);

impl Desk {
    /// Stands a page up at `z`, facing the audience.
    pub fn stand_page(self, stock: Stock, z: f32, half: Vec2, list: &mut DrawList) {
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::new(half.x, 1.0, half.y),
            Quat::from_rotation_x(FRAC_PI_2),
            Vec3::new(0.0, half.y, z),
        );
        let page = stock.instance(place, half / self.0);
        list.add(&SQUARE, Material::backdrop("paper/sheet").two_sided(), [page]);
    }

    /// Comes last, because it tells all that has been drawn about the light and the paper.
    pub fn draw(self, set: &SetContext, stock: Stock, list: &mut DrawList) {
        let (palette, scaled) = (set.palette(), Affine3A::from_scale(Vec3::splat(self.0)));
        self.light(list);
        let lying = |half: Vec2, turn: f32, height: f32| {
            let size = Vec3::new(half.x, 1.0, half.y);
            let turn = Quat::from_rotation_y(turn);
            scaled * Affine3A::from_scale_rotation_translation(size, turn, Vec3::Y * height)
        };
        let mat =
            Stock { colour: Colour::hex(CUTTING_MAT), lines: palette.pale, grid: 0.6, border: 0.6 };
        let sheets = [
            stock.instance(lying(SHEET, 0.0, 0.0), SHEET),
            Stock::plain(palette).instance(lying(SHEET, 0.07, -0.05), SHEET),
            mat.instance(lying(MAT, -0.05, -0.1), MAT),
        ];
        list.add(&SQUARE, Material::backdrop("paper/sheet"), sheets);
        clutter::draw(set, scaled, list);
        self.draw_dial(set, list);
        around_the_eye("paper/room", list)
            .with(Books { first_cloth: palette.hues[0], second_cloth: palette.accent });
        for batch in &mut list.batches {
            batch.with(Studio::new(palette, self.0));
        }
    }

    /// In place of [`Self::draw`], for what stands on black.
    pub fn lend_its_light(self, set: &SetContext, list: &mut DrawList) {
        self.light(list);
        let studio = Studio::new(set.palette(), self.0);
        for batch in &mut list.batches {
            batch.with(Studio { paper: studio.paper * 0.45, ink: ink(set), ..studio });
        }
    }

    fn light(self, list: &mut DrawList) {
        list.air = Air {
            sun: SUN,
            sunlight: Colour::hex(0xffeed6) * 2.9,
            zenith: Colour::hex(0x9aa4c0) * 0.4,
            horizon: Colour::hex(0xb0a498) * 0.5,
            haze: Colour::hex(0xffe8c8) * 0.5,
            fill: Colour::hex(0xf0f4ff) * 0.33,
            bounce: Colour::hex(0xfff0dc) * 0.7,
            daylight: 1.0,
            ..Air::default()
        };
        let (Sphere { centre, radius }, whole) = (list.camera.subject, 75.0 * self.0);
        let near = Sphere { centre, radius: (5.0 * radius).clamp(0.2 * whole, 0.6 * whole) };
        list.shadows = Some(near);
        list.shafts = Some(match list.quality {
            Quality::Low => Sphere { radius: 1.3 * near.radius, ..near },
            _ => Sphere { centre: Vec3::ZERO, radius: whole },
        });
        list.lens.flare = 0.0;
    }

    /// The progress dial is a coffee ring, which never quite closes.
    fn draw_dial(self, set: &SetContext, list: &mut DrawList) {
        let ring = |x: f32, z: f32, round: f32| Stain {
            ragged: 0.03,
            ring: Some(round),
            ..Stain::new(Vec3::new(x, 0.0, z) * self.0, 5.6 * self.0, Colour::hex(COFFEE), x)
        };
        let dial = ring(27.5, -19.0, 0.12 + 0.86 * set.progress());
        stains::draw([Stain { strength: 0.45, ..ring(29.0, -17.0, 0.4) }, dial], list);
    }
}

/// A backdrop that is as far away as anything can be.
pub fn around_the_eye<'a>(shader: &'static str, list: &'a mut DrawList) -> &'a mut Batch {
    let inside_out = Affine3A::from_scale(Vec3::splat(-ROOM_RADIUS));
    let dome = Instance::new(Affine3A::from_translation(list.camera.eye) * inside_out);
    let batch = list.add(&DOME, Material::backdrop(shader), [dome]);
    batch.main_pass_only = true;
    batch
}
