//! Each world's and each place's grade, from the `grade.json` in its folder.

use std::collections::BTreeMap;

use super::SetContext;
use crate::assets::{self, Cached};
use crate::draw::Grade;
use crate::storyboard::SceneName::Build;

pub fn named(name: &str) -> Grade {
    static GRADES: Cached<BTreeMap<&str, Grade>> = Cached::new("data/", || {
        let owner = |path: &'static str| path.strip_suffix("/grade.json")?.rsplit('/').next();
        let grade = |(path, _)| Some((owner(path)?, assets::json(path)));
        assets::folder("data/").filter_map(grade).collect()
    });
    GRADES[name]
}

/// The world's grade gives way to the place's as the building site is unveiled.
pub fn of(set: &SetContext) -> Grade {
    let (choices, unveiled) =
        (set.storyboard.choices, set.between((Build, "hush"), (Build, "first-throw")));
    named(choices.world).mix(&named(choices.place), unveiled)
}
