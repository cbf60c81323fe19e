use glam::Vec3;
use rosc::OscType::{Double, Float, Int};

use super::*;
use crate::cue::{Cue, ImpactClass};
use crate::input::{Band, Reading, Source};
use crate::seed::Seed;

fn message(address: &str, args: &[OscType]) -> Vec<u8> {
    let message = OscMessage { addr: address.into(), args: args.to_vec() };
    rosc::encoder::encode(&OscPacket::Message(message)).unwrap()
}

fn bundle(elements: &[Vec<u8>]) -> Vec<u8> {
    let sized = |element: &Vec<u8>| [&(element.len() as u32).to_be_bytes(), &element[..]].concat();
    [BUNDLE, &[0; 8], &elements.iter().flat_map(sized).collect::<Vec<_>>()].concat()
}

fn outcomes(datagram: &[u8]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    decode(datagram, &mut |_, outcome| outcomes.push(outcome));
    outcomes
}

#[track_caller]
fn assert_reads(address: &str, args: &[OscType], reading: Reading) {
    assert_eq!(outcomes(&message(address, args)), [Ok(vec![Input::Headset(reading)])]);
}

#[test]
fn ints_floats_and_doubles_are_all_numbers() {
    for one in [Int(1), Float(1.0), Double(1.0), OscType::Long(1), Float(7.0)] {
        assert_reads("/hausgeist/activity", &[one], Reading::Activity(1.0));
    }
}

#[test]
fn muse_bands_are_logarithms_of_one_sensor_or_of_those_that_work() {
    let beta = Reading::Power { source: Source::Muse, band: Band::Beta, power: 10.0 };
    assert_reads("/muse/elements/beta_absolute", &[Float(1.0)], beta);
    assert_reads("/muse/elements/beta_absolute", &[0.5, 1.5, 1.0, 1.0].map(Float), beta);
    assert_reads("/muse/elements/beta_absolute", &[0.5, 1.5, f32::NAN, f32::NAN].map(Float), beta);
    assert_eq!(outcomes(&message("/muse/elements/gamma_absolute", &[Float(0.0)])), [Ok(vec![])]);
}

#[test]
fn muse_contact_runs_from_good_to_bad() {
    let horseshoe = [1.0, 2.0, 4.0, 1.0].map(Float);
    assert_reads("/muse/elements/horseshoe", &horseshoe, Reading::Contact(0.625));
    assert_reads("/muse/elements/touching_forehead", &[Int(0)], Reading::Worn(false));
    assert_reads("/muse/elements/jaw_clench", &[Int(1)], Reading::Artefact);
}

#[test]
fn both_generations_of_the_openbci_gui_are_understood() {
    let channel = Reading::Channel { channel: 3, theta: 2.0, alpha: 3.0, beta: 4.0 };
    let powers = [1.0, 2.0, 3.0, 4.0, 5.0].map(Float);
    assert_reads("/openbci/band-power/3", &powers, channel);
    assert_reads("/openbci", &[&[Int(3)], &powers[..]].concat(), channel);
    let alpha = Reading::Power { source: Source::OpenBci, band: Band::Alpha, power: 0.25 };
    assert_reads("/openbci/average-band-power/2", &[f32::NAN, 0.5, 0.25].map(Float), alpha);
    assert_reads("/openbci/focus", &[Float(1.0)], Reading::Focus(true));
}

#[test]
fn wrong_arguments_are_told_from_unknown_addresses() {
    for (address, args, fault) in [
        ("/hausgeist/activity", vec![Float(f32::NAN)], Fault::BadArguments),
        ("/hausgeist/activity", vec![Double(1e300)], Fault::BadArguments),
        ("/hausgeist/activity", vec!["high".into()], Fault::BadArguments),
        ("/hausgeist/activity", vec![], Fault::BadArguments),
        ("/hausgeist/blackout", vec!["all".into()], Fault::BadArguments),
        ("/openbci", vec![Float(0.3)], Fault::BadArguments),
        ("/muse/elements/beta_absolute", vec![Float(f32::NAN); 4], Fault::BadArguments),
        ("/muse/elements/beta_absolute", vec![Float(f32::INFINITY)], Fault::BadArguments),
        ("/openbci/band-power/999", vec![Float(1.0); 5], Fault::BadArguments),
        ("/openbci/band-power/0", vec![Float(-1.0); 5], Fault::BadArguments),
        ("/openbci/average-band-power/5", vec![Float(1.0)], Fault::UnknownAddress),
        ("/muse/eeg", vec![Float(1.0)], Fault::UnknownAddress),
    ] {
        assert_eq!(outcomes(&message(address, &args)), [Err(fault)], "{address} {args:?}");
    }
}

