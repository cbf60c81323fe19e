//! What a performer has changed since the show began.
//!
//! Scenes are staged at times that the host chooses, so always from the tunables of the launch.
//! They hear of these changes when they are on.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::draw::DrawList;
use crate::input::Input;
use crate::time::TICK;
use crate::tunables::{Change, Tunables};

/// The seconds that a whole blackout takes. A fader's steps are smoothed by it too.
const FADE: f32 = 0.5;

pub struct Desk {
    pub tunables: Arc<Tunables>,
    /// The latest for each key.
    changes: BTreeMap<String, Change>,
    blackout: f32,
    wanted_blackout: f32,
}

impl Desk {
    pub fn new(tunables: Arc<Tunables>) -> Self {
        Self { tunables, changes: BTreeMap::new(), blackout: 0.0, wanted_blackout: 0.0 }
    }

    pub fn step(&mut self, inputs: &[Input]) {
        for input in inputs {
            match input {
                Input::Set(change) => self.make(change.clone()),
                Input::Blackout(amount) => self.wanted_blackout = amount.clamp(0.0, 1.0),
                _ => {}
            }
        }
        let most = TICK / FADE;
        self.blackout = self.wanted_blackout.clamp(self.blackout - most, self.blackout + most);
    }

    /// Makes the same changes to tunables that have been read afresh.
    pub fn start_from(&mut self, tunables: Arc<Tunables>) {
        self.tunables = tunables;
        std::mem::take(&mut self.changes).into_values().for_each(|change| self.make(change));
    }

    fn make(&mut self, change: Change) {
        // Only an edit of the data can have made it wrong since it was checked.
        if Arc::make_mut(&mut self.tunables).set(change.key(), change.value()).is_ok() {
            self.changes.insert(change.key().into(), change);
        }
    }

    /// The brightness spares the type, and a blackout does not.
    pub fn fade(&self, list: &mut DrawList) {
        list.overlay.dim(1.0 - self.tunables.get("stage.brightness"));
        if self.blackout > 0.0 {
            list.overlay.curtain(self.blackout);
        }
    }
}
