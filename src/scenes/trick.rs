//! Showing the trick: a beat in which one algorithm is replayed, close up, on this film's own maze.

mod cells;
mod lid;
mod merge;

use glam::{IVec2, Vec2, Vec3};

pub use self::cells::Cells;
pub use self::lid::Lid;
pub use self::merge::Merge;
use crate::camera::{Role, Subject};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::ramp;
use crate::draw::DrawList;
use crate::grid::Rect;
use crate::sets::SetContext;
use crate::sets::caption::grouped;
use crate::sets::exhibit::Exhibit;
use crate::sets::words::{Counted, Words};
use crate::site::city::on_ground;
use crate::time::{SceneTime, Span};

pub const SUBJECT: &str = "exhibit";
/// The shares of its beat between which the algorithm runs. The rest is for looking.
const RUNNING: [f32; 2] = [0.1, 0.86];
/// Progress is heard as a tick this often, in script ticks.
const TICK_EVERY: u64 = 15;

/// An algorithm that can be stopped anywhere.
pub trait Replay: Send {
    /// The part of the grid that it works on.
    fn patch(&self) -> Patch;

    /// `progress` runs from 0 to 1, and on past it while the last pieces cool.
    fn at(&self, progress: f32) -> Still;
}

pub struct Still {
    pub exhibit: Exhibit,
    pub count: usize,
    pub unit: &'static str,
}

pub struct Trick {
    replay: Box<dyn Replay>,
    beat: Span,
    /// How far above the ground it hangs, in metres.
    height: f32,
}

impl Trick {
    pub fn new(replay: impl Replay + 'static, beat: Span, height: f32) -> Self {
        Self { replay: Box::new(replay), beat, height }
    }

    pub fn is_on(&self, role: Role) -> bool {
        role.name == SUBJECT && self.beat.contains(role.span.at(0.5))
    }

    pub fn subject(&self) -> Subject {
        let patch = self.replay.patch();
        let middle = on_ground(patch.min.midpoint(patch.max));
        Subject::new(middle + Vec3::Y * self.height, 1.5).facing(middle, 1.6)
    }

    fn progress(&self, now: f32) -> f32 {
        let [start, end] = RUNNING.map(|share| self.beat.at(share));
        (now - start).max(0.0) / (end - start)
    }

    pub fn script(&self, at: SceneTime, cues: &mut Cues) {
        let progress = self.progress(at.script());
        if at.pace == 1
            && at.script_ticks.is_multiple_of(TICK_EVERY)
            && progress > 0.0
            && progress < 1.0
        {
            let (position, step) = (self.subject().centre, (12.0 * progress) as u8);
            cues.push(Cue::Sound { kind: SoundKind::BlockChosen, position, strength: 0.3, step });
        }
    }

    /// It is there for its own shot alone.
    pub fn draw(&self, set: &SetContext, list: &mut DrawList) {
        if set.role.is_some_and(|role| self.is_on(role)) {
            let now = set.at.script();
            let Still { exhibit, count, unit } = self.replay.at(self.progress(now));
            set.world.exhibit(set, &exhibit, list);
            let (number, opacity) =
                (&grouped(count as u64), ramp(now - self.beat.start, 0.0, 0.15));
            set.write(Words::Counter { counted: Counted::Pieces, number, unit, opacity }, list);
        }
    }
}

/// A window on the grid, in whole cells.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub min: Vec2,
    pub max: Vec2,
}

impl Patch {
    fn around(centre: Vec2, size: Vec2) -> Self {
        let min = (centre - size / 2.0).floor();
        Self { min, max: min + size }
    }

    fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The part of a rectangle that is inside: its corner, from the patch's own, and its size.
    fn clip(self, rect: Rect) -> Option<(Vec2, Vec2)> {
        let (min, max) = (rect.min().max(self.min), (rect.min() + rect.size()).min(self.max));
        min.cmplt(max).all().then(|| (min - self.min, max - min))
    }
}

/// A rectangle's cells, row by row.
fn cells_of((corner, size): (Vec2, Vec2)) -> impl Iterator<Item = Vec2> {
    let IVec2 { x: width, y: depth } = size.as_ivec2();
    (0..width * depth).map(move |cell| corner + IVec2::new(cell % width, cell / width).as_vec2())
}

/// Tones for pieces in a row, so that neighbours never look alike.
fn tone(index: usize) -> f32 {
    (index as f32 * 0.618).fract()
}

#[cfg(test)]
mod tests;
