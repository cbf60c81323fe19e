//! How long each pass keeps the GPU busy, by the GPU's own clock.

use std::time::Duration;

use miniquad::gl::{self, GLuint};

/// The queries of one frame, each under its pass's name.
#[derive(Default)]
pub struct Timers(Vec<(&'static str, GLuint)>);

impl Timers {
    pub fn time(&mut self, name: &'static str, pass: impl FnOnce()) {
        let mut query = 0;
        // SAFETY: the context is current, and no other query is open.
        unsafe {
            gl::glGenQueries(1, &mut query);
            gl::glBeginQuery(gl::GL_TIME_ELAPSED, query);
            pass();
            gl::glEndQuery(gl::GL_TIME_ELAPSED);
        }
        self.0.push((name, query));
    }

    /// Waits until the GPU has finished.
    pub fn read(self) -> Vec<(&'static str, Duration)> {
        let read = |(name, query)| {
            let mut nanoseconds = 0;
            // SAFETY: the query is this context's own, and has ended.
            unsafe {
                gl::glGetQueryObjectui64v(query, gl::GL_QUERY_RESULT, &mut nanoseconds);
                gl::glDeleteQueries(1, &query);
            }
            (name, Duration::from_nanos(nanoseconds))
        };
        self.0.into_iter().map(read).collect()
    }
}
