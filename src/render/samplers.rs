//! The textures that every shader may read.

use miniquad::TextureId;

/// The textures that are the same for a whole frame.
pub struct PerFrame {
    pub instance_table: TextureId,
    pub noise_map: TextureId,
    pub font_map: TextureId,
}

/// The textures that change from one call to the next.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub picture: TextureId,
    pub second_picture: TextureId,
    pub third_picture: TextureId,
    pub shadow_map: TextureId,
    pub beacon_map: TextureId,
    pub stain_map: TextureId,
    pub ground_glow_map: TextureId,
    pub occlusion_map: TextureId,
    pub mirror_map: TextureId,
}

impl Inputs {
    pub fn all(blank: TextureId) -> Self {
        Self {
            picture: blank,
            second_picture: blank,
            third_picture: blank,
            shadow_map: blank,
            beacon_map: blank,
            stain_map: blank,
            ground_glow_map: blank,
            occlusion_map: blank,
            mirror_map: blank,
        }
    }
}

type Pick = fn(&PerFrame, &Inputs) -> TextureId;

/// Each sampler's name in the shaders, and the texture that a draw call binds to it. miniquad
/// takes no more than twelve.
pub const SAMPLERS: [(&str, Pick); 12] = [
    ("instance_table", |frame, _| frame.instance_table),
    ("noise_map", |frame, _| frame.noise_map),
    ("font_map", |frame, _| frame.font_map),
    ("picture", |_, inputs| inputs.picture),
    ("second_picture", |_, inputs| inputs.second_picture),
    ("third_picture", |_, inputs| inputs.third_picture),
    ("shadow_map", |_, inputs| inputs.shadow_map),
    ("beacon_map", |_, inputs| inputs.beacon_map),
    ("stain_map", |_, inputs| inputs.stain_map),
    ("ground_glow_map", |_, inputs| inputs.ground_glow_map),
    ("occlusion_map", |_, inputs| inputs.occlusion_map),
    ("mirror_map", |_, inputs| inputs.mirror_map),
];
