//! Nothing of the user's is lost: what outputs may replace, interruptions, edited tapes and dates.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::{GrayImage, Luma};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::houses::{friends, own};
use crate::support::{Background, Sandbox, Screen, finish, wait_for};

const BRIEF: &str = "--seed 1 --scene title --to 0.1 --no-save";
const ENDLESS: &str = "--seed 5 --scene neurons --loop --set neurons.count=300 --no-save";

/// Every file in the sandbox, hidden ones too.
fn contents(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = WalkDir::new(sandbox.path("")).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// There is no display, so a command that had begun to draw would fail for another reason.
#[track_caller]
fn refused(sandbox: &Sandbox, arguments: &str, status: i32, words: &[&str]) {
    let before = contents(sandbox);
    let run = sandbox.run(arguments);
    assert!(contents(sandbox) == before && run.stdout.is_empty(), "{arguments}: {run:?}");
    run.fails(status, words);
}

#[test]
fn no_output_replaces_an_input_by_any_path_or_link() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("simulate {BRIEF} --record a.tape")).succeeds();
    fs::create_dir(sandbox.path("b")).unwrap();
    let stripes = GrayImage::from_fn(8, 8, |x, _| Luma([x as u8 % 2 * 255]));
    stripes.save(sandbox.path("b/walls.png")).unwrap();
    symlink("b/walls.png", sandbox.path("soft.png")).unwrap();
    symlink("b", sandbox.path("linked")).unwrap();
    fs::hard_link(sandbox.path("b/walls.png"), sandbox.path("hard.png")).unwrap();
    symlink("a.tape", sandbox.path("tape.wav")).unwrap();

    for command in ["play", "simulate", "bench", "bench --sound", "capture --sheet s.png"] {
        let arguments = format!("{command} --replay a.tape --report a.tape");
        refused(&sandbox, &arguments, 2, &["--report", "a.tape", "--replay"]);
    }
    refused(&sandbox, "capture --replay a.tape --audio tape.wav", 2, &["--audio", "--replay"]);
    for alias in ["b/walls.png", "./b/../b/walls.png", "linked/walls.png", "soft.png", "hard.png"] {
        for output in ["simulate --record", "capture --at 1 --still", "capture --sheet"] {
            let arguments = format!("{output} {alias} --plan b/walls.png {BRIEF}");
            refused(&sandbox, &arguments, 2, &[alias, "--plan"]);
        }
        refused(&sandbox, &format!("blocks --plan {alias} --out b"), 2, &["walls.png", "--plan"]);
    }
    refused(&sandbox, "blocks --plan soft.png --out new/../b", 2, &["walls.png", "--plan"]);
}

#[test]
fn no_output_replaces_a_file_of_data() {
    let sandbox = Sandbox::new();
    let source = ["data", "music"].map(|name| format!("{}/{name}", env!("CARGO_MANIFEST_DIR")));
    finish(Command::new("cp").arg("-R").args(source).arg(sandbox.path(""))).succeeds();
    let arguments = format!("simulate {BRIEF} --data . --report data/storyboard.json");
    refused(&sandbox, &arguments, 2, &["storyboard.json", "--data"]);
}

#[test]
fn no_two_outputs_share_a_file_but_they_may_share_a_device() {
    let sandbox = Sandbox::new();
    symlink(".", sandbox.path("here")).unwrap();
    for other in ["x.wav", "here/x.wav"] {
        let record = format!("simulate {BRIEF} --record x.wav --report {other}");
        refused(&sandbox, &record, 2, &["--record", "--report", "x.wav"]);
        let audio = format!("capture {BRIEF} --audio x.wav --report {other}");
        refused(&sandbox, &audio, 2, &["--audio", "--report"]);
    }
    fs::write(sandbox.path("old"), "old").unwrap();
    fs::hard_link(sandbox.path("old"), sandbox.path("twin")).unwrap();
    refused(&sandbox, &format!("simulate {BRIEF} --record old --report twin"), 2, &["twin"]);
    sandbox.run(&format!("simulate {BRIEF} --record /dev/null --report /dev/null")).succeeds();
}

