//! The window on graphics drivers that are slow or unwilling, and `bench --gpu`.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Background, Sandbox, Screen, finish, wait_for};
use crate::window::{SMALL, screenshot};

/// With no `--quality`, the governor may pick any.
const GOVERNED: &str = "--windowed --size 160x90 --set film.world=neon";

/// A screen whose driver is `tests/fixtures/another-driver.c`.
struct Machine {
    screen: Screen,
    sandbox: Sandbox,
}

impl Machine {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let compile = ["-shared", "-fPIC", "tests/fixtures/another-driver.c", "-ldl", "-o"];
        finish(Command::new("cc").args(compile).arg(sandbox.path("driver.so"))).succeeds();
        Self { screen: Screen::new(), sandbox }
    }

    fn command(&self, arguments: &str) -> Command {
        let arguments = format!("--seed 5 --mute --report report.json --record tape {arguments}");
        let mut command = self.screen.command(&self.sandbox, &arguments);
        command.env("LD_PRELOAD", self.sandbox.path("driver.so")).env("DRIVER_LOG", "log");
        command
    }

    /// The calls of a kind that the driver has had, such as `before link`.
    fn calls(&self, kind: &str) -> Vec<String> {
        let log = fs::read_to_string(self.sandbox.path("log")).unwrap_or_default();
        log.lines().filter(|line| line.contains(kind)).map(Into::into).collect()
    }

    /// Presses keys while the driver is in the middle of the warm-up, and returns the report.
    fn interrupt(&self, arguments: &str, keys: &str) -> Value {
        fs::write(self.sandbox.path("hold"), "").unwrap();
        let mut command = self.command(&format!("{SMALL} {arguments}"));
        command.env("DRIVER_LINK_MS", "150").env("DRIVER_HOLD", "hold");
        let mut process = Background::start(&mut command);
        wait_for("the tenth program", || (self.calls("link").len() == 10).then_some(()));
        assert!(screenshot(&self.screen).iter().any(|&value| value > 0), "a progress bar shows");
        self.screen.focus();
        self.screen.press(keys);
        fs::remove_file(self.sandbox.path("hold")).unwrap();
        assert!(wait_for("the exit", || process.try_wait().unwrap()).success());
        self.sandbox.json("report.json")
    }
}

#[test]
fn with_a_slow_compiler_the_clock_waits_for_the_last_program_and_the_quality_is_full() {
    let machine = Machine::new();
    let mut command = machine.command(&format!("{GOVERNED} --scene title --loop --to 0.1"));
    finish(command.env("DRIVER_LINK_MS", "150")).succeeds();
    // Only the best quality has every pixel. Later frames depend on how busy this machine is.
    assert_eq!(machine.calls("during resolve")[0], "during resolve 160x90");
    assert_eq!(machine.sandbox.json("report.json")["frames"]["late_shaders"], 0);
    assert!(machine.calls("before link").len() > 20);
    assert_eq!(machine.calls("during link"), [""; 0]);
}

#[test]
fn keys_count_during_the_warm_up() {
    let report = Machine::new().interrupt("--scene title --to 0.1", "o");
    assert_eq!(report["speed"], "fast");
}

#[test]
fn esc_waits_for_no_more_than_the_program_in_hand() {
    let machine = Machine::new();
    let report = machine.interrupt("--compo", "Escape");
    assert_eq!((&report["seconds"], &report["frames"]["count"]), (&0.0.into(), &0.into()));
    // The key may reach the window a frame after it was pressed.
    assert!(machine.calls("link").len() <= 11);
}

#[test]
fn nothing_is_compiled_or_multisampled_anew_in_later_rounds_or_as_the_governor_steps() {
    let machine = Machine::new();
    let arguments = &format!("{GOVERNED} --scene title --speed fastest --loop --to 6");
    finish(machine.command(arguments).env("DRIVER_RESOLVE_MS", "20")).succeeds();
    let report = machine.sandbox.json("report.json");
    assert!(report["rounds"].as_u64() > Some(1));
    assert!(report["frames"]["render_scale"].as_f64() < Some(1.0), "50 a second is too few");
    assert_eq!(report["frames"]["late_shaders"], 0);
    assert_eq!(machine.calls("during link"), [""; 0]);
    assert_eq!(machine.calls("before samples 160x90").len(), 2, "colour and depth");
    assert_eq!(machine.calls("during samples"), [""; 0]);
    let depths = machine.calls("depth");
    assert!(!depths.is_empty() && depths.iter().all(|line| line.ends_with(" 24")), "{depths:?}");
}

#[test]
fn a_framebuffer_that_the_driver_refuses_gets_a_plain_message() {
    let machine = Machine::new();
    let mut command = machine.command(&format!("{SMALL} --scene title"));
    finish(command.env("DRIVER_INCOMPLETE", "")).fails(1, &["driver cannot draw", "--size"]);
}

#[test]
fn bench_times_the_passes_that_a_scene_takes_at_its_quality() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let bench = "bench --gpu --seed 5 --scene street --to 3 --size 160x90";
    let figures = screen.run(&sandbox, &format!("{bench} --quality medium --json")).json();
    assert!(figures["renderer"].as_str().unwrap().contains("llvmpipe"));
    let [scene] = &figures["scenes"].as_array().unwrap()[..] else { panic!("{figures}") };
    assert_eq!((&scene["name"], &scene["frames"]), (&"street".into(), &2.into()));
    let ms = |figures: &Value| figures["mean_ms"].as_f64().unwrap();
    let passes = scene["passes"].as_array().unwrap();
    for name in ["shadow", "occlusion", "main", "film"] {
        assert!(passes.iter().any(|pass| pass["name"] == name && ms(pass) > 0.0), "{figures}");
    }
    assert!((passes.iter().map(ms).sum::<f64>() - ms(scene)).abs() < 0.05);

    let table = screen.run(&sandbox, &format!("{bench} --quality low")).succeeds().stdout;
    assert!(table.contains("llvmpipe") && table.contains("\nmain"), "{table}");
    assert!(!table.contains("occlusion"), "{table}");
    sandbox.run(bench).fails(1, &["no display"]);
    sandbox.run("bench --size 160x90").fails(2, &["--gpu"]);
}
