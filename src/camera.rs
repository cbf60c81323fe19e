//! Where to stand. Scenes offer subjects, the storyboard names shots of them, and this turns the
//! two into cameras.

mod director;
pub mod endless;
mod rig;
mod scout;
mod subject;
mod view;

pub use director::Director;
pub use subject::{Location, Obstacle, Role, Sight, Subject, best_few};
pub use view::View;
