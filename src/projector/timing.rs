//! Frame times for the report, in memory that does not grow.

use std::time::Duration;

use serde::Serialize;

use crate::draw::{DrawList, Quality};

/// Bins are one percent wide, from a microsecond up to several minutes.
const SHORTEST: f32 = 1e-6;
const GROWTH: f32 = 1.01;
const BINS: usize = 2000;

/// A histogram of durations.
pub struct Timings(Vec<u64>);

impl Default for Timings {
    fn default() -> Self {
        Self(vec![0; BINS])
    }
}

impl Timings {
    pub fn add(&mut self, seconds: f32) {
        let bin = (libm::logf(seconds / SHORTEST) / libm::logf(GROWTH)).round();
        self.0[(bin as usize).min(BINS - 1)] += 1;
    }

    /// The milliseconds within which this share of the durations lie; 0 if there are none.
    pub fn quantile_ms(&self, share: f64) -> f64 {
        let rank = (self.0.iter().sum::<u64>() as f64 * share).ceil() as u64;
        let mut seen = 0;
        let bin = self.0.iter().position(|count| {
            seen += count;
            seen >= rank.max(1)
        });
        let seconds = bin.map_or(0.0, |bin| SHORTEST * libm::powf(GROWTH, bin as f32));
        (f64::from(seconds) * 1e6).round() / 1e3
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct FrameReport {
    count: u64,
    /// From the program's launch until the first frame after the warm-up was drawn.
    first_ms: u64,
    median_ms: f64,
    p99_ms: f64,
    /// Stepping and building the draw list.
    cpu_p99_ms: f64,
    max_draw_calls: usize,
    max_triangles: usize,
    /// The most meshes and textures that scenes had on the GPU at once.
    max_gpu_objects: usize,
    /// Programs first compiled or first drawn after the warm-up.
    late_shaders: usize,
    /// What the last frame was drawn with.
    quality: &'static str,
    render_scale: f32,
}

pub struct FrameLog {
    pub intervals: Timings,
    cpu: Timings,
    so_far: FrameReport,
}

impl FrameLog {
    /// Esc may come before any frame, and the report then names the quality that it would have had.
    pub fn new(quality: Quality) -> Self {
        let so_far =
            FrameReport { quality: quality.name(), render_scale: 1.0, ..Default::default() };
        Self { intervals: Timings::default(), cpu: Timings::default(), so_far }
    }

    pub fn note(&mut self, cpu_seconds: f32, list: &DrawList, render_scale: f32) {
        self.cpu.add(cpu_seconds);
        let (report, cost) = (&mut self.so_far, list.cost());
        report.count += 1;
        report.max_draw_calls = report.max_draw_calls.max(cost.draw_calls);
        report.max_triangles = report.max_triangles.max(cost.triangles);
        report.quality = list.quality.name();
        report.render_scale = render_scale;
    }

    pub fn note_drawn(&mut self, since_launch: Duration, gpu_objects: usize, late_shaders: usize) {
        let report = &mut self.so_far;
        report.late_shaders = late_shaders;
        report.max_gpu_objects = report.max_gpu_objects.max(gpu_objects);
        if report.count == 1 {
            report.first_ms = since_launch.as_millis() as u64;
        }
    }

    pub fn report(&self) -> FrameReport {
        FrameReport {
            median_ms: self.intervals.quantile_ms(0.5),
            p99_ms: self.intervals.quantile_ms(0.99),
            cpu_p99_ms: self.cpu.quantile_ms(0.99),
            ..self.so_far.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_right_to_a_percent() {
        let mut timings = Timings::default();
        (1..=1000).for_each(|ms| timings.add(ms as f32 / 1000.0));
        for (share, ms) in [(0.5, 500.0), (0.99, 990.0), (1.0, 1000.0)] {
            assert!((timings.quantile_ms(share) / ms - 1.0).abs() < 0.01);
        }
    }
}
