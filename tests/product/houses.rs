//! Saving, and `houses list`, `export` and `import`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Background, Finished, Sandbox, finish, wait_for};

/// Written by the first release. It must open in every later one, with the same id.
const VERSION_1: &[u8] = include_bytes!("../fixtures/house-v1.json.gz");
const VERSION_1_ID: &str = "ea9b57da0d36004f";
/// The first file of its version, which must likewise stay as it is.
const VERSION_2: &[u8] = include_bytes!("../fixtures/house-v2.json.gz");
const VERSION_2_ID: &str = "880dbb22869980a1";
const BUILD: &str = "simulate --scene build --speed fastest";

fn unpacked(file: &[u8]) -> Value {
    serde_json::from_reader(flate2::read::GzDecoder::new(file)).unwrap()
}

fn fixture() -> Value {
    unpacked(VERSION_1)
}

/// Writes copies of the fixture, with seeds from 1001, dogs from "Dog 1" and a day between them,
/// and returns their names.
pub fn friends(sandbox: &Sandbox, count: u64) -> String {
    let mut file = fixture();
    let write = |n: u64| {
        file["house"]["seed"] = json!((1000 + n).to_string());
        file["house"]["dog"]["name"] = json!(format!("Dog {n}"));
        file["saved_at"] = json!(jiff::Timestamp::from_second(86_400 * n as i64).unwrap());
        fs::write(sandbox.path(&format!("{n}.json")), file.to_string()).unwrap();
        format!("{n}.json ")
    };
    (1..=count).map(write).collect()
}

/// The user's own houses, from a list that has nothing to warn of.
pub fn own(sandbox: &Sandbox) -> Vec<Value> {
    let run = sandbox.run("houses list --json");
    assert_eq!(run.stderr, "");
    let rows = run.json().as_array().unwrap().clone();
    rows.into_iter().filter(|row| row["starter"] == false).collect()
}

fn in_saves(sandbox: &Sandbox) -> Vec<PathBuf> {
    let items = fs::read_dir(sandbox.path("saves")).into_iter().flatten();
    let is_a_note = |path: &PathBuf| path.ends_with(".recent-seeds") || path.ends_with(".register");
    items.map(|item| item.unwrap().path()).filter(|path| !is_a_note(path)).collect()
}

/// Runs with files limited to a kilobyte or two. A write past that kills the process, or fails
/// as on a full disk if `prelude` has it ignore the signal.
fn run_with_small_files(sandbox: &Sandbox, prelude: &str, arguments: &str) -> Finished {
    let script = format!("{prelude} ulimit -c 0; ulimit -f 2; exec \"$0\" \"$@\"");
    finish(
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_hausgeist")])
            .args(arguments.split_whitespace())
            .args(["--saves", "saves"])
            .current_dir(sandbox.path("")),
    )
}

#[test]
fn a_first_run_has_six_show_homes() {
    let sandbox = Sandbox::new();
    let rows = sandbox.run("houses list --json").json();
    assert!(rows.as_array().unwrap().len() >= 6 && own(&sandbox).is_empty());
    let id = rows[0]["id"].as_str().unwrap();
    assert!(sandbox.run("houses list").succeeds().stdout.contains(&format!("{id}  show home")));
    sandbox.run(&format!("houses export {id} --out show.house")).succeeds();
    assert!(sandbox.run("houses import show.house").succeeds().stdout.contains("already there"));
}

#[test]
fn a_run_saves_its_house_once_and_the_report_says_where() {
    let sandbox = Sandbox::new();
    let build = |more: &str| sandbox.run(&format!("{BUILD} --seed {} {more}", u64::MAX)).json();
    let unsaved = build("--no-save");
    assert!(unsaved["house"]["file"].is_null() && !sandbox.path("saves").exists());

    let report = build("");
    assert_eq!(report["digest"], unsaved["digest"]);
    assert_eq!(report, build(""));
    let [row] = &own(&sandbox)[..] else { panic!("not one house") };
    assert_eq!(row["seed"], u64::MAX);
    for key in ["id", "file", "dog", "toy"] {
        assert_eq!(row[key], report["house"][key]);
    }
    let bytes = fs::read(row["file"].as_str().unwrap()).unwrap();
    assert!(bytes.len() <= 16_000);
    let (file, release) = (unpacked(&bytes), env!("CARGO_PKG_VERSION"));
    assert_eq!(file["version"], 2);
    assert_eq!([&file["made"]["release"], &file["made"]["speed"]], [release, "fastest"]);
    assert_eq!(file["made"]["film"], row["film"]);
    for key in ["world", "place", "finale"] {
        assert_eq!(row["film"][key].as_str().unwrap(), report["film"][key]);
    }
    let moved = format!("{} blocks ", report["build"]["moved_by_finale"]);
    assert!(row["film"]["listing"]["facts"].to_string().contains(&moved));
}

