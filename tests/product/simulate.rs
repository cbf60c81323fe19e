//! `simulate`, the options that all commands share, and the report.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_seed_repeats_its_digest_and_another_seed_does_not() {
    let sandbox = Sandbox::new();
    let digest = |seed: u64| {
        let arguments = format!("simulate --seed {seed} --speed fastest --to 26");
        sandbox.run(&arguments).json()["digest"].clone()
    };
    let first = digest(u64::MAX);
    assert_eq!(first, digest(u64::MAX));
    assert_ne!(first, digest(0));
}

#[test]
#[cfg(target_os = "linux")]
fn the_platforms_own_maths_never_reaches_the_digest() {
    use std::process::Command;

    use crate::support::finish;

    let sandbox = Sandbox::new();
    let (source, library) = ("tests/fixtures/another-libm.c", sandbox.path("libm.so"));
    let compile = ["-shared", "-fPIC", "-fno-builtin", source, "-lm", "-o"];
    finish(Command::new("cc").args(compile).arg(&library)).succeeds();
    let mut awk = Command::new("awk");
    let cosine = finish(awk.arg("BEGIN { print cos(0) }").env("LD_PRELOAD", &library)).succeeds();
    assert_ne!(cosine.stdout.trim(), "1", "the stand-in has no effect");

    let arguments = "simulate --seed 0 --speed fastest --no-save";
    let elsewhere = finish(sandbox.command(arguments).env("LD_PRELOAD", &library)).json();
    assert_eq!(elsewhere["digest"], sandbox.run(arguments).json()["digest"]);
}

#[test]
fn a_fresh_seed_is_drawn_and_printed_each_run() {
    let sandbox = Sandbox::new();
    let seeds = [(); 2].map(|()| {
        let run = sandbox.run("simulate --scene title");
        let (printed, seed) = (run.stderr.clone(), run.json()["seed"].to_string());
        assert!(printed.contains(&format!("seed {seed}")), "{printed}");
        seed
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn seeking_reaches_the_same_state_as_playing() {
    let sandbox = Sandbox::new();
    let played = sandbox
        .run("simulate --seed 3 --set film.timing=usual --to 18 --report played.json")
        .json();
    assert_eq!(
        played,
        sandbox.run("simulate --seed 3 --set film.timing=usual --from 17 --to 18").json()
    );
    assert_eq!(played, sandbox.json("played.json"));
    let scenes = json!([
        {"name": "title", "start": 0.0, "end": 16.0},
        {"name": "neurons", "start": 16.0, "end": 18.0},
    ]);
    assert_eq!(played["scenes"], scenes);
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_option() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("simulate --sede 3", ["--sede", "--seed"]),
        ("simulate --seed -1", ["--seed", "18446744073709551615"]),
        ("simulate --speed slow", ["--speed", "fastest"]),
        ("simulate --scene attic", ["--scene", "street"]),
        ("simulate --to NaN", ["--to", "seconds"]),
        ("simulate --from 9 --to 3", ["--to", "--from"]),
        ("simulate --scene title --set film.timing=usual --from 17", ["--from", "16.00"]),
        ("simulate --length 159", ["--length", "160 to 320"]),
        ("simulate --length 4:00", ["--length", "seconds"]),
        ("simulate --set film.world=attic", ["attic", "neon"]),
        ("simulate --set film.place=", ["film.place", "suburb"]),
        ("simulate --set film.finale=7", ["film.finale", "last-block"]),
        ("simulate --set roof", ["--set", "KEY=VALUE"]),
        ("simulate --set roof=1", ["roof", "known"]),
    ] {
        sandbox.run(arguments).fails(2, &words);
    }
}

#[test]
fn a_report_that_cannot_be_written_fails_before_the_run() {
    let run = Sandbox::new().run("simulate --loop --report missing/report.json");
    run.fails(1, &["missing/report.json", "no folder"]);
}

#[test]
fn a_party_goes_on_the_tape_and_a_letter_that_the_fonts_lack_is_refused_first() {
    let sandbox = Sandbox::new();
    let run = |words: &[&str]| {
        crate::support::finish(
            sandbox.command("simulate --seed 1 --scene title --to 0.1").args(words),
        )
    };
    let plain = run(&[]).json();
    let named = run(&["--party", " De\u{301}mo  Łódź ", "--greet", "všem", "--record", "t"]).json();
    assert_eq!(named["digest"], plain["digest"]);
    assert!(std::fs::read_to_string(sandbox.path("t")).unwrap().contains("\"Démo Łódź\""));
    sandbox.run("simulate --replay t").succeeds();
    run(&["--party", "Демо"]).fails(2, &["--party", "'Д'", "U+0414"]);
    run(&["--greet", &"x".repeat(31)]).fails(2, &["--greet", "1 to 30"]);
    run(&["--greet", "x"].repeat(25)).fails(2, &["25 greetings", "24"]);
}
