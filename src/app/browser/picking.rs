//! What the pointer is on, and what the camera must keep out of.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use crate::house::LOT_REACH;
use crate::house::neighbourhood::{Home, Neighbourhood};
use crate::house::props::Puppet;
use crate::mesh::Bounds;
use crate::sets::places::avenue::Avenue;

/// The camera keeps this far from things, and climbs this steeply as it nears them.
const CLEARANCE: f32 = 0.6;
const CLIMB: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub plot: usize,
    /// In the lot's frame.
    pub spot: Vec3,
    pub is_dog: bool,
}

/// Each loaded house with its plot, and the way from the world into its lot.
fn lots(street: &Neighbourhood, around: usize) -> impl Iterator<Item = (usize, &Home, Affine3A)> {
    street.plots.iter().filter_map(move |plot| {
        Some((plot.index, plot.home.as_ref()?, Avenue::lot(plot.index, around).inverse()))
    })
}

/// The nearest thing on any lot along a ray. The lawn counts as part of its house.
pub fn pick(eye: Vec3, ray: Vec3, street: &Neighbourhood, around: usize) -> Option<Pick> {
    let lawn = Bounds {
        min: Vec3::splat(-LOT_REACH).with_y(-1.0),
        max: Vec3::splat(LOT_REACH).with_y(0.0),
    };
    let hits = lots(street, around).flat_map(|(plot, home, into_lot)| {
        let (eye, ray) = (into_lot.transform_point3(eye), into_lot.transform_vector3(ray));
        let dog = Puppet::subject(home.house.dog_house.pose);
        let dog = Bounds { min: dog.centre - dog.radius, max: dog.centre + dog.radius };
        let things = home.model.boxes().iter().copied().chain([lawn]).map(|thing| (thing, false));
        things.chain([(dog, true)]).filter_map(move |(thing, is_dog)| {
            let distance = thing.hit(eye, ray)?;
            // A dog is small, and what is in its yard should not make it hard to hit.
            let rank = if is_dog { distance - 3.0 } else { distance };
            Some((rank, Pick { plot, spot: eye + ray * distance, is_dog }))
        })
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
}

/// How high a camera must be there, to be over everything. It has no steps, so nothing jumps.
pub fn clear_height(eye: Vec3, street: &Neighbourhood, around: usize) -> f32 {
    let heights = lots(street, around).flat_map(|(_, home, into_lot)| {
        let eye = into_lot.transform_point3(eye).xz();
        home.model.boxes().iter().map(move |thing| {
            let aside = eye.distance(eye.clamp(thing.min.xz(), thing.max.xz()));
            thing.max.y.min(2.0 * LOT_REACH) + CLEARANCE - CLIMB * (aside - CLEARANCE).max(0.0)
        })
    });
    heights.fold(0.0, f32::max)
}
