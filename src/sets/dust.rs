//! What an impact throws up, and how it knocks the picture.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3};

use crate::colour::Colour;
use crate::cue::ImpactClass;
use crate::curve::{decay, ease_out, ramp, smooth};
use crate::draw::{DrawList, Instance, Material, Sprite};
use crate::mesh::{Finish, Mesh};
use crate::palette::Palette;
use crate::rigid::{GRAVITY, Impact};
use crate::seed::Seed;
use crate::time::SceneTime;

static CHIP: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corners = [
        Vec3::new(1.0, 0.6, 0.8),
        Vec3::new(1.0, -0.6, -0.8),
        Vec3::new(-1.0, 0.6, -0.8),
        Vec3::new(-1.0, -0.6, 0.8),
    ];
    let mut mesh = Mesh::default();
    for face in [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]] {
        mesh.face(&face.map(|corner| corners[corner]), Finish::BLANK);
    }
    Arc::new(mesh)
});

pub fn draw(impacts: &[(u64, Impact)], at: SceneTime, palette: &Palette, list: &mut DrawList) {
    let mut chips = Vec::new();
    for &(tick, Impact { class, position, size }) in impacts {
        let (age, mut stream) = (at.since(tick), Seed(tick).stream("dust"));
        let (count, force) = match class {
            ImpactClass::Light => (1, 0.4),
            ImpactClass::Medium => (3, 0.7),
            ImpactClass::Heavy => (7, 1.0),
        };
        for _ in 0..count {
            let way = stream.direction() * Vec3::new(1.0, 0.3, 1.0);
            let (life, spread) = (stream.range(1.0, 2.2), ease_out(age / 1.5));
            list.puffs.push(Sprite {
                position: position
                    + way * (0.4 * size + 1.5 * force * spread)
                    + Vec3::Y * (0.35 * age - 0.2),
                radius: (0.5 + 1.5 * spread) * force,
                colour: palette.pale.mix(Colour::hex(0xc8b08c), 0.4),
                opacity: 0.5 * smooth(age, 0.0, 0.08) * (1.0 - ramp(age, 0.0, life)).powi(2),
                streak: Vec3::ZERO,
            });
            let thrown = (stream.direction() + Vec3::Y * 0.8) * 4.0 * force;
            let place = position + way * 0.4 * size + (thrown + GRAVITY * age / 2.0) * age;
            let (turn, tone) = (Quat::from_scaled_axis(way * 14.0 * age), stream.unit());
            let scale = Vec3::splat(stream.range(0.05, 0.12) * (1.0 - smooth(age, 0.8, 1.3)));
            chips.push(
                Instance::new(Affine3A::from_scale_rotation_translation(scale, turn, place))
                    .tinted(palette.shade(tone)),
            );
        }
    }
    list.add(&CHIP, Material::SOLID, chips).main_pass_only = true;
}

/// How far the heavy impacts have knocked the picture, as a share of its height.
pub fn shake(impacts: &[(u64, Impact)], at: SceneTime) -> f32 {
    let heavy = impacts.iter().filter(|(_, impact)| impact.class == ImpactClass::Heavy);
    heavy
        .map(|(tick, _)| at.since(*tick))
        .map(|age| 0.004 * decay(age, 0.07) * libm::sinf(age * 48.0))
        .sum()
}
