//! `--data`: a folder in place of the embedded files, and editing it while the film plays.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Sandbox, Screen, wait_for};
use crate::window::{Playing, screenshot};

const FILM_SHADER: &str = "data/shaders/post/film.glsl";
const SHOTS: &str = "data/shots/select.json";

/// A copy of the source's data, to edit.
struct Folder(Sandbox);

impl Folder {
    fn new() -> Self {
        let (folder, source) = (Self(Sandbox::new()), Path::new(env!("CARGO_MANIFEST_DIR")));
        for entry in ["data", "music"].iter().flat_map(|name| WalkDir::new(source.join(name))) {
            let from = entry.unwrap().into_path();
            let to = folder.0.path("").join(from.strip_prefix(source).unwrap());
            if from.is_dir() { fs::create_dir(to) } else { fs::copy(from, to).map(drop) }.unwrap();
        }
        folder
    }

    fn option(&self) -> String {
        format!("--data {}", self.0.path("").display())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Replaces the first `old`, and returns its place as `file:line:`.
    fn replace(&self, name: &str, old: &str, new: &str) -> String {
        let text = self.read(name);
        let index = text.lines().position(|line| line.contains(old)).expect(old);
        self.write(name, text.replacen(old, new, 1));
        format!("{name}:{}:", index + 1)
    }

    fn give_every_shot_a_lens_of(&self, millimetres: u32) {
        let mut shots: Value = serde_json::from_str(&self.read(SHOTS)).unwrap();
        for shot in shots.as_object_mut().unwrap().values_mut() {
            shot["lens_mm"] = millimetres.into();
        }
        self.write(SHOTS, format!("{shots:#}"));
    }
}

/// Waits until the middle of the picture has one colour, with or without the notice of a fault.
#[track_caller]
fn wait_to_see(screen: &Screen, playing: &Playing, colour: [u8; 3], notice: bool) {
    let is_card = |&[red, green, blue]: &[u8; 3]| red > 90 && red / 3 > green.max(blue);
    wait_for(&format!("{colour:?}, with a notice: {notice}"), || {
        assert!(!playing.stderr().contains("error: "), "it has ended: {}", playing.stderr());
        let picture = screenshot(screen);
        let has_notice = picture.pixels().any(|pixel| is_card(&pixel.0));
        let painted = picture.pixels().filter(|pixel| pixel.0 == colour).count();
        (painted > 10_000 && has_notice == notice).then_some(())
    });
}

#[test]
fn a_window_shows_an_edited_shader_and_shot_and_outlives_bad_edits() {
    const GREEN: [u8; 3] = [0, 255, 0];
    const BLUE: [u8; 3] = [0, 0, 255];
    let (screen, folder) = (Screen::new(), Folder::new());
    folder.give_every_shot_a_lens_of(14);
    let film = "--windowed --size 320x180 --quality low --set film.world=neon --scene select --loop --no-save";
    let playing = Playing::start(&screen, &format!("{film} {}", folder.option()));
    let hear = |words: &str| wait_for(words, || playing.stderr().contains(words).then_some(()));

    // The shader tells which lens is on, so that no edit is mistaken for the film's own motion.
    let tell_lens = "return half_extent.y > 0.3 ? vec4(0, 1, 0, 1) : vec4(0, 0, 1, 1);";
    folder.replace(FILM_SHADER, "vec4 shade() {", &format!("vec4 shade() {{\n{tell_lens}"));
    wait_to_see(&screen, &playing, GREEN, false);
    folder.give_every_shot_a_lens_of(120);
    wait_to_see(&screen, &playing, BLUE, false);

    let place = folder.replace(SHOTS, "\"rig\"", "\"rug\"");
    hear(&format!("{place} unknown field `rug`"));
    wait_to_see(&screen, &playing, BLUE, true);
    folder.replace(SHOTS, "\"rug\"", "\"rig\"");
    wait_to_see(&screen, &playing, BLUE, false);

    hear(&folder.replace(FILM_SHADER, "half_extent.y", "no_such_name"));
    assert!(playing.stderr().contains("no_such_name"));
    wait_to_see(&screen, &playing, BLUE, true);
    folder.give_every_shot_a_lens_of(14);
    wait_to_see(&screen, &playing, GREEN, true);
    folder.replace(FILM_SHADER, "no_such_name", "half_extent.y");
    wait_to_see(&screen, &playing, GREEN, false);

    fs::remove_file(folder.path("data/shaders/light.glsl")).unwrap();
    hear("data/shaders/light.glsl: the file is missing");
    wait_to_see(&screen, &playing, GREEN, true);
    playing.leave("Escape");
}

#[test]
fn an_edit_that_fails_only_later_in_the_film_is_taken_back() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let film = "--windowed --size 160x90 --quality low --set film.world=neon --loop --no-save";
    let playing = Playing::start(&screen, &format!("{film} {}", folder.option()));
    // Staging the title does not read it, and the neurons cannot grow without a habit.
    folder.write("data/habits.json", "{}");
    let told = "warning: data/habits.json:1: this change fails";
    wait_for(told, || playing.stderr().contains(told).then_some(()));
    let report = playing.leave("Escape");
    assert_eq!(report["scenes"][0]["name"], "title");
}

