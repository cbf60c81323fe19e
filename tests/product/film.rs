//! Whole runs: what every seed must come to, and what a loop may cost.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::houses::own;
use crate::support::{Background, Sandbox, Screen, finish, wait_for};
use crate::window::SMALL;

fn simulate(seed: u64, speed: &str) -> Value {
    Sandbox::new().run(&format!("simulate --seed {seed} --speed {speed}")).json()
}

/// What is wrong with a whole run's report.
fn faults(report: &Value) -> Vec<&'static str> {
    let count = |path: &str| report.pointer(path).and_then(Value::as_u64).unwrap_or(0);
    let checks = [
        ("nine scenes", report["scenes"].as_array().map(Vec::len) == Some(9)),
        ("200 to 250 regions", (200..=250).contains(&count("/regions"))),
        ("100 blocks", count("/blocks") == 100),
        ("90 blocks on the lot", count("/house/blocks_on_lot") >= 90),
        ("a house at rest", report["house"]["at_rest"] == true),
        ("a saved house", report["house"]["file"].is_string()),
        ("light impacts", count("/impacts/light") > 0),
        ("medium impacts", count("/impacts/medium") > 0),
        ("heavy impacts", count("/impacts/heavy") > 0),
    ];
    checks.into_iter().filter(|(_, holds)| !holds).map(|(wanted, _)| wanted).collect()
}

#[test]
fn every_speed_ends_in_a_house_and_fast_takes_half_the_time_and_fastest_a_quarter() {
    for (speed, longest) in [("normal", 240.0), ("fast", 120.0), ("fastest", 60.0)] {
        let report = simulate(1, speed);
        assert_eq!(faults(&report), [""; 0], "{report:#}");
        assert!(report["seconds"].as_f64().unwrap() <= longest, "{report:#}");
    }
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn fifty_seeds_each_end_in_a_house_of_their_own() {
    let (mut digests, mut failures) = (Vec::new(), Vec::new());
    for seed in (0..49).chain([u64::MAX]) {
        let report = simulate(seed, "normal");
        let (regions, on_lot) = (&report["regions"], &report["house"]["blocks_on_lot"]);
        println!("{seed}: {regions} regions, {on_lot} on the lot, {}", report["impacts"]);
        failures.extend(faults(&report).iter().map(|fault| format!("seed {seed} lacks {fault}")));
        assert!(!digests.contains(&report["digest"]), "seed {seed} repeats a digest");
        digests.push(report["digest"].clone());
    }
    assert_eq!(failures, [""; 0]);
}

fn houses_in(sandbox: &Sandbox) -> usize {
    let files = fs::read_dir(sandbox.path("saves")).into_iter().flatten().flatten();
    files.filter(|file| file.file_name().to_string_lossy().ends_with(".gz")).count()
}

/// Watches a loop for some rounds, told apart by the houses that they save. Returns the process,
/// still running, and the mean resident megabytes from each round's house to the next.
fn watch(command: &mut Command, sandbox: &Sandbox, rounds: usize) -> (Background, Vec<f64>) {
    let earlier = houses_in(sandbox);
    let process = Background::start(command.stdout(Stdio::null()));
    let resident = || {
        let status = fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("it runs");
        line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
    };
    let mean_until = |round: usize| {
        let mut samples = Vec::new();
        wait_for("a house", || {
            samples.push(resident());
            (houses_in(sandbox) >= round).then_some(())
        });
        samples.iter().sum::<f64>() / samples.len() as f64
    };
    let means = (earlier + 1..=earlier + rounds).map(mean_until).collect();
    (process, means)
}

#[track_caller]
fn assert_flat(megabytes: &[f64]) {
    println!("MB, round by round: {megabytes:.0?}");
    let (after_round_two, last) = (megabytes[2], megabytes[megabytes.len() - 1]);
    assert!(last <= after_round_two * 1.1, "{after_round_two:.0} MB grew to {last:.0} MB");
}

#[test]
#[ignore = "a soak: scripts/test --long"]
fn fifty_rounds_of_simulate_keep_memory_flat() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("simulate --seed 1 --loop --speed fastest");
    assert_flat(&watch(&mut command, &sandbox, 50).1);
}

#[test]
#[ignore = "a soak: scripts/test --long"]
fn ten_rounds_in_a_window_keep_memory_and_gpu_objects_flat() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    // Until the street is longer than what is kept loaded, each new house rightly adds its meshes.
    watch(&mut sandbox.command("simulate --seed 99 --loop --speed fastest"), &sandbox, 26);
    let at_fastest = format!("{SMALL} --speed fastest --report report.json");
    let most_objects = |sandbox: &Sandbox| {
        sandbox.json("report.json")["frames"]["max_gpu_objects"].as_f64().unwrap()
    };
    let apart = Sandbox::new();
    finish(Command::new("cp").arg("-r").args([sandbox.path("saves"), apart.path("")])).succeeds();

    let mut command = screen.command(&sandbox, &format!("{at_fastest} --seed 1 --loop"));
    let (mut process, megabytes) = watch(&mut command, &sandbox, 10);
    screen.focus();
    screen.press("Escape");
    assert!(process.wait().unwrap().success());
    assert_flat(&megabytes);

    // The peak follows what a film's street shows, so the loop is held against its own films, each
    // launched afresh in the same street. It stopped before the tenth's street.
    let afresh = |house: &Value| {
        screen.run(&apart, &format!("{at_fastest} --clean --seed {}", house["seed"])).succeeds();
        most_objects(&apart)
    };
    let each: Vec<f64> = own(&sandbox)[1..10].iter().rev().map(afresh).collect();
    let in_the_loop = most_objects(&sandbox);
    println!("most GPU objects: {in_the_loop} in the loop, and {each:?} in its films alone");
    assert!(in_the_loop <= each.into_iter().fold(0.0, f64::max) * 1.25);
}
