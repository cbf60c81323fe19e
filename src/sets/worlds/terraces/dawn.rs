//! The light and the air out of doors. The sun is the dial: it climbs as the architect thinks.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec3};

use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{Air, Camera, DrawList, Instance, Material, Sphere, parameters};
use crate::mesh::Mesh;
use crate::neurons::ball;
use crate::palette::Palette;
use crate::sets::SetContext;

/// No billow rises further above the level of the cloud, in the land's metres.
pub const BILLOW: f32 = 2.2;
/// In radians: where the sun is seen as the film starts and as the thinking ends, and the height
/// from which it lights the land.
const DISC_HEIGHTS: [f32; 2] = [0.055, 0.125];
const LIGHT_HEIGHT: f32 = 0.24;
const SKY_RADIUS: f32 = 3000.0;

static SKY: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(ball(8)));

parameters! {
    struct Outdoors for "parts/terraces_dawn" {
        land_origin: Vec3,
        land_scale: f32,
        cloud_level: f32,
        sun_disc: Vec3,
        whiteout: f32,
        storm: f32,
        forest: Colour,
        crop: Colour,
        blossom: Colour,
    }
}

#[derive(Clone, Copy)]
pub struct Dawn {
    /// The point of the land that lies at the scene's origin, and the land's metres in one of the
    /// scene's.
    pub origin: Vec3,
    pub scale: f32,
    pub cloud_level: f32,
    /// Each from 0 to 1: how deep the camera is in cloud, and how black the weather is.
    pub whiteout: f32,
    pub storm: f32,
}

impl Dawn {
    pub const CLEAR: Self =
        Self { origin: Vec3::ZERO, scale: 1.0, cloud_level: 0.0, whiteout: 0.0, storm: 0.0 };

    /// From the land's own metres to the scene's.
    pub fn land(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::splat(self.scale.recip()))
            * Affine3A::from_translation(-self.origin)
    }

    /// Lights all that has been drawn, and puts the sky behind it.
    pub fn break_over(&self, set: &SetContext, list: &mut DrawList) {
        // Hills that are out of focus look like a model of hills.
        list.camera.aperture *= smooth(list.camera.subject.radius, 3.0, 0.0).min(0.3);
        let (camera, [crop, _, forest]) = (list.camera, set.palette().hues);
        let (distance, bearing) = (camera.eye.distance(camera.target), sun_bearing(set));
        let towards = |height: f32| Camera::orbit(Vec3::ZERO, bearing, height, 1.0).eye;
        // A long lens stands far off, and should still see its subject.
        let fog = 1.0 / (95.0 + 2.6 * distance * self.scale);
        list.air = Air { sun: towards(LIGHT_HEIGHT), fog, ..air(set.palette(), self.storm) };
        let radius = (5.0 * camera.subject.radius * self.scale).clamp(16.0, 48.0) / self.scale;
        list.shafts = Some(Sphere { centre: camera.subject.centre, radius });

        let round_the_eye =
            Affine3A::from_translation(camera.eye) * Affine3A::from_scale(Vec3::splat(-SKY_RADIUS));
        list.add(&SKY, Material::backdrop("terraces/sky"), [Instance::new(round_the_eye)])
            .main_pass_only = true;
        let outdoors = Outdoors {
            land_origin: self.origin,
            land_scale: self.scale,
            cloud_level: self.cloud_level,
            sun_disc: towards(DISC_HEIGHTS[0].lerp(DISC_HEIGHTS[1], set.progress())),
            whiteout: self.whiteout,
            storm: self.storm,
            forest,
            crop,
            blossom: set.palette().accent,
        };
        for batch in &mut list.batches {
            batch.with(outdoors);
        }
    }
}

/// A cut hides a move of the sun, so each shot has it where it wants it, but never dead ahead.
fn sun_bearing(set: &SetContext) -> f32 {
    libm::atan2f(set.view.light.x, set.view.light.z) + 0.22 * set.view.height.min(0.7)
}

/// The palette's `mist` is the sky overhead, its `chill` the horizon, and its light hue the sun's.
fn air(palette: &Palette, storm: f32) -> Air {
    let Palette { dark, mist, chill, hues: [crop, glow, _], .. } = *palette;
    let fair = Air {
        sun: Vec3::Y,
        sunlight: glow * 6.5,
        zenith: mist,
        horizon: chill,
        haze: glow,
        fill: mist.mix(chill, 0.45) * 1.15,
        bounce: crop.mix(chill, 0.6) * 0.45,
        mist: 0.0016,
        mist_thinning: 0.05,
        clouds: 0.0,
        daylight: 1.0,
        ..Air::default()
    };
    let black = Air {
        sunlight: fair.sunlight * 0.35,
        zenith: dark + mist * 0.08,
        horizon: mist.mix(chill, 0.3) * 0.3,
        haze: glow * 0.3,
        fill: fair.fill * 0.4,
        bounce: fair.bounce * 0.4,
        ..fair
    };
    fair.mix(&black, storm)
}
