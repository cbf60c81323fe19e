mod models;

use super::master::CEILING;
use super::*;
use crate::music::material::PATCHES;
use crate::music::patch::{Patch, Saws};
use crate::music::theory::hertz;
use crate::music::{composer, jazz};
use crate::seed::Seed;
use crate::storyboard::{PLACES, SceneName, Storyboard, WORLDS, Wishes};
use crate::time::SAMPLES_PER_TICK;

const SECOND: u64 = SAMPLE_RATE as u64;

fn play(synth: &mut Synth, score: Score, from: u64, exit: Exit) {
    let at = synth.now().unwrap_or(0);
    synth.obey(Command::Play { score: Arc::new(score), at, span: from..u64::MAX, exit });
}

fn playing(notes: &[Note]) -> Synth {
    let notes = notes.iter().map(|&note| (Part::Lead, note)).collect();
    let mut synth = Synth::new();
    play(&mut synth, Score { beat: 24_000, notes, ..Score::default() }, 0, Exit::Fade);
    synth
}

fn listen(synth: &mut Synth, seconds: f32) -> Vec<Vec2> {
    (0..(seconds / BLOCK_SECONDS).round() as usize).flat_map(|_| synth.render()).collect()
}

fn decibels(sound: &[Vec2]) -> f32 {
    let power: f32 = sound.iter().map(|sample| sample.length_squared() / 2.0).sum();
    10.0 * libm::log10f(power / sound.len() as f32 + 1e-20)
}

/// One frequency's level, in decibels above a floor that depends on the sound's length.
fn level_at(sound: &[Vec2], hertz: f32) -> f32 {
    let term = |(index, sample): (usize, &Vec2)| {
        let window = libm::sinf(std::f32::consts::PI * index as f32 / sound.len() as f32);
        let turns = (f64::from(hertz) * index as f64 / f64::from(RATE)).fract() as f32;
        Vec2::from_angle(std::f32::consts::TAU * turns) * sample.x * window * window
    };
    20.0 * libm::log10f(sound.iter().enumerate().map(term).sum::<Vec2>().length())
}

/// The sharpest corner in a wave. A cut in a sound that is this smooth is a click.
fn sharpest(sound: &[Vec2]) -> f32 {
    sound.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).abs().max_element()).fold(0.0, f32::max)
}

fn hum(start: u64) -> Note {
    Note::new(&PATCHES["sub"], start, 10 * SECOND, 45.0)
}

fn impact(synth: &mut Synth, class: ImpactClass, patch: &str) {
    let note = Note::new(&PATCHES[patch], synth.now, SECOND / 5, PATCHES[patch].pitch);
    synth.obey(Command::Sound { group: Group::Impact(class), note, duck: 0.0 });
}

#[test]
fn every_patch_is_well_formed_and_as_loud_as_the_others() {
    let mut corrections = Vec::new();
    for (name, patch) in PATCHES.iter() {
        assert_eq!(patch.excess(), None, "{name}");
        let [attack, decay, _, release] = patch.envelope;
        assert!(attack >= 0.001 && decay > 0.0 && release >= 0.01, "{name}: it would click");

        let note = Note::new(patch, 0, SECOND * 6 / 10, patch.pitch).louder(-20.0);
        let sound = listen(&mut playing(&[note]), 0.8);
        let loudest = sound.chunks(4800).map(decibels).fold(f32::MIN, f32::max);
        let wanted = patch.gain - 40.0 - loudest;
        if !(-1.5..1.5).contains(&(wanted - patch.gain)) {
            corrections.push(format!("{name}: set its gain to {wanted:.1}"));
        }
    }
    assert!(corrections.is_empty(), "{}", corrections.join("\n"));
}

#[test]
fn a_note_starts_on_its_sample() {
    for start in [400, 417, 439] {
        let sound = listen(&mut playing(&[Note::new(&PATCHES["hat"], start, 100, 60.0)]), 0.02);
        let first = sound.iter().position(|sample| sample.length() > 1e-9).unwrap();
        assert_eq!(first, start as usize + Synth::LATENCY);
    }
}

#[test]
fn a_high_saw_folds_next_to_nothing_back() {
    let saws = Saws { cutoff: 16_000.0, ..Default::default() };
    let bare = Patch {
        pitch: 90.0,
        envelope: [0.01, 1.0, 1.0, 0.1],
        saws: Some(saws),
        ..Patch::default()
    };
    let note = Note::new(Box::leak(Box::new(bare)), 0, SECOND, 90.0).louder(-12.0);
    let sound = listen(&mut playing(&[note]), 0.3).split_off(4800);
    // These harmonics land below 5 kHz. In a plain saw they would be only 30 dB down.
    for harmonic in 30..=32 {
        let alias =
            level_at(&sound, RATE - harmonic as f32 * hertz(90.0)) - level_at(&sound, hertz(90.0));
        assert!(alias < -65.0, "harmonic {harmonic}: {alias} dB");
    }
}

