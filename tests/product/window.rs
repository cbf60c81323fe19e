//! `play` in a real window: keys, the big screen, and machines that are not as they should be.

use std::fs;
use std::process::Command;

use image::RgbImage;
use serde_json::Value;

use crate::houses::own;
use crate::support::{Background, Finished, Sandbox, Screen, finish, wait_for};

/// A picture that software rendering keeps up with, and only one world to compile.
pub const SMALL: &str = "--windowed --size 160x90 --quality low --set film.world=neon";
const TICKS_PER_SECOND: f64 = 120.0;

/// The demo, playing in a window that has the keyboard.
pub struct Playing<'a> {
    screen: &'a Screen,
    sandbox: Sandbox,
    process: Background,
    window: String,
}

impl<'a> Playing<'a> {
    /// Returns once the show has begun to step, which is when its tape appears.
    pub fn start(screen: &'a Screen, arguments: &str) -> Self {
        let sandbox = Sandbox::new();
        let arguments = format!("--seed 5 --report report.json --record tape {arguments}");
        let mut command = screen.command(&sandbox, &arguments);
        command.stderr(fs::File::create(sandbox.path("stderr")).unwrap());
        let mut process = Background::start(&mut command);
        wait_for("the first tick", || {
            let stderr = || fs::read_to_string(sandbox.path("stderr")).unwrap();
            assert!(process.try_wait().unwrap().is_none(), "it has ended: {}", stderr());
            sandbox.path("tape").exists().then_some(())
        });
        let window = screen.focus();
        Self { screen, sandbox, process, window }
    }

    /// How far the film has come, by its tape, which gets a line at least once a second.
    pub fn seconds(&self) -> f64 {
        let tape = self.tape();
        let tick = |line| serde_json::from_str::<Value>(line).ok()?["tick"].as_f64();
        tape.lines().rev().find_map(tick).unwrap_or(0.0) / TICKS_PER_SECOND
    }

    pub fn tape(&self) -> String {
        fs::read_to_string(self.sandbox.path("tape")).unwrap()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.sandbox.path("stderr")).unwrap()
    }

    fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.process.id());
        finish(Command::new("sh").args(["-c", &line])).succeeds();
    }

    /// Presses keys that end the run, and returns its report.
    pub fn leave(self, keys: &str) -> Value {
        self.screen.press(keys);
        self.finish().0
    }

    /// Waits for the run to end, and returns its report and its folder.
    fn finish(mut self) -> (Value, Sandbox) {
        let status = wait_for("the exit", || self.process.try_wait().unwrap()).code();
        Finished { status, stdout: String::new(), stderr: self.stderr() }.succeeds();
        let report = self.sandbox.json("report.json");
        assert_eq!(report["frames"]["late_shaders"], 0);
        (report, self.sandbox)
    }
}

