//! Each world's and each place's grade, from `data/grades.json`.

use std::collections::BTreeMap;

use super::SetContext;
use crate::assets::{self, Cached};
use crate::draw::Grade;
use crate::storyboard::SceneName::Build;

const PATH: &str = "data/grades.json";

pub fn named(name: &str) -> Grade {
    static GRADES: Cached<BTreeMap<String, Grade>> = Cached::new(PATH, || assets::json(PATH));
    *GRADES.get(name).unwrap_or_else(|| assets::reject(PATH, "", format!("{name} has no grade")))
}

/// The world's grade gives way to the place's as the building site is unveiled.
pub fn of(set: &SetContext) -> Grade {
    let (choices, unveiled) =
        (set.storyboard.choices, set.between((Build, "hush"), (Build, "first-throw")));
    named(choices.world).mix(&named(choices.place), unveiled)
}
