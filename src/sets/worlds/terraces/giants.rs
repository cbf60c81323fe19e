//! Giants of leaves wade along the flooded crest of the hill, with vines for limbs.

use glam::{Vec2, Vec3, Vec4};

use super::birds;
use super::country::{CREST, CREST_REACH, Country, Hills, Tillage};
use super::dawn::Dawn;
use super::detailed::Detailed;
use super::trees::{self, Wood};
use super::vines::{self, LEAVES, Vines};
use crate::colour::Colour;
use crate::creature::{Bone, Company, Contour, Dancer, Figure, Who};
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Quality};
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Dancing;
use crate::sets::sculpture::Sculpture;
use crate::sets::world::{Ground, Set};
use crate::site::city::CITY_REACH;
use crate::storyboard::SceneName;

/// The land's metres in one of the stage's: a dancer is some twenty trees high.
const SHRINKING: f32 = 2.2;
/// The dancers keep their spots, and the land slides by under them: this far, in its own metres.
const JOURNEY: f32 = 0.9 * CREST_REACH;
/// The top of the hill is cut off at this height, and flooded.
const LAKE: f32 = CREST - 0.55;
const CLOUD_LEVEL: f32 = 1.5;
/// The length of a leaf, in the stage's metres.
const LEAF: f32 = 0.085;

pub struct Giants {
    country: Country,
    sculpture: Sculpture,
    leafy: Detailed,
    shore: Detailed,
}

impl Giants {
    pub fn new(seed: Seed, company: &Company) -> Self {
        let country = Country::new(seed, CLOUD_LEVEL);
        let [sculpture, coarse] = [0.022, 0.045].map(|cell| Sculpture::new(&company.figure, cell));
        let leafy =
            Detailed::new(|detail| in_leaf(&detail.pick(&sculpture, &coarse).mesh, seed, detail));
        let shore = Detailed::new(|detail| groves(country.hills, seed, detail));
        Self { country, sculpture, leafy, shore }
    }

    fn draw_dancer(
        &self,
        set: &SetContext,
        (dancer, beat): (&Dancer, f64),
        colour: Colour,
        vines: &mut Vines,
        list: &mut DrawList,
    ) {
        let (blend, palette) = (set.at.blend, set.palette());
        match &dancer.who {
            Who::Figure { dance, spot } => {
                let figure = Figure::dancing(dance, beat, *spot);
                let state = Vec4::new(dancer.presence, 1.0, 0.0, 0.0);
                let bone =
                    |carrier| Instance::new(carrier).tinted(colour).with_data(state, Vec4::ZERO);
                list.add(
                    self.leafy.at(list.quality),
                    LEAVES,
                    self.sculpture.carriers(&figure).map(bone),
                );
                for side in [-1.0, 1.0] {
                    let head = figure.bones[Bone::Head.index(0)];
                    let eye = head.transform_point3(Vec3::new(0.036 * side, 0.075, 0.115));
                    list.glow(
                        eye,
                        0.022,
                        palette.hues[1] * 14.0 * smooth(dancer.presence, 0.8, 1.0),
                    );
                }
            }
            Who::Person(person) => {
                let on_stage = |corner: &Vec2| corner.with_y(corner.y.max(0.02)).extend(0.0);
                let outline: Vec<Vec3> = person.contour.corners().iter().map(on_stage).collect();
                vines.skins.add_loop(&outline, 0.016 * dancer.presence, Colour::hex(vines::BARK));
                vines.scatter(hedge(
                    &person.contour,
                    dancer.presence,
                    [colour, palette.hues[2]],
                    list,
                ));
            }
        }
        for (number, limb) in dancer.limbs.iter().enumerate() {
            let anchor =
                matches!(dancer.who, Who::Figure { .. }).then(|| dancer.anchor(number, blend));
            vines.add(&limb.life.body, limb.life.grown, anchor, (1.7 * LEAF, colour));
            if let Some(bud) = &limb.bud {
                vines.add(&bud.body, bud.grown, None, (1.5 * LEAF, palette.accent));
            }
        }
    }
}

/// Groves round the lake, which come up to a dancer's ankle.
fn groves(hills: Hills, seed: Seed, detail: Detail) -> Mesh {
    let mut wood = Wood::new(seed.stream("groves"), detail);
    for _ in 0..detail.pick(330, 120) {
        let middle = wood.luck.in_cube().truncate() * Vec2::new(CITY_REACH, 16.0);
        for _ in 0..wood.luck.below(detail.pick(26, 10)) {
            let foot = hills.at(middle + wood.luck.direction().truncate() * 0.7);
            if foot.y < LAKE - 0.03 {
                wood.plant(foot, 0.85, 0.0);
            }
        }
    }
    wood.mesh
}

