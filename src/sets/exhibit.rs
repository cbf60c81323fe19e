//! A magnified piece of the grid, on a board that hangs in the scene while an algorithm works on it.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::SetContext;
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, Sphere, parameters};
use crate::grid::Rect;
use crate::mesh::{Finish, Mesh};
use crate::palette::Palette;
use crate::site::city::add_box;

/// The board is seen from this many radians above itself, and this far round from its front.
const SEEN_FROM: Vec2 = Vec2::new(0.95, 0.16);
/// A board may be this many times as wide as the subject is high.
const WIDE: f32 = 1.7;
/// The board's margin and its thickness, as shares of its depth.
const MARGIN: f32 = 0.05;
const THICKNESS: f32 = 0.035;

static BOX: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    add_box(&mut mesh, Rect { x: 0, z: 0, width: 1, depth: 1 });
    Arc::new(mesh)
});

/// Half of the box's lid. An instance stretches it into any triangle.
static TRIANGLE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    mesh.face(&[Vec3::Y, Vec3::Y + Vec3::Z, Vec3::Y + Vec3::X], Finish::BLANK);
    Arc::new(mesh)
});

parameters! {
    struct Finishing for "exhibit" {
        rules: Colour,
        outline: Colour,
        accent: Colour,
        cell_size: f32,
        grain: f32,
        shine: f32,
    }
}

/// Lengths are in cells, from the board's far left corner.
#[derive(Default)]
pub struct Exhibit {
    pub size: Vec2,
    pub boxes: Vec<Piece>,
    pub triangles: Vec<Piece>,
}

/// It spans `across` and `along` from its corner.
#[derive(Clone, Copy)]
pub struct Piece {
    pub corner: Vec2,
    pub across: Vec2,
    pub along: Vec2,
    pub height: f32,
    pub kind: Kind,
    /// From 1 as the algorithm touches it, down to 0.
    pub heat: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// What the algorithm is given.
    Raw,
    /// What it makes, each with a tone from 0 to 1 that tells it from its neighbours.
    Made(f32),
    Contour,
}

impl Piece {
    pub fn block(corner: Vec2, size: Vec2, height: f32, kind: Kind) -> Self {
        Self { corner, across: size * Vec2::X, along: size * Vec2::Y, height, kind, heat: 0.0 }
    }

    pub fn heated(self, heat: f32) -> Self {
        Self { heat, ..self }
    }

    fn place(&self) -> Affine3A {
        let flat = |way: Vec2| Vec3::new(way.x, 0.0, way.y).into();
        let up = Vec3::Y * self.height;
        Affine3A::from_cols(flat(self.across), up.into(), flat(self.along), flat(self.corner))
    }
}

/// What a world makes its exhibits of. They carry their own light, so that they read anywhere.
#[derive(Clone, Copy)]
pub struct Dress {
    pub board: Colour,
    /// The lines between the board's cells, and those round each piece.
    pub rules: Colour,
    pub outline: Colour,
    pub raw: Colour,
    /// From a tone of 0 to one of 1.
    pub made: [Colour; 3],
    /// Whatever is being worked on.
    pub accent: Colour,
    /// How mottled the pieces are and how much they glint, each from 0 to 1.
    pub grain: f32,
    pub shine: f32,
}

impl Dress {
    /// Coloured light on a dark board.
    pub fn lit(palette: &Palette) -> Self {
        let [main, light, deep] = palette.hues;
        Self {
            board: palette.dark * 1.6,
            rules: main * 0.22,
            outline: palette.dark,
            raw: palette.pale * 0.42,
            made: [deep.evened() * 0.45, main.evened() * 0.7, light * 0.75],
            accent: palette.accent * 1.5,
            grain: 0.15,
            shine: 0.6,
        }
    }

    fn colour(&self, kind: Kind) -> Colour {
        let [first, second, third] = self.made;
        match kind {
            Kind::Raw => self.raw,
            Kind::Made(tone @ ..0.5) => first.mix(second, 2.0 * tone),
            Kind::Made(tone) => second.mix(third, 2.0 * tone - 1.0),
            Kind::Contour => self.accent,
        }
    }
}

impl Exhibit {
    /// From cells to the scene. It takes the subject's place, and is turned to the shot's camera.
    pub fn place(&self, set: &SetContext, list: &DrawList) -> Affine3A {
        let (Sphere { centre, radius }, view) = (list.camera.subject, set.view);
        let looking_down = view.height / 2.0 - view.ceiling;
        let turn = Quat::from_rotation_y(view.bearing)
            * Quat::from_rotation_x(SEEN_FROM.x - looking_down)
            * Quat::from_rotation_y(SEEN_FROM.y);
        let room = 1.8 * radius * Vec2::new(WIDE.min(0.8 * list.aspect + 0.3), 1.0);
        let scale = Vec3::splat((room / self.size).min_element());
        Affine3A::from_scale_rotation_translation(scale, turn, centre)
            * Affine3A::from_translation(-Vec3::new(self.size.x, 0.0, self.size.y) / 2.0)
    }

    pub fn draw(&self, set: &SetContext, dress: Dress, list: &mut DrawList) {
        // The shader's names for the three shapes.
        let [board, block, triangle] = [0.0, 1.0, 2.0];
        let place = self.place(set, list);
        let instance = |piece: &Piece, shape: f32| {
            let size = Vec3::new(piece.across.length(), piece.height, piece.along.length());
            let is_bare = f32::from(piece.kind == Kind::Contour);
            Instance::new(place * piece.place())
                .tinted(dress.colour(piece.kind))
                .glowing(piece.heat)
                .with_data(size.extend(shape), Vec4::from((piece.corner, is_bare, 0.0)))
        };
        let (margin, thickness) = ((MARGIN * self.size.y).ceil(), THICKNESS * self.size.y);
        let slab =
            Piece::block(Vec2::splat(-margin), self.size + 2.0 * margin, thickness, Kind::Raw);
        let sunk = place * Affine3A::from_translation(Vec3::NEG_Y * thickness) * slab.place();
        let [size, corner] = instance(&slab, board).data;
        let slab = Instance::new(sunk).tinted(dress.board).with_data(size, corner);

        let boxes = self.boxes.iter().map(|piece| instance(piece, block)).chain([slab]).collect();
        let triangles = self.triangles.iter().map(|piece| instance(piece, triangle)).collect();
        let Dress { rules, outline, accent, grain, shine, .. } = dress;
        let cell_size = place.matrix3.x_axis.length();
        for (mesh, instances) in [(&BOX, boxes), (&TRIANGLE, triangles)] {
            let instances: Vec<Instance> = instances;
            list.add(mesh, Material::opaque("exhibit").two_sided(), instances)
                .with(Finishing { rules, outline, accent, cell_size, grain, shine })
                .main_pass_only = true;
        }
    }
}
