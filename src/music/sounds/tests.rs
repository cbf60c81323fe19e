use super::*;
use crate::music::{composer, jazz};
use crate::storyboard::{Storyboard, WORLDS};

const KINDS: [SoundKind; 10] = {
    use SoundKind::*;
    [
        LetterLocks,
        NeuronFires,
        WallCloses,
        SolidSnaps,
        BlockChosen,
        LimbSpikes,
        LineAppears,
        Error,
        Throw,
        Perfect,
    ]
};

/// The notes for some cues, each at its sample, heard from `distance` metres up the z axis.
fn notes(
    world: &'static str,
    score: &Score,
    distance: f32,
    cues: impl Iterator<Item = (u64, Cue)>,
) -> Vec<Note> {
    let (mut sounds, mut notes) = (Sounds::new(Seed(1), world), Vec::new());
    let listener = Camera::looking(Vec3::Z * distance, Vec3::ZERO);
    for (now, cue) in cues {
        sounds.answer(&cue, &listener, &Backing { score, place: now, now }, &mut |command| {
            let Command::Sound { note, .. } = command else { panic!("{command:?}") };
            notes.push(note);
        });
    }
    notes
}

#[test]
fn a_storm_of_any_kind_is_thinned_and_in_key_with_the_score_and_the_jazz() {
    for score in [composer::film(&Storyboard::of(3)), jazz::set(Seed(3))] {
        for (world, kind) in WORLDS.into_iter().flat_map(|world| KINDS.map(|kind| (world, kind))) {
            let event = Sounds::new(Seed(1), world).event_of(kind).unwrap();
            let cue = |tick: u64| Cue::Sound {
                kind,
                position: Vec3::ZERO,
                strength: 1.0,
                step: tick as u8,
            };
            let notes = notes(world, &score, 10.0, (0..12_000).map(|tick| (400 * tick, cue(tick))));
            let onsets = notes.chunk_by(|a, b| a.start == b.start).count();
            assert!((100..1400).contains(&onsets), "{world} {kind:?}: {onsets} in 100 s");
            for note in notes {
                assert!(score.chord_at(note.start).tones.has(note.pitch as Pitch), "{kind:?}");
                assert!(note.pitch <= 103.0, "{world} {kind:?}");
                assert!(!event.on_grid || score.grid_after(note.start) == note.start);
            }
        }
    }
}

#[test]
fn no_two_worlds_share_the_sound_of_an_event() {
    let mut owners = BTreeMap::new();
    for world in WORLDS {
        let events = WORLD_EVENTS.of(world);
        assert!(
            KINDS.iter().all(|kind| events.contains_key(kind) != BOOK.events.contains_key(kind))
        );
        for &Instrument(patch) in events.values().flat_map(|event| event.patches.iter().flatten()) {
            assert_eq!(*owners.entry(std::ptr::from_ref(patch)).or_insert(world), world);
        }
    }
}

#[test]
fn pan_and_distance_are_judged_relative_to_the_shot() {
    let score = composer::film(&Storyboard::of(3));
    let heard = |distance: f32, position: Vec3| {
        let cue =
            Cue::Impact { class: ImpactClass::Medium, position: position * distance, size: 2.0 };
        let note = notes("neon", &score, distance, [(0, cue)].into_iter())[0];
        (note.pan, note.level[0])
    };
    let (centre, left) = (heard(5.0, Vec3::ZERO), heard(5.0, Vec3::NEG_X * 0.5));
    assert!(centre.0 == 0.0 && left.0 < -0.4);
    assert!(heard(5.0, Vec3::NEG_Z * 3.0).1 < centre.1 - 8.0);
    assert!((heard(150.0, Vec3::NEG_X * 0.5).1 - left.1).abs() < 0.01);
    assert!(heard(5.0, Vec3::Z).1.is_finite() && heard(5.0, Vec3::NAN) == centre);
}

#[test]
fn heavier_and_larger_things_sound_lower_and_no_two_alike() {
    let score = composer::film(&Storyboard::of(3));
    let mean_pitch = |class, size| {
        let cues = (0..20).map(|now| (now, Cue::Impact { class, position: Vec3::ZERO, size }));
        let notes = notes("neon", &score, 10.0, cues);
        assert_ne!(notes[0].pitch, notes[2].pitch);
        notes.iter().map(|note| note.pitch).sum::<f32>() / notes.len() as f32
    };
    use ImpactClass::{Heavy, Light, Medium};
    let pitches = [(Light, 2.0), (Medium, 1.0), (Medium, 3.0), (Heavy, 2.0)];
    let pitches = pitches.map(|(class, size)| mean_pitch(class, size));
    assert!(pitches.windows(2).all(|pair| pair[1] < pair[0] - 5.0), "{pitches:?}");
}
