//! A generated dancer's bones, placed from a pose.

use glam::{Affine3A, EulerRot, Mat3, Quat, Vec3};

use super::dance::{Dance, Pose};
use super::silhouette::{Joints, Side};
use crate::curve::{ramp, smooth};

pub const BONES: usize = 17;
/// How many beats each joint outwards trails behind the last. It makes an arm move as a wave.
const TRAIL: f64 = 0.2;

/// Each bone runs along its own y, with its front to its own z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bone {
    Pelvis,
    Waist,
    Chest,
    Neck,
    Head,
    Arm,
    Forearm,
    Hand,
    Thigh,
    Shin,
    Foot,
}

impl Bone {
    /// Its place among a figure's bones. Those of the trunk have no side.
    pub fn index(self, side: usize) -> usize {
        self as usize + if self as usize > Bone::Head as usize { 6 * side } else { 0 }
    }

    pub fn length(self) -> f32 {
        [0.1, 0.15, 0.24, 0.11, 0.2, 0.29, 0.26, 0.17, 0.45, 0.43, 0.19][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub bones: [Affine3A; BONES],
}

impl Figure {
    pub fn dancing(dance: &Dance, beat: f64, spot: Vec3) -> Self {
        Self::posed([0.0, 1.0, 2.0].map(|joint| dance.pose(beat - TRAIL * joint)), spot)
    }

    /// Spread out, so that a skin can be fitted with no part touching another.
    pub fn at_fitting() -> Self {
        let pose = Pose {
            hips: Vec3::Y * 1.03,
            pelvis: Vec3::ZERO,
            spine: Vec3::ZERO,
            head: Vec3::ZERO,
            arms: [Vec3::new(90.0, 0.0, 0.0); 2],
            feet: [Vec3::new(-0.34, 0.0, 0.06), Vec3::new(0.34, 0.0, 0.06)],
            facing: 0.0,
        };
        Self::posed([pose; 3], Vec3::ZERO)
    }

    /// From the pose of now and two of a moment ago.
    fn posed(poses: [Pose; 3], spot: Vec3) -> Self {
        let [pose, lately, _] = &poses;
        let mut figure = Self { bones: [Affine3A::IDENTITY; BONES] };
        let pelvis = turned(pose.pelvis);
        let chest = pelvis * turned(pose.spine);
        let turns = [
            (Bone::Pelvis, pelvis),
            (Bone::Waist, pelvis * turned(pose.spine * 0.5)),
            (Bone::Chest, chest),
            (Bone::Neck, chest * turned(lately.head * 0.5)),
            (Bone::Head, chest * turned(lately.head)),
        ];
        figure.chain(0, pose.hips, turns);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let shrug = smooth(pose.arms[side].x, 70.0, 170.0);
            let socket = Vec3::new(sign * (0.16 - 0.02 * shrug), 0.19 + 0.03 * shrug, 0.0);
            let arm = |bone, joint: usize, bent| {
                (bone, chest * arm_turn(poses[joint].arms[side], sign, bent))
            };
            let turns =
                [arm(Bone::Arm, 0, 0.0), arm(Bone::Forearm, 1, 1.0), arm(Bone::Hand, 2, 1.45)];
            figure.chain(side, figure.on(Bone::Chest, 0, socket), turns);
            let hip = figure.on(Bone::Pelvis, 0, Vec3::new(sign * 0.085, -0.04, 0.0));
            figure.chain(side, hip, leg_turns(hip, pose.feet[side], sign));
        }
        let facing = Quat::from_rotation_y(pose.facing.to_radians());
        let placing = Affine3A::from_rotation_translation(facing, spot);
        Self { bones: figure.bones.map(|bone| placing * bone) }
    }

    fn chain<const N: usize>(&mut self, side: usize, mut start: Vec3, turns: [(Bone, Quat); N]) {
        for (bone, turn) in turns {
            self.bones[bone.index(side)] = Affine3A::from_rotation_translation(turn, start);
            start += turn * Vec3::Y * bone.length();
        }
    }

    /// Where a place in a bone's own frame is.
    fn on(&self, bone: Bone, side: usize, place: Vec3) -> Vec3 {
        self.bones[bone.index(side)].transform_point3(place)
    }

    /// The place on a bone from 0 at its start to 1 at its end.
    pub fn along(&self, bone: Bone, side: usize, share: f32) -> Vec3 {
        self.on(bone, side, Vec3::Y * bone.length() * share)
    }

    /// As the audience sees it. The arms are left out: they carry limbs, and are no obstacle.
    pub fn joints(&self) -> Joints {
        let seen = |bone, side, share| self.along(bone, side, share).truncate();
        let side = |side| Side {
            shoulder: seen(Bone::Arm, side, 0.0).lerp(seen(Bone::Chest, 0, 0.7), 0.3),
            arm: None,
            hip: seen(Bone::Thigh, side, 0.0),
            leg: [seen(Bone::Shin, side, 0.0), seen(Bone::Foot, side, 0.0)],
        };
        Joints { head: seen(Bone::Head, 0, 0.45), sides: [side(0), side(1)], height: 1.8 }
    }
}

fn turned(degrees: Vec3) -> Quat {
    let [pitch, roll, yaw] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YZX, yaw, -roll, pitch)
}

