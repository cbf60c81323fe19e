//! Framebuffers in formats that every driver reads alike, checked as they are made.

use miniquad::gl::{self, GLenum};
use miniquad::{PassAction, RenderPass, RenderingBackend, TextureId, TextureParams};

use super::raw;

pub type Size = (u32, u32);

/// Each has a stated size, and OpenGL 3.3 and WebGL2 can both draw to it. miniquad's own leave
/// the size of a depth to the driver, or ask for 32 bits, which WebGL2 lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    R8,
    Rgba8,
    Rgba16F,
    Depth24,
}

impl Format {
    /// The internal format, its channels and their type.
    fn names(self) -> [GLenum; 3] {
        match self {
            Format::R8 => [gl::GL_R8, gl::GL_RED, gl::GL_UNSIGNED_BYTE],
            Format::Rgba8 => [gl::GL_RGBA8, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE],
            Format::Rgba16F => [gl::GL_RGBA16F, gl::GL_RGBA, gl::GL_FLOAT],
            Format::Depth24 => {
                [gl::GL_DEPTH_COMPONENT24, gl::GL_DEPTH_COMPONENT, gl::GL_UNSIGNED_INT]
            }
        }
    }
}

/// All that a driver may build into a program about the target that it draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Makeup {
    pub colour: Format,
    pub has_depth: bool,
    pub samples: i32,
}

impl Makeup {
    pub const WINDOW: Self = Self::of(Format::Rgba8);

    pub const fn of(colour: Format) -> Self {
        Self { colour, has_depth: false, samples: 1 }
    }

    pub const fn with_depth(self) -> Self {
        Self { has_depth: true, ..self }
    }
}

/// The driver will not draw to a target. It unwinds from the renderer as a panic's payload.
#[derive(Debug, thiserror::Error)]
#[error(
    "the graphics driver cannot draw to a {}x{} picture ({:?}, {}x sampled, status {status:#x}).\n\
    Try a smaller --size or a lower --quality, or update the driver.",
    size.0, size.1, makeup.colour, makeup.samples
)]
pub struct Refusal {
    size: Size,
    makeup: Makeup,
    status: GLenum,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub pass: RenderPass,
    /// Where there are several samples, this is what they are resolved to.
    pub colour: TextureId,
    depth: Option<TextureId>,
    pub size: Size,
    pub makeup: Makeup,
}

impl Target {
    pub fn new(gl: &mut dyn RenderingBackend, size: Size, makeup: Makeup) -> Self {
        let (colour, samples) = (texture(gl, size, makeup.colour), makeup.samples);
        let depth = makeup.has_depth.then(|| match samples {
            1 => texture(gl, size, Format::Depth24),
            _ => renderbuffer(gl, size, Format::Depth24, samples),
        });
        let pass = if samples == 1 {
            gl.new_render_pass(colour, depth)
        } else {
            let multisampled = renderbuffer(gl, size, makeup.colour, samples);
            gl.new_render_pass_mrt(&[multisampled], Some(&[colour]), depth)
        };
        Self { pass, colour, depth, size, makeup }.checked(gl)
    }

    pub fn depth(&self) -> TextureId {
        self.depth.expect("this target was made with depth")
    }

    /// Has a multisampled target use only a corner of its samples, which stay where they are.
    pub fn cropped(self, gl: &mut dyn RenderingBackend, size: Size) -> Self {
        gl.texture_resize(self.colour, size.0, size.1, None);
        replace_storage(gl, self.colour, size, self.makeup.colour);
        Self { size, ..self }.checked(gl)
    }

    fn checked(self, gl: &mut dyn RenderingBackend) -> Self {
        gl.begin_pass(Some(self.pass), PassAction::Nothing);
        // SAFETY: asks about the framebuffer that has just been bound.
        let status = unsafe { gl::glCheckFramebufferStatus(gl::GL_FRAMEBUFFER) };
        if status != gl::GL_FRAMEBUFFER_COMPLETE {
            let Self { size, makeup, .. } = self;
            std::panic::resume_unwind(Box::new(Refusal { size, makeup, status }));
        }
        gl.end_render_pass();
        self
    }
}

/// miniquad makes it as RGBA8, and then it gets its real storage.
fn texture(gl: &mut dyn RenderingBackend, size: Size, format: Format) -> TextureId {
    let (width, height) = size;
    let params = TextureParams { width, height, ..Default::default() };
    let texture = gl.new_render_texture(params);
    replace_storage(gl, texture, size, format);
    texture
}

fn replace_storage(context: &dyn RenderingBackend, texture: TextureId, size: Size, format: Format) {
    let [internal, channels, kind] = format.names();
    let (width, height, nothing) = (size.0 as i32, size.1 as i32, std::ptr::null());
    raw::bind(context, texture);
    // SAFETY: the texture has just been bound, and no texels are read.
    unsafe {
        let target = gl::GL_TEXTURE_2D;
        gl::glTexImage2D(target, 0, internal as i32, width, height, 0, channels, kind, nothing);
    }
}

/// miniquad makes it one pixel large and leaves it bound, and then it gets its real storage.
fn renderbuffer(
    context: &mut dyn RenderingBackend,
    (width, height): Size,
    format: Format,
    sample_count: i32,
) -> TextureId {
    let [internal, ..] = format.names();
    let params = TextureParams { width: 1, height: 1, sample_count, ..Default::default() };
    let buffer = context.new_render_texture(params);
    // SAFETY: the context is current, and a renderbuffer is bound.
    unsafe {
        let (target, width, height) = (gl::GL_RENDERBUFFER, width as i32, height as i32);
        gl::glRenderbufferStorageMultisample(target, sample_count, internal, width, height);
    }
    buffer
}
