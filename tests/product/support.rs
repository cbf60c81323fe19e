//! Runs the executable in a folder of its own, with a screen of its own if it needs one.

use std::io::{BufRead, BufReader};
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// How long to wait for something that should happen. Generous, for loaded machines.
const PATIENCE: Duration = Duration::from_secs(240);

/// An empty working folder that also holds the saves, the home folder and every output.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The executable with these space-separated arguments, no display and no sound device.
    /// Houses go to `saves` in the sandbox.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hausgeist"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("HAUSGEIST_SAVES", self.path("saves"))
            .env("HOME", self.0.path())
            .env("ALSA_CONFIG_PATH", self.path("no-sound-device.conf"))
            .env_remove("XDG_DATA_HOME")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Finished {
        finish(&mut self.command(arguments))
    }

    /// A JSON file in the sandbox.
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }
}

pub fn finish(command: &mut Command) -> Finished {
    command.output().expect("the program starts").into()
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Finished {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:?}");
        self
    }

    /// What a successful command printed.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }

    /// Expects an exit status, and an error of one or two lines with each of these words in it.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        let error = &self.stderr[self.stderr.find("error: ").expect("an error is printed")..];
        assert!(error.lines().count() <= 2, "{self:?}");
        assert!(words.iter().all(|word| error.contains(word)), "{words:?} are not in {self:?}");
    }
}

/// A process that ends with the test, pass or fail.
pub struct Background(pub Child);

impl Background {
    pub fn start(command: &mut Command) -> Self {
        let child = command.spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test")))
    }
}

impl Deref for Background {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Background {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // Asked politely first, so that an X server removes its socket.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            std::thread::sleep(Duration::from_millis(100));
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

/// A virtual X screen with OpenGL in software.
pub struct Screen {
    /// The value for `DISPLAY`.
    pub display: String,
    _server: Background,
}

impl Screen {
    pub fn new() -> Self {
        let mut server = Background::start(
            Command::new("Xvfb")
                .args("-displayfd 1 -noreset -nolisten tcp -screen 0 640x360x24".split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    /// The executable, as [`Sandbox::command`] runs it, but on this screen.
    pub fn command(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        let mut command = sandbox.command(arguments);
        // Compiling shaders in software is slow, so all tests share what has been compiled.
        command.env("DISPLAY", &self.display).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        // Half of that time goes on optimising, which such small pictures never pay back.
        command.env("GALLIVM_PERF", "nopt");
        command
    }

    pub fn run(&self, sandbox: &Sandbox, arguments: &str) -> Finished {
        finish(&mut self.command(sandbox, arguments))
    }

    /// Waits for the demo's window, gives it the keyboard, and returns its id.
    pub fn focus(&self) -> String {
        let window = wait_for("a window", || {
            let found = self.xdotool("search --onlyvisible --name Hausgeist");
            found.stdout.lines().next().map(str::to_owned)
        });
        self.xdotool(&format!("windowfocus --sync {window}")).succeeds();
        window
    }

    /// Presses space-separated keys, by their X names: `"o p Escape"`.
    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}")).succeeds();
    }

    /// Before the demo starts: Xlib reads the layout at the first key, and can miss a change then.
    pub fn use_layout(&self, layout: &str) {
        // The virtual keyboard takes on a layout only once it has been used.
        self.press("Shift_L");
        let mut setxkbmap = Command::new("setxkbmap");
        finish(setxkbmap.args(["-display", &self.display]).args(layout.split(' '))).succeeds();
    }

    pub fn xdotool(&self, arguments: &str) -> Finished {
        finish(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
    }
}

/// Polls until `poll` has something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
