//! Living limbs: spring bodies with spiking nerves, and the dancers on whom they grow.

mod body;
mod company;
mod contour;
mod dance;
mod dancer;
mod figure;
mod life;
mod nerves;
mod people;
mod plan;
mod silhouette;
mod springs;
mod troupe;
mod volume;
mod wardrobe;

pub use body::{Birth, Body, Posture, Strand};
pub use company::Company;
pub use contour::Contour;
pub use dance::Dance;
pub use dancer::{Dancer, Who};
pub use figure::{BONES, Bone, Figure};
pub use life::Life;
pub use people::TrackerFrame;
pub use plan::Plan;
pub use springs::Grip;
pub use troupe::Troupe;
pub use volume::Volume;
