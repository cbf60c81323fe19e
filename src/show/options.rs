//! All that decides a run, apart from its live input.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::house::format::{Provenance, Story};
use crate::input::Speed;
use crate::party::Party;
use crate::seed::Seed;
use crate::storyboard::{SLOTS, SceneName, Wishes};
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
    #[serde(default, skip_serializing_if = "Party::is_empty")]
    pub party: Party,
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
            party: Party::default(),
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

    /// What a house keeps of them.
    pub(super) fn provenance(&self, speed: Speed, story: Story) -> Provenance {
        Provenance {
            length: self.length,
            set: self.set.clone(),
            plan: self.plan.as_deref().cloned().map(Into::into),
            film: Some(story),
            ..Provenance::this_release(speed)
        }
    }

    /// Those of a house's whole film, as far as this release can follow what its file says.
    pub fn to_remake(seed: Seed, made: Option<&Provenance>) -> Self {
        let Some(made) = made else { return Self::new(seed) };
        let mut set = made.set.clone();
        // An endless piece has a world of its own, and a remote jump can lead from it to the build.
        set.extend(made.film.iter().map(|film| (Wishes::WORLD_KEY.into(), film.world.clone())));
        let mut known = Tunables::default();
        set.retain(|key, value| known.set(key, value).is_ok());
        let plan = made.plan.clone().and_then(|plan| Grid::try_from(plan).ok()?.fitted());
        let length = made.length.filter(|length| SLOTS.contains(length));
        Self { set, length, plan: plan.map(Arc::new), ..Self::new(seed) }
    }

    /// Whether the run starts with an endless piece.
    pub(super) fn is_a_piece(&self) -> bool {
        self.scene.is_some_and(|scene| self.is_endless(scene))
    }

    /// Whether this scene, instead of starting again with a new seed, goes on unbroken.
    pub(super) fn is_endless(&self, scene: SceneName) -> bool {
        self.looping
            && self.scene.is_some()
            && matches!(scene, SceneName::Neurons | SceneName::Limbs)
    }
}
