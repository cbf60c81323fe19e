//! A red pencil rings the chosen. The rest are crumpled up or rubbed out, and a draught takes all.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::crumpling::{creasable, tossed};
use super::desk::{Desk, SUN, Stock};
use super::draught::{self, Blown};
use super::folds::Folds;
use super::models::{self, Model};
use super::strokes::{Dab, Medium, Strokes};
use super::tools::{Tool, visiting};
use crate::camera::{Location, Obstacle, Role, Sight, Subject, best_few};
use crate::colour::Colour;
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Quality};
use crate::mesh::Mesh;
use crate::seed::Stream;
use crate::sets::SetContext;
use crate::sets::action::Fate;
use crate::sets::world::{Ground, Set};
use crate::sets::worlds::Film;
use crate::site::Site;
use crate::site::city::{CELL, footprint};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span};

const RED_PENCIL: u32 = 0xff2418;
/// Seconds that a ring takes, and how many times round it goes.
const RINGING: f32 = 0.55;
const TURNS: f32 = 1.3;
/// Seconds until it has faded, and left only its colour to tell the chosen by.
const RING_LASTS: f32 = 2.6;
const PENCIL_LENGTH: f32 = 9.0;
const ERASER_LENGTH: f32 = 4.5;
/// Models lower than this are rubbed out, and the others crumpled.
const RUBBED_OUT: f32 = 0.95;
/// In the air no model is wider or taller than this, in metres.
const WIDEST: f32 = 4.4;

pub struct Marking {
    site: Arc<Site>,
    folds: Folds,
    fates: Vec<Fate>,
    /// One for each region, though only the chosen fly.
    flights: Vec<Blown>,
    creasable: Arc<Mesh>,
    ascent: f32,
}

impl Marking {
    pub fn new(Film { storyboard, site }: &Film, folds: Folds, fates: &[Fate]) -> Self {
        let ascent = storyboard.scene(SceneName::Select).beat("ascent").start;
        let mut luck = storyboard.seed.stream("draught");
        let flight = |region| Blown::new(middle(site, region), ascent, &mut luck);
        Self {
            flights: (0..fates.len()).map(flight).collect(),
            creasable: Arc::new(creasable(site, fates)),
            site: Arc::clone(site),
            fates: fates.to_vec(),
            folds,
            ascent,
        }
    }

    fn is_chosen(&self, region: usize) -> bool {
        matches!(self.fates[region], Fate::Chosen { .. })
    }

    fn model(&self, region: usize, now: f32) -> Option<Model> {
        let (height, room) = (self.site.plots[region].height, &self.site.maze.regions[region]);
        // Until its turn comes, each has lost its colour.
        let waiting = Model { coloured: smooth(now, 0.7, 0.0), ..Model::standing(height) };
        match self.fates[region] {
            Fate::Chosen { at } => {
                let size = (WIDEST / height.max(2.0 * footprint(room).radius)).min(0.9);
                let coloured = waiting.coloured.max(2.0 * smooth(now, at, at + 0.6));
                Some(Model { moved: self.flights[region].moved(size, now), coloured, ..waiting })
            }
            Fate::Crumbles(span) if height < RUBBED_OUT => {
                let left = 1.0 - ramp(span.progress(now), 0.1, 0.6);
                (left > 0.0).then_some(Model { height: height * left, ..waiting })
            }
            Fate::Crumbles(span) => {
                let volume = room.area as f32 * CELL * CELL * height;
                let ball_radius = (0.5 * libm::cbrtf(volume)).clamp(0.7, 1.9);
                // A fist closes in three squeezes.
                let squeezes = 3.0 * ramp(span.progress(now), 0.0, 0.5);
                let crumpled = (squeezes.floor() + smooth(squeezes.fract(), 0.0, 0.6)) / 3.0;
                let moved = tossed(middle(&self.site, region), ball_radius, span, now);
                Some(Model { moved, crumpled, ball_radius, ..waiting })
            }
        }
    }

    /// The point of a ring round a region's roof, `share` of the way along.
    fn on_ring(&self, region: usize, share: f32) -> Vec3 {
        let half = self.site.maze.regions[region].bounds.size() * CELL / 2.0;
        let reach = (Vec3::new(half.x, 0.0, half.y) + 0.15).min(Vec3::splat(5.0));
        let outwards = Quat::from_rotation_y(region as f32 - share * TURNS * TAU) * Vec3::X;
        let roof = self.site.plots[region].height + 0.1 + 0.12 * share;
        middle(&self.site, region).with_y(roof) + outwards * reach * 1.02.lerp(1.25, share)
    }

