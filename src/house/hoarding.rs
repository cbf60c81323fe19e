//! The board on which a house that was built from a plan shows the drawing.

use glam::{IVec2, Vec2, Vec3};

use super::Pose;
use super::props::finishes::{CHARCOAL, CREAM, oak, paint};
use crate::grid::{Grid, Rect, rectangles};
use crate::mesh::shapes::{Detail, Kit, plank, rounded};
use crate::mesh::{Finish, Mesh, Surface};

/// In metres: the drawing's longer side, the margin round it, and the height of the board's foot.
const SIDE: f32 = 4.4;
const MARGIN: f32 = 0.3;
const FOOT: f32 = 2.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Hoarding {
    /// Its walls are the ink, and its first row is the top.
    pub drawing: Grid,
    pub pose: Pose,
}

impl Hoarding {
    /// The most cells along either side of a drawing.
    pub const CELLS: usize = 96;

    /// Shrinks some lines of a plan to a drawing. A line stays, however thin it is.
    pub fn of(lines: &[Rect], pose: Pose) -> Option<Self> {
        let min = lines.iter().map(|line| line.min()).reduce(Vec2::min)?;
        let size = lines.iter().map(|line| line.min() + line.size()).reduce(Vec2::max)? - min;
        let scale = Self::CELLS as f32 / size.max_element();
        let cells = (size * scale).round().as_ivec2().max(IVec2::ONE);
        let mut inked = vec![false; cells.element_product() as usize];
        for line in lines {
            let [first, last] = [line.min() + 0.5, line.min() + line.size() - 0.5]
                .map(|corner| ((corner - min) * scale).as_ivec2().min(cells - 1));
            for y in first.y..=last.y {
                inked[(y * cells.x + first.x) as usize..=(y * cells.x + last.x) as usize]
                    .fill(true);
            }
        }
        let (width, height) = (cells.x as usize, cells.y as usize);
        Some(Self { drawing: Grid::from_fn(width, height, |x, y| inked[y * width + x]), pose })
    }

    /// It stands on the origin and faces +z.
    pub fn mesh(&self, detail: Detail) -> Mesh {
        let cells = Vec2::new(self.drawing.width() as f32, self.drawing.height() as f32);
        let cell = SIDE / cells.max_element();
        let (board, mut kit) = (cells * cell + 2.0 * MARGIN, Kit::new(detail));
        let middle = FOOT + board.y / 2.0;
        kit.put(paint(CREAM), plank([board.x, board.y, 0.1]).at(0.0, middle, 0.0));
        kit.put(oak(), rounded([board.x + 0.2, board.y + 0.2, 0.12], 0.04).at(0.0, middle, -0.04));
        kit.pair(
            oak(),
            rounded([0.18, middle, 0.18], 0.04).at(0.35 * board.x, middle / 2.0, -0.18),
        );
        let on_board = |at: Vec2| {
            let from_middle = (at - cells / 2.0) * cell;
            Vec3::new(from_middle.x, middle - from_middle.y, 0.07)
        };
        let ink = Finish(paint(CHARCOAL).0, Surface::Fabric);
        for stroke in rectangles(&self.drawing) {
            let corners = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
            kit.mesh
                .face(&corners.map(|corner| on_board(stroke.min() + corner * stroke.size())), ink);
        }
        kit.mesh
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thin_l_is_still_an_l_and_is_the_right_way_up() {
        let lines = [
            Rect { x: 100, z: 100, width: 1, depth: 800 },
            Rect { x: 100, z: 899, width: 400, depth: 1 },
        ];
        let hoarding = Hoarding::of(&lines, Pose::default()).unwrap();
        let drawing = &hoarding.drawing;
        assert_eq!((drawing.width(), drawing.height()), (48, 96));
        assert_eq!(drawing.cells().iter().filter(|&&cell| cell == 1).count(), 48 + 96 - 1);

        let mesh = hoarding.mesh(Detail::Far);
        let ink = mesh.vertices.iter().filter(|vertex| vertex.is(Surface::Fabric));
        let right_end = ink.max_by(|a, b| a.position.x.total_cmp(&b.position.x)).unwrap();
        assert!(right_end.position.y < FOOT + 2.0 * MARGIN && right_end.normal.z > 0.9);
        assert_eq!(Hoarding::of(&[], Pose::default()), None);
    }
}