#[test]
fn a_show_goes_on_when_its_house_cannot_be_saved() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("taken"), "a file, not a folder").unwrap();
    let runs = [
        sandbox.run(&format!("{BUILD} --seed 1 --saves taken")),
        run_with_small_files(&sandbox, "trap '' XFSZ;", &format!("{BUILD} --seed 1")),
    ];
    for run in runs {
        assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
        assert!(run.stderr.starts_with("warning: the house is not saved"), "{run:?}");
        assert!(run.json()["house"]["file"].is_null());
    }
    assert!(in_saves(&sandbox).is_empty());
}

#[test]
fn a_kill_in_the_middle_of_a_write_harms_nothing() {
    let sandbox = Sandbox::new();
    friends(&sandbox, 2);
    sandbox.run("houses import 1.json").succeeds();
    assert_eq!(run_with_small_files(&sandbox, "", "houses import 2.json").status, None);
    assert_eq!(in_saves(&sandbox).len(), 2, "a house and half a draft");
    assert_eq!(own(&sandbox).len(), 1);
    sandbox.run("houses import 2.json").succeeds();
    assert_eq!(own(&sandbox).len(), 2);
}

#[test]
fn kills_at_any_moment_leave_only_whole_houses() {
    let sandbox = Sandbox::new();
    let import = format!("houses import {}", friends(&sandbox, 40));
    for files in [1, 9, 17, 25] {
        let mut run = Background::start(sandbox.command(&import).stdout(Stdio::null()));
        wait_for("houses", || (in_saves(&sandbox).len() >= files).then_some(()));
        run.kill().unwrap();
        run.wait().unwrap();
        assert!(own(&sandbox).len() + 4 >= files);
    }
    sandbox.run(&import).succeeds();
    assert_eq!(own(&sandbox).len(), 40);
}

#[test]
fn runs_at_the_same_time_keep_every_house_once() {
    let sandbox = Sandbox::new();
    let import = format!("houses import {}", friends(&sandbox, 5));
    let builds = [1, 2, 2].map(|seed| format!("{BUILD} --seed {seed}"));
    std::thread::scope(|scope| {
        for arguments in builds.iter().chain([&import, &import]) {
            scope.spawn(|| assert_eq!(sandbox.run(arguments).succeeds().stderr, ""));
        }
    });
    let mut seeds: Vec<u64> = own(&sandbox).iter().filter_map(|row| row["seed"].as_u64()).collect();
    seeds.sort();
    assert_eq!(seeds, [1, 2, 1001, 1002, 1003, 1004, 1005]);
}

#[test]
fn a_file_of_either_version_is_one_house_however_it_arrives() {
    for (file, id) in [(VERSION_1, VERSION_1_ID), (VERSION_2, VERSION_2_ID)] {
        let sandbox = Sandbox::new();
        fs::write(sandbox.path("renamed.bin"), file).unwrap();
        let edited = format!("\u{feff}{:#}\n", unpacked(file)).replace('\n', "\r\n");
        fs::write(sandbox.path("edited.txt"), edited).unwrap();
        sandbox.run("houses import edited.txt renamed.bin").succeeds();
        sandbox.run(&format!("houses export {} --out again.json", &id[..8])).succeeds();
        sandbox.run("houses import again.json").succeeds();

        assert_eq!(sandbox.json("again.json"), unpacked(file));
        assert_eq!(own(&sandbox)[0]["id"], id);
        assert_eq!(in_saves(&sandbox).len(), 1);
    }
}

