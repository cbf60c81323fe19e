//! Spring bodies as vines. A spike runs along one as a wave of flowers.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec4};

use crate::colour::Colour;
use crate::creature::Body;
use crate::curve::{decay, smooth};
use crate::draw::{DrawList, Instance, Material, Quality};
use crate::mesh::shapes::Detail;
use crate::mesh::{Mesh, Surface, Vertex};
use crate::palette::Palette;
use crate::sets::skin::{Coat, Skins};
use crate::time::TICK;

pub const LEAVES: Material = Material::opaque("terraces/leaves").two_sided();
pub const BARK: u32 = 0x58422c;
/// Half a leaf, from its stalk to its tip: how far across and how far along.
const HALF_LEAF: [(f32, f32); 4] = [(0.0, 0.0), (0.27, 0.28), (0.22, 0.62), (0.0, 1.0)];

/// One leaf along y, which follows the first bone of its instance.
static LEAF: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    let stalk = Vertex { data: [1.0, 0.0, 0.0, 0.0], ..Vertex::default() };
    add_leaf(stalk, Vec3::Y, Vec3::Z, 0.9, Detail::Near, &mut mesh);
    Arc::new(mesh)
});

/// A leaf that grows from a vertex and shares its bones. It is folded a little along its rib.
pub fn add_leaf(
    stalk: Vertex,
    along: Vec3,
    facing: Vec3,
    luck: f32,
    detail: Detail,
    mesh: &mut Mesh,
) {
    let (across, length) = (along.cross(facing), along.length());
    let mut data = stalk.data;
    data[3] = luck;
    let corner = |side: f32, (out, up): (f32, f32)| Vertex {
        position: stalk.position + along * up + across * side * out + facing * length * 0.4 * out,
        normal: (facing - across * side * out / length).normalize(),
        surface: f32::from(Surface::Leaf as u8),
        data,
        ..stalk
    };
    let outline: &[usize] = detail.pick(&[0, 1, 2, 3], &[0, 1, 3]);
    for side in [-1.0, 1.0] {
        let corners: Vec<u32> =
            outline.iter().map(|&it| mesh.vertex(corner(side, HALF_LEAF[it]))).collect();
        for pair in corners[1..].windows(2) {
            let [first, second] = if side > 0.0 { [pair[0], pair[1]] } else { [pair[1], pair[0]] };
            mesh.triangle(corners[0], first, second);
        }
    }
}

/// Gathers a frame's vines.
pub struct Vines<'a> {
    palette: &'a Palette,
    /// Between two ticks.
    blend: f32,
    leaves_a_joint: u8,
    pub skins: Skins,
    leaves: Vec<Instance>,
}

impl<'a> Vines<'a> {
    pub fn new(palette: &'a Palette, blend: f32, list: &DrawList) -> Self {
        let leaves_a_joint = list.quality.pick(2, 5, 5);
        Self { palette, blend, leaves_a_joint, skins: Skins::default(), leaves: Vec::new() }
    }

    /// Its leaves are `size` metres long, and of this colour.
    pub fn add(
        &mut self,
        body: &Body,
        grown: f32,
        anchor: Option<Vec3>,
        (size, colour): (f32, Colour),
    ) {
        let colours = [Colour::hex(BARK), self.palette.hues[0]];
        self.skins.add(body, self.blend, Coat { colours, grown, anchor });
        let (length, point) =
            (body.length(), |it: usize| body.tree.points[it].between_ticks(self.blend));
        // Each leaf stands a golden angle round from the last, as on a real stem.
        let (golden, count) = (Vec2::from_angle(2.4), f32::from(self.leaves_a_joint));
        let flower = self.palette.accent;
        for strand in &body.strands {
            let mut turn = Vec2::from_angle(2.4 * count * strand.springs.start as f32);
            for (joint, index) in strand.springs.clone().enumerate() {
                let spring = &body.tree.springs[index];
                let (from, to) = (point(spring.start()), point(index + 1));
                let (way, normal) = ((to - from).normalize_or(Vec3::Y), spring.frame.normal);
                let age = (body.spike_age(index).min(1000) as f32 + self.blend) * TICK;
                let bloom = smooth(age, 0.0, 0.08) * decay(age, 0.13);
                let tone = Colour(colour.0.lerp(flower.0, (1.6 * bloom).min(1.0)));
                for share in (0..self.leaves_a_joint).map(|it| f32::from(it) / count) {
                    turn = golden.rotate(turn);
                    let along = (joint as f32 + share) / strand.springs.len() as f32;
                    let out = strand.span[0].lerp(strand.span[1], along) / length;
                    let unfurled = smooth(1.25 * grown - out, 0.05, 0.25) * (1.0 - 0.6 * out);
                    if unfurled > 0.0 {
                        let aside = normal * turn.x + way.cross(normal) * turn.y;
                        let scale = size * unfurled * (1.0 + 0.3 * bloom + 0.5 * turn.x * turn.y);
                        let reach = (aside + 0.7 * way) * 0.8 * scale;
                        self.leaves
                            .push(leaf(from.lerp(to, share), reach, way, tone).glowing(bloom));
                    }
                }
            }
        }
    }

    pub fn scatter(&mut self, leaves: impl IntoIterator<Item = Instance>) {
        self.leaves.extend(leaves);
    }

    pub fn draw(self, list: &mut DrawList) {
        let is_low = list.quality == Quality::Low;
        self.skins
            .draw_in(Material::opaque("terraces/vine"), list, |it| it.main_pass_only = is_low);
        list.add(&LEAF, LEAVES, self.leaves).main_pass_only = is_low;
    }
}

/// One leaf that reaches `along` from its stalk, and faces as nearly as it can towards `facing`.
pub fn leaf(stalk: Vec3, along: Vec3, facing: Vec3, colour: Colour) -> Instance {
    let across = along.cross(facing).normalize_or(Vec3::X) * along.length();
    let normal = across.cross(along) / along.length().max(1e-6);
    Instance::new(Affine3A::from_cols(across.into(), along.into(), normal.into(), stalk.into()))
        .tinted(colour)
        .with_data(Vec4::X, Vec4::ZERO)
}
