//! The drummer.

use std::ops::Range;

use super::Performer;
use crate::music::composer::BAR;
use crate::music::composer::form::Play;
use crate::music::material::Kit;
use crate::music::pattern::{Pattern, Stroke};
use crate::music::score::{Note, Part};
use crate::music::theory::{Pitch, Tones, fold};

impl Performer<'_> {
    pub(super) fn drums(&mut self) {
        let groove = &self.groove().drums;
        for bar in self.bars.clone() {
            // A whole fill before the section ends, and half of one at the end of a phrase.
            let fill_steps = match self.section.arrangement.fill {
                true if bar + 1 == self.bars.end => 8,
                true if bar % 8 == 7 => 4,
                true if bar % 4 == 3 => 2,
                _ => 0,
            };
            let end = (bar + 1) * BAR;
            self.kit(groove, bar * BAR..end - fill_steps);
            let fill = self.touch.pick(self.piece.riffs.fills);
            self.kit(fill, end - fill_steps..end);
        }
    }

    fn kit(&mut self, kit: &Kit, steps: Range<usize>) {
        for (&part, pattern) in kit {
            if self.layer.part.is_none_or(|only| only == part) {
                self.beat(part, pattern, steps.clone());
            }
        }
    }

    pub(super) fn beat(&mut self, part: Part, pattern: &Pattern, steps: Range<usize>) {
        pattern.over(steps).for_each(|stroke| self.strike(part, stroke));
    }

    pub(super) fn strike(&mut self, part: Part, stroke: Stroke) {
        let natural = self.piece.band[&part].patch.pitch as Pitch;
        let through_the_bar = (stroke.step % BAR) as i32;
        // The deep drums are tuned to the key, and toms fall as the bar goes on.
        let (pitch, looseness) = match part {
            Part::Kick | Part::Heart | Part::Boom => {
                (Tones::of(self.section.key.tonic, &[0, 7]).nearest(natural), 0.0)
            }
            Part::Toll => (fold(self.chord(stroke.step).root, natural - 6), 0.5),
            Part::Tom if self.layer.play == Play::Roll => {
                (fold(self.chord(stroke.step).root, natural - 9), 1.0)
            }
            Part::Tom => {
                (self.chord(stroke.step).tones.nearest(natural + 17 - through_the_bar * 3 / 2), 1.0)
            }
            _ => (natural, 1.0),
        };
        let touch = self.touch.spread(looseness);
        let note = self.sound_as(part, stroke, pitch);
        let tone = note.tone.map(|tone| tone + 0.05 * touch + 0.015 * stroke.accent());
        let pan = if part == Part::Tom { (natural - pitch) as f32 * 0.05 } else { note.pan };
        *note = Note { tone, pan, ..note.louder(touch) };
    }
}
