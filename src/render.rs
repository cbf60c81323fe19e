//! The renderer: turns a [`DrawList`] into pixels, for the window and for `capture` alike.

mod compiled;
mod device;
mod first_draws;
mod frame;
mod framebuffer;
mod programs;
mod raw;
mod resident;
mod rulers;
mod samplers;
mod source;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod timers;
mod uniforms;
mod warm_up;

use std::time::Duration;

pub use framebuffer::Refusal;
pub use warm_up::WarmUp;

use crate::assets::Fault;
use crate::draw::DrawList;
use device::Device;
use frame::Frame;
use framebuffer::{Format, Makeup, Size, Target};
use targets::{Multisampled, Targets};
use timers::Timers;

#[derive(Clone, Copy)]
pub struct Sizes {
    /// The window or the picture. Type is always drawn at this size.
    pub output: Size,
    /// The scene, at a render scale of 1.
    pub scene: Size,
}

impl Sizes {
    /// The scene has the output's shape, and at most this many pixels.
    pub fn within(output @ (width, height): Size, pixels: u64) -> Self {
        let share = (pixels as f32 / (width as f32 * height as f32)).sqrt().min(1.0);
        let scaled = |length: u32| ((length as f32 * share) as u32).max(1);
        Self { output, scene: (scaled(width), scaled(height)) }
    }

    fn alike(size: Size) -> Self {
        Self { output: size, scene: size }
    }
}

pub struct Renderer {
    device: Device,
    targets: Option<Targets>,
    multisampled: Multisampled,
    /// Where `picture` draws.
    canvas: Option<Target>,
}

impl Renderer {
    /// Needs a miniquad window's context to be current.
    pub fn new() -> Self {
        Self {
            device: Device::new(),
            targets: None,
            multisampled: Multisampled::default(),
            canvas: None,
        }
    }

    /// Draws to the window.
    pub fn draw(&mut self, list: &DrawList, sizes: Sizes, render_scale: f32) {
        self.render(list, None, sizes, render_scale);
        self.device.try_an_edited_program();
    }

    /// How many programs were first drawn after the warm-up, or first in some state or target.
    pub fn late_programs(&self) -> usize {
        self.device.first_draws.late_programs()
    }

    /// What is wrong with a shader that has been edited. Its last good version is drawn meanwhile.
    pub fn fault(&self) -> Option<&Fault> {
        self.device.programs.fault()
    }

    /// How many of the scenes' meshes and textures are on the GPU.
    pub fn resident_objects(&self) -> usize {
        self.device.resident.count()
    }

    /// Draws off screen, and returns RGBA with the top row first.
    pub fn picture(&mut self, list: &DrawList, width: u32, height: u32) -> Vec<u8> {
        let canvas = self.canvas((width, height));
        self.render(list, Some(canvas), Sizes::alike(canvas.size), 1.0);

        let mut pixels = vec![0; width as usize * height as usize * 4];
        self.device.context.texture_read_pixels(canvas.colour, &mut pixels);
        pixels.rchunks_exact(width as usize * 4).collect::<Vec<_>>().concat()
    }

    /// Draws off screen, and returns each pass's name and its time on the GPU.
    pub fn time_passes(&mut self, list: &DrawList, size: Size) -> Vec<(&'static str, Duration)> {
        let (canvas, sizes) = (Some(self.canvas(size)), Sizes::alike(size));
        // The first frame compiles and uploads. The second keeps the GPU busy while the third is sent.
        (0..2).for_each(|_| self.render(list, canvas, sizes, 1.0));
        let (mut frame, mut timers) =
            (self.begin_frame(list, canvas, sizes, 1.0), Timers::default());
        list.passes().for_each(|pass| timers.time(pass.name, || frame.run(pass)));
        self.device.context.commit_frame();
        timers.read()
    }

    fn canvas(&mut self, size: Size) -> Target {
        let context = &mut *self.device.context;
        if let Some(old) = self.canvas.take_if(|canvas| canvas.size != size) {
            context.delete_render_pass(old.pass);
        }
        *self.canvas.get_or_insert_with(|| Target::new(context, size, Makeup::of(Format::Rgba8)))
    }

    fn render(&mut self, list: &DrawList, output: Option<Target>, sizes: Sizes, scale: f32) {
        let mut frame = self.begin_frame(list, output, sizes, scale);
        list.passes().for_each(|pass| frame.run(pass));
        self.device.context.commit_frame();
    }

    fn begin_frame<'a>(
        &'a mut self,
        list: &'a DrawList,
        output: Option<Target>,
        sizes: Sizes,
        scale: f32,
    ) -> Frame<'a> {
        let scaled = |length: u32| ((length as f32 * scale) as u32).max(1);
        let size = (scaled(sizes.scene.0), scaled(sizes.scene.1));
        let Self { device, targets, multisampled, .. } = self;
        let gl = &mut *device.context;
        if let Some(old) = targets.take_if(|old| !old.suit(size, list.quality)) {
            old.delete(gl);
        }
        let targets = &*targets.get_or_insert_with(|| {
            Targets::new(gl, size, list.quality, |gl| multisampled.cropped(gl, sizes.scene, size))
        });
        let layout = device.begin_frame(list, targets);
        Frame { device, targets, list, layout, output, output_size: sizes.output }
    }
}
