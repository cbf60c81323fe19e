//! OSC and tapes over real UDP on loopback. liblo's `oscsend` plays the headsets.

use std::io::{BufRead, BufReader, Read};
use std::net::UdpSocket;
use std::process::{ChildStderr, Command, Stdio};

use rosc::{OscMessage, OscPacket, OscType};
use serde_json::Value;

use crate::support::{Background, Sandbox, finish, wait_for};

/// A simulation that listens on a port of its own choosing, and reports to ours.
pub struct Performance {
    process: Background,
    stderr: BufReader<ChildStderr>,
    port: u16,
    ear: UdpSocket,
}

#[derive(Clone, Copy, Debug)]
struct Brain {
    activity: f32,
    rate: f32,
    speed: f32,
    live: bool,
}

impl Performance {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let ear = UdpSocket::bind("127.0.0.1:0").unwrap();
        ear.set_nonblocking(true).unwrap();
        let osc = format!("--osc-listen 0 --osc-send {}", ear.local_addr().unwrap());
        let mut command = sandbox.command(&format!("simulate --seed 7 {osc} {arguments}"));
        let mut process = Background::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        let (mut stderr, mut line) =
            (BufReader::new(process.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut line).unwrap();
        assert!(line.starts_with("listening for OSC on 127.0.0.1:"), "{line}");
        let hint = line.trim_end_matches([')', '\n']).rsplit_once("0.0.0.0:").unwrap();
        Self { process, stderr, port: hint.1.parse().unwrap(), ear }
    }

    /// Sends `oscsend`'s space-separated address, types and values.
    pub fn send(&self, message: &str) {
        let mut oscsend = Command::new("oscsend");
        finish(oscsend.args(["127.0.0.1", &self.port.to_string()]).args(message.split(' ')))
            .succeeds();
    }

    /// The next line on the terminal that has these words in it. If none comes, `--to` ends the wait.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> String {
        let mut lines = (&mut self.stderr).lines().map_while(Result::ok);
        lines.find(|line| line.contains(words)).unwrap_or_else(|| panic!("it never said {words:?}"))
    }

    /// Ends it as Ctrl-C does, and returns the report.
    pub fn interrupt(mut self) -> Value {
        finish(Command::new("sh").args(["-c", &format!("kill {}", self.process.id())])).succeeds();
        serde_json::from_reader(self.process.stdout.take().unwrap()).unwrap()
    }

    /// Repeats the messages until `wanted` finds something in what the demo says.
    #[track_caller]
    pub fn until<T>(
        &self,
        messages: &[&str],
        mut wanted: impl FnMut(OscMessage) -> Option<T>,
    ) -> T {
        let mut buffer = [0; 4096];
        wait_for(&format!("an answer to {messages:?}"), || {
            messages.iter().for_each(|message| self.send(message));
            let next = || {
                let length = self.ear.recv(&mut buffer).ok()?;
                match rosc::decoder::decode_udp(&buffer[..length]).unwrap().1 {
                    OscPacket::Message(message) => Some(message),
                    OscPacket::Bundle(bundle) => panic!("{bundle:?}"),
                }
            };
            std::iter::from_fn(next).find_map(&mut wanted)
        })
    }

    #[track_caller]
    fn until_brain(&self, messages: &[&str], mut wanted: impl FnMut(Brain) -> bool) -> Brain {
        use OscType::{Float, Int};
        self.until(messages, |message| match (message.addr.as_str(), &message.args[..]) {
            ("/hausgeist/brain", &[Float(activity), Float(rate), Float(speed), Int(live)]) => {
                Some(Brain { activity, rate, speed, live: live == 1 })
                    .filter(|&brain| wanted(brain))
            }
            _ => None,
        })
    }

    /// Hurries to the end, and returns the report and the warnings.
    fn finish(mut self) -> (Value, String) {
        let status = wait_for("the end", || {
            self.send("/hausgeist/speed s fastest");
            self.process.try_wait().unwrap()
        });
        let mut warnings = String::new();
        self.stderr.read_to_string(&mut warnings).unwrap();
        assert!(status.success(), "{warnings}");
        (serde_json::from_reader(self.process.stdout.take().unwrap()).unwrap(), warnings)
    }
}

