//! What the passes draw into.

use miniquad::{FilterMode, RenderingBackend, TextureId};

use super::framebuffer::{Format, Makeup, Size, Target};
use super::raw;
use crate::draw::{Image, Quality};

const LIGHT: Makeup = Makeup::of(Format::Rgba16F);
const BLOOM_LEVELS: usize = 6;

/// The scene's target at `high`, at its full size. That is 400 MB at 4K, so it outlives a change of
/// quality, and a smaller render scale uses a corner of it.
#[derive(Default)]
pub struct Multisampled(Option<Target>);

impl Multisampled {
    pub fn cropped(&mut self, gl: &mut dyn RenderingBackend, full: Size, size: Size) -> Target {
        if let Some(old) = self.0.take_if(|old| old.size != full) {
            gl.delete_render_pass(old.pass);
        }
        let makeup = Makeup { samples: 4, ..LIGHT.with_depth() };
        self.0.get_or_insert_with(|| Target::new(gl, full, makeup)).cropped(gl, size)
    }
}

/// Every image has a target at every quality, because the warm-up takes every pass.
pub struct Targets {
    quality: Quality,
    pub surfaces: Target,
    misty: Target,
    /// Where the mist is marched, and where it is blurred. Before that, the second holds the clouds.
    mist: [Target; 2],
    pub shadow: Target,
    pub beacon_shadow: Target,
    stains: Target,
    pub from_above: Target,
    glows: [Target; 2],
    pub shape: Target,
    pub mirror: Target,
    /// Half-size pictures, which images share when their lives do not overlap.
    pub halves: [Target; 2],
    pub bloom: Vec<Target>,
}

impl Targets {
    pub fn new(
        gl: &mut dyn RenderingBackend,
        size: Size,
        quality: Quality,
        multisampled: impl FnOnce(&mut dyn RenderingBackend) -> Target,
    ) -> Self {
        let halved = |times: usize| ((size.0 >> times).max(1), (size.1 >> times).max(1));
        let shadow_size = quality.pick(1024, 2048, 2048);
        let square = |side: u32| (side, side);
        let [shadow, beacon_shadow] =
            [quality.pick(1, shadow_size, shadow_size), shadow_size].map(|side| {
                let map = Target::new(gl, square(side), Makeup::of(Format::R8).with_depth());
                raw::compare_depth(gl, map.depth());
                map
            });
        // At low quality it only ever holds what is behind glass.
        let shape = Target::new(gl, halved(quality.pick(2, 1, 1)), LIGHT.with_depth());
        gl.texture_set_filter(shape.depth(), FilterMode::Nearest, miniquad::MipmapFilterMode::None);
        Self {
            quality,
            surfaces: match quality {
                Quality::High => multisampled(gl),
                _ => Target::new(gl, size, LIGHT.with_depth()),
            },
            misty: Target::new(gl, quality.pick((1, 1), size, size), LIGHT),
            mist: [(); 2].map(|()| Target::new(gl, halved(quality.pick(2, 1, 1)), LIGHT)),
            shadow,
            beacon_shadow,
            stains: Target::new(
                gl,
                square(shadow_size / 2),
                Makeup::of(Format::Rgba8).with_depth(),
            ),
            from_above: Target::new(gl, square(quality.pick(256, 512, 512)), LIGHT.with_depth()),
            glows: [quality.pick(128, 256, 256), 128]
                .map(|side| Target::new(gl, square(side), LIGHT)),
            shape,
            mirror: Target::new(gl, halved(1), LIGHT.with_depth()),
            halves: [(); 2].map(|()| Target::new(gl, halved(1), LIGHT)),
            bloom: (1..=BLOOM_LEVELS).map(|level| Target::new(gl, halved(level), LIGHT)).collect(),
        }
    }

    /// Where an image is drawn. The output is not one of these targets.
    pub fn get(&self, image: Image) -> Option<&Target> {
        Some(match image {
            Image::Shadow => &self.shadow,
            Image::Shape | Image::ShapeDepth | Image::Behind | Image::Motion => &self.shape,
            Image::RawOcclusion | Image::RawClouds | Image::Defocused => &self.halves[0],
            Image::Occlusion | Image::Blurred => &self.halves[1],
            Image::Mirror => &self.mirror,
            Image::BeaconShadow => &self.beacon_shadow,
            Image::Stains => &self.stains,
            Image::FromAbove => &self.from_above,
            Image::RawGlow => &self.glows[0],
            Image::GroundGlow => &self.glows[1],
            Image::Surfaces => &self.surfaces,
            Image::RawMist => &self.mist[0],
            Image::Clouds | Image::Mist => &self.mist[1],
            Image::Scene => &self.misty,
            Image::Bloom(level) => &self.bloom[level],
            Image::Output => return None,
        })
    }

    /// What a shader reads to see an image.
    pub fn texture(&self, image: Image) -> TextureId {
        let is_bare = image == Image::Scene && self.quality == Quality::Low;
        let image = if is_bare { Image::Surfaces } else { image };
        let target = self.get(image).expect("no pass reads the output");
        if matches!(image, Image::Shadow | Image::BeaconShadow | Image::ShapeDepth) {
            target.depth()
        } else {
            target.colour
        }
    }

    pub fn suit(&self, size: Size, quality: Quality) -> bool {
        self.surfaces.size == size && self.quality == quality
    }

    pub fn is_multisampled(&self) -> bool {
        self.surfaces.makeup.samples > 1
    }

    /// Deleting a pass deletes its textures too. A multisampled scene is only borrowed.
    pub fn delete(self, gl: &mut dyn RenderingBackend) {
        let scene = (!self.is_multisampled()).then_some(self.surfaces);
        let singles = [
            self.misty,
            self.shadow,
            self.beacon_shadow,
            self.stains,
            self.from_above,
            self.shape,
            self.mirror,
        ];
        let pairs = [self.halves, self.mist, self.glows].into_iter().flatten();
        for target in singles.into_iter().chain(scene).chain(pairs).chain(self.bloom) {
            gl.delete_render_pass(target.pass);
        }
    }
}