#[test]
fn a_bad_message_in_a_bundle_does_not_spoil_the_others() {
    let go = message("/hausgeist/go", &["walls".into()]);
    let fast = message("/hausgeist/speed", &["fast".into()]);
    assert_eq!(
        outcomes(&bundle(&[go, b"junk".to_vec(), bundle(&[fast])])),
        [
            Ok(vec![Input::Go(SceneName::Walls)]),
            Err(Fault::Malformed),
            Ok(vec![Input::Speed(Speed::Fast)])
        ]
    );
}

#[test]
fn the_deepest_nesting_that_fits_a_datagram_is_refused_without_recursing() {
    let nest =
        |depth| (0..depth).fold(message("/muse/elements/blink", &[Int(0)]), |p, _| bundle(&[p]));
    assert_eq!(outcomes(&nest(DEEPEST_BUNDLE)), [Ok(vec![])]);
    assert_eq!(outcomes(&nest(3200)), [Err(Fault::TooDeep)]);
    let arrays = format!("/a\0\0,{}{}\0\0\0", "[".repeat(32_000), "]".repeat(32_000));
    assert_eq!(outcomes(arrays.as_bytes()), [Err(Fault::Malformed)]);
}

#[test]
fn whatever_damaged_packets_yield_can_be_taped() {
    let whole = bundle(&[
        message("/openbci/band-power/1", &[1.0, 2.0, 3.0, 4.0, 5.0].map(Float)),
        bundle(&[message("/muse/elements/beta_absolute", &[Double(0.5)])]),
    ]);
    let mut stream = Seed(1).stream("damage");
    for _ in 0..20_000 {
        let mut packet = whole[..=stream.below(whole.len() * 2).min(whole.len() - 1)].to_vec();
        for _ in 0..stream.below(4) {
            let place = stream.below(packet.len());
            packet[place] = stream.below(256) as u8;
        }
        for input in outcomes(&packet).into_iter().flatten().flatten() {
            let taped = serde_json::to_string(&input).unwrap();
            assert_eq!(serde_json::from_str::<Input>(&taped).unwrap(), input);
        }
    }
}

#[test]
fn cues_go_out_under_their_addresses() {
    let point = Vec3::new(1.0, 2.0, 3.0);
    let after = |first: OscType| [first, Float(1.0), Float(2.0), Float(3.0)].to_vec();
    let brain = Cue::Brain { activity: 0.5, firings_per_second: 9.0, mean_speed: 6.0, live: true };
    let impact = Cue::Impact { class: ImpactClass::Heavy, position: point, size: 1.0 };
    for (cue, address, args) in [
        (Cue::SceneStarted(SceneName::Fill), "/hausgeist/scene", vec!["fill".into()]),
        (Cue::Beat(12), "/hausgeist/beat", vec![Int(12)]),
        (brain, "/hausgeist/brain", vec![Float(0.5), Float(9.0), Float(6.0), Int(1)]),
        (Cue::Body { id: 4, points: vec![point] }, "/hausgeist/body", after(Int(4))),
        (Cue::Spike { body: 4, node: 2 }, "/hausgeist/spike", vec![Int(4), Int(2)]),
        (impact, "/hausgeist/impact", after("heavy".into())),
    ] {
        assert_eq!(encode(&cue), Some(message(address, &args)));
    }
    assert_eq!(encode(&Cue::HouseAtRest), None);
}
