//! The options of every command that opens a window.

use super::values;
use crate::desktop::window::{Settings, Size};
use crate::draw::Quality;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Picture and sound")]
pub struct ScreenArgs {
    /// A window instead of the full screen
    #[arg(long)]
    windowed: bool,
    /// The window's size [default: 1280x720]; on the full screen, the size to render at
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// [default: the best that keeps frames on time]
    #[arg(long, value_parser = values::quality())]
    quality: Option<Quality>,
    /// Draw as fast as the machine can
    #[arg(long)]
    no_vsync: bool,
    /// No sound at all, until M is pressed
    #[arg(long)]
    pub mute: bool,
}

impl ScreenArgs {
    pub fn settings(&self) -> Settings {
        let Self { windowed, size, quality, no_vsync, .. } = *self;
        Settings { windowed, size, quality, vsync: !no_vsync, compo: false }
    }
}
