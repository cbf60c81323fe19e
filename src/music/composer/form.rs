//! Fits phrases and chords to the film's scenes, however many bars they last at this tempo.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;

use super::Piece;
use crate::assets::{self, Cached};
use crate::music::material::{ByWorld, Feel};
use crate::music::pattern::Pattern;
use crate::music::score::Part;
use crate::music::theory::{Chord, Key, Mode, Numeral, Progression};
use crate::storyboard::{SceneName, Storyboard};

/// The sections that every place closes with.
pub const CLOSING_PATH: &str = "music/closing.json";

/// Who plays what in one stretch of the film.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrangement {
    pub name: String,
    /// It starts with this scene or at a mark in it, and lasts until the next one starts.
    scene: Option<SceneName>,
    mark: Option<String>,
    /// Semitones above the home key.
    #[serde(default)]
    lift: i32,
    mode: Option<Mode>,
    chords: Chords,
    #[serde(default)]
    groove: Feel,
    /// The drummer marks the ends of phrases.
    #[serde(default)]
    pub fill: bool,
    pub ends: Option<Ending>,
    /// Decibels by which the place's own sounds come forward.
    #[serde(default)]
    pub ambience: f32,
    pub layers: Vec<Layer>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Chords {
    Theme,
    Verse,
    Bridge,
    /// The theme's first bars.
    Opening,
    Climb,
    /// The first bars of these.
    Starting(Progression),
    /// The last bars of these.
    Ending(Progression),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// It hangs like a scratched disc, and then everything stops.
    Stuck,
    /// Everything stops in full flow.
    Broken,
    /// The last half beat is empty.
    Gasp,
    /// It lets go early, so that its echoes die before the film is over.
    Dying,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    pub play: Play,
    /// Drums play the whole kit unless one part is named.
    pub part: Option<Part>,
    groove: Option<Feel>,
    /// In place of the style's, for `arp`, `comp` and `bass`, or of every beat for `pulse`.
    pub pattern: Option<Pattern>,
    /// A tune's long notes are plucked again and again.
    pub tremolo: bool,
    /// Where it enters and leaves, as shares of the section.
    from: f32,
    to: f32,
    pub octave: i32,
    /// In decibels, as it enters and as it leaves.
    pub level: [f32; 2],
    pub tone: [f32; 2],
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            play: Play::Chords,
            part: None,
            groove: None,
            pattern: None,
            tremolo: false,
            from: 0.0,
            to: 1.0,
            octave: 0,
            level: [0.0; 2],
            tone: [0.5; 2],
        }
    }
}

/// What a layer plays; `docs/music.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    Chords,
    Drone,
    Guide,
    Comp,
    Fanfare,
    Roots,
    Bass,
    Arp,
    Tumble,
    Strum,
    Sweep,
    Theme,
    Harmony,
    Calls,
    Echoes,
    Slow,
    Mirror,
    Climb,
    Farewell,
    Drums,
    Pulse,
    Heartbeat,
    Roll,
    Hit,
    Crashes,
    Rise,
}

/// The film's arrangements in order, each with its length in bars: its world's own, and then
/// those of the build and the street.
pub fn film(
    storyboard: &Storyboard,
    closing: &'static [Arrangement],
) -> Vec<(&'static Arrangement, usize)> {
    static FILMS: Cached<ByWorld<Vec<Arrangement>>> =
        Cached::new("music/", || ByWorld::read("film.json"));

    let world = storyboard.choices.world;
    let path = FILMS.path(world);
    let imagined = FILMS.of(world).iter().map(|section| (section, path.as_str()));
    let sections: Vec<_> =
        imagined.chain(closing.iter().map(|section| (section, CLOSING_PATH))).collect();
    let starts: Vec<u64> =
        sections.iter().map(|(section, path)| section.start(storyboard, path)).collect();
    let ends = starts.iter().skip(1).copied().chain([storyboard.length()]);
    let fit = |((section, path), (&start, end)): ((&'static Arrangement, &str), (&u64, u64))| {
        if end <= start || starts[0] > 0 {
            section.reject(path, "is out of order: sections follow the storyboard from its start");
        }
        (section, ((end - start) / storyboard.tempo.bar_ticks()) as usize)
    };
    sections.into_iter().zip(starts.iter().zip(ends)).map(fit).collect()
}

pub fn endless(world: &str, scene: SceneName) -> &'static [Arrangement] {
    static ENDLESS: Cached<ByWorld<BTreeMap<String, Vec<Arrangement>>>> =
        Cached::new("music/", || ByWorld::read("endless.json"));
    &ENDLESS.of(world)[scene.as_str()]
}

impl Arrangement {
    pub fn feel_of(&self, layer: &Layer) -> Feel {
        layer.groove.unwrap_or(self.groove)
    }

