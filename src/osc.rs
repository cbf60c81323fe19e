//! Open Sound Control: datagrams become [`Input`]s, and [`Cue`](crate::cue::Cue)s become datagrams.
//!
//! Every sender is known by its addresses, so any of them may use any port.

mod headsets;
mod outgoing;
mod trackers;

use rosc::{OscMessage, OscPacket, OscType};
use serde::Serialize;

pub use outgoing::encode;

use crate::input::{Input, Speed};
use crate::storyboard::SceneName;

const BUNDLE: &[u8] = b"#bundle\0";
const DEEPEST_BUNDLE: usize = 8;

/// Messages that arrived, and how many of those were ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub received: u64,
    pub ignored: u64,
}

/// Why something that arrived was ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Malformed,
    TooDeep,
    UnknownAddress,
    BadArguments,
    Flood,
}

impl Fault {
    pub fn describe(self) -> &'static str {
        match self {
            Fault::Malformed => "a packet that is not OSC",
            Fault::TooDeep => "OSC bundles nested more than 8 deep",
            Fault::UnknownAddress => "an OSC address that the demo does not use",
            Fault::BadArguments => "an OSC message with missing, mistyped or non-finite arguments",
            Fault::Flood => "OSC messages that came faster than the show takes them",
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
    let tags = packet.get((end_of(packet)? + 1).next_multiple_of(4)..)?;
    // Arrays nest too, no sender uses them, and dropping a deep one would overflow the stack.
    if !packet.starts_with(b"/") || !tags.starts_with(b",") || tags[..end_of(tags)?].contains(&b'[')
    {
        return None;
    }
    match rosc::decoder::decode_udp(packet) {
        Ok((_, OscPacket::Message(message))) => Some(message),
        _ => None,
    }
}

fn interpret(message: &OscMessage) -> Outcome {
    let word = message.args.first().and_then(text);
    let input = match message.addr.as_str() {
        "/hausgeist/go" => word.and_then(SceneName::parse).map(Input::Go),
        "/hausgeist/speed" => word.and_then(Speed::parse).map(Input::Speed),
        _ => return trackers::interpret(message).unwrap_or_else(|| headsets::interpret(message)),
    };
    Ok(vec![input.ok_or(Fault::BadArguments)?])
}

fn text(argument: &OscType) -> Option<&str> {
    match argument {
        OscType::String(text) => Some(text),
        _ => None,
    }
}

/// Any kind of number, if it is finite.
fn number(argument: &OscType) -> Option<f32> {
    let value = match *argument {
        OscType::Float(value) => value,
        OscType::Double(value) => value as f32,
        OscType::Int(value) => value as f32,
        OscType::Long(value) => value as f32,
        _ => return None,
    };
    value.is_finite().then_some(value)
}

#[cfg(test)]
mod tests;
