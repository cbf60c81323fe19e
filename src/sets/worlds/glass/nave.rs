//! The nave in which every scene plays. `data/worlds/glass/nave.json` sizes and lights it for each.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::{Affine3A, FloatExt, Quat, Vec3, Vec4};
use serde::Deserialize;

use super::candles::{CORONA, Candles, DRIFT};
use super::fabric::{self, BAY, BAYS, Fabric, ROSE, SPRINGING, TO_PIERS};
use super::light::{FLAME, Jewels, Windows};
use crate::assets;
use crate::camera::{Obstacle, Sight};
use crate::colour::Colour;
use crate::draw::{Air, Batch, DrawList, Instance, Material, Quality, Sphere, parameters};
use crate::seed::Seed;
use crate::sets::beam::SQUARE;
use crate::sets::{SetContext, particles};

const PATH: &str = "data/worlds/glass/nave.json";
pub const STONE: Material = Material::opaque("glass/stone");
/// Where a bay's candles are on its right side, and how large.
const DRIFT_IN_BAY: (Vec3, f32) = (Vec3::new(14.6, 0.0, 0.5), 1.4);
const CORONA_IN_BAY: (Vec3, f32) = (Vec3::new(13.0, 11.0, 5.0), 1.7);

parameters! {
    pub struct Glazing for "glass/glazing" {
        progress: f32,
        cracked: f32,
        alarm: f32,
        shattered: f32,
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nave {
    /// The floor under the middle of the great window.
    pub foot: Vec3,
    pub scale: f32,
    /// Towards the sun. The seed picks its side.
    pub sun: Vec3,
    /// As [`Air::mist`], at a scale of 1.
    pub smoke: f32,
    /// How brightly the great window's square shines, the glass above it, and that of the side walls.
    pub square: f32,
    pub head: f32,
    pub sides: f32,
    /// How much the great window lights the stone.
    pub glow: f32,
    /// The square is open to the sky, for the grid to fill.
    #[serde(default)]
    pub is_open: bool,
    /// The side walls throw shafts too, at the price of coarser ones.
    #[serde(default)]
    pub has_side_shafts: bool,
    /// The rose shows the film's progress. With no film, it is lit all round.
    #[serde(skip)]
    pub has_dial: bool,
    /// Seconds since the window cracked, and how red it has gone, from 0 to 1.
    #[serde(skip)]
    pub crack: (f32, f32),
}

impl Nave {
    pub fn named(name: &str, seed: Seed) -> Self {
        let nave = assets::json::<BTreeMap<String, Self>>(PATH).remove(name);
        let nave = nave.unwrap_or_else(|| assets::reject(PATH, "", format!("it needs {name:?}")));
        let side = Vec3::new(seed.stream("glass sun").sign(), 1.0, 1.0);
        Self { sun: (nave.sun * side).normalize(), has_dial: true, ..nave }
    }

    /// The same nave on its way to another's light.
    pub fn mix(&self, other: &Self, t: f32) -> Self {
        Self {
            smoke: self.smoke.lerp(other.smoke, t),
            square: self.square.lerp(other.square, t),
            head: self.head.lerp(other.head, t),
            sides: self.sides.lerp(other.sides, t),
            glow: self.glow.lerp(other.glow, t),
            ..*self
        }
    }

    /// From the measures of `fabric` to the world.
    pub fn place(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            Quat::IDENTITY,
            self.foot,
        )
    }

    /// Where the light that passes a point falls on the floor.
    pub fn pool_of(&self, point: Vec3) -> Vec3 {
        point - self.sun * (point.y - self.foot.y) / self.sun.y
    }

    /// What it costs to stand outside, among the piers or in a corona.
    pub fn obstruction(&self, path: &[Sight]) -> f32 {
        let inward = self.place().inverse();
        Sight::mean(path, |sight| {
            let eye = inward.transform_point3(sight.eye);
            let room = (TO_PIERS - 2.5) - 0.6 * (eye.y - SPRINGING).max(0.0);
            let beyond =
                (eye.x.abs() - room).max(0.8 - eye.z).max(eye.z - BAY * f32::from(BAYS) + 1.0);
            Sight::COLLISION * f32::from(beyond > 0.0) * (1.0 + beyond)
                + sight.under(self.coronas())
        })
    }

    fn coronas(&self) -> impl Iterator<Item = Obstacle> {
        let (hoop, size) = CORONA_IN_BAY;
        (1..BAYS).flat_map(move |bay| [(bay, -hoop.x), (bay, hoop.x)]).map(move |(bay, x)| {
            let hoop = hoop.with_x(x) + Vec3::Z * BAY * f32::from(bay);
            let from = self.place().transform_point3(hoop);
            let radius = size * self.scale;
            Obstacle { from, to: from + Vec3::Y * 2.0 * radius, radius }
        })
    }

    /// Lights a batch of one of this world's materials by the windows.
    pub fn shine_on<'a>(&self, set: &SetContext, batch: &'a mut Batch) -> &'a mut Batch {
        batch.with(Jewels::of(set.palette())).with(Windows {
            window_foot: self.foot,
            nave_scale: self.scale,
            window_glow: self.glow,
            side_glow: self.sides,
        })
    }

    pub fn draw(&self, set: &SetContext, list: &mut DrawList) {
        let fabric: &Fabric = list.quality.pick(&fabric::FAR, &fabric::NEAR, &fabric::NEAR);
        let (whole, frustum) = ([Instance::new(self.place())], list.frustum());
        let bays: Vec<(u8, Affine3A)> = (0..BAYS)
            .map(|bay| {
                (bay, self.place() * Affine3A::from_translation(Vec3::Z * BAY * f32::from(bay)))
            })
            .collect();
        self.fill_the_air(set, list);
        if set.on_black {
            return;
        }
        let reach = self.scale * BAY * f32::from(BAYS);
        let floor =
            Affine3A::from_translation(self.foot) * Affine3A::from_scale(Vec3::splat(reach));
        self.shine_on(
            set,
            list.add(&SQUARE, Material::backdrop("glass/floor"), [Instance::new(floor)]),
        );
        self.shine_on(set, list.add(&fabric.shell, Material::backdrop(STONE.shader), whole));
        self.draw_glazing(set, fabric, &bays, list);

        let is_low = list.quality == Quality::Low;
        let in_view = |(_, bay): &&(u8, Affine3A)| {
            !is_low
                || frustum.sees(bay.transform_point3(Vec3::new(0.0, 28.0, 5.0)), 36.0 * self.scale)
        };
        let stonework = bays.iter().filter(in_view).map(|&(_, bay)| Instance::new(bay));
        self.shine_on(set, list.add(&fabric.bay, STONE, stonework)).main_pass_only = is_low;
        self.shine_on(set, list.add(&fabric.tracery, STONE, whole));

        for (candles, (at, size)) in [(&*DRIFT, DRIFT_IN_BAY), (&*CORONA, CORONA_IN_BAY)] {
            let pair = |&(_, bay): &(u8, Affine3A)| {
                [-at.x, at.x].map(|x| {
                    bay * Affine3A::from_scale_rotation_translation(
                        Vec3::splat(size),
                        Quat::from_rotation_y(x),
                        at.with_x(x),
                    )
                })
            };
            self.draw_candles(set, candles, bays[1..].iter().flat_map(pair), list);
        }
        let span = 0.8 * list.camera.eye.distance(list.camera.target);
        particles::dust(list, FLAME.mix(Colour::WHITE, 0.4) * 0.5, span.clamp(4.0, 16.0));
    }

    pub fn draw_candles(
        &self,
        set: &SetContext,
        candles: &Candles,
        places: impl Iterator<Item = Affine3A>,
        list: &mut DrawList,
    ) {
        let frustum = list.frustum();
        let matters = |place: &Affine3A| {
            frustum.sees(place.translation.into(), 6.0 * place.matrix3.x_axis.length())
        };
        let places: Vec<Affine3A> = places.filter(matters).collect();
        places.iter().for_each(|&place| candles.light(place, 1.0, list));
        let is_low = list.quality == Quality::Low;
        self.shine_on(
            set,
            list.add(candles.mesh(list), STONE, places.into_iter().map(Instance::new)),
        )
        .main_pass_only = is_low;
    }

    fn fill_the_air(&self, set: &SetContext, list: &mut DrawList) {
        let palette = set.palette();
        let lit = 0.35 + 0.65 * self.glow;
        list.air = Air {
            sun: self.sun,
            sunlight: Colour::WHITE * 1.5,
            zenith: palette.dark * 0.5 + palette.mist * 0.3 * lit,
            horizon: palette.dark * 0.8 + FLAME * 0.002,
            haze: palette.mist * 0.3 * lit,
            fill: palette.mist + palette.pale * 0.2,
            bounce: FLAME * 0.2,
            fog: 1.0 / (130.0 * self.scale),
            mist: self.smoke / self.scale,
            is_indoors: true,
            ..Air::default()
        };
        let (middle, radius) = match self.has_side_shafts {
            true => (Vec3::new(0.0, 22.0, 22.0), 42.0),
            false => (0.68 * ROSE, 26.0),
        };
        list.shafts = Some(Sphere {
            centre: self.place().transform_point3(middle),
            radius: radius * self.scale,
        });
        list.mirror = self.foot.y == 0.0;
        // Streaks are a lens's, and this light should seem older than lenses.
        list.lens.flare = 0.0;
    }

    fn draw_glazing(
        &self,
        set: &SetContext,
        fabric: &Fabric,
        bays: &[(u8, Affine3A)],
        list: &mut DrawList,
    ) {
        let (cracked, alarm) = self.crack;
        let seed = (set.storyboard.seed.0 % 97) as f32;
        let sheet = |place, glow, number: f32| {
            Instance::new(place).glowing(glow).with_data(Vec4::splat(seed + number), Vec4::ZERO)
        };
        let about_turn = Affine3A::from_translation(Vec3::Z * BAY) * Affine3A::from_rotation_y(PI);
        let walls = bays.iter().flat_map(|&(number, bay)| {
            [(bay, 1.0), (bay * about_turn, 2.0)]
                .map(|(place, side)| sheet(place, self.sides, f32::from(2 * number) + side))
        });
        let square = if self.is_open { &fabric.open } else { &fabric.glazed };
        for (mesh, sheets, stains, cracked) in [
            (&fabric.side_glass, walls.collect(), self.has_side_shafts, 0.0),
            (&fabric.head_glass, vec![sheet(self.place(), self.head, 0.0)], true, cracked),
            (square, vec![sheet(self.place(), self.square, 0.0)], true, cracked),
        ] {
            let batch = list.add(mesh, Material::opaque("glass/glazing"), sheets);
            batch.with(Jewels::of(set.palette())).with(Glazing {
                progress: if self.has_dial { set.progress() } else { 1.0 },
                cracked,
                alarm,
                shattered: 0.0,
            });
            batch.stains = stains;
        }
    }
}