fn follows_and_falls_back(calm: &[&str], busy: &[&str]) {
    let sandbox = Sandbox::new();
    let show = Performance::start(&sandbox, "--scene neurons --loop");
    show.until_brain(&[], |brain| !brain.live);
    let mut calm_reports = 0;
    let calm = show.until_brain(calm, |brain| {
        calm_reports += usize::from(brain.live && brain.activity < 0.25);
        calm_reports > 20
    });
    assert!(calm.rate > 0.0 && calm.speed > 0.0, "{calm:?}");
    show.until_brain(busy, |brain| {
        brain.live
            && brain.activity > 0.8
            && brain.rate > 3.0 * calm.rate
            && brain.speed > 1.5 * calm.speed
    });
    show.until_brain(&[], |brain| !brain.live && brain.activity < 0.7);
}

#[test]
fn the_brain_follows_a_muse() {
    let theta = "/muse/elements/theta_absolute ffff 0.3 0.4 0.3 0.2";
    let fit = "/muse/elements/horseshoe ffff 1 1 2 1";
    follows_and_falls_back(
        &[fit, theta, "/muse/elements/alpha_absolute f 0.9", "/muse/elements/beta_absolute f 0.1"],
        &[fit, theta, "/muse/elements/alpha_absolute f 0.2", "/muse/elements/beta_absolute f 0.7"],
    );
}

#[test]
fn the_brain_follows_an_openbci_of_either_generation() {
    follows_and_falls_back(
        &["/openbci/band-power/1 fffff 9 4 12 2 1"],
        &["/openbci ifffff 1 9 2 3 6 1"],
    );
}

#[test]
fn the_brain_follows_a_plain_activity() {
    follows_and_falls_back(&["/hausgeist/activity d 0.1"], &["/hausgeist/activity i 1"]);
}

/// A brain that is cheap to stage, and whose status goes to the terminal.
const SMALL_BRAIN: &str = "--scene neurons --loop --set neurons.count=200 --clean --to 200";

#[test]
fn an_older_openbci_s_average_powers_and_its_focus_are_taken() {
    for message in ["/openbci fffff 0.2 0.2 0.3 0.2 0.1", "/openbci i 1"] {
        let sandbox = Sandbox::new();
        Performance::start(&sandbox, SMALL_BRAIN).until_brain(&[message], |brain| brain.live);
    }
}

#[test]
fn a_muse_may_have_a_prefix_of_its_own() {
    let sandbox = Sandbox::new();
    let bands =
        ["theta", "alpha", "beta"].map(|it| format!("/Person0/elements/{it}_absolute f 0.4"));
    let mut show = Performance::start(&sandbox, SMALL_BRAIN);
    show.until_brain(&bands.each_ref().map(String::as_str), |brain| brain.live);
    show.says("Muse: live");
}

#[test]
fn true_and_false_are_numbers_and_a_symbol_is_a_string() {
    let sandbox = Sandbox::new();
    let show = Performance::start(&sandbox, SMALL_BRAIN);
    show.until_brain(&["/hausgeist/activity T"], |brain| brain.live && brain.activity > 0.8);
    show.until_brain(&["/hausgeist/activity F"], |brain| brain.live && brain.activity < 0.2);
    show.send("/hausgeist/go S limbs");
    show.until(&[], |message| (message.args == ["limbs".into()]).then_some(()));
}

#[test]
fn a_bare_port_listens_on_both_loopbacks() {
    let sandbox = Sandbox::new();
    let mut show = Performance::start(&sandbox, SMALL_BRAIN);
    let said = show.says("[::1]");
    let Ok(socket) = UdpSocket::bind("[::1]:0") else {
        return assert!(said.contains("send by IPv4"), "{said}");
    };
    // Debian's liblo has no IPv6, so its bytes are forwarded.
    let message = Command::new("oscsend").args(["-", "/hausgeist/activity", "f", "1"]).output();
    socket.send_to(&message.unwrap().stdout, ("::1", show.port)).unwrap();
    show.says("OSC: live");
}

#[test]
fn messages_of_no_use_are_told_from_none_at_all() {
    let sandbox = Sandbox::new();
    let mut show = Performance::start(&sandbox, SMALL_BRAIN);
    show.says("Headset: none yet");
    show.send("/muse/eeg ffff 800 810 790 805");
    assert!(show.says("Headset: messages arrive").ends_with("/muse/eeg"));
}

