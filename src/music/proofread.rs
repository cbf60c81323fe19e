//! Tries edited music before it is heard. The audio thread has nobody to raise a fault to.

use std::sync::Arc;

use super::material::PATCHES;
use super::patch::Patch;
use super::score::{Note, Part, Score};
use super::synth::{BLOCK, Command, Exit, Synth};
use super::{composer, jazz, sounds};
use crate::assets::{self, Cached};
use crate::seed::Seed;
use crate::time::SAMPLE_RATE;

/// Reads and plays what would otherwise first be asked for while the film is on.
pub fn proofread() {
    for (name, patch) in PATCHES.iter() {
        if let Some(excess) = patch.excess() {
            reject(name, &excess);
        }
        if !sounds_finite(patch) {
            reject(name, "makes samples that are not numbers; look for a 0 or a huge value");
        }
    }
    jazz::set(Seed(0));
    jazz::tag(Seed(0));
    Cached::force(&composer::CLOSINGS);
    Cached::force(&sounds::BOOK);
    Cached::force(&sounds::WORLD_EVENTS);
}

/// One NaN would stay in the reverb and silence the rest of the run.
fn sounds_finite(patch: &'static Patch) -> bool {
    let length = u64::from(SAMPLE_RATE) / 40;
    let notes = vec![(Part::Lead, Note::new(patch, 0, length, patch.pitch))];
    let score = Arc::new(Score { beat: 20 * length, notes, ..Score::default() });
    let mut synth = Synth::new();
    synth.obey(Command::Play { score, at: 0, span: 0..u64::MAX, exit: Exit::Fade });
    (0..2 * length / BLOCK as u64).flat_map(|_| synth.render()).all(|sample| sample.is_finite())
}

fn reject(patch: &str, cause: &str) -> ! {
    let quote = format!("{patch:?}");
    let mut paths = assets::folder("music/patches/").map(|(path, _)| path);
    let path = paths.find(|path| assets::text(path).contains(&quote)).expect("it came from a file");
    assets::reject(path, &quote, format!("{patch} {cause}"))
}
