//! Puts the window on the chosen screen, and keeps that screen awake.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{Size, layout};
use crate::desktop::message;
use crate::desktop::system::{Monitor, Session};

/// Well under the shortest wait that a screen saver is set to.
const WAKING_INTERVAL: Duration = Duration::from_secs(2);

/// A window that is about to open.
pub struct Wish {
    pub size: Size,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Counted from 1.
    pub monitor: Option<u8>,
}

/// What an open window needs of the desktop, beyond what miniquad offers.
pub struct Surface {
    /// A show goes on without it.
    session: Option<Session>,
    /// Windows that are meant for one screen share a class, by which X11 finds them.
    pub class: &'static str,
    /// Until the window has been moved there.
    bound_for: Option<Monitor>,
    windowed: Option<(u32, u32)>,
    woken: Option<Instant>,
}

impl Surface {
    /// Fails if the screen that is wished for does not exist.
    pub fn new(wish: &Wish) -> Result<Self> {
        let windowed = (!wish.fullscreen).then_some((wish.size.width, wish.size.height));
        let (session, class, bound_for) = match wish.monitor {
            None => (Session::connect().ok(), "hausgeist", None),
            Some(number) => {
                let session = Session::connect().context("there is no display with screens")?;
                let monitor = find(&session, number)?;
                (Some(session), &*format!("hausgeist-{number}").leak(), Some(monitor))
            }
        };
        Ok(Self { session, class, bound_for, windowed, woken: None })
    }

    /// Before each frame.
    pub fn tend(&mut self) {
        let Some(session) = &self.session else { return };
        if let Some(monitor) = self.bound_for.take()
            && let Err(error) = session.place(self.class, &monitor, self.windowed)
        {
            message::warn_once("monitor", format_args!("cannot move to {}: {error}", monitor.name));
        }
        if self.woken.is_none_or(|woken| woken.elapsed() > WAKING_INTERVAL) {
            session.keep_awake();
            self.woken = Some(Instant::now());
        }
    }

    pub fn meant_by(&self, typed: char) -> char {
        self.session.as_ref().map_or(typed, |session| layout::meant(typed, session))
    }
}

/// The primary screen is the first, and the others follow from left to right.
fn find(session: &Session, number: u8) -> Result<Monitor> {
    let mut monitors = session.monitors().context("--monitor: cannot list the screens")?;
    monitors.sort_by_key(|monitor| (!monitor.is_primary, monitor.corner));
    let numbered = || (1..).zip(&monitors);
    if let Some((_, monitor)) = numbered().find(|(place, _)| *place == u32::from(number)) {
        return Ok(monitor.clone());
    }
    let known = numbered().map(|(place, Monitor { name, size: (width, height), .. })| {
        format!("{place} ({name}, {width}x{height})")
    });
    let known = known.collect::<Vec<_>>().join(", ");
    bail!("--monitor: there is no screen {number}.\nThe screens are: {known}.")
}
