//! H.264 and AAC through ffmpeg. Frames are encoded as they come, and the sound joins at the end.
//!
//! Until then both lie in files with no name, so that an interrupted capture leaves nothing.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use image::RgbImage;

use crate::desktop::output::Draft;
use crate::desktop::window::Size;
use crate::time::SAMPLE_RATE;

/// Players take untagged video for BT.601 or BT.709 by its size, so the matrix is chosen and named.
const PICTURE: &str = "-vf scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -c:v libx264 -crf 17 -f nut pipe:1";
const JOIN: &str = "-c:v copy -c:a aac -b:a 256k -movflags +faststart -f mp4 -y";

pub struct Video {
    encoder: Ffmpeg,
    pictures: File,
    sound: BufWriter<File>,
}

impl Video {
    pub fn check_for_ffmpeg() -> Result<()> {
        let ask = |command: &mut Command| {
            command.arg("-version").stdout(Stdio::null());
            Ok(())
        };
        Ffmpeg::start(ask)?.wait()
    }

    /// The size's sides must be even.
    pub fn start(size: Size, fps: u32) -> Result<Self> {
        let (pictures, sound) = (scratch()?, BufWriter::new(scratch()?));
        let Size { width, height } = size;
        let input = format!("-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {fps} -i pipe:0");
        let encoder = Ffmpeg::start(|command| {
            command.args(input.split(' ')).args(PICTURE.split_whitespace());
            command.stdin(Stdio::piped()).stdout(pictures.try_clone()?);
            Ok(())
        })?;
        Ok(Self { encoder, pictures, sound })
    }

    pub fn add_frame(&mut self, frame: &RgbImage) -> Result<()> {
        let pipe = self.encoder.process.stdin.as_mut().expect("the encoder reads a pipe");
        // A pipe breaks because ffmpeg has given up, and ffmpeg knows why.
        pipe.write_all(frame).or_else(|broken| self.encoder.wait().and(Err(broken.into())))
    }

    /// Takes stereo samples.
    pub fn add_sound(&mut self, samples: &[[f32; 2]]) -> Result<()> {
        let mut values = samples.as_flattened().iter();
        values.try_for_each(|value| self.sound.write_all(&value.to_le_bytes())).context(NO_SCRATCH)
    }

    pub fn finish(mut self, path: &Path) -> Result<()> {
        self.encoder.wait()?;
        // The draft puts off signals, which keeps the named sound from staying behind too.
        let draft = Draft::new(path)?;
        let (mut sound, mut named) = (self.sound.into_inner()?, tempfile::NamedTempFile::new()?);
        sound.rewind().and_then(|()| io::copy(&mut sound, &mut named)).context(NO_SCRATCH)?;
        self.pictures.rewind()?;

        let inputs = format!("-i pipe:0 -f f32le -ar {SAMPLE_RATE} -ac 2 -i");
        let mut joiner = Ffmpeg::start(|command| {
            // An absolute path cannot be mistaken for an option or a protocol.
            command.args(inputs.split(' ')).arg(path::absolute(named.path())?);
            command.args(JOIN.split(' ')).arg(path::absolute(draft.path())?);
            command.stdin(self.pictures).stdout(Stdio::null());
            Ok(())
        })?;
        joiner.wait().with_context(|| format!("cannot write {}", path.display()))?;
        drop(named);
        draft.commit()
    }
}

const NO_SCRATCH: &str = "cannot write to the folder for temporary files";

fn scratch() -> Result<File> {
    tempfile::tempfile().context(NO_SCRATCH)
}

struct Ffmpeg {
    process: Child,
    complaints: File,
}

impl Ffmpeg {
    fn start(arrange: impl FnOnce(&mut Command) -> io::Result<()>) -> Result<Self> {
        let (mut command, complaints) = (Command::new("ffmpeg"), scratch()?);
        command.args(["-nostdin", "-v", "error"]).stderr(complaints.try_clone()?);
        arrange(&mut command)?;
        let process = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "--video needs ffmpeg, and it is not on the PATH.\n\
                 Install it (on Debian: apt-get install ffmpeg), or use --sheet and --audio."
            ),
            _ => anyhow!("cannot start ffmpeg: {error}"),
        })?;
        Ok(Self { process, complaints })
    }

    /// Closes its input and waits for it to end well.
    fn wait(&mut self) -> Result<()> {
        let status = self.process.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut said = Vec::new();
        self.complaints.rewind()?;
        (&self.complaints).take(4096).read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);
        bail!("ffmpeg failed ({status}): {}", said.lines().next().unwrap_or("it gave no reason"))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // It has either ended already or is of no more use.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
