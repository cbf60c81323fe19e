//! The keys that lay the tracker's frame on the stage while the endless stage plays.

use super::controls::Key;
use super::run::Run;
use crate::draw::{Anchor, Column, DrawList, Line};
use crate::input::Input;
use crate::tunables::Change;

const MIRROR: &str = "tracker.mirror";
const SCALES: [&str; 2] = ["tracker.scale_x", "tracker.scale_y"];
const SHIFTS: [&str; 2] = ["tracker.shift_x", "tracker.shift_y"];
/// What one press adds, in thousandths of the picture. Either moves an edge by as much.
const SCALE_STEP: f32 = 10.0;
const SHIFT_STEP: f32 = 5.0;

#[derive(Default)]
pub struct LiningUp {
    is_open: bool,
    /// The arrows scale the frame instead of moving it.
    is_scaling: bool,
}

impl LiningUp {
    /// Says whether it has taken the key. Changes join `pending`, the inputs of the next tick.
    pub fn key(&mut self, key: Key, run: &mut Run, pending: &mut Vec<Input>) -> bool {
        if !run.show.is_on_the_endless_stage() || !(self.is_open || key == Key::Letter('g')) {
            return false;
        }
        let nudged = |axis: usize, sign: f32| {
            let (key, step) = if self.is_scaling {
                (SCALES[axis], SCALE_STEP)
            } else {
                (SHIFTS[axis], SHIFT_STEP)
            };
            (key, ((latest(key, run, pending) * 1000.0).round() + sign * step) / 1000.0)
        };
        let upwards = if self.is_scaling { 1.0 } else { -1.0 };
        let wanted = match key {
            Key::Left => Some(nudged(0, -1.0)),
            Key::Right => Some(nudged(0, 1.0)),
            Key::Up => Some(nudged(1, upwards)),
            Key::Down => Some(nudged(1, -upwards)),
            Key::Letter('x') => Some((MIRROR, 1.0 - latest(MIRROR, run, pending))),
            Key::Letter('s') => {
                self.is_scaling = !self.is_scaling;
                return true;
            }
            Key::Letter('g') => {
                *self = Self { is_open: !self.is_open, is_scaling: false };
                None
            }
            _ => return false,
        };
        // At the end of its range, or under a tape, a key changes nothing.
        let change =
            wanted.and_then(|(key, value)| Change::try_from((key.into(), value.to_string())).ok());
        pending.extend(change.filter(|_| !run.is_replaying()).map(Input::Set));
        run.tell(&options(run, pending).join(" "));
        true
    }

    pub fn is_showing(&self, run: &Run) -> bool {
        self.is_open && run.show.is_on_the_endless_stage()
    }

    pub fn draw(&self, run: &Run, list: &mut DrawList) {
        if self.is_showing(run) {
            let palette = &run.show.context().site.look.palette;
            let [arrows, other] =
                if self.is_scaling { ["scale", "move"] } else { ["move", "scale"] };
            let keys = format!("Arrows {arrows} · S {other} · X mirror · G done");
            let lines = options(run, &[]).into_iter().map(Line::mono);
            let lines = [Line::mono(keys).colour(palette.label())].into_iter().chain(lines);
            list.overlay.add(Column::new(Anchor::TopRight, lines));
        }
    }
}

/// Several keys may come within one tick, and each builds on the last.
fn latest(key: &str, run: &Run, pending: &[Input]) -> f32 {
    let pressed = pending.iter().rev().find_map(|input| match input {
        Input::Set(change) if change.key() == key => change.value().parse().ok(),
        _ => None,
    });
    pressed.unwrap_or_else(|| run.show.tunables().get(key))
}

/// What starts the show lined up like this.
fn options(run: &Run, pending: &[Input]) -> Vec<String> {
    let keys = [MIRROR].into_iter().chain(SCALES).chain(SHIFTS);
    keys.map(|key| format!("--set {key}={}", latest(key, run, pending))).collect()
}
