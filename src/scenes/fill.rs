//! Colour floods each room. Finished rows become slices, and a finished room snaps into one solid.

mod energy;

use std::sync::Arc;

use glam::{FloatExt, Vec3};

use super::trick::{self, Cells, Lid, Trick};
use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::{Location, Role, Sight, Subject, best_few};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::smooth;
use crate::draw::DrawList;
use crate::grid::Region;
use crate::seed::Stream;
use crate::sets::SetContext;
use crate::sets::action::Flood;
use crate::sets::caption::grouped;
use crate::sets::world::{FillSet, Ground};
use crate::site::city::{CITY_REACH, WALL_HEIGHT, footprint, on_ground};
use crate::site::{Site, TALLEST};
use crate::storyboard::{Caption, SceneName};
use crate::time::{SceneTime, Span, TICK, ticks};

/// Seconds from a room's being full to its snap, at the least.
const SETTLING: f32 = 0.6;
/// The energy counter needs this many seconds to get through its units.
const COUNTING: f32 = 7.0;

pub struct Fill {
    set: FillSet,
    site: Arc<Site>,
    floods: Vec<Flood>,
    first_room: usize,
    counter: Span,
    tricks: [Trick; 2],
}

impl Fill {
    pub fn new(context: &SceneContext) -> Self {
        let (regions, mut luck) = (&context.site.maze.regions, context.seed.stream("fill"));
        let plan = context.storyboard.scene(SceneName::Fill);
        let [opening, cells, spreading, lid, skyline] =
            ["first-room", "cells", "spreading", "lid", "skyline"].map(|mark| plan.beat(mark));
        let first_room = best_few(regions.len(), |region| appeal(&regions[region]))[0];
        let distance = |region: &Region| region.centroid.distance(regions[first_room].centroid);
        let farthest = regions.iter().map(distance).fold(1.0, f32::max);
        let starts = Span { start: cells.at(0.3), end: lid.at(0.3) };
        let longest = (0.25 * starts.length()).min(0.6 * skyline.length() + 1.0);
        let half_beat = context.storyboard.tempo.beat_ticks() as f32 * TICK / 2.0;
        let flood = |(index, region): (usize, &Region)| {
            let (start, length) = if index == first_room {
                (opening.at(0.12), 0.46 * opening.length())
            } else {
                let share = distance(region) / farthest + luck.spread(0.06);
                let length = 1.2 + (region.area as f32).sqrt() / 32.0;
                (starts.at(share.clamp(0.0, 1.0)), length.min(longest))
            };
            let full = start + length;
            Flood { start, full, snaps: ((full + SETTLING) / half_beat).ceil() * half_beat }
        };
        let floods: Vec<Flood> = regions.iter().enumerate().map(flood).collect();
        Self {
            set: context.world.fill(&floods),
            site: Arc::clone(&context.site),
            floods,
            first_room,
            tricks: [
                Trick::new(Cells::new(&context.site.maze), cells, 3.6),
                Trick::new(Lid::new(&context.site.maze), lid, TALLEST + 3.0),
            ],
            counter: Span { start: spreading.start + 0.3, end: spreading.start + 0.3 + COUNTING },
        }
    }

    fn height(&self, region: usize, now: f32) -> f32 {
        self.floods[region].height(self.site.plots[region].height, now)
    }

    /// A room, and the solid that rises from it.
    fn room(&self, region: usize, now: f32) -> Subject {
        let (room, snaps) = (footprint(&self.site.maze.regions[region]), self.floods[region].snaps);
        let half_height =
            0.5 * self.site.plots[region].height * smooth(now, snaps - 0.9, snaps + 1.1);
        let radius = room.radius.clamp(2.0, 7.0);
        Subject::new(
            room.centre.with_y(0.2 + half_height),
            libm::hypotf(0.72 * radius, half_height),
        )
    }
}

/// A good first room is compact, of middling size, near the middle, and has many slices.
fn appeal(region: &Region) -> f32 {
    let side = region.bounds.size().max_element();
    2.0 * region.area as f32 / (side * side) + region.slices.len().min(40) as f32 / 25.0
        - (side / 130.0 - 1.0).abs() * 2.0
        - on_ground(region.centroid).length() / 9.0
}

