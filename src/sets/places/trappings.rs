//! What a place leaves on whoever is there: a deposit, a helmet, tracks and a keepsake.

use std::sync::Arc;

use glam::Vec4;

use crate::draw::{DrawList, Instance, Material};
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;
use crate::place::{Place, Thing};

/// One of a place's things, which code puts where it belongs.
pub struct Trapping {
    mesh: Arc<Mesh>,
    material: Material,
}

pub fn material(thing: &'static Thing) -> Material {
    match thing.translucent {
        true => Material::translucent(&thing.material),
        false => Material::opaque(&thing.material),
    }
}

impl Trapping {
    /// None if the place has no such thing.
    pub fn of(place: &'static Place, name: &str, detail: Detail) -> Option<Self> {
        let mesh = Arc::new(place.mesh(name, detail)?);
        Some(Self { mesh, material: material(&place.things[name]) })
    }

    pub fn triangles(&self) -> usize {
        self.mesh.triangles()
    }

    pub fn draw(&self, instances: impl IntoIterator<Item = Instance>, list: &mut DrawList) {
        let instances: Vec<Instance> = instances.into_iter().collect();
        if !instances.is_empty() {
            list.add(&self.mesh, self.material, instances).main_pass_only = true;
        }
    }
}

/// A solid thing that has lain in a place for a share of the time that it takes to be covered.
pub fn covered(instance: Instance, place: &Place, share: f32) -> Instance {
    let deposit = place.deposit.map_or(Vec4::ZERO, |(colour, most)| colour.0.extend(most * share));
    instance.with_data(instance.data[0], deposit)
}
