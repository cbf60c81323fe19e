//! A run's palette, place and hour, and the light that they make.

use glam::{Quat, Vec3};

use crate::colour::Colour;
use crate::draw::Air;
use crate::palette::Palette;
use crate::place::{Hour, Place};
use crate::seed::Seed;
use crate::storyboard::FIRST_WORLD;

#[derive(Clone, Debug)]
pub struct Look {
    pub palette: Palette,
    pub place: &'static Place,
    pub hour: &'static Hour,
    /// How many sides the halo has. With none, it is round.
    pub halo_sides: u8,
    /// Where the sun stands, as a camera's bearing: to one side of the house's front.
    sun_bearing: f32,
}

impl Look {
    /// A seed's look, with no film around it.
    pub fn choose(seed: Seed, place: &'static Place) -> Self {
        let index = Palette::index_for(seed, FIRST_WORLD);
        Self::new(seed, Palette::of_world(FIRST_WORLD).swap_remove(index), place)
    }

    pub fn new(seed: Seed, palette: Palette, place: &'static Place) -> Self {
        let mut sky = seed.stream("weather");
        Self {
            palette,
            place,
            hour: sky.pick(&place.hours),
            halo_sides: *seed.stream("halo").pick(&[0, 0, 3, 4, 5, 6]),
            sun_bearing: sky.sign() * sky.range(1.1, 1.35),
        }
    }

    pub fn in_palette(&self, palette: Palette) -> Self {
        Self { palette, ..*self }
    }

    fn sun(&self, elevation_degrees: f32) -> Vec3 {
        let tilt = Quat::from_rotation_x(-elevation_degrees.to_radians());
        Quat::from_rotation_y(self.sun_bearing) * tilt * Vec3::Z
    }

    /// The dark inside the machine, where fog hides most things `visibility` metres away.
    pub fn night(&self, visibility: f32) -> Air {
        let Palette { dark, mist, hues: [main, light, deep], pale, .. } = self.palette;
        Air {
            sun: self.sun(30.0),
            sunlight: pale.mix(light, 0.2) * 2.5,
            zenith: dark * 0.8,
            horizon: dark + mist * 0.8 + deep * 0.02,
            haze: main * 0.09,
            fill: mist * 3.6 + pale * 0.05,
            bounce: main * 0.05,
            fog: 1.0 / visibility,
            mist: 0.012,
            mist_thinning: 0.08,
            clouds: 0.0,
            daylight: 0.0,
            ..Air::default()
        }
    }

    /// The same night in the palette's other air.
    pub fn chilly_night(&self, visibility: f32) -> Air {
        let Palette { dark, chill, pale, .. } = self.palette;
        Air {
            zenith: dark * 0.4 + chill * 0.1,
            horizon: dark * 0.5 + chill * 0.75,
            haze: chill * 0.8,
            fill: chill * 2.4 + pale * 0.05,
            ..self.night(visibility)
        }
    }

    /// The day on which the house is built.
    pub fn day(&self) -> Air {
        self.hour.day.air(self.sun(self.hour.day.elevation))
    }

    /// That same day's last hour.
    pub fn evening(&self) -> Air {
        if let Some(sky) = &self.hour.evening {
            return sky.air(self.sun(sky.elevation));
        }
        let day = self.day();
        Air {
            // Any lower, and each row of houses would shade the other's dogs.
            sun: self.sun(15.6),
            clouds: day.clouds.min(0.42),
            sunlight: Colour::hex(0xffb468) * 4.2,
            zenith: day.zenith.mix(Colour::hex(0x384890), 0.7) * 0.7,
            horizon: Colour::hex(0xc890a0).mix(self.palette.hues[1], 0.12) * 0.7,
            haze: Colour::hex(0xff8c38) * 0.95,
            fill: day.fill.mix(Colour::hex(0x7c80bc), 0.75) * 0.7,
            bounce: Colour::hex(0x96844c) * 0.5,
            mist: 0.012,
            ..day
        }
    }
}
