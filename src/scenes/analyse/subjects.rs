//! What there is to film in the hall.

use glam::Vec3;

use super::Analyse;
use super::rehearsal::STAGE;
use super::study::{self, HANDS};
use crate::camera::{Location, Obstacle, Role, Sight, Subject};
use crate::seed::Stream;
use crate::sets::ranks;
use crate::time::{SceneTime, Span};

impl Location for Analyse {
    fn candidates(&self, name: &str, _span: Span, luck: &mut Stream) -> Vec<usize> {
        vec![if name == "specimen" { luck.below(HANDS.len()) } else { 0 }]
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let subject = match role.name {
            "specimen" => {
                let desk = study::desk(role.which);
                Subject::new(desk - Vec3::Y * 0.9, 2.6).facing(-desk.with_y(0.0), 0.9)
            }
            "ranks" | "audience" => ranks::subject(),
            "model" | "wreck" => Subject::new(STAGE.centre, STAGE.radius).facing(Vec3::Z, 1.0),
            "misfit" => {
                let hole = self.rehearsal.gap(&self.site.blocks, at.script());
                Subject::new(hole + Vec3::Y * 1.1, 1.8).facing(Vec3::Z, 1.1)
            }
            _ => return None,
        };
        Some(subject.above(0.5))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let is_studying = role.span.start < self.rehearsal.start;
        let arm =
            |hand| Obstacle { from: study::root(HANDS[hand]), to: study::desk(hand), radius: 1.3 };
        let is_other = |&hand: &usize| is_studying && (role.name, role.which) != ("specimen", hand);
        let (arms, weight) =
            ((0..HANDS.len()).filter(is_other).map(arm), f32::from(role.name != "ranks"));
        Sight::mean(path, |sight| weight * sight.past(arms.clone()) + ranks::obstruction(sight))
    }
}
