//! What the finales bring on and take away again. No house keeps any of it.

use std::f32::consts::FRAC_PI_2;

use super::finishes::*;
use crate::mesh::Mesh;
use crate::mesh::shapes::*;

const SATIN: u32 = 0xe81c2c;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gear {
    /// A piece of this length along x, about the origin.
    Ribbon(f32),
    Bow,
    /// Half a pair of scissors, which turns about z at the origin and cuts towards +x. It is the
    /// upper half for a side of 1, and the lower for -1.
    Blade(f32),
    /// Its head is on the origin and strikes along z, and its handle hangs down.
    Mallet,
    /// It stands on the origin, and faces +z.
    Bird,
    /// It flaps about z at the origin, on the side of x that it says.
    Wing(f32),
}

impl Gear {
    /// Takes what fits a dog's head to the bird's.
    pub fn birds_head() -> glam::Affine3A {
        let (size, place) = (glam::Vec3::splat(0.5), glam::Vec3::new(0.0, 0.43, 0.09));
        glam::Affine3A::from_scale_rotation_translation(size, glam::Quat::IDENTITY, place)
    }

    pub fn mesh(self, detail: Detail) -> Mesh {
        let mut kit = Kit::for_close_ups(detail);
        match self {
            Self::Ribbon(length) => kit.put(paint(SATIN), plank([1.06 * length, 0.7, 0.04])),
            Self::Bow => bow(&mut kit),
            Self::Blade(side) => blade(&mut kit, side),
            Self::Mallet => {
                kit.put(oak(), rod([0.0, -2.1, 0.0], [0.0, 0.62, 0.0], 0.1));
                kit.put(paint(RED), disc(0.52, 1.4));
                for z in [-0.62, 0.62] {
                    kit.put(steel(), disc(0.56, 0.2).at(0.0, 0.0, z));
                }
            }
            Self::Bird => bird(&mut kit),
            Self::Wing(side) => {
                let wing = ellipsoid([0.19, 0.03, 0.13]).turned(0.25 * side);
                kit.put(cloth(0x2466c8), wing.at(0.16 * side, 0.0, -0.03));
            }
        }
        kit.mesh
    }
}

fn bow(kit: &mut Kit) {
    let satin = paint(SATIN);
    kit.put(satin, rounded([0.5, 0.6, 0.42], 0.18));
    let tied = ring(0.42, 0.15).pitched(FRAC_PI_2).stretched(1.45, 1.0, 1.4);
    kit.pair(satin, tied.at(0.85, 0.0, 0.0).rolled(0.3));
    let tail = [[-0.16, 0.0], [-0.3, -1.5], [0.0, -1.22], [0.3, -1.5], [0.16, 0.0]];
    kit.pair(satin, prism(&tail, 0.05).rolled(0.45).at(0.05, -0.1, 0.08));
}

fn blade(kit: &mut Kit, side: f32) {
    let mut edge = [[-0.3, -0.05], [2.1, 0.0], [1.5, 0.2], [0.0, 0.24]].map(|[x, y]| [x, y * side]);
    if side < 0.0 {
        edge.reverse();
    }
    let z = 0.04 * side;
    kit.put(enamel(), prism(&edge, 0.06).at(0.0, 0.0, z));
    kit.put(brass(), ball(0.11).at(0.0, 0.0, z));
    kit.put(paint(YELLOW), rod([0.0, 0.0, z], [-0.7, -0.25 * side, z], 0.09));
    let grip = ring(0.3, 0.09).pitched(FRAC_PI_2).stretched(1.3, 1.0, 1.0);
    kit.put(paint(YELLOW), grip.at(-1.05, -0.4 * side, z));
}

fn bird(kit: &mut Kit) {
    let blue = cloth(0x2f82e6);
    kit.put(blue, ellipsoid([0.16, 0.16, 0.2]).pitched(-0.4).at(0.0, 0.25, 0.0));
    kit.put(cloth(YELLOW), ellipsoid([0.135, 0.135, 0.14]).at(0.0, 0.24, 0.075));
    kit.put(blue, ball(0.125).at(0.0, 0.43, 0.09));
    kit.put(blue, ellipsoid([0.06, 0.02, 0.16]).pitched(0.55).at(0.0, 0.28, -0.27));
    let beak = lathe(&[[0.0, 0.0], [0.04, 0.0], [0.0, 0.12]]).pitched(FRAC_PI_2);
    kit.put(paint(0xf08a24), beak.at(0.0, 0.42, 0.2));
    kit.pair(enamel(), ball(0.045).at(0.072, 0.46, 0.16));
    kit.pair(paint(CHARCOAL), ball(0.026).at(0.088, 0.463, 0.185));
    kit.pair(paint(0xf08a24), rod([0.05, 0.0, 0.02], [0.05, 0.14, 0.0], 0.012));
}
