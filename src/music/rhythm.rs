//! What a scene may know of the score, so that light and motion can answer it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::composer;
use super::score::{Part, Score};
use crate::curve::decay;
use crate::storyboard::{SceneName, Storyboard};
use crate::time::{SAMPLES_PER_TICK, SceneTime, TICK, TICKS_PER_SECOND};

/// Light answers at most three notes a second.
const LEAST_GAP: u64 = TICKS_PER_SECOND / 3;
const ENDLESS_SCENES: [SceneName; 2] = [SceneName::Neurons, SceneName::Limbs];

#[derive(Clone, Debug)]
pub struct Rhythm {
    pub(super) storyboard: Arc<Storyboard>,
    film: Arc<Track>,
    /// Scenes that go on unbroken, and so have pieces of their own.
    endless: Vec<(SceneName, Arc<Track>)>,
}

/// A score, and the ticks of those notes that light may answer.
#[derive(Debug)]
struct Track {
    score: Arc<Score>,
    kicks: Vec<u64>,
    melody: Vec<u64>,
}

impl Track {
    fn new(score: Score) -> Arc<Self> {
        let onsets = |parts: &[Part]| {
            let notes = score.notes.iter().filter(|(part, _)| parts.contains(part));
            let mut ticks: Vec<_> = notes.map(|(_, note)| note.start / SAMPLES_PER_TICK).collect();
            // Of two notes that are too close, the one on the stronger beat is answered.
            let beat = score.beat / SAMPLES_PER_TICK;
            ticks.sort_by_key(|tick| (tick % (4 * beat) > 0, tick % beat > 0));
            let mut kept = BTreeSet::new();
            for tick in ticks {
                if kept.range(tick.saturating_sub(LEAST_GAP - 1)..tick + LEAST_GAP).count() == 0 {
                    kept.insert(tick);
                }
            }
            Vec::from_iter(kept)
        };
        let kicks = onsets(&[Part::Kick, Part::Heart, Part::Boom]);
        let melody = onsets(&[Part::Lead, Part::Second, Part::Solo, Part::Bells]);
        Arc::new(Self { score: Arc::new(score), kicks, melody })
    }
}

impl Rhythm {
    /// Composes the film's score.
    pub fn new(storyboard: &Arc<Storyboard>) -> Self {
        Self {
            storyboard: Arc::clone(storyboard),
            film: Track::new(composer::film(storyboard)),
            endless: Vec::new(),
        }
    }

    /// The same, for a run in which `neurons` and `limbs` never end.
    pub fn endless(storyboard: &Arc<Storyboard>) -> Self {
        let compose = |scene| (scene, Track::new(composer::endless(storyboard, scene)));
        Self { endless: ENDLESS_SCENES.map(compose).into(), ..Self::new(storyboard) }
    }

    /// 1 on each beat, falling away towards 0. Never faster than the tempo, at any pace.
    pub fn beat(&self, at: SceneTime) -> f32 {
        let ticks = if at.pace == 1 { at.script_ticks } else { at.real_ticks };
        decay(((ticks % self.storyboard.tempo.beat_ticks()) as f32 + at.blend) * TICK, 0.12)
    }

    /// 1 on each kick drum, heartbeat or boom, falling away towards 0; at most three a second.
    /// While the jazz plays, it is [`Self::beat`].
    pub fn kick(&self, scene: SceneName, at: SceneTime) -> f32 {
        self.envelope(scene, at, |track| &track.kicks, 0.12)
    }

    /// The same for the notes of the tune, which fall away more slowly.
    pub fn melody(&self, scene: SceneName, at: SceneTime) -> f32 {
        self.envelope(scene, at, |track| &track.melody, 0.25)
    }

    /// The score that plays in a scene, and its tick that goes with a tick of the script.
    pub(super) fn place(&self, scene: SceneName, script_ticks: u64) -> (&Arc<Score>, u64) {
        let (track, tick) = self.track(scene, script_ticks);
        (&track.score, tick)
    }

    fn track(&self, scene: SceneName, script_ticks: u64) -> (&Track, u64) {
        match self.endless.iter().find(|(name, _)| *name == scene) {
            Some((_, track)) => (track, script_ticks % (track.score.length / SAMPLES_PER_TICK)),
            None => (&self.film, self.storyboard.scene(scene).start + script_ticks),
        }
    }

    fn envelope(
        &self,
        scene: SceneName,
        at: SceneTime,
        onsets: fn(&Track) -> &[u64],
        half_life: f32,
    ) -> f32 {
        if at.pace != 1 {
            return self.beat(at);
        }
        let (track, now) = self.track(scene, at.script_ticks);
        let onsets = onsets(track);
        let past = &onsets[..onsets.partition_point(|&onset| onset <= now)];
        past.last().map_or(0.0, |last| decay(((now - last) as f32 + at.blend) * TICK, half_life))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;
    use crate::storyboard::Wishes;

    fn peaks(pace: u32, envelope: impl Fn(SceneTime) -> f32) -> Vec<u64> {
        let at = |tick| SceneTime {
            script_ticks: tick * u64::from(pace),
            real_ticks: tick,
            pace,
            blend: 0.0,
        };
        (0..32 * TICKS_PER_SECOND / u64::from(pace))
            .filter(|&tick| envelope(at(tick)) == 1.0)
            .collect()
    }

    #[test]
    fn light_answers_the_notes_but_never_more_than_three_times_a_second() {
        for (seed, pace) in (0..8).flat_map(|seed| [(seed, 1), (seed, 8)]) {
            let rhythm = Rhythm::new(&Storyboard::of(seed));
            for envelope in [Rhythm::kick, Rhythm::melody] {
                let peaks = peaks(pace, |at| envelope(&rhythm, SceneName::Build, at));
                assert!(peaks.len() >= 6, "seed {seed}");
                assert!(peaks.windows(2).all(|pair| pair[1] - pair[0] >= LEAST_GAP), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_drum_fill_does_not_cost_the_downbeat_its_light() {
        let downbeat = |seed| {
            let storyboard = Storyboard::new(Seed(seed), &Wishes::default().or_in("neon"), None);
            Rhythm::new(&storyboard.into()).kick(SceneName::Fill, SceneTime::at_normal_pace(0))
        };
        assert!((0..20).all(|seed| downbeat(seed) == 1.0));
    }

    #[test]
    fn there_is_no_kick_to_answer_where_there_are_no_drums() {
        let rhythm = Rhythm::new(&Storyboard::of(1));
        assert!(rhythm.kick(SceneName::Street, SceneTime::at_normal_pace(1200)) < 1e-6);
    }
}
