//! UDP for OSC. Threads of their own do the listening, so that no sender can hold up a frame.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::message;
use crate::cue::Cue;
use crate::input::Input;
use crate::osc::{self, Counts, Fault, Outcome};
use crate::time::TICKS_PER_SECOND;

const LARGEST_DATAGRAM: usize = 65_536;
/// How many inputs may wait, and how many of them one tick takes.
const MOST_WAITING: usize = 1024;
const MOST_IN_A_TICK: usize = 64;
/// A jump stages scenes afresh, so a stream of jumps would stall the show, and strobe.
const TICKS_BETWEEN_JUMPS: u64 = TICKS_PER_SECOND;

/// How many different things that a desk may get wrong are each worth a warning.
const MOST_REFUSALS: usize = 32;

/// What has arrived and has not been played yet.
#[derive(Default)]
struct Inbox {
    waiting: VecDeque<Input>,
    /// Only the newest jump counts, and no flood can crowd it out.
    jump: Option<Input>,
    ticks_until_jump: u64,
    counts: Counts,
    /// The address of the first message that was of no use to the show.
    stray: Option<String>,
    /// What the commands that have been refused were about.
    refusals: Vec<String>,
}

impl Inbox {
    fn accept(&mut self, outcome: Outcome) -> Result<(), Fault> {
        let accepted = outcome.and_then(|inputs| match inputs.as_slice() {
            [jump @ Input::Go(_)] => {
                self.jump.replace(jump.clone()).map_or(Ok(()), |_| Err(Fault::Flood))
            }
            _ if self.waiting.len() + inputs.len() > MOST_WAITING => Err(Fault::Flood),
            _ => {
                self.waiting.extend(inputs);
                Ok(())
            }
        });
        self.counts.received += 1;
        self.counts.ignored += u64::from(accepted.is_err());
        accepted
    }

    /// Whether a refusal is the first about this, and not one of too many.
    fn is_news(&mut self, about: &str) -> bool {
        let is_news =
            self.refusals.len() < MOST_REFUSALS && self.refusals.iter().all(|known| known != about);
        self.refusals.extend(is_news.then(|| about.into()));
        is_news
    }

    fn take(&mut self, inputs: &mut Vec<Input>) {
        inputs.extend(self.waiting.drain(..self.waiting.len().min(MOST_IN_A_TICK)));
        self.ticks_until_jump = self.ticks_until_jump.saturating_sub(1);
        if let Some(jump) = self.jump.take_if(|_| self.ticks_until_jump == 0) {
            inputs.push(jump);
            self.ticks_until_jump = TICKS_BETWEEN_JUMPS;
        }
    }
}

fn lock(inbox: &Mutex<Inbox>) -> MutexGuard<'_, Inbox> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Any number of ports that feed one inbox. They close soon after it is dropped.
#[derive(Default)]
pub struct Listener(Arc<Mutex<Inbox>>);

impl Listener {
    /// Opens one more port, and returns the address that it got.
    pub fn open(&self, address: SocketAddr) -> Result<SocketAddr> {
        let socket = UdpSocket::bind(address).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!("the port is in use; free it, or choose another"),
            ErrorKind::AddrNotAvailable => {
                anyhow!("that is not an address of this machine; 0.0.0.0 stands for all of them")
            }
            _ => error.into(),
        });
        let start = |socket: UdpSocket| {
            let (bound, inbox) = (socket.local_addr()?, Arc::downgrade(&self.0));
            socket.set_read_timeout(Some(Duration::from_millis(200)))?;
            thread::Builder::new().name("osc".into()).spawn(move || listen(&socket, &inbox))?;
            Ok(bound)
        };
        socket.and_then(start).with_context(|| format!("cannot listen for OSC on {address}"))
    }

    /// Appends one tick's share of what has arrived.
    pub fn take(&self, inputs: &mut Vec<Input>) {
        lock(&self.0).take(inputs);
    }

    pub fn stray(&self) -> Option<String> {
        lock(&self.0).stray.clone()
    }

    pub fn counts(&self) -> Counts {
        lock(&self.0).counts
    }
}

