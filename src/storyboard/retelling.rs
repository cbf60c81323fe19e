//! How a world or a finale tells the shared story its own way.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::outline::{BeatOutline, SceneOutline};
use crate::assets;

/// Whatever is left out stays as `data/storyboard.json` has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneChanges {
    openings: Option<Vec<String>>,
    flows_in: Option<bool>,
    #[serde(default)]
    beats: BTreeMap<String, BeatChanges>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BeatChanges {
    share: Option<f32>,
    on: Option<Vec<String>>,
    cut_every: Option<[f32; 2]>,
    punch: Option<f32>,
    /// Of its caption.
    label: Option<String>,
}

pub fn apply(path: &str, outline: &mut [SceneOutline]) {
    let unknown = |name: &str| -> ! {
        assets::reject(path, &format!("{name:?}"), format!("the story has no {name:?}"))
    };
    for (name, changes) in assets::json::<BTreeMap<String, SceneChanges>>(path) {
        let scene = outline.iter_mut().find(|scene| scene.scene.as_str() == name);
        let scene = scene.unwrap_or_else(|| unknown(&name));
        replace(&mut scene.openings, changes.openings);
        replace(&mut scene.flows_in, changes.flows_in);
        for (mark, changes) in changes.beats {
            let beat = scene.beats.iter_mut().find(|beat| beat.mark == mark);
            changes.apply(beat.unwrap_or_else(|| unknown(&mark)));
        }
        if let Some(flaw) = scene.flaw() {
            assets::reject(path, &format!("{name:?}"), format!("{name} {flaw}"));
        }
    }
}

impl BeatChanges {
    fn apply(self, beat: &mut BeatOutline) {
        replace(&mut beat.share, self.share);
        replace(&mut beat.on, self.on);
        replace(&mut beat.cut_every, self.cut_every.map(Some));
        replace(&mut beat.punch, self.punch);
        if let Some(say) = &mut beat.say {
            replace(&mut say.label, self.label);
        }
    }
}

fn replace<T>(usual: &mut T, own: Option<T>) {
    if let Some(own) = own {
        *usual = own;
    }
}
