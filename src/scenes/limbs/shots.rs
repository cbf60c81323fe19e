//! Where the camera stands while the limbs grow.

use glam::{FloatExt, Vec3};

use crate::creature::{Body, TrackerFrame, Troupe};
use crate::draw::Camera;
use crate::scenes::director::glide;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// In through the sparks as they become dancers.
    Gathering,
    /// Close on the soloist's arms and shoulders.
    Sprouting,
    /// Low, round the whole soloist and its mirror image.
    Learning,
    /// All of them.
    Flowing,
    /// Close on one that has broken free.
    Swimming,
    /// From below, as the tendrils turn to the sky.
    Reaching,
}

pub const SHOTS: [(f32, Shot); 6] = [
    (0.0, Shot::Gathering),
    (3.9, Shot::Sprouting),
    (8.0, Shot::Learning),
    (12.0, Shot::Flowing),
    (16.0, Shot::Swimming),
    (19.9, Shot::Reaching),
];

/// A place that trails after something, as a camera operator's aim does.
#[derive(Clone, Copy)]
struct Aim([Vec3; 2]);

impl Aim {
    fn follow(&mut self, target: Vec3, rate: f32) {
        self.0 = [self.0[1], self.0[1].lerp(target, rate)];
    }

    fn at(self, blend: f32) -> Vec3 {
        self.0[0].lerp(self.0[1], blend)
    }
}

pub struct Operator {
    soloist: Aim,
    swimmer: Aim,
    /// The swimmer that it has chosen to follow.
    star: Option<u32>,
    /// -1 or 1: the side from which the film is shot.
    side: f32,
}

impl Operator {
    pub fn new(side: f32) -> Self {
        let aim = Aim([Vec3::Y * 1.1; 2]);
        Self { soloist: aim, swimmer: aim, star: None, side }
    }

    pub fn watch(&mut self, troupe: &Troupe, shot: Shot) {
        let soloist = troupe.dancers.iter().find(|dancer| !dancer.leaving);
        self.soloist.follow(soloist.map_or(Vec3::Y * 1.1, |dancer| dancer.heart), 0.015);
        if shot != Shot::Swimming {
            // Until its shot begins, it keeps changing its mind: a bell is best, and then the nearest.
            let appeal = |body: &Body| {
                body.tree.points[0].position.z
                    + if body.strands.iter().any(|strand| strand.rib) { 9.0 } else { 0.0 }
            };
            let best =
                troupe.swimmers.iter().max_by(|a, b| appeal(&a.body).total_cmp(&appeal(&b.body)));
            self.star = best.map(|life| life.id);
        }
        let star = troupe.swimmers.iter().find(|life| Some(life.id) == self.star);
        let target =
            star.map_or(self.soloist.at(1.0) + Vec3::Y, |life| life.body.tree.points[0].position);
        self.swimmer.follow(target, if shot == Shot::Swimming { 0.04 } else { 1.0 });
    }

    pub fn camera(&self, shot: Shot, progress: f32, blend: f32) -> Camera {
        let (t, soloist) = (glide(progress), self.soloist.at(blend));
        let orbit = |target, bearing: [f32; 2], elevation: [f32; 2], distance: [f32; 2]| {
            let [bearing, elevation, distance] =
                [bearing, elevation, distance].map(|[from, to]| from.lerp(to, t));
            let camera = Camera::orbit(target, self.side * bearing, elevation, distance);
            Camera { eye: camera.eye.with_y(camera.eye.y.max(0.2)), ..camera }
        };
        match shot {
            Shot::Gathering => {
                let target = soloist.with_y(0.95);
                orbit(target, [0.45, 0.15], [0.12, -0.04], [6.2, 3.7])
                    .lens(38.0, 0.25)
                    .about(target, 1.2)
            }
            Shot::Sprouting => {
                let target = soloist + Vec3::Y * 0.25.lerp(0.4, t);
                orbit(target, [-0.4, 0.0], [-0.1, -0.16], [2.6, 3.6])
                    .lens(36.0, 0.7)
                    .about(target, 0.8)
            }
            Shot::Learning => {
                let target = soloist.with_y(1.35);
                orbit(target, [0.16, -0.1], [-0.16, -0.1], [4.5, 5.1])
                    .lens(42.0, 0.35)
                    .about(target, 1.4)
            }
            Shot::Flowing => {
                let target = Vec3::new(0.0, 1.35, -0.6);
                orbit(target, [-0.2, 0.1], [-0.08, 0.0], [6.0, 6.8])
                    .lens(40.0, 0.3)
                    .about(target, 2.0)
            }
            Shot::Swimming => {
                let target = self.swimmer.at(blend) - Vec3::Y * 0.3;
                orbit(target, [0.25, 0.0], [-0.1, -0.24], [2.1, 1.7])
                    .lens(36.0, 0.8)
                    .about(target, 0.6)
            }
            Shot::Reaching => {
                let target = soloist.with_y(1.6.lerp(2.35, t));
                orbit(target, [-0.35, 0.15], [-0.22, -0.4], [4.3, 4.0])
                    .lens(46.0, 0.45)
                    .about(target, 1.2)
            }
        }
    }
}

/// The standing camera. On the dancers' plane, a 16:9 picture is exactly the trackers' frame.
pub fn frontal() -> Camera {
    const DISTANCE: f32 = 12.0;
    let target = TrackerFrame::MIDDLE.extend(0.0);
    let fov = 2.0 * libm::atanf(TrackerFrame::PICTURE.y / 2.0 / DISTANCE).to_degrees();
    Camera::orbit(target, 0.0, 0.0, DISTANCE).lens(fov, 0.0).about(target, 1.8)
}
