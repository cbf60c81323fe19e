//! What an operator lines a tracker up by: a grid, the tracker's frame, and the outlines as they come.

use glam::Vec2;

use crate::colour::Colour;
use crate::creature::Troupe;
use crate::draw::DrawList;

/// Squares across the picture, and down it.
const SQUARES: [u8; 2] = [16, 9];

pub fn draw(troupe: &Troupe, list: &mut DrawList) {
    let (screen, view) = (Vec2::new(list.aspect, 1.0), list.camera.view_projection(list.aspect));
    let overlay = &mut list.overlay;
    overlay.dim(0.6);
    for (squares, across, along) in [(SQUARES[0], Vec2::X, Vec2::Y), (SQUARES[1], Vec2::Y, Vec2::X)]
    {
        for line in 0..=squares {
            let start = across * f32::from(line) / f32::from(squares);
            overlay.rule(start * screen, (start + along) * screen, 0.002, Colour::hex(0x909090));
        }
    }
    let seen = |place: &Vec2| {
        (view.project_point3(place.extend(0.0)).truncate() * Vec2::new(0.5, -0.5) + 0.5) * screen
    };
    let mut outline = |corners: &[Vec2], width: f32, colour: u32| {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            overlay.rule(seen(from), seen(to), width, Colour::hex(colour));
        }
    };
    let frame = |corners: &[[f32; 2]]| {
        Vec::from_iter(corners.iter().map(|&it| troupe.frame().to_stage(it)))
    };
    outline(&frame(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]), 0.01, 0xffc020);
    // A flag in the camera's top left corner shows whether it is mirrored.
    outline(&frame(&[[0.0, 0.0], [0.06, 0.0], [0.06, 0.1], [0.0, 0.1]]), 0.01, 0xffc020);
    outline(&frame(&[[0.48, 0.5], [0.52, 0.5]]), 0.005, 0xffc020);
    outline(&frame(&[[0.5, 0.465], [0.5, 0.535]]), 0.005, 0xffc020);
    troupe.tracked().for_each(|contour| outline(contour.corners(), 0.004, 0x30ff70));
}