impl Location for Fill {
    fn candidates(&self, name: &str, span: Span, luck: &mut Stream) -> Vec<usize> {
        let (site, floods) = (&self.site, &self.floods);
        let lateness = |time: f32, share: f32| (time - span.at(share)).abs();
        let size = |region: usize| footprint(&site.maze.regions[region]).radius;
        let remoteness =
            |region: usize| on_ground(site.maze.regions[region].centroid).length() / CITY_REACH;
        best_few(floods.len(), |region| {
            let Flood { start, full, snaps } = floods[region];
            luck.spread(0.2) - 2.0 * remoteness(region)
                + match name {
                    "flood" => {
                        -lateness(start.lerp(full, 0.6), 0.5) - 0.6 * (size(region) - 3.5).abs()
                    }
                    "tower" => 0.5 * site.plots[region].height - 1.6 * lateness(snaps, 0.3),
                    _ => -lateness(snaps, 0.5),
                }
        })
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let now = at.script();
        let subject = match role.name {
            "first-room" => self.room(self.first_room, now).facing(Vec3::Z, 0.9),
            "flood" => self.room(role.which, now.min(self.floods[role.which].full)),
            "tower" => self.room(role.which, f32::MAX),
            "front" => {
                let centre = on_ground(self.site.maze.regions[role.which].centroid) * 0.85;
                Subject::new(centre.with_y(2.2), 6.0)
            }
            "city" => Subject::new(Vec3::Y, 0.75 * CITY_REACH),
            "skyline" => Subject::new(Vec3::Y * 0.5 * TALLEST, 0.5 * CITY_REACH),
            trick::SUBJECT => self.tricks.iter().find(|trick| trick.is_on(role))?.subject(),
            _ => return None,
        };
        // A word that was drawn reads only from the front.
        let shows_a_drawing = matches!(role.name, "city" | "skyline")
            && self.site.maze.regions.iter().any(|region| region.drawn);
        let subject = if shows_a_drawing { subject.facing(Vec3::Z, 0.6) } else { subject };
        Some(subject.above(WALL_HEIGHT + 0.4))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let is_whole_city = matches!(role.name, "city" | "skyline");
        let own = if role.name == "first-room" { self.first_room } else { role.which };
        Sight::mean(path, |sight| {
            let others = |region| if region == own { 0.0 } else { self.height(region, sight.now) };
            let hidden = sight.over(0.7, |point| self.site.height_under(point, others));
            // In a hurry a shot outlasts its time, and more has risen by its end.
            let later =
                self.site.height_under(sight.eye, |region| self.height(region, sight.now + 7.0));
            let crowding = if is_whole_city && hidden < Sight::COLLISION { 0.0 } else { hidden };
            crowding
                + 0.8 * sight.emptiness(CITY_REACH)
                + Sight::COLLISION * f32::from(sight.eye.y < later + 0.4)
        })
    }
}

impl Scene for Fill {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.tricks.iter().for_each(|trick| trick.script(at, cues));
        let regions = self.site.maze.regions.iter().zip(&self.site.plots).zip(&self.floods);
        for ((region, plot), _) in
            regions.filter(|(_, flood)| ticks(flood.snaps) == at.script_ticks)
        {
            let stature = plot.height / TALLEST;
            cues.push(Cue::Sound {
                kind: SoundKind::SolidSnaps,
                position: on_ground(region.centroid),
                strength: 0.4 + 0.6 * stature,
                step: (stature * 9.0) as u8,
            });
        }
    }

    /// The triangles saved are twelve for a cube in each cell, less what the solids take.
    fn say(&self, caption: &Caption, _outside: &Outside) -> Option<Caption> {
        let regions = self.site.maze.regions.iter();
        let cells: u64 = regions.clone().map(|region| u64::from(region.area)).sum();
        let taken: usize = regions.map(|region| region.solid().triangle_count()).sum();
        let saved = (12 * cells).saturating_sub(taken as u64);
        Some(caption.filled("{n}", &grouped(saved)))
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, _outside: &Outside, list: &mut DrawList) {
        self.set.draw(set, &self.floods, list);
        self.tricks.iter().for_each(|trick| trick.draw(set, list));
        energy::draw(set, self.counter, list);
    }
}
