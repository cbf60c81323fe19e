use std::ptr::from_ref;

use super::*;
use crate::assets::{Edition, Fault};
use crate::music::proofread;
use crate::music::score::samples;

/// One seed's film in each place.
fn tour(seed: u64) -> [Score; PLACES.len()] {
    PLACES.map(|place| film(&storyboard_in(seed, place)))
}

fn patches(score: &Score, span: Range<u64>, wanted: impl Fn(Part) -> bool) -> BTreeSet<usize> {
    let notes = starting(score, span).filter(|(part, _)| wanted(*part));
    notes.map(|(_, note)| from_ref(note.patch).addr()).collect()
}

#[test]
fn the_place_changes_nothing_before_the_build_and_none_of_the_chords() {
    for seed in 0..8 {
        let build = start_of(seed, SceneName::Build);
        let before = |score: &Score| {
            let heard = |(_, note): &(Part, Note)| (note.start, note.pitch, from_ref(note.patch));
            Vec::from_iter(starting(score, 0..build).map(heard))
        };
        let [first, others @ ..] = &tour(seed);
        for other in others {
            assert!(before(first) == before(other) && first.changes == other.changes, "{seed}");
            let room = |score: &Score, sample| score.surroundings_at(sample).room;
            assert_eq!(room(first, build - 1), room(other, build - 1));
            assert_ne!(room(first, build), room(other, build));
        }
    }
}

#[test]
fn no_two_places_share_a_pitched_instrument_in_the_drop_a_beat_or_an_ambient_sound() {
    for seed in 0..8 {
        let [drop, set_up] =
            ["first-throw", "set-up"].map(|mark| bar_line(seed, SceneName::Build, mark));
        let character = |score: Score| {
            let own = |part| matches!(part, Part::Lead | Part::Bells | Part::Ambience);
            let beat = [Part::Kick, Part::Snare].map(|part| figure(&score, part, drop, 2));
            let onsets: Vec<_> = beat.iter().flatten().map(|(start, _)| *start).collect();
            let band = patches(&score, drop..set_up, |part| part <= Part::Bass);
            (patches(&score, drop..score.length, own), onsets, band)
        };
        let places = tour(seed).map(character);
        for (index, (own, beat, band)) in places.iter().enumerate() {
            for (place, other) in PLACES.iter().zip(&places[..index]) {
                let pair = format!("seed {seed}: {place} and {}", PLACES[index]);
                assert!(own.is_disjoint(&other.0) && *beat != other.1, "{pair}");
                assert!(band.is_disjoint(&other.2), "{pair}");
            }
        }
    }
}

#[test]
fn the_ambience_lasts_through_the_closing_and_comes_forward_in_the_silence() {
    for (seed, score) in films() {
        let mut heard_until = start_of(seed, SceneName::Build) + samples(2.0);
        for note in score.part(Part::Ambience) {
            assert!(note.start <= heard_until + samples(3.0), "seed {seed}: a gap");
            heard_until = heard_until.max(note.end());
        }
        assert!(heard_until + samples(5.0) >= score.length, "seed {seed}");

        let [drop, relief, hit, replay] = ["first-throw", "relief", "hit", "replay"]
            .map(|mark| bar_line(seed, SceneName::Build, mark));
        assert!(starting(&score, relief..hit).count() > 0, "seed {seed}");
        let levels = [replay, drop, relief].map(|sample| score.surroundings_at(sample).ambience);
        assert!(levels.is_sorted_by(|softer, louder| softer < louder), "{levels:?}");
    }
}

#[test]
fn proofreading_passes_every_place_and_names_the_file_of_a_slip() {
    proofread();
    let slips = [
        ("moon/band.json", "\"riser\": {", "\"toll\": {", "a chair for the riser"),
        ("coast/band.json", "\"half\":", "\"verse\":", "a half groove"),
        ("snow/layers.json", "\"evening\"", "\"morning\"", "no section \"morning\""),
        ("desert/ambience.json", "\"stare\"", "\"glare\"", "no section \"glare\""),
        ("moon/ambience.json", "[8, 8]", "[0, 0]", "at least"),
        ("moon/ambience.json", "[[[0, 8, 0]]]", "[]", "needs a figure"),
    ];
    for (file, right, wrong, cause) in slips {
        let path = format!("music/places/{file}");
        let edition = Edition::embedded().with(&path, &assets::text(&path).replace(right, wrong));
        let payload = std::panic::catch_unwind(|| edition.pinned(proofread)).unwrap_err();
        let fault = payload.downcast::<Fault>().unwrap().to_string();
        assert!(fault.starts_with(&path) && fault.contains(cause), "{fault}");
    }
}
