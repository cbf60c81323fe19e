//! Recipes for the dogs' toys, at the dogs' scale, lying on the origin.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::Toy;
use super::finishes::*;
use crate::mesh::Mesh;
use crate::mesh::shapes::*;

impl Toy {
    pub fn mesh(self, detail: Detail) -> Mesh {
        let mut kit = Kit::for_close_ups(detail);
        self.build(&mut kit);
        kit.mesh
    }

    fn build(self, kit: &mut Kit) {
        match self {
            Toy::Ball => {
                kit.put(paint(RED), ball(0.17).at(0.0, 0.17, 0.0));
                let band = lathe(&[[0.16, -0.055], [0.174, -0.02], [0.174, 0.02], [0.16, 0.055]]);
                kit.put(paint(CREAM), band.rolled(0.6).pitched(0.3).at(0.0, 0.17, 0.0));
            }
            Toy::Bone => {
                kit.put(trim(), rod([-0.2, 0.08, 0.0], [0.2, 0.08, 0.0], 0.052));
                kit.four(trim(), ball(0.08).at(0.22, 0.08, 0.058));
            }
            Toy::Duck => {
                kit.put(paint(YELLOW), ellipsoid([0.19, 0.12, 0.14]).at(0.0, 0.12, 0.0));
                kit.put(paint(YELLOW), tube(&[[0.1, 0.14, 0.0, 0.08], [0.21, 0.24, 0.0, 0.025]]));
                kit.put(paint(YELLOW), ball(0.1).at(-0.09, 0.29, 0.0));
                kit.put(paint(0xf07830), ellipsoid([0.07, 0.022, 0.055]).at(-0.19, 0.27, 0.0));
                for side in [-1.0, 1.0] {
                    kit.put(paint(CHARCOAL), ball(0.017).at(-0.14, 0.32, 0.075 * side));
                    kit.put(
                        paint(0xf0a828),
                        ellipsoid([0.1, 0.06, 0.035]).at(0.02, 0.14, 0.12 * side),
                    );
                }
            }
            Toy::Disc => {
                let propped = |shape: Shape| shape.pitched(0.4).at(0.0, 0.1, 0.0);
                let dome = [[0.0, 0.01], [0.24, 0.0], [0.25, 0.025], [0.21, 0.055], [0.0, 0.07]];
                kit.put(paint(0x2fa8d8), propped(lathe(&dome)));
                kit.put(paint(CREAM), propped(ring(0.14, 0.014).at(0.0, 0.058, 0.0)));
            }
            Toy::Rope => {
                for (strand, rgb) in [RED, CREAM, 0x2f66b8].into_iter().enumerate() {
                    let twist = |step: i32| {
                        let (sin, cos) =
                            libm::sincosf(step as f32 * 0.8 + strand as f32 * TAU / 3.0);
                        [step as f32 * 0.035, 0.08 + sin * 0.03, cos * 0.03, 0.028]
                    };
                    kit.put(cloth(rgb), tube(&(-9..=9).map(twist).collect::<Vec<_>>()));
                }
                kit.pair(cloth(RED), ellipsoid([0.06, 0.08, 0.08]).at(0.21, 0.08, 0.0));
            }
            Toy::Stick => {
                let path = [
                    [-0.36, 0.05, 0.0, 0.05],
                    [-0.05, 0.07, 0.04, 0.045],
                    [0.36, 0.05, -0.03, 0.035],
                ];
                kit.put(walnut(), tube(&path));
                kit.put(walnut(), tube(&[[0.0, 0.07, 0.03, 0.035], [0.17, 0.2, 0.08, 0.022]]));
                kit.put(
                    leaf(0x7cb048),
                    ellipsoid([0.08, 0.045, 0.012]).rolled(0.7).at(0.23, 0.26, 0.09),
                );
            }
            Toy::Teddy => {
                let (fur, pads) = (cloth(0xb87c48), cloth(0xecd0a4));
                kit.put(fur, ellipsoid([0.115, 0.13, 0.1]).at(0.0, 0.13, 0.0));
                kit.put(fur, ball(0.105).at(0.0, 0.32, 0.01));
                kit.pair(fur, ellipsoid([0.045, 0.045, 0.025]).at(0.085, 0.4, 0.0));
                kit.pair(fur, rod([0.06, 0.05, 0.03], [0.13, 0.05, 0.16], 0.048));
                kit.pair(fur, rod([0.1, 0.21, 0.01], [0.17, 0.14, 0.06], 0.041));
                kit.put(pads, ellipsoid([0.048, 0.038, 0.04]).at(0.0, 0.3, 0.095));
                kit.put(paint(CHARCOAL), ball(0.016).at(0.0, 0.315, 0.132));
                kit.pair(paint(CHARCOAL), ball(0.013).at(0.042, 0.35, 0.098));
                kit.put(cloth(RED), ring(0.075, 0.02).at(0.0, 0.235, 0.005));
            }
            Toy::Slipper => {
                kit.put(cloth(CREAM), ellipsoid([0.27, 0.035, 0.11]).at(0.0, 0.035, 0.0));
                kit.put(cloth(0x9a3c58), ellipsoid([0.17, 0.085, 0.11]).at(-0.1, 0.085, 0.0));
                kit.put(
                    cloth(CREAM),
                    ring(0.075, 0.025).rolled(FRAC_PI_2 - 0.3).at(0.03, 0.09, 0.0),
                );
                kit.put(cloth(0xf4c8d0), ball(0.05).at(-0.14, 0.19, 0.0));
            }
            Toy::HardHat => {
                let shell = [
                    [0.0, 0.0],
                    [0.2, 0.0],
                    [0.2, 0.02],
                    [0.165, 0.03],
                    [0.158, 0.09],
                    [0.135, 0.145],
                    [0.1, 0.18],
                    [0.055, 0.202],
                    [0.0, 0.21],
                ];
                // It lies tipped back, or the grass would hide its brim.
                let ridge = ellipsoid([0.15, 0.11, 0.04]).at(0.0, 0.112, 0.0);
                let peak = ellipsoid([0.15, 0.018, 0.15]).at(-0.14, 0.018, 0.0);
                for piece in [lathe(&shell), ridge, peak] {
                    kit.put(paint(YELLOW), piece.rolled(-0.3).at(0.0, 0.06, 0.0));
                }
            }
            Toy::Cone => {
                kit.put(paint(0xf06428), rounded([0.32, 0.04, 0.32], 0.018).at(0.0, 0.02, 0.0));
                kit.put(paint(0xf06428), lathe(&[[0.125, 0.03], [0.035, 0.43], [0.0, 0.44]]));
                kit.put(paint(CREAM), lathe(&[[0.095, 0.19], [0.07, 0.3]]));
            }
        }
    }
}
