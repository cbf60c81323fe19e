//! A run's live side on the desktop: OSC over UDP, and a tape in a file.

mod tape;

use std::net::SocketAddr;

use anyhow::Result;

pub use tape::Tape;

use super::message;
use super::socket::{Listener, Sender};
use crate::app::platform::Live;
use crate::cue::Cue;
use crate::input::Input;
use crate::osc::Counts;
use crate::show::Show;

pub struct Connections {
    listener: Option<Listener>,
    sender: Option<Sender>,
    tape: Tape,
}

impl Connections {
    pub fn open(own: &[SocketAddr], target: Option<SocketAddr>, tape: Tape) -> Result<Self> {
        let listener = (!own.is_empty()).then(|| listen(own)).transpose()?;
        Ok(Self { listener, sender: target.map(Sender::open).transpose()?, tape })
    }
}

impl Live for Connections {
    fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    fn is_replaying(&self) -> bool {
        matches!(self.tape, Tape::Playing(..))
    }

    fn receive(&mut self, inputs: &mut Vec<Input>) {
        self.listener.iter().for_each(|listener| listener.take(inputs));
    }

    fn send(&mut self, cues: &[Cue]) {
        self.sender.iter().for_each(|sender| sender.send(cues));
    }

    fn replay(&mut self, tick: u64) -> Option<Vec<Input>> {
        self.tape.replay(tick)
    }

    fn record(&mut self, show: &Show, inputs: &[Input]) {
        self.tape.record(show, inputs);
    }

    fn has_run_out(&self, tick: u64) -> bool {
        matches!(&self.tape, Tape::Playing(_, reader) if reader.is_over(tick))
    }

    fn finish(self: Box<Self>, ticks: u64) -> Counts {
        self.tape.finish(ticks);
        self.listener.as_ref().map(Listener::counts).unwrap_or_default()
    }
}

fn listen(addresses: &[SocketAddr]) -> Result<Listener> {
    let listener = Listener::default();
    let bound: Result<Vec<_>> = addresses.iter().map(|&address| listener.open(address)).collect();
    for address in bound? {
        let hint = format!(" (this machine only; for a phone, give 0.0.0.0:{})", address.port());
        let hint = if address.ip().is_loopback() { hint.as_str() } else { "" };
        message::note(format_args!("listening for OSC on {address}{hint}"));
    }
    Ok(listener)
}
