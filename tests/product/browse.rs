//! `browse`, and B during the demo, in a real window.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::houses::{friends, own};
use crate::support::{Background, Sandbox, Screen, wait_for};

const SMALL: &str = "--windowed --size 160x90 --quality low";

/// The program in its window, with the keyboard.
struct Visitor<'a> {
    sandbox: &'a Sandbox,
    program: Background,
    screen: Screen,
    window: String,
}

impl<'a> Visitor<'a> {
    fn new(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let screen = Screen::new();
        let errors = fs::File::create(sandbox.path("errors.txt")).unwrap();
        let mut command = screen.command(sandbox, &format!("{arguments} {SMALL}"));
        let program = Background::start(command.stdout(Stdio::null()).stderr(errors));
        Self { sandbox, program, window: screen.focus(), screen }
    }

    /// Presses keys and then E, and expects that house to be exported.
    #[track_caller]
    fn reaches(&self, keys: &str, house: &Value) {
        self.screen.press(format!("{keys} e").trim());
        let files =
            wait_for("an export", || Some(self.files(".json.gz")).filter(|it| !it.is_empty()));
        let stem = format!("hausgeist-{}", house["id"].as_str().unwrap());
        assert_eq!(files, [format!("{stem}.json.gz")], "after {keys}");
        for extension in ["json.gz", "glb"] {
            fs::remove_file(self.sandbox.path(&format!("{stem}.{extension}"))).unwrap();
        }
    }

    fn files(&self, ending: &str) -> Vec<String> {
        let items = fs::read_dir(self.sandbox.path("")).unwrap().flatten();
        let names = items.map(|item| item.file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(ending)).collect()
    }

    fn mouse(&self, actions: &str) {
        let arguments = format!("mousemove --window {} 80 45 {actions}", self.window);
        self.screen.xdotool(&arguments).succeeds();
    }

    /// Presses Esc, and returns what went to standard error.
    fn leave(mut self) -> String {
        self.screen.press("Escape");
        let status = wait_for("the exit", || self.program.try_wait().unwrap());
        let errors = fs::read_to_string(self.sandbox.path("errors.txt")).unwrap();
        assert_eq!(status.code(), Some(0), "{errors}");
        errors
    }
}

fn street(sandbox: &Sandbox, own: u64) -> Vec<Value> {
    sandbox.run(&format!("houses import {}", friends(sandbox, own))).succeeds();
    sandbox.run("houses list --json").json().as_array().unwrap().clone()
}

#[test]
fn keys_and_the_wheel_go_from_house_to_house() {
    let sandbox = Sandbox::new();
    let houses = street(&sandbox, 3);
    let damaged = ["saves/scribble.json", "saves/20300101T000000.000Z-0000000000000001.json.gz"];
    damaged.iter().for_each(|name| fs::write(sandbox.path(name), "scribble").unwrap());

    let visitor = Visitor::new(&sandbox, "browse --report report.json");
    visitor.reaches("", &houses[0]);
    visitor.reaches("Left Right d s w", &houses[2]);
    visitor.mouse("click 4");
    visitor.reaches("", &houses[1]);
    visitor.reaches("End Down", houses.last().unwrap());
    visitor.reaches("Home", &houses[0]);
    visitor.reaches("slash d o g space 1 Return", &houses[2]);
    visitor.reaches("slash f BackSpace 1 0 0 2 Return", &houses[1]);

    let errors = visitor.leave();
    assert_eq!(errors.lines().count(), 1, "{errors}");
    assert_eq!(sandbox.json("report.json")["houses"], houses.len());
    assert!(damaged.iter().all(|name| fs::read(sandbox.path(name)).unwrap() == b"scribble"));
}

#[test]
fn b_pauses_the_film_for_the_street_and_goes_back_to_it() {
    let sandbox = Sandbox::new();
    let houses = street(&sandbox, 1);
    let film = "play --scene title --speed normal --loop --report report.json";
    let visitor = Visitor::new(&sandbox, film);
    visitor.screen.press("b");
    visitor.reaches("", &houses[0]);
    // In the street O does nothing, and in the film it changes the speed.
    visitor.reaches("o Right", &houses[1]);
    visitor.screen.press("b o b");
    visitor.reaches("", &houses[0]);
    visitor.screen.press("b");
    visitor.leave();
    let report = sandbox.json("report.json");
    assert_eq!(report["speed"], "fast");
    assert_eq!(report["frames"]["late_shaders"], 0);
}

#[test]
#[ignore = "renders two full-size photos and plays a whole film"]
fn a_drag_changes_the_photo_and_enter_builds_the_seed_again() {
    let sandbox = Sandbox::new();
    let houses = street(&sandbox, 1);
    let visitor = Visitor::new(&sandbox, "browse");
    let photo = |count: usize| {
        // An export shows that a frame has passed, and the camera settles between two of them.
        visitor.reaches("", &houses[0]);
        std::thread::sleep(std::time::Duration::from_secs(2));
        visitor.reaches("", &houses[0]);
        visitor.screen.press("p");
        let mut files =
            wait_for("a photo", || Some(visitor.files(".png")).filter(|it| it.len() == count));
        files.sort_by_key(String::len);
        image::open(sandbox.path(&files[count - 1])).unwrap().into_rgb8()
    };
    let level = photo(1);
    assert_eq!(level.dimensions(), (1920, 1080));
    visitor.mouse("mousedown 1 mousemove_relative 0 44 mouseup 1");
    // From above, lawn takes the place of the sky.
    let blue_at_the_top = |photo: &image::RgbImage| -> u32 {
        photo.rows().take(40).flatten().map(|pixel| u32::from(pixel[2])).sum()
    };
    assert!(blue_at_the_top(&photo(2)) < blue_at_the_top(&level) * 3 / 4);

    visitor.screen.press("Return p");
    let rebuilt = wait_for("a new house", || Some(own(&sandbox)).filter(|own| own.len() == 2));
    assert_eq!(rebuilt[0]["seed"], 1001);
    visitor.screen.press("b");
    visitor.reaches("", &rebuilt[1]);
    visitor.leave();
}

#[test]
fn with_no_display_it_names_what_works_without_one() {
    Sandbox::new().run("browse").fails(1, &["display", "simulate"]);
}
