//! The arithmetic of each rig: from a shot, a stand and a subject to a camera.

use glam::{FloatExt, Vec2, Vec3};

use super::subject::Subject;
use crate::curve::{ease_out, smooth};
use crate::draw::Camera;
use crate::storyboard::{Ease, Rig, Shot};

/// Half the height of a full-frame sensor, cropped to 16:9, in millimetres.
const HALF_SENSOR: f32 = 10.125;
const WIDE: f32 = 16.0 / 9.0;
/// A shot makes the whole of its move in this many seconds, and a shorter one makes less of it.
const FULL_MOVE: f32 = 4.0;
/// A stand's range takes no lens below this.
const WIDEST_MM: f32 = 14.0;
/// Straight up or down, a camera has no left and right.
const STEEPEST: f32 = 1.5;

/// What the scout settles, and a shot leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Stand {
    /// Radians round from the subject's front.
    pub bearing: f32,
    /// Radians above the shot's own height.
    pub lift: f32,
    /// Times the shot's own distance, with a lens to match.
    pub range: f32,
    /// Which way it moves, and which third it favours: each -1 or 1.
    pub way: f32,
    pub side: f32,
}

/// A shot at one moment.
pub struct Framing<'a> {
    pub shot: &'a Shot,
    pub stand: Stand,
    /// The shot's length in seconds, and how much of it has passed, from 0 to 1.
    pub seconds: f32,
    pub progress: f32,
    pub subject: Subject,
    /// The subject in the middle of the shot, by which a rig that does not follow it is set up.
    pub anchor: Subject,
}

impl Framing<'_> {
    pub fn camera(&self) -> Camera {
        let (shot, subject, t) = (self.shot, self.subject, self.eased());
        let swing = self.stand.way * (t - 0.5);
        let turn = |radians: f32| self.eye(&subject, t, radians * swing);
        let across = |eye: Vec3| Vec3::Y.cross(eye - subject.centre).normalize_or(Vec3::X);
        let (mut place, mut roll) =
            (shot.place.in_picture(self.stand.side), shot.roll.to_radians());
        let mut half_height = HALF_SENSOR / self.lens_mm(t);
        let eye = match shot.rig {
            Rig::Arc => turn(0.62),
            Rig::Crane => turn(0.22),
            Rig::Dolly => turn(0.04),
            Rig::Follow => turn(0.15),
            Rig::Corkscrew => {
                roll += 0.7 * swing * self.stand.side;
                turn(0.0)
            }
            Rig::Truck => {
                let (middle, slide) = (turn(0.0), 0.55 * swing);
                place.x -= slide;
                middle + across(middle) * slide * WIDE * subject.radius / shot.fills.at(t)
            }
            Rig::FlyBy => {
                let nearest = turn(0.0);
                nearest + across(nearest) * 0.9 * swing * nearest.distance(subject.centre)
            }
            Rig::Tripod => {
                let eye = self.eye(&self.anchor, 0.5, 0.0);
                let distance = eye.distance(subject.centre);
                half_height = (subject.radius / (shot.fills.at(t) * distance)).min(1.0);
                eye
            }
        };
        let offset = place * Vec2::new(WIDE, 1.0) * half_height;
        let camera = Camera { roll: roll * self.stand.side, ..aim(eye, subject.centre, offset) };
        let fov = 2.0 * libm::atanf(half_height).to_degrees();
        camera.lens(fov, shot.blur).about(subject.centre, subject.radius)
    }

    fn lens_mm(&self, t: f32) -> f32 {
        let asked = self.shot.lens_mm.at(t);
        (asked * self.stand.range).max(asked.min(WIDEST_MM))
    }

    fn eased(&self) -> f32 {
        let progress = self.progress;
        match self.shot.ease {
            Ease::In => progress * 0.3.lerp(1.0, progress * progress),
            Ease::Out => progress.lerp(ease_out(progress), 0.75),
            Ease::Glide => {
                let glide = progress.lerp(smooth(progress, 0.0, 1.0), 0.35);
                0.5 + (glide - 0.5) * (self.seconds / FULL_MOVE).clamp(0.25, 1.0)
            }
        }
    }

    /// Where a subject is seen from at the size that the shot asks for, `turn` radians further round.
    fn eye(&self, subject: &Subject, t: f32, turn: f32) -> Vec3 {
        let (shot, follows) = (self.shot, self.shot.rig == Rig::Follow);
        // Sizes change by ratios, so that a move in keeps its apparent speed.
        let [first, last] = [0.0, 1.0].map(|end| shot.fills.at(end));
        let fills = first * libm::powf(last / first, t);
        let distance = subject.radius * self.lens_mm(t) / (fills * HALF_SENSOR);

        let facing = if follows { subject.facing } else { self.anchor.facing };
        let climb = f32::from(follows) * libm::asinf(facing.y) * libm::cosf(self.stand.bearing);
        let lowest = libm::asinf(((subject.floor - subject.centre.y) / distance).clamp(-1.0, 1.0));
        let elevation = (shot.height.at(t) + climb).max(lowest) + self.stand.lift;
        let bearing = libm::atan2f(facing.x, facing.z) + self.stand.bearing + turn;
        Camera::orbit(subject.centre, bearing, elevation.clamp(-STEEPEST, STEEPEST), distance).eye
    }
}

