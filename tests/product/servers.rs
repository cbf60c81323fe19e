//! Sound servers of a test's own, which the executable reaches through ALSA.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{Background, Sandbox, finish, wait_for};

/// PulseAudio at 48 kHz, and a recorder of all that it plays.
pub struct Pulse<'a> {
    sandbox: &'a Sandbox,
    _recorder: Background,
    _server: Background,
}

impl<'a> Pulse<'a> {
    /// Makes it the sandbox's sound device, whether or not it runs.
    pub fn choose(sandbox: &Sandbox) {
        let socket = sandbox.path("pulse.sock");
        let config = format!("pcm.default {{ type pulse server \"unix:{}\" }}", socket.display());
        fs::write(sandbox.path("no-sound-device.conf"), config).unwrap();
    }

    pub fn start(sandbox: &'a Sandbox) -> Self {
        let socket = sandbox.path("pulse.sock");
        let own = |program| {
            let mut command = Command::new(program);
            command.env("HOME", sandbox.path("")).env("XDG_RUNTIME_DIR", sandbox.path(""));
            command.env("PULSE_SERVER", format!("unix:{}", socket.display()));
            command.env_remove("DISPLAY").stderr(Stdio::null());
            command
        };
        let listen =
            format!("module-native-protocol-unix socket={} auth-anonymous=1", socket.display());
        let server = Background::start(
            own("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
                .args(["-L", "module-null-sink sink_name=n rate=48000", "-L", &listen]),
        );
        wait_for("the sound server", || socket.exists().then_some(()));
        let recorder = Background::start(
            own("parec")
                .args("-d n.monitor --latency-msec=20 --format=s16le --rate=48000".split(' '))
                .stdout(File::create(sandbox.path("live.raw")).unwrap()),
        );
        let pulse = Self { sandbox, _recorder: recorder, _server: server };
        wait_for("the recorder", || (!pulse.recorded().is_empty()).then_some(()));
        pulse
    }

    /// Left and right, from the first sound on, once there are this many frames of it.
    pub fn hear(&self, frames: usize) -> Vec<[f32; 2]> {
        wait_for("sound", || {
            let sound = self.recorded().into_iter().skip_while(|&frame| frame == [0.0; 2]);
            Some(sound.collect::<Vec<_>>()).filter(|sound| sound.len() > frames)
        })
    }

    fn recorded(&self) -> Vec<[f32; 2]> {
        let bytes = fs::read(self.sandbox.path("live.raw")).unwrap();
        let level = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 32768.0;
        bytes.chunks_exact(4).map(|frame| [level(frame), level(&frame[2..])]).collect()
    }
}

/// JACK with no sound card, as the sandbox's sound device.
pub struct Jack<'a> {
    sandbox: &'a Sandbox,
    name: String,
    server: Background,
}

impl<'a> Jack<'a> {
    pub fn start(sandbox: &'a Sandbox, period: u32) -> Self {
        let config = "pcm.default { type plug slave.pcm { type jack \
            playback_ports { 0 system:playback_1 1 system:playback_2 } } }";
        fs::write(sandbox.path("no-sound-device.conf"), config).unwrap();
        let name = format!("hausgeist-{}-{period}", std::process::id());
        // With its usual number of ports it needs more shared memory than a container has.
        let arguments = format!("-n {name} --no-realtime --port-max 16 -d dummy -p {period}");
        let server = Background::start(
            Command::new("jackd")
                .args(arguments.split(' '))
                .env("JACK_NO_AUDIO_RESERVATION", "1")
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        let jack = Self { sandbox, name, server };
        wait_for("JACK", || jack.tool("jack_lsp", &[]).contains("playback_1").then_some(()));
        jack
    }

    /// Points a program at this server, and at no other.
    pub fn serve<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("JACK_DEFAULT_SERVER", &self.name).env("JACK_NO_START_SERVER", "1")
    }

    /// Records a second of whatever is connected to the left speaker.
    pub fn hears_sound(&self) -> bool {
        let connections = self.tool("jack_lsp", &["-c", "system:playback_1"]);
        let Some(port) = connections.lines().nth(1) else { return false };
        self.tool("jack_rec", &["-f", "jack.wav", "-d", "1", "-b", "16", port.trim()]);
        hound::WavReader::open(self.sandbox.path("jack.wav"))
            .is_ok_and(|mut wav| wav.samples::<i16>().flatten().any(|sample| sample > 1000))
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> String {
        let mut command = Command::new(program);
        finish(self.serve(&mut command).args(arguments).current_dir(self.sandbox.path(""))).stdout
    }
}

impl Drop for Jack<'_> {
    /// It gets a moment to give back its shared memory, but may hang on a client that has died.
    fn drop(&mut self) {
        finish(Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]));
        let asked = Instant::now();
        wait_for("JACK to stop", || {
            let has_stopped = !matches!(self.server.try_wait(), Ok(None));
            (has_stopped || asked.elapsed().as_secs() >= 2).then_some(())
        });
    }
}
