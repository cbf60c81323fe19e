//! Cuts between a scene's shots: on bar lines, and never too soon after the last cut.

use crate::time::{SceneTime, TICK, Tempo};
use crate::timeline::SceneName;

/// The least time between cuts, in real ticks, however fast the script runs.
const SHORTEST_SHOT: u64 = 96;

/// A scene's shots in order. `S` is the scene's own word for a shot.
pub struct Director<S> {
    /// Each shot, with the script tick on which it is due.
    shots: Vec<(u64, S)>,
    end: u64,
    current: usize,
    cut_at: u64,
}

impl<S: Copy> Director<S> {
    /// Each shot starts on the bar line nearest to its time in seconds.
    pub fn new(scene: SceneName, tempo: Tempo, shots: impl IntoIterator<Item = (f32, S)>) -> Self {
        let shots = shots.into_iter().map(|(seconds, shot)| (tempo.nearest_bar(seconds), shot));
        Self { shots: shots.collect(), end: scene.slot().length, current: 0, cut_at: 0 }
    }

    /// Call from the scene's `script`. At a fast pace, shots that are already over are left out.
    pub fn advance(&mut self, at: SceneTime) {
        let due = self.shots.iter().rposition(|&(start, _)| start <= at.script_ticks).unwrap_or(0);
        let ticks_left = self.end.saturating_sub(at.script_ticks) / u64::from(at.pace.max(1));
        if due != self.current
            && at.real_ticks >= self.cut_at + SHORTEST_SHOT
            && ticks_left >= SHORTEST_SHOT / 2
        {
            (self.current, self.cut_at) = (due, at.real_ticks);
        }
    }

    /// The middle of the shot on screen. A cut hides a move of the lights, so scenes light each shot
    /// for its camera at this time.
    pub fn middle(&self, at: SceneTime) -> SceneTime {
        let (start, end) = self.span();
        SceneTime { script_ticks: start.midpoint(end), blend: 0.0, ..at }
    }

    fn span(&self) -> (u64, u64) {
        let end = self.shots.get(self.current + 1).map_or(self.end, |next| next.0);
        (self.shots[self.current].0, end)
    }

    /// The shot on screen, and how far through it the script is, from 0 to 1.
    pub fn shot(&self, at: SceneTime) -> (S, f32) {
        let ((start, end), shot) = (self.span(), self.shots[self.current].1);
        (shot, crate::curve::ramp(at.script(), start as f32 * TICK, end as f32 * TICK))
    }
}

/// Eases a camera's move without ever letting it stand still.
pub fn glide(progress: f32) -> f32 {
    0.45 * progress + 0.55 * crate::curve::smooth(progress, 0.0, 1.0)
}
