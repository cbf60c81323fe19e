//! Linear RGB colours that blend in Oklab.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};
use serde::{Deserialize, Deserializer, de::Error};

/// Linear RGB. Values above 1 are light that blooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(pub Vec3);

const RGB_TO_LMS: Mat3 = Mat3::from_cols_array(&[
    0.412_221_46,
    0.211_903_5,
    0.088_302_46,
    0.536_332_55,
    0.680_699_5,
    0.281_718_85,
    0.051_445_995,
    0.107_396_96,
    0.629_978_7,
]);
const LMS_TO_RGB: Mat3 = Mat3::from_cols_array(&[
    4.076_741_7,
    -1.268_438,
    -0.004_196_086_4,
    -3.307_711_6,
    2.609_757_4,
    -0.703_418_6,
    0.230_969_94,
    -0.341_319_38,
    1.707_614_7,
]);

impl Colour {
    pub const BLACK: Self = Self(Vec3::ZERO);
    pub const WHITE: Self = Self(Vec3::ONE);

    /// From sRGB written as `0xRRGGBB`.
    pub fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::from_srgb([red, green, blue])
    }

    pub fn from_srgb(bytes: [u8; 3]) -> Self {
        Self(Vec3::from_array(bytes.map(|byte| match f32::from(byte) / 255.0 {
            low if low <= 0.04045 => low / 12.92,
            high => libm::powf((high + 0.055) / 1.055, 2.4),
        })))
    }

    pub fn to_srgb(self) -> [u8; 3] {
        self.0.to_array().map(|linear| {
            let encoded = match linear.clamp(0.0, 1.0) {
                low if low <= 0.003_130_8 => low * 12.92,
                high => 1.055 * libm::powf(high, 1.0 / 2.4) - 0.055,
            };
            (encoded * 255.0).round() as u8
        })
    }

    /// Brought towards a common brightness, so that a blue light shows as well as a yellow one.
    pub fn evened(self) -> Self {
        self * (0.25 / self.0.dot(Vec3::new(0.2126, 0.7152, 0.0722))).sqrt()
    }

    /// Blends in Oklab. Its last step is linear, so blending the cube roots of the cone responses
    /// gives the same colour.
    pub fn mix(self, other: Self, t: f32) -> Self {
        let cones = |colour: Self| (RGB_TO_LMS * colour.0).map(libm::cbrtf);
        let mixed = cones(self).lerp(cones(other), t);
        Self((LMS_TO_RGB * (mixed * mixed * mixed)).max(Vec3::ZERO))
    }
}

impl std::ops::Mul<f32> for Colour {
    type Output = Self;

    fn mul(self, brightness: f32) -> Self {
        Self(self.0 * brightness)
    }
}

impl std::ops::Add for Colour {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// Data files write a colour as `"#rrggbb"`.
impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(Self::hex).ok_or_else(|| D::Error::custom("a colour is written #rrggbb"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_srgb_byte_survives_the_trip_to_linear_and_back() {
        for byte in 0..=255 {
            assert_eq!(Colour::from_srgb([byte; 3]).to_srgb(), [byte; 3]);
        }
    }

    #[test]
    fn halfway_from_black_to_white_is_the_grey_of_oklab_lightness_one_half() {
        assert_eq!(Colour::BLACK.mix(Colour::WHITE, 0.5).to_srgb(), [99; 3]);
    }
}
