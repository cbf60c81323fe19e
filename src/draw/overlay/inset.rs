//! Type for somebody who sits at the screen: smaller than the film's, and there to be clicked.

use glam::Vec2;

use super::Overlay;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

/// An overlay that will be shrunk against the top or the foot of another.
pub struct Inset {
    pub overlay: Overlay,
    scale: f32,
    corner: Vec2,
}

impl Inset {
    pub fn at_top(aspect: f32, pointer: Option<Vec2>) -> Self {
        Self::new(aspect, pointer, 0.0)
    }

    pub fn at_foot(aspect: f32, pointer: Option<Vec2>) -> Self {
        Self::new(aspect, pointer, 1.0)
    }

    fn new(aspect: f32, pointer: Option<Vec2>, lowness: f32) -> Self {
        let scale = (0.38 + 0.28 * aspect).min(0.8).min(aspect);
        let corner = Vec2::Y * (1.0 - scale) * lowness;
        let pointer = pointer.map(|pointer| (pointer - corner) / scale);
        Self { overlay: Overlay { pointer, ..Overlay::new(aspect / scale) }, scale, corner }
    }

    /// How far up the picture it reaches.
    pub fn height_from_foot(&self) -> f32 {
        let top = self.overlay.boxes.iter().fold(1.0, |top, (min, _)| min.y.min(top));
        (1.0 - top) * self.scale
    }

    pub fn lay_on(self, under: &mut Overlay, opacity: f32) {
        if under.is_clean {
            return;
        }
        let Self { overlay, scale, corner } = self;
        let place = |point: Vec2| corner + point * scale;
        under.quads.extend(overlay.quads.into_iter().map(|mut quad| {
            (quad.min, quad.max) = (place(quad.min), place(quad.max));
            if quad.shape.x < 0.0 {
                quad.shape.y *= scale;
                quad.shape.z *= scale;
            }
            quad.colour.w *= opacity;
            quad
        }));
        under.boxes.extend(overlay.boxes.into_iter().map(|(min, max)| (place(min), place(max))));
        under.texts.extend(overlay.texts);
        let moved = |Area { min, max }| Area { min: place(min), max: place(max) };
        under.buttons.extend(overlay.buttons.into_iter().map(|(area, label)| (moved(area), label)));
    }
}

impl Overlay {
    /// Has the columns that follow keep out of a strip along the foot of the picture.
    pub fn keep_foot_clear(&mut self, height: f32) {
        if height > 0.0 {
            self.boxes.push((Vec2::new(0.0, 1.0 - height), Vec2::new(self.aspect, 1.0)));
        }
    }

    /// Says whether the pointer is on it.
    pub fn button(&mut self, area: Area, label: impl Into<String>) -> bool {
        self.buttons.push((area, label.into()));
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }
}
