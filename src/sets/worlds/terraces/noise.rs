//! Value noise for shaping hills and rock.

use glam::{FloatExt, IVec2, IVec3, Vec2, Vec3};

use crate::seed::Seed;

#[derive(Clone, Copy)]
pub struct Noise(u32);

impl Noise {
    pub fn new(seed: Seed) -> Self {
        Self(seed.0 as u32)
    }

    /// From -1 to 1, with features about `size` apart. Each size is unlike every other.
    pub fn flat(self, place: Vec2, size: f32) -> f32 {
        let turned = Vec2::new(0.8, 0.6).rotate(place) / size;
        self.layer(turned, size.to_bits() as i32)
    }

    /// The same in space, with a size along each axis.
    pub fn solid(self, place: Vec3, size: Vec3) -> f32 {
        let Vec3 { x, y, z } = place / size;
        let layer = |above: i32| self.layer(Vec2::new(x, z), y.floor() as i32 + above);
        layer(0).lerp(layer(1), eased(y - y.floor()))
    }

    fn layer(self, place: Vec2, layer: i32) -> f32 {
        // Without SSE4, `floor` is a call, and the title waits for millions of them.
        let towards_zero = place.as_ivec2();
        let cell = towards_zero - IVec2::from(place.cmplt(towards_zero.as_vec2()));
        let within = (place - cell.as_vec2()).map(eased);
        let corner = |x, y| self.at(IVec3::new(cell.x + x, cell.y + y, layer));
        let row = |y| corner(0, y).lerp(corner(1, y), within.x);
        row(0).lerp(row(1), within.y)
    }

    fn at(self, corner: IVec3) -> f32 {
        let stir = |bits: u32, number: i32| {
            let bits = (bits ^ number as u32).wrapping_mul(0x9e37_79b1);
            bits ^ (bits >> 15)
        };
        let bits = corner.to_array().into_iter().fold(self.0, stir);
        bits.wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
    }
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}
