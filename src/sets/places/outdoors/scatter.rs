//! Draws thousands of repeated things in a few calls, each as finely as its distance deserves.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::PERIOD;
use super::land::Plan;
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Lamp, Material, Quality, Sphere};
use crate::mesh::Mesh;
use crate::place::{Light, Motion};

/// How many times its height a thing may be out of view and still cast a shadow into it.
const SHADOW_LENGTH: f32 = 3.0;
/// Leaves stand this far out from the mesh that a thing is measured by.
const SLACK: f32 = 1.5;

/// One mesh of a thing, and the distances from which it is drawn at high quality.
pub struct Layer {
    mesh: Arc<Mesh>,
    distances: Range<f32>,
    material: Material,
    casts_shadows: bool,
}

impl Layer {
    pub fn solid(mesh: Mesh, distances: Range<f32>) -> Self {
        Self { mesh: Arc::new(mesh), distances, material: Material::SOLID, casts_shadows: true }
    }

    /// Costs a third as much: it casts no shadow.
    pub fn main_pass_only(mesh: Mesh, distances: Range<f32>) -> Self {
        Self { casts_shadows: false, ..Self::solid(mesh, distances) }
    }

    pub fn of(self, material: Material) -> Self {
        Self { material, ..self }
    }

    fn showing<'a>(
        &self,
        sightings: &'a [Sighting],
        remoteness: f32,
    ) -> impl Iterator<Item = &'a Sighting> {
        sightings.iter().filter(move |sighting| {
            self.distances.contains(&(sighting.distance * remoteness))
                && (sighting.in_view || self.casts_shadows)
        })
    }
}

pub struct Thing {
    pub transform: Affine3A,
    pub tint: Colour,
    /// It would be in the way of the cameras at a building site.
    pub street_only: bool,
    pub motion: Option<&'static Motion>,
}

/// All the things of one kind in one period of the world.
pub struct Species {
    pub layers: Vec<Layer>,
    pub things: Vec<Thing>,
    /// If its mesh has a second part, that is the lantern.
    pub light: Option<Light>,
    /// Around one thing at its natural size.
    bounds: Sphere,
}

impl Species {
    pub fn new(layers: impl Into<Vec<Layer>>) -> Self {
        let layers = layers.into();
        let around = layers[0].mesh.bounds();
        let bounds =
            Sphere { centre: around.centre(), radius: around.size().length() / 2.0 + SLACK };
        Self { layers, things: Vec::new(), light: None, bounds }
    }

    /// Each thing is looked for in the period of the world that brings it nearest to the camera.
    fn sightings(&self, street: bool, remoteness: f32, list: &DrawList) -> Vec<Sighting> {
        let (eye, frustum) = (list.camera.eye, list.frustum());
        let downsun = -list.air.sun.with_y(0.0);
        let furthest = self.layers.iter().fold(0.0, |far, layer| layer.distances.end.max(far));
        let sighting = |&Thing { transform, tint, motion, .. }: &Thing| {
            let mut transform = motion.map_or(transform, |motion| motion.at(transform, list.time));
            transform.translation.x +=
                ((eye.x - transform.translation.x) / PERIOD).round() * PERIOD;
            let distance = eye.distance(transform.translation.into());
            if distance * remoteness >= furthest {
                return None;
            }
            let centre = transform.transform_point3(self.bounds.centre);
            let size = transform.x_axis.length().max(transform.y_axis.length());
            let (radius, half_shadow) = (self.bounds.radius * size, centre.y * SHADOW_LENGTH);
            let in_view = frustum.sees(centre, radius);
            let shades = || {
                list.quality > Quality::Low
                    && frustum.sees(centre + downsun * half_shadow, radius + half_shadow)
            };
            (in_view || shades()).then_some(Sighting { transform, tint, distance, in_view })
        };
        self.things
            .iter()
            .filter(|thing| street || !thing.street_only)
            .filter_map(sighting)
            .collect()
    }
}

/// A thing that is in view, or whose shadow may be.
struct Sighting {
    transform: Affine3A,
    tint: Colour,
    distance: f32,
    in_view: bool,
}

pub struct Scatter {
    pub species: Vec<Species>,
}

impl Scatter {
    /// Draws at most `allowance` triangles, all passes counted.
    pub fn draw(&self, plan: Plan, allowance: usize, list: &mut DrawList) {
        // Lower qualities and crowded views see everything as if it were further off.
        let mut remoteness = list.quality.pick(2.9, 1.35, 1.0);
        let sighted: Vec<(&Species, Vec<Sighting>)> = self
            .species
            .iter()
            .map(|species| (species, species.sightings(plan.in_street > 0.0, remoteness, list)))
            .collect();
        let passes = list.passes_of_a_solid();
        let cost = |remoteness: f32| -> usize {
            let layers = sighted.iter().flat_map(|(species, sightings)| {
                species.layers.iter().map(move |layer| (layer, sightings))
            });
            let each = |layer: &Layer| {
                layer.mesh.triangles() * if layer.casts_shadows { passes } else { 1 }
            };
            layers
                .map(|(layer, sightings)| {
                    layer.showing(sightings, remoteness).count() * each(layer)
                })
                .sum()
        };
        while cost(remoteness) > allowance && remoteness < 100.0 {
            remoteness *= 1.05;
        }

        for (species, sightings) in &sighted {
            for layer in &species.layers {
                let mut instances = Vec::new();
                for sighting in layer.showing(sightings, remoteness) {
                    let instance = Instance::new(sighting.transform).tinted(sighting.tint);
                    instances.push(instance);
                    if layer.mesh.parts() > 1 {
                        instances.push(instance.glowing(3.0 * plan.lamps_lit));
                    }
                    if let Some(light) = species.light.filter(|_| plan.lamps_lit > 0.0) {
                        shine(light, sighting.transform, plan.lamps_lit, list);
                    }
                }
                if !instances.is_empty() && layer.mesh.triangles() > 0 {
                    list.add(&layer.mesh, layer.material, instances).with(plan).main_pass_only =
                        !layer.casts_shadows;
                }
            }
        }
    }
}

/// A lamp's halo, and the cone of light under it.
fn shine(light: Light, transform: Affine3A, strength: f32, list: &mut DrawList) {
    let (lantern, colour) = (transform.transform_point3(light.at), light.colour * strength);
    if light.halo > 0.0 {
        list.glow(lantern, light.halo, colour * 0.3);
    }
    if light.pool > 0.0 {
        let foot = lantern.with_y(transform.translation.y.min(lantern.y - 0.5));
        let cone = Lamp::spot(lantern + Vec3::Y * 0.3, foot, light.pool, colour * 3.6);
        list.lamps.push(cone.in_mist(1.1));
    }
}
