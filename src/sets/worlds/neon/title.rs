//! The logo in light, on the plain.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::{halo, plain};
use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{DrawList, Halo, Instance, Material, Sphere};
use crate::mesh::Mesh;
use crate::sets::SetContext;
use crate::sets::action::Letter;
use crate::sets::beam::{self, Pool};
use crate::sets::logo::{self, GHOST, Logo};
use crate::sets::particles;
use crate::storyboard::SceneName;

/// Seconds over which the film comes out of black.
const FADE_IN: f32 = 1.2;

pub fn draw(set: &SetContext, logo: &Logo, letters: &[Letter], list: &mut DrawList) {
    let (palette, locked_for) = (set.palette(), set.since(SceneName::Title, "logo-locks"));
    let (opened, risen) = (smooth(locked_for, 0.0, 1.2), 1.0 + 0.6 * smooth(locked_for, -6.0, 0.0));
    let halo = halo::hang(set);
    list.air = set.site.look.night(70.0);
    list.air.halo = Halo { arc: halo.arc * opened, ..halo };
    list.shadows = Some(Sphere { centre: Vec3::Y, radius: 9.0 });
    let pool = Pool { centre: Vec3::ZERO, radius: 5.5, colour: palette.hues[0] * 0.05 * risen };
    plain::floor(list, palette, 2.0, pool);
    plain::aurora(list, palette, 26.0, 0.5 * risen);
    draw_letters(set, &logo.mesh, logo.letters.iter().zip(letters), list);
    list.add_motion(&logo.mesh, letters.iter().map(|letter| (letter.place, letter.earlier)));
    draw_door(logo.doorstep(), palette.accent * opened, list);
    particles::dust(list, palette.hues[1] * 1.6, 14.0);
    list.veil = (Colour::BLACK, 1.0 - smooth(set.at.script(), 0.0, FADE_IN));
}

fn draw_letters<'a>(
    set: &SetContext,
    mesh: &Arc<Mesh>,
    letters: impl Iterator<Item = (&'a (char, Vec3), &'a Letter)>,
    list: &mut DrawList,
) {
    let palette = set.palette();
    let instance = |(&(name, home), letter): (&(char, Vec3), &Letter)| {
        let lit = smooth(letter.locked_for, -0.05, 0.1);
        let flash = decay(letter.locked_for, 0.3) / set.at.pace.max(1) as f32;
        let (face, sides, glow) = match name {
            GHOST => (palette.accent, palette.hues[0].mix(palette.accent * 0.5, lit), 0.9),
            _ => (palette.pale, palette.hues[0], 0.3),
        };
        Instance::new(letter.place)
            .tinted((palette.hues[2] * 0.4).mix(face, lit))
            .glowing(0.25 + lit * glow + 1.3 * flash)
            .with_data(sides.0.extend(home.y), Vec4::ZERO)
    };
    list.add(mesh, Material::opaque("logo"), letters.map(instance));
}

fn draw_door(doorstep: Vec3, light: Colour, list: &mut DrawList) {
    logo::light_the_door(Affine3A::from_translation(doorstep), light * 2.2, list);
    let sill = doorstep - Vec3::Z * logo::DEPTH * 0.3;
    beam::spill(list, sill + Vec3::Y * 0.004, Vec3::Z * 5.0, Vec3::X * 0.24, light * 0.7);
}