#[test]
fn nothing_that_interrupts_a_note_clicks() {
    let interruptions: [fn(&mut Synth); 6] = [
        |synth| play(synth, Score { beat: 24_000, ..Score::default() }, 0, Exit::WindDown),
        |synth| play(synth, Score { beat: 19_200, ..Score::default() }, 0, Exit::Fade),
        |synth| synth.send_off(Exit::Stolen),
        |synth| synth.obey(Command::Mute(true)),
        |synth| synth.obey(Command::Leave),
        |synth| {
            synth.obey(Command::Sound { group: Group::Events, note: hum(synth.now), duck: 6.0 })
        },
    ];
    for (index, interrupt) in interruptions.iter().enumerate() {
        let mut synth = playing(&[hum(0)]);
        let mut sound = listen(&mut synth, 0.302);
        interrupt(&mut synth);
        sound.extend(listen(&mut synth, 0.5));
        assert!(sharpest(&sound) < 0.001, "interruption {index}: {}", sharpest(&sound));
        let is_silent = decibels(&sound[sound.len() - 2400..]) < -70.0;
        assert_eq!(is_silent, index < 5, "interruption {index}");
    }
}

#[test]
fn coming_in_late_takes_up_held_notes_but_not_struck_ones() {
    let bell = Note::new(&PATCHES["glass-bell"], 0, 10 * SECOND, 72.0);
    let score = Score {
        beat: 24_000,
        notes: vec![(Part::Sub, hum(0)), (Part::Bells, bell)],
        ..Score::default()
    };
    let mut synth = Synth::new();
    play(&mut synth, score, 2 * SECOND, Exit::Fade);
    let sound = listen(&mut synth, 0.4);
    assert_eq!(synth.voices.len(), 1);
    assert!(sharpest(&sound) < 0.001 && decibels(&sound[9600..]) > -22.0);
}

#[test]
fn a_looped_score_comes_round_on_time_even_after_a_skip() {
    let hat = Note::new(&PATCHES["hat"], 0, 100, 60.0);
    let score = Score {
        beat: 24_000,
        length: SECOND,
        looped: true,
        notes: vec![(Part::Hat, hat)],
        ..Score::default()
    };
    let mut synth = Synth::new();
    play(&mut synth, score, 0, Exit::Fade);
    synth.skip(5 * SECOND + SECOND / 2);
    let sound = listen(&mut synth, 1.6);
    let loud = sound.chunks(4800).enumerate().filter(|(_, tenth)| decibels(tenth) > -30.0);
    assert_eq!(loud.map(|(tenth, _)| tenth).collect::<Vec<_>>(), [5, 15]);
}

#[test]
fn the_stop_silences_the_reverb_too() {
    for world in WORLDS {
        let score =
            composer::film(&Storyboard::new(Seed(2), &Wishes::default().or_in(world), None));
        let from = score.stop.unwrap() - SECOND;
        let mut synth = Synth::new();
        play(&mut synth, score, from, Exit::Fade);
        assert!(decibels(&listen(&mut synth, 1.0)) > -22.0, "{world}");
        assert!(decibels(&listen(&mut synth, 1.5)[19_200..]) < -80.0, "{world}");
    }
}

#[test]
fn a_places_ambience_is_faint_in_the_silence_gone_in_the_replay_and_leaves_with_the_band() {
    for place in PLACES {
        let mut wishes = Wishes::default();
        wishes.add("film.place", place);
        let storyboard = Storyboard::new(Seed(2), &wishes, None);
        let mut score = composer::film(&storyboard);
        score.notes.retain(|(part, _)| *part == Part::Ambience);
        let joined_at = |mark| {
            let (mut synth, from) = (Synth::new(), storyboard.mark(SceneName::Build, mark));
            play(&mut synth, score.clone(), from * SAMPLES_PER_TICK, Exit::Fade);
            let level = decibels(&listen(&mut synth, 1.6)[38_400..]);
            synth.obey(Command::Rest);
            listen(&mut synth, 0.2);
            assert!(synth.voices.is_empty(), "{place}");
            level
        };
        let [silence, replay] = ["relief", "replay"].map(joined_at);
        assert!((-45.0..-27.0).contains(&silence), "{place}: {silence} dB");
        assert!(replay < -50.0, "{place}: {replay} dB");
    }
}

#[test]
fn muting_keeps_the_impacts() {
    let mut synth = Synth::new();
    play(&mut synth, jazz::set(Seed(1)), 0, Exit::Fade);
    listen(&mut synth, 0.5);
    synth.obey(Command::Mute(true));
    assert!(decibels(&listen(&mut synth, 1.0)[14_400..]) < -80.0);
    impact(&mut synth, ImpactClass::Medium, "plank");
    assert!(decibels(&listen(&mut synth, 0.1)) > -23.0);
    synth.obey(Command::Mute(false));
    assert!(decibels(&listen(&mut synth, 1.0)[24_000..]) > -28.0);
}

#[test]
fn a_hail_of_lighter_impacts_neither_steals_a_heavy_one_nor_passes_the_ceiling() {
    let mut synth = playing(&[]);
    for round in 0..100 {
        for _ in 0..20 {
            impact(&mut synth, ImpactClass::Light, "pebble");
            impact(&mut synth, ImpactClass::Medium, "plank");
        }
        if round % 25 == 0 {
            impact(&mut synth, ImpactClass::Heavy, "thud");
        }
        let sound = listen(&mut synth, 0.005);
        assert!(sound.iter().all(|sample| sample.abs().max_element() <= CEILING + 1e-4));
    }
    let heavy =
        synth.voices.iter().filter(|voice| voice.group == Group::Impact(ImpactClass::Heavy));
    assert_eq!(heavy.filter(|voice| !voice.is_leaving()).count(), 4);
}
