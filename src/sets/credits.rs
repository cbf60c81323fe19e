//! The logo rising over the street like balloons, the credits, and the prompt to go again.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::curve::{ease_out, overshoot, ramp, window};
use crate::draw::{Anchor, Column, DrawList, Instance, Line, Material};
use crate::mesh::Mesh;
use crate::palette::Palette;
use crate::sets::caption::tag;
use crate::sets::logo::{self, Logo};

/// A label, its lines, and when they come and go, as shares of the last shot.
const CARDS: [(&str, &[&str], f32, f32); 2] = [
    ("Code, pictures, words and music", &["Made by AI models."], 0.06, 0.46),
    (
        "After the ideas of",
        &["Haus Designr AI", "Microscopic Space", "Neural Narratives"],
        0.48,
        0.99,
    ),
];

pub struct Credits {
    mesh: Arc<Mesh>,
    letters: Vec<(char, Vec3)>,
}

impl Credits {
    pub fn new() -> Self {
        let logo = Logo::new();
        Self { mesh: logo.mesh, letters: logo.letters }
    }

    /// `progress` runs from 0 to 1 over the last shot. The word rises with the camera.
    pub fn draw_logo(&self, progress: f32, palette: &Palette, list: &mut DrawList) {
        let (time, camera) = (list.time, list.camera);
        // It is the same size through any lens.
        let distance = 6.0 / camera.half_extent(16.0 / 9.0).y;
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::splat(1.3 + 0.15 * progress),
            Quat::from_rotation_y(camera.bearing() + 0.1 * (0.5 - progress)),
            camera.eye + camera.forward() * distance + camera.up() * 1.6,
        );
        // It keeps its place in the picture, so the camera must not blur it.
        let carried = list.earlier_camera.unwrap_or(camera).view().inverse() * camera.view();
        let (mut letters, mut poses) = (Vec::new(), Vec::new());
        for (index, &(letter, home)) in self.letters.iter().enumerate() {
            let (age, phase) = (progress - 0.025 * index as f32, time * 0.9 + 1.9 * index as f32);
            let height = 0.06 * libm::sinf(phase) - 2.0 * (1.0 - ease_out(age / 0.35));
            let floating = place
                * Affine3A::from_scale_rotation_translation(
                    Vec3::splat(overshoot(age / 0.16)),
                    Quat::from_rotation_z(0.04 * libm::cosf(0.8 * phase)),
                    home + Vec3::Y * height,
                );
            if letter == 'A' {
                let doorstep = floating * Affine3A::from_translation(Vec3::NEG_Y * home.y);
                logo::light_the_door(doorstep, palette.accent * 0.8, list);
            }
            // Only a deep colour stands against the sunset.
            let face = palette.hues[2] * 0.5;
            let sides = face * 0.3;
            poses.push((floating, Affine3A::from_mat4(carried) * floating));
            letters.push(
                Instance::new(floating)
                    .tinted(face)
                    .glowing(0.55)
                    .with_data(sides.0.extend(home.y), Vec4::ZERO),
            );
        }
        list.add(&self.mesh, Material::opaque("logo"), letters).main_pass_only = true;
        list.add_motion(&self.mesh, poses);
    }
}

pub fn draw_words(progress: f32, prompts: bool, palette: &Palette, list: &mut DrawList) {
    if prompts {
        let keys = ["Enter  again, faster", "B  walk the street"];
        let lines = keys.map(|key| Line::mono(key).colour(palette.pale));
        let column = Column::new(Anchor::BottomRight, lines).on_card(palette.dark);
        list.overlay.add(column.opacity(window(progress, 0.0, 0.99, 0.04)));
    }
    for (label, names, start, end) in CARDS {
        let typed = ramp(progress, start, start + 0.05);
        let name = |&name| Line::display(name, 0.046).colour(palette.pale).typed(typed);
        let heading = [tag(label, palette).typed(typed), Line::gap(0.004)];
        let column =
            Column::new(Anchor::BottomLeft, heading.into_iter().chain(names.iter().map(name)));
        list.overlay.add(column.opacity(window(progress, start, end, 0.04)));
    }
}
