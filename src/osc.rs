//! Open Sound Control: datagrams become [`Input`]s, and [`Cue`](crate::cue::Cue)s become datagrams.
//!
//! Every sender is known by its addresses, so any of them may use any port.

mod headsets;
mod outgoing;
mod trackers;

use std::borrow::Cow;

use rosc::{OscMessage, OscPacket, OscType};
use serde::Serialize;

pub use outgoing::encode;

use crate::input::{Input, Speed};
use crate::storyboard::SceneName;
use crate::tunables::Change;

const BUNDLE: &[u8] = b"#bundle\0";
const DEEPEST_BUNDLE: usize = 8;
/// The characters of a sender's word that count. No name of ours is nearly as long.
const LONGEST_WORD: usize = 60;

/// Messages that arrived, and how many of those were ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub received: u64,
    pub ignored: u64,
}

/// Why something that arrived was ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Malformed,
    TooDeep,
    UnknownAddress,
    BadArguments,
    Flood,
    /// A command that cannot be obeyed: what it was `about`, and what would be right.
    Refused {
        about: String,
        why: String,
    },
}

impl Fault {
    pub fn describe(&self) -> &'static str {
        match self {
            Fault::Malformed => "a packet that is not OSC",
            Fault::TooDeep => "OSC bundles nested more than 8 deep",
            Fault::UnknownAddress => "an OSC address that the demo does not use",
            Fault::BadArguments => "an OSC message with missing, mistyped or non-finite arguments",
            Fault::Flood => "OSC messages that came faster than the show takes them",
            Fault::Refused { .. } => "OSC commands that cannot be obeyed",
        }
    }
}

/// What became of one message. It may be understood and still change nothing.
pub type Outcome = Result<Vec<Input>, Fault>;

/// Calls `each` with the address and the outcome of every message in a datagram. What is too
/// broken to have an address counts as one message. Time tags are not waited for.
pub fn decode(datagram: &[u8], each: &mut impl FnMut(&str, Outcome)) {
    unpack(datagram, 0, each);
}

/// Bundles are opened here because rosc would recurse as deep as a sender cares to nest them.
fn unpack(packet: &[u8], depth: usize, each: &mut impl FnMut(&str, Outcome)) {
    let Some(bundle) = packet.strip_prefix(BUNDLE) else {
        return match parse(packet) {
            Some(message) => each(&message.addr, interpret(&message)),
            None => each("", Err(Fault::Malformed)),
        };
    };
    if depth == DEEPEST_BUNDLE {
        return each("", Err(Fault::TooDeep));
    }
    let mut rest = bundle.split_first_chunk::<8>().map(|(_time_tag, elements)| elements);
    while rest != Some(&[]) {
        let Some((element, after)) = rest.and_then(split_element) else {
            return each("", Err(Fault::Malformed));
        };
        unpack(element, depth + 1, each);
        rest = Some(after);
    }
}

fn split_element(elements: &[u8]) -> Option<(&[u8], &[u8])> {
    let (size, rest) = elements.split_first_chunk()?;
    rest.split_at_checked(u32::from_be_bytes(*size) as usize)
}

fn parse(packet: &[u8]) -> Option<OscMessage> {
    let end_of = |text: &[u8]| text.iter().position(|&byte| byte == 0);
    let first_tag = (end_of(packet)? + 1).next_multiple_of(4);
    let tags = packet.get(first_tag..)?;
    let tags = &tags[..end_of(tags)?];
    // Arrays nest too, no sender uses them, and dropping a deep one would overflow the stack.
    if !packet.starts_with(b"/") || !tags.starts_with(b",") || tags.contains(&b'[') {
        return None;
    }
    // A symbol is laid out as a string is, but rosc does not know its tag.
    let mut packet = Cow::Borrowed(packet);
    for symbol in (0..tags.len()).filter(|&index| tags[index] == b'S') {
        packet.to_mut()[first_tag + symbol] = b's';
    }
    match rosc::decoder::decode_udp(&packet) {
        Ok((_, OscPacket::Message(message))) => Some(message),
        _ => None,
    }
}

fn interpret(message: &OscMessage) -> Outcome {
    let input = match (message.addr.as_str(), &message.args[..]) {
        ("/hausgeist/go", arguments) => {
            let scenes = Vec::from_iter(SceneName::ALL.iter().map(|&it| (it.as_str(), it)));
            Input::Go(choice("scene", &scenes, arguments)?)
        }
        ("/hausgeist/speed", arguments) => Input::Speed(choice("speed", &Speed::NAMED, arguments)?),
        ("/hausgeist/set", arguments) => Input::Set(change(arguments)?),
        ("/hausgeist/blackout", arguments) => {
            let amount = arguments.first().and_then(number).ok_or(Fault::BadArguments)?;
            Input::Blackout(amount.clamp(0.0, 1.0))
        }
        _ => return trackers::interpret(message).unwrap_or_else(|| headsets::interpret(message)),
    };
    Ok(vec![input])
}

/// What the first argument names.
fn choice<T: Copy>(about: &str, named: &[(&str, T)], arguments: &[OscType]) -> Result<T, Fault> {
    let given = arguments.first().and_then(word).unwrap_or_default();
    named.iter().find(|(name, _)| *name == given).map(|&(_, chosen)| chosen).ok_or_else(|| {
        let known = Vec::from_iter(named.iter().map(|(name, _)| *name)).join(", ");
        let why = format!("there is no {about} called {given:?}; the known ones are {known}");
        Fault::Refused { about: about.into(), why }
    })
}

fn change(arguments: &[OscType]) -> Result<Change, Fault> {
    let [key, value] = arguments else {
        let why = "it takes a tunable's key and its value".into();
        return Err(Fault::Refused { about: "set".into(), why });
    };
    let (key, value) = word(key).zip(word(value)).ok_or(Fault::BadArguments)?;
    Change::try_from((key.clone(), value))
        .map_err(|error| Fault::Refused { about: key, why: error.to_string() })
}

/// A string or a number, as it would be typed.
fn word(argument: &OscType) -> Option<String> {
    let start = |text: &str| text.chars().take(LONGEST_WORD).collect();
    text(argument).map(start).or_else(|| number(argument).map(|number| number.to_string()))
}

fn text(argument: &OscType) -> Option<&str> {
    match argument {
        OscType::String(text) => Some(text),
        _ => None,
    }
}

/// Any kind of number, if it is finite. True is 1 and false is 0.
fn number(argument: &OscType) -> Option<f32> {
    let value = match *argument {
        OscType::Float(value) => value,
        OscType::Double(value) => value as f32,
        OscType::Int(value) => value as f32,
        OscType::Long(value) => value as f32,
        OscType::Bool(value) => f32::from(value),
        _ => return None,
    };
    value.is_finite().then_some(value)
}

#[cfg(test)]
mod tests;