pub fn screenshot(screen: &Screen) -> RgbImage {
    let grab = format!("-v error -f x11grab -draw_mouse 0 -i {} -frames:v 1", screen.display);
    let arguments = grab.split(' ').chain("-c:v bmp -f image2pipe -".split(' '));
    let bytes = Command::new("ffmpeg").args(arguments).output().unwrap().stdout;
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

#[test]
fn o_and_p_change_the_speed_and_esc_exits_with_a_report() {
    let screen = Screen::new();
    for (keys, speed) in [("o", "fast"), ("p", "fastest"), ("o p p", "fast"), ("p o", "normal")] {
        let playing = Playing::start(&screen, &format!("{SMALL} --scene title --loop"));
        let report = playing.leave(&format!("{keys} Escape"));
        assert_eq!(report["speed"], speed, "after {keys}");
        assert!(report["frames"]["count"].as_u64() > Some(0));
        assert!(report["frames"]["max_triangles"].as_u64() > Some(0));
    }
}

#[test]
fn keys_follow_their_labels_on_any_layout_and_with_caps_lock() {
    let screen = Screen::new();
    // X key codes are places on the keyboard: 32 is a US keyboard's O, and 39 its S.
    for (layout, keys) in [("fr", "32"), ("de", "32"), ("us -variant dvorak", "39")] {
        screen.use_layout(layout);
        let playing = Playing::start(&screen, &format!("{SMALL} --scene title --loop"));
        let report = playing.leave(&format!("Caps_Lock {keys} Caps_Lock Escape"));
        assert_eq!(report["speed"], "fast", "on {layout}");
    }
}

#[test]
fn enter_in_the_street_plays_again_fast_with_a_new_seed() {
    let screen = Screen::new();
    let playing = Playing::start(&screen, &format!("{SMALL} --scene street --loop"));
    screen.press("Return");
    // The key reaches the tape when the round is staged, and leaving would not wait for that.
    wait_for("the next round", || playing.tape().to_lowercase().contains("again").then_some(()));
    let report = playing.leave("alt+F4");
    assert_eq!(report["speed"], "fast");
    assert_ne!(report["last_seed"], report["seed"]);
}

#[test]
fn a_pause_and_a_seek_back_over_the_finale_end_in_the_same_house_saved_once() {
    let screen = Screen::new();
    let playing = Playing::start(&screen, &format!("{SMALL} --scene build --from 46"));
    wait_for("the house", || (own(&playing.sandbox).len() == 1).then_some(()));
    let (house, seeks) =
        (own(&playing.sandbox).remove(0), || playing.tape().matches("seek").count());
    // With its file out of the way, a second save could not pass for the first.
    fs::remove_file(house["file"].as_str().unwrap()).unwrap();
    screen.press("space Prior");
    wait_for("the seek", || (seeks() > 0).then_some(()));
    let paused_at = playing.seconds();
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert_eq!(playing.seconds(), paused_at);
    screen.press("Right Right Right Right Right p space");

    let (report, sandbox) = playing.finish();
    assert_eq!(report["house"]["id"], house["id"]);
    assert!(report["build"]["hit_at"].as_f64() > Some(paused_at), "the hit was seen again");
    assert!(own(&sandbox).is_empty());
    assert_eq!(sandbox.run("simulate --replay tape").json()["digest"], report["digest"]);
}

#[test]
fn a_stall_and_a_resize_change_nothing_in_the_film() {
    let screen = Screen::new();
    let playing = Playing::start(&screen, &format!("{SMALL} --no-vsync --scene build --from 8"));
    let reach = |seconds: f64| {
        wait_for("the film to go on", || (playing.seconds() > seconds).then_some(()))
    };
    // Up to --from it only seeks, with no clock that could stall.
    reach(8.0);
    screen.xdotool(&format!("windowsize --sync {} 90 200", playing.window)).succeeds();
    playing.signal("STOP");
    std::thread::sleep(std::time::Duration::from_secs(3));
    let stalled_at = playing.seconds();
    playing.signal("CONT");
    // Only a stall inside the run leaves it these seconds to catch up on.
    reach(stalled_at + 4.0);
    let played = playing.leave("Escape");
    let same_span = format!("simulate --seed 5 --scene build --to {}", played["seconds"]);
    assert_eq!(played["digest"], Sandbox::new().run(&same_span).json()["digest"]);
}

#[test]
fn the_big_screen_opens_no_socket_shows_a_picture_and_ignores_enter() {
    let screen = Screen::new();
    let playing = Playing::start(&screen, "--compo --size 160x90 --quality low --scene street");
    wait_for("a picture", || screenshot(&screen).iter().any(|&value| value > 60).then_some(()));

    let process = format!("/proc/{}", playing.process.id());
    let tables = ["tcp", "tcp6", "udp", "udp6"]
        .map(|table| fs::read_to_string(format!("{process}/net/{table}")).unwrap_or_default());
    let open = fs::read_dir(format!("{process}/fd")).unwrap().flatten();
    for file in open.filter_map(|entry| fs::read_link(entry.path()).ok()) {
        let inode = file.to_str().and_then(|name| name.strip_prefix("socket:["));
        let Some(inode) = inode.map(|inode| inode.trim_end_matches(']')) else { continue };
        let mut rows = tables.iter().flat_map(|table| table.lines());
        assert!(!rows.any(|row| row.split_whitespace().nth(9) == Some(inode)), "{file:?}");
    }
    assert_eq!(playing.leave("Return Escape")["rounds"], 1);
}

#[test]
fn a_save_folder_that_cannot_be_written_and_no_sound_cost_one_warning_each() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    // Permissions would not stop root, but nobody can make a folder inside a file.
    fs::write(sandbox.path("file"), "").unwrap();
    let arguments = "--seed 5 --scene build --from 46 --saves file/saves --report report.json";
    let run = screen.run(&sandbox, &format!("{SMALL} {arguments}")).succeeds();
    let count = |word| run.stderr.lines().filter(|line| line.contains(word)).count();
    assert_eq!([count(""), count("file/saves"), count("sound")], [2, 1, 1], "{}", run.stderr);
    assert!(sandbox.json("report.json")["house"]["file"].is_null());
}

#[test]
fn with_no_display_it_says_what_works_without_one() {
    let sandbox = Sandbox::new();
    for command in ["", "play", "browse", "capture --sheet s.png", "capture --still s.png --at 1"] {
        sandbox.run(command).fails(1, &["no display", "simulate"]);
    }
    let mut gone = sandbox.command("--scene title");
    finish(gone.env("DISPLAY", "gone")).fails(1, &["no display", "gone", "simulate"]);
    assert!(!sandbox.path("s.png").exists());
}

#[test]
fn too_old_an_opengl_gets_a_plain_message() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let mut command = screen.command(&sandbox, "--scene title");
    command.env("MESA_GL_VERSION_OVERRIDE", "2.1").env("MESA_GLSL_VERSION_OVERRIDE", "120");
    finish(&mut command).fails(1, &["OpenGL 3.3", "2.1", "driver"]);
}

#[test]
fn a_bad_option_is_wrong_usage_with_or_without_a_display() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 0x0").fails(2, &["--size", "WIDTHxHEIGHT"]);
    sandbox.run("--size 7680x7680").fails(2, &["--size", "7680x4320"]);
    sandbox.run("play --quality ultra").fails(2, &["--quality", "high"]);
    sandbox.run("--set roof=1").fails(2, &["roof"]);
    sandbox.run("plya").fails(2, &["plya", "play"]);
}

#[test]
fn help_has_examples_and_version_names_the_release() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("--help").succeeds().stdout.contains("hausgeist --compo"));
    let version = sandbox.run("--version").succeeds().stdout;
    assert_eq!(version.trim(), concat!("hausgeist ", env!("CARGO_PKG_VERSION")));
}
