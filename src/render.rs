//! The renderer: turns a [`DrawList`] into pixels, for the window and for `capture` alike.

mod compiled;
mod device;
mod frame;
mod programs;
mod raw;
mod resident;
mod samplers;
mod source;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod uniforms;

use miniquad::{RenderPass, TextureFormat};

use crate::assets::Fault;
use crate::draw::DrawList;
use device::Device;
use frame::Frame;
use targets::{Target, Targets};

pub struct Renderer {
    device: Device,
    targets: Option<Targets>,
    /// Where `picture` draws.
    canvas: Option<Target>,
}

impl Renderer {
    /// Needs a miniquad window's context to be current.
    pub fn new() -> Self {
        Self { device: Device::new(), targets: None, canvas: None }
    }

    /// Draws to the window. The scene is rendered at `render_scale` of its size; type never is.
    pub fn draw(&mut self, list: &DrawList, render_scale: f32) {
        let (width, height) = miniquad::window::screen_size();
        self.render(list, None, (width as u32, height as u32), render_scale);
        self.device.warm_up();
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
        let context = &mut *self.device.context;
        if let Some(old) = self.canvas.take_if(|canvas| canvas.size != (width, height)) {
            context.delete_render_pass(old.pass);
        }
        let create = || Target::new(context, (width, height), TextureFormat::RGBA8);
        let canvas = *self.canvas.get_or_insert_with(create);
        self.render(list, Some(canvas.pass), canvas.size, 1.0);

        let mut pixels = vec![0; width as usize * height as usize * 4];
        self.device.context.texture_read_pixels(canvas.colour, &mut pixels);
        pixels.rchunks_exact(width as usize * 4).collect::<Vec<_>>().concat()
    }

    fn render(
        &mut self,
        list: &DrawList,
        output: Option<RenderPass>,
        size: (u32, u32),
        scale: f32,
    ) {
        let scaled = |length: u32| ((length as f32 * scale) as u32).max(1);
        let scene_size = (scaled(size.0), scaled(size.1));
        let device = &mut self.device;
        if let Some(old) = self.targets.take_if(|old| !old.suit(scene_size, list.quality)) {
            old.delete(&mut *device.context);
        }
        let create = || Targets::new(&mut *device.context, scene_size, list.quality);
        let targets = &*self.targets.get_or_insert_with(create);
        let layout = device.begin_frame(list, targets);
        let mut frame = Frame { device, targets, list, layout, output, output_size: size };
        list.passes().for_each(|pass| frame.run(pass));
        self.device.context.commit_frame();
    }
}
