//! The lens and the film: depth of field, bloom, the tone map, and type on top.

use glam::{Vec2, Vec4};
use miniquad::{PassAction, RenderPass, TextureId};

use super::Frame;
use super::programs::{Program, State};
use super::targets::Target;
use crate::draw::Pass;

impl Frame<'_> {
    /// Runs one shader over a whole target. It reads `picture` and `second_picture`.
    pub(super) fn screen_pass(
        &mut self,
        shader: &'static str,
        target: &Target,
        sources: [TextureId; 2],
    ) {
        self.cover(shader, State::Replace, target, sources);
    }

    fn cover(
        &mut self,
        shader: &'static str,
        state: State,
        target: &Target,
        sources: [TextureId; 2],
    ) {
        let device = &mut *self.device;
        [device.inputs.picture, device.inputs.second_picture] = sources;
        device.context.begin_pass(Some(target.pass), PassAction::Nothing);
        device.draw_quads(Program::screen(shader), state, 0..1);
        device.context.end_render_pass();
    }

    pub(super) fn depth_of_field(&mut self) {
        if self.list.takes(Pass::Focus) {
            let scene = self.targets.scene.colour;
            self.screen_pass("post/defocus", &self.targets.halves[0], [scene; 2]);
        }
    }

    /// Halves the bright parts again and again, then adds each level to the one above it.
    pub(super) fn bloom(&mut self) {
        let levels = &self.targets.bloom;
        self.screen_pass("post/bloom_pick", &levels[0], [self.targets.scene.colour; 2]);
        for pair in levels.windows(2) {
            self.screen_pass("post/bloom_down", &pair[1], [pair[0].colour; 2]);
        }
        for (level, pair) in levels.windows(2).enumerate().rev() {
            // Rays join just before the last step, which blurs their jitter away.
            if level == 0 && self.list.has_rays() {
                self.cover("post/rays", State::Over, &pair[1], [self.targets.scene.colour; 2]);
            }

            self.cover("post/bloom_up", State::Over, &pair[0], [pair[1].colour; 2]);
        }
    }

    pub(super) fn finish(&mut self, output: Option<RenderPass>, (width, height): (u32, u32)) {
        let (device, list) = (&mut *self.device, self.list);
        device.inputs.picture = self.targets.scene.colour;
        device.inputs.second_picture = self.targets.bloom[0].colour;
        device.inputs.third_picture = self.targets.halves[0].colour;
        let (defocused, smooth_edges) = (list.takes(Pass::Focus), !self.targets.is_multisampled());
        device.uniforms.settings[0] = list.veil.0.0.extend(list.veil.1);
        device.uniforms.settings[1] = Vec4::new(defocused.into(), smooth_edges.into(), 0.0, 0.0);
        device.uniforms.screen = Vec2::new(width as f32, height as f32);

        device.context.begin_pass(output, PassAction::Nothing);
        device.draw_quads(Program::screen("post/film"), State::Replace, 0..1);
        device.draw_quads(Program::overlay(), State::Over, self.layout.overlay.clone());
        device.context.end_render_pass();
    }
}
