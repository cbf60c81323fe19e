//! Draws everything once before the clock starts, so that no driver compiles during the film.
//!
//! Nothing lists what there is to draw. A rehearsal takes a speck of every material through every
//! pass of the table, whatever the pass's condition. It is repeated frame after frame, and each
//! time a few more of its draw calls are let through.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use miniquad::PassAction;

use super::first_draws::HasTime;
use super::framebuffer::Size;
use super::programs::{Program, State};
use super::{Renderer, Sizes};
use crate::draw::{Cost, DrawList, Instance, Material, Pass, Quality};
use crate::mesh::{Finish, Mesh};

pub struct WarmUp {
    /// One picture for each quality that is still to do. The first is the one in hand.
    pictures: Vec<DrawList>,
    is_surveyed: bool,
}

impl WarmUp {
    /// The last quality's targets are left ready. Of the materials in the worlds' folders, it
    /// takes those of `worlds`.
    pub fn new(qualities: &[Quality], worlds: &[&str]) -> Self {
        let pictures = qualities.iter().map(|&quality| specks(quality, worlds));
        Self { pictures: pictures.collect(), is_surveyed: false }
    }

    /// Goes on for as long as it has time, and returns the share that is done: 1 at the end. It
    /// scribbles on the window, so something else must be drawn before that is shown.
    pub fn advance(
        &mut self,
        renderer: &mut Renderer,
        sizes: Sizes,
        has_time: impl FnMut() -> bool + 'static,
    ) -> f32 {
        // With no time at all, a rehearsal only counts what there is to do.
        if !std::mem::replace(&mut self.is_surveyed, true) {
            for picture in &self.pictures {
                renderer.rehearse(picture, Sizes::alike((1, 1)), Box::new(|| false));
            }
        }
        if let Some(picture) = self.pictures.first()
            && renderer.rehearse(picture, sizes, Box::new(has_time))
        {
            self.pictures.remove(0);
        }
        let draws = &mut renderer.device.first_draws;
        if self.pictures.is_empty() {
            draws.count_the_rest_as_late();
            return 1.0;
        }
        draws.done() as f32 / (draws.done() + draws.owed() + 1) as f32
    }
}

impl Renderer {
    /// Draws a list's overlay on black, which takes just one program. For use while warming up.
    pub fn draw_overlay_alone(&mut self, list: &DrawList, window: Size) {
        let (device, targets) = (&mut self.device, self.targets.as_ref());
        let layout = device.begin_frame(list, targets.expect("a rehearsal has made them"));
        device.uniforms.screen = Vec2::new(window.0 as f32, window.1 as f32);
        device.begin_pass(None, window, PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        device.draw_quads(Program::overlay(), State::Over, layout.overlay);
        device.context.end_render_pass();
        device.context.commit_frame();
        device.cost = Cost::default();
    }

    /// Whether it had time for all that was new.
    fn rehearse(&mut self, list: &DrawList, sizes: Sizes, has_time: HasTime) -> bool {
        self.device.first_draws.begin_rehearsal(has_time);
        let mut frame = self.begin_frame(list, None, sizes, 1.0);
        Pass::all().for_each(|pass| frame.run(pass));
        self.device.context.commit_frame();
        self.device.first_draws.end_rehearsal()
    }
}

/// A tiny triangle of every material, in each way that a scene can ask for it.
fn specks(quality: Quality, worlds: &[&str]) -> DrawList {
    let mut speck = Mesh::default();
    speck.face(&[Vec3::ZERO, 0.01 * Vec3::X, 0.01 * Vec3::Y], Finish::BLANK);
    let (speck, mut list) = (Arc::new(speck), DrawList::new(1.0, quality));
    let may_come =
        |name: &&str| name.split_once('/').is_none_or(|(world, _)| worlds.contains(&world));
    for name in Program::materials().filter(may_come) {
        for material in [Material::opaque(name), Material::translucent(name)] {
            for material in [material, material.two_sided()] {
                list.add(&speck, material, [Instance::in_place()]);
            }
        }
    }
    list
}
