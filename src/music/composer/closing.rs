//! How the film closes in each place: `music/closing.json`, and the folders of `music/places/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ambience::Call;
use super::form::{Arrangement, CLOSING_PATH, Layer};
use crate::assets::{self, Cached};
use crate::music::material::{Chairs, Feel, Groove, Kit};
use crate::music::pattern::Pattern;
use crate::music::score::Room;
use crate::storyboard::PLACES;

pub static CLOSINGS: Cached<BTreeMap<&str, Closing>> =
    Cached::new("music/", || PLACES.map(|place| (place, Closing::read(place))).into());

pub struct Closing {
    pub band: LocalBand,
    /// Their marks, chords and endings are the same everywhere, so every band plays to the take.
    pub sections: Vec<Arrangement>,
    pub ambience: Vec<Call>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LocalBand {
    #[serde(rename = "about")]
    _about: String,
    pub room: Room,
    pub chairs: Chairs,
    pub arps: Vec<Pattern>,
    pub comps: Vec<Pattern>,
    pub grooves: BTreeMap<Feel, Groove>,
    pub fills: Vec<Kit>,
}

impl Closing {
    fn read(place: &str) -> Self {
        let [band_path, layers_path, ambience_path] =
            ["band", "layers", "ambience"].map(|file| format!("music/places/{place}/{file}.json"));
        let mut sections: Vec<Arrangement> = assets::json(CLOSING_PATH);
        for (name, layers) in assets::json::<BTreeMap<String, Vec<Layer>>>(&layers_path) {
            let index = index_of(&name, &sections, &layers_path);
            sections[index].layers = layers;
        }
        let band: LocalBand = assets::json(&band_path);
        if let Some(lack) = band.lack(&sections) {
            assets::reject(&band_path, "", format!("the band needs {lack}"));
        }
        let ambience: Vec<Call> = assets::json(&ambience_path);
        for call in &ambience {
            call.proofread(&ambience_path);
            for name in &call.opens {
                index_of(name, &sections, &ambience_path);
            }
        }
        Self { band, sections, ambience }
    }
}

/// `path` is the file that names the section.
fn index_of(name: &str, sections: &[Arrangement], path: &str) -> usize {
    sections.iter().position(|section| section.name == name).unwrap_or_else(|| {
        let quote = format!("{name:?}");
        assets::reject(path, &quote, format!("{CLOSING_PATH} has no section {quote}"))
    })
}

impl LocalBand {
    /// The first thing that it would miss in playing some sections.
    fn lack(&self, sections: &[Arrangement]) -> Option<String> {
        let mut feels = sections.iter().flat_map(Arrangement::feels);
        if let Some(feel) = feels.find(|feel| !self.grooves.contains_key(feel)) {
            return Some(format!("a {feel:?} groove").to_lowercase());
        }
        let has_no_bass = self.grooves.values().any(|groove| groove.bass.is_empty());
        if has_no_bass || self.arps.is_empty() || self.comps.is_empty() || self.fills.is_empty() {
            return Some("a pattern in each of its lists".into());
        }
        let kits = self.grooves.values().map(|groove| &groove.drums).chain(&self.fills);
        let layers = sections.iter().flat_map(|section| &section.layers);
        let mut parts = layers.flat_map(|layer| &layer.part).chain(kits.flat_map(Kit::keys));
        let absent = parts.find(|part| !self.chairs.contains_key(part));
        absent.map(|part| format!("a chair for the {part:?}").to_lowercase())
    }
}
