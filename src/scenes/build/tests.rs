use std::collections::BTreeSet;

use glam::Vec3;
use jiff::Timestamp;

use super::*;
use crate::cue::ImpactClass::{Heavy, Light, Medium};
use crate::draw::{Batch, Blend, Quality};
use crate::house::House;
use crate::house::format::{Provenance, Saved};
use crate::house::props::FittingKind;
use crate::input::Speed;
use crate::seed::Seed;
use crate::show::Staged;
use crate::storyboard::{FINALES, PLACES, SceneName, WORLDS, Wishes};
use crate::take::{GAGS, LOCAL_GAGS};

fn staged(seed: u64, wishes: &Wishes) -> Staged<Build> {
    let context = SceneContext::wishing(seed, wishes);
    Staged::new(SceneName::Build, Box::new(Build::new(&context)), &context)
}

fn ending_in(finale: &'static str) -> Wishes {
    let mut wishes = Wishes::default();
    wishes.add("film.finale", finale);
    wishes
}

fn ending_at(finale: &'static str, place: &'static str) -> Wishes {
    let mut wishes = ending_in(finale);
    wishes.add("film.place", place);
    wishes
}

fn crosses(triangle: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let [a, b, c] = triangle;
    let side = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| (q - p).cross(r - p).dot(s - p) > 0.0;
    let round = [(a, b), (b, c), (c, a)].map(|(p, q)| side(from, to, p, q));
    side(a, b, c, from) != side(a, b, c, to) && round.iter().all(|&turn| turn == round[0])
}

/// Of five lines of sight to a ball, how many end short of it, on an opaque batch that `counts`.
fn hidden(list: &DrawList, counts: impl Fn(&Batch) -> bool, centre: Vec3, radius: f32) -> usize {
    let (eye, camera) = (list.camera.eye, &list.camera);
    let near = centre.move_towards(eye, radius);
    let around = [Vec3::ZERO, camera.right(), -camera.right(), camera.up(), -0.5 * camera.up()];
    let ends = around.map(|way| near + way * 0.5 * radius);
    let mut is_hidden = [false; 5];
    for batch in list.batches.iter().filter(|it| it.material.blend == Blend::Opaque && counts(it)) {
        let (mesh, parts) = (&batch.mesh, batch.mesh.parts());
        for (copy, corners) in batch
            .instances
            .chunks(parts)
            .flat_map(|copy| mesh.indices.chunks(3).map(move |it| (copy, it)))
        {
            let triangle = [0, 1, 2].map(|corner| {
                let vertex = mesh.vertices[corners[corner] as usize];
                copy[vertex.part as usize].transform().transform_point3(vertex.position)
            });
            (0..5).for_each(|line| is_hidden[line] |= crosses(triangle, eye, ends[line]));
        }
    }
    is_hidden.into_iter().filter(|&it| it).count()
}

