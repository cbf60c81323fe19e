//! The logo over the street, in one of three endings, the credits, and the prompt to go again.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::curve::{decay, ease_out, overshoot, ramp, smooth, window};
use crate::draw::{Anchor, Column, DrawList, Instance, Line, Material};
use crate::mesh::Mesh;
use crate::palette::Palette;
use crate::party::Party;
use crate::sets::caption::tag;
use crate::sets::logo::{self, Logo};
use crate::storyboard::ScenePlan;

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

/// How the logo comes and goes.
#[derive(Clone, Copy)]
enum Ending {
    /// Its letters rise like balloons.
    Balloons,
    /// They are thrown in from the side, and the last one lands on its face.
    Thrown,
    /// They stand, and then give way one by one. The house is the last to go, and does not.
    Subsidence,
}

impl Ending {
    /// A letter's way from its place, its roll and its size, at a share of the last shot.
    fn pose(self, index: usize, letter: char, progress: f32) -> (Vec3, f32, f32) {
        let age = progress - 0.025 * index as f32;
        match self {
            Self::Balloons => {
                (Vec3::NEG_Y * 2.0 * (1.0 - ease_out(age / 0.35)), 0.0, overshoot(age / 0.16))
            }
            Self::Thrown => {
                let (to_go, side) =
                    (1.0 - ramp(age, 0.0, 0.1), if index.is_multiple_of(2) { -1.0 } else { 1.0 });
                let arc = Vec3::new(9.0 * side * to_go, to_go * (9.0 - 15.0 * to_go), 0.0);
                let wobble = 0.25 * decay(age - 0.1, 0.025) * libm::sinf(160.0 * (age - 0.1));
                let tipped = f32::from(letter == 'T') * ramp(progress, 0.55, 0.62).powi(2);
                let slump = Vec3::new(0.5, -0.25, 0.0) * tipped;
                (
                    arc + slump,
                    side * (7.0 * to_go + wobble) - FRAC_PI_2 * tipped,
                    ramp(age, 0.0, 0.01),
                )
            }
            Self::Subsidence => {
                let turn = (index * 5 % 9) as f32;
                let since = (progress - 0.5 - 0.035 * turn).max(0.0) * f32::from(letter != 'A');
                let fallen = 420.0 * since * since;
                let roll = (turn - 4.0) * 3.0 * since;
                (Vec3::NEG_Y * fallen, roll, overshoot(age / 0.08) * smooth(fallen, 4.0, 2.0))
            }
        }
    }
}

pub struct Credits {
    ending: Ending,
    mesh: Arc<Mesh>,
    letters: Vec<(char, Vec3)>,
}

impl Credits {
    /// The street's `opening` names the ending.
    pub fn new(plan: &ScenePlan) -> Self {
        let ending = match plan.opening.as_str() {
            "balloons" => Ending::Balloons,
            "thrown" => Ending::Thrown,
            "subsidence" => Ending::Subsidence,
            other => plan.reject(format!("has no opening {other:?}")),
        };
        let logo = Logo::new();
        Self { ending, mesh: logo.mesh, letters: logo.letters }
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
            let (way, roll, size) = self.ending.pose(index, letter, progress);
            let phase = time * 0.9 + 1.9 * index as f32;
            let floating = place
                * Affine3A::from_scale_rotation_translation(
                    Vec3::splat(size),
                    Quat::from_rotation_z(roll + 0.04 * libm::cosf(0.8 * phase)),
                    home + way + Vec3::Y * 0.06 * libm::sinf(phase),
                );
            if letter == 'A' {
                let doorstep = floating * Affine3A::from_translation(Vec3::NEG_Y * home.y);
                logo::light_the_door(doorstep, palette.accent * 0.8, list);
            }
            // Only a deep colour stands against a sunset, and only a pale one against the night.
            let night = smooth(list.air.horizon.0.max_element(), 0.3, 0.15);
            let face = (palette.hues[2] * 0.5).mix(palette.pale.mix(palette.accent, 0.3), night);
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

pub fn draw_party(progress: f32, party: &Party, palette: &Palette, list: &mut DrawList) {
    let greetings = (!party.greetings.is_empty()).then(|| party.greetings.join(" · "));
    let told = [("Live at", party.name.clone(), 0.042), ("Greetings to", greetings, 0.0)];
    let (mut lines, typed) = (Vec::new(), ramp(progress, 0.08, 0.2));
    for (label, text, size) in told {
        let Some(text) = text else { continue };
        let said = Line::display(text, size).colour(palette.pale).typed(typed);
        lines.extend([Line::gap(0.012), tag(label, palette).typed(typed), Line::gap(0.004), said]);
    }
    let opacity = f32::from(!lines.is_empty()) * window(progress, 0.08, 0.99, 0.04);
    list.overlay.add(Column::new(Anchor::BottomRight, lines).max_width(0.8).opacity(opacity));
}
