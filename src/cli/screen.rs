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
    /// The screen to use: 1 is the primary, and the others follow from left to right
    #[arg(long, value_name = "N", value_parser = values::whole(1..=u8::MAX))]
    #[arg(allow_negative_numbers = true)]
    monitor: Option<u8>,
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
    /// The level of all sound, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = values::percent)]
    #[arg(allow_negative_numbers = true)]
    pub volume: f32,
}

impl ScreenArgs {
    pub fn settings(&self) -> Settings {
        let Self { windowed, size, quality, no_vsync, monitor, .. } = *self;
        Settings { windowed, size, quality, vsync: !no_vsync, compo: false, monitor }
    }
}
