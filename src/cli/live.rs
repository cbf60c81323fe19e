//! A run's live side: OSC in and out, and the tape.

use std::fs::File;
use std::io::BufReader;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Usage;
use super::run::RunArgs;
use crate::cue::Cue;
use crate::desktop::socket::{Counts, Listener, Sender};
use crate::desktop::{message, output};
use crate::input::Input;
use crate::show::tape::{RELEASE, Recorder, TapeReader};
use crate::show::{Options, Show};
use crate::time::TICKS_PER_SECOND;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Live")]
pub struct LiveArgs {
    /// Take headsets, trackers and remote control on this UDP port; may be given more than once
    #[arg(long, value_name = "[HOST:]PORT", value_parser = own_address)]
    osc_listen: Vec<SocketAddr>,
    /// Send scenes, beats, brain activity, bodies and impacts there
    #[arg(long, value_name = "HOST:PORT", value_parser = target_address)]
    osc_send: Option<SocketAddr>,
    /// Write a tape: the seed, the options, the keys and the live input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a tape, exactly as it was recorded
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "osc_listen"])]
    replay: Option<PathBuf>,
}

impl LiveArgs {
    pub fn uses_osc(&self) -> bool {
        !self.osc_listen.is_empty() || self.osc_send.is_some()
    }

    /// For a second pass over a run: the same tape plays, and no port or file is opened again.
    pub fn replay_only(&self) -> Self {
        Self { replay: self.replay.clone(), ..Self::default() }
    }
}

/// Keeps the OSC options out of the help of a command that does not run in real time.
pub fn hide_osc(option: clap::Arg) -> clap::Arg {
    if option.get_id().as_str().starts_with("osc_") { option.hide(true) } else { option }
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

enum Tape {
    None,
    /// The file is not touched before the first tick, so a run that fails to start spoils nothing.
    Armed(PathBuf),
    Recording(PathBuf, Recorder<File>),
    Playing(PathBuf, Box<TapeReader<BufReader<File>>>),
}

pub struct Live {
    listener: Option<Listener>,
    sender: Option<Sender>,
    tape: Tape,
}

impl Live {
    /// Opens the sockets and the tape, and returns the run's options: the tape's, if one plays.
    pub fn open(args: &RunArgs) -> Result<(Self, Options)> {
        let (live, typed) = (&args.live, args.options()?);
        let (tape, options) = match (&live.replay, &live.record) {
            (Some(path), _) => {
                let reader =
                    load(path).with_context(|| format!("cannot replay {}", path.display()))?;
                check_agreement(args, typed, &reader.options)?;
                let options = reader.options.clone();
                (Tape::Playing(path.clone(), Box::new(reader)), options)
            }
            (_, Some(path)) => (output::check(path).map(|()| Tape::Armed(path.clone()))?, typed),
            _ => (Tape::None, typed),
        };
        let listener =
            (!live.osc_listen.is_empty()).then(|| listen(&live.osc_listen)).transpose()?;
        let sender = live.osc_send.map(Sender::open).transpose()?;
        Ok((Self { listener, sender, tape }, options))
    }

    pub fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    /// Adds what has arrived over OSC to a tick's keys.
    pub fn gather(&self, mut keys: Vec<Input>) -> Vec<Input> {
        self.listener.iter().for_each(|listener| listener.take(&mut keys));
        keys
    }

    /// Passes the next tick's inputs through the tape, which records them or replaces them.
    pub fn through_tape(&mut self, show: &Show, inputs: Vec<Input>) -> Vec<Input> {
        if let Tape::Armed(path) = &self.tape {
            match File::create(path).and_then(|file| Recorder::start(file, show.options())) {
                Ok(recorder) => self.tape = Tape::Recording(path.clone(), recorder),
                Err(error) => self.stop_recording(&error),
            }
        }
        match &mut self.tape {
            Tape::Playing(_, reader) => return reader.inputs(show.tick()),
            Tape::Recording(_, recorder) => {
                if let Err(error) = recorder.tick(show.tick(), &inputs) {
                    self.stop_recording(&error);
                }
            }
            Tape::None | Tape::Armed(_) => {}
        }
        inputs
    }

    fn stop_recording(&mut self, error: &std::io::Error) {
        if let Tape::Armed(path) | Tape::Recording(path, _) = &self.tape {
            warn_unwritten(path, error);
        }
        self.tape = Tape::None;
    }

    pub fn send(&self, cues: &[Cue]) {
        self.sender.iter().for_each(|sender| sender.send(cues));
    }

    pub fn has_run_out(&self, tick: u64) -> bool {
        matches!(&self.tape, Tape::Playing(_, reader) if reader.is_over(tick))
    }

    pub fn counts(&self) -> Counts {
        self.listener.as_ref().map(Listener::counts).unwrap_or_default()
    }

    /// Closes the tape of a run that lasted `ticks`.
    pub fn finish(self, ticks: u64) {
        match self.tape {
            Tape::Recording(path, recorder) => {
                if let Err(error) = recorder.finish(ticks) {
                    warn_unwritten(&path, &error);
                }
            }
            Tape::Playing(path, reader) if reader.has_broken_off() => {
                let (path, seconds) = (path.display(), ticks as f64 / TICKS_PER_SECOND as f64);
                let text = format!("{path} is cut off or damaged after {seconds:.2} seconds");
                message::warn_once("tape", text);
            }
            _ => {}
        }
    }
}

fn warn_unwritten(path: &Path, error: &std::io::Error) {
    let text = format!("the tape stops here: cannot write {}: {error}", path.display());
    message::warn_once("tape", text);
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

fn load(path: &Path) -> Result<TapeReader<BufReader<File>>> {
    let reader = TapeReader::open(BufReader::new(File::open(path)?))?;
    reader.options.tunables()?;
    if reader.release != RELEASE {
        let release: String = reader.release.chars().take(20).collect();
        let text = format!("the tape is from release {release:?}, so the film may differ");
        message::warn_once("tape release", text);
    }
    Ok(reader)
}

/// An option may repeat what the tape says, but not contradict it.
fn check_agreement(args: &RunArgs, typed: Options, taped: &Options) -> Result<()> {
    let clashes = [
        ("--seed", args.seed.is_some_and(|seed| seed != taped.seed)),
        ("--plan", typed.plan.is_some() && typed.plan != taped.plan),
        ("--speed", args.speed.is_some_and(|speed| speed != taped.speed)),
        ("--scene", typed.scene.is_some() && typed.scene != taped.scene),
        ("--loop", typed.looping && !taped.looping),
        ("--set", typed.set.iter().any(|(key, value)| taped.set.get(key) != Some(value))),
    ];
    match clashes.iter().find(|(_, clashes)| *clashes) {
        Some((option, _)) => {
            Err(Usage(format!("{option} differs from the tape; leave it out with --replay")).into())
        }
        None => Ok(()),
    }
}
