//! How a scene that cannot be sped up is hurried: stretches of it are left out.

use std::ops::Range;

use super::edit::Cut;
use super::outline::SceneOutline;
use crate::time::{Span, ticks};

/// What is worth seeing of a scene, in ticks, with the most needed first.
#[derive(Debug)]
pub struct Abridgement {
    stretches: Vec<Range<u64>>,
    length: u64,
}

impl Abridgement {
    /// None for a scene that is hurried by running its script faster.
    pub fn of(outline: &SceneOutline, beats: &[Span], cuts: &[Cut]) -> Option<Self> {
        let mut ranked = Vec::new();
        for (beat, span) in outline.beats.iter().zip(beats) {
            let Some(hurried) = &beat.hurried else { continue };
            // It keeps to the shot that is on at its mark, so that no shot is only glimpsed.
            let shot = cuts.iter().rfind(|cut| cut.span.start <= span.start)?.span;
            let [from, to] = hurried.keep.map(|seconds| span.start + seconds);
            let stretch = ticks(from.max(shot.start))..ticks(to.min(shot.end).min(span.end));
            ranked.push((hurried.rank, stretch));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        let stretches: Vec<_> = ranked.into_iter().map(|(_, stretch)| stretch).collect();
        (!stretches.is_empty())
            .then(|| Self { stretches, length: ticks(beats[beats.len() - 1].end) })
    }

    /// What is still to come at a tick, when at most a share of the scene may be shown. The first
    /// two stretches are shown whatever they take.
    fn kept(&self, tick: u64, share: f32) -> impl Iterator<Item = Range<u64>> {
        let mut left = (share * self.length as f32) as u64;
        let fits = move |&(rank, stretch): &(usize, &Range<u64>)| {
            let length = stretch.end.saturating_sub(stretch.start);
            let fits = rank < 2 || length <= left;
            left = left.saturating_sub(length * u64::from(fits));
            fits
        };
        let kept = self.stretches.iter().enumerate().filter(fits);
        kept.map(move |(_, stretch)| stretch.start.max(tick)..stretch.end)
            .filter(|it| !it.is_empty())
    }

    /// The first tick from this one on that is shown, or else the scene's end.
    pub fn next(&self, tick: u64, share: f32) -> u64 {
        self.kept(tick, share).map(|stretch| stretch.start).min().unwrap_or(self.length.max(tick))
    }

    /// The tick that lies a part of the way through all that is shown.
    pub fn partway(&self, part: f32, share: f32) -> u64 {
        let to_come = ((1.0 - part) * self.left(0, share) as f32) as u64;
        let tick = (0..self.length).rfind(|&tick| self.left(tick, share) >= to_come);
        tick.unwrap_or(0)
    }

    /// How many ticks are still to be shown.
    pub fn left(&self, tick: u64, share: f32) -> u64 {
        self.kept(tick, share).map(|stretch| stretch.end - stretch.start).sum()
    }
}
