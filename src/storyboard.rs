//! One seed's film as a value: where it plays, how long each part lasts, and how it is cut.
//!
//! It is made once from `data/storyboard.json` and never changed. The scenes, the composer and the
//! director all take their times from it.

mod abridging;
mod captions;
mod choices;
mod edit;
mod outline;
mod retelling;
mod scene_name;
mod shot;
mod timing;

use std::ops::RangeInclusive;

use serde::Deserialize;

pub use abridging::Abridgement;
pub use captions::{Caption, choose_line, lines};
pub use choices::{Choices, FINALES, FIRST_WORLD, PLACES, WORLDS, Wishes};
pub use edit::Cut;
pub use scene_name::SceneName;
pub use shot::{Aspect, Ease, Light, Rig, Shot};

use self::outline::SceneOutline;
use crate::assets;
use crate::palette::Palette;
use crate::seed::Seed;
use crate::time::{Span, Tempo, ticks};

/// The slots, in seconds, into which the whole story can be fitted.
pub const SLOTS: RangeInclusive<f32> = 160.0..=320.0;
/// A slot keeps this many seconds in hand for the big screen's black, so that a film is the same
/// in its rehearsal and in the hall.
const KEPT_FOR_BLACK: f32 = 2.0;

#[derive(Debug)]
pub struct Storyboard {
    pub seed: Seed,
    pub choices: Choices,
    pub palette: Palette,
    /// A file of `music/styles/`, without its extension.
    pub band: String,
    pub tempo: Tempo,
    scenes: Vec<ScenePlan>,
}

#[derive(Debug)]
pub struct ScenePlan {
    pub name: SceneName,
    /// In ticks from the start of the film. All other times count from the start of the scene.
    pub start: u64,
    pub length: u64,
    /// Which of its ways to open the scene takes, if it has several.
    pub opening: String,
    /// Its first shot grows out of the scene before, with no cut.
    pub flows_in: bool,
    /// Each starts at its mark, on a bar line, and lasts until the next.
    pub beats: Vec<(String, Span)>,
    pub cuts: Vec<Cut>,
    pub captions: Vec<Caption>,
    /// What a hurried film shows of it, if its script cannot be run faster.
    pub abridgement: Option<Abridgement>,
}

impl Storyboard {
    /// With no `slot`, the film has the length that its scenes usually add up to.
    pub fn new(seed: Seed, wishes: &Wishes, slot: Option<f32>) -> Self {
        let choices = Choices::of(seed, wishes);
        let mut outline = outline::read();
        retelling::apply(&format!("data/worlds/{}/story.json", choices.world), &mut outline);
        retelling::apply(&format!("data/finales/{}.json", choices.finale), &mut outline);
        let (band, tempo) = choose_band(seed, choices.world);
        let usual: f32 = outline.iter().map(|scene| scene.seconds).sum();
        let bars = ticks(slot.map_or(usual, |slot| slot - KEPT_FOR_BLACK)) / tempo.bar_ticks();
        let scene_bars = timing::share_film(seed, &outline, bars, tempo, wishes.has_usual_timing());

        let mut start = 0;
        let plan = |(scene, bars): (&SceneOutline, u64)| {
            let plan = ScenePlan::new(seed, choices.world, scene, start, bars, tempo);
            start += plan.length;
            plan
        };
        let mut scenes: Vec<ScenePlan> = outline.iter().zip(scene_bars).map(plan).collect();
        let beats = scenes.iter().zip(&outline).map(|(plan, scene)| (&plan.beats[..], scene));
        let captions = captions::write(seed, choices, beats.collect());
        scenes.iter_mut().zip(captions).for_each(|(plan, captions)| plan.captions = captions);

        let palette = Palette::of_world(choices.world).swap_remove(choices.palette);
        Self { seed, choices, palette, band, tempo, scenes }
    }

    /// A seed's film in the first world.
    #[cfg(test)]
    pub fn of(seed: u64) -> std::sync::Arc<Self> {
        Self::in_world(seed, FIRST_WORLD)
    }

    #[cfg(test)]
    pub fn in_world(seed: u64, world: &'static str) -> std::sync::Arc<Self> {
        Self::new(Seed(seed), &Wishes::default().or_in(world), None).into()
    }

    pub fn scenes(&self) -> &[ScenePlan] {
        &self.scenes
    }

    pub fn scene(&self, name: SceneName) -> &ScenePlan {
        &self.scenes[name as usize]
    }

    /// In ticks.
    pub fn length(&self) -> u64 {
        self.scenes.iter().map(|scene| scene.length).sum()
    }

    /// The tick of the film on which a mark falls.
    pub fn mark(&self, scene: SceneName, mark: &str) -> u64 {
        let plan = self.scene(scene);
        plan.start + ticks(plan.beat(mark).start)
    }
}

impl ScenePlan {
    fn new(
        seed: Seed,
        world: &str,
        outline: &SceneOutline,
        start: u64,
        bars: u64,
        tempo: Tempo,
    ) -> Self {
        let seed = seed.child("storyboard").child(outline.scene.as_str());
        let spans = timing::share_scene(seed, outline, bars, tempo);
        let openings = &outline.openings;
        let opening = openings.get(seed.stream("opening").below(openings.len().max(1)));
        let cuts = edit::cut(seed, world, outline, &spans, tempo);
        Self {
            name: outline.scene,
            start,
            length: bars * tempo.bar_ticks(),
            opening: opening.cloned().unwrap_or_default(),
            flows_in: outline.flows_in,
            abridgement: Abridgement::of(outline, &spans, &cuts),
            cuts,
            beats: outline.beats.iter().map(|beat| beat.mark.clone()).zip(spans).collect(),
            captions: Vec::new(),
        }
    }

    /// From a mark to the next one.
    pub fn beat(&self, mark: &str) -> Span {
        let found = self.beats.iter().find(|(name, _)| name == mark);
        found.map_or_else(|| self.reject(format!("needs the mark {mark:?}")), |(_, span)| *span)
    }

    pub fn whole(&self) -> Span {
        Span::of_ticks(0, self.length)
    }

    /// Gives up on an outline that lacks what the scene's code goes by.
    pub fn reject(&self, cause: String) -> ! {
        outline::reject(self.name, cause)
    }
}

/// The name and the path of each style that the band may play.
pub fn bands() -> impl Iterator<Item = (&'static str, &'static str)> {
    let name =
        |path: &'static str| path.rsplit('/').next().unwrap_or(path).trim_end_matches(".json");
    assets::folder("music/styles/").map(move |(path, _)| (name(path), path))
}

/// The band sets the tempo, and with it the length of a bar.
fn choose_band(seed: Seed, world: &str) -> (String, Tempo) {
    #[derive(Deserialize)]
    struct Style {
        tempo: Tempo,
    }
    let folder = format!("music/styles/{world}/");
    let styles: Vec<_> = bands().filter(|(_, path)| path.starts_with(&folder)).collect();
    if styles.is_empty() {
        assets::Fault::missing(&folder).raise();
    }
    let (name, path) = *seed.stream("band").pick(&styles);
    (name.into(), assets::json::<Style>(path).tempo)
}

#[cfg(test)]
mod tests;
