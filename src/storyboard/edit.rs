//! Cuts a scene to its music, and casts a shot from the repertoire for each stretch.

use glam::FloatExt;

use super::outline::{self, BeatOutline, SceneOutline};
use super::shot::Shot;
use crate::seed::{Seed, Stream};
use crate::time::{Span, TICK, Tempo, ticks};

/// No shot is shorter, in seconds, so that even a run of cuts is far from a strobe.
const SHORTEST: f32 = 0.65;
/// The lengths that a shot may have, in beats of the music.
const LENGTHS: [u64; 6] = [1, 2, 4, 8, 12, 16];
/// How much a shot that was made for the world is preferred, beside a luck of 0 to 1.
const OWN_SHOT: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Cut {
    pub shot: Shot,
    pub span: Span,
    /// How hard the lens answers the kick drum, from 0 to 1.
    pub punch: f32,
}

pub fn cut(
    seed: Seed,
    world: &str,
    scene: &SceneOutline,
    beats: &[Span],
    tempo: Tempo,
) -> Vec<Cut> {
    let (repertoire, mut luck) = (Shot::repertoire(world, scene.scene), seed.stream("edit"));
    for shot in repertoire.iter().filter(|shot| !shot.is_shared()) {
        if !scene.beats.iter().any(|beat| beat.on.contains(&shot.subject)) {
            shot.reject(format!("is of {:?}, and no beat is on that", shot.subject));
        }
    }
    // A scene that has more time than usual spends half of it on longer shots.
    let leisure = (beats[beats.len() - 1].end / scene.seconds).sqrt();
    let mut cuts: Vec<Cut> = Vec::new();
    for (beat, &span) in scene.beats.iter().zip(beats) {
        if let Some(held) = cuts.last_mut().filter(|_| beat.on.is_empty()) {
            held.span.end = span.end;
            continue;
        }
        for (index, span) in divide(beat, span, leisure, tempo, &mut luck).into_iter().enumerate() {
            let subjects = if index == 0 { &beat.on[..1] } else { &beat.on };
            let shot = cast(&repertoire, subjects, &cuts, &mut luck).unwrap_or_else(|| {
                outline::reject(scene.scene, format!("has no shot of {:?}", subjects[0]))
            });
            cuts.push(Cut { shot: shot.clone(), span, punch: beat.punch });
        }
    }
    cuts
}

/// The shots' spans. A shot of a bar or more starts on a bar line, and a shorter one on a beat.
fn divide(
    outline: &BeatOutline,
    span: Span,
    leisure: f32,
    tempo: Tempo,
    luck: &mut Stream,
) -> Vec<Span> {
    let Some([first, last]) = outline.cut_every else { return vec![span] };
    let (mut start, end, mut spans) = (ticks(span.start), ticks(span.end), Vec::new());
    while start < end {
        let progress = span.progress(start as f32 * TICK + first / 2.0);
        let wish = first.lerp(last, progress) * leisure * luck.range(0.8, 1.25);
        let fits = |&length: &u64| {
            length >= ticks(SHORTEST)
                && start + length <= end
                && start.is_multiple_of(length.min(tempo.bar_ticks()))
        };
        let misfit = |length: u64| libm::logf(length as f32 * TICK / wish).abs();
        let lengths = LENGTHS.iter().map(|beats| beats * tempo.beat_ticks()).filter(fits);
        let length = lengths.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
        let next = length.map_or(end, |length| start + length);
        spans.push(Span::of_ticks(std::mem::replace(&mut start, next), next));
    }
    spans
}

/// A shot that has not been seen yet, and that changes the scale or the subject hard.
fn cast<'a>(
    repertoire: &'a [Shot],
    subjects: &[String],
    earlier: &[Cut],
    luck: &mut Stream,
) -> Option<&'a Shot> {
    let merit = |shot: &'a Shot| {
        let uses = earlier.iter().filter(|cut| cut.shot.name == shot.name).count();
        let sameness = earlier.last().map_or(0.0, |Cut { shot: last, .. }| {
            0.3 * f32::from(last.subject == shot.subject)
                + 0.2 * f32::from(last.scale() == shot.scale())
                + 0.1 * f32::from(last.rig == shot.rig)
        });
        (luck.unit() + OWN_SHOT * f32::from(!shot.is_shared()) - sameness - 2.0 * uses as f32, shot)
    };
    let suitable = repertoire.iter().filter(|shot| subjects.contains(&shot.subject));
    suitable.map(merit).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, shot)| shot)
}
