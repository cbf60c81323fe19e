//! Writes a score from a seed: picks a key, a motif and chords, and has the band play
//! its world's arrangement with them.

mod form;
mod melody;
mod players;

use self::form::{Arrangement, Section};
use self::melody::Tune;
use super::material::{self, BANDS, PROGRESSIONS, STYLES, Style, TUNES};
use super::score::{Band, Score};
use super::theory::{Key, Progression};
use crate::assets;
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
    for (arrangement, bars) in form::film(storyboard) {
        piece.append(arrangement, bars, &mut score);
    }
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
    tune: Tune,
    theme: &'static Progression,
    verse: &'static Progression,
    bridge: &'static Progression,
    climb: &'static Progression,
}

impl Piece {
    /// Every `round` of a seed has the same style, key and band.
    fn new(storyboard: &Storyboard, round: u64) -> Self {
        let (seed, tempo, style) = (storyboard.seed, storyboard.tempo, &STYLES[&storyboard.band]);
        let world = storyboard.choices.world;
        let mut luck = seed.stream("style");
        let key = Key { tonic: 60 + luck.below(12) as i32, mode: *luck.pick(&style.modes) };
        let band = material::hire(BANDS.of(world).chairs.iter().chain(&style.band), &mut luck);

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
            tune,
            theme,
            verse,
            bridge,
            climb: &progressions.climb,
        }
    }

    fn blank_score(&self) -> Score {
        let beat = self.tempo.beat_ticks() * SAMPLES_PER_TICK;
        let swing = (self.style.swing * beat as f32 / 4.0) as u64;
        Score { room: BANDS.of(self.world).room, beat, swing, ..Score::default() }
    }

    fn append(&self, arrangement: &'static Arrangement, bars: usize, score: &mut Score) {
        let section = Section::new(self, arrangement, bars);
        let (start, bar) = (score.length, 4 * score.beat);
        let starts = (0..).map(|index| start + index * bar);
        score.changes.extend(starts.zip(section.chords.iter().copied()));
        players::perform(self, &section, score);
        score.length += bars as u64 * bar;
    }
}

#[cfg(test)]
mod tests;
