//! `capture`'s pictures and video, and `bench`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use image::imageops::{crop_imm, grayscale};
use serde_json::Value;

use crate::support::{Sandbox, Screen, finish};

#[test]
fn a_still_is_the_same_every_time_and_saves_no_house() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let still = |seed: u64| {
        let scene = format!("--seed {seed} --scene build --speed fastest");
        let end = sandbox.run(&format!("simulate {scene} --no-save")).json()["seconds"].take();
        let picture = format!("--at {end} --size 161x91 --quality low --report report.json");
        screen.run(&sandbox, &format!("capture --still still.png {scene} {picture}")).succeeds();
        assert!(sandbox.json("report.json")["house"].is_object(), "there was a house to save");
        image::open(sandbox.path("still.png")).unwrap().into_rgb8()
    };
    let first = still(1);
    assert_eq!(first.dimensions(), (161, 91));
    assert!(first == still(1) && first != still(2));
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2, "a still and a report");
}

#[test]
fn a_sheet_holds_three_different_pictures_from_every_scene() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let arguments = "capture --sheet s.png --seed 1 --speed fastest --size 96x54 --quality low";
    screen.run(&sandbox, &format!("{arguments} --report report.json")).succeeds();
    let sheet = grayscale(&image::open(sandbox.path("s.png")).unwrap().into_rgb8());
    // Six frames a row, 4 pixels apart, each over a label of 18.
    let cut = |index: u32, down: u32, width: u32, height: u32| {
        let (left, top) = (4 + index % 6 * 100, 18 + index / 6 * 72 + down);
        crop_imm(&sheet, left, top, width, height).to_image().into_raw()
    };
    let contrast = |shades: &Vec<u8>| shades.iter().max().unwrap() - shades.iter().min().unwrap();
    let frames: Vec<_> = (0..30).map(|index| cut(index, 0, 96, 54)).collect();
    let contrasts: Vec<u8> = frames.iter().map(contrast).collect();
    assert!(
        contrasts[..27].iter().all(|&it| it > 24) && contrasts[27..] == [0; 3],
        "{contrasts:?}"
    );
    assert_eq!(BTreeSet::from_iter(&frames[..27]).len(), 27, "a frame is repeated");

    // A label's first three letters tell the scenes apart.
    let labels: Vec<_> = (0..27).map(|index| cut(index, 54, 15, 18)).collect();
    assert_eq!(labels.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [3; 9]);
    assert_eq!(BTreeSet::from_iter(labels).len(), 9);
    assert_eq!(sandbox.json("report.json")["scenes"][8]["name"], "street");
}

#[test]
fn a_frame_in_full_motion_is_the_same_by_seeking_and_after_the_frames_before_it() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let film = "--seed 1 --scene select --speed fast --size 96x54 --quality medium";
    screen.run(&sandbox, &format!("capture --sheet s.png --from 4.8 --to 5 {film}")).succeeds();
    let sheet = image::open(sandbox.path("s.png")).unwrap().into_rgb8();
    // Three frames a row, each two ticks after the last.
    let frame =
        |index: u32| crop_imm(&sheet, 4 + index % 3 * 100, 18 + index / 3 * 72, 96, 54).to_image();
    screen.run(&sandbox, &format!("capture --still still.png --at 4.95 {film}")).succeeds();
    let still = image::open(sandbox.path("still.png")).unwrap().into_rgb8();
    assert!(still == frame(9) && still != frame(8));
}

#[test]
fn a_video_has_h264_and_aac_of_the_same_length() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let arguments = "--seed 1 --scene title --from 7 --to 9 --fps 25 --size 96x54 --quality low";
    let mut command = screen.command(&sandbox, &format!("capture {arguments}"));
    let run = finish(command.arg("--video=-a b: é.mp4")).succeeds();
    assert!(run.stderr.contains("100%"), "{}", run.stderr);

    let mut probe = Command::new("ffprobe");
    probe.args("-v error -of json -show_streams".split(' ')).arg(sandbox.path("-a b: é.mp4"));
    let streams = finish(&mut probe).json()["streams"].take();
    assert_eq!([&streams[0]["codec_name"], &streams[1]["codec_name"]], ["h264", "aac"]);
    assert_eq!(streams[0]["nb_frames"], "50");
    let seconds = |value: &Value| value.as_str().unwrap().parse::<f64>().unwrap();
    for stream in streams.as_array().unwrap() {
        assert!(seconds(&stream["start_time"]).abs() < 0.001, "{stream:#}");
        assert!((seconds(&stream["duration"]) - 2.0).abs() < 0.03, "{stream:#}");
    }
}

#[test]
fn a_capture_that_cannot_work_says_why_and_leaves_no_file() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let mut no_ffmpeg = screen.command(&sandbox, "capture --video out.mp4");
    finish(no_ffmpeg.env("PATH", sandbox.path(""))).fails(1, &["ffmpeg", "Install"]);
    for (arguments, status, words) in [
        ("--video out.mp4 --size 99x50", 2, ["--size", "even"]),
        ("--video out.mp4 --fps 0", 2, ["--fps", "240"]),
        ("--video out.mp4 --loop", 2, ["--loop", "--to"]),
        ("--still out.gif --at 1", 2, ["out.gif", ".png"]),
        ("--still out.png", 2, ["--at", "required"]),
        ("--still out.png --at 99", 2, ["--at", "past the end"]),
        ("--still out/out.png --at 1", 1, ["out/out.png", "no folder"]),
    ] {
        screen.run(&sandbox, &format!("capture --scene title {arguments}")).fails(status, &words);
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn bench_counts_each_scene_s_worst_frame() {
    let bench = |span: &str| {
        let figures = Sandbox::new().run(&format!("bench --seed 1 --speed fastest {span} --json"));
        figures.json()["scenes"].as_array().unwrap().clone()
    };
    let whole = bench("--to 4");
    assert_eq!(whole.iter().map(|scene| &scene["name"]).collect::<Vec<_>>(), ["title", "neurons"]);
    let parts = ["--to 1", "--from 1 --to 3", "--from 3 --to 4"].map(bench).concat();
    let mut counts_that_vary = 0;
    for scene in &whole {
        for count in ["draw_calls", "triangles", "triangles_low"] {
            let its_parts = parts.iter().filter(|part| part["name"] == scene["name"]);
            let worst: BTreeSet<u64> =
                its_parts.map(|part| part[count].as_u64().unwrap()).collect();
            assert_eq!(scene[count].as_u64(), worst.last().copied(), "{count} of {scene:#}");
            counts_that_vary += usize::from(worst.len() > 1);
        }
        assert!(scene["triangles"].as_u64() > scene["triangles_low"].as_u64(), "{scene:#}");
        assert!(scene["cpu_median_ms"].as_f64() > Some(0.0), "no frame was timed: {scene:#}");
    }
    assert!(counts_that_vary > 0, "any frame would have done for the worst");
}
