//! Pictures as floor plans, and the geometry that `blocks` and `bench` make of them.

use std::fs;
use std::path::Path;

use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, Rgba};

use crate::support::Sandbox;

/// The drawing in every fixture, eight pixels to a character.
const ROOMS: [&str; 5] = ["#######", "#..#..#", "#..####", "#.....#", "#######"];

fn rooms<P: image::Pixel>(ink: P, paper: P) -> ImageBuffer<P, Vec<P::Subpixel>> {
    let is_wall = |x: u32, y: u32| ROOMS[y as usize / 8].as_bytes()[x as usize / 8] == b'#';
    ImageBuffer::from_fn(56, 40, |x, y| if is_wall(x, y) { ink } else { paper })
}

fn clean() -> GrayImage {
    rooms(Luma([0]), Luma([255]))
}

/// The walls that `blocks` finds in the sandbox's file `plan`.
fn walls(sandbox: &Sandbox, options: &str) -> GrayImage {
    sandbox.run(&format!("blocks --plan plan --out out {options}")).succeeds();
    image::open(sandbox.path("out/walls.png")).unwrap().into_luma8()
}

fn with_plan(picture: impl Into<DynamicImage>, format: ImageFormat) -> Sandbox {
    let sandbox = Sandbox::new();
    picture.into().save_with_format(sandbox.path("plan"), format).unwrap();
    sandbox
}

#[test]
fn a_drawing_reads_the_same_however_it_was_saved() {
    let forms = [
        with_plan(rooms(Luma([150u8]), Luma([170])), ImageFormat::Png),
        with_plan(rooms(Luma([20u16]), Luma([90])), ImageFormat::Png),
        with_plan(rooms(Rgba([0u16, 0, 9000, 65535]), Rgba([0; 4])), ImageFormat::Png),
        with_plan(rooms(Rgb([20u8, 40, 200]), Rgb([255; 3])), ImageFormat::Bmp),
        with_plan(clean(), ImageFormat::Jpeg),
    ];
    for (index, sandbox) in forms.iter().enumerate() {
        assert!(walls(sandbox, "") == clean(), "form {index}");
    }
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/plans");
    for name in ["one-bit.png", "clear-palette.png", "clear.gif", "cmyk.jpg", "turned.jpg"] {
        let sandbox = Sandbox::new();
        fs::copy(fixtures.join(name), sandbox.path("plan")).unwrap();
        assert!(walls(&sandbox, "") == clean(), "{name}");
    }
}

#[test]
fn stray_bytes_between_a_jpegs_headers_or_after_its_end_do_no_harm() {
    let sandbox = with_plan(clean(), ImageFormat::Jpeg);
    let jpeg = fs::read(sandbox.path("plan")).unwrap();
    let (first_header, rest) = jpeg.split_at(20);
    fs::write(sandbox.path("plan"), [first_header, &[0; 9], rest, b"a film"].concat()).unwrap();
    assert!(walls(&sandbox, "") == clean());
}

#[test]
fn invert_and_threshold_say_what_is_a_line() {
    let chalk = with_plan(rooms(Luma([240u8]), Luma([30])), ImageFormat::Png);
    assert!(walls(&chalk, "--invert") == clean());
    let white_on_nothing =
        with_plan(rooms(Rgba([255u8; 4]), Rgba([255, 255, 255, 0])), ImageFormat::Png);
    assert!(walls(&white_on_nothing, "--invert") == clean());
    white_on_nothing.run("simulate --plan plan").fails(1, &["plan", "no lines", "--invert"]);

    let pencil = with_plan(rooms(Luma([150u8]), Luma([220])), ImageFormat::Png);
    assert!(walls(&pencil, "--threshold 151") == clean());
    assert!(walls(&pencil, "--threshold 150").iter().all(|&shade| shade == 255));
    pencil.run("blocks --plan plan --out out --threshold 256").fails(2, &["--threshold"]);
    pencil.run("simulate --invert").fails(2, &["--plan"]);
}

#[test]
fn a_bad_file_is_refused_by_name_and_leaves_nothing() {
    let refused = |sandbox: &Sandbox, cause: &str| {
        fs::rename(sandbox.path("plan"), sandbox.path("logo.png")).ok();
        sandbox.run("blocks --plan logo.png --out out").fails(1, &["logo.png", cause]);
        assert!(!sandbox.path("out").exists());
    };
    refused(&Sandbox::new(), "check the path");
    for (content, cause) in [("", "empty"), ("a plan", "not a PNG")] {
        let sandbox = Sandbox::new();
        fs::write(sandbox.path("plan"), content).unwrap();
        refused(&sandbox, cause);
    }
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif] {
        let sandbox = with_plan(rooms(Rgb([0u8; 3]), Rgb([255; 3])), format);
        let whole = fs::read(sandbox.path("plan")).unwrap();
        fs::write(sandbox.path("plan"), &whole[..whole.len() - 30]).unwrap();
        refused(&sandbox, "cut short");
    }
    refused(&with_plan(GrayImage::new(8193, 1), ImageFormat::Png), "8192x8192");
    let chequers = GrayImage::from_fn(1024, 1024, |x, y| Luma([((x + y) % 2 * 255) as u8]));
    refused(&with_plan(chequers, ImageFormat::Png), "2000000");
}

#[test]
fn blocks_writes_one_solid_for_each_region() {
    let sandbox = with_plan(clean(), ImageFormat::Png);
    sandbox.run("blocks --plan plan --out new/out").succeeds();
    let summary = sandbox.json("new/out/blocks.json");
    assert_eq!(summary["regions"], 2);
    assert_eq!(summary["wall_rectangles"][0], serde_json::json!([0, 0, 56, 8]));
    // An L and a box.
    let obj = fs::read_to_string(sandbox.path("new/out/blocks.obj")).unwrap();
    let count = |kind: &str| obj.lines().filter(|line| line.starts_with(kind)).count();
    assert_eq!([count("o "), count("v "), count("f ")], [2, 12 + 8, 20 + 12]);
}

#[test]
fn blocks_writes_the_maze_that_the_show_has() {
    let sandbox = Sandbox::new();
    sandbox.run("blocks --seed 3 --out out").succeeds();
    let report = sandbox.run("simulate --seed 3 --scene fill --no-save").json();
    assert_eq!(report["regions"], sandbox.json("out/blocks.json")["regions"]);
}

#[test]
fn a_plan_changes_the_film_and_its_tape_needs_no_picture() {
    let sandbox = with_plan(clean(), ImageFormat::Png);
    let walls = "simulate --seed 3 --scene walls --to 2";
    let planned = sandbox.run(&format!("{walls} --plan plan --record tape")).json();
    assert_ne!(planned["digest"], sandbox.run(walls).json()["digest"]);
    sandbox.run("simulate --replay tape --plan plan --invert").fails(2, &["--plan"]);
    fs::remove_file(sandbox.path("plan")).unwrap();
    assert_eq!(planned["digest"], sandbox.run("simulate --replay tape").json()["digest"]);
}

#[test]
fn bench_times_each_stage_of_a_plan_and_no_frames() {
    let figures = with_plan(clean(), ImageFormat::Png).run("bench --plan plan --json").json();
    for stage in ["label_ms", "contour_ms", "lid_ms", "rectangle_ms", "flood_ms"] {
        assert!(figures[stage].is_f64(), "{stage}");
    }
    assert_eq!(
        figures["vertices"],
        serde_json::json!({"cubes": 5632, "slices": 256, "solids": 20})
    );
    assert!(figures.get("scenes").is_none());
}
