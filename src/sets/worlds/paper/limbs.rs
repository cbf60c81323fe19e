//! One calligrapher before a painted page. The limbs are strokes of a brush, and hands and feet leave
//! more of them, which dry in the air and on the floor.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use super::desk::{Desk, SUN, Stock, ink};
use super::stains::{self, Stain};
use super::strokes::{Dab, Medium, Strokes};
use crate::camera::Location;
use crate::colour::Colour;
use crate::creature::{Body, Bone, Company, Dance, Dancer, Figure, Life, Who};
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Material};

use crate::sets::SetContext;
use crate::sets::action::Dancing;
use crate::sets::sculpture::Sculpture;
use crate::sets::world::{Ground, Set};

const DESK: Desk = Desk(0.24);
/// Where the page stands, and half its size.
const PAGE_Z: f32 = -3.4;
const PAGE: Vec2 = Vec2::new(9.0, 4.4);
/// A trail is sampled this many times a beat, and is dry after this many samples.
const SAMPLES_A_BEAT: f64 = 6.0;
const IN_THE_AIR: usize = 16;
const ON_THE_FLOOR: usize = 70;

pub struct Scroll(Sculpture);

impl Scroll {
    pub fn new(company: &Company) -> Self {
        Self(Sculpture::new(&company.figure, 0.017))
    }
}

impl Ground for Scroll {
    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(SUN)
    }
}

impl Set<Dancing<'_>> for Scroll {
    fn draw(&self, set: &SetContext, &Dancing { troupe, .. }: &Dancing, list: &mut DrawList) {
        let (palette, ink, blend) = (set.palette(), ink(set), set.at.blend);
        if !set.on_black {
            draw_landscape(set, list);
        }
        let (mut air, mut floor) = (Strokes::default(), Strokes::default());
        let mut swimmers: Vec<&Life> = troupe.swimmers.iter().collect();
        for Dancer { who, limbs, presence, .. } in &troupe.dancers {
            match who {
                Who::Figure { dance, spot } => {
                    let past = Past::new(dance, troupe.beats(blend), *spot);
                    let bone = |it| Instance::new(it).with_data(Vec4::splat(*presence), Vec4::ZERO);
                    let bones = self.0.carriers(&past.0[0].1).map(bone);
                    list.add(&self.0.mesh, Material::opaque("paper/figure").two_sided(), bones);
                    past.trail(ink, *presence, &mut air);
                    past.footwork(ink, &mut floor);
                }
                Who::Person(person) => {
                    let corners = person.contour.corners();
                    let dab = |corner: &Vec2| Dab {
                        at: corner.with_y(corner.y.max(0.03)).extend(0.0),
                        half_width: presence * (0.035 + 0.015 * libm::sinf(5.0 * corner.y)),
                        dryness: 0.2,
                    };
                    let outline = corners.iter().chain(corners.first()).map(dab);
                    air.curve(Medium::Brush(ink), 0.0, outline);
                }
            }
            for (number, limb) in limbs.iter().enumerate() {
                let colour = if number < 2 { ink } else { palette.hues[2] };
                air.body(&limb.life.body, blend, limb.life.grown, colour, 1.0);
                swimmers.extend(&limb.bud);
            }
        }
        for Life { id, body, grown, .. } in swimmers {
            let colour = [palette.accent, palette.hues[0]][*id as usize % 2];
            air.body(body, blend, *grown, colour, 1.25 * grown);
            dot_eyes(body, *grown, set, &mut air);
        }
        if set.on_black {
            air.draw_solid(list);
            return DESK.lend_its_light(set, list);
        }
        floor.draw_on(Vec3::Y, list);
        air.draw_solid(list);
        DESK.stand_page(Stock::plain(palette), PAGE_Z, PAGE, list);
        DESK.draw(set, Stock::plain(palette), list);
    }
}

/// Two dots make a stroke a fish.
fn dot_eyes(body: &Body, grown: f32, set: &SetContext, strokes: &mut Strokes) {
    let [nose, gills] = [0, 1].map(|it| body.tree.points[it].between_ticks(set.at.blend));
    let (along, to_camera) = (gills - nose, (set.view.camera.eye - nose).normalize());
    let across = along.cross(to_camera).normalize_or_zero() * 0.055 * grown * grown;
    for side in [-across, across] {
        let dab = |(share, half_width): (f32, f32)| Dab {
            at: nose + along * share + side + to_camera * 0.08,
            half_width: half_width * grown,
            dryness: 0.0,
        };
        let dot = [(0.7, 0.005), (0.8, 0.016), (0.95, 0.016), (1.05, 0.005)];
        strokes.curve(Medium::Brush(set.palette().dark), 0.0, dot.map(dab));
    }
}

