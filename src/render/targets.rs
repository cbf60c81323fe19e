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
    pub scene: Target,
    pub shadow: Target,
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
        let shadow =
            Target::new(gl, (shadow_size, shadow_size), Makeup::of(Format::R8).with_depth());
        raw::compare_depth(gl, shadow.depth());
        let shape = Target::new(gl, halved(1), LIGHT.with_depth());
        gl.texture_set_filter(shape.depth(), FilterMode::Nearest, miniquad::MipmapFilterMode::None);
        Self {
            quality,
            scene: match quality {
                Quality::High => multisampled(gl),
                _ => Target::new(gl, size, LIGHT.with_depth()),
            },
            shadow,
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
            Image::Shape | Image::ShapeDepth | Image::Motion => &self.shape,
            Image::RawOcclusion | Image::Clouds | Image::Defocused => &self.halves[0],
            Image::Occlusion | Image::Blurred => &self.halves[1],
            Image::Mirror => &self.mirror,
            Image::Scene => &self.scene,
            Image::Bloom(level) => &self.bloom[level],
            Image::Output => return None,
        })
    }

    /// What a shader reads to see an image.
    pub fn texture(&self, image: Image) -> TextureId {
        let target = self.get(image).expect("no pass reads the output");
        if matches!(image, Image::Shadow | Image::ShapeDepth) {
            target.depth()
        } else {
            target.colour
        }
    }

    pub fn suit(&self, size: Size, quality: Quality) -> bool {
        self.scene.size == size && self.quality == quality
    }

    pub fn is_multisampled(&self) -> bool {
        self.scene.makeup.samples > 1
    }

    /// Deleting a pass deletes its textures too. A multisampled scene is only borrowed.
    pub fn delete(self, gl: &mut dyn RenderingBackend) {
        let scene = (!self.is_multisampled()).then_some(self.scene);
        let singles = [self.shadow, self.shape, self.mirror];
        for target in singles.into_iter().chain(scene).chain(self.halves).chain(self.bloom) {
            gl.delete_render_pass(target.pass);
        }
    }
}
