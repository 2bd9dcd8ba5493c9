//! Recording a GIF, which is encoded on a thread of its own.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use image::{RgbaImage, imageops};

use super::palette;
use crate::error::{Error, Result};
use crate::files::disk;
use crate::space::Colour;
use crate::world::World;

const INTERVAL: Duration = Duration::from_millis(66);
const WIDEST: u32 = 960;
/// When this many bytes of frames wait to be encoded, frames are left out so that the simulation never waits.
const BACKLOG: usize = 96 << 20;

pub(super) struct GifRecorder {
    frames: Sender<(RgbaImage, Instant)>,
    waiting: Arc<AtomicUsize>,
    /// When the next frame is due, once there has been one.
    due: Option<Instant>,
    encoder: JoinHandle<Result<PathBuf>>,
}

impl GifRecorder {
    pub fn start(path: PathBuf, world: &World) -> Self {
        let states = world.catalogue().species.iter().flat_map(|species| &species.chart.states);
        let mut kept: Vec<Colour> = states.map(|state| state.colour).collect();
        kept.sort_unstable();
        kept.dedup();
        let (frames, queue) = mpsc::channel();
        let waiting = Arc::new(AtomicUsize::new(0));
        let backlog = waiting.clone();
        let encoder = std::thread::spawn(move || {
            disk::write_atomically(&path, |file| encode(file, queue, &backlog, &kept)).map(|()| path)
        });
        Self { frames, waiting, due: None, encoder }
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_none()
    }

    pub fn has_failed(&self) -> bool {
        self.encoder.is_finished()
    }

    pub fn wants_a_frame(&self) -> bool {
        self.due < Some(Instant::now()) && self.waiting.load(Relaxed) < BACKLOG
    }

    pub fn add(&mut self, picture: RgbaImage) {
        self.due = self.due.map(|due| due + INTERVAL).max(Some(Instant::now()));
        self.waiting.fetch_add(picture.len(), Relaxed);
        // If the encoder has stopped, `finish` says why.
        let _ = self.frames.send((picture, Instant::now()));
    }

    pub fn finish(self) -> Result<PathBuf> {
        drop(self.frames);
        self.encoder.join().unwrap_or_else(|_| Err(Error::failure("the recording was lost", "record it again")))
    }
}

/// Each frame holds only the pixels that changed, and lasts until the next one was taken.
fn encode(
    file: &mut dyn io::Write,
    queue: Receiver<(RgbaImage, Instant)>,
    backlog: &AtomicUsize,
    kept: &[Colour],
) -> io::Result<()> {
    let mut frames = queue.into_iter().peekable();
    let Some(&(ref first, start)) = frames.peek() else { return Err(io::Error::other("no frame was recorded")) };
    let width = first.width().min(WIDEST);
    let height = (first.height() * width / first.width()).max(1);
    let mut gif = gif::Encoder::new(file, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

    let mut shown = RgbaImage::new(width, height);
    let mut hundredths_done = 0;
    while let Some((picture, taken)) = frames.next() {
        backlog.fetch_sub(picture.len(), Relaxed);
        let mut changes = imageops::thumbnail(&picture, width, height);
        for (new, old) in changes.pixels_mut().zip(shown.pixels_mut()) {
            let has_changed = new.0.iter().zip(old.0).any(|(&new, old)| new.abs_diff(old) > 9);
            if has_changed { *old = *new } else { new.0 = [0; 4] }
        }
        let (colours, indices) = palette::reduce(&changes, kept);
        let mut frame = gif::Frame::from_palette_pixels(
            width as u16,
            height as u16,
            indices,
            colours.as_flattened(),
            Some(palette::CLEAR),
        );
        let end = frames.peek().map_or(taken + INTERVAL, |&(_, next)| next);
        frame.delay = ((end - start).as_millis() / 10).saturating_sub(hundredths_done).clamp(2, 500) as u16;
        hundredths_done += u128::from(frame.delay);
        gif.write_frame(&frame).map_err(io::Error::other)?;
    }
    gif.into_inner().map(drop).map_err(io::Error::other)
}