/// The figure now and at earlier moments, each with how many samples ago that was. The moments are
/// fixed in the dance, so that a stroke stays where it was laid.
struct Past(Vec<(f32, Figure)>);

impl Past {
    fn new(dance: &Dance, beat: f64, spot: Vec3) -> Self {
        let now = beat * SAMPLES_A_BEAT;
        let earlier = (1..ON_THE_FLOOR).map(|back| (now - 0.3).ceil() - back as f64);
        let figure =
            |then: f64| ((now - then) as f32, Figure::dancing(dance, then / SAMPLES_A_BEAT, spot));
        Self([now].into_iter().chain(earlier).map(figure).collect())
    }

    fn trail(&self, colour: Colour, presence: f32, strokes: &mut Strokes) {
        for side in 0..2 {
            let dab = |(ago, figure): &(f32, Figure)| {
                let dryness = 0.3.lerp(1.05, ago / (IN_THE_AIR - 2) as f32);
                let half_width = 0.045 * smooth(*ago, -1.0, 4.0) * smooth(presence, 0.5, 1.0);
                Dab { at: figure.along(Bone::Hand, side, 1.0), half_width, dryness }
            };
            strokes.curve(
                Medium::Brush(colour),
                9.0 * side as f32,
                self.0[..IN_THE_AIR].iter().map(dab),
            );
        }
    }

    /// What the hands write in the air is written on the floor too, and larger.
    fn footwork(&self, colour: Colour, strokes: &mut Strokes) {
        for side in 0..2 {
            let dab = |(ago, figure): &(f32, Figure)| {
                let (hand, foot) =
                    (figure.along(Bone::Hand, side, 1.0), figure.along(Bone::Foot, side, 1.0));
                let at = (foot + 1.3 * hand).with_y(0.0);
                let pressure = smooth(hand.y, 2.0, 0.9) * smooth(*ago, 0.0, 3.0);
                Dab {
                    at,
                    half_width: 0.02 + 0.1 * pressure,
                    dryness: 0.25.lerp(1.1, ago / ON_THE_FLOOR as f32),
                }
            };
            strokes.curve(Medium::Brush(colour), 5.0 * side as f32, self.0.iter().map(dab));
        }
    }
}

/// A sun over hills in thin washes, and bamboo to each side.
fn draw_landscape(set: &SetContext, list: &mut DrawList) {
    let palette = set.palette();
    let on_page = |x: f32, y: f32| Vec3::new(x, y, PAGE_Z);
    let mut luck = set.storyboard.seed.stream("landscape");
    let sun =
        Stain::new(on_page(luck.spread(1.2), 3.1), 1.9, palette.hues[1], luck.range(0.0, 99.0));
    let mut washes = vec![Stain { ragged: 0.04, ..sun }];
    for hill in 0..6_u8 {
        let x = 2.7 * (f32::from(hill) - 2.5);
        let (radius, colour) = (luck.range(2.2, 3.0), palette.hues[0].mix(palette.pale, 0.55));
        let stain = Stain::new(on_page(x, 0.22 * x.abs() - 1.0), radius, colour, 7.0 * x);
        washes.push(Stain { strength: 0.7, ragged: 0.4, ..stain });
    }
    stains::draw(washes.into_iter().map(Stain::upright), list);

    let mut strokes = Strokes::default();
    for x in [-6.4, -5.6, -4.5, 4.9, 6.1] {
        let ink = Medium::Brush(palette.dark.mix(palette.pale, luck.range(0.25, 0.6)));
        let (mut node, up) = (on_page(x, 0.0), Vec3::new(luck.spread(0.12), 1.0, 0.0));
        for _ in 0..5 {
            let dab =
                |(along, half_width)| Dab { at: node + up * along, half_width, dryness: 0.35 };
            strokes.curve(
                ink,
                node.y + x,
                [(0.0, 0.085), (0.15, 0.06), (1.0, 0.055), (1.15, 0.085)].map(dab),
            );
            node += up * 1.21;
            let side = luck.sign();
            for _ in 0..luck.below(4) {
                let way = Vec3::new(side * luck.range(0.3, 1.0), luck.range(-0.7, 0.3), 0.0);
                let dab = |(along, half_width): (f32, f32)| {
                    let droop = Vec3::NEG_Y * 0.15 * along * along;
                    Dab { at: node + way * along + droop, half_width, dryness: 0.1 }
                };
                strokes.curve(
                    ink,
                    way.x,
                    [(0.1, 0.005), (0.4, 0.07), (0.75, 0.055), (1.2, 0.0)].map(dab),
                );
            }
        }
    }
    strokes.draw_on(Vec3::Z, list);
}
