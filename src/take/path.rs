//! A point's way from one place to another, for whatever is moved by hand.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::curve::{smooth, window};
use crate::time::Span;

#[derive(Clone, Copy)]
pub struct Path {
    from: Vec3,
    pub to: Vec3,
    span: Span,
    ease: fn(f32) -> f32,
    /// How far it shakes, how often in a second, and when.
    shake: Option<(Vec3, f32, Span)>,
}

pub fn gently(share: f32) -> f32 {
    smooth(share, 0.0, 1.0)
}

/// Like a blow, which is fastest as it lands.
pub fn sharply(share: f32) -> f32 {
    share * share * share
}

impl Path {
    pub fn new(from: Vec3, to: Vec3, span: Span, ease: fn(f32) -> f32) -> Self {
        Self { from, to, span, ease, shake: None }
    }

    pub fn resting(at: Vec3) -> Self {
        Self::new(at, at, Span { start: -1.0, end: 0.0 }, gently)
    }

    pub fn shake(&mut self, reach: Vec3, per_second: f32, span: Span) {
        self.shake = Some((reach, per_second, span));
    }

    /// How much of the way is done.
    pub fn share(&self, now: f32) -> f32 {
        (self.ease)(self.span.progress(now))
    }

    pub fn at(&self, now: f32) -> Vec3 {
        let shaken = self.shake.map_or(Vec3::ZERO, |(reach, per_second, Span { start, end })| {
            reach * libm::sinf(TAU * per_second * (now - start)) * window(now, start, end, 0.06)
        });
        self.from.lerp(self.to, self.share(now)) + shaken
    }
}
