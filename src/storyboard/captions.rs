//! Decides what is said, and when. Most of the film has no words.

use super::Choices;
use super::outline::{self, Say, SceneOutline};
use crate::assets;
use crate::seed::Seed;
use crate::time::Span;

/// The share of a film that captions may take. Counters, the log and the credits need the rest of
/// what type is allowed.
const BUDGET: f32 = 0.15;
/// A caption waits this many seconds after its mark, so that the picture comes first.
const BREATH: f32 = 0.3;
/// Seconds to read a line: the least, the most, and the time for each letter on top of a glance.
const READING: [f32; 2] = [3.0, 4.4];
const GLANCE: f32 = 1.9;
const LETTER: f32 = 0.045;

#[derive(Clone, Debug)]
pub struct Caption {
    pub topic: String,
    pub label: String,
    /// The scene fills in its blanks.
    pub line: String,
    pub centred: bool,
    pub span: Span,
}

impl Caption {
    /// The same with a blank filled in.
    pub fn filled(&self, blank: &str, words: &str) -> Self {
        Self { line: self.line.replace(blank, words), ..self.clone() }
    }
}

/// What there is to say on a topic: a world's or a place's own lines if it has any, or those of
/// `data/text/`.
pub fn lines(setting: &str, topic: &str) -> Vec<&'static str> {
    let own = ["worlds", "places"].map(|kind| format!("data/{kind}/{setting}/text/{topic}.txt"));
    let own = own.into_iter().find(|path| assets::exists(path));
    assets::lines(&own.unwrap_or_else(|| format!("data/text/{topic}.txt")))
}

/// One of those lines.
pub fn choose_line(seed: Seed, setting: &str, topic: &str) -> &'static str {
    seed.child("text").stream(topic).pick::<&str>(&lines(setting, topic))
}

/// Each scene's captions in order, given its beats and its outline.
pub fn write(
    seed: Seed,
    choices: Choices,
    scenes: Vec<(&[(String, Span)], &SceneOutline)>,
) -> Vec<Vec<Caption>> {
    let (mut drafts, mut budget) = (Vec::new(), 0.0);
    for (index, &(beats, scene)) in scenes.iter().enumerate() {
        let end = beats[beats.len() - 1].1.end;
        budget += BUDGET * end;
        let setting = if scene.scene.is_imagined() { choices.world } else { choices.place };
        for (beat, (_, span)) in scene.beats.iter().zip(beats) {
            let Some(say) = &beat.say else { continue };
            let latest = say.until.as_ref().map_or(end, |until| {
                let mark = beats.iter().find(|(mark, _)| mark == until);
                let missing = || outline::reject(scene.scene, format!("has no mark {until:?}"));
                mark.unwrap_or_else(missing).1.start
            });
            let room = Span { start: span.start + BREATH, end: latest };
            drafts.push((say.always, index, draft(seed.child(&beat.mark), setting, say, room)));
        }
    }
    seed.stream("captions").shuffle(&mut drafts);
    drafts.sort_by_key(|&(always, ..)| !always);

    let mut kept: Vec<Vec<Caption>> = vec![Vec::new(); scenes.len()];
    for (always, scene, caption) in drafts {
        let seconds = caption.span.length();
        let is_alone = kept[scene].iter().all(|other| !other.span.overlaps(caption.span));
        if always || (is_alone && seconds <= budget && seconds > 0.8 * READING[0]) {
            budget -= seconds;
            kept[scene].push(caption);
        }
    }
    kept.iter_mut().for_each(|all| all.sort_by(|a, b| a.span.start.total_cmp(&b.span.start)));
    kept
}

fn draft(seed: Seed, setting: &str, say: &Say, room: Span) -> Caption {
    let line = choose_line(seed, setting, &say.topic);
    let reading = (GLANCE + LETTER * line.chars().count() as f32).clamp(READING[0], READING[1]);
    Caption {
        topic: say.topic.clone(),
        label: say.label.clone(),
        line: line.into(),
        centred: say.centred,
        span: Span { end: room.end.min(room.start + reading), ..room },
    }
}
