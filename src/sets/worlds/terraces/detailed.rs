//! A mesh at two levels of detail.

use std::sync::Arc;

use crate::draw::Quality;
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;

pub struct Detailed([Arc<Mesh>; 2]);

impl Detailed {
    pub fn new(make: impl FnMut(Detail) -> Mesh) -> Self {
        Self([Detail::Near, Detail::Far].map(make).map(Arc::new))
    }

    /// Several meshes that are made together, such as a rock and the trees on it.
    pub fn several<const N: usize>(make: impl FnMut(Detail) -> [Mesh; N]) -> [Self; N] {
        let [near, far] = [Detail::Near, Detail::Far].map(make).map(|all| all.map(Arc::new));
        std::array::from_fn(|index| Self([Arc::clone(&near[index]), Arc::clone(&far[index])]))
    }

    pub fn at(&self, quality: Quality) -> &Arc<Mesh> {
        &self.0[usize::from(quality == Quality::Low)]
    }
}
