//! Lets a host with keys to answer put off a step that would wait for scenes to be staged.

use super::Show;
use crate::input::{Input, Speed};
use crate::jobs::Job;
use crate::storyboard::SceneName;

/// Staging is costly, so only the last change of scene in a tick counts.
pub fn change_of_scene(inputs: &[Input]) -> Option<&Input> {
    inputs.iter().rfind(|input| matches!(input, Input::Go(_) | Input::Seek(_) | Input::Again))
}

impl Show {
    /// Starts whatever staging the next step needs, and says whether that step could go at once.
    /// It must then be taken with these very inputs. Asking changes nothing in the film.
    pub fn is_ready_for(&mut self, inputs: &[Input]) -> bool {
        let last_ticks = self.round.on.plan().length.saturating_sub(Speed::Fastest.pace().into());
        let may_skip_to_the_end = self
            .abridgement()
            .is_some_and(|(kept, share)| kept.left(self.script_ticks, share) <= 1);
        let may_end =
            !self.round.is_endless() && (self.script_ticks >= last_ticks || may_skip_to_the_end);
        match change_of_scene(inputs) {
            Some(&Input::Go(scene)) => self.round.is_ready_to_jump(scene, &self.options),
            Some(&Input::Seek(position)) => self.is_ready_to_seek(position),
            Some(_) if self.scene() == SceneName::Street => self.is_ready_for_next_round(),
            _ if !may_end => true,
            _ if self.options.looping && self.round.is_on_last_scene() => {
                self.is_ready_for_next_round()
            }
            _ => self.round.is_ready_to_advance(),
        }
    }

    fn is_ready_for_next_round(&mut self) -> bool {
        self.prepare_next_round();
        !self.next_round.as_ref().is_some_and(Job::is_under_way)
    }
}
