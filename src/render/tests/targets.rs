use glam::Vec3;

use super::studio::{add_box, darkness, with_renderer};
use crate::draw::Quality;
use crate::render::Sizes;

#[test]
fn a_corner_of_the_multisampled_target_gives_the_same_picture_as_one_made_to_measure() {
    with_renderer(|renderer| {
        let mut list = darkness(Quality::High, Vec3::new(2.0, 1.5, 3.0), Vec3::ZERO);
        add_box(&mut list, Vec3::ZERO, Vec3::ONE, |instance| instance.glowing(1.0));
        let canvas = renderer.canvas((160, 90));
        let sizes = Sizes { output: canvas.size, scene: (320, 180) };
        let mut cropped = vec![0; 160 * 90 * 4];
        renderer.render(&list, Some(canvas), sizes, 1.0);
        renderer.render(&list, Some(canvas), sizes, 0.5);
        renderer.device.context.texture_read_pixels(canvas.colour, &mut cropped);

        // A picture of another size lets the large target go.
        renderer.picture(&list, 16, 9);
        let to_measure = renderer.picture(&list, 160, 90);
        assert!(to_measure.chunks(4).any(|pixel| pixel[0] > 200));
        assert!(cropped.rchunks(160 * 4).eq(to_measure.chunks(160 * 4)));
    });
}
