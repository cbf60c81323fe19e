//! The options of a run's live side: OSC in and out, and the tape.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::Result;

use super::outputs::Named;
use crate::desktop::live::{Connections, Port, Tape};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Live")]
pub struct LiveArgs {
    /// Take headsets, trackers and remote control on this UDP port; may be given more than once
    #[arg(long, value_name = "[HOST:]PORT", value_parser = port)]
    osc_listen: Vec<Port>,
    /// Send scenes, beats, brain activity, bodies and impacts there
    #[arg(long, value_name = "HOST:PORT", value_parser = target_address)]
    osc_send: Option<SocketAddr>,
    /// Write a tape: the seed, the options, the keys and the live input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a tape, exactly as it was recorded
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "osc_listen"])]
    replay: Option<PathBuf>,
    /// No type over the picture; the headset's status goes to the terminal
    #[arg(long)]
    pub clean: bool,
}

impl LiveArgs {
    pub fn uses_osc(&self) -> bool {
        !self.osc_listen.is_empty() || self.osc_send.is_some()
    }

    /// For a second pass over a run: the same tape plays, and no port or file is opened again.
    pub fn replay_only(&self) -> Self {
        Self { replay: self.replay.clone(), clean: self.clean, ..Self::default() }
    }

    pub fn input(&self) -> Named<'_> {
        ("--replay", self.replay.as_deref())
    }

    pub fn output(&self) -> Named<'_> {
        ("--record", self.record.as_deref())
    }

    pub fn tape(&self) -> Result<Tape> {
        match (&self.replay, &self.record) {
            (Some(path), _) => Tape::play(path),
            (_, Some(path)) => Ok(Tape::Armed(path.clone())),
            _ => Ok(Tape::None),
        }
    }

    pub fn connect(&self, tape: Tape) -> Result<Connections> {
        Connections::open(&self.osc_listen, self.osc_send, tape)
    }
}

/// Keeps the OSC options out of the help of a command that does not run in real time.
pub fn hide_osc(option: clap::Arg) -> clap::Arg {
    if option.get_id().as_str().starts_with("osc_") { option.hide(true) } else { option }
}

fn port(text: &str) -> Result<Port, String> {
    let on_both_loopbacks = text.rsplit_once(':').is_none_or(|(host, _)| host == "localhost");
    Ok(Port { address: own_address(text)?, on_both_loopbacks })
}

fn own_address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let port = text.rsplit_once(':').and_then(|(_, port)| port.parse::<u16>().ok());
    port.ok_or("give a port up to 65535, after its host if need be, as in 0.0.0.0:5000")?;
    let found = text.to_socket_addrs().ok();
    // OSC programs mostly speak IPv4 only, and `localhost` is often IPv6 first.
    let address = found.and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    address.ok_or("that host cannot be found; give its IP address".into())
}

fn target_address(text: &str) -> Result<SocketAddr, String> {
    let address = own_address(text)?;
    (address.port() != 0).then_some(address).ok_or("give a port from 1 to 65535".into())
}