    fn draw_verdicts(&self, now: f32, list: &mut DrawList) {
        let (red, mut rings) = (Colour::hex(RED_PENCIL), Strokes::default());
        let (mut pencils, mut erasers) = (Vec::new(), Vec::new());
        let steps = list.quality.pick(8_u8, 14, 14);
        for (region, &fate) in self.fates.iter().enumerate() {
            match fate {
                Fate::Chosen { at } => {
                    let (drawn, gone) =
                        (ramp(now, at, at + RINGING), ramp(now - at, 1.4, RING_LASTS));
                    let dab = |step: u8| {
                        let share = drawn * f32::from(step) / f32::from(steps);
                        let pressure = smooth(share, -0.1, 0.15) * smooth(share, 1.1, 0.7);
                        let (half_width, dryness) = (0.085 * pressure, 0.2 + 0.8 * gone);
                        Dab { at: self.on_ring(region, share), half_width, dryness }
                    };
                    if drawn > 0.0 && gone < 1.0 {
                        rings.curve(Medium::Brush(red), region as f32, (0..=steps).map(dab));
                    }
                    let pencil = visiting(now - at, RINGING, PENCIL_LENGTH, |share| {
                        self.on_ring(region, share)
                    });
                    pencils.extend(pencil.map(|place| (place, red)));
                }
                Fate::Crumbles(span) if self.site.plots[region].height < RUBBED_OUT => {
                    let scrubbing = |share: f32| {
                        let height = self.site.plots[region].height * (1.0 - share);
                        middle(&self.site, region).with_y(height)
                            + Vec3::X * libm::sinf(26.0 * share)
                    };
                    let eraser =
                        visiting(now - span.at(0.1), 0.5 * span.length(), ERASER_LENGTH, scrubbing);
                    erasers.extend(eraser.map(|place| (place, Colour::WHITE)));
                }
                Fate::Crumbles(_) => {}
            }
        }
        rings.draw_solid(list);
        Tool::Pencil.draw(pencils, list);
        Tool::Eraser.draw(erasers, list);
    }
}

fn middle(site: &Site, region: usize) -> Vec3 {
    footprint(&site.maze.regions[region]).centre.with_y(0.5 * site.plots[region].height)
}

impl Ground for Marking {
    fn candidates(
        &self,
        scene: &dyn Location,
        name: &str,
        span: Span,
        luck: &mut Stream,
    ) -> Vec<usize> {
        if name != "riser" {
            return scene.candidates(name, span, luck);
        }
        best_few(self.fates.len(), |region| {
            f32::from(self.is_chosen(region))
                * self.flights[region].joined(span.start)
                * luck.unit()
        })
    }

    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let now = at.script();
        let subject = match role.name {
            "throng" => Subject::new(draught::CURL - Vec3::Y * 3.0, 13.0).facing(Vec3::Z, 0.9),
            "riser" => Subject::new(self.flights[role.which].position(now), 3.0),
            "ruins" => Subject::new(middle(&self.site, role.which).with_y(2.0), 5.5),
            _ => scene.subject(role, at)?,
        };
        Some(subject.above(3.2))
    }

    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let in_the_air = |sight: &Sight| {
            let others = (0..self.fates.len()).filter(|&it| it != role.which && self.is_chosen(it));
            let flying = others.map(|it| self.flights[it]).filter(|it| it.joined(sight.now) > 0.0);
            let balls = flying.map(|it| Obstacle::ball(it.position(sight.now), 3.0));
            if role.name == "throng" { sight.among(balls) } else { sight.past(balls) }
        };
        scene.obstruction(role, path) + Sight::mean(path, in_the_air)
    }

    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(SUN)
    }
}

impl Set<[Fate]> for Marking {
    fn draw(&self, set: &SetContext, _fates: &[Fate], list: &mut DrawList) {
        let (site, now) = (set.site, set.at.script());
        self.folds.draw_finished(site, 0.0, list);
        let model = |region| self.model(region, now);
        if list.quality == Quality::Low {
            models::draw(site, &site.city().shards, model, list);
        } else {
            let is_creased = |model: &Model| model.crumpled > 0.0;
            models::draw(
                site,
                &site.city().solids,
                |it| model(it).filter(|it| !is_creased(it)),
                list,
            );
            models::draw(site, &self.creasable, |it| model(it).filter(is_creased), list);
        }
        self.draw_verdicts(now, list);
        if now > self.ascent - 2.0 * draught::HEAD_START {
            let place =
                |region, now| self.model(region, now).map_or(Affine3A::ZERO, |it| it.place());
            let poses = |region| {
                let earlier =
                    if self.is_chosen(region) { set.at.a_tick_ago().script() } else { now };
                (place(region, now), place(region, earlier))
            };
            list.add_motion(&site.city().shards, (0..self.fates.len()).map(poses));
            draught::draw_offcuts(set.palette(), self.ascent, now, list);
        }
        Desk(1.0).draw(set, Stock::graph(set.palette()), list);
    }
}
