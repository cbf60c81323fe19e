//! Notes for a synth that shares no memory with its conductor, as in a browser. Both run the same
//! program, so a patch travels as its place among the patches.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::material::PATCHES;
use super::score::Note;
use crate::assets::Cached;

/// So that the first note need not wait for it.
#[cfg(target_family = "wasm")]
pub fn read_patches() {
    Cached::force(&PATCHES);
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { start, length, patch, pitch, level, tone, pan, slide } = *self;
        let place = PATCHES.values().position(|known| std::ptr::eq(known, patch));
        (start, length, place.unwrap_or(usize::MAX), pitch, level, tone, pan, slide)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Note {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (start, length, place, pitch, level, tone, pan, slide) =
            Deserialize::deserialize(deserializer)?;
        let patch = Cached::force(&PATCHES).values().nth(place);
        let patch = patch.ok_or_else(|| D::Error::custom("there is no such patch"))?;
        Ok(Self { start, length, patch, pitch, level, tone, pan, slide })
    }
}
