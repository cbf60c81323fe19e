//! The sparks that gather into a dancer, and those that it sheds. Each is a curve of time.

use glam::{Affine3A, Quat, Vec3};

use crate::creature::{BONES, Contour};
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Sprite};
use crate::mesh::Mesh;
use crate::palette::Palette;
use crate::seed::Seed;

/// Sparks rise from the plain and spiral in to land, from the feet up, just as the skin appears.
pub fn gather(
    seed: Seed,
    skin: &Mesh,
    carriers: &[Affine3A; BONES],
    presence: f32,
    palette: &Palette,
    list: &mut DrawList,
) {
    let (mut chance, vertices) = (seed.stream("sparks"), &skin.vertices);
    let spot = Vec3::from(carriers[0].translation).with_y(0.0);
    for _ in 0..list.quality.pick(400, 700, 900) {
        let vertex = chance.pick(vertices);
        let home = carriers[vertex.colour.0.x as usize].transform_point3(vertex.position);
        let lands = 0.16 + 0.66 * vertex.position.y / 1.85 + chance.range(0.0, 0.15);
        let start = (chance.direction().with_y(0.0) * chance.range(1.0, 4.2))
            .with_y(2.6 * chance.unit() * chance.unit());
        let (size, tone) = (chance.unit(), chance.unit());
        let place = |presence: f32| {
            let t = ramp(presence, -0.1, lands);
            let adrift = spot
                + Quat::from_rotation_y(3.2 * t * t) * start
                + Vec3::Y * (0.6 + 2.0 * size) * t;
            adrift.lerp(home, smooth(t * t, 0.0, 1.0))
        };
        let glow = 1.0 - ramp(presence, lands, (lands + 0.1).min(1.0));
        if glow > 0.0 {
            let colour = if tone < 0.55 { palette.accent } else { palette.shade(tone) };
            let (position, radius) = (place(presence), 0.022 + 0.05 * size * size * size);
            let streak = (position - place(presence - 0.005)).clamp_length_max(0.12);
            list.glows.push(Sprite {
                position,
                radius,
                colour: colour * 3.0 * glow,
                opacity: 1.0,
                streak,
            });
        }
    }
}

/// A tracked person has no skin of ours, only a swarm inside the contour.
pub fn fill(seed: Seed, contour: &Contour, presence: f32, palette: &Palette, list: &mut DrawList) {
    let mut chance = seed.stream("swarm");
    // As dense in a speck as in a giant.
    let area = (contour.max - contour.min).element_product().min(6.0);
    for _ in 0..(area * list.quality.pick(60.0, 120.0, 160.0)) as usize {
        let drift = Vec3::new(chance.spread(0.02), chance.range(0.02, 0.08), 0.0) * list.time;
        let share = (chance.in_cube() + drift).fract_gl().truncate();
        let place = contour.min + (contour.max - contour.min) * share;
        let (inside, tone) = (ramp(contour.inset(place, 0.05), 0.0, 0.05), chance.unit());
        if inside > 0.0 {
            list.glow(
                place.extend(0.0),
                0.04 + 0.07 * tone * tone,
                palette.shade(0.4 + tone) * 2.0 * inside * presence,
            );
        }
    }
}
