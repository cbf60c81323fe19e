//! Writes a score from a seed: picks a key, a motif and chords, and has the band play
//! its world's arrangement with them. The place's band takes over for the closing.

mod ambience;
mod closing;
mod form;
mod melody;
mod players;

use std::collections::BTreeMap;

pub use self::closing::CLOSINGS;

use self::closing::LocalBand;
use self::form::{Arrangement, Section};
use self::melody::Tune;
use super::material::{self, BANDS, FILLS, Feel, Groove, Kit, PROGRESSIONS, STYLES, Style, TUNES};
use super::pattern::Pattern;
use super::score::{Band, Room, Score, Surroundings};
use super::theory::{Key, Progression};
use crate::assets::{self, Cached};
use crate::seed::Seed;
use crate::storyboard::{SceneName, Storyboard};
use crate::time::{SAMPLES_PER_TICK, Tempo};

/// Steps are sixteenths.
const BAR: usize = 16;
/// An endless piece plays its sections this often, with new chords and patterns, before it loops.
const ENDLESS_ROUNDS: u64 = 6;
const ENDLESS_SECTION_BARS: usize = 16;

/// The score of the whole film.
pub fn film(storyboard: &Storyboard) -> Score {
    let piece = Piece::new(storyboard, 0);
    let mut score = piece.blank_score();
    let closing = &Cached::force(&CLOSINGS)[storyboard.choices.place];
    let sections = form::film(storyboard, &closing.sections);
    let (imagined, built) = sections.split_at(sections.len() - closing.sections.len());
    for &(arrangement, bars) in imagined {
        piece.append(arrangement, bars, &mut score);
    }
    let piece = piece.handed_to(&closing.band);
    let mut starts = Vec::new();
    for &(arrangement, bars) in built {
        starts.push((arrangement.name.as_str(), score.length));
        piece.append(arrangement, bars, &mut score);
    }
    ambience::scatter(&closing.ambience, &starts, piece.seed, &mut score);
    score.notes.sort_by_key(|(_, note)| note.start);
    score
}

/// A long loop for a scene that goes on unbroken.
pub fn endless(storyboard: &Storyboard, scene: SceneName) -> Score {
    let mut score = Score { looped: true, ..Piece::new(storyboard, 0).blank_score() };
    for round in 0..ENDLESS_ROUNDS {
        let piece = Piece::new(storyboard, round);
        for arrangement in form::endless(piece.world, scene) {
            piece.append(arrangement, ENDLESS_SECTION_BARS, &mut score);
        }
    }
    score.notes.sort_by_key(|(_, note)| note.start);
    score
}

/// All that the seed decides.
struct Piece {
    /// The seed of the patterns and of the players' touch.
    seed: Seed,
    world: &'static str,
    tempo: Tempo,
    style: &'static Style,
    key: Key,
    band: Band,
    room: Room,
    riffs: Riffs,
    tune: Tune,
    theme: &'static Progression,
    verse: &'static Progression,
    bridge: &'static Progression,
    climb: &'static Progression,
}

/// What the band plays behind the tune.
struct Riffs {
    arps: &'static [Pattern],
    comps: &'static [Pattern],
    grooves: &'static BTreeMap<Feel, Groove>,
    fills: &'static [Kit],
}

impl Piece {
    /// Every `round` of a seed has the same style, key and band.
    fn new(storyboard: &Storyboard, round: u64) -> Self {
        let (seed, tempo, style) = (storyboard.seed, storyboard.tempo, &STYLES[&storyboard.band]);
        let world = storyboard.choices.world;
        let mut luck = seed.stream("style");
        let key = Key { tonic: 60 + luck.below(12) as i32, mode: *luck.pick(&style.modes) };
        let band = material::hire(BANDS.of(world).chairs.iter().chain(&style.band), &mut luck);
        let Style { arps, comps, grooves, .. } = style;

        let seed = seed.child("music").nth(round);
        let mut luck = seed.stream("tune");
        let progressions = PROGRESSIONS.of(world).get(&key.mode).unwrap_or_else(|| {
            let cause = format!("has no chords in {:?}, for {}", key.mode, storyboard.band);
            assets::reject(&PROGRESSIONS.path(world), "", cause)
        });
        let theme = luck.pick(&progressions.themes);
        let chords: Vec<_> = theme.0.iter().map(|numeral| numeral.in_key(key)).collect();
        let audition = |_| Tune::over(TUNES.of(world), &mut luck, &chords, key);
        // Of a few motifs, keep the one that these chords bend the least.
        let (tune, _) = (0..3).map(audition).min_by_key(|&(_, strain)| strain).expect("three");
        let (verse, bridge) = (luck.pick(&progressions.verses), luck.pick(&progressions.bridges));
        Self {
            seed,
            world,
            tempo,
            style,
            key,
            band,
            room: BANDS.of(world).room,
            riffs: Riffs { arps, comps, grooves, fills: FILLS.of(world) },
            tune,
            theme,
            verse,
            bridge,
            climb: &progressions.climb,
        }
    }

    /// The same tune, chords, key, tempo and swing, in other hands.
    fn handed_to(self, local: &'static LocalBand) -> Self {
        let LocalBand { room, chairs, arps, comps, grooves, fills, .. } = local;
        let band = material::hire(chairs.iter(), &mut self.seed.stream("local band"));
        Self { band, room: *room, riffs: Riffs { arps, comps, grooves, fills }, ..self }
    }

    fn blank_score(&self) -> Score {
        let beat = self.tempo.beat_ticks() * SAMPLES_PER_TICK;
        let swing = (self.style.swing * beat as f32 / 4.0) as u64;
        Score { beat, swing, ..Score::default() }
    }

    fn append(&self, arrangement: &'static Arrangement, bars: usize, score: &mut Score) {
        let section = Section::new(self, arrangement, bars);
        let (start, bar) = (score.length, 4 * score.beat);
        let starts = (0..).map(|index| start + index * bar);
        score.changes.extend(starts.zip(section.chords.iter().copied()));
        let surroundings = Surroundings { room: self.room, ambience: arrangement.ambience };
        score.surroundings.push((start, surroundings));
        players::perform(self, &section, score);
        score.length += bars as u64 * bar;
    }
}

#[cfg(test)]
mod tests;
