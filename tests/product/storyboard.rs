//! What a seed makes of the story: its report, its length, its digest, and the seed after it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, Screen};

fn seconds(span: &Value, end: &str) -> f64 {
    span[end].as_f64().unwrap()
}

#[test]
fn seed_0_has_the_digest_that_is_pinned_for_this_release() {
    let report = Sandbox::new().run("simulate --seed 0 --no-save").json();
    let found = format!("{} {}", env!("CARGO_PKG_VERSION"), report["digest"].as_str().unwrap());
    let advice = "if films are meant to change, see that the version is new, and run scripts/renew";
    assert_eq!(found, include_str!("../fixtures/digest.txt").trim(), "{advice}");
}

#[test]
fn a_short_slot_has_the_whole_story_and_the_report_lists_its_shots_and_captions() {
    let wishes = "--set film.world=neon --set film.place=Suburb --set film.finale=bird";
    let report = Sandbox::new().run(&format!("simulate --seed 8 --length 160 {wishes}")).json();
    let (length, film) = (report["seconds"].as_f64().unwrap(), &report["film"]);
    assert!((152.0..=158.4).contains(&length), "{length}");
    assert!(report["scenes"][8]["name"] == "street" && report["house"]["file"].is_string());
    assert_eq!([&film["world"], &film["place"], &film["finale"]], ["neon", "suburb", "bird"]);
    assert!(film["palette"].is_string() && film["band"].is_string());

    let [shots, captions] = ["shots", "captions"].map(|key| report[key].as_array().unwrap());
    assert!(shots.len() > 40 && shots.windows(2).all(|pair| pair[0]["end"] == pair[1]["start"]));
    assert_eq!((seconds(&shots[0], "start"), seconds(shots.last().unwrap(), "end")), (0.0, length));
    assert_eq!([&shots[0]["scene"], &shots.last().unwrap()["scene"]], ["title", "street"]);
    let said: f64 = captions.iter().map(|it| seconds(it, "end") - seconds(it, "start")).sum();
    assert!((0.1..0.45).contains(&(said / length)), "{captions:#?}");
    assert!(captions.iter().all(|it| it["text"].as_str().is_some_and(|text| text.len() > 5)));
}

#[test]
fn launch_after_launch_no_palette_comes_back_within_four_films() {
    let sandbox = Sandbox::new();
    let launch =
        |options: &str| sandbox.run(&format!("simulate --scene title --to 0.1 {options}")).json();
    let history = || fs::read_to_string(sandbox.path("saves/.recent-seeds")).ok();
    launch("--no-save");
    assert_eq!(history(), None);

    let films: Vec<Value> =
        (0..12).map(|index| launch(if index == 0 { "--seed 7" } else { "" })).collect();
    let palettes: Vec<_> = films.iter().map(|film| &film["film"]["palette"]).collect();
    assert!(palettes.windows(4).all(|films| !films[..3].contains(&films[3])), "{palettes:?}");
    let latest: String = films[9..].iter().map(|film| format!("{}\n", film["seed"])).collect();
    assert_eq!(history(), Some(latest));

    fs::write(sandbox.path("saves/.recent-seeds"), "\u{feff}7\r\nseven\r\n").unwrap();
    assert_eq!(launch("--seed 7")["digest"], films[0]["digest"]);
    assert_eq!(history().as_deref(), Some("7\n7\n"));
}

#[test]
fn a_tape_of_the_first_release_finds_the_scenes_where_they_were() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("old.tape"), include_str!("../fixtures/enter-in-the-street.tape"))
        .unwrap();
    let report = sandbox.run("simulate --replay old.tape --no-save").json();
    let scenes = report["scenes"].as_array().unwrap().iter();
    let starts: Vec<f64> = scenes.map(|scene| seconds(scene, "start")).collect();
    assert_eq!(starts, [0.0, 16.0, 48.0, 72.0, 104.0, 120.0, 144.0, 160.0, 208.0, 209.0]);
    assert_eq!((&report["rounds"], &report["seconds"]), (&json!(2), &json!(210.0)));
}

#[test]
fn a_time_within_a_scenes_usual_length_is_good_for_any_seed() {
    let sandbox = Sandbox::new();
    let length = |seed: u64, options: &str| {
        let walls = format!("simulate --seed {seed} --scene walls --no-save {options}");
        sandbox.run(&walls).json()["seconds"].as_f64().unwrap()
    };
    let hasty = (0..40).find(|&seed| length(seed, "") < 23.0).expect("some seed is short of 24 s");
    assert!(length(hasty, "--from 1") < 23.0);
    assert_eq!(length(hasty, "--from 23"), 24.0);
}

#[test]
fn no_frame_is_blank_where_one_scene_gives_way_to_the_next() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let report = sandbox.run("simulate --seed 2 --length 160 --to 150 --no-save").json();
    for scene in &report["scenes"].as_array().unwrap()[1..] {
        let (from, to) = (seconds(scene, "start") - 0.3, seconds(scene, "start") + 0.3);
        let film =
            format!("--seed 2 --length 160 --from {from} --to {to} --size 96x54 --quality low");
        screen.run(&sandbox, &format!("capture --sheet s.png {film}")).succeeds();
        let sheet = image::open(sandbox.path("s.png")).unwrap().into_luma8();
        // Three frames a row, 4 pixels apart, under strips of 18.
        for index in 0..12 {
            let frame =
                image::imageops::crop_imm(&sheet, 4 + index % 3 * 100, 18 + index / 3 * 72, 96, 54);
            let mut levels = frame.to_image().into_raw();
            levels.sort_unstable();
            let spread = levels[levels.len() * 97 / 100] - levels[levels.len() * 3 / 100];
            assert!(spread > 40, "frame {index} into {} spans {spread} levels", scene["name"]);
        }
    }
}
