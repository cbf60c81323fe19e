mod places;

use std::collections::BTreeSet;
use std::ops::Range;

use super::melody::is_strong;
use super::*;
use crate::music::score::{Note, Part};
use crate::music::theory::Pitch;
use crate::storyboard::{PLACES, ScenePlan, WORLDS, Wishes, bands};

const SEEDS: u64 = 120;

/// The places take turns, each for seven seeds, so that each meets every world and length.
fn storyboard(seed: u64) -> Storyboard {
    storyboard_in(seed, PLACES[(seed / 7 % PLACES.len() as u64) as usize])
}

/// Every third is as short as can be, and every fifth as long.
fn storyboard_in(seed: u64, place: &'static str) -> Storyboard {
    let slot = if seed % 3 == 1 { Some(160.0) } else { (seed % 5 == 2).then_some(320.0) };
    let mut wishes = Wishes::default().or_in(world(seed));
    wishes.add("film.place", place);
    Storyboard::new(Seed(seed), &wishes, slot)
}

/// The worlds take turns.
fn world(seed: u64) -> &'static str {
    WORLDS[(seed % WORLDS.len() as u64) as usize]
}

/// The scene in which a seed's band plays the whole theme with all that it has.
fn climax(seed: u64) -> SceneName {
    match world(seed) {
        "terraces" => SceneName::Walls,
        "glass" => SceneName::Select,
        "paper" => SceneName::Limbs,
        _ => SceneName::Fill,
    }
}

fn start_of(seed: u64, scene: SceneName) -> u64 {
    storyboard(seed).scene(scene).start * SAMPLES_PER_TICK
}

fn films() -> impl Iterator<Item = (u64, Score)> {
    (0..SEEDS).chain([u64::MAX]).map(|seed| (seed, film(&storyboard(seed))))
}

/// The sample at which the picture has a mark.
fn bar_line(seed: u64, scene: SceneName, mark: &str) -> u64 {
    storyboard(seed).mark(scene, mark) * SAMPLES_PER_TICK
}

fn starting(score: &Score, span: Range<u64>) -> impl Iterator<Item = &(Part, Note)> {
    score.notes.iter().filter(move |(_, note)| span.contains(&note.start))
}

/// A part's onsets and pitches in some bars.
fn figure(score: &Score, part: Part, start: u64, bars: u64) -> Vec<(u64, Pitch)> {
    let notes = starting(score, start..start + bars * 4 * score.beat);
    let notes = notes.filter(|(played, _)| *played == part);
    notes.map(|(_, note)| (note.start - start, note.pitch as Pitch)).collect()
}

#[test]
fn the_material_has_the_shapes_that_the_composer_expects() {
    for world in WORLDS {
        for progressions in PROGRESSIONS.of(world).values() {
            let periods = [&progressions.themes, &progressions.verses, &progressions.bridges];
            assert!(periods.into_iter().flatten().all(|period| period.0.len() == 8));
            assert!(progressions.climb.0.len() >= 7);
        }
        let tunes = TUNES.of(world);
        let motifs = tunes.motifs.iter().flat_map(|motif| [&motif.call, &motif.reply]);
        assert!(motifs.chain(&tunes.closes).all(|figure| figure.steps == 2 * BAR));
        assert!(FILLS.of(world).iter().flat_map(|kit| kit.values()).all(|fill| fill.steps == BAR));

        let own: Vec<_> =
            bands().filter(|(_, path)| path.contains(&format!("/{world}/"))).collect();
        assert!(own.len() >= 2, "{world}");
        for style in own.iter().map(|(name, _)| &STYLES[*name]) {
            assert!(style.modes.iter().all(|mode| PROGRESSIONS.of(world).contains_key(mode)));
            assert_eq!(
                Vec::from_iter(style.grooves.keys()),
                [&Feel::Verse, &Feel::Full, &Feel::Half]
            );
        }
    }
    assert_eq!(STYLES.len(), bands().count(), "two styles have one name");
}

