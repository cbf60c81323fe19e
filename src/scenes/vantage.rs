//! Finds the side from which a place in the city is least hidden by towers.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::curve::smooth;
use crate::grid::Region;
use crate::site::city::on_ground;
use crate::site::{Site, TALLEST};

const BEARINGS: u8 = 16;

#[derive(Clone, Copy)]
pub struct Vantage {
    pub place: Vec3,
    /// From the place to the camera, along the ground.
    away: Vec3,
}

impl Vantage {
    pub fn on(site: &Site, place: Vec3, distance: f32) -> Self {
        let obstruction = |away: &Vec3| {
            let foreground = place.with_y(0.0) + *away * 0.65;
            let nearness = |region: &Region| {
                smooth(on_ground(region.centroid).distance(foreground) / distance, 0.55, 0.2)
            };
            let towers = site.maze.regions.iter().zip(&site.plots);
            towers.map(|(region, plot)| nearness(region) * plot.height.powi(3)).sum::<f32>()
        };
        let ways = (0..BEARINGS).map(|step| {
            Quat::from_rotation_y(f32::from(step) * TAU / f32::from(BEARINGS)) * Vec3::Z * distance
        });
        let away = ways.min_by(|a, b| obstruction(a).total_cmp(&obstruction(b))).unwrap_or(Vec3::Z);
        Self { place, away }
    }

    /// Just above the roofs. `drift`, from -0.5 to 0.5, goes a little way round; `reach` is a share
    /// of the distance.
    pub fn eye(self, drift: f32, reach: f32) -> Vec3 {
        (self.place + Quat::from_rotation_y(0.3 * drift) * self.away * reach).with_y(TALLEST + 0.6)
    }
}
