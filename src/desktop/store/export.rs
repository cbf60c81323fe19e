//! Writes one house to a file of the user's choosing.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::desktop::output;
use crate::house::export;
use crate::house::format::Saved;
use crate::place::Place;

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
        let film = saved.made.as_ref().and_then(|made| made.film.as_ref());
        let place = Place::named(film.map_or("", |film| &film.place));
        output::write(path, |out| {
            Ok(match self {
                Self::Glb => export::glb(&saved.house, place, out),
                Self::Obj => export::obj(&saved.house, place, out),
                Self::Packed => out.write_all(&saved.to_gzip()),
                Self::Json => out.write_all(&saved.to_json()),
            }?)
        })
    }
}
