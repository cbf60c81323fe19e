//! A run's live side on the desktop: OSC over UDP, and a tape in a file.

mod tape;

use std::net::{Ipv6Addr, SocketAddr};

use anyhow::Result;

pub use tape::Tape;

use super::message;
use super::socket::{Listener, Sender};
use crate::app::platform::Live;
use crate::cue::Cue;
use crate::input::Input;
use crate::osc::Counts;
use crate::show::Show;

/// Where to listen.
#[derive(Clone, Copy)]
pub struct Port {
    pub address: SocketAddr,
    /// "This machine" was asked for, which a sender may take to mean `::1`.
    pub on_both_loopbacks: bool,
}

pub struct Connections {
    listener: Option<Listener>,
    sender: Option<Sender>,
    tape: Tape,
}

impl Connections {
    pub fn open(own: &[Port], target: Option<SocketAddr>, tape: Tape) -> Result<Self> {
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

    fn stray(&self) -> Option<String> {
        self.listener.as_ref()?.stray()
    }

    fn tell(&mut self, news: &str) {
        message::note(news);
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

fn listen(ports: &[Port]) -> Result<Listener> {
    let listener = Listener::default();
    let bound: Vec<_> =
        ports.iter().map(|port| listener.open(port.address)).collect::<Result<_>>()?;
    for address in &bound {
        let hint = format!(" (this machine only; for a phone, give 0.0.0.0:{})", address.port());
        let hint = if address.ip().is_loopback() { hint.as_str() } else { "" };
        message::note(format_args!("listening for OSC on {address}{hint}"));
    }
    for (_, address) in ports.iter().zip(&bound).filter(|(port, _)| port.on_both_loopbacks) {
        let twin = SocketAddr::from((Ipv6Addr::LOCALHOST, address.port()));
        // A machine with no IPv6 must still play.
        match (!bound.contains(&twin)).then(|| listener.open(twin)) {
            Some(Ok(twin)) => message::note(format_args!("listening for OSC on {twin} too")),
            Some(Err(_)) => message::note(format_args!("{twin} cannot be opened, so send by IPv4")),
            None => {}
        }
    }
    Ok(listener)
}