/// Looks so that a point is off the line of sight by `offset` for each metre, and in focus.
fn aim(eye: Vec3, point: Vec3, offset: Vec2) -> Camera {
    let (straight, distance) = (Camera::looking(eye, point), eye.distance(point));
    let forward = straight.forward() - straight.right() * offset.x - straight.up() * offset.y;
    Camera::looking(eye, eye + forward * distance / forward.length_squared())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn film(shot: &str, progress: f32) -> Camera {
        let shot: Shot = serde_json::from_str(&format!(r#"{{"subject": "it", {shot}}}"#)).unwrap();
        let subject = Subject::new(Vec3::new(3.0, 2.0, -1.0), 1.5);
        let stand = Stand { bearing: 0.7, lift: 0.0, range: 1.0, way: 1.0, side: 1.0 };
        Framing { shot: &shot, stand, seconds: 4.0, progress, subject, anchor: subject }.camera()
    }

    /// Where the subject is in the picture, and the share of its height that it spans.
    fn seen(camera: Camera) -> (Vec2, f32) {
        let project = |point| camera.view_projection(WIDE).project_point3(point).truncate();
        let centre = project(camera.subject.centre);
        (centre, project(camera.subject.centre + camera.up() * camera.subject.radius).y - centre.y)
    }

    #[test]
    fn every_rig_puts_the_subject_where_the_shot_says_and_as_large() {
        for rig in ["arc", "dolly", "crane", "truck", "tripod", "fly-by", "follow", "corkscrew"] {
            for lens in [24, 135] {
                let shot = format!(
                    r#""rig": "{rig}", "fills": 0.5, "height": "raised", "lens_mm": {lens}, "place": "third""#
                );
                let (centre, share) = seen(film(&shot, 0.5));
                assert!(centre.abs_diff_eq(Vec2::new(0.36, 0.0), 0.06), "{shot}: {centre}");
                assert!((share - 0.5).abs() < 0.03, "{shot}: {share}");
            }
        }
    }

    #[test]
    fn a_dolly_moves_in_where_a_tripod_zooms() {
        let ends = |rig: &str| {
            let shot =
                format!(r#""rig": "{rig}", "fills": [0.4, 0.8], "height": "eye", "lens_mm": 35"#);
            [0.0, 1.0].map(|progress| film(&shot, progress))
        };
        let ([far, near], [wide, long]) = (ends("dolly"), ends("tripod"));
        assert!(far.fov == near.fov && far.eye.distance(near.eye) > 5.0);
        assert!(wide.eye == long.eye && wide.fov > 1.8 * long.fov);
        assert!([near, long].iter().all(|&camera| (seen(camera).1 - 0.8).abs() < 0.01));
    }

    #[test]
    fn a_camera_that_would_be_underground_stays_on_the_floor() {
        let camera = film(r#""rig": "arc", "fills": 0.5, "height": "beneath", "lens_mm": 35"#, 0.3);
        assert!((camera.eye.y - 0.25).abs() < 1e-3);
    }
}
