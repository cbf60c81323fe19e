//! A system whose screens, saver and layout are left to miniquad.

use anyhow::{Result, bail};

use super::Monitor;

const UNSUPPORTED: &str = "a screen can be chosen only on Windows and Linux";

pub struct Session;

impl Session {
    pub fn connect() -> Result<Self> {
        Ok(Self)
    }

    pub fn monitors(&self) -> Result<Vec<Monitor>> {
        bail!(UNSUPPORTED)
    }

    pub fn place(&self, _class: &str, _on: &Monitor, _windowed: Option<(u32, u32)>) -> Result<()> {
        bail!(UNSUPPORTED)
    }

    pub fn keep_awake(&self) {}

    pub fn scan_code(&self, _character: char) -> Option<u32> {
        None
    }
}
