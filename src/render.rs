//! The renderer: turns a [`DrawList`] into pixels, for the window and for `capture` alike.

mod compiled;
mod device;
mod post;
mod programs;
mod raw;
mod resident;
mod samplers;
mod source;
mod table;
mod targets;
mod uniforms;

use miniquad::{PassAction, RenderPass, TextureFormat};

use crate::assets::Fault;
use crate::draw::{Blend, DrawList, Pass};
use device::Device;
use programs::{Program, State};
use table::Layout;
use targets::{Target, Targets};
use uniforms::Uniforms;

const CLEAR: PassAction =
    PassAction::Clear { color: Some((0.0, 0.0, 0.0, 0.0)), depth: Some(1.0), stencil: None };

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
        let layout =
            device.begin_frame(list, Uniforms::new(list, scene_size, targets.shadow.size.0));
        let mut frame = Frame { device, targets, list, layout };

        frame.shadows();
        frame.occlusion();
        frame.clouds();
        frame.mirror();
        frame.main();
        frame.depth_of_field();
        frame.bloom();
        frame.finish(output, size);
        debug_assert_eq!(self.device.cost, list.cost(), "the budget counts what is drawn");
        self.device.context.commit_frame();
    }
}

/// One frame on its way through the passes.
struct Frame<'a> {
    device: &'a mut Device,
    targets: &'a Targets,
    list: &'a DrawList,
    layout: Layout,
}

impl Frame<'_> {
    fn shadows(&mut self) {
        if self.list.takes(Pass::Shadow) {
            let from_the_eye = self.device.uniforms;
            self.device.uniforms.view_projection = from_the_eye.sun_projection;
            self.depth_pass(Pass::Shadow, &self.targets.shadow);
            self.device.uniforms = from_the_eye;
            self.device.uniforms.shadow_taps = self.list.quality.pick(4, 8, 16);
        }
        // Bound even when unused: drivers object to a shadow sampler with a colour texture.
        self.device.inputs.shadow_map = self.targets.shadow.depth();
    }

    fn occlusion(&mut self) {
        if self.list.takes(Pass::Shape) {
            let Targets { shape, halves: [noisy, smooth], .. } = self.targets;
            self.depth_pass(Pass::Shape, shape);
            self.screen_pass("post/occlusion", noisy, [shape.colour, shape.depth()]);
            self.screen_pass("post/occlusion_blur", smooth, [noisy.colour, shape.colour]);
            self.device.inputs.occlusion_map = smooth.colour;
        }
    }

    fn clouds(&mut self) {
        if self.list.has_clouds() {
            let blank = self.device.blank;
            self.screen_pass("clouds", &self.targets.halves[0], [blank; 2]);
        }
    }

    fn mirror(&mut self) {
        if self.list.takes(Pass::Mirror) {
            let (upright, inputs) = (self.device.uniforms, self.device.inputs);
            self.device.uniforms = upright.mirrored();
            self.device.inputs.occlusion_map = self.device.blank;
            self.device.context.begin_pass(Some(self.targets.mirror.pass), CLEAR);
            self.world(Pass::Mirror);
            self.device.context.end_render_pass();
            (self.device.uniforms, self.device.inputs) = (upright, inputs);
            self.device.inputs.mirror_map = self.targets.mirror.colour;
            self.device.uniforms.has_mirror = 1.0;
        }
    }

    fn main(&mut self) {
        self.device.context.begin_pass(Some(self.targets.scene.pass), CLEAR);
        self.world(Pass::Main);
        if self.list.takes(Pass::Focus) {
            self.batches(Pass::Focus, Blend::Translucent);
        }
        self.device.context.end_render_pass();
    }

    fn depth_pass(&mut self, pass: Pass, target: &Target) {
        self.device.context.begin_pass(Some(target.pass), CLEAR);
        self.batches(pass, Blend::Opaque);
        self.device.context.end_render_pass();
    }

    /// What is opaque, the sky behind it, then whatever lets light through.
    fn world(&mut self, pass: Pass) {
        self.batches(pass, Blend::Opaque);
        self.device.inputs.picture = self.targets.halves[0].colour;
        self.device.draw_quads(Program::screen("sky"), State::Opaque, 0..1);
        self.batches(pass, Blend::Translucent);
        for (name, rows) in [("puff", &self.layout.puffs), ("glow", &self.layout.glows)] {
            self.device.draw_quads(Program::sprite(name), State::Translucent, rows.clone());
        }
    }

    fn batches(&mut self, pass: Pass, blend: Blend) {
        for (batch, &first) in self.list.batches.iter().zip(&self.layout.batches) {
            if batch.is_in(pass) && batch.material.blend == blend {
                self.device.draw_batch(batch, pass, first);
            }
        }
    }
}
