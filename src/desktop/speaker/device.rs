//! Opens the sound device on a thread of its own, watches it, and tries again while there is none.
//!
//! kira's own backend keeps the device's latency to itself, and panics when a device goes away.
//! This one is the same few calls to cpal, without either fault.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind};
use kira::backend::{Backend, Renderer};
use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, Capacities};
use rtrb::{Consumer, Producer, RingBuffer};

use super::buffer;
use super::gauges::{Gauges, UNKNOWN};
use crate::desktop::message;
use crate::music::Command;

/// Many seconds' worth of commands.
const QUEUE: usize = 2048;
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// A device is lost when it takes no sound for this many intervals in a row: in silence, or with
/// errors. An error alone says little, since a sound server reports a mere underrun as one.
const SILENT_INTERVALS: u32 = 30;
const FAILING_INTERVALS: u32 = 8;
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// Makes what is played, afresh for each device.
pub type Source = fn(Consumer<Command>, Arc<Gauges>) -> Box<dyn Sound>;

/// The show's end of an open device.
pub struct Link {
    commands: Producer<Command>,
    gauges: Arc<Gauges>,
}

impl Link {
    /// False if the queue is full.
    pub fn send(&mut self, command: Command) -> bool {
        self.commands.push(command).is_ok()
    }

    /// The time in the show that is leaving the speaker.
    pub fn heard(&self, now: Instant) -> Option<f64> {
        let began = self.gauges.show_began.load(Relaxed);
        (began != UNKNOWN).then(|| (now - self.gauges.opened).as_secs_f64() - began as f64 / 1e9)
    }

    pub fn is_lost(&self) -> bool {
        self.gauges.lost.load(Relaxed)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.gauges.unwanted.store(!self.is_lost(), Relaxed);
    }
}

/// Links to the default device: one when it opens, and another whenever it has come back or
/// changed. A try that fails sends `None`. `volume` scales the amplitude.
pub fn keep_open(source: Source, volume: f32) -> Receiver<Option<Link>> {
    let (links, receiver) = mpsc::channel();
    let thread = thread::Builder::new().name("speaker".into());
    if let Err(error) = thread.spawn(move || serve(&links, source, volume)) {
        warn(&error.to_string());
    }
    receiver
}

fn warn(cause: &str) {
    message::warn_once("sound", format_args!("no sound: {cause}; the show goes on"));
}

enum Fate {
    Unwanted,
    Lost,
    Replaced,
    Racing,
}

fn serve(links: &Sender<Option<Link>>, source: Source, volume: f32) {
    hush_alsa();
    loop {
        match play(links, source, volume) {
            Ok(Fate::Unwanted) => return,
            Ok(Fate::Racing) => return warn("the sound device does not keep time"),
            Ok(Fate::Lost) => warn("the sound device has gone away"),
            Ok(Fate::Replaced) => continue,
            Err(error) => warn(&format!("cannot open a sound device ({error:#})")),
        }
        if links.send(None).is_err() {
            return;
        }
        thread::sleep(RETRY_INTERVAL);
    }
}

/// Plays for as long as the device and the show last.
fn play(links: &Sender<Option<Link>>, source: Source, volume: f32) -> Result<Fate> {
    let mut manager = open(volume)?;
    let gauges = Arc::clone(&manager.backend_mut().gauges);
    let (commands, queue) = RingBuffer::new(QUEUE);
    manager.play(Ready(source(queue, Arc::clone(&gauges)))).ok().context("kira has no room")?;
    if links.send(Some(Link { commands, gauges: Arc::clone(&gauges) })).is_err() {
        return Ok(Fate::Unwanted);
    }
    let fate = watch(&gauges, manager.backend_mut().config.sample_rate);
    gauges.lost.store(true, Relaxed);
    Ok(fate)
}

/// The default device, with the first size of buffer that it takes.
fn open(volume: f32) -> Result<AudioManager<Device>> {
    let device = cpal::default_host().default_output_device().context("there is none")?;
    let supported = device.default_output_config()?;
    let offer = |buffer_size| {
        let config = cpal::StreamConfig { buffer_size, ..supported.config() };
        AudioManager::<Device>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: Default::default(),
            internal_buffer_size: 128,
            backend_settings: Device {
                volume,
                device: device.clone(),
                config,
                gauges: Gauges::new(),
                stream: None,
            },
        })
    };
    offer(buffer::preferred(buffer::HERE, supported.sample_rate(), *supported.buffer_size()))
        .or_else(|refusal| buffer::others().find_map(|size| offer(size).ok()).ok_or(refusal))
}

fn watch(gauges: &Gauges, rate: u32) -> Fate {
    let (mut frames, mut stalled, mut patience) = (0, 0, SILENT_INTERVALS);
    while stalled < patience {
        thread::sleep(WATCH_INTERVAL);
        if gauges.unwanted.load(Relaxed) {
            return Fate::Unwanted;
        }
        if gauges.replaced.load(Relaxed) {
            return Fate::Replaced;
        }
        let before = std::mem::replace(&mut frames, gauges.frames.load(Relaxed));
        (stalled, patience) =
            if frames == before { (stalled + 1, patience) } else { (0, SILENT_INTERVALS) };
        if gauges.complained.swap(false, Relaxed) {
            patience = FAILING_INTERVALS;
        }
        // No buffer is two seconds long, and no crystal is 2% out.
        if frames as f64 / f64::from(rate) > 2.0 + 1.02 * gauges.opened.elapsed().as_secs_f64() {
            return Fate::Racing;
        }
    }
    Fate::Lost
}

struct Ready(Box<dyn Sound>);

impl SoundData for Ready {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((self.0, ()))
    }
}

struct Device {
    volume: f32,
    device: cpal::Device,
    config: cpal::StreamConfig,
    gauges: Arc<Gauges>,
    stream: Option<cpal::Stream>,
}

impl Backend for Device {
    type Settings = Self;
    type Error = anyhow::Error;

    fn setup(device: Self, _buffer_size: usize) -> Result<(Self, u32)> {
        let rate = device.config.sample_rate;
        Ok((device, rate))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<()> {
        let (volume, channels, gauges) =
            (self.volume, self.config.channels, Arc::clone(&self.gauges));
        let fill = move |samples: &mut [f32], info: &cpal::OutputCallbackInfo| {
            let stamps = info.timestamp();
            let latency = stamps.playback.saturating_duration_since(stamps.callback);
            gauges
                .buffer_heard
                .store((gauges.opened.elapsed() + latency).as_nanos() as i64, Relaxed);
            gauges.frames.fetch_add(samples.len() as u64 / u64::from(channels), Relaxed);
            renderer.on_start_processing();
            renderer.process(samples, channels);
            samples.iter_mut().for_each(|sample| *sample *= volume);
        };
        let gauges = Arc::clone(&self.gauges);
        let complain = move |error: cpal::Error| match error.kind() {
            // Windows plays on through the old device when a projector's becomes the default.
            ErrorKind::StreamInvalidated => gauges.replaced.store(true, Relaxed),
            _ => gauges.complained.store(true, Relaxed),
        };
        let stream = self.device.build_output_stream(self.config, fill, complain, None)?;
        stream.play()?;
        self.stream = Some(stream);
        Ok(())
    }
}

/// ALSA prints lines of its own for every device that it cannot open, unless given a handler.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    use std::ffi::{c_char, c_int};

    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: Handler) -> c_int;
    }
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {
    }
    // SAFETY: ALSA calls the handler with further, variadic arguments. It reads none of them,
    // and in every Linux C calling convention it is the caller that clears arguments away.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
fn hush_alsa() {}
