//! Meshes and textures on the GPU. Each is uploaded when it is drawn, and freed with its last owner or
//! when it has lain idle.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId, TextureParams,
    TextureWrap,
};

use crate::draw::Texture;
use crate::mesh::Mesh;

/// Houses outlive a round, and in a loop each would pile up at every level of detail.
const LONGEST_IDLE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct Buffers {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub triangles: usize,
}

impl Buffers {
    pub fn upload(gl: &mut dyn RenderingBackend, mesh: &Mesh) -> Self {
        let mut buffer = |kind, source| gl.new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            vertices: buffer(BufferType::VertexBuffer, BufferSource::slice(&mesh.vertices)),
            indices: buffer(BufferType::IndexBuffer, BufferSource::slice(&mesh.indices)),
            triangles: mesh.triangles(),
        }
    }
}

pub fn upload_texture(gl: &mut dyn RenderingBackend, texture: &Texture) -> TextureId {
    let (width, height) = (texture.width, texture.height);
    let params =
        TextureParams { width, height, wrap: TextureWrap::Repeat, ..TextureParams::default() };
    gl.new_texture_from_data_and_format(&texture.rgba, params)
}

/// Keyed by address, which the weak pointer keeps from being used again.
struct Uploaded<T, Handle>(HashMap<*const T, Upload<T, Handle>>);

struct Upload<T, Handle> {
    owner: Weak<T>,
    handle: Handle,
    last_used: Instant,
}

impl<T, Handle> Default for Uploaded<T, Handle> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T, Handle: Copy> Uploaded<T, Handle> {
    fn get(&mut self, owner: &Arc<T>, upload: impl FnOnce() -> Handle) -> Handle {
        let last_used = Instant::now();
        let fresh = || Upload { owner: Arc::downgrade(owner), handle: upload(), last_used };
        let entry = self.0.entry(Arc::as_ptr(owner)).or_insert_with(fresh);
        entry.last_used = last_used;
        entry.handle
    }

    fn unwanted(&mut self, now: Instant) -> impl Iterator<Item = Handle> {
        let is_unwanted = move |_: &*const T, upload: &mut Upload<T, Handle>| {
            upload.owner.strong_count() == 0 || now - upload.last_used > LONGEST_IDLE
        };
        self.0.extract_if(is_unwanted).map(|(_, upload)| upload.handle)
    }
}

#[derive(Default)]
pub struct Resident {
    meshes: Uploaded<Mesh, Buffers>,
    textures: Uploaded<Texture, TextureId>,
}

impl Resident {
    pub fn mesh(&mut self, gl: &mut dyn RenderingBackend, mesh: &Arc<Mesh>) -> Buffers {
        self.meshes.get(mesh, || Buffers::upload(gl, mesh))
    }

    pub fn texture(&mut self, gl: &mut dyn RenderingBackend, texture: &Arc<Texture>) -> TextureId {
        self.textures.get(texture, || upload_texture(gl, texture))
    }

    pub fn count(&self) -> usize {
        self.meshes.0.len() + self.textures.0.len()
    }

    /// Call between frames only: within one, miniquad believes that what it bound is still there.
    pub fn evict(&mut self, gl: &mut dyn RenderingBackend) {
        let now = Instant::now();
        for buffers in self.meshes.unwanted(now) {
            gl.delete_buffer(buffers.vertices);
            gl.delete_buffer(buffers.indices);
        }
        self.textures.unwanted(now).for_each(|texture| gl.delete_texture(texture));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_owner_goes_at_once_and_what_lies_idle_goes_later_and_can_come_back() {
        let (mut uploaded, kept, start) = (Uploaded::default(), Arc::new(()), Instant::now());
        uploaded.get(&kept, || "kept");
        uploaded.get(&Arc::new(()), || "dropped");
        assert_eq!(uploaded.unwanted(start).collect::<Vec<_>>(), ["dropped"]);
        assert_eq!(uploaded.get(&kept, || "again"), "kept");
        let later = Instant::now() + 2 * LONGEST_IDLE;
        assert_eq!(uploaded.unwanted(later).collect::<Vec<_>>(), ["kept"]);
        assert_eq!(uploaded.get(&kept, || "again"), "again");
    }
}
