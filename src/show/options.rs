//! All that decides a run, apart from its live input.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::input::Speed;
use crate::seed::Seed;
use crate::storyboard::{SceneName, Wishes};
use crate::tunables::{TunableError, Tunables};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub seed: Seed,
    /// The speed at the start.
    pub speed: Speed,
    /// The only scene to play.
    pub scene: Option<SceneName>,
    #[serde(rename = "loop")]
    pub looping: bool,
    /// The slot that the whole story must fit, in seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<f32>,
    /// Tunables' keys, and their values as they were typed.
    pub set: BTreeMap<String, String>,
    /// The drawing that the flock traces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Arc<Grid>>,
}

impl Options {
    /// The whole film, once, at normal speed.
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            speed: Speed::Normal,
            scene: None,
            looping: false,
            length: None,
            set: BTreeMap::new(),
            plan: None,
        }
    }

    pub fn tunables(&self) -> Result<Tunables, TunableError> {
        let mut tunables = Tunables::default();
        self.set.iter().try_for_each(|(key, value)| tunables.set(key, value))?;
        Ok(tunables)
    }

    /// Gives every scene its usual length, as all films had before seeds shared out the time.
    pub fn use_usual_timing(&mut self) {
        let (key, word) = Wishes::USUAL_TIMING;
        self.set.insert(key.into(), word.into());
    }

    /// Whether this scene, instead of starting again with a new seed, goes on unbroken.
    pub(super) fn is_endless(&self, scene: SceneName) -> bool {
        self.looping
            && self.scene.is_some()
            && matches!(scene, SceneName::Neurons | SceneName::Limbs)
    }
}
