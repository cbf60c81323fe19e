//! Where a house is built, as `data/places/NAME/` describes it. `docs/places.md` has the keys.

mod hour;
mod layout;
mod recipe;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;

pub use hour::Hour;
pub use layout::{Motion, Planting, Spread};
pub use recipe::{Grown, Light, Thing};

use crate::assets::{self, Cached};
use crate::colour::Colour;
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;
use crate::rigid::Nature;
use crate::storyboard::PLACES;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    #[serde(skip)]
    pub name: &'static str,
    #[serde(default)]
    pub nature: Nature,
    /// The lot's own colour, for exports.
    pub ground: Colour,
    /// The colour of the writing on its placards.
    #[serde(default)]
    pub ink: Colour,
    /// A heavy landing dents it.
    #[serde(default)]
    pub is_lawn: bool,
    /// What an impact throws up.
    pub dust: Colour,
    /// What settles on things that lie still, and how much of them it covers, from 0 to 1.
    pub deposit: Option<(Colour, f32)>,
    pub hours: Vec<Hour>,
    pub hills: Hills,
    /// In the order in which they are drawn.
    pub surfaces: Vec<Surface>,
    #[serde(skip)]
    pub things: BTreeMap<String, Thing>,
    #[serde(skip)]
    pub layout: Vec<Planting>,
}

/// The land beyond the gardens. Each pair is for behind the building site, and across the road.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hills {
    /// The height of the first rise, and what the far ones add.
    pub near: Vec2,
    pub far: Vec2,
    /// How many metres farther out they start.
    #[serde(default)]
    pub setback: Vec2,
    /// The height from which they rise.
    #[serde(default)]
    pub floor: f32,
    /// From 0 for round hills to 1 for ridges.
    #[serde(default)]
    pub sharpness: f32,
    #[serde(default)]
    pub craters: usize,
}

/// A stock mesh, and the material that makes something of it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub mesh: Stock,
    pub material: String,
    #[serde(default)]
    pub translucent: bool,
    /// With none, it is there at every hour.
    #[serde(default)]
    pub hours: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stock {
    /// With its pavements.
    Road,
    /// The level ground on both sides of it.
    Lots,
    Hills,
    Grass,
    /// A disc round the camera at a height, with its vertices closest together in the middle.
    Sheet(f32),
    /// A ball round the camera, beyond all else.
    Dome,
    /// So many triangles at the best quality, which the material places.
    Specks(usize),
}

static ALL: Cached<Vec<Place>> = Cached::new("data/", || PLACES.map(Place::read).into());

impl Place {
    /// The first, if this release has none of that name.
    pub fn named(name: &str) -> &'static Self {
        let all = Cached::force(&ALL);
        all.iter().find(|place| place.name == name).unwrap_or(&all[0])
    }

    /// The one after it, round and round.
    pub fn next(&self) -> &'static Self {
        Self::named(PLACES.iter().skip_while(|&&name| name != self.name).nth(1).unwrap_or(&""))
    }

    fn read(name: &'static str) -> Self {
        let [own, things, layout] =
            ["place", "things", "layout"].map(|file| format!("data/places/{name}/{file}.json"));
        let place = Self {
            name,
            things: assets::json(&things),
            layout: assets::json(&layout),
            ..assets::json(&own)
        };
        if place.hours.is_empty() {
            assets::reject(&own, "hours", "it needs an hour");
        }
        let unknown = |path: &str, kind: &str, name: &str| -> ! {
            assets::reject(path, &format!("{name:?}"), format!("there is no {kind} {name:?}"))
        };
        let has_material = |path: &str, name: &str| {
            if !assets::exists(&format!("data/shaders/materials/{name}.glsl")) {
                unknown(path, "material", name);
            }
        };
        let has_hours = |path: &str, hours: &[String]| {
            if let Some(name) = hours.iter().find(|it| !place.hours.iter().any(|hour| hour.is(it)))
            {
                unknown(path, "hour", name);
            }
        };
        for surface in &place.surfaces {
            has_material(&own, &surface.material);
            has_hours(&own, &surface.hours);
        }
        for thing in place.things.values() {
            has_material(&things, &thing.material);
            if let Some(flaw) = thing.flaw(&place.things, 0) {
                assets::reject(&things, "", flaw);
            }
        }
        for planting in &place.layout {
            has_hours(&layout, &planting.hours);
            if let Some(name) = planting.things.iter().find(|it| !place.things.contains_key(*it)) {
                unknown(&layout, "thing", name);
            }
            if planting.things.is_empty() {
                assets::reject(&layout, "[]", "a planting needs a thing");
            }
        }
        place
    }

    /// One of its things as a single mesh, if it has one of that name.
    pub fn mesh(&self, name: &str, detail: Detail) -> Option<Mesh> {
        self.things.get(name).map(|thing| thing.mesh(&self.things, detail))
    }
}
