//! The "cutest" hundred light up one by one. The rest go black and crumble, and the chosen rise.

mod ascent;
mod rubble;

use glam::{FloatExt, Quat, Vec3};

use super::director::{Director, glide};
use super::vantage::Vantage;
use super::{Outside, Scene, SceneContext};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{decay, ramp, smooth, window};
use crate::draw::{Anchor, Camera, Column, DrawList, Line, Sphere};
use crate::sets::beam::{self, Shaft};
use crate::sets::caption::{Caption, tag};
use crate::sets::worlds::neon::maze::{self, Solid};
use crate::site::BLOCKS;
use crate::site::city::{CELL, CITY_REACH, on_ground};
use crate::time::{SceneTime, TICK, ticks};
use crate::timeline::SceneName;
use ascent::Ascent;
use rubble::Rubble;

const FIRST_PICK: f32 = 0.5;
const LAST_PICK: f32 = 7.0;
const CLOSE_UP: f32 = 3.9;
const CRUMBLING: f32 = 3.2;

#[derive(Clone, Copy)]
enum Shot {
    TopDown,
    /// Close on the tallest of the chosen as it is picked.
    Favourite,
    Crumble,
    Ascent,
}

/// What becomes of a region, and when, in seconds.
#[derive(Clone, Copy)]
enum Fate {
    Chosen { at: f32, ascent: Ascent },
    Crumbles { at: f32 },
}

pub struct Select {
    context: SceneContext,
    director: Director<Shot>,
    captions: [Caption; 2],
    fates: Vec<Fate>,
    rubble: Rubble,
    favourite: Vantage,
    /// Where the most is about to crumble.
    worst_hit: Vantage,
    side: f32,
}

impl Select {
    pub fn new(context: &SceneContext) -> Self {
        let (site, seed) = (&context.site, context.seed);
        let mut stream = seed.stream("select");
        let mut fates: Vec<Fate> =
            site.plots.iter().map(|_| Fate::Crumbles { at: stream.range(6.0, 9.0) }).collect();
        let mut order: Vec<usize> = site.blocks.iter().map(|block| block.region).collect();
        stream.shuffle(&mut order);
        // The first few are savoured, and then it hurries.
        let time_of = |rank: usize| {
            FIRST_PICK.lerp(LAST_PICK, libm::powf(rank as f32 / (BLOCKS - 1) as f32, 0.6))
        };
        let height = |rank: &usize| site.plots[order[*rank]].height;
        let tallest = (0..BLOCKS).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
        let favourite = order[tallest];
        let close_up = context.rhythm.tempo.nearest_bar(CLOSE_UP) as f32 * TICK;
        order
            .swap(tallest, (0..BLOCKS).take_while(|&rank| time_of(rank) < close_up + 0.25).count());
        for (rank, region) in order.into_iter().enumerate() {
            let at = time_of(rank);
            fates[region] = Fate::Chosen { at, ascent: Ascent::new(site, region, &mut stream) };
        }

        let doomed = site
            .maze
            .regions
            .iter()
            .zip(&fates)
            .filter(|(_, fate)| matches!(fate, Fate::Crumbles { .. }));
        let doomed: Vec<Vec3> = doomed.map(|(region, _)| on_ground(region.centroid)).collect();
        let company =
            |place: &&Vec3| doomed.iter().filter(|other| other.distance(**place) < 6.0).count();
        let inland = doomed.iter().filter(|place| place.abs().max_element() < 0.6 * CITY_REACH);
        let worst_hit = inland.max_by_key(company).copied().unwrap_or_default();
        let shots = [
            (0.0, Shot::TopDown),
            (CLOSE_UP, Shot::Favourite),
            (6.0, Shot::Crumble),
            (11.5, Shot::Ascent),
        ];
        Self {
            context: context.clone(),
            director: Director::new(SceneName::Select, context.rhythm.tempo, shots),
            captions: [
                Caption::chosen(seed, "select", "Selecting", 0.5, 7.0),
                Caption::chosen(seed, "discard", "Offboarding", 7.3, 11.4),
            ],
            favourite: Vantage::on(
                site,
                on_ground(site.maze.regions[favourite].centroid)
                    .with_y(site.plots[favourite].height),
                15.0,
            ),
            worst_hit: Vantage::on(site, worst_hit, 22.0),
            rubble: Rubble::new(site, |region| matches!(fates[region], Fate::Crumbles { .. })),
            fates,
            side: stream.sign(),
        }
    }

    fn solid(&self, region: usize, now: f32) -> Solid {
        let site = &self.context.site;
        let (whole, palette) = (Solid::finished(site, region), &site.look.palette);
        // Until its turn comes, each is a model in grey card.
        let card = palette.mist.evened().mix(palette.pale * 0.3, 0.2) * 0.7;
        let waiting = whole.colour.mix(card, 0.93 * smooth(now, 0.0, 1.2));
        match self.fates[region] {
            Fate::Chosen { at, ascent } => {
                let lit = smooth(now, at, at + 0.12);
                Solid {
                    // The deepest hues are lifted, or they would not look chosen.
                    colour: waiting.mix(whole.colour.mix(palette.hues[1], 0.25), lit),
                    glow: whole.glow * (1.0 - 0.7 * smooth(now, 0.0, 1.2))
                        + lit * (0.62 - 0.56 * smooth(now, 7.5, 12.0) + 0.6 * decay(now - at, 0.2)),
                    edges: lit * (1.4 - 1.1 * smooth(now, 7.5, 12.0) + 3.0 * decay(now - at, 0.5)),
                    moved: ascent.moved(now),
                    height: ascent.height(whole.height, now),
                    ..whole
                }
            }
            Fate::Crumbles { .. } => {
                let black = smooth(now, 5.0, 6.0);
                Solid {
                    colour: waiting.mix(palette.dark * 2.0 + card * 0.9, black),
                    glow: whole.glow * (1.0 - black) * (1.0 - 0.7 * smooth(now, 0.0, 1.2)),
                    edges: 0.3 * black,
                    ..whole
                }
            }
        }
    }

