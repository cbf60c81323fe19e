//! A line in fewer points.

use glam::Vec2;

/// The places of the points to keep. It leaves out each that a straight leg would pass within `tolerance`.
pub fn thinned(line: &[Vec2], tolerance: f32) -> Vec<usize> {
    let mut kept = vec![0];
    for index in 1..line.len() {
        let from = kept[kept.len() - 1];
        let is_passed = |&next: &Vec2| {
            let way = (next - line[from]).normalize_or_zero();
            line[from..=index].iter().all(|&at| way.perp_dot(at - line[from]).abs() < tolerance)
        };
        if !line.get(index + 1).is_some_and(is_passed) && line[index].distance(line[from]) > 0.01 {
            kept.push(index);
        }
    }
    kept
}
