//! Dancers of light with tendrils of glass, on a stage in the haze.

use glam::{Affine3A, Vec2, Vec3};

use super::dancers::{skirt, sparks};
use super::{halo, plain};
use crate::colour::Colour;
use crate::creature::{Company, Dancer, Figure, Life, Troupe, Who};
use crate::curve::smooth;
use crate::draw::{Air, DrawList, Halo, Instance, Lamp, Material, Quality, Sphere, parameters};
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Dancing;
use crate::sets::particles::{self, Vortex};
use crate::sets::sculpture::Sculpture;
use crate::sets::skin::{Coat, Skins};
use crate::sets::world::{Ground, Set};
use crate::time::SceneTime;

parameters! {
    struct Pulse for "neon/dancer" {
        accent: Colour,
        pale: Colour,
        beat: f32,
    }
}

pub struct Stage(Sculpture);

impl Stage {
    pub fn new(company: &Company) -> Self {
        Self(Sculpture::new(&company.figure, 0.014))
    }
}

impl Ground for Stage {}

impl Set<Dancing<'_>> for Stage {
    fn draw(&self, set: &SetContext, &Dancing { troupe, is_film }: &Dancing, list: &mut DrawList) {
        draw_stage(set, is_film, list);
        let (mut skins, at) = (Skins::default(), set.at);
        let cast =
            Cast { set, troupe, sculpture: &self.0, seed: set.storyboard.seed.child("limbs") };
        for (index, dancer) in troupe.dancers.iter().enumerate() {
            cast.draw_dancer(index, dancer, at, &mut skins, list);
        }
        troupe.swimmers.iter().for_each(|swimmer| cast.coat_swimmer(swimmer, at, &mut skins));
        skins.draw_translucent(set.palette(), list);
    }
}

fn draw_stage(set: &SetContext, is_film: bool, list: &mut DrawList) {
    let (palette, [main, light, deep]) = (set.palette(), set.palette().hues);
    let (lit, night) = (smooth(set.at.script(), -1.0, 3.0), set.look.night(42.0));
    let horizon = night.horizon.mix(palette.dark * 0.7 + deep.evened() * 0.04, lit);
    let halo = halo::hang(set);
    let arc = halo.arc * 0.6 * lit * f32::from(is_film);
    let halo = Halo { light: halo.light * (1.0 - 0.6 * lit), arc, ..halo };
    list.air = Air { horizon, haze: night.haze * (1.0 - lit), halo, ..night };
    (list.air.mist, list.air.mist_thinning) = (0.018, 0.12);
    list.shafts = Some(Sphere { centre: Vec3::Y * 1.5, radius: 10.0 });
    if set.on_black {
        return;
    }
    plain::floor(list, palette, 1.5);
    // A row of spotlights behind the stage sweeps to and fro.
    for step in [-2_i8, -1, 1, 2].map(f32::from) {
        let sweep = libm::sinf(0.45 * set.at.script() + 1.1 * step);
        let hue = if f32::abs(step) == 1.0 { main } else { deep.mix(main, 0.25) }.evened();
        let (hung, aimed) =
            (Vec3::new(3.2 * step, 8.0, -5.0), Vec3::new(1.7 * step + 1.6 * sweep, 0.0, -3.0));
        list.lamps.push(Lamp::spot(hung, aimed, 1.2, hue * 4.0 * lit).in_mist(0.5));
    }
    particles::dust(list, light * 0.8, 9.0);
    // The sparks of the whirlwind wind on round the stage.
    let place = Affine3A::from_translation(Vec3::new(0.0, 3.2, -1.0))
        * Affine3A::from_scale(Vec3::new(7.0, 8.0, 7.0));
    let lights = [light * 3.5, main * 2.5];
    if is_film {
        Vortex {
            place,
            count: 40_000,
            size: 0.009,
            lights,
            age: 0.35 * set.at.script(),
            risen: 1.0,
        }
        .draw(list);
    }
}

struct Cast<'a> {
    sculpture: &'a Sculpture,
    set: &'a SetContext<'a>,
    troupe: &'a Troupe,
    seed: Seed,
}