    /// The grooves that its drums and its bass play.
    pub fn feels(&self) -> impl Iterator<Item = Feel> {
        let grooving = |layer: &&Layer| matches!(layer.play, Play::Drums | Play::Bass);
        self.layers.iter().filter(grooving).map(|layer| self.feel_of(layer))
    }

    /// In ticks of the film. `path` is the file that it came from.
    fn start(&self, storyboard: &Storyboard, path: &str) -> u64 {
        let scene = self.scene.unwrap_or_else(|| self.reject(path, "names no scene"));
        let plan = storyboard.scene(scene);
        let Some(mark) = &self.mark else { return plan.start };
        if plan.beats.iter().all(|(known, _)| known != mark) {
            self.reject(path, "starts at a mark that its scene does not have");
        }
        storyboard.mark(plan.name, mark)
    }

    fn reject(&self, path: &str, cause: &str) -> ! {
        let name = &self.name;
        assets::reject(path, &format!("\"name\": {name:?}"), format!("{name} {cause}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phrase {
    /// The first four bars of the eight.
    Question,
    /// The last four. Every answer after the first reaches higher.
    Answer { again: bool },
    /// Up to three bars that are left over, spent on climbing into the next section.
    Lift,
}

/// An arrangement, with its bars and chords.
pub struct Section {
    pub arrangement: &'static Arrangement,
    pub key: Key,
    /// One a bar.
    pub chords: Vec<Chord>,
    pub phrases: Vec<(Phrase, Range<usize>)>,
}

impl Section {
    pub fn new(piece: &Piece, arrangement: &'static Arrangement, bars: usize) -> Self {
        let mode = arrangement.mode.unwrap_or(piece.key.mode);
        let key = Key { tonic: piece.key.tonic + arrangement.lift, mode };
        let first = |of: &Progression| of.0.iter().copied().cycle().take(bars).collect();
        let straight = || {
            let phrase = |start: usize| {
                let is_answer = start % 8 == 4;
                let kind =
                    if is_answer { Phrase::Answer { again: true } } else { Phrase::Question };
                (kind, start..bars.min(start + 4))
            };
            (0..bars).step_by(4).map(phrase).collect()
        };
        let period = |of: &Progression| {
            let phrases = phrases(bars);
            let chords = |(phrase, bars): &(Phrase, Range<usize>)| match phrase {
                Phrase::Question => of.0[..4].to_vec(),
                Phrase::Answer { .. } => of.0[4..].to_vec(),
                Phrase::Lift => last(piece.climb, bars.len()),
            };
            (phrases.iter().flat_map(chords).collect(), phrases)
        };
        let (numerals, phrases): (Vec<Numeral>, _) = match &arrangement.chords {
            Chords::Theme => period(piece.theme),
            Chords::Verse => period(piece.verse),
            Chords::Bridge => period(piece.bridge),
            Chords::Opening => (first(piece.theme), straight()),
            Chords::Climb => (last(piece.climb, bars), straight()),
            Chords::Starting(written) => (first(written), straight()),
            Chords::Ending(written) => (last(written, bars), straight()),
        };
        let chords = numerals.iter().map(|numeral| numeral.in_key(key)).collect();
        Self { arrangement, key, chords, phrases }
    }

    /// The bars in which a layer plays. It enters and leaves with a phrase if one is near.
    pub fn bars_of(&self, layer: &Layer) -> Range<usize> {
        let bars = self.chords.len();
        let snap = |share: f32| {
            let bar = share * bars as f32;
            let reach = if layer.play == Play::Rise { 0.0 } else { bars as f32 / 6.0 };
            let mut starts = self.phrases.iter().map(|(_, bars)| bars.start);
            starts
                .find(|&start| (start as f32 - bar).abs() <= reach)
                .unwrap_or(bar.round() as usize)
        };
        let end = if layer.to == 1.0 { bars } else { snap(layer.to).max(1) };
        snap(layer.from).min(end - 1)..end
    }
}

fn last(of: &Progression, bars: usize) -> Vec<Numeral> {
    let mut numerals: Vec<_> = of.0.iter().rev().copied().cycle().take(bars).collect();
    numerals.reverse();
    numerals
}

/// Whole periods of eight bars, then one more answer if it fits, then a lift.
fn phrases(bars: usize) -> Vec<(Phrase, Range<usize>)> {
    let phrase = |start: usize| {
        let kind = match (start % 8, bars - start) {
            (_, ..4) => Phrase::Lift,
            (0, left) if left >= 8 || start == 0 => Phrase::Question,
            _ => Phrase::Answer { again: start > 4 },
        };
        (kind, start..bars.min(start + 4))
    };
    (0..bars).step_by(4).map(phrase).collect()
}
