//! liblo's `oscsend` plays each tracker over loopback, and the bodies that come back keep out.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::process::{Command, Stdio};
use std::time::Duration;

use rosc::{OscPacket, OscType};

use crate::support::{Background, Sandbox, finish, wait_for};

type Place = (f32, f32);

/// Plays one message again and again. `inside` is a region that its contour covers.
fn bodies_keep_out(message: &str, inside: impl Fn(Place) -> bool) {
    let (sandbox, socket) = (Sandbox::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    socket.set_read_timeout(Some(Duration::from_millis(5))).unwrap();
    let arguments = format!(
        "simulate --seed 1 --scene limbs --loop --no-save --osc-listen 0 --osc-send {}",
        socket.local_addr().unwrap()
    );
    let mut show = Background::start(sandbox.command(&arguments).stderr(Stdio::piped()));
    let mut notes = BufReader::new(show.stderr.take().unwrap()).lines().map_while(Result::ok);
    let port: String = notes
        .find_map(|note| Some(note.split_once("listening for OSC on 127.0.0.1:")?.1.to_owned()))
        .map(|rest| rest.chars().take_while(char::is_ascii_digit).collect())
        .expect("it says where it listens");

    // Left to themselves, the generated dancers' limbs do go there.
    let mut figures = BTreeSet::new();
    wait_for("a limb where the person will stand", || {
        let bodies = bodies(&socket);
        figures.extend(bodies.iter().map(|body| body.0));
        bodies.iter().any(|(_, places)| places.iter().any(|&place| inside(place))).then_some(())
    });

    // On a loaded machine the person may time out and come back, so this waits for a clean stretch.
    let (mut clean, mut grown) = (0, BTreeSet::new());
    wait_for("a thousand bodies in a row that keep out", || {
        finish(Command::new("oscsend").args(["127.0.0.1", &port]).args(message.split(' ')))
            .succeeds();
        for (id, places) in bodies(&socket) {
            clean = if places.iter().any(|&place| inside(place)) { 0 } else { clean + 1 };
            grown.insert(id);
        }
        (clean >= 1000).then_some(())
    });
    assert!(grown.difference(&figures).count() >= 6, "limbs grow on the person");
}

/// The bodies that have arrived, with where their points are in the trackers' frame.
fn bodies(socket: &UdpSocket) -> Vec<(i32, Vec<Place>)> {
    let (mut bodies, mut datagram) = (Vec::new(), [0; 8192]);
    for _ in 0..400 {
        let Ok(size) = socket.recv(&mut datagram) else { break };
        if let Ok((_, OscPacket::Message(message))) = rosc::decoder::decode_udp(&datagram[..size])
            && message.addr == "/hausgeist/body"
        {
            let float = |argument: &OscType| argument.clone().float().unwrap();
            let places =
                message.args[1..].chunks(3).map(|point| (float(&point[0]), float(&point[1])));
            bodies.push((message.args[0].clone().int().unwrap(), places.collect()));
        }
    }
    bodies
}

fn in_box((x, y): Place, [left, top, right, bottom]: [f32; 4]) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

#[test]
fn bodies_keep_out_of_a_concave_tsps_contour() {
    let tee = "0.3 0.3 0.7 0.3 0.7 0.45 0.55 0.45 0.55 0.9 0.45 0.9 0.45 0.45 0.3 0.45";
    let message =
        format!("/TSPS/personUpdated/ iii{} 1 0 9 {}{tee}", "f".repeat(17 + 16), "0.5 ".repeat(17));
    bodies_keep_out(&message, |place| {
        in_box(place, [0.3, 0.3, 0.7, 0.45]) || in_box(place, [0.45, 0.3, 0.55, 0.9])
    });
}

#[test]
fn bodies_keep_out_of_a_tuio_blob() {
    let message = "/tuio/2Dblb sifffffffffff set 4 0.5 0.6 0 0.2 0.5 0.08 0 0 0 0 0";
    bodies_keep_out(message, |(x, y)| {
        ((x - 0.5) / 0.1).powi(2) + ((y - 0.6) / 0.25).powi(2) < 0.98
    });
}

#[test]
fn bodies_keep_out_of_a_tuio_cursor() {
    let message = "/tuio/2Dcur sifffff set 4 0.53 0.58 0 0 0";
    bodies_keep_out(message, |(x, y)| {
        ((x - 0.53) * 8.0).powi(2) + ((y - 0.58) * 4.5).powi(2) < 0.21 * 0.21
    });
}

#[test]
fn bodies_keep_out_of_a_mediapipe_pose_s_trunk_and_arms() {
    // The face, then shoulders, elbows and wrists, the fingers, and hips, knees, ankles and feet.
    let pair =
        |(out, y): (f32, f32)| format!(" {} {y} -0.2 0.9 {} {y} -0.2 0.9", 0.5 + out, 0.5 - out);
    let arms = [(0.04, 0.4), (0.1, 0.4), (0.16, 0.4)].map(pair).concat();
    let legs =
        [(0.03, 0.62), (0.04, 0.76), (0.05, 0.89), (0.05, 0.9), (0.06, 0.9)].map(pair).concat();
    let (face, fingers) = (" 0.5 0.31 -0.4 0.99".repeat(11), " 0 0 0 0.9".repeat(6));
    let message = format!("/mediapipe/pose i{} 1{face}{arms}{fingers}{legs}", "f".repeat(132));
    bodies_keep_out(&message, |place| {
        in_box(place, [0.47, 0.4, 0.53, 0.62]) || in_box(place, [0.34, 0.39, 0.66, 0.41])
    });
}

#[test]
fn bodies_keep_out_of_a_pose_s_trunk_and_arms() {
    // In COCO order after the face: shoulders, elbows, wrists, hips, knees and ankles.
    let pairs = [(40, 400), (100, 400), (160, 400), (30, 620), (40, 760), (50, 890)];
    let body =
        pairs.map(|(out, y)| format!(" {} {y} 0.9 {} {y} 0.9", 500 + out, 500 - out)).concat();
    let message = format!(
        "/poses/arr iii{} 1000 1000 1 0.9{}{body}",
        "f".repeat(52),
        " 500 310 0.9".repeat(5)
    );
    bodies_keep_out(&message, |place| {
        in_box(place, [0.47, 0.4, 0.53, 0.62]) || in_box(place, [0.34, 0.39, 0.66, 0.41])
    });
}
