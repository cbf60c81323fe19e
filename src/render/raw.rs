//! The few OpenGL calls for which miniquad has no word.

use glam::Vec4;
use miniquad::gl::{self, GL_TEXTURE_2D};
use miniquad::{RawId, RenderingBackend, TextureId};

const GL_TEXTURE_COMPARE_MODE: u32 = 0x884c;
const GL_COMPARE_REF_TO_TEXTURE: i32 = 0x884e;
/// Beyond the units whose bindings miniquad remembers.
const SPARE_UNIT: u32 = gl::GL_TEXTURE0 + 15;

pub fn bind(context: &dyn RenderingBackend, texture: TextureId) {
    // SAFETY: the context is current and the texture is one of its own.
    unsafe {
        #[allow(irrefutable_let_patterns, reason = "Apple's systems have a second kind of id")]
        if let RawId::OpenGl(id) = context.texture_raw_id(texture) {
            gl::glActiveTexture(SPARE_UNIT);
            gl::glBindTexture(GL_TEXTURE_2D, id);
        }
    }
}

/// Replaces a texture's storage with rows of 32-bit floats.
pub fn upload_floats(
    context: &dyn RenderingBackend,
    texture: TextureId,
    width: usize,
    texels: &[Vec4],
) {
    bind(context, texture);
    let (width, height) = (width as i32, (texels.len() / width) as i32);
    let (format, data) = (gl::GL_RGBA32F as i32, texels.as_ptr().cast());
    // SAFETY: `texels` holds at least `width * height` texels of four floats.
    unsafe {
        gl::glTexImage2D(
            GL_TEXTURE_2D,
            0,
            format,
            width,
            height,
            0,
            gl::GL_RGBA,
            gl::GL_FLOAT,
            data,
        )
    };
}

/// Makes a depth texture answer "is this point lit?", filtered, as a shadow sampler expects.
pub fn compare_depth(context: &dyn RenderingBackend, texture: TextureId) {
    bind(context, texture);
    // SAFETY: a valid parameter of the texture just bound.
    unsafe {
        gl::glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE)
    };
}

/// miniquad turns the depth test off together with depth writes; translucent things need only one off.
pub fn write_depth(on: bool) {
    // SAFETY: sets a flag of the current context.
    unsafe { gl::glDepthMask(on.into()) };
}

/// Waits until the driver has done all that it was told, on whatever thread it does it.
pub fn finish() {
    // SAFETY: the context is current.
    unsafe { gl::glFinish() };
}