impl Cast<'_> {
    fn draw_dancer(
        &self,
        index: usize,
        dancer: &Dancer,
        at: SceneTime,
        skins: &mut Skins,
        list: &mut DrawList,
    ) {
        let (palette, seed) = (self.set.palette(), self.seed.nth(index as u64));
        let [main, light, deep] = palette.hues;
        match &dancer.who {
            Who::Figure { dance, spot } => {
                let beat = self.troupe.beats(at.blend);
                let figure = Figure::dancing(dance, beat, *spot);
                let carriers = self.sculpture.carriers(&figure);
                let rim = light.0.extend(dancer.presence);
                let bone = |carrier| {
                    Instance::new(carrier)
                        .tinted(main.evened())
                        .with_data(rim, deep.evened().0.extend(0.0))
                };
                let pulse = Pulse {
                    accent: palette.accent,
                    pale: palette.pale,
                    beat: (beat / 2.0).rem_euclid(1.0) as f32,
                };
                let main_pass_only = list.quality == Quality::Low;
                list.add(
                    &self.sculpture.mesh,
                    Material::opaque("neon/dancer"),
                    carriers.map(bone),
                )
                .with(pulse)
                .main_pass_only = main_pass_only;
                let hips: Vec3 = figure.bones[0].translation.into();
                let shine = main.mix(light, 0.5).evened() * 2.5 * dancer.presence;
                list.lamps.push(Lamp::new(hips, 0.6, shine).in_mist(0.15));
                let (rig, pale) = (*spot + Vec3::new(0.5, 7.0, 1.2), palette.pale.mix(light, 0.5));
                let follow = Lamp::spot(rig, hips.with_y(0.0), 1.5, pale * 2.2 * dancer.presence);
                list.lamps.push(follow.in_mist(0.16));
                let shown = smooth(dancer.presence, 0.55, 0.95);
                skirt::hang(
                    dance,
                    beat,
                    *spot,
                    [light * shown, main.evened() * 1.2 * shown],
                    skins,
                );
                if dancer.presence < 1.0 {
                    sparks::gather(
                        seed,
                        &self.sculpture.mesh,
                        &carriers,
                        dancer.presence,
                        palette,
                        list,
                    );
                }
            }
            Who::Person(person) => {
                let on_stage = |corner: &Vec2| corner.with_y(corner.y.max(0.02)).extend(0.0);
                let outline: Vec<Vec3> = person.contour.corners().iter().map(on_stage).collect();
                skins.add_loop(
                    &outline,
                    0.014 * dancer.presence,
                    light.mix(palette.pale, 0.5) * 1.8,
                );
                sparks::fill(
                    self.seed.nth(person.serial),
                    &person.contour,
                    dancer.presence,
                    palette,
                    list,
                );
            }
        }
        for (number, limb) in dancer.limbs.iter().enumerate() {
            let colours = if number < 2 {
                [light, main.evened()]
            } else {
                [main.mix(deep, 0.7).evened() * 1.3, main.mix(light, 0.6)]
            };
            let anchor =
                matches!(dancer.who, Who::Figure { .. }).then(|| dancer.anchor(number, at.blend));
            skins.add(&limb.life.body, at.blend, Coat { colours, grown: limb.life.grown, anchor });
            let body = &limb.life.body;
            let tip = body.tree.grip(body.trunk_end()).position;
            let shine = palette.accent.evened() * 2.0 * smooth(limb.life.grown, 0.6, 1.0);
            list.lamps.push(Lamp::new(tip, 0.3, shine).reaching(1.9));
            limb.bud.iter().for_each(|bud| self.coat_swimmer(bud, at, skins));
        }
    }

    fn coat_swimmer(&self, swimmer: &Life, at: SceneTime, skins: &mut Skins) {
        let [main, light, _] = self.set.palette().hues;
        // While it is small its folds lie close together, and their light adds up.
        let colours =
            [main.mix(light, 0.6), main].map(|colour| colour * swimmer.grown * swimmer.grown);
        skins.add(&swimmer.body, at.blend, Coat { colours, grown: swimmer.grown, anchor: None });
    }
}
