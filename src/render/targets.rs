//! What the passes draw into.

use miniquad::{FilterMode, RenderPass, RenderingBackend, TextureFormat, TextureId, TextureParams};

use super::raw;
use crate::draw::{Image, Quality};

type Size = (u32, u32);

#[derive(Clone, Copy)]
pub struct Target {
    pub pass: RenderPass,
    pub colour: TextureId,
    depth: Option<TextureId>,
    pub size: Size,
}

fn texture(
    gl: &mut dyn RenderingBackend,
    (width, height): Size,
    format: TextureFormat,
    sample_count: i32,
) -> TextureId {
    gl.new_render_texture(TextureParams {
        width,
        height,
        format,
        sample_count,
        ..TextureParams::default()
    })
}

impl Target {
    pub fn new(gl: &mut dyn RenderingBackend, size: Size, format: TextureFormat) -> Self {
        let colour = texture(gl, size, format, 1);
        Self { pass: gl.new_render_pass(colour, None), colour, depth: None, size }
    }

    fn with_depth(
        gl: &mut dyn RenderingBackend,
        size: Size,
        format: TextureFormat,
        samples: i32,
    ) -> Self {
        let colour = texture(gl, size, format, 1);
        let depth = Some(texture(gl, size, TextureFormat::Depth32, samples));
        let pass = if samples == 1 {
            gl.new_render_pass(colour, depth)
        } else {
            let multisampled = texture(gl, size, format, samples);
            gl.new_render_pass_mrt(&[multisampled], Some(&[colour]), depth)
        };
        Self { pass, colour, depth, size }
    }

    pub fn has_depth(&self) -> bool {
        self.depth.is_some()
    }

    fn depth(&self) -> TextureId {
        self.depth.expect("this target was made with depth")
    }
}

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
    pub fn new(gl: &mut dyn RenderingBackend, size: Size, quality: Quality) -> Self {
        const LIGHT: TextureFormat = TextureFormat::RGBA16F;
        let halved = |times: usize| ((size.0 >> times).max(1), (size.1 >> times).max(1));
        let shadow_size = quality.pick(1024, 2048, 2048);
        let shadow = Target::with_depth(gl, (shadow_size, shadow_size), TextureFormat::Alpha, 1);
        raw::compare_depth(gl, shadow.depth());
        let shape = Target::with_depth(gl, halved(1), LIGHT, 1);
        gl.texture_set_filter(shape.depth(), FilterMode::Nearest, miniquad::MipmapFilterMode::None);
        Self {
            quality,
            scene: Target::with_depth(gl, size, LIGHT, quality.pick(1, 1, 4)),
            shadow,
            shape,
            mirror: Target::with_depth(gl, halved(1), LIGHT, 1),
            halves: [(); 2].map(|()| Target::new(gl, halved(1), LIGHT)),
            bloom: (1..=quality.bloom_levels())
                .map(|level| Target::new(gl, halved(level), LIGHT))
                .collect(),
        }
    }

    /// Where an image is drawn. The output is not one of these targets.
    pub fn get(&self, image: Image) -> Option<&Target> {
        Some(match image {
            Image::Shadow => &self.shadow,
            Image::Shape | Image::ShapeDepth => &self.shape,
            Image::RawOcclusion | Image::Clouds | Image::Defocused => &self.halves[0],
            Image::Occlusion => &self.halves[1],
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
        self.quality == Quality::High
    }

    /// Deleting a pass deletes its textures too.
    pub fn delete(self, gl: &mut dyn RenderingBackend) {
        let singles = [self.scene, self.shadow, self.shape, self.mirror];
        for target in singles.into_iter().chain(self.halves).chain(self.bloom) {
            gl.delete_render_pass(target.pass);
        }
    }
}
