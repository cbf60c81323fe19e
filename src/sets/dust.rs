//! What an impact throws up, and how it knocks the picture.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3};

use crate::colour::Colour;
use crate::cue::ImpactClass;
use crate::curve::{decay, ease_out, ramp, smooth};
use crate::draw::{DrawList, Instance, Material, Sprite};
use crate::mesh::{Finish, Mesh};
use crate::rigid::{Impact, Nature};
use crate::seed::{Seed, Stream};
use crate::site::Look;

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

/// For how many seconds a cloud rolls.
pub const ROLLING: f32 = 4.0;
pub const SPURTING: f32 = 1.5;
/// Of whatever a gag is about. Some palettes' accents are too pale to stand out by day.
pub const MARKING: Colour = Colour(Vec3::new(1.0, 0.62, 0.0));

fn dust(look: &Look) -> Colour {
    look.palette.pale.mix(look.place.dust, 0.7)
}

/// Here and below, each thing that has happened comes with its tick and its age in seconds.
pub fn draw<'a>(
    impacts: impl Iterator<Item = (u64, f32, &'a Impact)>,
    look: &Look,
    list: &mut DrawList,
) {
    let (mut chips, nature) = (Vec::new(), look.place.nature);
    for (tick, age, &Impact { class, position, size }) in impacts {
        let mut stream = Seed(tick).stream("dust");
        let (count, force) = match class {
            ImpactClass::Light => (1, 0.4),
            ImpactClass::Medium => (3, 0.7),
            ImpactClass::Heavy => (7, 1.0),
        };
        if !nature.has_air {
            let (radius, count, speed) = (0.4 * size, 14 * count, 2.4 * force);
            Spray { centre: position, radius, count, speed, colour: dust(look), nature }.draw(
                age,
                &mut stream,
                list,
            );
        }
        for _ in 0..count {
            let way = stream.direction() * Vec3::new(1.0, 0.3, 1.0);
            let (life, spread) = (stream.range(1.0, 2.2), ease_out(age / 1.5));
            list.puffs.extend(nature.has_air.then(|| Sprite {
                position: position
                    + way * (0.4 * size + 1.5 * force * spread)
                    + Vec3::Y * (0.35 * age - 0.2),
                radius: (0.5 + 1.5 * spread) * force,
                colour: dust(look),
                opacity: 0.5 * smooth(age, 0.0, 0.08) * (1.0 - ramp(age, 0.0, life)).powi(2),
                streak: Vec3::ZERO,
            }));
            let thrown = (stream.direction() + Vec3::Y * 0.8) * 4.0 * force * nature.pace();
            let place = position + way * 0.4 * size + (thrown + nature.gravity() * age / 2.0) * age;
            let (turn, tone) = (Quat::from_scaled_axis(way * 14.0 * age), stream.unit());
            let scale = Vec3::splat(stream.range(0.05, 0.12) * (1.0 - smooth(age, 0.8, 1.3)));
            chips.push(
                Instance::new(Affine3A::from_scale_rotation_translation(scale, turn, place))
                    .tinted(look.palette.shade(tone)),
            );
        }
    }
    list.add(&CHIP, Material::SOLID, chips).main_pass_only = true;
}

/// Clouds that roll out along the ground from a circle, each with its middle and its radius.
pub fn roll<'a>(
    clouds: impl Iterator<Item = (u64, f32, &'a (Vec3, f32))>,
    look: &Look,
    list: &mut DrawList,
) {
    for (tick, age, &(centre, radius)) in clouds {
        let mut stream = Seed(tick).stream("cloud");
        if !look.place.nature.has_air {
            let count = list.quality.pick(150, 400, 600);
            Spray {
                centre,
                radius,
                count,
                speed: 2.6,
                colour: dust(look),
                nature: look.place.nature,
            }
            .draw(age, &mut stream, list);
            continue;
        }
        for _ in 0..list.quality.pick(14, 26, 34) {
            let way = Quat::from_rotation_y(stream.spread(3.2)) * Vec3::Z;
            let (life, force) = (ROLLING * stream.range(0.5, 1.0), stream.range(0.4, 1.0));
            let spread = ease_out(age / life) * force;
            list.puffs.push(Sprite {
                position: centre
                    + way * radius * (0.8 + spread)
                    + Vec3::Y * (0.3 + 0.4 * age * force),
                radius: (0.7 + 2.4 * spread) * (0.25 * radius).min(1.0).sqrt(),
                colour: dust(look) * stream.range(0.75, 1.0),
                opacity: 0.75 * smooth(age, 0.0, 0.12) * (1.0 - ramp(age, 0.0, life)).powi(2),
                streak: Vec3::ZERO,
            });
        }
    }
}

