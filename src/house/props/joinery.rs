//! Recipes for what makes a heap read as a house. They may land any way round, so the door and
//! the window have two good sides.

use std::f32::consts::{FRAC_PI_4, PI};

use super::finishes::*;
use crate::colour::Colour;
use crate::mesh::shapes::*;
use crate::mesh::{Finish, Surface};

pub fn door(kit: &mut Kit, colour: Colour) {
    let painted = Finish(colour, Surface::Paint);
    kit.put(stone(0xbdb3a4), rounded([1.6, 0.16, 0.9], 0.05).at(0.0, 0.08, 0.0));
    kit.put(cloth(0x9a6a3c), rounded([0.7, 0.03, 0.26], 0.012).at(0.0, 0.17, 0.28));
    kit.put(trim(), arch(1.3, 2.2, 0.12).at(0.0, 0.16, 0.0));
    kit.pair(trim(), rounded([0.2, 1.56, 0.26], 0.04).at(0.58, 0.94, 0.0));
    for voussoir in 0..7 {
        let length = if voussoir == 3 { 0.3 } else { 0.21 };
        let block = rounded([length, 0.26, 0.28], 0.04).at(0.59, 0.0, 0.0);
        kit.put(trim(), block.rolled((voussoir as f32 + 0.5) / 7.0 * PI).at(0.0, 1.72, 0.0));
    }
    kit.put(painted, plank([0.98, 1.52, 0.16]).at(0.0, 0.92, 0.0));
    kit.put(lamplight(), arch(0.98, 0.5, 0.14).at(0.0, 1.7, 0.0));
    kit.put(trim(), plank([1.0, 0.08, 0.2]).at(0.0, 1.7, 0.0));
    kit.pair(trim(), plank([0.04, 0.5, 0.17]).at(0.0, 0.25, 0.0).rolled(0.55).at(0.0, 1.72, 0.0));
    let panel = Finish(colour * 0.72, Surface::Paint);
    for (y, height) in [(0.52, 0.44), (1.27, 0.56)] {
        kit.pair(panel, rounded([0.3, height, 0.2], 0.025).at(0.21, y, 0.0));
    }
    kit.put(brass(), rounded([0.28, 0.07, 0.2], 0.015).at(0.0, 0.86, 0.0));
    for z in [-0.13, 0.13] {
        kit.put(brass(), ball(0.055).at(0.38, 0.88, z));
    }
}

pub fn window(kit: &mut Kit, colour: Colour) {
    kit.put(lamplight(), plank([0.8, 1.04, 0.08]).at(0.0, 0.72, 0.0));
    kit.put(trim(), plank([0.055, 1.04, 0.14]).at(0.0, 0.72, 0.0));
    kit.put(trim(), plank([0.8, 0.055, 0.135]).at(0.0, 0.8, 0.0));
    let curtain = prism(&[[0.38, 0.5], [0.38, 1.24], [0.1, 1.24], [0.22, 0.8]], 0.1);
    kit.pair(Finish(Colour::hex(0xe0602c) * 0.3, Surface::Lamp), curtain);
    window_frame(kit, colour);
}

pub fn broken_window(kit: &mut Kit, colour: Colour) {
    kit.put(cloth(0x17141a), plank([0.8, 1.04, 0.02]).at(0.0, 0.72, 0.0));
    let teeth = [
        [[-0.4, 0.22], [0.0, 0.22], [-0.22, 0.66]],
        [[0.08, 0.22], [0.4, 0.22], [0.34, 0.52]],
        [[0.4, 0.7], [0.4, 1.24], [0.06, 0.92]],
        [[0.1, 1.24], [-0.4, 1.24], [-0.26, 0.9]],
    ];
    teeth.iter().for_each(|tooth| kit.put(paint(0xcfeaf4), prism(tooth, 0.07)));
    window_frame(kit, colour);
}

fn window_frame(kit: &mut Kit, colour: Colour) {
    kit.pair(trim(), rounded([0.11, 1.16, 0.2], 0.03).at(0.43, 0.72, 0.0));
    kit.put(trim(), rounded([1.14, 0.14, 0.26], 0.04).at(0.0, 1.31, 0.0));
    kit.put(trim(), rounded([1.2, 0.1, 0.34], 0.04).at(0.0, 0.2, 0.0));

    let hinged = |shape: Shape| shape.at(0.19, 0.0, 0.0).turned(-0.2).at(0.48, 0.74, 0.02);
    kit.pair(Finish(colour, Surface::Paint), hinged(rounded([0.38, 1.04, 0.07], 0.025)));
    for slat in -2..=2 {
        let louvre = plank([0.26, 0.07, 0.1]).at(0.0, slat as f32 * 0.18, 0.0);
        kit.pair(Finish(colour * 0.65, Surface::Paint), hinged(louvre));
    }

    kit.put(walnut(), rounded([0.96, 0.2, 0.24], 0.025).at(0.0, 0.1, 0.2));
    for (index, x) in [-0.33, -0.11, 0.11, 0.33].into_iter().enumerate() {
        kit.put(leaf(0x4f8a3c), ellipsoid([0.14, 0.09, 0.11]).at(x, 0.24, 0.23));
        kit.put(cloth([RED, 0xf08ca0][index % 2]), ball(0.05).at(x + 0.02, 0.33, 0.28));
    }
}

