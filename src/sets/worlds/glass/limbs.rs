//! A ring of robed silhouettes in the window's shafts, with limbs of glass.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::candles::DRIFT;
use super::light::{FLAME, Jewels};
use super::nave::Nave;
use crate::camera::{Location, Role, Sight};
use crate::colour::Colour;
use crate::creature::{Bone, Company, Contour, Dancer, Figure, Life, Who};
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Lamp, Material, Quality};
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Dancing;
use crate::sets::sculpture::Sculpture;
use crate::sets::skin::{Coat, Skins};
use crate::sets::world::{Ground, Set};

/// How many beats a hem is behind the hips.
const TRAIL: f64 = 0.6;
/// Drifts of candles stand on an arc behind the dancers: how many, how far out, and how large.
const CANDLES: (u8, f32, f32) = (7, 5.6, 0.55);

pub struct Choir {
    nave: Nave,
    /// Coarse, and fine.
    robes: [Sculpture; 2],
}

impl Choir {
    pub fn new(nave: Nave, company: &Company) -> Self {
        Self { nave, robes: [0.058, 0.02].map(|cell| Sculpture::new(&company.figure, cell)) }
    }
}

impl Ground for Choir {
    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        scene.obstruction(role, path) + self.nave.obstruction(path)
    }

    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(self.nave.sun)
    }
}

impl Set<Dancing<'_>> for Choir {
    fn draw(&self, set: &SetContext, &Dancing { troupe, is_film }: &Dancing, list: &mut DrawList) {
        let (nave, blend) = (Nave { has_dial: is_film, ..self.nave }, set.at.blend);
        nave.draw(set, list);
        let (count, radius, size) = CANDLES;
        let drift = |index: u8| {
            let turn =
                Quat::from_rotation_y(0.55 * TAU * (f32::from(index) / f32::from(count - 1) - 0.5));
            Affine3A::from_scale_rotation_translation(
                Vec3::splat(size),
                turn,
                turn * Vec3::NEG_Z * radius,
            )
        };
        if !set.on_black {
            nave.draw_candles(set, &DRIFT, (0..count).map(drift), list);
        }

        let Jewels { deep_jewel, cool_jewel, light_jewel, main_jewel } = Jewels::of(set.palette());
        let amber = main_jewel.mix(light_jewel, 0.6);
        let (soloist, others) = ([amber, light_jewel], [deep_jewel, main_jewel, cool_jewel * 0.6]);
        let (robe, mut bones, mut skins) =
            (&self.robes[usize::from(list.quality > Quality::Low)], Vec::new(), Skins::default());
        let coat = |life: &Life, colours, anchor, skins: &mut Skins| {
            skins.add(&life.body, blend, Coat { colours, grown: life.grown, anchor });
        };
        for (index, dancer) in troupe.dancers.iter().enumerate() {
            // The ring is coloured in pairs.
            let colours =
                index.checked_sub(1).map_or(soloist, |it| [others[it / 2 % others.len()]; 2]);
            match &dancer.who {
                Who::Figure { dance, spot } => {
                    let [now, lately] = [0.0, TRAIL]
                        .map(|ago| Figure::dancing(dance, troupe.beats(blend) - ago, *spot));
                    bones.extend(
                        robe.carriers(&now).map(|carrier| {
                            bone(carrier, dancer, [&now, &lately]).tinted(colours[0])
                        }),
                    );
                }
                Who::Person(person) => {
                    outline(&person.contour, Seed(person.serial), dancer.presence, &mut skins, list)
                }
            }
            for (number, limb) in dancer.limbs.iter().enumerate() {
                let anchor =
                    matches!(dancer.who, Who::Figure { .. }).then(|| dancer.anchor(number, blend));
                coat(&limb.life, colours, anchor, &mut skins);
                limb.bud
                    .iter()
                    .for_each(|bud| coat(bud, [light_jewel, main_jewel], None, &mut skins));
                if let Some(root) = anchor.filter(|_| number < 2) {
                    let shine =
                        colours[0].mix(FLAME, 0.4) * 5.0 * smooth(limb.life.grown, 0.0, 0.3);
                    list.lamps.push(Lamp::new(root, 0.3, shine).reaching(1.4).in_mist(0.2));
                }
            }
        }
        troupe
            .swimmers
            .iter()
            .for_each(|swimmer| coat(swimmer, [light_jewel, main_jewel], None, &mut skins));
        nave.shine_on(set, list.add(&robe.mesh, Material::opaque("glass/robe"), bones));
        draw_limbs(set, &nave, skins, list);
    }
}

/// Spring bodies as glass that bends what is behind it.
pub fn draw_limbs(set: &SetContext, nave: &Nave, skins: Skins, list: &mut DrawList) {
    let is_low = list.quality == Quality::Low;
    skins.draw_in(Material::opaque("glass/limb"), list, |batch| {
        nave.shine_on(set, batch);
        (batch.refracts, batch.main_pass_only) = (true, is_low);
    });
}

/// Every bone tells the robe where its hips are, and how far they have lately turned and moved.
fn bone(carrier: Affine3A, dancer: &Dancer, figures: [&Figure; 2]) -> Instance {
    let [now, lately] = figures.map(|figure| figure.bones[Bone::Pelvis.index(0)]);
    let turned = lately.transform_vector3(Vec3::Z).cross(now.transform_vector3(Vec3::Z)).y;
    let moved = Vec3::from(now.translation - lately.translation);
    Instance::new(carrier)
        .with_data(Vec3::from(now.translation).extend(dancer.presence), Vec4::from((moved, turned)))
}

/// A tracked person has no robe of ours: a rod of glass runs round them, and flames rise inside it.
fn outline(contour: &Contour, seed: Seed, presence: f32, skins: &mut Skins, list: &mut DrawList) {
    let on_stage = |corner: &Vec2| corner.with_y(corner.y.max(0.03)).extend(0.0);
    skins.add_loop(
        &Vec::from_iter(contour.corners().iter().map(on_stage)),
        0.028 * presence,
        FLAME.mix(Colour::WHITE, 0.2) * 2.0,
    );
    let (mut luck, size) = (seed.stream("flames"), contour.max - contour.min);
    for _ in 0..(90.0 * size.element_product().min(6.0)) as usize {
        let risen = luck.unit() + luck.range(0.03, 0.1) * list.time;
        let place = contour.min + size * Vec2::new(luck.unit(), risen.fract());
        let inside = smooth(contour.inset(place, 0.05), 0.0, 0.05) * presence;
        if inside > 0.0 {
            list.glow(place.extend(0.0), 0.07, FLAME * 4.0 * inside);
        }
    }
}
