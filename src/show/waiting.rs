//! A scene that waits its turn, and is staged meanwhile.

use super::staged::Staged;
use crate::jobs::{Job, Jobs};
use crate::scenes::{self, SceneContext};
use crate::storyboard::SceneName;

pub enum Waiting {
    Staging(SceneName, Job<Staged>),
    Staged(Box<Staged>),
}

impl Waiting {
    /// Scenes share nothing that changes, so each is staged as a job of its own.
    pub fn start(name: SceneName, context: &SceneContext) -> Self {
        let own = context.clone();
        let stage = move || Staged::new(name, scenes::stage(name, &own), &own);
        Self::Staging(name, Job::queue(&*context.jobs, stage))
    }

    pub fn name(&self) -> SceneName {
        match self {
            Self::Staging(name, _) => *name,
            Self::Staged(staged) => staged.name,
        }
    }

    /// Whether [`Self::wait`] would be idle. Whoever asks needs it soon, so it jumps the queue.
    pub fn is_under_way(&self, jobs: &dyn Jobs) -> bool {
        let Self::Staging(_, job) = self else { return false };
        job.hurry(jobs);
        job.is_under_way()
    }

    /// Whether [`Self::wait`] would return at once.
    pub fn is_done(&self) -> bool {
        !matches!(self, Self::Staging(_, job) if !job.is_done())
    }

    pub fn wait(self) -> Staged {
        match self {
            Self::Staging(_, job) => job.wait(),
            Self::Staged(staged) => *staged,
        }
    }
}
