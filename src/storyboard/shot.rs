//! A shot as `data/shots/` describes it. It never names a position, so it suits any seed.

use std::collections::BTreeMap;

use glam::{FloatExt, Vec2};
use serde::Deserialize;

use super::scene_name::SceneName;
use crate::assets;

const SHARED: &str = "data/shots/";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    #[serde(skip)]
    pub name: String,
    /// The file that it is from, which may be a world's own.
    #[serde(skip)]
    source: String,
    pub subject: String,
    pub rig: Rig,
    /// The share of the picture's height that the subject spans.
    pub fills: Move<f32>,
    pub height: Move<Height>,
    /// As on a full-frame camera.
    pub lens_mm: Move<f32>,
    #[serde(default)]
    pub from: Aspect,
    #[serde(default)]
    pub place: Place,
    #[serde(default)]
    pub light: Light,
    /// How far the horizon is tipped, in degrees.
    #[serde(default)]
    pub roll: f32,
    /// How soft the distance is, from 0 to about 2.
    #[serde(default)]
    pub blur: f32,
    #[serde(default)]
    pub ease: Ease,
}

/// One value for the whole shot, or one for its start and one for its end.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "write one known value, or two in brackets for a start and an end")]
pub enum Move<T> {
    Steady(T),
    Between(T, T),
}

impl<T: Copy + Into<f32>> Move<T> {
    pub fn at(self, progress: f32) -> f32 {
        match self {
            Self::Steady(value) => value.into(),
            Self::Between(start, end) => start.into().lerp(end.into(), progress),
        }
    }
}

/// How the camera is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rig {
    /// Round the subject.
    Arc,
    /// Straight towards it or away from it.
    Dolly,
    /// Up or down, with a little swing.
    Crane,
    /// Sideways without turning, so that the subject crosses the picture.
    Truck,
    /// It stands still, and pans and zooms.
    Tripod,
    /// Past the subject in a straight line, turning to keep it in view.
    FlyBy,
    /// Along with a subject that moves, turning and climbing as it does.
    Follow,
    /// Rolling about the line of sight.
    Corkscrew,
}

/// As degrees above the subject. A camera that would be underground stays on the ground.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[repr(i8)]
pub enum Height {
    Beneath = -48,
    Ground = -24,
    Low = -9,
    Level = 2,
    Eye = 9,
    Raised = 17,
    High = 30,
    Steep = 52,
    Plumb = 84,
}

impl From<Height> for f32 {
    fn from(height: Height) -> f32 {
        f32::from(height as i8).to_radians()
    }
}

/// Which side of the subject is seen.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aspect {
    #[default]
    Any,
    Front,
    Quarter,
    Side,
    Behind,
}

/// Where in the picture the subject is. A third is on either side unless it says which.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    #[default]
    Centre,
    Low,
    High,
    Third,
    LowThird,
    HighThird,
    RightThird,
}

impl Place {
    /// From -1 to 1 across the picture and up it. `side` is -1 or 1.
    pub fn in_picture(self, side: f32) -> Vec2 {
        match self {
            Self::Centre => Vec2::ZERO,
            Self::Low => Vec2::new(0.0, -0.36),
            Self::High => Vec2::new(0.0, 0.22),
            Self::Third => Vec2::new(0.36 * side, 0.0),
            Self::LowThird => Vec2::new(0.36 * side, -0.3),
            Self::HighThird => Vec2::new(0.36 * side, 0.22),
            Self::RightThird => Vec2::new(0.36, -0.06),
        }
    }
}

/// Where the main light is, as the camera sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Light {
    Behind,
    /// In the picture, across from the subject.
    Across,
    /// Out of the picture.
    #[default]
    Aside,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ease {
    /// It is moving at both cuts. A short shot makes only part of the move.
    #[default]
    Glide,
    /// It makes the whole move, gathering speed.
    In,
    /// It makes the whole move, and settles.
    Out,
}

impl Shot {
    /// Every shot that a scene can be cut from in a world. The world's own file adds shots and
    /// replaces them by name, and strikes one out with `null`.
    pub fn repertoire(world: &str, scene: SceneName) -> Vec<Self> {
        let name = scene.as_str();
        let own = format!("data/worlds/{world}/shots/{name}.json");
        let files = [Some(format!("{SHARED}{name}.json")), assets::exists(&own).then_some(own)];
        let read = |source: String| {
            let named: BTreeMap<String, Option<Self>> = assets::json(&source);
            named.into_iter().map(move |(name, shot)| {
                (name.clone(), shot.map(|shot| Self { name, source: source.clone(), ..shot }))
            })
        };
        let named: BTreeMap<_, _> = files.into_iter().flatten().flat_map(read).collect();
        let shots: Vec<Self> = named.into_values().flatten().collect();
        for shot in &shots {
            let within = |value: Move<f32>, least: f32, most: f32| {
                [0.0, 1.0].iter().all(|&end| (least..=most).contains(&value.at(end)))
            };
            if !(within(shot.fills, 0.05, 8.0) && within(shot.lens_mm, 8.0, 400.0)) {
                shot.reject("must fill from 0.05 to 8, with a lens of 8 to 400 mm".into());
            }
        }
        shots
    }

    pub fn reject(&self, cause: String) -> ! {
        let name = &self.name;
        assets::reject(&self.source, &format!("{name:?}:"), format!("{name} {cause}"))
    }

    /// Whether every world has it.
    pub fn is_shared(&self) -> bool {
        self.source.starts_with(SHARED)
    }

    /// 0 for a wide shot, 1 for a medium one and 2 for a close one.
    pub fn scale(&self) -> usize {
        [0.6, 0.9].iter().filter(|&&least| self.fills.at(0.5) >= least).count()
    }
}
