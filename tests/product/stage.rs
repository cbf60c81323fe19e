//! What a performer sees: the stage's tunables, a clean picture, and lining up.

use std::fs;
use std::process::Command;
use std::time::Duration;

use image::RgbImage;
use serde_json::json;

use crate::support::{Sandbox, Screen, finish, wait_for};
use crate::window::{Playing, SMALL, screenshot};

/// The last frame of a one-second piece, whose tape has these inputs on its first tick.
fn still(screen: &Screen, (world, scene): (&str, &str), inputs: &str, options: &str) -> RgbImage {
    let sandbox = Sandbox::new();
    let set = json!({"film.world": world, "neurons.count": "300"});
    let piece = json!({"seed": 7, "speed": "fastest", "scene": scene, "loop": true, "set": set});
    let release = env!("CARGO_PKG_VERSION");
    let header =
        json!({"format": "hausgeist tape", "version": 1, "release": release, "options": piece});
    let tape =
        format!("{header}\n{{\"tick\":0,\"inputs\":[{inputs}]}}\n{{\"tick\":121,\"end\":true}}\n");
    fs::write(sandbox.path("tape"), tape).unwrap();
    let capture = "capture --still a.png --replay tape --at 1 --size 160x90 --quality low";
    screen.run(&sandbox, &format!("{capture} {options}")).succeeds();
    image::open(sandbox.path("a.png")).unwrap().into_rgb8()
}

fn black_share(picture: &RgbImage) -> f32 {
    picture.pixels().filter(|pixel| pixel.0 == [0; 3]).count() as f32 / (160.0 * 90.0)
}

fn light(picture: &RgbImage) -> f32 {
    picture.iter().map(|&channel| f32::from(channel)).sum()
}

const BLACK: &str = r#"{"set":["stage.black","1"]}"#;

#[test]
fn on_black_every_world_shows_its_dancers_and_nothing_else() {
    let screen = Screen::new();
    for world in ["neon", "paper", "glass", "terraces"] {
        let dancing = black_share(&still(&screen, (world, "limbs"), BLACK, ""));
        assert!((0.2..0.99).contains(&dancing), "{world}: {dancing}");
        let nobody = format!(r#"{BLACK},{{"set":["limbs.figures","0"]}}"#);
        assert_eq!(black_share(&still(&screen, (world, "limbs"), &nobody, "")), 1.0, "{world}");
    }
}

#[test]
fn the_palette_the_brightness_and_a_blackout_change_the_picture_and_clean_has_no_status() {
    let (screen, piece) = (Screen::new(), ("neon", "neurons"));
    let plain = still(&screen, piece, "", "");
    let dimmed = still(&screen, piece, r#"{"set":["stage.brightness","0.5"]}"#, "");
    assert!((light(&dimmed) / light(&plain) - 0.5).abs() < 0.05);
    assert!(still(&screen, piece, r#"{"set":["stage.palette","Madder"]}"#, "") != plain);
    let worn = r#"{"headset":{"worn":false}}"#;
    assert!(still(&screen, piece, worn, "") != plain);
    assert!(still(&screen, piece, worn, "--clean") == plain);
    assert_eq!(light(&still(&screen, piece, &format!(r#"{worn},{{"blackout":1}}"#), "")), 0.0);
}

#[test]
fn lining_up_shows_a_pose_in_its_own_shape_and_prints_the_options() {
    let screen = Screen::new();
    let options = "--scene limbs --loop --osc-listen 0 --set stage.brightness=0 --set stage.black=1 \
        --set limbs.count=0 --set limbs.figures=0 --clean";
    let playing =
        Playing::start(&screen, &format!("{} {options}", SMALL.replace("160x90", "320x180")));
    let said = playing.stderr();
    let port = said.split_once("0.0.0.0:").unwrap().1.split_once(')').unwrap().0;
    // From a 4:3 camera: a person whose wrists are half of its height apart.
    let pairs = [(30, 190), (70, 190), (120, 190), (20, 300), (25, 360), (30, 420)];
    let body =
        pairs.map(|(out, y)| format!(" {} {y} 0.9 {} {y} 0.9", 320 + out, 320 - out)).concat();
    let pose =
        format!("/poses/arr iii{} 640 480 1 0.9{}{body}", "f".repeat(52), " 320 150 0.9".repeat(5));
    screen.press("g");
    let outline = || {
        let picture = screenshot(&screen);
        let is_green = |[red, green, _]: [u8; 3]| green > 100 && red < green / 2;
        let green = picture.enumerate_pixels().filter(|(.., pixel)| is_green(pixel.0));
        let columns: Vec<u32> = green.map(|(x, ..)| x).collect();
        Some(columns.iter().max()? - columns.iter().min()?)
    };
    // The person must stay while a screenshot is taken, however long that takes.
    let width = std::thread::scope(|scope| {
        let watcher = scope.spawn(|| wait_for("an outline", outline));
        while !watcher.is_finished() {
            finish(Command::new("oscsend").args(["127.0.0.1", port]).args(pose.split(' ')))
                .succeeds();
            std::thread::sleep(Duration::from_millis(200));
        }
        watcher.join().unwrap()
    });
    // 90 pixels and the thickness of two hands. Stretched to 16:9, it would be over 120.
    assert!((90..=104).contains(&width), "{width}");

    screen.press("Right Right Up s Left Up Up x g");
    let lined_up = "--set tracker.mirror=1 --set tracker.scale_x=0.99 --set tracker.scale_y=1.02 \
        --set tracker.shift_x=0.01 --set tracker.shift_y=-0.005";
    wait_for("the options", || playing.stderr().contains(lined_up).then_some(()));
    wait_for("the tape", || playing.tape().contains(r#"["tracker.mirror","1"]"#).then_some(()));
    // Neither the bar nor the counter gets into a clean picture.
    screen.press("h f");
    let since = playing.seconds();
    wait_for("a black screen", || {
        (playing.seconds() > since + 1.0 && light(&screenshot(&screen)) == 0.0).then_some(())
    });
}