#[test]
fn simulate_reads_the_folder_however_its_files_were_saved() {
    let (sandbox, folder) = (Sandbox::new(), Folder::new());
    let film = "simulate --seed 3 --set film.world=neon --scene build --speed fastest --no-save";
    let edited = || sandbox.run(&format!("{film} {}", folder.option())).json();

    let windows = |name| format!("\u{feff}{}", folder.read(name).replace('\n', "\r\n"));
    let utf_16 = |name, order: fn(u16) -> [u8; 2]| {
        folder.write(name, windows(name).encode_utf16().flat_map(order).collect::<Vec<_>>())
    };
    folder.write("data/styles.json", windows("data/styles.json"));
    utf_16("data/text/dog-names.txt", u16::to_le_bytes);
    utf_16("data/worlds/neon/palettes.json", u16::to_be_bytes);
    for name in [".a.json.swp", "a.json~", "#a.json#", "a.json.bak", "._a.json", "4913"] {
        folder.write(&format!("music/styles/{name}"), b"\0\xff");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("me@host.1", folder.path("music/styles/.#a.json")).unwrap();
    assert_eq!(edited(), sandbox.run(film).json());

    folder.write("data/text/dog-names.txt", "Zoë\r\n");
    assert_eq!(edited()["house"]["dog"], "Zoë");
}

#[test]
fn a_bad_folder_is_an_error_with_its_file_line_and_cause() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --data nowhere").fails(1, &["there is no folder nowhere"]);
    let refused = |spoil: &dyn Fn(&Folder) -> String, cause: &str| {
        let folder = Folder::new();
        let place = spoil(&folder);
        let film = "simulate --seed 1 --set film.world=neon --to 1";
        let run = sandbox.run(&format!("{film} {}", folder.option()));
        assert!(!run.stderr.contains("bug") && !run.stderr.contains("warning"), "{run:?}");
        run.fails(1, &[&place, cause]);
    };
    let written = |name: &str, contents: &[u8], place: &str, cause: &str| {
        let spoil = |folder: &Folder| {
            folder.write(name, contents);
            format!("{name}{place}")
        };
        refused(&spoil, cause);
    };
    refused(
        &|it| it.replace("data/worlds/neon/palettes.json", "\"mist\"", "mist"),
        "key must be a string",
    );
    refused(&|it| it.replace("data/dances/ballet.json", "\"phrases\"", "\"phases\""), "`phases`");
    refused(
        &|it| it.replace("music/worlds/neon/band.json", "\"sub\"]", "\"kazoo\"]"),
        "no \"kazoo\"",
    );
    refused(&|it| it.replace("music/patches/basses.json", "-11.5", "1e30"), "not numbers");
    written("data/habits.json", b"{}", ":1:", "this change fails");
    written("data/text/dog.txt", b"Rex\nZo\xeb\n", ":2:", "not UTF-8");
    written("data/text/dog.txt", b"# nothing\n", ":1:", "needs a line");
    written("data/huge.json", &vec![b' '; (1 << 20) + 1], ":", "larger than 1 MiB");
    let remove = |folder: &Folder| {
        fs::remove_file(folder.path("music/jazz.json")).unwrap();
        "music/jazz.json:".into()
    };
    refused(&remove, "missing");
}

#[test]
fn capture_draws_with_the_folder_s_shaders_and_names_the_line_of_a_bad_one() {
    let (screen, sandbox, folder) = (Screen::new(), Sandbox::new(), Folder::new());
    let still = format!("capture --scene title --at 1 --size 64x36 {} --still", folder.option());
    folder.replace(FILM_SHADER, "vec4 shade() {", "vec4 shade() { return vec4(0, 1, 0, 1);");
    screen.run(&sandbox, &format!("{still} green.png")).succeeds();
    let picture = image::open(sandbox.path("green.png")).unwrap().into_rgb8();
    assert_eq!(picture.get_pixel(32, 2).0, [0, 255, 0]);

    // The title does not use this one.
    let place =
        folder.replace("data/shaders/materials/neon/dancer.glsl", "return ", "return oops + ");
    screen.run(&sandbox, &format!("{still} never.png")).fails(1, &[&place, "oops"]);
    assert!(!sandbox.path("never.png").exists());
}
