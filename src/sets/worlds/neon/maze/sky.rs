//! The night around the maze. The walls are laid in a cold dark, the fill brings a dawn, and the
//! selection an eclipse.

use glam::Vec3;

use crate::colour::Colour;
use crate::curve::smooth;
use crate::draw::{Air, Camera, DrawList, Halo, Sphere};
use crate::sets::SetContext;
use crate::sets::particles;
use crate::sets::worlds::neon::{halo, plain};
use crate::site::Look;
use crate::site::city::CITY_REACH;
use crate::storyboard::SceneName::{Fill, Select, Walls};

/// How far each change has come, from 0 to 1.
#[derive(Clone, Copy)]
struct Hour {
    warmed: f32,
    dawn: f32,
    eclipsed: f32,
}

impl Hour {
    fn of(set: &SetContext) -> Self {
        let between = |from, to| smooth(set.between(from, to), 0.0, 1.0);
        let eclipsed = smooth(set.since(Select, "ascent"), -1.5, 1.0);
        let clouded = between((Select, "first-pick"), (Select, "crumble"));
        Self {
            warmed: between((Walls, "plan"), (Fill, "spreading")),
            dawn: between((Fill, "first-room"), (Fill, "towers"))
                * (1.0 - 0.6 * clouded - 0.4 * eclipsed),
            eclipsed,
        }
    }

    fn air(&self, look: &Look, visibility: f32, bearing: f32) -> Air {
        let (Self { warmed, dawn, eclipsed }, palette) = (*self, &look.palette);
        let (sunrise, cold) = (palette.warmest(), look.chilly_night(visibility));
        let air = Air { horizon: cold.horizon * 0.5, ..cold }.mix(&look.night(visibility), warmed);
        Air {
            horizon: air.horizon + sunrise.mix(Colour::hex(0xf04868), 0.45).evened() * 0.13 * dawn,
            // The palette's other air keeps the shade apart from the dawn.
            zenith: air.zenith.mix(palette.chill * 0.45, dawn),
            fill: air.fill.mix(palette.chill * 2.6, dawn),
            // To one side, so that the solids have a lit face and a dark one.
            sun: Camera::orbit(Vec3::ZERO, bearing + 1.3 + 0.75 * dawn, 0.42, 1.0).eye,
            sunlight: air.sunlight.mix(sunrise.mix(palette.pale, 0.6) * 3.0, dawn)
                * (1.0 - 0.6 * eclipsed),
            ..air
        }
    }
}

/// The air, the halo, the floor and the far lights.
pub fn surroundings(set: &SetContext, list: &mut DrawList) {
    let (look, palette, hour) = (&set.site.look, set.palette(), Hour::of(set));
    let Hour { warmed, dawn, eclipsed } = hour;
    let distance = list.camera.eye.distance(list.camera.target);
    list.air = hour.air(look, 55.0 + 3.2 * distance, set.view.bearing);

    // As a sun it would dazzle at the size that suits an eclipse.
    let halo = halo::hang(set);
    let halo = Halo { radius: halo.radius * (1.0 - 0.35 * warmed * (1.0 - eclipsed)), ..halo };
    let sunlike = palette.warmest().mix(Colour::hex(0xffd9a0), 0.3).evened() * 1.9;
    let warm = halo.light.mix(sunlike, (1.6 * dawn).min(1.0));
    let light = (halo::chilly_light(look) * 0.8).mix(warm, warmed);
    list.air.halo = Halo { light, core: warmed * (1.0 - eclipsed), ..halo };

    list.air.mist = 0.006 + 0.005 * dawn * dawn + 0.004 * eclipsed;
    list.air.mist_thinning = 0.09 - 0.06 * eclipsed;
    list.shafts = Some(Sphere { centre: Vec3::Y * 6.0, radius: 2.0 * CITY_REACH });
    plain::floor(list, palette, 2.5);
    particles::dust(list, palette.hues[1] * 1.1, (1.5 * distance).min(30.0));
}
