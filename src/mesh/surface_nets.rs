//! Surface nets turn a distance field into a mesh: one vertex in each grid cell that the skin
//! passes through, and one quad across each grid edge that it cuts.

use glam::{USizeVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Bounds, Mesh, Vertex};

/// A cell's edges: the corner at which each starts, with a bit for each axis, and its own axis.
const EDGES: [(usize, usize); 12] = [
    (0, 0),
    (0, 1),
    (0, 2),
    (1, 1),
    (1, 2),
    (2, 0),
    (2, 2),
    (3, 2),
    (4, 0),
    (4, 1),
    (5, 1),
    (6, 0),
];

/// The distance to a skin at each node of a grid. A cell is known by its lowest node.
pub struct Field {
    origin: Vec3,
    spacing: f32,
    size: USizeVec3,
    /// Negative inside. They run along x, then y, then z.
    distances: Vec<f32>,
}

impl Field {
    /// Empty space. The bounds should leave two cells to spare all round the skin.
    pub fn new(bounds: Bounds, spacing: f32) -> Self {
        let size = (bounds.size() / spacing).as_usizevec3() + 2;
        Self { origin: bounds.min, spacing, size, distances: vec![1.0; size.element_product()] }
    }

    /// Asks for the distance wherever the skin may be near.
    pub fn sampled(bounds: Bounds, spacing: f32, distance: impl Fn(Vec3) -> f32) -> Self {
        Self::extruded(bounds, spacing, |_| (), |place, ()| distance(place))
    }

    /// The same for a shape that is made from a `profile` in x and y. That is asked only once for
    /// each place, and its answer is handed to `distance` at every depth.
    pub fn extruded<T: Copy>(
        bounds: Bounds,
        spacing: f32,
        profile: impl Fn(Vec2) -> T,
        distance: impl Fn(Vec3, T) -> f32,
    ) -> Self {
        let mut field = Self::new(bounds, spacing);
        let size = field.size;
        let mut known = vec![None; size.x * size.y];
        for (index, row) in field.distances.chunks_mut(size.x).enumerate() {
            let mut at = USizeVec3::new(0, index % size.y, index / size.y);
            while at.x < size.x {
                let place = bounds.min + at.as_vec3() * spacing;
                let known = &mut known[at.y * size.x + at.x];
                let distance = distance(place, *known.get_or_insert_with(|| profile(place.xy())));
                // Well outside the skin, the next few nodes of the row are outside too.
                let run = ((0.7 * distance / spacing - 1.0) as usize).clamp(1, size.x - at.x);
                row[at.x..at.x + run].fill(distance);
                at.x += run;
            }
        }
        field
    }

    /// Changes the distance at each node in a box, given the node's place and its distance so far.
    pub fn update(&mut self, within: Bounds, change: impl Fn(Vec3, f32) -> f32) {
        let [low, high] = [within.min, within.max]
            .map(|corner| ((corner - self.origin) / self.spacing).as_usizevec3());
        let strides = USizeVec3::from(self.strides());
        for (y, z) in (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z))) {
            for at in (low.x..=high.x).map(|x| USizeVec3::new(x, y, z)) {
                let distance = &mut self.distances[at.dot(strides)];
                *distance = change(self.origin + at.as_vec3() * self.spacing, *distance);
            }
        }
    }

    /// The skin, with the vertex that `vertex_in` makes for each cell on it.
    pub fn mesh(&self, vertex_in: impl Fn(usize) -> Vertex) -> Mesh {
        let (strides, mut mesh) = (self.strides(), Mesh::default());
        let mut vertices = vec![None; self.distances.len()];
        let is_inside = |node: usize| self.distances[node] < 0.0;
        let has_neighbours = |node: usize| {
            let at = self.coordinates(node);
            at.cmpgt(USizeVec3::ZERO).all() && (at + 1).cmplt(self.size).all()
        };
        for node in (0..vertices.len()).filter(|&node| is_inside(node) && has_neighbours(node)) {
            for axis in 0..3 {
                let [along, u, v] = [0, 1, 2].map(|turn| strides[(axis + turn) % 3]);
                let edges = [(node + along, node, [u, v]), (node - along, node - along, [v, u])];
                for (_, low, [u, v]) in edges.into_iter().filter(|edge| !is_inside(edge.0)) {
                    let [a, b, c, d] = [low - u - v, low - v, low, low - u].map(|cell| {
                        *vertices[cell].get_or_insert_with(|| mesh.vertex(vertex_in(cell)))
                    });
                    mesh.quad(a, b, c, d);
                }
            }
        }
        mesh
    }

    pub fn centre(&self, cell: usize) -> Vec3 {
        self.place(cell) + self.spacing / 2.0
    }

    /// The mean of the places where the skin crosses a cell's edges, and its normal there.
    pub fn crossing(&self, cell: usize) -> (Vec3, Vec3) {
        let strides = self.strides();
        let slope = |at: usize| {
            Vec3::from(strides.map(|step| self.distances[at + step] - self.distances[at - step]))
        };
        let (mut sum, mut normal, mut crossings) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        for &(corner, axis) in &EDGES {
            let offset = USizeVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
            let start = cell + offset.dot(strides.into());
            let (from, to) = (self.distances[start], self.distances[start + strides[axis]]);
            if (from < 0.0) != (to < 0.0) {
                let share = from / (from - to);
                sum += offset.as_vec3() + Vec3::AXES[axis] * share;
                normal += slope(start).lerp(slope(start + strides[axis]), share);
                crossings += 1.0;
            }
        }
        (self.place(cell) + sum / crossings * self.spacing, normal.normalize_or(Vec3::Y))
    }

    fn strides(&self) -> [usize; 3] {
        [1, self.size.x, self.size.x * self.size.y]
    }

    fn coordinates(&self, node: usize) -> USizeVec3 {
        USizeVec3::splat(node) / USizeVec3::from(self.strides()) % self.size
    }

    fn place(&self, node: usize) -> Vec3 {
        self.origin + self.coordinates(node).as_vec3() * self.spacing
    }
}

/// The distance to two solids at once, with a fillet `softness` wide where they meet.
pub fn melt(one: f32, other: f32, softness: f32) -> f32 {
    let overlap = (softness - (one - other).abs()).max(0.0);
    one.min(other) - overlap * overlap / (4.0 * softness)
}