/// All that is wrong with a seed's build.
fn faults(on: &mut Staged<Build>) -> Vec<String> {
    let hit = SceneTime::at_normal_pace(ticks(
        on.scene.take.record.highlight.max(on.scene.take.marks.hit.start),
    ));
    on.direct(hit, 1);
    let list = on.draw(hit, 0.0, &Outside::default(), 16.0 / 9.0, Quality::Low);
    let reaction = SceneTime::at_normal_pace(ticks(on.scene.take.marks.reaction.at(0.6)));
    on.direct(reaction, 1);
    let afterwards = on.draw(reaction, 0.0, &Outside::default(), 16.0 / 9.0, Quality::Low);
    let (take, blocks) = (&on.scene.take, on.scene.site.block_meshes.at(Quality::Low));
    let is_a_block = |batch: &Batch| Arc::ptr_eq(&batch.mesh, blocks);
    // At the hit, the blocks are what is being looked at.
    let is_a_prop = |batch: &Batch| batch.material.shader == "solid" && !is_a_block(batch);
    let muzzle = take.record.dog(reaction.script()).position + Vec3::Y * 0.7;
    let (outcome, focus) = (take.outcome, take.record.focus(take.marks.replay.start));
    let (centre, radius) = (take.record.centre(focus, hit.script()), focus.radius(hit.script()));
    let seen = list.camera.view_projection(list.aspect).project_point3(centre).truncate();
    let made = Some(Provenance::this_release(Speed::Normal));
    let saved = Saved { house: House::clone(&take.house), saved_at: Timestamp::UNIX_EPOCH, made };
    let door = take.house.fittings.iter().find(|it| it.kind == FittingKind::Door).unwrap();
    let is_door_upright = (door.pose.rotation * Vec3::Y).y > 0.9;
    let is_heard = |class: &_| take.record.impacts.iter().any(|(_, impact)| impact.class == *class);
    let checks = [
        ("it is not at rest", outcome.is_at_rest),
        ("blocks are off the lot", take.house.blocks_on_lot() >= 90),
        ("too little moved", outcome.stands || outcome.moved >= 25),
        ("the house did not stand", !outcome.stands || outcome.moved < 5),
        ("the wrong house fell", outcome.stands == outcome.has_dog_house_fallen),
        ("a class of impact is not heard", [Light, Medium, Heavy].iter().all(is_heard)),
        ("an animal was hit", !outcome.is_animal_hit),
        ("the door is not standing", is_door_upright),
        ("there are too few gags", (3..=5).contains(&take.gags.len())),
        ("the hit is out of frame", seen.abs().max_element() < 0.85),
        ("the hit is hidden", hidden(&list, is_a_prop, centre, radius) <= 2),
        ("the dog's reaction is hidden", hidden(&afterwards, is_a_block, muzzle, 0.3) <= 1),
        ("the file is too large", saved.to_gzip().len() <= 16_000),
    ];
    let choices = on.scene.choices;
    let failed = checks.into_iter().filter(|(_, holds)| !holds);
    failed
        .map(|(fault, _)| format!("seed {} {choices:?}: {fault}: {outcome:?}", take.house.seed.0))
        .collect()
}

#[test]
fn each_finale_wrecks_the_house_in_plain_sight_and_spares_the_dog() {
    for ((finale, place), seed) in FINALES.into_iter().zip(PLACES.into_iter().cycle()).zip(1..) {
        let mut on = staged(seed, &ending_at(finale, place));
        assert_eq!(faults(&mut on), [""; 0], "{finale}");
    }
}

#[test]
fn when_the_house_stands_the_dog_house_falls_and_the_listing_says_so() {
    let seed = (0..).find(|&seed| crate::take::would_miss(Seed(seed))).unwrap();
    for finale in ["piano", "bird"] {
        let mut on = staged(seed, &ending_in(finale));
        assert!(on.scene.take.outcome.stands);
        assert_eq!(faults(&mut on), [""; 0], "{finale}");
        let end = SceneTime::at_normal_pace(on.plan().length - 60);
        let list = on.draw(end, 0.0, &Outside::default(), 16.0 / 9.0, Quality::Low);
        assert!(list.overlay.texts.iter().any(|text| text.starts_with("Reclining annexe")));
        let over_the_replay = on.plan().captions.iter().find(|it| it.topic == "settling").unwrap();
        let said = on.scene.say(over_the_replay, &Outside::default()).unwrap().line;
        assert!(crate::assets::lines("data/text/annexe.txt").contains(&&*said), "{said}");
    }
}

#[test]
fn no_runaway_block_hangs_over_the_moon_topples_the_dog_house_or_takes_the_replay_away() {
    let [paper, glass] = ["paper", "glass"].map(|world| Wishes::default().or_in(world));
    for (seed, wishes) in [(73, paper), (302, ending_at("last-block", "desert")), (22, glass)] {
        assert_eq!(faults(&mut staged(seed, &wishes)), [""; 0]);
    }
}