#[test]
fn no_output_replaces_a_saved_house() {
    let sandbox = Sandbox::new();
    friends(&sandbox, 3);
    sandbox.run("houses import 1.json 2.json").succeeds();
    symlink("../3.json", sandbox.path("saves/dropped in.json")).unwrap();
    let houses = own(&sandbox);
    let (id, file) = (houses[1]["id"].as_str().unwrap(), houses[2]["file"].as_str().unwrap());
    symlink(file, sandbox.path("link.glb")).unwrap();
    for name in [file, "link.glb", "3.json"] {
        let export = format!("houses export {id} --out");
        for output in [&export, "browse --report", "simulate --report", "simulate --record"] {
            refused(&sandbox, &format!("{output} {name}"), 2, &[name, "a saved house"]);
        }
    }
    let from_elsewhere = format!("simulate {BRIEF} --saves other --report {file}");
    refused(&sandbox, &from_elsewhere, 2, &["a saved house"]);
    refused(&sandbox, "simulate --report saves/.register", 2, &["numbers and stars"]);
    // A copy outside the folder is an ordinary file.
    sandbox.run(&format!("houses export {id} --out 1.json")).succeeds();
    assert_eq!(sandbox.json("1.json")["house"]["dog"]["name"], "Dog 2");
}

#[test]
fn an_earlier_output_is_replaced_and_keeps_its_permissions() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("r.json"), "{}").unwrap();
    fs::set_permissions(sandbox.path("r.json"), Permissions::from_mode(0o600)).unwrap();
    sandbox.run(&format!("simulate {BRIEF} --saves . --report r.json")).succeeds();
    assert!(sandbox.json("r.json")["digest"].is_string());
    assert_eq!(fs::metadata(sandbox.path("r.json")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_log_that_the_shell_has_opened_is_added_to() {
    for (script, word) in [
        ("echo before >log; run --report /dev/stdout >>log; echo after >>log", "digest"),
        ("echo before >log; run --report /dev/stderr 2>>log; echo after >>log", "digest"),
        ("echo before >log; run --report /dev/fd/3 3>>log; echo after >>log", "digest"),
        ("echo before >log; run --report log >>log; echo after >>log", "digest"),
        ("{ echo before; run --report /dev/stdout; echo after; } >log", "digest"),
        ("echo before >log; run --record /dev/stdout >>log; echo after >>log", "hausgeist tape"),
    ] {
        let sandbox = Sandbox::new();
        let script =
            format!("set -e; run() {{ \"$0\" capture --audio a.wav {BRIEF} \"$@\"; }}; {script}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hausgeist")]).current_dir(sandbox.path(""));
        finish(&mut shell).succeeds();
        let log = fs::read_to_string(sandbox.path("log")).unwrap();
        assert!(log.starts_with("before\n{") && log.ends_with("}\nafter\n"), "{script}: {log}");
        assert!(log.contains(word), "{script}: {log}");
    }
}

#[test]
fn a_name_that_cannot_be_written_fails_before_any_work() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("file"), "").unwrap();
    symlink("nowhere", sandbox.path("dangling")).unwrap();
    let long = "x".repeat(300);
    for (name, cause) in [
        ("nodir/", "folder"),
        ("nodir/.", "folder"),
        ("file/", "directory"),
        ("dangling", "link"),
        (long.as_str(), "too long"),
    ] {
        for output in ["capture --video", "capture --audio", "simulate --report", "play --record"] {
            let arguments = format!("{output} {name} {BRIEF}");
            refused(&sandbox, &arguments, 1, &["cannot write", name, cause]);
        }
    }
}

/// Starts it as a terminal would, whatever signals the tests were told to ignore.
fn start(command: &mut Command, hang_up: libc::sighandler_t) -> Background {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, hang_up);
            Ok(())
        });
    }
    Background::start(command.stdout(Stdio::null()).stderr(Stdio::null()))
}

fn send(process: &Background, signal: c_int) {
    // SAFETY: the child has not been waited for, so the id is still its own.
    assert_eq!(unsafe { libc::kill(process.id() as libc::pid_t, signal) }, 0);
}

#[track_caller]
fn interrupt(mut process: Background, signal: c_int) {
    send(&process, signal);
    assert_eq!(wait_for("the exit", || process.try_wait().unwrap()).signal(), Some(signal));
}

fn wait_for_tape(sandbox: &Sandbox, lines: usize) {
    let has_them =
        || fs::read_to_string(sandbox.path("tape")).ok()?.lines().nth(lines - 1).map(drop);
    wait_for("the tape to grow", has_them);
}

