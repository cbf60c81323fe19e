//! The "cutest" hundred are picked one by one. The rest crumble, and the chosen rise.

use std::sync::Arc;

use glam::Vec3;

use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::{Location, Role, Sight, Subject, best_few};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::window;
use crate::draw::DrawList;
use crate::seed::Stream;
use crate::sets::SetContext;
use crate::sets::action::Fate;
use crate::sets::words::{Counted, Words};
use crate::sets::world::{Ground, SelectSet};
use crate::site::city::{CITY_REACH, footprint, on_ground};
use crate::site::{BLOCKS, Site};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span, ticks};

/// Seconds from a cut to the pick that it shows.
const ANTICIPATION: f32 = 0.4;
/// The longest that one region takes to crumble, in seconds.
const CRUMBLING: f32 = 3.2;
/// The first few picks are savoured, and then it hurries: a pick's time is this power of its rank.
const HURRY: f32 = 0.6;

pub struct Select {
    set: SelectSet,
    site: Arc<Site>,
    fates: Vec<Fate>,
    /// From the first pick to the last.
    picking: Span,
    /// The most appealing of the chosen.
    favourite: usize,
    /// When the chosen have left the ground.
    ascent: f32,
}

impl Select {
    pub fn new(context: &SceneContext) -> Self {
        let (site, mut luck) = (&context.site, context.seed.stream("select"));
        let plan = context.storyboard.scene(SceneName::Select);
        let [close_up, crumble, ascent] =
            ["favourite", "crumble", "ascent"].map(|mark| plan.beat(mark));
        let doom = |_| {
            let start = crumble.at(luck.range(0.0, 0.7));
            Fate::Crumbles(Span { start, end: start + CRUMBLING.min(0.65 * crumble.length()) })
        };
        let mut fates: Vec<Fate> = site.plots.iter().map(doom).collect();

        let mut order: Vec<usize> = site.blocks.iter().map(|block| block.region).collect();
        luck.shuffle(&mut order);
        let picking = Span { start: ANTICIPATION, end: crumble.start - 0.2 };
        let time_of =
            |rank: usize| picking.at(libm::powf(rank as f32 / (BLOCKS - 1) as f32, HURRY));
        let best = best_few(BLOCKS, |rank| appeal(site, order[rank]))[0];
        let favourite = order[best];
        let its_turn =
            (0..BLOCKS - 1).take_while(|&rank| time_of(rank) < close_up.start + ANTICIPATION);
        order.swap(best, its_turn.count());
        for (rank, region) in order.into_iter().enumerate() {
            fates[region] = Fate::Chosen { at: time_of(rank) };
        }
        let (set, ascent) = (context.world.select(&fates), ascent.start);
        Self { set, site: Arc::clone(site), fates, picking, favourite, ascent }
    }

    /// How high a region still stands on the ground.
    fn height(&self, region: usize, now: f32) -> f32 {
        let gone = match self.fates[region] {
            Fate::Chosen { .. } => f32::from(now > self.ascent + 0.4),
            fate => fate.crumbled(now).powi(2),
        };
        self.site.plots[region].height * (1.0 - gone)
    }

    fn tower(&self, region: usize) -> Subject {
        let (room, height) =
            (footprint(&self.site.maze.regions[region]), self.site.plots[region].height);
        let radius = libm::hypotf(0.8 * room.radius.min(6.0), 0.45 * height).max(2.0);
        Subject::new(room.centre.with_y(0.62 * height), radius)
    }

    fn draw_count(&self, set: &SetContext, list: &mut DrawList) {
        let now = set.at.script();
        let is_picked = |fate: &&Fate| matches!(fate, Fate::Chosen { at } if *at <= now);
        let number = &self.fates.iter().filter(is_picked).count().to_string();
        let opacity = window(now, self.picking.start - 0.2, self.picking.end + 0.8, 0.3);
        set.write(Words::Counter { counted: Counted::Cute, number, unit: "", opacity }, list);
    }
}

/// A tall solid makes a good picture, and more so with the city all round it.
fn appeal(site: &Site, region: usize) -> f32 {
    site.plots[region].height - 0.2 * on_ground(site.maze.regions[region].centroid).length()
}

impl Location for Select {
    fn candidates(&self, name: &str, span: Span, _luck: &mut Stream) -> Vec<usize> {
        let site = &self.site;
        let lateness = |time: f32| (time - span.start - ANTICIPATION).abs();
        best_few(self.fates.len(), |region| {
            let appeal = appeal(site, region);
            match (name, self.fates[region]) {
                ("pick", Fate::Chosen { at }) => appeal - 4.0 * lateness(at),
                ("doomed", Fate::Crumbles(fall)) => appeal - 2.5 * lateness(fall.at(0.2)),
                ("ruins", Fate::Crumbles(fall)) => appeal - 2.0 * lateness(fall.start),
                _ => f32::MIN,
            }
        })
    }

    fn subject(&self, role: Role, _at: SceneTime) -> Option<Subject> {
        // Where the chosen go is up to the set, and so are the subjects `throng` and `riser`.
        let subject = match role.name {
            "city" => Subject::new(Vec3::Y, 0.75 * CITY_REACH),
            "favourite" => self.tower(self.favourite),
            "pick" | "doomed" => self.tower(role.which),
            "ruins" => Subject::new(self.tower(role.which).centre.with_y(5.5), 5.5),
            _ => return None,
        };
        Some(subject.above(1.0))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let is_one_block = !matches!(role.name, "city" | "throng" | "ruins");
        let own = if role.name == "favourite" { self.favourite } else { role.which };
        Sight::mean(path, |sight| {
            let others = |region| {
                if is_one_block && region == own { 0.0 } else { self.height(region, sight.now) }
            };
            let cost = sight.over(0.8, |point| self.site.height_under(point, others));
            // A crowd hides itself, and that is no fault.
            let weight = if is_one_block || cost >= Sight::COLLISION { 1.0 } else { 0.02 };
            weight * cost + 0.8 * sight.emptiness(CITY_REACH)
        })
    }
}

impl Scene for Select {
    fn ground(&self) -> &dyn Ground {
        &*self.set
    }

    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        for (region, fate) in self.site.maze.regions.iter().zip(&self.fates) {
            if matches!(fate, Fate::Chosen { at: due } if ticks(*due) == at.script_ticks) {
                cues.push(Cue::Sound {
                    kind: SoundKind::BlockChosen,
                    position: on_ground(region.centroid),
                    strength: 0.7,
                    step: (12.0 * self.picking.progress(at.script())) as u8
                        + (region.area % 3) as u8,
                });
            }
        }
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, _outside: &Outside, list: &mut DrawList) {
        self.set.draw(set, &self.fates, list);
        self.draw_count(set, list);
    }
}