#[test]
fn a_version_1_file_is_left_alone_when_its_house_arrives_as_version_2() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("saves")).unwrap();
    fs::write(sandbox.path("saves/old.house"), VERSION_1).unwrap();
    let mut twin = unpacked(VERSION_2);
    twin["house"] = fixture()["house"].take();
    fs::write(sandbox.path("twin.json"), twin.to_string()).unwrap();
    assert!(sandbox.run("houses import twin.json").succeeds().stdout.contains("already there"));
    assert_eq!(in_saves(&sandbox).len(), 1);

    fs::rename(sandbox.path("twin.json"), sandbox.path("saves/twin.json")).unwrap();
    let ids: Vec<Value> = own(&sandbox).iter().map(|row| row["id"].clone()).collect();
    assert_eq!(ids, [VERSION_1_ID]);
    assert_eq!(fs::read(sandbox.path("saves/old.house")).unwrap(), VERSION_1);
}

#[test]
fn bad_files_are_skipped_with_a_warning_each_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("houses import {}", friends(&sandbox, 1))).succeeds();
    let bad: [(&str, &[u8], &str); 3] = [
        ("saves/cut.json.gz", &VERSION_1[..999], "damaged"),
        ("saves/huge.json", &vec![b' '; 3 << 20], "2 MiB"),
        ("saves/newer.json", br#"{"format": "hausgeist-house", "version": 3}"#, "version 3"),
    ];
    bad.iter().for_each(|(name, bytes, _)| fs::write(sandbox.path(name), bytes).unwrap());

    let list = sandbox.run("houses list").succeeds();
    assert!(list.stdout.contains("Dog 1"));
    assert_eq!(list.stderr.lines().count(), 3);
    for ((name, bytes, cause), warning) in bad.iter().zip(list.stderr.lines()) {
        assert!(warning.contains(name) && warning.contains(cause), "{warning}");
        sandbox.run(&format!("houses import {name}")).fails(1, &[name, cause]);
        assert_eq!(fs::read(sandbox.path(name)).unwrap(), *bytes);
    }
}

#[test]
fn one_bad_file_does_not_keep_the_others_out() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("houses import missing.json {}", friends(&sandbox, 2)));
    assert!(run.stderr.contains("missing.json"));
    run.fails(1, &["1 of 3"]);
    let dogs: Vec<Value> = own(&sandbox).iter().map(|row| row["dog"].clone()).collect();
    assert_eq!(dogs, ["Dog 2", "Dog 1"]);
}

fn numbers(sandbox: &Sandbox) -> Vec<(u64, u64, bool)> {
    let numbered =
        |row: Value| Some((row["seed"].as_u64()?, row["number"].as_u64()?, row["visitor"] == true));
    own(sandbox).into_iter().filter_map(numbered).collect()
}

#[test]
fn numbers_never_change_whatever_comes_and_goes() {
    let sandbox = Sandbox::new();
    friends(&sandbox, 3);
    // The folder as the first release left it, whose one house was No. 8.
    let old = format!("saves/20261001T000000.000Z-{VERSION_1_ID}.json.gz");
    fs::create_dir(sandbox.path("saves")).unwrap();
    fs::write(sandbox.path(&old), VERSION_1).unwrap();
    let mine = (fixture()["house"]["seed"].as_str().unwrap().parse().unwrap(), 8, false);
    sandbox.run("houses import 2.json 1.json").succeeds();
    assert_eq!(numbers(&sandbox), [mine, (1002, 9, true), (1001, 10, true)]);
    assert!(sandbox.run("houses list").stdout.lines().nth(2).unwrap().ends_with("(visitor)"));

    let newest_number = own(&sandbox)[2]["id"].as_str().unwrap().to_owned();
    for id in [VERSION_1_ID, &newest_number] {
        assert!(
            sandbox.run(&format!("houses remove {id}")).succeeds().stdout.contains("demolished")
        );
    }
    sandbox.run("houses import 3.json").succeeds();
    assert_eq!(numbers(&sandbox), [(1003, 11, true), (1002, 9, true)]);
    let demolished = old.replace("saves/", "saves/demolished/");
    assert_eq!(fs::read(sandbox.path(&demolished)).unwrap(), VERSION_1);
    sandbox.run(&format!("houses import {demolished}")).succeeds();
    assert_eq!(numbers(&sandbox)[0], mine);
}