#[test]
fn an_interrupted_soundtrack_leaves_nothing_and_spares_the_old_one() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let sandbox = Sandbox::new();
        fs::write(sandbox.path("a.wav"), "old").unwrap();
        let before = contents(&sandbox);
        let arguments = format!("capture --audio a.wav {ENDLESS} --to 20000 --record tape");
        let process = start(&mut sandbox.command(&arguments), libc::SIG_DFL);
        wait_for_tape(&sandbox, 2);
        interrupt(process, signal);
        fs::remove_file(sandbox.path("tape")).unwrap();
        assert!(contents(&sandbox) == before, "signal {signal}");
    }
}

#[test]
fn a_video_interrupted_while_it_is_joined_leaves_no_draft() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    // In place of ffmpeg. Asked to join, it fails after a Ctrl-C that the demo gets too.
    let stand_in = "#!/bin/sh\ncase $* in *faststart*) kill -INT $PPID; exit 255;; \
                    *rawvideo*) exec /bin/cat;; esac\n";
    fs::write(sandbox.path("script"), stand_in).unwrap();
    // A file that this process has written may not be run while another thread forks.
    let mut install = Command::new("install");
    finish(install.args(["script", "ffmpeg"]).current_dir(sandbox.path(""))).succeeds();
    let before = contents(&sandbox);
    let arguments = format!("capture --video a.mp4 {BRIEF} --size 16x16 --fps 1 --quality low");
    let mut command = screen.command(&sandbox, &arguments);
    command.env("PATH", sandbox.path("")).env("TMPDIR", sandbox.path(""));
    let status = start(&mut command, libc::SIG_DFL).wait().unwrap();
    assert_eq!(status.signal(), Some(libc::SIGINT));
    assert_eq!(Vec::from_iter(contents(&sandbox).keys()), Vec::from_iter(before.keys()));
}

#[track_caller]
fn has_a_report_and_a_whole_tape(sandbox: &Sandbox) {
    let replay = sandbox.run("simulate --replay tape --no-save");
    assert!(!replay.stderr.contains("warning"), "{replay:?}");
    assert_eq!(replay.json()["digest"], sandbox.json("report.json")["digest"]);
}

#[test]
fn an_interrupted_live_simulation_writes_its_report_and_closes_its_tape() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let sandbox = Sandbox::new();
        let arguments =
            format!("simulate {ENDLESS} --osc-listen 0 --record tape --report report.json");
        let process = start(&mut sandbox.command(&arguments), libc::SIG_DFL);
        wait_for_tape(&sandbox, 1);
        interrupt(process, signal);
        has_a_report_and_a_whole_tape(&sandbox);
    }
}

#[test]
fn an_interrupted_window_writes_its_report_and_closes_its_tape() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let window = "--windowed --size 160x90 --quality low --record tape --report report.json";
    let process =
        start(&mut screen.command(&sandbox, &format!("{ENDLESS} {window}")), libc::SIG_DFL);
    wait_for_tape(&sandbox, 1);
    interrupt(process, libc::SIGINT);
    has_a_report_and_a_whole_tape(&sandbox);
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    let arguments = format!("simulate {ENDLESS} --osc-listen 0 --record tape --to 1");
    let mut process = start(&mut sandbox.command(&arguments), libc::SIG_IGN);
    wait_for_tape(&sandbox, 1);
    send(&process, libc::SIGHUP);
    assert!(process.wait().unwrap().success());
}

#[test]
fn a_run_that_is_stuck_yields_to_a_later_signal() {
    let sandbox = Sandbox::new();
    finish(Command::new("mkfifo").arg(sandbox.path("pipe"))).succeeds();
    let mut process = start(&mut sandbox.command("simulate --replay pipe"), libc::SIG_DFL);
    // This opens once the run has opened its end, where it waits for a line that never comes.
    let _writer = fs::File::create(sandbox.path("pipe")).unwrap();
    let status = wait_for("the exit", || {
        send(&process, libc::SIGTERM);
        process.try_wait().unwrap()
    });
    assert_eq!(status.signal(), Some(libc::SIGTERM));
}

const TAPE: [&str; 5] = [
    concat!(
        r#"{"format":"hausgeist tape","version":1,"release":""#,
        env!("CARGO_PKG_VERSION"),
        r#"","options":{"seed":3,"speed":"normal","scene":"title","loop":false,"set":{}}}"#
    ),
    r#"{"tick":5,"inputs":[{"speed":"fast"}]}"#,
    r#"{"tick":10}"#,
    r#"{"tick":20,"inputs":[{"speed":"fastest"}]}"#,
    r#"{"tick":30,"end":true}"#,
];

