//! `browse`, and B during the demo, in a real window.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::houses::{friends, own};
use crate::support::{Background, Sandbox, Screen, wait_for};
use crate::window::screenshot;

const SMALL: &str = "--windowed --size 320x180 --quality low";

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
        self.has_exported(house, keys);
    }

    #[track_caller]
    fn has_exported(&self, house: &Value, keys: &str) {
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
        let arguments = format!("mousemove --window {} 160 90 {actions}", self.window);
        self.screen.xdotool(&arguments).succeeds();
    }

    fn click(&self, (x, y): (u32, u32)) {
        self.screen
            .xdotool(&format!("mousemove --window {} {x} {y} click 1", self.window))
            .succeeds();
    }

    /// Presses Esc, and returns what went to standard error.
    fn leave(self) -> String {
        self.screen.press("Escape");
        self.exit()
    }

    fn exit(mut self) -> String {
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
    // The search card is closed by Esc, which does not exit, and by no number of Backspaces.
    visitor.reaches("slash s Escape", &houses[1]);
    visitor.reaches("slash BackSpace BackSpace d o g space 3 Return", &houses[0]);
    visitor.reaches("slash 8 Return", &houses[2]);

    let errors = visitor.leave();
    assert_eq!(errors.lines().count(), 1, "{errors}");
    assert_eq!(sandbox.json("report.json")["houses"], houses.len());
    assert!(damaged.iter().all(|name| fs::read(sandbox.path(name)).unwrap() == b"scribble"));
}

#[test]
fn the_street_is_walked_and_kept_by_pointer_alone() {
    // Places in the window: caps on the bar, the house next door, and the dog.
    let (next, step_back, star, export) = ((72, 161), (156, 161), (127, 169), (166, 169));
    let (remove, undo, exit) = ((189, 169), (217, 169), (238, 169));
    let (next_door, dog) = ((303, 77), (262, 113));
    let sandbox = Sandbox::new();
    let houses = street(&sandbox, 3);
    let visitor = Visitor::new(&sandbox, "browse");
    let is_at = |house: &Value| {
        visitor.click(export);
        visitor.has_exported(house, "a click");
    };
    // The card is the only thing that is this dark, and it is short while the dog is met.
    let card_is_tall = || {
        let picture = screenshot(&visitor.screen);
        (20..100).all(|x| picture.get_pixel(x, 58).0.iter().all(|&value| (15..70).contains(&value)))
    };
    wait_for("the card", || card_is_tall().then_some(()));
    wait_for("the dog", || {
        visitor.click(dog);
        std::thread::sleep(std::time::Duration::from_secs(1));
        (!card_is_tall()).then_some(())
    });
    visitor.click(step_back);
    wait_for("the card", || card_is_tall().then_some(()));
    std::thread::sleep(std::time::Duration::from_secs(2));
    is_at(&houses[0]);
    visitor.click(next_door);
    is_at(&houses[2]);
    visitor.click(star);
    wait_for("the star", || (own(&sandbox)[2]["starred"] == true).then_some(()));
    visitor.click(remove);
    wait_for("the removal", || (own(&sandbox).len() == 2).then_some(()));
    is_at(&houses[3]);
    visitor.click(undo);
    is_at(&houses[2]);
    assert_eq!(own(&sandbox)[2]["number"], houses[2]["number"]);
    visitor.click(next);
    is_at(&houses[3]);
    visitor.click(exit);
    assert_eq!(visitor.exit(), "");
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
#[ignore = "renders four full-size photos"]
fn a_drag_changes_the_photo_and_a_photo_is_of_the_house_that_it_is_named_for() {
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

    // A photo that is asked for on the way waits until the camera has got to its house.
    let files = || visitor.files(".png");
    let photograph = |keys: &str| {
        files().iter().for_each(|file| fs::remove_file(sandbox.path(file)).unwrap());
        visitor.screen.press(keys);
        let file = wait_for("a photo", || files().pop());
        assert!(file.contains(houses[6]["id"].as_str().unwrap()));
        let photo = image::open(sandbox.path(&file)).unwrap();
        photo.thumbnail_exact(16, 9).into_rgb8().into_raw()
    };
    let hasty = photograph("End Left p");
    // The camera sways, and a photo may take half a swing, so it waits for one from a like angle.
    wait_for("a settled photo like the hasty one", || {
        let settled = photograph("p");
        let unlikeness: u32 =
            hasty.iter().zip(&settled).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        (unlikeness / (hasty.len() as u32) < 12).then_some(())
    });
    visitor.leave();
}

#[test]
fn dropped_houses_are_imported_and_shown_and_a_picture_or_a_tape_is_played() {
    let sandbox = Sandbox::new();
    friends(&sandbox, 2);
    sandbox.run("houses import 2.json").succeeds();
    let visitor = Visitor::new(&sandbox, "1.json");
    visitor.reaches("", &own(&sandbox)[1]);
    // It is from the first release, so Enter warns, and Esc closes the warning and nothing else.
    visitor.screen.press("Return");
    let is_warning = |picture: image::RgbImage| {
        // It is wider than the house's card. The street fades in from the same dark.
        let is_dark = |x: u32| picture.get_pixel(x, 9)[0] < 50;
        (108..120).all(is_dark) && !(124..140).any(is_dark)
    };
    wait_for("the warning", || is_warning(screenshot(&visitor.screen)).then_some(()));
    visitor.reaches("Escape", &own(&sandbox)[1]);
    visitor.leave();

    let drawing =
        image::GrayImage::from_fn(60, 60, |x, y| [255 * u8::from(x % 20 > 1 && y > 1)].into());
    drawing.save_with_format(sandbox.path("drawing.bin"), image::ImageFormat::Png).unwrap();
    let (screen, film) = (Screen::new(), "--seed 5 --scene title --to 0.1 --set film.world=neon");
    let digest = |arguments: &str| {
        screen.run(&sandbox, &format!("{arguments} {SMALL} --mute --report r.json")).succeeds();
        sandbox.json("r.json")["digest"].clone()
    };
    let planned = sandbox.run(&format!("simulate {film} --plan drawing.bin --record t.txt")).json();
    assert_eq!(digest(&format!("drawing.bin {film}")), planned["digest"]);
    assert_eq!(digest("t.txt"), planned["digest"]);
    sandbox.run("t.txt drawing.bin").fails(2, &["one picture or one tape"]);
    sandbox.run("1.json errors.txt r.json").fails(1, &["errors.txt"]);
    sandbox.run("r.json").fails(1, &["r.json", "not a house, a picture or a tape"]);
}

#[test]
fn with_no_display_it_names_what_works_without_one() {
    Sandbox::new().run("browse").fails(1, &["display", "simulate"]);
}
