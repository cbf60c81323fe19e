//! What an organiser meets: sound devices, screens, the screen saver and foreign keyboards.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use x11rb::protocol::screensaver::{ConnectionExt as _, State};
use x11rb::protocol::xproto::{ConnectionExt as _, ScreenSaver};

use crate::servers::{Jack, Pulse};
use crate::support::{Background, Sandbox, Screen, finish, wait_for};
use crate::window::{Playing, SMALL, screenshot};

const SMALL_CARD: &str = "--test-card --windowed --size 160x90";

/// One X screen as two monitors: a primary one on the right, and a projector on its left.
fn two_monitors() -> Screen {
    let screen = Screen::new();
    for monitor in ["*desk 320/85x240/63+320+0 screen", "beamer 320/85x180/48+0+90 none"] {
        let mut xrandr = Command::new("xrandr");
        xrandr.env("DISPLAY", &screen.display).arg("--setmonitor").args(monitor.split(' '));
        finish(&mut xrandr).succeeds();
    }
    screen
}

/// Waits until the window's corner and size are these.
fn await_window(screen: &Screen, expected: [i32; 4]) {
    let (connection, _) = x11rb::connect(Some(&screen.display)).unwrap();
    wait_for(&format!("a window at {expected:?}"), || {
        let window = screen.xdotool("search --onlyvisible --name ^Hausgeist$").stdout;
        let window = window.trim().parse().ok()?;
        let size = connection.get_geometry(window).ok()?.reply().ok()?;
        let corner =
            connection.translate_coordinates(window, size.root, 0, 0).ok()?.reply().ok()?;
        let found: [i32; 4] =
            [corner.dst_x.into(), corner.dst_y.into(), size.width.into(), size.height.into()];
        (found == expected).then_some(())
    });
}

#[test]
fn a_device_that_appears_after_the_launch_is_used() {
    let (sandbox, screen) = (Sandbox::new(), Screen::new());
    Pulse::choose(&sandbox);
    let mut command = screen.command(&sandbox, &format!("{SMALL} --seed 3 --scene title --loop"));
    let _show = Background::start(command.stderr(File::create(sandbox.path("said")).unwrap()));
    let said = || fs::read_to_string(sandbox.path("said")).unwrap();
    wait_for("the warning", || said().contains("cannot open a sound device").then_some(()));
    Pulse::start(&sandbox).hear(4800);
    assert_eq!(said().lines().count(), 1, "{}", said());
}

#[test]
fn jack_sounds_although_it_refuses_our_buffer_size() {
    let screen = Screen::new();
    for period in [1024, 2048] {
        let sandbox = Sandbox::new();
        let jack = Jack::start(&sandbox, period);
        let mut command = screen.command(&sandbox, SMALL_CARD);
        command.stderr(File::create(sandbox.path("said")).unwrap());
        let _card = Background::start(jack.serve(&mut command));
        wait_for("sound", || {
            let said = fs::read_to_string(sandbox.path("said")).unwrap();
            assert!(
                !said.contains("cannot open") && !said.contains("keep time"),
                "at {period}: {said}"
            );
            jack.hears_sound().then_some(())
        });
    }
}

#[test]
fn the_test_card_sounds_left_and_then_right_at_the_volume_and_ends_on_esc() {
    let (sandbox, screen) = (Sandbox::new(), Screen::new());
    Pulse::choose(&sandbox);
    let pulse = Pulse::start(&sandbox);
    let mut card =
        Background::start(&mut screen.command(&sandbox, &format!("{SMALL_CARD} --volume 50")));
    let peak = |sound: &[[f32; 2]], side: usize| {
        sound.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak))
    };
    let sound = wait_for("the right", || Some(pulse.hear(0)).filter(|it| peak(it, 1) > 0.06));
    assert_eq!(sound[0][1], 0.0, "the left is first");
    assert!(sound.iter().all(|frame| frame.contains(&0.0)), "one side at a time");
    // Half of 18 dB under full scale.
    assert!([0, 1].iter().all(|&side| (peak(&sound, side) - 0.063).abs() < 0.002));
    screen.focus();
    screen.press("Escape");
    assert!(wait_for("the exit", || card.try_wait().unwrap()).success());
    assert!(!sandbox.path("saves").exists());
}

#[test]
fn a_volume_scales_the_film() {
    let (sandbox, screen) = (Sandbox::new(), Screen::new());
    Pulse::choose(&sandbox);
    let pulse = Pulse::start(&sandbox);
    let arguments = format!("{SMALL} --seed 3 --scene street --loop --volume 2%");
    let _show = Background::start(&mut screen.command(&sandbox, &arguments));
    assert!(pulse.hear(48_000).as_flattened().iter().all(|sample| sample.abs() <= 0.02));
}