#[test]
fn the_dog_is_seen_past_a_slab_that_has_landed_beside_it() {
    assert_eq!(faults(&mut staged(73001, &Wishes::default())), [""; 0]);
}

#[test]
fn the_replay_shows_the_best_moment_again_slowly_and_without_its_noise() {
    let mut on = staged(4, &ending_in("piano"));
    let (build, mut heard) = (&mut *on.scene, Vec::new());
    let (marks, best) = (build.take.marks, build.take.record.highlight);
    let [first, last] = [0.0, 0.999].map(|share| build.shown(marks.replay.at(share)));
    assert!(first < best && best < last && last - first < marks.replay.length() / 3.0);
    for beat in [marks.hit, marks.replay] {
        let mut cues = Cues::new();
        (ticks(beat.start)..ticks(beat.end))
            .for_each(|tick| build.script(SceneTime::at_normal_pace(tick), &mut cues));
        heard.push(cues.len());
    }
    assert!(heard[0] > 10 && heard[1] == 0, "{heard:?}");
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn a_hundred_builds_end_well_and_every_finale_and_gag_occurs() {
    let sweep = |seeds: std::ops::Range<u64>| {
        let build = |seed: u64| {
            let wishes = Wishes::default().or_in(WORLDS[seed as usize % WORLDS.len()]);
            let mut on = staged(seed, &wishes);
            let (faults, take) = (faults(&mut on), &on.scene.take);
            let finale = crate::storyboard::Choices::of(Seed(seed), &wishes).finale;
            println!("{seed} {finale} {} {:?}", take.house.style, take.outcome);
            let stood = take.outcome.stands.then_some("stands");
            let names = take.gags.iter().map(|gag| gag.0).chain([finale]).chain(stood);
            (faults, names.collect::<Vec<_>>())
        };
        seeds.map(build).collect::<Vec<_>>()
    };
    let builds = std::thread::scope(|scope| {
        [0..50, 50..100].map(|seeds| scope.spawn(move || sweep(seeds))).map(|it| it.join().unwrap())
    });
    let (faults, names): (Vec<_>, Vec<_>) = builds.concat().into_iter().unzip();
    assert!(faults.concat().is_empty(), "{}", faults.concat().join("\n"));
    let gags = GAGS.iter().flatten().chain(&LOCAL_GAGS).map(|gag| gag.0);
    let all: BTreeSet<_> = gags.chain(FINALES).chain(["stands"]).collect();
    assert_eq!(names.concat().into_iter().collect::<BTreeSet<_>>(), all);
}

#[test]
fn ice_keeps_tracks_water_splashes_and_the_moon_is_slow() {
    let take = |place| Arc::clone(&staged(2, &ending_at("ribbon", place)).scene.take);
    let [suburb, snow, coast, moon] = ["suburb", "snow", "coast", "moon"].map(take);
    assert!(suburb.record.skids.is_empty() && snow.record.skids.len() > 20);
    let is_afloat = |it: &crate::house::Fitting| (-3.0..-0.8).contains(&it.pose.position.y);
    assert!(coast.record.splashes.len() >= 3 && coast.house.fittings.iter().any(is_afloat));
    let in_the_air = |take: &Take| take.throws.iter().map(|throw| throw.flight).sum::<f32>();
    assert!(in_the_air(&moon) > 2.0 * in_the_air(&suburb));
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn every_finale_ends_well_in_every_place() {
    let sweep = |finales: &[&'static str]| {
        let pairs = finales.iter().flat_map(|&finale| PLACES.map(|place| ending_at(finale, place)));
        let builds = pairs.flat_map(|wishes| (0..3).map(move |seed| (300 + seed, wishes.clone())));
        builds.flat_map(|(seed, wishes)| faults(&mut staged(seed, &wishes))).collect::<Vec<_>>()
    };
    let faults = std::thread::scope(|scope| {
        let halves = [&FINALES[..3], &FINALES[3..]].map(|half| scope.spawn(move || sweep(half)));
        halves.map(|half| half.join().unwrap()).concat()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
