//! Pictures as floor plans, and the geometry that `blocks` and `bench` make of them.

use std::fs;
use std::path::Path;

use image::{
    DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage,
};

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
        with_plan(clean(), ImageFormat::WebP),
        with_plan(rooms(Rgba([255u8; 4]), Rgba([255, 255, 255, 0])), ImageFormat::Png),
    ];
    for (index, sandbox) in forms.iter().enumerate() {
        assert!(walls(sandbox, "") == clean(), "form {index}");
    }
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/plans");
    for name in
        ["one-bit.png", "clear-palette.png", "clear.gif", "cmyk.jpg", "turned.jpg", "lossy.webp"]
    {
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
    assert!(walls(&chalk, "") == rooms(Luma([255]), Luma([0])));
    let blank = with_plan(rooms(Luma([255u8]), Luma([255])), ImageFormat::Png);
    blank.run("simulate --plan plan").fails(1, &["plan", "no lines", "--invert"]);

    let pencil = with_plan(rooms(Luma([150u8]), Luma([220])), ImageFormat::Png);
    assert!(walls(&pencil, "--threshold 151") == clean());
    assert!(walls(&pencil, "--threshold 150").iter().all(|&shade| shade == 255));
    pencil.run("blocks --plan plan --out out --threshold 256").fails(2, &["--threshold"]);
    pencil.run("simulate --invert").fails(2, &["--plan"]);
}

const SIDE: u32 = 300;
const CLEAR: [u8; 4] = [0; 4];
const WHITE: [u8; 4] = [255; 4];
const NAVY: [u8; 4] = [16, 32, 96, 255];
const YELLOW: [u8; 4] = [255, 230, 60, 255];
const SILVER: [u8; 4] = [195, 195, 195, 255];

/// Which of a logo's three shapes a pixel is in: a disc, a bold box, or a hairline from the disc.
fn logo(x: u32, y: u32) -> Option<usize> {
    let in_disc = x.abs_diff(70).pow(2) + y.abs_diff(80).pow(2) < 50 * 50;
    let in_box = (140..280).contains(&x) && (30..200).contains(&y);
    [in_disc, in_box, x == 70 && (80..270).contains(&y)].iter().position(|&inside| inside)
}

fn painted(inks: [[u8; 4]; 3], ground: [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba(logo(x, y).map_or(ground, |shape| inks[shape])))
}

fn where_wall(is_wall: impl Fn(u32, u32) -> bool) -> GrayImage {
    GrayImage::from_fn(SIDE, SIDE, |x, y| Luma([if is_wall(x, y) { 0 } else { 255 }]))
}

#[test]
fn every_colour_of_a_logo_is_ink_and_its_bold_shapes_stay_solid() {
    for (inks, ground, options) in [
        ([NAVY, YELLOW, SILVER], WHITE, ""),
        ([YELLOW, SILVER, NAVY], WHITE, ""),
        ([NAVY, YELLOW, SILVER], CLEAR, ""),
        ([NAVY, WHITE, WHITE], CLEAR, ""),
        ([NAVY, [200, 0, 0, 255], NAVY], YELLOW, ""),
        ([WHITE, [40, 80, 255, 255], YELLOW], NAVY, "--invert"),
    ] {
        let found = walls(&with_plan(painted(inks, ground), ImageFormat::Png), options);
        assert!(found == where_wall(|x, y| logo(x, y).is_some()), "{inks:?} on {ground:?}");
    }
}

#[test]
fn a_white_card_with_a_transparent_margin_is_paper() {
    let mut card = painted([NAVY; 3], WHITE);
    card.enumerate_pixels_mut()
        .filter(|(x, y, _)| *x.min(y) < 10)
        .for_each(|(.., it)| it.0 = CLEAR);
    let found = walls(&with_plan(card, ImageFormat::Png), "");
    assert!(found == where_wall(|x, y| logo(x, y).is_some()));
}