#[test]
fn a_command_that_is_refused_says_what_would_be_right() {
    let sandbox = Sandbox::new();
    let mut show = Performance::start(&sandbox, SMALL_BRAIN);
    for (message, advice) in [
        ("/hausgeist/go s neuron", "title, neurons, walls, fill, select, limbs, analyse, build"),
        ("/hausgeist/speed i 3", "normal, fast, fastest"),
        ("/hausgeist/set si neurons.count 500", "neurons.count needs a restart"),
        ("/hausgeist/set ss film.world paper", "film.world needs a restart"),
        ("/hausgeist/set sf limbs.size 9", "from 0.4 to 2"),
        ("/hausgeist/set ss stage.palette mauve", "Terracotta, Fjord"),
        ("/hausgeist/set ss limbs.kind arm", "bough, carp"),
        ("/hausgeist/set sf brightness 1", "stage.brightness"),
        ("/hausgeist/set s limbs.size", "key and its value"),
    ] {
        show.send(message);
        let warning = show.says("warning: ");
        assert!(warning.contains(advice), "{warning}");
    }
    assert_eq!(show.interrupt()["osc"]["ignored"], 9);
}

#[test]
fn a_performance_with_live_changes_replays_to_the_same_digest() {
    let sandbox = Sandbox::new();
    let show = Performance::start(&sandbox, &format!("{SMALL_BRAIN} --record a.tape"));
    let faster =
        ["/hausgeist/set sf neurons.light_speed 30", "/hausgeist/set sf neurons.firing_rate 0.5"];
    show.until_brain(&faster, |brain| brain.speed > 14.0);
    // These are made before the scene that they are for.
    show.send("/hausgeist/set ss limbs.kind eel");
    show.send("/hausgeist/set sF limbs.figures");
    show.send("/hausgeist/blackout f 0.5");
    show.send("/hausgeist/go s limbs");
    let person = "/tuio/2Dblb sifffff set 1 0.5 0.6 0 0.1 0.5";
    let is_body = |message: OscMessage, id: i32| {
        (message.addr == "/hausgeist/body" && message.args[0].clone().int()? >= id).then_some(())
    };
    show.until(&[person], |message| is_body(message, 1));
    show.send("/hausgeist/set sf tracker.shift_x 0.1");
    show.send("/hausgeist/set sf limbs.size 1.5");
    show.send("/hausgeist/set ss limbs.kind ribbon");
    show.until(&[person], |message| is_body(message, 12));
    let live = show.interrupt();
    assert_eq!(live["osc"]["ignored"], 0);
    assert_eq!(sandbox.run("simulate --replay a.tape").json()["digest"], live["digest"]);

    let tape = std::fs::read_to_string(sandbox.path("a.tape")).unwrap();
    std::fs::write(sandbox.path("b.tape"), tape.replace("\"1.5\"", "\"15\"")).unwrap();
    let edited = sandbox.run("simulate --replay b.tape");
    assert!(edited.stderr.contains("from 0.4 to 2"), "{edited:?}");
    assert_ne!(edited.json()["digest"], live["digest"]);
}

#[test]
fn an_endless_piece_returns_from_a_jump_with_its_own_seed_and_look() {
    let sandbox = Sandbox::new();
    let before = sandbox.run("simulate --seed 7 --scene limbs --loop --to 0.1").json();
    let show = Performance::start(&sandbox, "--scene limbs --loop --speed fastest");
    show.send("/hausgeist/go s title");
    for scene in ["title", "limbs"] {
        show.until(&[], |message| (message.args == [scene.into()]).then_some(()));
    }
    let after = show.interrupt();
    assert_eq!((&after["last_seed"], &after["film"]), (&7.into(), &before["film"]));
}

