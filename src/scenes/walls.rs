//! A flock skims the plain, laying walls, until they have closed into a floor plan.

use std::sync::Arc;

use glam::Vec3;

use super::trick::{self, Merge, Trick};
use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::{Location, Role, Sight, Subject, best_few};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::ramp;
use crate::draw::DrawList;
use crate::grid::Flight;
use crate::seed::Stream;
use crate::sets::SetContext;
use crate::sets::action::Flock;
use crate::sets::world::{Ground, WallsSet};
use crate::site::Site;
use crate::site::city::{CITY_REACH, WALL_HEIGHT, footprint, on_ground, walker};
use crate::storyboard::{Caption, SceneName};
use crate::time::{SceneTime, Span, ticks};

/// The flock has flown for this many seconds when we join it, so that there is a wall to see.
const HEAD_START: f32 = 1.0;

pub struct Walls {
    set: WallsSet,
    site: Arc<Site>,
    flock: Flock,
    merge: Trick,
}

impl Walls {
    pub fn new(context: &SceneContext) -> Self {
        let plan = context.storyboard.scene(SceneName::Walls);
        let last_wall = plan.beat("plan").at(0.4);
        let merge = Merge::new(&context.site.maze, &mut context.seed.stream("merge"));
        let merge = Trick::new(merge, plan.beat("merge"), 3.4);
        let flock = Flock(Span { start: -HEAD_START, end: last_wall });
        Self { set: context.world.walls(flock), site: context.site.clone(), flock, merge }
    }

    /// A walker's way with its corners rounded over some seconds each way.
    fn rounded(&self, flight: &Flight, now: f32, seconds: f32) -> Vec3 {
        let weighted = |step: i8| {
            let offset = f32::from(step) / 16.0;
            walker(flight, self.flock.moment(now + offset * seconds)) * (1.0 - offset.abs()) / 16.0
        };
        (-15..=15).map(weighted).sum()
    }

    /// How much of a span a walker spends laying walls, and how near to the middle.
    fn busyness(&self, flight: &Flight, span: Span) -> f32 {
        let moments = (0..=8).map(|step| self.flock.moment(span.at(step as f32 / 8.0)));
        let laying = moments.filter(|&moment| flight.is_laying(moment));
        laying.map(|moment| 1.8 - walker(flight, moment).length() / CITY_REACH).sum()
    }

    fn closes(&self, region: usize) -> f32 {
        self.flock.0.at(self.site.maze.regions[region].closed_at)
    }
}

impl Location for Walls {
    fn candidates(&self, name: &str, span: Span, luck: &mut Stream) -> Vec<usize> {
        let maze = &self.site.maze;
        match name {
            "walker" | "district" => best_few(maze.flights.len(), |index| {
                self.busyness(&maze.flights[index], span) * luck.range(0.8, 1.0)
            }),
            "room" => best_few(maze.regions.len(), |region| {
                let room = footprint(&maze.regions[region]);
                -(self.closes(region) - span.at(0.35)).abs()
                    - 0.5 * (room.radius - 3.0).abs()
                    - room.centre.length() / CITY_REACH
            }),
            _ => vec![0],
        }
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let (maze, now, middle) = (&self.site.maze, at.script(), role.span.at(0.5));
        let subject = match role.name {
            "leader" | "walker" => {
                let flight = &maze.flights[role.which];
                // Its heading changes only a little in a shot, or the horizon would whirl.
                let then = middle + 0.2 * (now - middle);
                let heading =
                    self.rounded(flight, then + 2.0, 2.5) - self.rounded(flight, then - 2.0, 2.5);
                Subject::new(self.rounded(flight, now, 0.7), 1.4)
                    .facing(heading, std::f32::consts::PI)
            }
            "district" => {
                Subject::new(self.rounded(&maze.flights[role.which], middle, 2.0) * 0.8, 5.0)
            }
            "room" => {
                let room = footprint(&maze.regions[role.which]);
                Subject::new(room.centre.with_y(0.4), room.radius.clamp(2.0, 5.0))
            }
            // From the front, so that a word that was drawn on it reads.
            "plan" => Subject::new(Vec3::Z * 1.5, 0.8 * CITY_REACH).facing(Vec3::Z, 0.8),
            trick::SUBJECT => self.merge.subject(),
            _ => return None,
        };
        // From any lower, the walls would close up into one line.
        Some(subject.above(WALL_HEIGHT + (0.6 * subject.radius).min(3.0)))
    }

    fn obstruction(&self, _role: Role, path: &[Sight]) -> f32 {
        Sight::mean(path, |sight| 0.8 * sight.emptiness(CITY_REACH))
    }
}

impl Scene for Walls {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.merge.script(at, cues);
        for (index, region) in self.site.maze.regions.iter().enumerate() {
            if ticks(self.closes(index)) == at.script_ticks {
                let strength = ramp((region.area as f32).sqrt(), 0.0, 130.0);
                cues.push(Cue::Sound {
                    kind: SoundKind::WallCloses,
                    position: on_ground(region.centroid),
                    strength,
                    step: (9.0 * (1.0 - strength)) as u8,
                });
            }
        }
    }

    fn say(&self, caption: &Caption, _outside: &Outside) -> Option<Caption> {
        Some(caption.filled("{n}", &self.site.maze.regions.len().to_string()))
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, _outside: &Outside, list: &mut DrawList) {
        self.set.draw(set, &self.flock, list);
        self.merge.draw(set, list);
    }
}
