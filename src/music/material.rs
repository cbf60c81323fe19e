//! What the composer works from: the files of `music/`. `docs/music.md` explains them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::patch::Patch;
use super::pattern::Pattern;
use super::score::{Band, Musician, Part, Room};
use super::theory::{Mode, Progression};
use crate::assets::{self, Cached, Fault};
use crate::seed::Stream;
use crate::storyboard::bands;
use crate::time::Tempo;

pub static PATCHES: Cached<BTreeMap<String, Patch>> =
    Cached::new("music/", || files::<BTreeMap<_, _>>("music/patches/").flatten().collect());
pub static STYLES: Cached<BTreeMap<String, Style>> = Cached::new("music/", || {
    bands().map(|(name, path)| (name.into(), assets::json(path))).collect()
});
/// Who plays unless a style says otherwise.
pub static BANDS: Cached<ByWorld<Ensemble>> = Cached::new("music/", || ByWorld::read("band.json"));
pub static TUNES: Cached<ByWorld<Tunes>> = Cached::new("music/", || ByWorld::read("tunes.json"));
pub static FILLS: Cached<ByWorld<Vec<Kit>>> = Cached::new("music/", || ByWorld::read("fills.json"));
pub static PROGRESSIONS: Cached<ByWorld<BTreeMap<Mode, Progressions>>> =
    Cached::new("music/", || ByWorld::read("progressions.json"));

/// One file from each folder of `music/worlds/`.
pub struct ByWorld<T> {
    file: &'static str,
    contents: BTreeMap<&'static str, T>,
}

impl<T: DeserializeOwned> ByWorld<T> {
    pub fn read(file: &'static str) -> Self {
        let paths = assets::folder("music/worlds/").map(|(path, _)| path);
        let wanted = paths.filter(|path| path.rsplit('/').next() == Some(file));
        Self { file, contents: wanted.map(|path| (path, assets::json(path))).collect() }
    }

    pub fn path(&self, world: &str) -> String {
        format!("music/worlds/{world}/{}", self.file)
    }

    pub fn of(&self, world: &str) -> &T {
        let path = self.path(world);
        self.contents.get(path.as_str()).unwrap_or_else(|| Fault::missing(&path).raise())
    }
}

fn files<T: DeserializeOwned>(folder: &str) -> impl Iterator<Item = T> {
    assets::folder(folder).map(|(path, _)| assets::json(path))
}

/// A patch, by its name.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Instrument(pub &'static Patch);

impl TryFrom<String> for Instrument {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        PATCHES.get(&name).map(Self).ok_or(format!("music/patches/ has no {name:?}"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chair {
    /// The seed picks one.
    patches: Vec<Instrument>,
    level: f32,
    #[serde(default)]
    pan: f32,
    #[serde(default)]
    roll: f32,
    #[serde(default)]
    octave: i8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ensemble {
    #[serde(default)]
    pub room: Room,
    pub chairs: Chairs,
}

pub type Chairs = BTreeMap<Part, Chair>;
pub type Kit = BTreeMap<Part, Pattern>;

/// Picks an instrument for each chair. Of two chairs for one part, the later counts.
pub fn hire<'a>(chairs: impl Iterator<Item = (&'a Part, &'a Chair)>, luck: &mut Stream) -> Band {
    let seat = |(&part, chair): (&Part, &Chair)| {
        let Chair { level, pan, roll, octave, .. } = *chair;
        (part, Musician { patch: luck.pick(&chair.patches).0, level, pan, roll, octave })
    };
    chairs.map(seat).collect()
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    #[serde(rename = "about")]
    _about: String,
    /// The storyboard reads this.
    #[serde(rename = "tempo")]
    _tempo: Tempo,
    /// How late every second sixteenth is, as a share of one.
    pub swing: f32,
    pub modes: Vec<Mode>,
    pub band: Chairs,
    /// Digits climb the chord's tones.
    pub arps: Vec<Pattern>,
    pub comps: Vec<Pattern>,
    pub grooves: BTreeMap<Feel, Groove>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feel {
    #[default]
    Verse,
    Full,
    Half,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Groove {
    /// `1`, `3`, `5` and `8` are the root, third, fifth and octave; `>` leads to the next root.
    pub bass: Vec<Pattern>,
    pub drums: Kit,
}

/// Figures of two bars, whose digits are steps of the scale.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tunes {
    /// They keep to five notes of the scale wherever the chords let them.
    #[serde(default)]
    pub pentatonic: bool,
    pub motifs: Vec<Motif>,
    pub closes: Vec<Pattern>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motif {
    pub call: Pattern,
    /// Starts as the call does, and ends on a question.
    pub reply: Pattern,
}

/// One chord a bar. All but the climb are eight bars long.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progressions {
    pub themes: Vec<Progression>,
    pub verses: Vec<Progression>,
    pub bridges: Vec<Progression>,
    /// Rises to a chord that wants to go home. Its last bars lead into the next section.
    pub climb: Progression,
}