#[test]
fn notes_fit_the_harmony() {
    let endless = |scene| (0..12).map(move |seed| (seed, endless(&storyboard(seed), scene)));
    let scores = films().chain(endless(SceneName::Neurons)).chain(endless(SceneName::Limbs));
    for (seed, score) in scores {
        let sixteenths = |samples: u64| ((4 * samples + score.beat / 2) / score.beat) as usize;
        // The stutter before the stop repeats whatever was sounding.
        let stuck = score.stop.map_or(0..0, |stop| stop - 2 * score.beat..stop);
        for (part, note) in score.notes.iter().filter(|(_, note)| !stuck.contains(&note.start)) {
            let (chord, pitch) = (score.chord_at(note.start), note.pitch as Pitch);
            let (step, length) = (sixteenths(note.start), sixteenths(note.length));
            let allowed = match part {
                Part::Lead | Part::Second | Part::Solo | Part::Bells if is_strong(step, length) => {
                    chord.tones
                }
                Part::Bass if step % BAR == 0 => chord.triad,
                Part::Lead | Part::Second | Part::Solo | Part::Bells | Part::Bass => chord.scale,
                _ if *part <= Part::Sub => chord.tones,
                _ => continue,
            };
            assert!(allowed.has(pitch), "seed {seed}: {part:?} plays {pitch} at step {step}");
        }
    }
}

#[test]
fn the_tune_can_be_sung_and_lies_above_the_chords() {
    for (seed, score) in films() {
        // A short scene has room for the question, but not for its answer.
        let bars =
            storyboard(seed).scene(climax(seed)).length * SAMPLES_PER_TICK / (4 * score.beat);
        let tune = figure(&score, Part::Lead, start_of(seed, climax(seed)), (bars / 4 * 4).min(8));
        let leaps: Vec<_> = tune.windows(2).map(|pair| (pair[1].1 - pair[0].1).abs()).collect();
        assert!(tune.iter().all(|(_, pitch)| (64..=91).contains(pitch)), "seed {seed}: {tune:?}");
        assert!(leaps.iter().all(|&leap| leap <= 12 && leap != 6), "seed {seed}: {leaps:?}");
        assert!(leaps.iter().sum::<i32>() <= 4 * leaps.len() as i32, "seed {seed}: {leaps:?}");
    }
}

#[test]
fn the_motif_of_the_title_returns_at_the_climax_in_the_drop_and_in_the_street() {
    for (seed, score) in films() {
        let at = |part, start| figure(&score, part, start, 2);
        let logo = bar_line(seed, SceneName::Title, "logo-locks");
        let herald = if world(seed) == "glass" { Part::Bells } else { Part::Lead };
        let motif = at(herald, logo);
        assert!(motif.len() >= 6, "seed {seed}");
        assert_eq!(at(Part::Lead, start_of(seed, climax(seed))), motif, "seed {seed}");
        let drop = bar_line(seed, SceneName::Build, "first-throw");
        // A place's band may have it in any octave, or in two.
        let names = |figure: Vec<(u64, Pitch)>, lift: Pitch| {
            BTreeSet::from_iter(figure.iter().map(|&(start, pitch)| (start, (pitch + lift) % 12)))
        };
        let lifted = names(motif, 2);
        for start in [drop, start_of(seed, SceneName::Street)] {
            let tunes = [Part::Lead, Part::Bells].map(|part| names(at(part, start), 0));
            assert!(tunes.contains(&lifted), "seed {seed}");
        }
    }
}

#[test]
fn each_world_has_its_climax_in_another_scene() {
    for (seed, score) in films() {
        let power = |plan: &&ScenePlan| {
            let [start, length] = [plan.start, plan.length].map(|ticks| ticks * SAMPLES_PER_TICK);
            let energy = |(_, note): &(Part, Note)| {
                let sounding = if note.patch.is_held() { note.length } else { score.beat / 4 };
                libm::powf(10.0, note.level[0] / 10.0) * sounding as f32
            };
            (1000.0 * starting(&score, start..start + length).map(energy).sum::<f32>()
                / length as f32) as u64
        };
        let storyboard = storyboard(seed);
        let imagined = &storyboard.scenes()[..SceneName::Analyse as usize];
        assert_eq!(imagined.iter().max_by_key(power).unwrap().name, climax(seed), "seed {seed}");
    }
}

#[test]
fn the_tunes_of_the_terraces_keep_to_five_notes_and_the_others_do_not() {
    for wanted in WORLDS {
        let (mut strays, mut count) = (0, 0);
        for (seed, score) in films().filter(|(seed, _)| world(*seed) == wanted) {
            let five = Piece::new(&storyboard(seed), 0).key.pentatonic();
            let tune = figure(&score, Part::Lead, start_of(seed, climax(seed)), 4);
            strays += tune.iter().filter(|(_, pitch)| !five.has(*pitch)).count();
            count += tune.len();
        }
        assert_eq!(20 * strays < count, wanted == "terraces", "{wanted}: {strays} of {count}");
    }
}