/// A cartoon's lines of speed, and chips, that fan out from a place in some direction.
pub fn spurt<'a>(
    spurts: impl Iterator<Item = (u64, f32, &'a (Vec3, Vec3))>,
    nature: Nature,
    list: &mut DrawList,
) {
    let mut chips = Vec::new();
    for (tick, age, &(from, way)) in spurts {
        let (mut stream, left) = (Seed(tick).stream("spurt"), smooth(age / SPURTING, 1.0, 0.7));
        for line in -3..=3_i8 {
            let ray = Quat::from_rotation_z(0.27 * f32::from(line)) * way;
            let reach = stream.range(2.6, 3.4) * (0.7 * ease_out(age / 0.2) + 0.25 * age);
            let size = Vec3::new(0.62, 0.11, 0.11) * left;
            let turn = Quat::from_rotation_arc(Vec3::X, ray);
            let dart = Affine3A::from_scale_rotation_translation(size, turn, from + ray * reach);
            chips.push(Instance::new(dart).glowing(1.2));
        }
        for _ in 0..16 {
            let thrown = (way * 1.3 + Vec3::Y + stream.direction() * 0.8) * 3.4 * nature.pace();
            let place = from + way + (thrown + nature.gravity() * age / 2.0) * age;
            let turn = Quat::from_scaled_axis(stream.direction() * (1.0 + 9.0 * age));
            let size = Vec3::splat(stream.range(0.08, 0.2) * left);
            let chip = Affine3A::from_scale_rotation_translation(size, turn, place);
            chips.push(Instance::new(chip).tinted(MARKING).glowing(0.5));
        }
    }
    list.add(&CHIP, Material::SOLID, chips).main_pass_only = true;
}

/// Grains that leave a circle and fall clean, with no air to hang in.
struct Spray {
    centre: Vec3,
    radius: f32,
    count: usize,
    speed: f32,
    colour: Colour,
    nature: Nature,
}

impl Spray {
    fn draw(self, age: f32, stream: &mut Stream, list: &mut DrawList) {
        let Self { centre, radius, count, speed, colour, nature } = self;
        for _ in 0..count {
            let way = Quat::from_rotation_y(stream.spread(3.2)) * Vec3::Z;
            let thrown =
                (way * stream.range(0.1, 0.55) + Vec3::Y) * speed * stream.range(0.35, 1.0);
            let position = centre + way * radius + (thrown + nature.gravity() * age / 2.0) * age;
            let (size, streak) =
                (stream.range(0.05, 0.16), (thrown + nature.gravity() * age) * 0.02);
            let grain = Sprite { position, radius: size, colour, opacity: 0.95, streak };
            list.puffs.extend((position.y > centre.y - 0.3 && age < 2.4).then_some(grain));
        }
    }
}

/// A crown of drops and a ring of foam where each thing has met the water, with its width.
pub fn splash<'a>(
    splashes: impl Iterator<Item = (u64, f32, &'a (Vec3, f32))>,
    list: &mut DrawList,
) {
    let foam = Colour::hex(0xf0f8ff);
    for (tick, age, &(centre, width)) in splashes {
        let (stream, force) = (&mut Seed(tick).stream("splash"), width.clamp(0.4, 2.4));
        let count = (list.quality.pick(30.0, 70.0, 90.0) * force) as usize;
        let (radius, speed, nature) = (0.3 * force, 6.2 * force.sqrt(), Nature::default());
        Spray { centre, radius, count, speed, colour: foam, nature }.draw(age, stream, list);
        for step in 0..14 {
            let way = Quat::from_rotation_y(0.45 * step as f32) * Vec3::Z;
            let spread = ease_out(age / 2.0);
            let rise = stream.range(0.2, 1.2) * force * libm::sinf(3.1 * ramp(age, 0.0, 0.9));
            list.puffs.push(Sprite {
                position: centre + way * force * (0.3 + spread) + Vec3::Y * rise,
                radius: force * (0.3 + 0.25 * spread),
                colour: foam,
                opacity: 0.8 * smooth(age, 0.0, 0.05) * (1.0 - ramp(age, 0.2, 2.0)).powi(2),
                streak: Vec3::ZERO,
            });
        }
    }
}

/// The glass of windows that have broken, each with its place.
pub fn shards(panes: impl Iterator<Item = (u64, f32, Vec3)>, nature: Nature, list: &mut DrawList) {
    let mut shards = Vec::new();
    for (tick, age, pane) in panes {
        let mut stream = Seed(tick).stream("shards");
        for _ in 0..36 {
            let within = stream.in_cube() * Vec3::new(0.5, 0.7, 0.0);
            let thrown = within * 4.0 + (stream.direction() + Vec3::new(0.0, 0.9, 1.1)) * 1.6;
            let place =
                pane + within + (thrown * nature.pace() + nature.gravity() * age / 2.0) * age;
            let turn = Quat::from_scaled_axis(stream.direction() * (1.0 + 9.0 * age));
            let size = Vec3::new(1.0, 2.2, 0.06) * stream.range(0.06, 0.17) * smooth(age, 1.6, 1.2);
            let shard = Affine3A::from_scale_rotation_translation(size, turn, place);
            shards.push(Instance::new(shard).tinted(Colour::hex(0xd8f4ff)).glowing(0.5));
        }
    }
    list.add(&CHIP, Material::SOLID, shards).main_pass_only = true;
}

/// How far the heavy impacts have knocked the picture, as a share of its height.
pub fn shake<'a>(impacts: impl Iterator<Item = (u64, f32, &'a Impact)>) -> f32 {
    let heavy = impacts.filter(|(.., impact)| impact.class == ImpactClass::Heavy);
    heavy.map(|(_, age, _)| 0.004 * decay(age, 0.07) * libm::sinf(age * 48.0)).sum()
}
