//! What has been drawn before. A driver may compile a program anew for each state and each kind of
//! target, and only when it is first drawn so.

use std::collections::{BTreeSet, HashSet};

use super::framebuffer::Makeup;
use super::programs::{Program, State};

pub type Variant = (Program, State, Makeup);

/// Whether there is time for one more first draw. Each may take a driver a large part of a second.
pub type HasTime = Box<dyn FnMut() -> bool>;

#[derive(Default)]
pub struct FirstDraws {
    done: HashSet<Variant>,
    /// What a rehearsal has come across and had no time for.
    owed: HashSet<Variant>,
    rehearsal: Option<Rehearsal>,
    /// None until the warm-up is over.
    late: Option<BTreeSet<Program>>,
}

struct Rehearsal {
    has_time: HasTime,
    is_cut_short: bool,
}

impl FirstDraws {
    pub fn begin_rehearsal(&mut self, has_time: HasTime) {
        self.rehearsal = Some(Rehearsal { has_time, is_cut_short: false });
    }

    pub fn is_rehearsing(&self) -> bool {
        self.rehearsal.is_some()
    }

    /// Whether it had time for everything.
    pub fn end_rehearsal(&mut self) -> bool {
        self.rehearsal.take().is_some_and(|rehearsal| !rehearsal.is_cut_short)
    }

    /// Whether to make a draw call. A rehearsal makes only those that are new, while it has time.
    pub fn admit(&mut self, variant: Variant) -> bool {
        if self.done.contains(&variant) {
            return !self.is_rehearsing();
        }
        if let Some(rehearsal) = &mut self.rehearsal
            && !(rehearsal.has_time)()
        {
            rehearsal.is_cut_short = true;
            self.owed.insert(variant);
            return false;
        }
        self.owed.remove(&variant);
        if let (Some(late), None) = (&mut self.late, &self.rehearsal) {
            late.insert(variant.0);
        }
        self.done.insert(variant)
    }

    pub fn done(&self) -> usize {
        self.done.len()
    }

    pub fn owed(&self) -> usize {
        self.owed.len()
    }

    pub fn count_the_rest_as_late(&mut self) {
        self.late.get_or_insert_default();
    }

    pub fn late_programs(&self) -> usize {
        self.late.as_ref().map_or(0, BTreeSet::len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_late_once_if_any_state_or_target_is_new_to_it_after_the_warm_up() {
        let mut draws = FirstDraws::default();
        let [sky, film] = ["sky", "film"].map(Program::screen);
        for program in [sky, film] {
            draws.admit((program, State::Replace, Makeup::WINDOW));
        }
        draws.count_the_rest_as_late();
        for (variant, late) in [
            ((sky, State::Replace, Makeup::WINDOW), 0),
            ((sky, State::Over, Makeup::WINDOW), 1),
            ((sky, State::Opaque, Makeup::WINDOW), 1),
            ((film, State::Replace, Makeup::WINDOW.with_depth()), 2),
        ] {
            assert!(draws.admit(variant));
            assert_eq!(draws.late_programs(), late);
        }
    }
}
