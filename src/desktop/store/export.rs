//! Writes one house to a file of the user's choosing.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::desktop::output;
use crate::house::export;
use crate::house::format::Saved;

#[derive(Clone, Copy)]
pub enum Export {
    Glb,
    Obj,
    /// A house file as the store keeps it.
    Packed,
    /// A house file that an editor can open.
    Json,
}

impl Export {
    /// What a file's extension asks for.
    pub fn named_by(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "glb" => Some(Self::Glb),
            "obj" => Some(Self::Obj),
            "gz" | "house" => Some(Self::Packed),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    pub fn write(self, saved: &Saved, path: &Path) -> Result<()> {
        output::write(path, |out| {
            Ok(match self {
                Self::Glb => export::glb(&saved.house, out),
                Self::Obj => export::obj(&saved.house, out),
                Self::Packed => out.write_all(&saved.to_gzip()),
                Self::Json => out.write_all(&saved.to_json()),
            }?)
        })
    }
}
