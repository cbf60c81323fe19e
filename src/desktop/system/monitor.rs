//! One of the desktop's screens.

/// In pixels, from the desktop's origin.
#[derive(Clone, Debug)]
pub struct Monitor {
    pub name: String,
    pub is_primary: bool,
    pub corner: (i32, i32),
    pub size: (u32, u32),
}

impl Monitor {
    /// The corner of a window in the middle. One that is too large starts at the screen's corner.
    pub fn centred(&self, (width, height): (u32, u32)) -> (i32, i32) {
        let margin = |room: u32, length: u32| (room.saturating_sub(length) / 2) as i32;
        (self.corner.0 + margin(self.size.0, width), self.corner.1 + margin(self.size.1, height))
    }
}