    /// From 0 while a region is whole to 1 when nothing is left.
    fn crumbled(&self, region: usize, now: f32) -> f32 {
        match self.fates[region] {
            Fate::Chosen { .. } => 0.0,
            Fate::Crumbles { at } => ramp(now, at, at + CRUMBLING),
        }
    }

    /// A shaft of light as each is chosen, and sparks as it leaves.
    fn draw_light(&self, now: f32, list: &mut DrawList) {
        let site = &self.context.site;
        let (accent, mut stream, mut shafts) =
            (site.look.palette.accent, self.context.seed.stream("select sparks"), Vec::new());
        for ((region, plot), fate) in site.maze.regions.iter().zip(&site.plots).zip(&self.fates) {
            let Fate::Chosen { at, ascent } = *fate else { continue };
            if (at..at + 1.6).contains(&now) {
                shafts.push(Shaft {
                    foot: on_ground(region.centroid).with_y(plot.height - 1.0),
                    height: 20.0,
                    radius: 0.3 * (region.area as f32).sqrt() * CELL,
                    colour: accent * 1.5 * window(now, at, at + 1.6, 0.1) * decay(now - at, 0.4),
                });
            }
            ascent.draw_sparks(now, accent, &mut stream, list);
        }
        beam::shafts(list, shafts);
    }

    fn draw_count(&self, now: f32, list: &mut DrawList) {
        let palette = &self.context.site.look.palette;
        let chosen = self
            .fates
            .iter()
            .filter(|fate| matches!(fate, Fate::Chosen { at, .. } if *at <= now))
            .count();
        let lines = [
            tag("Cute", palette),
            Line::gap(0.006),
            Line::display(chosen.to_string(), 0.085).colour(palette.pale),
        ];
        list.overlay
            .add(Column::new(Anchor::BottomRight, lines).opacity(window(now, 0.3, 7.8, 0.35)));
    }
}

impl Scene for Select {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.director.advance(at);
        for (region, fate) in self.context.site.maze.regions.iter().zip(&self.fates) {
            if matches!(fate, Fate::Chosen { at: due, .. } if ticks(*due) == at.script_ticks) {
                let step = (12.0 * ramp(at.script(), FIRST_PICK, LAST_PICK)) as u8
                    + (region.area % 3) as u8;
                cues.push(Cue::Sound {
                    kind: SoundKind::BlockChosen,
                    position: on_ground(region.centroid),
                    strength: 0.7,
                    step,
                });
            }
        }
    }

    fn camera(&self, at: SceneTime) -> Camera {
        let (shot, progress) = self.director.shot(at);
        let t = glide(progress);
        match shot {
            Shot::TopDown => {
                let target = Vec3::NEG_Y * 2.0;
                let above = Camera::orbit(
                    target,
                    0.5 + self.side * 0.4 * t,
                    0.82.lerp(0.6, t),
                    48.0.lerp(43.0, t),
                )
                .lens(42.0, 0.6)
                .about(Vec3::ZERO, 0.8 * CITY_REACH);
                maze::skyline().mix(&above, smooth(at.script(), -0.2, 2.6))
            }
            Shot::Favourite => {
                let roof = self.favourite.place;
                let eye = self.favourite.eye(-self.side * (0.5 - t), 1.0 - 0.1 * t);
                let target = roof.with_y(0.5 * roof.y + 2.6);
                Camera::looking(eye, target).lens(50.0, 0.7).about(roof.with_y(0.7 * roof.y), 3.5)
            }
            Shot::Crumble => {
                let target = self.worst_hit.place + Vec3::Y * 5.5.lerp(7.5, t);
                let eye = self.worst_hit.eye(self.side * (0.5 - t), 1.08 - 0.14 * t);
                Camera::looking(eye, target).lens(46.0, 0.1).about(target, 6.0)
            }
            Shot::Ascent => {
                let target = Vec3::Y * 11.0.lerp(17.8, t);
                let away = Quat::from_rotation_y(self.side * 0.25 * (0.6 - t)) * Vec3::Z;
                let eye = away * 39.0.lerp(30.0, t) + Vec3::Y * 3.0.lerp(1.6, t);
                Camera::looking(eye, target).lens(48.0, 0.3).about(target, 12.0)
            }
        }
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        let (site, now) = (&self.context.site, at.script());
        let view = match self.director.shot(at).0 {
            Shot::TopDown => maze::skyline(),
            _ => self.camera(self.director.middle(at)),
        };
        maze::surroundings(site, (SceneName::Select, at), view.bearing(), list);
        list.shadows = Some(Sphere { centre: Vec3::Y * 6.0, radius: 1.5 * CITY_REACH });
        let lamp = (ascent::EYE, list.air.halo.light * 1.6 * smooth(now, 9.5, 12.5));
        maze::solids(site, Some(lamp), list, |region| {
            (self.crumbled(region, now) == 0.0).then(|| self.solid(region, now))
        });
        let (solid, crumbled) =
            (|region| self.solid(region, now), |region| self.crumbled(region, now));
        self.rubble.draw(solid, crumbled, site.look.palette.accent, list);
        self.draw_light(now, list);
        self.captions.iter().for_each(|caption| caption.draw(at, &site.look.palette, list));
        self.draw_count(now, list);
    }
}
