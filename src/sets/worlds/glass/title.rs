//! The logo as leaded glass in a dark window. We see its light on the floor before we see it.

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::candles::DRIFT;
use super::light::{FLAME, Slabs, tone};
use super::nave::Nave;
use crate::camera::{Location, Role, Sight, Subject};
use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{DrawList, Instance, Material};
use crate::sets::SetContext;
use crate::sets::action::{Letter, Lettering};
use crate::sets::logo::{self, GHOST};
use crate::sets::world::{Ground, Set};
use crate::storyboard::SceneName;
use crate::time::SceneTime;

/// Seconds over which the film comes out of black.
const FADE_IN: f32 = 1.2;
/// Where the middle of the word's foot hangs, and how much of their depth its letters keep.
const HUNG: Vec3 = Vec3::new(0.0, 4.6, 0.3);
const THINNED: f32 = 0.22;
/// The height in the word about which its light is turned over, so that it reads from the nave.
const WAIST: f32 = 0.8;
/// Drifts of candles round the word's light, from its middle, and how large each is.
const CANDLES: [(f32, f32, f32); 6] = [
    (-4.3, -2.6, 0.5),
    (-1.2, -3.4, 0.4),
    (3.6, -2.8, 0.55),
    (-3.4, 2.5, 0.33),
    (4.6, 2.3, 0.36),
    (1.4, -5.5, 0.5),
];

pub struct Inscription(pub Nave);

fn hung() -> Affine3A {
    Affine3A::from_translation(HUNG) * Affine3A::from_scale(Vec3::new(1.0, 1.0, THINNED))
}

impl Ground for Inscription {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        // A letter's light on the floor is its glint, and the word's is the pool.
        let name = match role.name {
            "glint" => "letter",
            "pool" => "word",
            other => other,
        };
        let level = scene.subject(Role { name, ..role }, at)?;
        let centre = hung().transform_point3(level.centre);
        let centre = if name == role.name { centre } else { self.0.pool_of(centre) };
        Some(Subject { centre, ..level }.above(0.5))
    }

    fn obstruction(&self, _scene: &dyn Location, _role: Role, path: &[Sight]) -> f32 {
        self.0.obstruction(path)
    }
}

impl Set<Lettering<'_>> for Inscription {
    fn draw(
        &self,
        set: &SetContext,
        &Lettering { logo, letters }: &Lettering,
        list: &mut DrawList,
    ) {
        let opened = smooth(set.since(SceneName::Title, "logo-locks"), -0.1, 1.2);
        let dark = Nave {
            square: 0.35 * self.0.square,
            head: 0.3 * self.0.head,
            glow: 0.4 * self.0.glow,
            ..self.0
        };
        let nave = dark.mix(&self.0, opened);
        nave.draw(set, list);
        let pool = nave.pool_of(HUNG + Vec3::Y * WAIST);
        let drift = |(x, z, size): (f32, f32, f32)| {
            Affine3A::from_scale_rotation_translation(
                Vec3::splat(size),
                Quat::from_rotation_y(x),
                pool + Vec3::new(x, 0.0, z),
            )
        };
        nave.draw_candles(set, &DRIFT, CANDLES.map(drift).into_iter(), list);

        let instance = |(&(name, _), letter): (&(char, Vec3), &Letter)| {
            let flash = decay(letter.locked_for, 0.4) / set.at.pace.max(1) as f32;
            let lit = 0.6
                + 0.2 * smooth(letter.locked_for, -6.0, 0.0)
                + 0.6 * smooth(letter.locked_for, -0.05, 0.1);
            let (tone, variety, lit) = match name {
                GHOST => (tone::DEEP + 0.13, 0.02, 1.5 * lit),
                _ => (tone::LIGHT + 0.03, 0.17, lit),
            };
            Instance::new(hung() * letter.place).glowing(lit + flash).with_data(
                Vec4::new(tone, variety, 0.0, 0.45 + flash),
                Vec4::new(1.0, HUNG.y + WAIST, 0.0, 0.0),
            )
        };
        let batch = list.add(
            &logo.mesh,
            Material::opaque("glass/slab"),
            logo.letters.iter().zip(letters).map(instance),
        );
        nave.shine_on(set, batch).with(Slabs { face_axis: Vec3::Z, pieces_a_metre: 3.6 }).stains =
            true;
        let door = hung() * Affine3A::from_translation(logo.doorstep());
        logo::light_the_door(door, FLAME * 2.6 * opened, list);
        list.veil = (Colour::BLACK, 1.0 - smooth(set.at.script(), 0.0, FADE_IN));
    }
}
