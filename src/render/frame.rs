//! One frame on its way through the table in `draw/passes.rs`.

use glam::{UVec2, Vec2};
use miniquad::PassAction;

use super::device::Device;
use super::framebuffer::Target;
use super::programs::{Program, State};
use super::table::Layout;
use super::targets::Targets;
use crate::draw::{Air, Draw, DrawList, Image, Pass, Role};

pub struct Frame<'a> {
    pub device: &'a mut Device,
    pub targets: &'a Targets,
    pub list: &'a DrawList,
    pub layout: Layout,
    /// With none, the window.
    pub output: Option<Target>,
    pub output_size: (u32, u32),
}

impl Frame<'_> {
    pub fn run(&mut self, pass: &Pass) {
        let (uniforms, inputs) = (self.device.uniforms, self.device.inputs);
        self.take_viewpoint(pass.into);
        let target = self.targets.get(pass.into).copied().or(self.output);
        let has_depth = target.is_some_and(|target| target.makeup.has_depth);
        let action =
            if has_depth { cleared(pass.into, &self.list.air) } else { PassAction::Nothing };
        self.device.begin_pass(target, self.output_size, action);
        pass.draws.iter().for_each(|&draw| self.draw(draw, pass.reads));
        self.device.context.end_render_pass();
        (self.device.uniforms, self.device.inputs) = (uniforms, inputs);
        self.publish(pass.into);
        let drawn = std::mem::take(&mut self.device.cost);
        if !self.device.first_draws.is_rehearsing() {
            debug_assert_eq!(drawn, self.list.cost_of([pass]), "the budget counts `{}`", pass.name);
        }
    }

    /// Most images are seen from the camera.
    fn take_viewpoint(&mut self, image: Image) {
        let Device { uniforms, inputs, blank, .. } = &mut *self.device;
        match image {
            Image::Shadow => uniforms.view_projection = uniforms.sun_projection,
            Image::BeaconShadow => uniforms.view_projection = uniforms.beacon_projection,
            Image::Stains => {
                (uniforms.view_projection, uniforms.in_stains) = (uniforms.beacon_projection, 1.0);
            }
            Image::FromAbove => *uniforms = uniforms.looking_down(self.targets.from_above.size.0),
            Image::Mirror => (*uniforms, inputs.occlusion_map) = (uniforms.mirrored(), *blank),
            Image::Behind => uniforms.screen = UVec2::from(self.targets.shape.size).as_vec2(),
            Image::Output => {
                uniforms.screen = Vec2::new(self.output_size.0 as f32, self.output_size.1 as f32);
            }
            _ => {}
        }
    }

    /// Some images, once drawn, are there for every later shader under a name of their own.
    fn publish(&mut self, image: Image) {
        let inputs = &mut self.device.inputs;
        let sampler = match image {
            Image::Stains => &mut inputs.stain_map,
            Image::GroundGlow => &mut inputs.ground_glow_map,
            Image::Occlusion => &mut inputs.occlusion_map,
            Image::Mirror => &mut inputs.mirror_map,
            _ => return,
        };
        *sampler = self.targets.texture(image);
    }

    fn draw(&mut self, draw: Draw, reads: &[Image]) {
        let (device, layout) = (&mut *self.device, &self.layout);
        let read = |slot| reads.get(slot).map_or(device.blank, |&it| self.targets.texture(it));
        [device.inputs.picture, device.inputs.second_picture, device.inputs.third_picture] =
            [0, 1, 2].map(read);
        let (program, state, quads) = match draw {
            Draw::Meshes(role) => {
                let batches = self.list.batches.iter().zip(&layout.batches);
                let takes_all = device.first_draws.is_rehearsing();
                let batches = batches.filter(|it| takes_all || self.list.draws(it.0, role));
                let draw = |(batch, &first)| device.draw_batch(batch, role, first);
                // A set adds its subject last, and what that hides need not be shaded.
                return match role {
                    Role::Opaque | Role::Behind => batches.rev().for_each(draw),
                    _ => batches.for_each(draw),
                };
            }
            Draw::Sky => {
                let is_rehearsing = device.first_draws.is_rehearsing();
                let is_wanted = |sky: &&str| is_rehearsing || self.list.air.sky() == Some(sky);
                for sky in Air::SKIES.into_iter().filter(is_wanted) {
                    device.draw_quads(Program::screen(sky), State::Opaque, 0..1);
                }
                return;
            }
            Draw::Puffs => (Program::sprite("puff"), State::Translucent, layout.puffs.clone()),
            Draw::Glows => (Program::sprite("glow"), State::Translucent, layout.glows.clone()),
            Draw::LampMist => (Program::lamp_mist(), State::Over, layout.lamps.clone()),
            Draw::Replace(shader) => (Program::screen(shader), State::Replace, 0..1),
            Draw::Over(shader) => (Program::screen(shader), State::Over, 0..1),
            Draw::Overlay => (Program::overlay(), State::Over, layout.overlay.clone()),
        };
        device.draw_quads(program, state, quads);
    }
}

fn cleared(image: Image, air: &Air) -> PassAction {
    let level = f32::from(image == Image::Stains && !air.is_indoors);
    PassAction::Clear { color: Some((level, level, level, level)), depth: Some(1.0), stencil: None }
}