fn listen(socket: &UdpSocket, inbox: &Weak<Mutex<Inbox>>) {
    let mut buffer = vec![0; LARGEST_DATAGRAM];
    loop {
        let received = socket.recv(&mut buffer);
        let Some(inbox) = inbox.upgrade() else { return };
        let Ok(length) = received else {
            // A timeout, or a network that has gone away and may come back.
            thread::sleep(Duration::from_millis(1));
            continue;
        };
        osc::decode(&buffer[..length], &mut |address, outcome| {
            let address: String = address.chars().take(60).collect();
            if matches!(
                outcome.as_deref(),
                Ok([]) | Err(Fault::UnknownAddress | Fault::BadArguments)
            ) {
                lock(&inbox).stray.get_or_insert_with(|| address.clone());
            }
            let accepted = lock(&inbox).accept(outcome);
            match accepted {
                Err(Fault::Refused { about, why }) => {
                    let is_news = lock(&inbox).is_news(&about);
                    if is_news {
                        message::note(format_args!("warning: ignoring {address}: {why}"));
                    }
                }
                Err(fault) => warn(&fault, &address),
                Ok(()) => {}
            }
        });
    }
}

fn warn(fault: &Fault, address: &str) {
    let kind = fault.describe();
    if address.is_empty() {
        message::warn_once(kind, format_args!("ignoring {kind}"));
    } else {
        message::warn_once(kind, format_args!("ignoring {kind}, such as {address:?}"));
    }
}

pub struct Sender {
    socket: UdpSocket,
    target: SocketAddr,
}

impl Sender {
    pub fn open(target: SocketAddr) -> Result<Self> {
        let own: IpAddr = match target.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let open = || -> std::io::Result<Self> {
            let socket = UdpSocket::bind((own, 0))?;
            socket.set_nonblocking(true)?;
            if target.is_ipv4() {
                socket.set_broadcast(true)?;
            }
            Ok(Self { socket, target })
        };
        open().with_context(|| format!("cannot send OSC to {target}"))
    }

    pub fn send(&self, cues: &[Cue]) {
        for datagram in cues.iter().filter_map(osc::encode) {
            if let Err(error) = self.socket.send_to(&datagram, self.target) {
                let target = self.target;
                message::warn_once(
                    "osc send",
                    format_args!("cannot send OSC to {target}: {error}"),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Reading;
    use crate::storyboard::SceneName;

    fn take(inbox: &mut Inbox) -> Vec<Input> {
        let mut inputs = Vec::new();
        inbox.take(&mut inputs);
        inputs
    }

    #[test]
    fn a_flood_is_counted_and_dropped_and_a_jump_still_gets_through() {
        let mut inbox = Inbox::default();
        let flood = (0..100_000).map(|_| inbox.accept(Ok(vec![Input::Headset(Reading::Artefact)])));
        assert_eq!(flood.filter(Result::is_ok).count(), MOST_WAITING);
        inbox.accept(Ok(vec![Input::Go(SceneName::Fill)])).unwrap();
        let ignored = 100_000 - MOST_WAITING as u64;
        assert_eq!(inbox.counts, Counts { received: 100_001, ignored });
        assert_eq!(take(&mut inbox)[MOST_IN_A_TICK..], [Input::Go(SceneName::Fill)]);
    }

    #[test]
    fn jumps_come_a_second_apart_and_the_newest_wins() {
        let mut inbox = Inbox::default();
        inbox.accept(Ok(vec![Input::Go(SceneName::Fill)])).unwrap();
        assert_eq!(take(&mut inbox), [Input::Go(SceneName::Fill)]);
        inbox.accept(Ok(vec![Input::Go(SceneName::Walls)])).unwrap();
        assert_eq!(inbox.accept(Ok(vec![Input::Go(SceneName::Build)])), Err(Fault::Flood));
        assert!((1..TICKS_BETWEEN_JUMPS).all(|_| take(&mut inbox).is_empty()));
        assert_eq!(take(&mut inbox), [Input::Go(SceneName::Build)]);
    }
}
