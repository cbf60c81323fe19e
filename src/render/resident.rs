//! Meshes and textures on the GPU. Each is uploaded when it is drawn, and freed with its last owner or
//! when it has lain idle.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId, TextureParams,
    TextureWrap,
};

use crate::draw::Texture;
use crate::mesh::Mesh;

/// In seconds. Houses outlive a round, and in a loop each would pile up at every level of detail.
const LONGEST_IDLE: f32 = 20.0;
/// The picture's time starts again and jumps, so no step of it counts for more seconds than this.
const LONGEST_STEP: f32 = 2.0;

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
    idle: f32,
}

impl<T, Handle> Default for Uploaded<T, Handle> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T, Handle: Copy> Uploaded<T, Handle> {
    fn get(&mut self, owner: &Arc<T>, upload: impl FnOnce() -> Handle) -> Handle {
        let fresh = || Upload { owner: Arc::downgrade(owner), handle: upload(), idle: 0.0 };
        let entry = self.0.entry(Arc::as_ptr(owner)).or_insert_with(fresh);
        entry.idle = 0.0;
        entry.handle
    }

    fn unwanted(&mut self, passed: f32) -> impl Iterator<Item = Handle> {
        let is_unwanted = move |_: &*const T, upload: &mut Upload<T, Handle>| {
            upload.idle += passed;
            upload.owner.strong_count() == 0 || upload.idle > LONGEST_IDLE
        };
        self.0.extract_if(is_unwanted).map(|(_, upload)| upload.handle)
    }
}

#[derive(Default)]
pub struct Resident {
    meshes: Uploaded<Mesh, Buffers>,
    textures: Uploaded<Texture, TextureId>,
    /// The time of the picture before this one.
    last_time: f32,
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
    pub fn evict(&mut self, gl: &mut dyn RenderingBackend, time: f32) {
        let passed = (time - std::mem::replace(&mut self.last_time, time)).clamp(0.0, LONGEST_STEP);
        for buffers in self.meshes.unwanted(passed) {
            gl.delete_buffer(buffers.vertices);
            gl.delete_buffer(buffers.indices);
        }
        self.textures.unwanted(passed).for_each(|texture| gl.delete_texture(texture));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_owner_goes_at_once_and_what_lies_idle_goes_later_and_can_come_back() {
        let (mut uploaded, kept) = (Uploaded::default(), Arc::new(()));
        uploaded.get(&kept, || "kept");
        uploaded.get(&Arc::new(()), || "dropped");
        assert_eq!(uploaded.unwanted(0.6 * LONGEST_IDLE).collect::<Vec<_>>(), ["dropped"]);
        assert_eq!(uploaded.get(&kept, || "again"), "kept");
        assert_eq!(uploaded.unwanted(0.6 * LONGEST_IDLE).count(), 0, "its use made it fresh");
        assert_eq!(uploaded.unwanted(0.6 * LONGEST_IDLE).collect::<Vec<_>>(), ["kept"]);
        assert_eq!(uploaded.get(&kept, || "again"), "again");
    }
}
