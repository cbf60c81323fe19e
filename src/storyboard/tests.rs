use std::collections::BTreeSet;

use super::*;
use crate::time::TICK;

const LENGTHS: [Option<f32>; 3] = [Some(160.0), None, Some(320.0)];

fn films_in(world: &'static str, slot: Option<f32>) -> Vec<Storyboard> {
    let seeds = (0..49).chain([u64::MAX]).map(Seed);
    seeds.map(|seed| Storyboard::new(seed, &Wishes::default().or_in(world), slot)).collect()
}

fn films(slot: Option<f32>) -> Vec<Storyboard> {
    WORLDS.into_iter().flat_map(|world| films_in(world, slot)).collect()
}

fn cuts(film: &Storyboard) -> impl Iterator<Item = (SceneName, &Cut)> {
    film.scenes().iter().flat_map(|scene| scene.cuts.iter().map(|cut| (scene.name, cut)))
}

/// Two shots differ only if their subject, their rig or their scale does.
fn identity(scene: SceneName, shot: &Shot) -> (usize, String, Rig, usize) {
    (scene as usize, shot.subject.clone(), shot.rig, shot.scale())
}

#[test]
fn a_film_lasts_240_seconds_or_fits_its_slot_with_room_for_the_black() {
    assert!(films(None).iter().all(|film| film.length() == ticks(240.0)));
    for slot in [160.0, 161.9, 200.0, 240.0, 319.5, 320.0] {
        for film in films(Some(slot)) {
            let spare = slot - film.length() as f32 * TICK;
            assert!((1.6..8.0).contains(&spare), "seed {}: {spare} s of {slot}", film.seed.0);
        }
    }
}

#[test]
fn seeds_share_the_time_differently_unless_the_usual_timing_is_asked_for() {
    let lengths = |film: &Storyboard| film.scenes().iter().map(|scene| scene.length).collect();
    assert!(films(None).iter().map(lengths).collect::<BTreeSet<Vec<u64>>>().len() >= 48);

    let mut usual = Wishes::default();
    usual.add(Wishes::USUAL_TIMING.0, Wishes::USUAL_TIMING.1);
    for seed in (0..20).map(Seed) {
        let released = [16.0, 32.0, 24.0, 32.0, 16.0, 24.0, 16.0, 48.0, 32.0].map(ticks);
        assert_eq!(lengths(&Storyboard::new(seed, &usual, None)), released);
    }
}

#[test]
fn marks_fall_on_bar_lines_and_shots_follow_each_other_on_the_beat() {
    for film in LENGTHS.into_iter().flat_map(films) {
        for scene in film.scenes() {
            let on_the_bar =
                |seconds| (scene.start + ticks(seconds)).is_multiple_of(film.tempo.bar_ticks());
            assert!(
                scene.beats.iter().all(|(_, span)| on_the_bar(span.start) && span.length() > 0.0)
            );
            let mut end = 0;
            for Cut { span, .. } in &scene.cuts {
                assert_eq!(ticks(span.start), std::mem::replace(&mut end, ticks(span.end)));
                assert!(end.is_multiple_of(film.tempo.beat_ticks()) && span.length() > 0.6);
            }
            assert_eq!(end, scene.length);
        }
    }
}

#[test]
fn the_median_shot_lasts_four_seconds_at_most() {
    for slot in LENGTHS {
        let median = |film: &Storyboard| {
            let mut lengths: Vec<u64> =
                cuts(film).map(|(_, cut)| ticks(cut.span.length())).collect();
            lengths.sort_unstable();
            lengths[lengths.len() / 2]
        };
        let medians: BTreeSet<u64> = films(slot).iter().map(median).collect();
        println!("{slot:?}: medians of {medians:?} ticks");
        assert!(medians.last() <= Some(&ticks(4.0)));
    }
}

#[test]
fn two_films_share_half_their_shots_at_most() {
    for (world, slot) in WORLDS.into_iter().flat_map(|world| LENGTHS.map(|slot| (world, slot))) {
        let shots = |film| cuts(film).map(|(scene, cut)| identity(scene, &cut.shot)).collect();
        let films = films_in(world, slot);
        let films: Vec<BTreeSet<_>> = films.iter().map(shots).collect();
        let pairs = films
            .iter()
            .enumerate()
            .flat_map(|(index, a)| films[..index].iter().map(move |b| (a, b)));
        let shares: Vec<f32> = pairs
            .map(|(a, b)| a.intersection(b).count() as f32 / a.len().min(b.len()) as f32)
            .collect();
        let most = shares.iter().copied().fold(0.0, f32::max);
        println!(
            "{world}, {slot:?}: mean {:.2}, most {most:.2}",
            shares.iter().sum::<f32>() / shares.len() as f32
        );
        assert!(most <= 0.5);
    }
}

#[test]
fn no_two_shots_in_the_repertoire_are_the_same_and_each_gets_cast() {
    for world in WORLDS {
        let films: Vec<_> = LENGTHS.into_iter().flat_map(|slot| films_in(world, slot)).collect();
        let cast: BTreeSet<_> =
            films.iter().flat_map(cuts).map(|(_, cut)| &cut.shot.name).collect();
        let mut seen = BTreeSet::new();
        for &scene in SceneName::ALL {
            for shot in Shot::repertoire(world, scene) {
                let name = &shot.name;
                assert!(seen.insert(identity(scene, &shot)), "{name} repeats another in {world}");
                let may_be_idle = shot.is_shared() && world != FIRST_WORLD;
                assert!(may_be_idle || cast.contains(name), "{name} is never cast in {world}");
            }
        }
    }
}

#[test]
fn captions_never_overlap_and_stay_long_enough_to_read() {
    for film in LENGTHS.into_iter().flat_map(films) {
        for scene in film.scenes() {
            let spans: Vec<Span> = scene.captions.iter().map(|caption| caption.span).collect();
            assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{spans:?}");
            assert!(
                spans.iter().all(|span| span.length() > 2.2 && span.end <= scene.whole().end),
                "{:?}: {spans:?}",
                scene.name
            );
        }
    }
}

#[test]
fn every_caption_has_twenty_lines_to_choose_from() {
    for say in
        outline::read().iter().flat_map(|scene| &scene.beats).filter_map(|beat| beat.say.as_ref())
    {
        for world in WORLDS.into_iter().chain(PLACES) {
            let lines = BTreeSet::from_iter(lines(world, &say.topic));
            assert!(lines.len() >= 20, "{} has {} in {world}", say.topic, lines.len());
        }
    }
}