pub fn chimney(kit: &mut Kit, _colour: Colour) {
    const BRICKS: [u32; 3] = [0xb5573e, 0xc4694a, 0xa24c3a];
    kit.put(stone(0xb98a70), plank([0.74, 1.2, 0.54]).at(0.0, 0.6, 0.0));
    // A stretcher and a header in each course, changing places from one to the next.
    for course in 0..6 {
        let side = if course % 2 == 0 { 1.0 } else { -1.0 };
        for (index, (width, x)) in [(0.5, -0.15), (0.28, 0.26)].into_iter().enumerate() {
            let brick = rounded([width, 0.185, 0.6], 0.025);
            let finish = stone(BRICKS[(course + 2 * index) % 3]);
            kit.put(finish, brick.at(x * side, 0.1 + 0.2 * course as f32, 0.0));
        }
    }
    kit.put(stone(0xd8ccb8), rounded([0.96, 0.14, 0.76], 0.04).at(0.0, 1.26, 0.0));
    for (x, top) in [(-0.2, 0.46), (0.2, 0.34)] {
        let pot = [[0.15, 0.0], [0.115, top - 0.1], [0.15, top - 0.06], [0.14, top], [0.09, top]];
        kit.put(terracotta(), lathe(&pot).at(x, 1.32, 0.0));
        kit.put(stone(CHARCOAL), lathe(&[[0.1, top], [0.0, top - 0.05]]).at(x, 1.32, 0.0));
    }
}

pub fn weathervane(kit: &mut Kit, colour: Colour) {
    let iron = paint(0x38343c);
    let base = [[0.0, 0.0], [0.3, 0.0], [0.29, 0.07], [0.13, 0.2], [0.04, 0.45]];
    kit.put(Finish(colour, Surface::Paint), lathe(&base));
    kit.put(iron, lathe(&[[0.038, 0.4], [0.03, 1.1]]));
    kit.put(brass(), ball(0.09).at(0.0, 0.52, 0.0));
    for quarter in [-FRAC_PI_4, FRAC_PI_4] {
        kit.put(iron, rod([-0.3, 0.72, 0.0], [0.3, 0.72, 0.0], 0.02).turned(quarter));
    }
    kit.four(brass(), ball(0.045).at(0.22, 0.72, 0.22));
    kit.put(brass(), rod([-0.5, 0.98, 0.0], [0.45, 0.98, 0.0], 0.024));
    kit.put(brass(), prism(&[[0.42, 0.88], [0.64, 0.98], [0.42, 1.08]], 0.04));
    kit.put(brass(), prism(&[[-0.6, 0.87], [-0.36, 0.98], [-0.6, 1.09]], 0.04));

    kit.put(brass(), ellipsoid([0.2, 0.14, 0.06]).at(0.0, 1.22, 0.0));
    kit.put(brass(), tube(&[[0.11, 1.25, 0.0, 0.07], [0.18, 1.46, 0.0, 0.06]]));
    kit.put(brass(), prism(&[[0.22, 1.43], [0.33, 1.45], [0.22, 1.5]], 0.03));
    kit.put(paint(RED), ellipsoid([0.08, 0.055, 0.02]).rolled(0.3).at(0.16, 1.54, 0.0));
    for lean in [0.2, 0.65, 1.1] {
        let feather = ellipsoid([0.05, 0.18, 0.025]).at(0.0, 0.17, 0.0);
        kit.put(brass(), feather.rolled(lean).at(-0.12, 1.24, 0.0));
    }
}

pub fn fence(kit: &mut Kit, colour: Colour) {
    let painted = Finish(pastel(colour), Surface::Wood);
    let picket = [[-0.09, 0.0], [0.09, 0.0], [0.09, 0.62], [0.0, 0.74], [-0.09, 0.62]];
    for x in -2..=2 {
        kit.put(painted, prism(&picket, 0.05).at(x as f32 * 0.36, 0.0, 0.03));
    }
    for y in [0.2, 0.48] {
        kit.put(painted, rounded([1.7, 0.08, 0.05], 0.02).at(0.0, y, -0.02));
    }
}
