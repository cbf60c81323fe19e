//! The acoustic models, against what physics says of them.

use serde_json::{Value, json};

use super::*;
use crate::music::score::Room;

/// A3, at 220 Hz.
const PITCH: f32 = 57.0;

/// An instrument that has only these sources.
fn patch_of(mut sources: Value, pitch: f32) -> &'static Patch {
    (sources["pitch"], sources["envelope"]) = (json!(pitch), json!([0.001, 1, 1, 1]));
    Box::leak(Box::new(serde_json::from_value(sources).unwrap()))
}

/// Two seconds of a note.
fn note_of(sources: Value, pitch: f32, tone: f32) -> Vec<Vec2> {
    let patch = patch_of(sources, pitch);
    let note = Note { tone: [tone; 2], ..Note::new(patch, 0, 3 * SECOND, pitch) };
    listen(&mut playing(&[note.louder(-24.0)]), 2.0)
}

fn during(sound: &[Vec2], from: f32, to: f32) -> &[Vec2] {
    &sound[(from * RATE) as usize..(to * RATE) as usize]
}

/// The strongest frequency within 2% of a guess, to a fiftieth of 1%.
fn peak_near(sound: &[Vec2], guess: f32) -> f32 {
    let tries = (-100..=100).map(|step| guess * (1.0 + step as f32 / 5000.0));
    let levels = tries.map(|hertz| (hertz, level_at(sound, hertz)));
    levels.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// The decibels that a frequency loses in half a second.
fn loss(sound: &[Vec2], hertz: f32) -> f32 {
    level_at(during(sound, 0.1, 0.3), hertz) - level_at(during(sound, 0.6, 0.8), hertz)
}

/// The power between two frequencies, in decibels.
fn band(sound: &[Vec2], low: f32, high: f32) -> f32 {
    let tries = (low as usize..high as usize).step_by(2);
    let power = tries.map(|hertz| libm::powf(10.0, level_at(sound, hertz as f32) / 10.0));
    10.0 * libm::log10f(power.sum())
}

fn string(stiffness: f32) -> Value {
    json!({ "string": { "position": 0.2, "slope": 1, "softness": 3000, "stiffness": stiffness,
        "decay": 1, "damping": 880, "twin": [0, 0, 1] } })
}

#[test]
fn a_string_is_in_tune_from_the_lowest_note_to_the_highest() {
    for (pitch, hertz) in [(33.0, 55.0), (PITCH, 220.0), (93.0, 1760.0)] {
        let sound = note_of(string(0.001), pitch, 0.5);
        let heard = peak_near(during(&sound, 0.0, 0.6), hertz);
        assert!((heard / hertz - 1.0).abs() < 5e-4, "{heard} for {hertz}");
    }
}

#[test]
fn a_stiff_string_has_sharp_harmonics() {
    // 8 × 220 × √(1.064 / 1.001)
    let heard = peak_near(during(&note_of(string(0.001), PITCH, 0.5), 0.0, 0.3), 1800.0);
    assert!((heard - 1814.5).abs() < 1.0, "{heard}");
}

#[test]
fn a_string_lacks_the_harmonic_with_a_node_where_it_is_plucked_and_its_high_ones_die_first() {
    let sound = note_of(string(0.0), PITCH, 0.5);
    let start = during(&sound, 0.02, 0.2);
    assert!(level_at(start, 5.0 * 220.0) < level_at(start, 6.0 * 220.0) - 35.0);
    // Half a decay is 4.34 dB, times 1 + (hertz / damping)².
    for (hertz, wanted) in [(220.0, 4.61), (880.0, 8.69)] {
        assert!((loss(&sound, hertz) - wanted).abs() < 0.1, "{hertz}: {}", loss(&sound, hertz));
    }
}

#[test]
fn a_harder_blow_is_brighter_and_no_louder() {
    let [soft, hard] = [0.0, 1.0].map(|tone| note_of(string(0.0), PITCH, tone));
    let [soft, hard] = [&soft, &hard].map(|sound| during(sound, 0.005, 0.055));
    assert!(level_at(hard, 12.0 * 220.0) > level_at(soft, 12.0 * 220.0) + 10.0);
    assert!((decibels(hard) - decibels(soft)).abs() < 1.0);
}

#[test]
fn a_bell_rings_in_its_own_modes_and_each_beats_against_its_twin() {
    let bell = |twin: Value| {
        let modes = json!([[1, 1, 2], [2.4, 1, 0.5]]);
        note_of(json!({ "struck": { "modes": modes, "softness": 9000, "twin": twin } }), PITCH, 0.5)
    };
    let sound = bell(json!([0, 0, 1]));
    assert!((peak_near(during(&sound, 0.0, 0.4), 525.0) - 528.0).abs() < 0.2);
    assert!((loss(&sound, 220.0) - 2.17).abs() < 0.1 && (loss(&sound, 528.0) - 8.69).abs() < 0.1);

    // 7.85 cents are 1 Hz here, so the pair cancels after half a second and is back after one.
    let sound = bell(json!([7.85, 1, 1]));
    let around = |at: f32| level_at(during(&sound, at - 0.04, at + 0.04), 220.5);
    assert!(around(0.5) < around(1.0) - 12.0);
}

#[test]
fn an_organ_holds_its_note_and_a_brighter_tone_draws_more_stops() {
    let organ = json!({ "ranks": [[1, 1, 2, 2], [3, 1, 1, 1, 0.7]] });
    let [quiet, full] = [0.5, 0.7].map(|tone| note_of(organ.clone(), PITCH, tone));
    let above = |sound, hertz| {
        level_at(during(sound, 1.0, 1.5), hertz) - level_at(during(sound, 1.0, 1.5), 220.0)
    };
    assert!(loss(&full, 220.0).abs() < 0.05);
    assert!((above(&quiet, 440.0) + 12.0).abs() < 2.2);
    assert!(above(&quiet, 660.0) < -60.0 && above(&full, 660.0).abs() < 2.2);
}

fn choir() -> Value {
    let vowels = json!([
        { "hz": [330, 2310, 3300, 4400], "levels": [1, 1, 0, 0] },
        { "hz": [770, 1210, 3300, 4400], "levels": [1, 1, 0, 0] },
    ]);
    json!({ "choir": { "vowels": vowels, "widths": [80, 80, 200, 200], "scatter": 8, "vibrato": [15, 5], "air": 0 } })
}

#[test]
fn a_choir_has_the_formants_of_its_vowel() {
    // At 110 Hz, "ee" has them on harmonics 3 and 21, and "ah" on 7 and 11.
    for (tone, wanted) in [(0.0, [3, 21]), (1.0, [7, 11])] {
        let sound = note_of(choir(), 45.0, tone);
        let level = |harmonic: usize| {
            let hertz = 110.0 * harmonic as f32;
            let heard = band(during(&sound, 0.1, 0.6), 0.98 * hertz, 1.02 * hertz);
            (harmonic, heard + 20.0 * libm::log10f(harmonic as f32))
        };
        let strongest = |harmonics: std::ops::Range<usize>| {
            harmonics.map(level).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
        };
        assert_eq!([strongest(1..9), strongest(9..24)], wanted);
    }
}

#[test]
fn a_choir_is_as_loud_on_a_formant_as_between_two() {
    let levels =
        [45.0, 52.0, 64.0, 70.0, 79.0].map(|pitch| decibels(&note_of(choir(), pitch, 1.0)));
    assert!(levels.iter().all(|level| (level - levels[0]).abs() < 4.0), "{levels:?}");
}

#[test]
fn breath_hisses_at_the_harmonics_of_the_note_and_most_as_it_starts() {
    let breath = json!({ "levels": [1, 1, 0, 0], "q": 30, "chiff": [6, 0.1], "flutter": 0 });
    let sound = note_of(json!({ "breath": breath }), 81.0, 0.5);
    let near = |hertz: f32| band(during(&sound, 1.0, 1.5), hertz - 40.0, hertz + 40.0);
    assert!(near(880.0).min(near(1760.0)) > near(1320.0).max(near(2640.0)) + 15.0);
    assert!(decibels(during(&sound, 0.0, 0.1)) > decibels(during(&sound, 1.0, 2.0)) + 8.0);
}

#[test]
fn a_room_rings_for_as_long_as_it_says() {
    for seconds in [1.5, 6.0] {
        let noise = json!({ "level": 1, "hz": 800, "q": 1, "decay": 0.02 });
        let clap = patch_of(json!({ "noise": noise, "reverb": 1 }), PITCH);
        let notes = vec![(Part::Lead, Note::new(clap, SECOND / 2, 100, PITCH))];
        let room = Room { seconds, damping: 20_000.0 };
        // The band moves there while the score is playing.
        let surroundings = vec![(SECOND / 10, Surroundings { room, ambience: 0.0 })];
        let score = Score { surroundings, beat: 24_000, notes, ..Score::default() };
        let mut synth = Synth::new();
        play(&mut synth, score, 0, Exit::Fade);
        let sound = listen(&mut synth, 2.5);
        let lost = decibels(during(&sound, 1.0, 1.4)) - decibels(during(&sound, 2.0, 2.4));
        assert!((60.0 / lost / seconds - 1.0).abs() < 0.15, "{lost} dB a second, for {seconds} s");
    }
}