#[test]
fn digits_that_could_be_a_number_or_an_id_never_mean_the_wrong_house_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("houses import {}", friends(&sandbox, 4))).succeeds();
    let rows = sandbox.run("houses list --json").json().as_array().unwrap().clone();
    let id = |row: &Value| row["id"].as_str().unwrap().to_owned();
    let clash = |number: u64| {
        let fitting = rows.iter().filter(|row| id(row).starts_with(&number.to_string()));
        let [found] = fitting.collect::<Vec<_>>()[..] else { return None };
        let meant = rows.iter().find(|row| row["number"] == number).filter(|&row| row != found)?;
        Some((number, found, meant))
    };
    let (number, found, meant) = (1..10).find_map(clash).expect("some id starts like a number");
    let said = sandbox.run(&format!("houses export {number} --out a.house")).succeeds().stderr;
    assert!(said.contains(&format!("wrote No. {} ({})", found["number"], id(found))), "{said}");
    assert!(said.contains(&format!("No. {number} has the id {}", id(meant))), "{said}");
    sandbox.run(&format!("houses remove {number}")).fails(1, &[&id(found), &id(meant)]);
    sandbox.run(&format!("houses remove {}", id(&rows[4]))).fails(1, &["show home"]);
    assert_eq!(own(&sandbox).len(), 4);
}

#[test]
fn exports_hold_the_whole_lot_and_none_of_the_dogs_name() {
    let sandbox = Sandbox::new();
    let mut file = fixture();
    file["house"]["dog"]["name"] = json!("../Rex\" \\ # mtllib 犬");
    fs::write(sandbox.path("odd.json"), file.to_string()).unwrap();
    sandbox.run("houses import odd.json").succeeds();
    let id = own(&sandbox)[0]["id"].as_str().unwrap().to_owned();
    sandbox.run(&format!("houses export {id} --out lot.obj")).succeeds();
    sandbox.run(&format!("houses export {id} --out lot.GLB")).succeeds();

    let obj = fs::read_to_string(sandbox.path("lot.obj")).unwrap();
    let objects: Vec<&str> = obj.lines().filter_map(|line| line.strip_prefix("o ")).collect();
    let count = |key: &str| file["house"][key].as_array().unwrap().len();
    assert_eq!(objects.len(), count("blocks") + count("fittings") + count("plants") + 5);
    assert!(["lawn", "block_100", "dog_house"].iter().all(|name| objects.contains(name)));

    let glb = fs::read(sandbox.path("lot.GLB")).unwrap();
    let word = |at: usize| u32::from_le_bytes(glb[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&glb[..4], word(8)), (&b"glTF"[..], glb.len()));
    let gltf: Value = serde_json::from_slice(&glb[20..20 + word(12)]).unwrap();
    assert_eq!(gltf["meshes"].as_array().unwrap().len(), objects.len());
    assert!(!obj.contains("Rex") && !gltf.to_string().contains("Rex"));
}

#[test]
fn a_wrong_export_says_what_would_be_right() {
    let sandbox = Sandbox::new();
    sandbox.run("houses export 1 --out lot.stl").fails(2, &["lot.stl", ".glb"]);
    sandbox.run("houses export ../nobody --out lot.glb").fails(1, &["../nobody", "houses list"]);
    assert!(!sandbox.path("lot.glb").exists());
}

#[test]
fn the_option_beats_the_variable_which_beats_the_data_folder() {
    let sandbox = Sandbox::new();
    friends(&sandbox, 1);
    // A house, and the register.
    let holds_one = |folder: &str| fs::read_dir(sandbox.path(folder)).unwrap().count() == 2;
    sandbox.run("houses import 1.json --saves given").succeeds();
    assert!(holds_one("given") && in_saves(&sandbox).is_empty());
    finish(sandbox.command("houses import 1.json").env("HAUSGEIST_SAVES", "")).succeeds();
    assert!(!cfg!(target_os = "linux") || holds_one(".local/share/hausgeist/saves"));
}

#[test]
#[ignore = "builds 50 houses"]
fn every_house_loads_and_fits_in_16000_bytes() {
    let sandbox = Sandbox::new();
    (0..50).for_each(|seed| drop(sandbox.run(&format!("{BUILD} --seed {seed}")).succeeds()));
    let mut sizes = Vec::new();
    for file in in_saves(&sandbox) {
        finish(sandbox.command("houses import --saves checked").arg(&file)).succeeds();
        sizes.push(fs::metadata(file).unwrap().len());
    }
    sizes.sort();
    println!("bytes: least {}, median {}, most {}", sizes[0], sizes[25], sizes[49]);
    assert!(sizes[49] <= 16_000);
}
