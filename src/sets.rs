//! How things look. A scene says what happens, and a set turns that into a draw list.

pub mod beam;
pub mod blueprint;
pub mod caption;
pub mod hands;
pub mod logo;
pub mod places;
pub mod ranks;
pub mod skin;
pub mod worlds;
