//! Which collisions are heard. Each class has a cooldown of its own, so a collapse stays a series of
//! blows, and a rattle never takes the place of a thud.

use glam::Vec3;

use crate::cue::ImpactClass;

/// For light, medium and heavy: the least impulse for each kilogram, in m/s, and the cooldown in
/// ticks.
const CLASSES: [(ImpactClass, f32, u32); 3] =
    [(ImpactClass::Light, 1.0, 9), (ImpactClass::Medium, 4.0, 15), (ImpactClass::Heavy, 9.5, 40)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub class: ImpactClass,
    pub position: Vec3,
    /// The thing's width in metres.
    pub size: f32,
}

impl Impact {
    pub fn of(jolt: f32, position: Vec3, size: f32) -> Option<Self> {
        let class = CLASSES.iter().rfind(|(_, least, _)| jolt >= *least)?.0;
        Some(Self { class, position, size })
    }
}

/// The ticks until each class may sound again.
#[derive(Clone, Default)]
pub struct Cooldowns([u32; 3]);

impl Cooldowns {
    /// Takes one tick's impacts, and returns those that sound.
    pub fn admit(&mut self, mut impacts: Vec<Impact>) -> Vec<Impact> {
        self.0 = self.0.map(|ticks| ticks.saturating_sub(1));
        impacts.retain(|impact| {
            let class = impact.class as usize;
            let is_ready = self.0[class] == 0;
            if is_ready {
                self.0[class] = CLASSES[class].2;
            }
            is_ready
        });
        impacts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hit(jolt: f32) -> Option<Impact> {
        Impact::of(jolt, Vec3::ZERO, 1.0)
    }

    #[test]
    fn the_jolt_decides_the_class() {
        let classes = [0.5, 2.0, 6.0, 14.0].map(|jolt| hit(jolt).map(|impact| impact.class));
        assert_eq!(
            classes,
            [None, Some(ImpactClass::Light), Some(ImpactClass::Medium), Some(ImpactClass::Heavy)]
        );
    }

    #[test]
    fn a_rattle_is_thinned_and_never_hides_a_thud() {
        let mut cooldowns = Cooldowns::default();
        let rattle = || vec![hit(2.0).unwrap(); 5];
        let heard: usize = (0..120).map(|_| cooldowns.admit(rattle()).len()).sum();
        assert_eq!(heard, 14);
        let thud = hit(14.0).unwrap();
        assert_eq!(cooldowns.admit([rattle(), vec![thud]].concat()), [thud]);
    }
}
