//! Value noise for shaping hills and rock.

use glam::{FloatExt, Vec2, Vec3};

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
        let (below, within) = split(y);
        let layer = |number: i32| self.layer(Vec2::new(x, z), number);
        layer(below).lerp(layer(below + 1), within)
    }

    fn layer(self, place: Vec2, layer: i32) -> f32 {
        let ((x, across), (y, along)) = (split(place.x), split(place.y));
        let (left, right) = (stir(self.0, x), stir(self.0, x + 1));
        let corner = |column: u32, y: i32| {
            stir(stir(column, y), layer).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
        };
        let row = |y: i32| corner(left, y).lerp(corner(right, y), across);
        row(y).lerp(row(y + 1), along)
    }
}

fn stir(bits: u32, number: i32) -> u32 {
    let bits = (bits ^ number as u32).wrapping_mul(0x9e37_79b1);
    bits ^ (bits >> 15)
}

/// The whole number below, and the eased share of the way to the next.
fn split(number: f32) -> (i32, f32) {
    // Without SSE4, `floor` is a call, and the title waits for millions of them.
    let whole = number as i32 - i32::from(number < number as i32 as f32);
    let share = number - whole as f32;
    (whole, share * share * (3.0 - 2.0 * share))
}
