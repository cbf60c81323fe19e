//! A cold hall, in which the blocks are scanned. The error turns it red.

use glam::{Vec3, Vec4};

use super::{halo, plain};
use crate::camera::Role;
use crate::colour::Colour;
use crate::draw::{Air, DrawList, Halo, Instance, Lamp, Material, Sphere, parameters};
use crate::palette::Palette;
use crate::sets::SetContext;
use crate::sets::action::{Model, Specimen, Study};
use crate::sets::beam;
use crate::sets::particles;
use crate::sets::ranks;
use crate::sets::world::{Ground, Set};

const RED: u32 = 0xc4141c;

parameters! {
    struct Scan for "neon/specimen" {
        scanner: Colour,
        scanner_height: f32,
        backlight: Colour,
    }
}

pub struct Hall;

impl Ground for Hall {}

impl Set<Study<'_>> for Hall {
    fn draw(&self, set: &SetContext, study: &Study, list: &mut DrawList) {
        let mut palette = set.palette().clone();
        palette.hues = palette.hues.map(|hue| hue.mix(Colour::hex(RED), study.alarm));
        draw_hall(set, study, &palette, list);
        draw_blocks(set, study, &palette, list);
        match set.role.filter(|role| role.name == "specimen") {
            // The hand that is being filmed has the hall to itself.
            Some(Role { which, .. }) => {
                study.hands.draw_some(which..which + 1, set.at, &palette, 1.0, list)
            }
            None => study.hands.draw(set.at, &palette, study.interest, list),
        }
        particles::dust(list, palette.hues[1] * 1.3, 18.0);
        let Model { drawing, place, drawn, standing } = study.model;
        drawing.draw(place, drawn, standing, palette.accent, list);
    }
}

fn draw_blocks(set: &SetContext, study: &Study, palette: &Palette, list: &mut DrawList) {
    let attention = (1.0 - study.alarm) * study.interest;
    let noticed = |specimen: &Specimen| set.attention(specimen.place.translation.into());
    let instance = |specimen: &Specimen| {
        Instance::new(specimen.place)
            .tinted((palette.hues[2].evened() * 0.1).mix(Colour::WHITE, noticed(specimen)))
            .glowing(0.02 + 0.1 * specimen.placed * (1.0 - study.alarm))
            .with_data(Vec4::splat(specimen.studied * attention * noticed(specimen)), Vec4::ZERO)
    };
    let mesh = set.site.block_meshes.at(list.quality);
    list.add(mesh, Material::opaque("neon/specimen"), study.specimens.iter().map(instance))
        .with(Scan {
            scanner: palette.accent * attention,
            scanner_height: 1.5 + (3.6 * set.at.script() + 1.0) % 14.0,
            backlight: palette.hues[0] * 0.3,
        })
        .stains = true;

    let lit = study
        .specimens
        .iter()
        .map(|it| (Vec3::from(it.place.translation), it.studied * attention * noticed(it)));
    draw_connections(&lit.filter(|(_, lit)| *lit > 0.0).collect::<Vec<_>>(), palette.accent, list);
}

fn draw_hall(
    set: &SetContext,
    &Study { alarm, interest, .. }: &Study,
    palette: &Palette,
    list: &mut DrawList,
) {
    let (look, red) = (&set.site.look, Colour::hex(RED));
    let night = look.chilly_night(110.0);
    let alarmed = Air {
        sunlight: (red + palette.pale * 0.06) * 3.0,
        fill: red * 0.1,
        horizon: red * 0.06,
        haze: red * 0.1,
        bounce: red * 0.2,
        ..night
    };
    list.air = night.mix(&alarmed, alarm);
    list.air.sun = Vec3::new(-0.62 * set.view.light.x.signum(), 0.42, 0.66).normalize();
    let halo = halo::hang(set);
    let (light, arc) = (
        halo::chilly_light(look).mix(red * 1.6, alarm) * interest,
        halo.arc.mix(red * 4.0, alarm) * interest,
    );
    // Behind a small subject, it would be the brightest thing in the picture.
    let modesty = if set.view.camera.subject.radius < 3.0 { 0.45 } else { 1.0 };
    list.air.halo = Halo { light: light * modesty, arc: arc * modesty, core: alarm, ..halo };
    list.shadows = Some(Sphere { centre: Vec3::new(0.0, 6.0, -8.0), radius: 22.0 });
    list.shafts = Some(Sphere { centre: Vec3::new(0.0, 6.0, -3.0), radius: 26.0 });
    (list.air.mist, list.air.mist_thinning) = (0.012, 0.05);
    plain::floor(list, palette, 2.5);
    // Footlights wash the ranks from below, and swell with the beat.
    let swell = 1.0 + 0.35 * set.rhythm.beat(set.at) * (1.0 - alarm);
    for step in -3_i8..=3 {
        let foot = ranks::on_curve(f32::from(step) / 7.0, ranks::RADIUS - 3.5, 0.8);
        let hue = palette.hues[usize::from(step % 2 == 0)].evened();
        list.lamps.push(Lamp::new(foot, 2.2, hue * 2.4 * swell * interest).in_mist(0.35));
    }
}

/// Threads of light join whatever is being studied, as if that meant something.
fn draw_connections(studied: &[(Vec3, f32)], colour: Colour, list: &mut DrawList) {
    let mut threads = Vec::new();
    for (index, &(position, lit)) in studied.iter().enumerate() {
        list.lamps.push(Lamp::new(position, 1.3, colour * 5.0 * lit).in_mist(0.4));
        let near = studied[..index].iter().filter(|other| other.0.distance(position) < 6.0);
        threads.extend(near.map(|other| (position, other.0, colour * (1.1 * lit * other.1))));
    }
    beam::threads(list, 0.014, threads);
}
