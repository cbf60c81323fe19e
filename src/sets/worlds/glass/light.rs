//! The parameters that this world's materials share.

use glam::Vec3;

use crate::colour::Colour;
use crate::draw::parameters;
use crate::palette::Palette;
use crate::sets::exhibit::Dress;

/// Flame, and metal that is nearly as hot.
pub const FLAME: Colour = Colour(Vec3::new(1.0, 0.42, 0.1));

parameters! {
    pub struct Jewels for "parts/glass_jewels" {
        deep_jewel: Colour,
        cool_jewel: Colour,
        light_jewel: Colour,
        main_jewel: Colour,
    }
}

parameters! {
    pub struct Windows for "parts/glass_nave" {
        window_foot: Vec3,
        nave_scale: f32,
        window_glow: f32,
        side_glow: f32,
    }
}

parameters! {
    pub struct Slabs for "glass/slab" {
        face_axis: Vec3,
        pieces_a_metre: f32,
    }
}

/// Where each jewel lies on the wheel of `jewel` in the shaders.
pub mod tone {
    pub const DEEP: f32 = 0.0;
    pub const COOL: f32 = 0.25;
    pub const LIGHT: f32 = 0.5;
    pub const MAIN: f32 = 0.75;
}

impl Jewels {
    pub fn of(palette: &Palette) -> Self {
        let pure = |colour: Colour| colour * colour.0.max_element().recip();
        let [main_jewel, light_jewel, deep_jewel] = palette.hues.map(pure);
        Self { deep_jewel, cool_jewel: pure(palette.chill), light_jewel, main_jewel }
    }

    /// An exhibit is cut glass and lead on a glazier's table.
    pub fn on_a_light_table(self) -> Dress {
        Dress {
            board: self.deep_jewel * 0.035,
            rules: Colour::BLACK,
            outline: Colour::BLACK,
            raw: Colour::hex(0x9c9488),
            made: [self.deep_jewel * 0.7, self.main_jewel * 0.7, self.light_jewel * 0.8],
            accent: FLAME * 1.3,
            grain: 1.0,
            shine: 0.35,
        }
    }
}
