//! What is on screen, for a page that has buttons of its own.

use std::sync::Arc;

use super::{App, Showing};
use crate::house::House;
use crate::house::format::Provenance;

impl App {
    pub fn is_in_the_street(&self) -> bool {
        matches!(self.showing, Showing::Street(_) | Showing::Interval(_))
    }

    /// The house that has been walked to, or that the film has built, and how it was made.
    pub fn house_in_view(&mut self) -> Option<(Arc<House>, Option<Provenance>)> {
        if let Some(visit) = self.visit() {
            let (_, home) = visit.here()?;
            return Some((Arc::clone(&home.house), home.made.as_deref().cloned()));
        }
        let (house, made) = self.player()?.show().latest_house()?;
        Some((house, Some(made)))
    }
}
