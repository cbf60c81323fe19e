//! Body plans, as the files in `data/bodies/` state them. `docs/limbs.md` explains each field.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::springs::Medium;
use super::volume::Groups;
use crate::assets::{self, Cached};

const MAX_SPRINGS: usize = 400;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub medium: Medium,
    /// What spreads it away from its root, in m/s² at a scale of 1.
    pub buoyancy: f32,
    /// The beats from one spike of the pacemaker to the next.
    pub beats: u32,
    /// How many nerves run down the body. They take the spikes in turn, and each bends it its way.
    pub nerves: usize,
    pub trunk: Segment,
}

/// A chain of springs. Lengths are in metres and angles in degrees.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Segment {
    pub springs: usize,
    /// The least and the most.
    pub length: [f32; 2],
    /// At its start and at its end.
    pub radius: [f32; 2],
    /// The least and the most that stand in a ring round the parent.
    pub copies: [usize; 2],
    /// Where on the parent it starts, from 0 to 1.
    pub at: f32,
    /// Its angle to the parent.
    pub splay: f32,
    /// How far it curves at rest, over its whole length. Below 0 is inwards.
    pub curl: f32,
    pub stiffness: f32,
    /// The springs that a spike passes in a beat.
    pub pace: f32,
    /// How far a spike bends the first joint and the last.
    pub swing: [f32; 2],
    /// How far the plane of that swing turns from start to end.
    pub twist: f32,
    /// How far each joint bends when the body clenches or flinches.
    pub clench: f32,
    /// The width of a frill along it.
    pub veil: f32,
    /// Whether a membrane joins the copies.
    pub bell: bool,
    pub volumes: Groups,
    pub branches: Vec<Segment>,
}

impl Default for Segment {
    fn default() -> Self {
        Self {
            springs: 8,
            length: [1.0, 1.0],
            radius: [0.02, 0.0],
            copies: [1, 1],
            at: 1.0,
            splay: 0.0,
            curl: 0.0,
            stiffness: 1200.0,
            pace: 4.0,
            swing: [0.0, 0.0],
            twist: 0.0,
            clench: 0.0,
            veil: 0.0,
            bell: false,
            volumes: Groups::default(),
            branches: Vec::new(),
        }
    }
}

impl Plan {
    /// Every plan in `data/bodies/`, by path.
    pub fn all() -> &'static [(&'static str, Plan)] {
        static PLANS: Cached<Vec<(&str, Plan)>> = Cached::new("data/bodies/", || {
            let read = |path| {
                assets::json::<Plan>(path)
                    .checked()
                    .unwrap_or_else(|why| assets::reject(path, "", why))
            };
            assets::folder("data/bodies/").map(|(path, _)| (path, read(path))).collect()
        });
        &PLANS
    }

    /// By its file's name, without the extension.
    pub fn named(name: &str) -> Option<&'static Plan> {
        let wanted = format!("data/bodies/{name}.json");
        Self::all().iter().find(|(path, _)| *path == wanted).map(|(_, plan)| plan)
    }

    #[cfg(test)]
    pub fn parse(json: &str) -> Result<Self, String> {
        serde_json::from_str::<Self>(json).map_err(|error| error.to_string())?.checked()
    }

    /// Accepts only what the integrator can keep stable.
    fn checked(self) -> Result<Self, String> {
        let Medium { damping, drag_across, drag_along, propulsion } = self.medium;
        within("damping or drag", &[damping, drag_across, drag_along], 0.0..=40.0)?;
        within("propulsion", &[propulsion], -10.0..=10.0)?;
        within("buoyancy", &[self.buoyancy], 0.0..=10.0)?;
        within("beats", &[self.beats], 1..=8)?;
        within("nerves", &[self.nerves], 1..=4)?;
        within("the trunk's copies", &self.trunk.copies, 1..=1)?;
        within("a body's number of springs", &[self.trunk.checked_springs()?], 1..=MAX_SPRINGS)?;
        Ok(self)
    }
}

impl Segment {
    /// The most springs that it can grow, with its branches.
    fn checked_springs(&self) -> Result<usize, String> {
        within("springs", &[self.springs], 1..=64)?;
        within("length", &self.length, 0.02..=20.0)?;
        within("radius or veil", &[self.radius[0], self.radius[1], self.veil], 0.0..=2.0)?;
        within("copies", &self.copies, self.copies[0].max(1)..=12)?;
        within("at", &[self.at], 0.0..=1.0)?;
        within("splay", &[self.splay], -110.0..=110.0)?;
        within("curl for each spring", &[self.curl / self.springs as f32], -45.0..=45.0)?;
        within("stiffness", &[self.stiffness], 0.0..=1800.0)?;
        within("pace", &[self.pace], 0.5..=48.0)?;
        within("swing or clench", &[self.swing[0], self.swing[1], self.clench], -45.0..=45.0)?;
        let branches = self.branches.iter().map(Self::checked_springs).sum::<Result<usize, _>>()?;
        Ok(((self.springs + branches) * self.copies[1]).min(MAX_SPRINGS + 1))
    }
}

fn within<T>(what: &str, values: &[T], range: RangeInclusive<T>) -> Result<(), String>
where
    T: PartialOrd + std::fmt::Display,
{
    match values.iter().find(|value| !range.contains(value)) {
        Some(value) => {
            Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_plan_is_refused_with_the_name_of_its_fault() {
        let fault = |trunk: &str| {
            let medium = r#"{"damping": 0, "drag_across": 8, "drag_along": 1, "propulsion": 0}"#;
            let json = format!(
                r#"{{"medium": {medium}, "buoyancy": 0, "beats": 1, "nerves": 2, "trunk": {trunk}}}"#
            );
            Plan::parse(&json).unwrap_err()
        };
        assert_eq!(fault(r#"{"stiffness": 9000}"#), "stiffness must be from 0 to 1800, not 9000");
        assert!(fault(r#"{"sprigs": 3}"#).contains("sprigs"));
        assert!(fault(r#"{"branches": [{"copies": [5, 2]}]}"#).contains("copies"));
        assert!(fault(r#"{"branches": [{"springs": 64, "copies": [12, 12]}]}"#).contains("400"));
    }
}
