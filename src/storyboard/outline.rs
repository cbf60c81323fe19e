//! What `data/storyboard.json` says: the story that all seeds share, with room for each to differ.

use serde::Deserialize;

use super::scene_name::SceneName;
use crate::assets;

const PATH: &str = "data/storyboard.json";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneOutline {
    pub scene: SceneName,
    /// Its usual length, and between which multiples of that a seed may ask for.
    pub seconds: f32,
    pub varies: [f32; 2],
    #[serde(default)]
    pub openings: Vec<String>,
    #[serde(default)]
    pub flows_in: bool,
    pub beats: Vec<BeatOutline>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeatOutline {
    pub mark: String,
    /// Its weight when the scene's bars are shared out. With none, it keeps to its least.
    #[serde(default)]
    pub share: f32,
    /// In seconds. It always gets a bar.
    #[serde(default)]
    pub least: f32,
    /// The subjects of its shots, starting with what it is about. With none, the last shot holds.
    #[serde(default)]
    pub on: Vec<String>,
    /// Seconds between cuts as it starts and as it ends. With none, it is one shot.
    pub cut_every: Option<[f32; 2]>,
    /// How hard the lens answers the kick drum, from 0 to 1.
    #[serde(default)]
    pub punch: f32,
    pub say: Option<Say>,
    pub hurried: Option<Hurried>,
}

/// What a hurried film keeps of a beat, in a scene that is never sped up.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurried {
    /// The lower it is, the sooner it is kept.
    pub rank: u8,
    /// From when until when, in seconds after the mark.
    pub keep: [f32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Say {
    /// A file of `data/text/`, without its extension.
    pub topic: String,
    #[serde(default)]
    pub label: String,
    /// It is said in every film. The others take turns.
    #[serde(default)]
    pub always: bool,
    /// The mark by which it must be gone.
    pub until: Option<String>,
    #[serde(default)]
    pub centred: bool,
}

pub fn read() -> Vec<SceneOutline> {
    let outline: Vec<SceneOutline> = assets::json(PATH);
    if !outline.iter().map(|scene| &scene.scene).eq(SceneName::ALL) {
        let names: Vec<_> = SceneName::ALL.iter().map(|scene| scene.as_str()).collect();
        assets::reject(PATH, "[", format!("the scenes must be {}", names.join(", ")));
    }
    for scene in &outline {
        if let Some(flaw) = scene.flaw() {
            reject(scene.scene, flaw.into());
        }
    }
    outline
}

pub fn reject(scene: SceneName, cause: String) -> ! {
    let name = scene.as_str();
    assets::reject(PATH, &format!("\"scene\": \"{name}\""), format!("{name} {cause}"))
}

impl SceneOutline {
    pub fn flaw(&self) -> Option<&'static str> {
        let lengths = self.varies.map(|multiple| multiple * self.seconds);
        let is_a_time = |seconds: &f32| (0.1..=600.0).contains(seconds);
        let has_room = self.beats.iter().any(|beat| beat.share > 0.0);
        let mut paces = self.beats.iter().flat_map(|beat| beat.cut_every.iter().flatten());
        let cause = if !(is_a_time(&self.seconds) && lengths.iter().all(is_a_time)) {
            "must last from 0.1 to 600 seconds, however it varies"
        } else if !has_room || self.beats[0].on.is_empty() {
            "needs a beat with a share, and subjects for its first beat"
        } else if !paces.all(is_a_time) {
            "must cut every 0.1 to 600 seconds"
        } else {
            return None;
        };
        Some(cause)
    }
}
