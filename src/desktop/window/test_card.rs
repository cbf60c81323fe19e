//! A window that shows the test card and plays its tones.

use std::time::{Duration, Instant};

use anyhow::Result;
use miniquad::{EventHandler, KeyCode, KeyMods};

use super::Settings;
use super::display;
use super::surface::Surface;
use crate::app::test_card;
use crate::desktop::interrupt;
use crate::desktop::speaker::ToneSpeaker;
use crate::render::{Renderer, Sizes};

/// Shows it until the user leaves, or for as long as it `lasts`. With no volume it is silent.
pub fn show_test_card(
    settings: Settings,
    volume: Option<f32>,
    lasts: Option<Duration>,
) -> Result<()> {
    display::start(settings.wish(), move |surface| {
        miniquad::window::show_mouse(settings.windowed);
        Some(Box::new(TestCard {
            surface,
            renderer: Renderer::new(),
            speaker: volume.map(ToneSpeaker::open),
            ends: lasts.map(|lasts| Instant::now() + lasts),
        }))
    })
}

struct TestCard {
    surface: Surface,
    renderer: Renderer,
    speaker: Option<ToneSpeaker>,
    ends: Option<Instant>,
}

impl EventHandler for TestCard {
    fn update(&mut self) {
        self.surface.tend();
        if interrupt::is_pending() || self.ends.is_some_and(|end| end <= Instant::now()) {
            miniquad::window::order_quit();
        }
    }

    fn draw(&mut self) {
        let size = display::size();
        let output = (size.width, size.height);
        let list = test_card::picture(output, self.speaker.as_mut().and_then(ToneSpeaker::heard));
        // The card is all overlay, so the scene under it may be tiny.
        self.renderer.draw(&list, Sizes { output, scene: (64, 64) }, 1.0);
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _repeat: bool) {
        if code == KeyCode::Escape || (code == KeyCode::F4 && mods.alt) {
            miniquad::window::order_quit();
        }
    }
}