/// Leaves hang on it like thatch, thickest about the shoulders. Its shins and antlers stay bare.
fn in_leaf(skin: &Mesh, seed: Seed, detail: Detail) -> Mesh {
    let (mut mesh, mut luck) = (skin.clone(), seed.stream("leaves"));
    for _ in 0..detail.pick(4200, 900) {
        let stalk = *luck.pick(&skin.vertices);
        let Vec3 { y: height, z: forward, .. } = stalk.position;
        let is_face = height > 1.62 && forward > 0.04;
        if !is_face && luck.chance(smooth(height, 0.15, 0.7) * smooth(height, 1.92, 1.8)) {
            let facing = (stalk.normal + luck.direction() * 0.45).normalize();
            let hanging =
                (Vec3::NEG_Y + luck.direction() * 0.7).reject_from(facing).normalize_or(Vec3::X);
            let length =
                LEAF * luck.range(0.6, 1.3) * detail.pick(1.0, 1.7) * (0.6 + 0.35 * height);
            let along = (hanging + stalk.normal * luck.range(0.2, 0.7)).normalize() * length;
            vines::add_leaf(stalk, along, facing, luck.unit(), detail, &mut mesh);
        }
    }
    mesh
}

/// Leaves on a lattice, which unfurl wherever a tracked person is.
fn hedge(contour: &Contour, presence: f32, colours: [Colour; 2], list: &DrawList) -> Vec<Instance> {
    const MOST_ACROSS: i64 = 48;
    let pitch = LEAF * list.quality.pick(1.1, 0.7, 0.7);
    let [min, max] = [contour.min, contour.max].map(|corner| (corner / pitch).as_i64vec2());
    let max = max.min(min + MOST_ACROSS);
    let leaf = |(x, y): (i64, i64)| {
        let mut luck = Seed(x as u64).nth(y as u64).stream("");
        let stalk = (Vec3::new(x as f32, y as f32, 0.0) + luck.in_cube() * 0.5) * pitch;
        let size =
            2.4 * pitch * presence * smooth(contour.inset(stalk.truncate(), 0.04), 0.0, 0.04);
        (size > 0.0).then(|| {
            let along = (Vec3::NEG_Y + luck.in_cube() * 0.7) * size;
            vines::leaf(stalk, along, Vec3::Z, Colour(colours[0].0.lerp(colours[1].0, luck.unit())))
        })
    };
    (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (x, y))).filter_map(leaf).collect()
}

impl Ground for Giants {}

impl Set<Dancing<'_>> for Giants {
    fn draw(&self, set: &SetContext, &Dancing { troupe, is_film }: &Dancing, list: &mut DrawList) {
        let come = set.between((SceneName::Limbs, "gathering"), (SceneName::Analyse, "study"));
        let origin = Vec3::new(JOURNEY * (come - 0.5) * f32::from(is_film), LAKE, 0.0);
        let dawn = Dawn { origin, scale: SHRINKING, cloud_level: CLOUD_LEVEL, ..Dawn::CLEAR };
        let lake = Tillage { field_reach: 0.0, now: 0.0, is_flooding: 0.0, lake_level: LAKE };
        if !set.on_black {
            self.country.draw(dawn.land(), list).with(lake);
            // All of the land is below the water that mirrors the dancers, or far away.
            list.batches.iter_mut().for_each(|batch| batch.main_pass_only = true);
            trees::draw(&self.shore, [trees::grown(Instance::new(dawn.land()), 0.12)], list);
            list.mirror = list.quality > Quality::Low;
        }

        let palette = set.palette();
        let [green, gold, deep] = palette.hues;
        let seasons =
            [green, Colour(gold.0 * gold.0) * 0.6, deep.mix(green, 0.4), palette.accent * 0.6];
        let (mut vines, beat) =
            (Vines::new(palette, set.at.blend, list), troupe.beats(set.at.blend));
        for (dancer, &colour) in troupe.dancers.iter().zip(seasons.iter().cycle()) {
            self.draw_dancer(set, (dancer, beat), colour, &mut vines, list);
        }
        for swimmer in &troupe.swimmers {
            vines.add(&swimmer.body, swimmer.grown, None, (1.5 * LEAF, palette.accent));
        }
        vines.draw(list);
        if !set.on_black {
            birds::pass_by(set, 0.07, list);
        }
        dawn.break_over(set, list);
    }
}
