//! Who dances in a world, as its `company.json` says: how many, where, which steps and which limbs.

use glam::Vec3;
use serde::Deserialize;

use super::plan::Plan;
use crate::assets;

const MOST_PARTS: usize = 8;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    /// A file of `data/figures/` and one of `data/dances/`, without their extensions.
    pub figure: String,
    pub dance: String,
    /// The first is the soloist's.
    pub parts: Vec<Part>,
    /// Files of `data/bodies/`, of which the seed picks one: what carries on from a hand, what
    /// rises from the contour, and what buds on that and breaks free.
    pub sleeves: Vec<String>,
    pub plumes: Vec<String>,
    pub swimmers: Vec<String>,
    /// Up to three for the soloist, and for everybody else.
    pub pairs_of_plumes: [usize; 2],
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub spot: Vec3,
    /// In degrees from facing the audience.
    #[serde(default)]
    pub turn: f32,
    /// How many beats it follows behind, as in a canon. The seed picks one.
    #[serde(default)]
    pub late: Vec<f64>,
    #[serde(default)]
    pub mirrored: bool,
}

impl Company {
    pub fn of_world(world: &str) -> Self {
        let path = format!("data/worlds/{world}/company.json");
        let company: Self = assets::json(&path);
        let kinds = [&company.sleeves, &company.plumes, &company.swimmers];
        if let Some(name) = kinds.into_iter().flatten().find(|name| Plan::named(name).is_none()) {
            assets::reject(&path, &format!("{name:?}"), format!("no body is called {name:?}"));
        }
        if !(1..=MOST_PARTS).contains(&company.parts.len())
            || kinds.iter().any(|names| names.is_empty())
            || company.pairs_of_plumes.iter().any(|&pairs| pairs > 3)
        {
            let needs = "parts, a body of each kind, and three pairs of plumes at most";
            assets::reject(&path, "", format!("it needs 1 to {MOST_PARTS} {needs}"));
        }
        company
    }
}

pub fn plans(names: &[String]) -> Vec<&'static Plan> {
    names.iter().filter_map(|name| Plan::named(name)).collect()
}