/// From 0 to 1, the same every time.
fn noise() -> impl FnMut() -> f32 {
    let mut random = oorandom::Rand32::new(1);
    move || random.rand_float()
}

#[test]
fn black_and_white_is_read_pixel_for_pixel_however_much_is_black() {
    for share in [0.0, 0.001, 0.5, 0.97, 0.9999, 1.0] {
        let mut noise = noise();
        let dots =
            GrayImage::from_fn(SIDE, SIDE, |_, _| Luma([if noise() < share { 0 } else { 255 }]));
        assert!(walls(&with_plan(dots.clone(), ImageFormat::Png), "") == dots, "{share} black");
    }
}

/// Cream paper in light that falls to a half, with a soft shadow and grain, as a JPEG.
fn photographed(pencil: impl Fn(u32, u32) -> f32) -> Sandbox {
    let mut noise = noise();
    let photo = RgbImage::from_fn(2 * SIDE, 2 * SIDE, |x, y| {
        let shadow = 1.0 - 0.3 * ((y as f32 - 350.0) / 60.0).clamp(0.0, 1.0);
        let light = (1.0 - x as f32 / 1200.0) * shadow;
        let shade = light * (1.0 - pencil(x, y)) * (0.96 + 0.08 * noise());
        Rgb([235.0, 225.0, 200.0].map(|paper| (paper * shade) as u8))
    });
    with_plan(photo, ImageFormat::Jpeg)
}

#[test]
fn a_photo_of_a_pencil_drawing_gives_its_lines_and_nothing_else() {
    // Four rooms, whose lines are `width` thick.
    let on_line = |x: u32, y: u32, width: u32| {
        let across = |at: u32| [100, 300, 500].iter().any(|line| at.abs_diff(*line) <= width / 2);
        (across(x) || across(y)) && x.abs_diff(300).max(y.abs_diff(300)) <= 200 + width / 2
    };
    let pressure = |x| if (180..200).contains(&x) { 0.15 } else { 0.35 };
    let crumb = |x, y| if x % 97 == 40 && y % 89 == 40 { 0.6 } else { 0.0 };
    let sandbox = photographed(|x, y| if on_line(x, y, 3) { pressure(x) } else { crumb(x, y) });
    for (x, y, &Luma([shade])) in walls(&sandbox, "").enumerate_pixels() {
        assert!(shade == 255 || on_line(x, y, 9), "a wall at {x}, {y}");
    }
    let outlines = fs::read_to_string(sandbox.path("out/blocks.obj")).unwrap();
    assert_eq!(outlines.matches("o block").count(), 5, "four rooms and the margin");
}

#[test]
fn nearly_all_wall_or_paper_gets_a_warning_that_says_what_to_try() {
    let warning = |sandbox: &Sandbox, arguments: &str| {
        sandbox.run(&format!("{arguments} --plan plan")).succeeds().stderr
    };
    let chalk = with_plan(where_wall(|x, y| x % 50 != 0 && y % 50 != 0), ImageFormat::Png);
    let pencil = with_plan(rooms(Luma([150u8]), Luma([220])), ImageFormat::Png);
    let blocks = "blocks --out out";
    for (said, words) in [
        (warning(&chalk, blocks), ["all wall", "add --invert"]),
        (warning(&chalk, "simulate --scene title --to 0.1"), ["all wall", "add --invert"]),
        (warning(&photographed(|_, _| 0.0), blocks), ["all paper", "--threshold"]),
        (warning(&pencil, "blocks --out out --threshold 99"), ["all paper", "higher than 99"]),
        (warning(&pencil, "blocks --out out --threshold 250"), ["all wall", "lower than 250"]),
    ] {
        assert!(
            said.starts_with("warning: ") && words.iter().all(|it| said.contains(it)),
            "{words:?}: {said}"
        );
    }
    assert_eq!(warning(&chalk, "blocks --out out --invert") + &warning(&pencil, blocks), "");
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
    for format in
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP]
    {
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
