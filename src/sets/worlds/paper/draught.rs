//! A draught from the window. It peels the chosen off the sheet from left to right, and carries them
//! up and over like a breaking wave.

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::tools::PROP;
use crate::curve::smooth;
use crate::draw::{DrawList, Instance};
use crate::palette::Palette;
use crate::seed::{Seed, Stream};
use crate::sets::beam::SQUARE;
use crate::site::city::CITY_REACH;

/// It reaches the sheet this many seconds before the mark `ascent`, and takes this long to cross.
pub const HEAD_START: f32 = 2.4;
const CROSSING: f32 = 2.8;
/// Seconds from leaving the sheet to being part of the wave.
const JOINING: f32 = 2.2;
/// The middle of the wave's curl.
pub const CURL: Vec3 = Vec3::new(4.0, 15.0, 0.0);
/// In radians a second.
const ROLLING: f32 = 0.85;

/// Something that the draught takes.
#[derive(Clone, Copy)]
pub struct Blown {
    home: Vec3,
    leaves: f32,
    /// How far from the middle of the curl it rides, and how far round that it joins.
    radius: f32,
    phase: f32,
    tumble: Vec3,
}

impl Blown {
    /// `mark` is the time of the mark `ascent`.
    pub fn new(home: Vec3, mark: f32, luck: &mut Stream) -> Self {
        let across = home.x / CITY_REACH;
        Self {
            home,
            leaves: mark - HEAD_START + CROSSING * (0.5 - 0.5 * across) + luck.spread(0.2),
            radius: luck.range(8.0, 13.0),
            phase: 1.3 * across - 0.3,
            tumble: luck.direction() * 0.9,
        }
    }

    /// From 0 on the sheet to 1 in the wave.
    pub fn joined(self, now: f32) -> f32 {
        smooth(now - self.leaves, 0.0, JOINING)
    }

    pub fn position(self, now: f32) -> Vec3 {
        let turn = Quat::from_rotation_z(self.phase + ROLLING * (now - self.leaves).max(0.0));
        let riding = CURL + turn * Vec3::NEG_Y * self.radius + Vec3::Z * 0.8 * self.home.z;
        self.home.lerp(riding, self.joined(now))
    }

    /// Moves it from its home, and shrinks it to `size`.
    pub fn moved(self, size: f32, now: f32) -> Affine3A {
        let (age, joined) = (now - self.leaves, self.joined(now));
        let flutter = Quat::from_rotation_z(0.25 * libm::sinf(5.0 * age) * joined);
        let turn = flutter * Quat::from_scaled_axis(self.tumble * age * joined);
        let size = Vec3::splat(1.0.lerp(size, joined));
        Affine3A::from_scale_rotation_translation(size, turn, self.position(now))
            * Affine3A::from_translation(-self.home)
    }
}

/// Offcuts that fly with them.
pub fn draw_offcuts(palette: &Palette, mark: f32, now: f32, list: &mut DrawList) {
    let colours = [palette.pale, palette.pale, palette.accent, palette.hues[1], palette.hues[0]];
    let mut luck = Seed(0).stream("offcuts");
    let offcut = |index: usize| {
        let home = (luck.in_cube() * CITY_REACH).with_y(0.0);
        let blown = Blown::new(home, mark + luck.range(-1.0, 2.0), &mut luck);
        let blown = Blown { radius: luck.range(4.0, 15.0), tumble: 4.0 * blown.tumble, ..blown };
        let size =
            Vec3::new(luck.range(0.1, 0.45), 1.0, 0.14) * smooth(blown.joined(now), 0.0, 0.1);
        let place = Affine3A::from_translation(home) * Affine3A::from_scale(size);
        Instance::new(blown.moved(1.0, now) * place).tinted(colours[index % colours.len()])
    };
    let count = list.quality.pick(300, 900, 900);
    list.add(&SQUARE, PROP, (0..count).map(offcut));
}