/// An arm's turn from the chest, with `bent` times the elbow's angle. The elbow bends forwards at
/// shoulder height and inwards above and below, as in ballet's rounded arms.
fn arm_turn(degrees: Vec3, sign: f32, bent: f32) -> Quat {
    let [raise, sweep, elbow] = degrees.to_array().map(f32::to_radians);
    let roll = 0.8 * (raise - std::f32::consts::FRAC_PI_2);
    Quat::from_euler(
        EulerRot::YZY,
        -sign * sweep,
        std::f32::consts::PI + sign * raise,
        -sign * roll,
    ) * Quat::from_rotation_x(elbow * bent)
}

/// Reaches for the toes' place, turned out. The heel rises when the leg falls short or is in the air.
fn leg_turns(hip: Vec3, toes: Vec3, sign: f32) -> [(Bone, Quat); 3] {
    let (thigh, shin) = (Bone::Thigh.length(), Bone::Shin.length());
    let turnout = Vec3::new(sign * 0.42, 0.0, 0.907);
    let flat = turnout * 0.93 - Vec3::Y * 0.37;
    let upright = flat.lerp((toes - hip).normalize(), 0.88);
    let short =
        |foot: Vec3| hip.distance(toes - foot.normalize() * Bone::Foot.length()) - (thigh + shin);
    // A little less than would close the gap, so that the knee of a rising leg stays straight.
    let rise = 0.7 * ramp(short(flat), 0.0, (short(flat) - short(upright)).max(0.01));
    let foot = flat.lerp(upright, rise.max(smooth(toes.y, 0.0, 0.15))).normalize();
    let to_ankle =
        (toes - foot * Bone::Foot.length() - hip).clamp_length(0.2, thigh + shin - 0.001);
    let (distance, towards) = (to_ankle.length(), to_ankle.normalize());
    let front = Quat::from_rotation_arc(Vec3::NEG_Y, towards) * turnout;
    let down = (thigh * thigh - shin * shin + distance * distance) / (2.0 * distance);
    let knee = towards * down + front * (thigh * thigh - down * down).max(0.0).sqrt();
    let hinge = towards.cross(front);
    let foot = foot.lerp((to_ankle - knee) / shin + front * 0.2, smooth(toes.y, 0.05, 0.3));
    [(Bone::Thigh, knee), (Bone::Shin, to_ankle - knee), (Bone::Foot, foot)].map(|(bone, along)| {
        let along = along.normalize();
        let across = hinge.reject_from_normalized(along).normalize();
        (bone, Quat::from_mat3(&Mat3::from_cols(across, along, across.cross(along))))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn a_dancer_moves_without_a_jump_and_keeps_a_foot_on_the_floor() {
        let dance = Dance::new(Seed(1), "ballet", None);
        let figure = |tick: u32| Figure::dancing(&dance, f64::from(tick) / 48.0, Vec3::ZERO);
        let mut last = figure(0);
        for tick in 1..48 * 8 * 26 {
            let next = figure(tick);
            for bone in [Bone::Head, Bone::Hand, Bone::Thigh, Bone::Foot] {
                let moved = next.along(bone, 1, 1.0).distance(last.along(bone, 1, 1.0));
                assert!(moved < 0.12, "{bone:?} moves {moved} m at tick {tick}");
            }
            let lower = next.along(Bone::Foot, 0, 1.0).y.min(next.along(Bone::Foot, 1, 1.0).y);
            assert!(
                (-0.02..0.08).contains(&lower),
                "the lower foot is at {lower} m at tick {tick}"
            );
            last = next;
        }
    }
}
