//! Whoever has the tune.

use super::Performer;
use crate::music::pattern::Stroke;
use crate::music::score::Note;
use crate::time::SAMPLE_RATE;

/// A tremolo's plucks are this far apart, whatever the tempo.
const TREMOLO_GAP: u64 = SAMPLE_RATE as u64 / 11;
/// How much softer than its first pluck its downstrokes and upstrokes are, in decibels.
const TREMOLO_STROKES: [f32; 2] = [-4.5, -7.0];
/// In sixteenths.
const SHORTEST_TREMOLO: usize = 4;

impl Performer<'_> {
    pub(super) fn melody(&mut self) {
        let line = self.piece.tune.line(self.layer.play, self.section, self.bars.clone());
        for (index, sung) in line.iter().enumerate() {
            let before = line[..index].last().filter(|last| last.step + last.length == sung.step);
            let slide = before.map_or(0, |before| before.pitch - sung.pitch) as f32;
            let accent = if sung.length > 2 { 0.0 } else { -1.5 } + self.touch.spread(0.5);
            let stroke = Stroke { step: sung.step, length: sung.length, symbol: 'X' };
            let note = self.sound(stroke, sung.pitch);
            let length = note.length - (note.length / 6).min(2000);
            *note = Note { slide, length, ..note.louder(accent) };
            if self.layer.tremolo && sung.length >= SHORTEST_TREMOLO {
                self.pluck_again();
            }
        }
    }

    /// Fills the length of the last note with a tremolo.
    fn pluck_again(&mut self) {
        let Some((part, whole)) = self.notes.pop() else { return };
        for pluck in 0..whole.length / TREMOLO_GAP {
            let stroke = if pluck == 0 { 0.0 } else { TREMOLO_STROKES[pluck as usize % 2] };
            let note =
                Note { start: whole.start + pluck * TREMOLO_GAP, length: TREMOLO_GAP, ..whole };
            self.notes.push((part, note.louder(stroke + self.touch.spread(1.0))));
        }
    }
}
