//! Tiny trees by the ten thousand. They are what makes the hills look large.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::detailed::Detailed;
use crate::colour::Colour;
use crate::draw::{Batch, DrawList, Instance, Material, Quality};
use crate::mesh::shapes::Detail;
use crate::mesh::{Mesh, Vertex};
use crate::seed::Stream;

/// The radius of a usual crown, in metres.
const CROWN: f32 = 0.14;

pub struct Wood {
    pub mesh: Mesh,
    pub luck: Stream,
    detail: Detail,
}

impl Wood {
    pub fn new(luck: Stream, detail: Detail) -> Self {
        Self { mesh: Mesh::default(), luck, detail }
    }

    /// A tree of `size` times the usual, which grows in the second after the clock passes `sprouts`.
    /// With less detail there are fewer, so each is larger.
    pub fn plant(&mut self, foot: Vec3, size: f32, sprouts: f32) {
        let radius = CROWN * size * self.luck.range(0.7, 1.3) * self.detail.pick(1.0, 1.5);
        let colour = Colour(Vec3::new(self.luck.unit(), self.luck.unit(), 0.0));
        let tiers = self.detail.pick(1 + self.luck.below(3), 1);
        for tier in (0..tiers).map(|tier| tier as f32) {
            let lean = self.luck.in_cube().with_y(0.0) * 0.35 * tier;
            let position = foot + (Vec3::Y * (0.4 + 0.62 * tier) + lean) * radius;
            let corners: [u32; 6] = std::array::from_fn(|corner| {
                let Vec2 { x, y } = Vec2::from_angle(corner as f32 * TAU / 6.0);
                let data = [x, y, radius * (1.0 - 0.22 * tier), sprouts];
                self.mesh.vertex(Vertex { position, colour, data, ..Vertex::default() })
            });
            let [a, b, c, d, e, f] = corners;
            self.mesh.quad(a, b, c, d);
            self.mesh.quad(a, d, e, f);
        }
    }
}

/// Trees whose clock says `clock`, with a share of them in flower.
pub fn growing(instance: Instance, clock: f32, flowering: f32) -> Instance {
    instance.with_data(Vec4::new(clock, flowering, 0.0, 0.0), Vec4::ZERO)
}

pub fn grown(instance: Instance, flowering: f32) -> Instance {
    growing(instance, 1e3, flowering)
}

pub fn draw<'a>(
    wood: &Detailed,
    instances: impl IntoIterator<Item = Instance>,
    list: &'a mut DrawList,
) -> &'a mut Batch {
    let quality = list.quality;
    let batch = list.add(wood.at(quality), Material::opaque("terraces/trees"), instances);
    batch.main_pass_only = quality == Quality::Low;
    batch
}
