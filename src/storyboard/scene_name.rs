//! The scenes' names, in the order of the story.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SceneName {
    Title,
    Neurons,
    Walls,
    Fill,
    Select,
    Limbs,
    Analyse,
    Build,
    Street,
}

impl SceneName {
    pub const ALL: &[Self] = &[
        Self::Title,
        Self::Neurons,
        Self::Walls,
        Self::Fill,
        Self::Select,
        Self::Limbs,
        Self::Analyse,
        Self::Build,
        Self::Street,
    ];

    /// Whether it plays in the world, and not in the place.
    pub fn is_imagined(self) -> bool {
        (self as usize) < Self::Build as usize
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Neurons => "neurons",
            Self::Walls => "walls",
            Self::Fill => "fill",
            Self::Select => "select",
            Self::Limbs => "limbs",
            Self::Analyse => "analyse",
            Self::Build => "build",
            Self::Street => "street",
        }
    }
}
