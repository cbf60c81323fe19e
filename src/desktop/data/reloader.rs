//! Keeps a playing film on the newest data that works.

use std::path::PathBuf;

use anyhow::Result;

use super::proofread;
use super::watcher::Watcher;
use crate::app::App;
use crate::assets::{Edition, Fault};
use crate::desktop::crash::{self, Panic};
use crate::desktop::threads::Threads;
use crate::jobs::Job;
use crate::show::{Show, Understudy};

/// Each step back stages a scene while the window waits.
const MOST_FALLBACKS: usize = 3;

pub struct Reloader {
    watcher: Watcher,
    /// The latest save, unless that has been refused.
    saved: Option<Edition>,
    trial: Option<Job<Understudy>>,
    /// What to go back to if the published edition fails later in the film: the edition at
    /// launch, then the latest ones.
    fallbacks: Vec<Edition>,
    fault: Option<Fault>,
}

impl Reloader {
    pub fn start(root: PathBuf) -> Result<Self> {
        let watcher = Watcher::start(root)?;
        Ok(Self { watcher, saved: None, trial: None, fallbacks: Vec::new(), fault: None })
    }

    /// Why the folder is not what is playing.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Takes in what has been saved, then makes a frame. If that fails, it tries older data.
    pub fn guard<T>(&mut self, app: &mut App, frame: impl Fn(&mut App) -> T) -> T {
        let mut outcome = crash::catch(|| {
            app.show().into_iter().for_each(|show| self.follow(show));
            frame(app)
        });
        loop {
            match outcome {
                Ok(made) => return made,
                Err(panic) => self.fall_back(panic),
            }
            outcome = crash::catch(|| {
                app.show().into_iter().for_each(|show| show.hand_over(show.understudy()()));
                frame(app)
            });
        }
    }

    fn follow(&mut self, show: &mut Show) {
        match self.watcher.latest() {
            Some(Ok(edition)) => (self.saved, self.trial) = (Some(edition), None),
            Some(Err(fault)) => self.refuse(Some(fault)),
            None => {}
        }
        let wanted = self.saved.unwrap_or_else(Edition::current);
        match crash::catch(|| wanted.pinned(|| self.try_out(show))) {
            Ok(true) => self.publish(wanted),
            Ok(false) => return,
            Err(panic) if self.saved.is_none() => panic.resume(),
            Err(panic) => return self.refuse(panic.blame(Edition::current(), wanted)),
        }
        if show.finish_reload() && self.saved.take().is_some() {
            self.fault = None;
        }
    }

    /// Moves the show on to the pinned edition, a step each frame, and says when it is there.
    fn try_out(&mut self, show: &mut Show) -> bool {
        let (wanted, staged) = (Edition::current(), show.edition());
        if !needs_staging(wanted, staged) {
            self.saved.iter().for_each(|_| proofread(&wanted.changes_since(staged)));
            return true;
        }
        let trial = self.trial.take().unwrap_or_else(|| {
            let rehearse = show.understudy();
            Job::start(&Threads, move || {
                proofread(&wanted.changes_since(staged));
                rehearse()
            })
        });
        match trial.is_done() {
            true => show.hand_over(trial.wait()),
            false => self.trial = Some(trial),
        }
        show.edition().is(wanted)
    }

    fn publish(&mut self, edition: Edition) {
        if needs_staging(edition, Edition::current()) {
            if self.fallbacks.len() == MOST_FALLBACKS {
                self.fallbacks.remove(1);
            }
            self.fallbacks.push(Edition::current());
        }
        edition.publish();
    }

    fn refuse(&mut self, fault: Option<Fault>) {
        (self.saved, self.trial, self.fault) = (None, None, fault);
    }

    fn fall_back(&mut self, panic: Panic) {
        let Some(good) = self.fallbacks.pop() else { panic.resume() };
        self.refuse(panic.blame(good, Edition::current()));
        good.publish();
    }
}

/// The renderer follows the shaders by itself.
fn needs_staging(edition: Edition, staged: Edition) -> bool {
    !edition.is(staged)
        && edition.changes_since(staged).iter().any(|path| !path.starts_with("data/shaders/"))
}
