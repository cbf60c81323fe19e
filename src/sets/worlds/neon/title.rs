//! The logo in light, on the plain.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::{halo, plain};
use crate::colour::Colour;
use crate::curve::{decay, smooth};
use crate::draw::{DrawList, Halo, Instance, Lamp, Material, Sphere};
use crate::mesh::Mesh;
use crate::sets::SetContext;
use crate::sets::action::{Letter, Lettering};
use crate::sets::logo::{self, GHOST};
use crate::sets::particles;
use crate::sets::world::{Ground, Set};
use crate::storyboard::SceneName;

/// Seconds over which the film comes out of black.
const FADE_IN: f32 = 1.2;

pub struct Sign;

impl Ground for Sign {}

impl Set<Lettering<'_>> for Sign {
    fn draw(
        &self,
        set: &SetContext,
        &Lettering { logo, letters }: &Lettering,
        list: &mut DrawList,
    ) {
        let (palette, locked_for) = (set.palette(), set.since(SceneName::Title, "logo-locks"));
        let (opened, risen) =
            (smooth(locked_for, 0.0, 1.2), 1.0 + 0.6 * smooth(locked_for, -6.0, 0.0));
        let halo = halo::hang(set);
        list.air = set.site.look.night(70.0);
        list.air.halo = Halo { arc: halo.arc * opened, ..halo };
        list.shadows = Some(Sphere { centre: Vec3::Y, radius: 9.0 });
        list.shafts = Some(Sphere { centre: Vec3::Y * 2.0, radius: 15.0 });
        list.air.mist = 0.005 * risen;
        list.air.mist_thinning = 0.16;
        plain::floor(list, palette, 2.0);
        draw_letters(set, &logo.mesh, logo.letters.iter().zip(letters), list);
        list.add_motion(&logo.mesh, letters.iter().map(|letter| (letter.place, letter.earlier)));
        draw_door(logo.doorstep(), palette.accent * opened, list);
        raise_searchlights(set, opened, list);
        particles::dust(list, palette.hues[1] * 1.6, 14.0);
        list.veil = (Colour::BLACK, 1.0 - smooth(set.at.script(), 0.0, FADE_IN));
    }
}

/// A fan of beams in the palette's other air sways behind the word, and spreads when it locks.
/// One more lamp walks along in front, so that the letters' sides are modelled.
fn raise_searchlights(set: &SetContext, opened: f32, list: &mut DrawList) {
    let (now, chill) = (set.at.script(), halo::chilly_light(&set.site.look));
    let cool = set.palette().chill.evened().mix(chill, 0.3);
    for step in [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5] {
        let foot = Vec3::new(2.3 * step, 0.02, -2.2);
        let lean = (0.5 + 1.1 * opened) * step + 1.3 * libm::sinf(0.6 * now + 0.9 * step);
        let light = if f32::abs(step) == 1.5 { set.palette().accent.evened() } else { cool };
        let lit = smooth(now - f32::abs(step), 0.0, 1.5);
        let beam = Lamp::spot(foot, foot + Vec3::new(lean, 9.0, -1.0), 0.9, light * 3.0 * lit);
        list.lamps.push(beam.in_mist(8.0));
    }
    let walker = Vec3::new(6.5 * libm::sinf(0.4 * now), 2.3, 1.4);
    list.lamps.push(Lamp::new(walker, 1.6, cool * 5.0).in_mist(0.0));
}

fn draw_letters<'a>(
    set: &SetContext,
    mesh: &Arc<Mesh>,
    letters: impl Iterator<Item = (&'a (char, Vec3), &'a Letter)>,
    list: &mut DrawList,
) {
    let palette = set.palette();
    let mut lamps = Vec::new();
    let instance = |(&(name, home), letter): (&(char, Vec3), &Letter)| {
        let lit = smooth(letter.locked_for, -0.05, 0.1);
        let flash = decay(letter.locked_for, 0.3) / set.at.pace.max(1) as f32;
        let (face, sides, glow) = match name {
            GHOST => (palette.accent, palette.hues[0].mix(palette.accent * 0.5, lit), 0.9),
            _ => (palette.pale, palette.hues[0], 0.3),
        };
        let light = if name == GHOST { face * 2.0 } else { sides.mix(face, 0.25).evened() };
        let heart = letter.place.transform_point3(Vec3::Z * 0.3 * logo::DEPTH);
        lamps.push(Lamp::new(heart, 0.8, light * (0.8 + 2.2 * lit + 4.0 * flash)).in_mist(0.25));
        Instance::new(letter.place)
            .tinted((palette.hues[2] * 0.4).mix(face, lit))
            .glowing(0.25 + lit * glow + 1.3 * flash)
            .with_data(sides.0.extend(home.y), Vec4::X * 0.85)
    };
    list.add(mesh, Material::opaque("logo"), letters.map(instance));
    list.lamps.extend(lamps);
}

fn draw_door(doorstep: Vec3, light: Colour, list: &mut DrawList) {
    logo::light_the_door(Affine3A::from_translation(doorstep), light * 2.2, list);
    let lintel = doorstep + Vec3::Y * 0.55;
    list.lamps.push(
        Lamp::spot(lintel, doorstep + Vec3::Z * 3.0, 1.5, light * 3.0).reaching(9.0).in_mist(0.35),
    );
}