#[test]
fn sections_start_with_their_scenes() {
    for (seed, score) in films() {
        let bar = 4 * score.beat;
        let parts = |start| starting(&score, start..start + bar).map(|(part, _)| *part);
        let storyboard = storyboard(seed);
        assert_eq!(score.length, storyboard.length() * SAMPLES_PER_TICK);
        for plan in &storyboard.scenes()[1..] {
            let start = plan.start * SAMPLES_PER_TICK;
            let band = |start| parts(start).collect::<BTreeSet<_>>();
            assert_ne!(band(start - bar), band(start), "seed {seed}, {:?}", plan.name);
            assert!(starting(&score, start..start + 1).count() >= 3, "seed {seed}");
        }
        let first_kick = score.part(Part::Kick).next().unwrap().start;
        assert!(first_kick > start_of(seed, SceneName::Neurons), "seed {seed}");
        let last_drum = [Part::Kick, Part::Snare, Part::Hat].map(|part| score.part(part).last());
        let street = bar_line(seed, SceneName::Street, "address");
        assert!(last_drum.iter().all(|note| note.unwrap().start < street));
    }
}

#[test]
fn the_turning_points_are_scored() {
    for (seed, score) in films() {
        let bar = 4 * score.beat;
        let count = |part, span| starting(&score, span).filter(|(it, _)| *it == part).count();
        let error = bar_line(seed, SceneName::Analyse, "error");
        assert_eq!(score.stop, Some(error));
        assert_eq!(starting(&score, error..error + bar).count(), 0);

        let [hush, drop, wait, relief, hit, listing] =
            ["hush", "first-throw", "wait", "relief", "hit", "listing"]
                .map(|mark| bar_line(seed, SceneName::Build, mark));
        for quiet in [hush..drop, wait..relief] {
            assert_eq!(count(Part::Kick, quiet.clone()) + count(Part::Bass, quiet), 0);
        }
        let is_silent = starting(&score, relief..hit).all(|(part, _)| *part == Part::Ambience);
        assert!(is_silent, "silence before the hit");
        for blow in [drop, hit, listing] {
            assert_eq!([Part::Boom, Part::Kick].map(|part| count(part, blow..blow + 1)), [1, 1]);
        }
        let (triumph, last) = (score.chord_at(listing), score.chord_at(score.length - 1));
        assert!(triumph.triad.has(triumph.root + 4) && last == triumph, "seed {seed}");
        assert!(last.triad.has(score.part(Part::Lead).last().unwrap().pitch as Pitch));
        assert!(score.notes.iter().all(|(_, note)| note.end() + 96_000 <= score.length));
    }
}

#[test]
fn the_pad_moves_by_the_nearest_voices() {
    for (seed, score) in films() {
        let [drop, set_up] =
            ["first-throw", "set-up"].map(|mark| bar_line(seed, SceneName::Build, mark));
        let bars = (drop..set_up).step_by(4 * score.beat as usize);
        let chords = bars.map(|bar| figure(&score, Part::Pad, bar, 1));
        let chords: Vec<_> = chords.filter(|chord| !chord.is_empty()).collect();
        let voices = chords.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]).take(4));
        let moves: Vec<_> = voices.map(|(from, to)| (to.1 - from.1).abs()).collect();
        assert!(moves.iter().sum::<i32>() <= 2 * moves.len() as i32, "seed {seed}: {moves:?}");
    }
}

#[test]
fn seeds_are_different_pieces_and_not_one_piece_in_many_keys() {
    let pieces: Vec<_> = (0..SEEDS).map(|seed| Piece::new(&storyboard(seed), 0)).collect();
    let styles: BTreeSet<_> = pieces.iter().map(|piece| std::ptr::from_ref(piece.style)).collect();
    assert_eq!(styles.len(), STYLES.len());
    let shape = |(seed, score): (u64, Score)| {
        let tune = figure(&score, Part::Lead, start_of(seed, climax(seed)), 8);
        tune.windows(2).map(|pair| pair[1].1 - pair[0].1).collect::<Vec<_>>()
    };
    assert!(films().map(shape).collect::<BTreeSet<_>>().len() as u64 >= SEEDS * 9 / 10);
}
