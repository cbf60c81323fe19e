//! Where the street's camera goes.

use glam::{Affine3A, FloatExt, Vec3};

use crate::curve::smooth;
use crate::draw::{Camera, Sphere};
use crate::house::Pose;
use crate::house::neighbourhood::Home;
use crate::house::props::Puppet;
use crate::mesh::shapes::Detail;
use crate::scenes::director::glide;
use crate::sets::places::suburb::outdoors::{PITCH, ROAD};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    /// From the build scene's last frame, back and round until the street shows.
    PullOut,
    /// Low along the road, past the first or the second house that is visited.
    Dolly(usize),
    /// The dog that is least hidden by its house's debris.
    Dog,
    /// From the road up into the sun.
    Crane,
}

/// What a shot has to know of the lot that it is about.
pub struct Mark {
    pub lot: Affine3A,
    pub height: f32,
    pub dog_house: Pose,
}

/// Whether nothing has fallen on the dog, or between it and its close-up.
pub fn dog_is_in_the_clear(home: &Home) -> bool {
    let into_yard = Puppet::yard(home.house.dog_house.pose).inverse();
    let (min, max) = (Vec3::new(-1.3, 0.15, 1.1), Vec3::new(1.6, 2.0, 4.1));
    home.model.level(Detail::Far).building.vertices.iter().all(|vertex| {
        let point = into_yard.transform_point3(vertex.position);
        point != point.clamp(min, max)
    })
}

impl Shot {
    /// The place in the street of the house that it would rather be about.
    pub fn place(self, tour: [usize; 3]) -> usize {
        match self {
            Shot::Dolly(visit) => tour[visit],
            Shot::Dog => tour[0],
            Shot::PullOut | Shot::Crane => 0,
        }
    }

    /// The camera, and what the shadows cover. `sunward` is the sign of the sun's x.
    pub fn frame(self, progress: f32, mark: &Mark, sunward: f32) -> (Camera, Sphere) {
        let t = glide(progress);
        let on_lot = |x, y, z| mark.lot.transform_point3(Vec3::new(x, y, z));
        match self {
            Shot::PullOut => {
                let t = 0.15 * progress + 0.85 * smooth(progress, 0.0, 1.0);
                let house = Vec3::Y * 3.5;
                let target = house.lerp(Vec3::new(13.0, 3.0, 6.5), t * t);
                let camera = Camera::orbit(
                    target,
                    0.35.lerp(-1.08, t),
                    0.14.lerp(0.2, t),
                    27.0.lerp(40.0, t * t),
                );
                let centre = house.lerp(Vec3::new(24.0, 0.0, 14.0), t);
                (camera.about(house, 7.0), Sphere { centre, radius: 23.0.lerp(50.0, t) })
            }
            Shot::Dolly(visit) => {
                // The first sees over the fence and in at the gate. The next keeps low.
                let (from, to, eye_height) =
                    if visit == 0 { (7.0, 0.0, 3.9) } else { (15.0, 7.0, 2.4) };
                let eye = on_lot(from.lerp(to, t), eye_height, ROAD + 3.2);
                // The roof is just in frame, and the roadside is a plain ground for the caption.
                let height = mark.height.clamp(8.0, 15.0);
                let distance = eye.with_y(0.0).distance(on_lot(0.0, 0.0, 1.0));
                let top = libm::atan2f(height + 2.2 - eye_height, distance);
                let bottom = -libm::atan2f(eye_height * 1.4, 0.42 * distance);
                let target =
                    on_lot(-2.0, eye_height + distance * libm::tanf(top.midpoint(bottom)), 1.0);
                let camera = Camera::looking(eye, target).lens((top - bottom).to_degrees(), 0.1);
                let subject = on_lot(0.0, height * 0.45, 0.0);
                (camera.about(subject, 5.5), Sphere { centre: target, radius: 36.0 })
            }
            Shot::Dog => {
                let dog = Puppet::subject(mark.dog_house);
                let centre = mark.lot.transform_point3(dog.centre);
                let yard = mark.lot * Puppet::yard(mark.dog_house);
                // Inside the fence and low, from the side that has the house behind the dog.
                let eye = yard.transform_point3(Vec3::new(
                    1.15.lerp(0.1, t),
                    0.95.lerp(0.8, t),
                    3.6.lerp(3.75, t),
                ));
                let camera =
                    Camera::looking(eye, centre + Vec3::Y * 0.1).lens(44.0.lerp(46.0, t), 0.8);
                (camera.about(centre, dog.radius * 0.75), Sphere { centre, radius: 14.0 })
            }
            Shot::Crane => {
                // Whichever way the sun lies, the first few houses stand between us and it.
                let along = |x: f32, y, z| Vec3::new(1.85 * PITCH + sunward * x, y, z);
                let drift = 4.0 * smooth(t, 0.35, 1.0);
                let eye = along((-37.0).lerp(-47.0, t), 2.2.lerp(10.0, t), ROAD - 0.8 - drift);
                let target = along(0.0, 7.0, ROAD + 2.5).lerp(along(0.0, 8.0, ROAD + 1.0), t);
                let camera = Camera::looking(eye, target).lens(46.0, 0.0);
                (
                    camera.about(along(0.0, 5.0, ROAD), 15.0),
                    Sphere { centre: along(-5.0, 0.0, ROAD), radius: 60.0 },
                )
            }
        }
    }
}