#[test]
fn a_remote_controlled_run_replays_to_the_same_digest() {
    let sandbox = Sandbox::new();
    let show =
        Performance::start(&sandbox, "--scene walls --set neurons.count=300 --record a.tape");
    show.until(&[], |message| (message.addr == "/hausgeist/beat").then_some(()));
    show.send("/hausgeist/go s neurons");
    show.until(&[], |message| (message.args == ["neurons".into()]).then_some(()));
    show.until_brain(&["/hausgeist/activity f 0.9"], |brain| brain.live);
    let (live, _) = show.finish();
    assert_eq!((&live["speed"], &live["osc"]["ignored"]), (&"fastest".into(), &0.into()));

    let replay = sandbox.run("simulate --replay a.tape").json();
    for key in ["digest", "seconds", "scenes", "neurons"] {
        assert_eq!(replay[key], live[key]);
    }
    let tape = std::fs::read_to_string(sandbox.path("a.tape")).unwrap();
    std::fs::write(sandbox.path("b.tape"), tape.replace("\"activity\":0.9", "\"activity\":0.1"))
        .unwrap();
    assert_ne!(sandbox.run("simulate --replay b.tape").json()["digest"], live["digest"]);
    sandbox.run("simulate --replay a.tape --seed 8").fails(2, &["--seed", "tape"]);
}

#[test]
fn the_tape_of_a_killed_run_plays_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    let mut show = Performance::start(&sandbox, "--scene neurons --loop --record a.tape");
    let mut reports = 0;
    show.until_brain(&["/hausgeist/activity f 1"], |brain| {
        reports += usize::from(brain.live);
        reports > 20
    });
    show.process.kill().unwrap();
    show.process.wait().unwrap();
    let replay = sandbox.run("simulate --replay a.tape");
    assert!(replay.stderr.contains("a.tape is cut off"), "{replay:?}");
    assert!(replay.json()["seconds"].as_f64().unwrap() >= 1.0);
}

#[test]
fn bad_packets_and_a_flood_are_counted_and_the_show_goes_on() {
    let sandbox = Sandbox::new();
    let show = Performance::start(&sandbox, "--scene neurons --set neurons.count=300");
    let nest = |inner: Vec<u8>, _| {
        [&b"#bundle\0\0\0\0\0\0\0\0\x01"[..], &(inner.len() as u32).to_be_bytes(), &inner].concat()
    };
    let activity = b"/hausgeist/activity\0,f\0\0\x3f\0\0\0";
    let element = [&(activity.len() as u32).to_be_bytes(), &activity[..]].concat();
    let flood = [&b"#bundle\0\0\0\0\0\0\0\0\x01"[..], &element.repeat(1800)].concat();
    for packet in [vec![], b"hello".to_vec(), (0..3000).fold(activity.to_vec(), nest), flood] {
        show.ear.send_to(&packet, ("127.0.0.1", show.port)).unwrap();
    }
    show.send("/hausgeist/activity f nan");
    show.send("/hausgeist/activity s high");
    show.send("/\x1b[2J i 1");
    show.until_brain(&["/hausgeist/activity f 1"], |brain| brain.live && brain.activity > 0.9);

    let (report, warnings) = show.finish();
    assert!(report["osc"]["received"].as_u64().unwrap() > 1806, "{report}");
    assert!(report["osc"]["ignored"].as_u64().unwrap() >= 6, "{report}");
    for kind in ["not OSC", "nested", "non-finite", "does not use"] {
        assert_eq!(warnings.matches(kind).count(), 1, "{warnings}");
    }
    assert!(!warnings.contains('\x1b'));
}

#[test]
fn a_port_in_use_is_an_error_that_spoils_no_tape() {
    let (sandbox, taken) = (Sandbox::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    std::fs::write(sandbox.path("a.tape"), "precious").unwrap();
    sandbox
        .run(&format!("simulate --osc-listen {port} --record a.tape"))
        .fails(1, &[&port, "in use"]);
    assert_eq!(std::fs::read(sandbox.path("a.tape")).unwrap(), b"precious");
    sandbox.run("simulate --replay a.tape").fails(1, &["a.tape", "not a Hausgeist tape"]);
}

#[test]
fn wrong_live_options_say_what_would_be_right() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --osc-listen 70000").fails(2, &["--osc-listen", "65535"]);
    sandbox.run("simulate --osc-send 127.0.0.1").fails(2, &["--osc-send", "port"]);
    sandbox.run("simulate --set neurons.count=10001").fails(2, &["200 to 10000"]);
    sandbox.run("simulate --replay missing.tape").fails(1, &["missing.tape"]);
    sandbox.run("capture --sheet a.png --osc-listen 0").fails(2, &["--record", "--replay"]);
}