#[test]
fn it_opens_on_the_monitor_that_is_asked_for() {
    let (sandbox, screen) = (Sandbox::new(), two_monitors());
    let mut openbox = Command::new("openbox");
    openbox.env("DISPLAY", &screen.display).env("HOME", sandbox.path(""));
    let _manager = Background::start(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
    wait_for("the window manager", || {
        (screen.xdotool("get_desktop").status == Some(0)).then_some(())
    });
    for (arguments, place) in [
        ("--monitor 1 --test-card", [320, 0, 320, 240]),
        ("--monitor 2 --compo --quality low --seed 5 --scene title --loop", [0, 90, 320, 180]),
        ("browse --monitor 2 --windowed --size 160x90 --quality low", [80, 135, 160, 90]),
    ] {
        let _show =
            Background::start(&mut screen.command(&sandbox, &format!("{arguments} --mute")));
        await_window(&screen, place);
    }
}

#[test]
fn the_test_card_fills_its_monitor_and_no_other() {
    let (sandbox, screen) = (Sandbox::new(), two_monitors());
    let _card = Background::start(&mut screen.command(&sandbox, "--test-card --monitor 2 --mute"));
    let picture = wait_for("the card's white border", || {
        let corners = [(0, 90), (319, 90), (0, 269), (319, 269)];
        Some(screenshot(&screen)).filter(|it| corners.iter().all(|&corner| it[corner].0[0] > 200))
    });
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| x < 320 || pixel.0 == [0; 3]));
}

#[test]
fn a_monitor_that_does_not_exist_is_an_error_that_lists_those_that_do() {
    let (sandbox, screen) = (Sandbox::new(), two_monitors());
    let listed = ["screen 3", "1 (desk, 320x240)", "2 (beamer, 320x180)"];
    for command in ["--scene title", "browse", "--test-card"] {
        screen.run(&sandbox, &format!("{command} --mute --monitor 3")).fails(1, &listed);
    }
}

#[test]
fn the_screen_saver_is_sent_away_again_and_again() {
    let screen = Screen::new();
    let _playing = Playing::start(&screen, &format!("{SMALL} --scene title --loop"));
    let (connection, _) = x11rb::connect(Some(&screen.display)).unwrap();
    let root = x11rb::connection::Connection::setup(&connection).roots[0].root;
    let is_on = || {
        let state = connection.screensaver_query_info(root).unwrap().reply().unwrap().state;
        State::from(state) == State::ON
    };
    for _ in 0..2 {
        wait_for("the saver", || {
            connection.force_screen_saver(ScreenSaver::ACTIVE).unwrap();
            is_on().then_some(())
        });
        wait_for("the picture", || (!is_on()).then_some(()));
    }
}

#[test]
fn with_no_latin_letters_keys_go_by_place_and_o_and_p_work_on_the_big_screen() {
    let screen = Screen::new();
    // X key codes are places on the keyboard: 32 is a US keyboard's O, and 33 its P.
    for (layout, keys, speed) in [
        ("ru", "32", "fast"),
        ("gr", "Caps_Lock 33 Caps_Lock", "fastest"),
        ("il", "32", "fast"),
        ("ara", "33", "fastest"),
    ] {
        screen.use_layout(layout);
        let playing = Playing::start(&screen, &format!("{SMALL} --compo --scene title --loop"));
        assert_eq!(playing.leave(&format!("{keys} Escape"))["speed"], speed, "on {layout}");
    }
}

#[test]
fn every_number_that_is_not_taken_says_what_is() {
    let sandbox = Sandbox::new();
    for (option, taken) in [
        ("capture --video v.mp4 --fps", "whole number from 1 to 240"),
        ("blocks --out b --plan p.png --threshold", "whole number from 0 to 255"),
        ("--monitor", "whole number from 1 to 255"),
        ("--seed", "whole number from 0"),
    ] {
        for number in ["29.97", "50%", "-1", "99999999999999999999"] {
            sandbox.run(&format!("{option} {number}")).fails(2, &[number, taken]);
        }
    }
    for (option, taken) in [
        ("--volume", "percentage from 0 to 100"),
        ("--length", "seconds from 160"),
        ("--from", "seconds from 0"),
        ("--to", "seconds from 0"),
        ("capture --still s.png --at", "seconds from 0"),
    ] {
        for number in ["1,5", "NaN", "-1", "1e9"] {
            sandbox.run(&format!("{option} {number}")).fails(2, &[number, taken]);
        }
    }
}