/// The report and the warnings.
fn replay(tape: impl AsRef<[u8]>) -> (Value, Vec<String>) {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a.tape"), tape).unwrap();
    let run = sandbox.run("simulate --replay a.tape --no-save --seed 3");
    let warnings = run.stderr.lines().map(String::from).collect();
    (run.json(), warnings)
}

#[test]
fn a_tape_plays_the_same_however_an_editor_has_saved_it() {
    let plain = TAPE.join("\n");
    let expected = replay(&plain);
    assert_eq!((&expected.0["speed"], expected.1.len()), (&json!("fastest"), 0));
    let marked = format!("\u{feff}{plain}");
    let sorted = TAPE.map(|line| serde_json::from_str::<Value>(line).unwrap().to_string());
    for (form, tape) in [
        ("blank lines", format!("\n{}\n\n", TAPE.join("\n \t\n")).into_bytes()),
        ("CRLF", TAPE.join("\r\n\r\n").into_bytes()),
        ("a byte order mark", marked.clone().into_bytes()),
        ("UTF-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("spaces", plain.replace("\":", "\": ").into_bytes()),
        ("sorted keys", sorted.join("\n").into_bytes()),
    ] {
        assert_eq!(replay(tape), expected, "{form}");
    }
}

#[test]
fn every_bad_line_of_a_tape_gets_a_warning_and_the_rest_plays() {
    let [header, first, quiet, last, end] = TAPE;
    let lines = [
        (&*header.replace("\"loop\"", "\"lenght\":200,\"loop\""), "`options.lenght`"),
        (first, ""),
        ("", ""),
        (r#"{"tick":6,"input":[{"speed":"normal"}]}"#, "unknown key `input`"),
        (r#"{"tick":7,"inputs":[{"speed":"slow"}]}"#, "`slow`"),
        (r#"{"tick":8,"#, "at column 10"),
        (r#"{"inputs":[]}"#, "`tick`"),
        (quiet, ""),
        (r#"{"tick":9,"inputs":["again"]}"#, "tick 9 is not after tick 10"),
        (last, ""),
        (end, ""),
        (first, "after the end mark"),
    ];
    let (report, warnings) = replay(lines.map(|(line, _)| line).join("\n"));
    assert_eq!(report, replay(TAPE.join("\n")).0);
    let faults: Vec<_> = (1..).zip(lines).filter(|(_, (_, cause))| !cause.is_empty()).collect();
    assert_eq!(warnings.len(), faults.len(), "{warnings:#?}");
    for (warning, (number, (_, cause))) in warnings.iter().zip(faults) {
        let place = format!("warning: a.tape, line {number}: ");
        assert!(warning.starts_with(&place) && warning.contains(cause), "{warning}");
    }

    let (_, warnings) = replay(format!("{header}\n{}{end}", "rubbish\n".repeat(500)));
    assert_eq!((warnings.len(), &*warnings[20]), (21, "warning: a.tape has 480 more bad lines"));
}

/// A sandbox whose street has one house.
fn with_a_house_from(saved_at: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    friends(&sandbox, 1);
    let mut house = sandbox.json("1.json");
    house["saved_at"] = json!(saved_at);
    fs::write(sandbox.path("1.json"), house.to_string()).unwrap();
    sandbox.run("houses import 1.json").succeeds();
    sandbox
}

#[test]
fn the_list_of_houses_is_in_local_time() {
    let sandbox = with_a_house_from("2020-07-01T20:00:00Z");
    for (zone, time) in [("Asia/Tokyo", "2020-07-02 05:00"), ("Europe/Berlin", "2020-07-01 22:00")]
    {
        let list = finish(sandbox.command("houses list").env("TZ", zone)).succeeds().stdout;
        assert!(list.contains(time), "{zone}: {list}");
    }
}

#[test]
fn the_street_shows_a_house_s_local_date() {
    let screen = Screen::new();
    let in_tokyo = |saved_at| {
        let sandbox = with_a_house_from(saved_at);
        let still = "capture --still s.png --scene street --seed 1 --at 2 --saves saves";
        let mut command =
            screen.command(&sandbox, &format!("{still} --size 320x180 --quality low"));
        finish(command.env("TZ", "Asia/Tokyo")).succeeds();
        fs::read(sandbox.path("s.png")).unwrap()
    };
    let after_midnight = in_tokyo("2020-07-01T16:00:00Z");
    assert!(after_midnight != in_tokyo("2020-07-01T14:00:00Z"), "the day before");
    assert!(after_midnight == in_tokyo("2020-07-02T14:00:00Z"), "the same day");
}
