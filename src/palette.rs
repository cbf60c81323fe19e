//! The colours of one film.

use serde::Deserialize;

use crate::assets;
use crate::colour::Colour;
use crate::seed::Seed;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub name: String,
    /// The tinted black of the dark scenes.
    pub dark: Colour,
    /// Their air, cooler than the hues.
    pub mist: Colour,
    /// Another air, far from the first in hue, so that neighbouring scenes differ.
    pub chill: Colour,
    /// Related hues: the main one, a light one and a deep one.
    pub hues: [Colour; 3],
    /// Kept for whatever matters now.
    pub accent: Colour,
    /// The tinted white of type and plaster.
    pub pale: Colour,
}

impl Palette {
    pub fn of_world(world: &str) -> Vec<Self> {
        assets::json(&format!("data/worlds/{world}/palettes.json"))
    }

    /// Which of a world's a seed picks.
    pub fn index_for(seed: Seed, world: &str) -> usize {
        seed.stream("palette").below(Self::of_world(world).len())
    }

    /// The accent, pale enough for small type.
    pub fn label(&self) -> Colour {
        self.accent.mix(self.pale, 0.2)
    }

    /// Whichever of its bright colours is most like a sunrise.
    pub fn warmest(&self) -> Colour {
        let warmth = |colour: &Colour| (colour.0.x - colour.0.z) / colour.0.max_element();
        let colours = [self.hues[0], self.hues[1], self.accent].into_iter();
        colours.max_by(|a, b| warmth(a).total_cmp(&warmth(b))).unwrap_or(self.accent)
    }

    /// From the deep hue at 0, through the main one, to the light one at 1.
    pub fn shade(&self, t: f32) -> Colour {
        let [main, light, deep] = self.hues;
        let t = 2.0 * t.clamp(0.0, 1.0);
        if t < 1.0 { deep.mix(main, t) } else { main.mix(light, t - 1.0) }
    }
}
