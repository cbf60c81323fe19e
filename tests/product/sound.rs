//! The soundtrack in a file, and from a sound server of the test's own.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use crate::servers::Pulse;
use crate::support::{Finished, Sandbox, Screen};

const RATE: usize = 48_000;
const SMALL_WINDOW: &str = "--windowed --size 160x90 --quality low --no-save";

/// The left channel.
fn capture(sandbox: &Sandbox, arguments: &str) -> Vec<f32> {
    sandbox.run(&format!("capture --audio out.wav {arguments}")).succeeds();
    let mut wav = hound::WavReader::open(sandbox.path("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate), (2, RATE as u32));
    wav.samples::<i16>().step_by(2).map(|sample| f32::from(sample.unwrap()) / 32768.0).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// 1 for the same wave, and about 0 for unrelated ones.
fn likeness(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1e-9)
}

fn warnings(finished: Finished) -> Vec<String> {
    finished.succeeds().stderr.lines().map(str::to_owned).collect()
}

#[test]
fn a_capture_is_as_long_as_asked_the_same_every_time_and_fades_at_both_ends() {
    let sandbox = Sandbox::new();
    let take = |seed| capture(&sandbox, &format!("--seed {seed} --scene title --from 9 --to 11"));
    let sound = take(7);
    assert_eq!(sound.len(), 2 * RATE);
    assert!(dot(&sound, &sound) > 1e-3 * sound.len() as f32);
    assert!(sound[..48].iter().chain(&sound[sound.len() - 48..]).all(|sample| sample.abs() < 0.01));
    assert!(sound == take(7) && likeness(&sound, &take(8)) < 0.5);
}

#[test]
fn each_world_has_its_own_band_in_the_film_and_on_the_endless_stage_but_the_same_jazz() {
    let sandbox = Sandbox::new();
    for (part, is_shared) in [
        ("--scene select", false),
        ("--scene limbs --loop", false),
        ("--scene street --speed fast", true),
    ] {
        let take =
            |world| capture(&sandbox, &format!("--seed 7 {part} --to 1 --set film.world={world}"));
        let sounds = ["neon", "paper", "glass", "terraces"].map(take);
        for (index, sound) in sounds.iter().enumerate() {
            assert!(dot(sound, sound) > 1e-3 * sound.len() as f32, "{part}, world {index}");
            let is_alike = |other: &Vec<f32>| likeness(sound, other) > 0.9;
            assert!(sounds[..index].iter().all(|other| is_alike(other) == is_shared), "{part}");
        }
    }
}

#[test]
fn a_capture_that_cannot_be_written_says_why() {
    let sandbox = Sandbox::new();
    sandbox.run("capture --audio out.mp3").fails(2, &["out.mp3", ".wav"]);
    sandbox.run("capture --audio nowhere/out.wav --scene title").fails(1, &["nowhere"]);
    sandbox.run("capture --audio out.wav --loop --to 30000").fails(2, &["--to", "6 hours"]);
    assert!(!sandbox.path("out.wav").exists());
}

#[test]
fn with_no_device_or_one_that_races_there_is_one_warning_and_the_show_keeps_its_speed() {
    let (sandbox, screen) = (Sandbox::new(), Screen::new());
    let play = format!("--seed 1 --scene title --to 2 {SMALL_WINDOW}");
    assert_eq!(warnings(screen.run(&sandbox, &format!("{play} --mute"))), [""; 0]);
    for (config, cause) in [("", "cannot open"), ("pcm.default { type null }", "keep time")] {
        fs::write(sandbox.path("no-sound-device.conf"), config).unwrap();
        let began = Instant::now();
        let said = warnings(screen.run(&sandbox, &play));
        assert!(began.elapsed().as_secs_f32() > 1.9);
        assert!(matches!(&said[..], [line] if line.contains(cause)), "{said:?}");
    }
}

#[test]
fn a_live_run_plays_the_captured_score_and_outlives_its_sound_server() {
    let (sandbox, screen) = (Sandbox::new(), Screen::new());
    Pulse::choose(&sandbox);
    let server = Pulse::start(&sandbox);

    let part = "--seed 3 --scene street";
    let score = capture(&sandbox, &format!("{part} --to 3"));
    let mut command = screen.command(&sandbox, &format!("{part} --to 12 {SMALL_WINDOW}"));
    let show = command.stderr(Stdio::piped()).spawn().unwrap();
    let live: Vec<_> = server.hear(3 * RATE).iter().map(|frame| frame[0]).collect();
    drop(server);

    // A loaded machine may drop any buffer but the first, so one short stretch is enough.
    let is_found = |start: usize| {
        let stretch = &score[start..][..256];
        live.windows(256).any(|heard| likeness(stretch, heard) > 0.999)
    };
    assert!((400..2 * RATE).step_by(RATE / 4).any(is_found));
    let said = warnings(show.wait_with_output().unwrap().into());
    assert!(matches!(&said[..], [line] if line.contains("gone away")), "{said:?}");
}
