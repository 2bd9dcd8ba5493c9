//! Starting and ending frames on a window whose size can change at any moment.
//!
//! ggez asks the window for its size several times on its own, so a size that was safe when we looked may not be the
//! one it uses. A frame that can't start is therefore skipped and tried again, and wgpu's faults become errors.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};

use ggez::Context;
use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::WindowEvent;

use crate::error::{Error, Result};

/// ggez's limit on a side of a texture, and so of the window, in pixels.
pub(super) const LARGEST: u32 = 8192;
/// When this many frames in a row can't start, with no resize to explain it, the driver is at fault.
const MOST_MISSES: u32 = 20;

pub(super) struct Surface {
    /// What wgpu has refused to do. Left to itself, it would panic.
    faults: Receiver<String>,
    /// Set while ggez begins a frame, to make a fault unwind out of it. ggez would otherwise retry for ever on a window
    /// that is too large.
    unwinds: Arc<AtomicBool>,
    /// Whether ggez's textures have the window's size.
    fits: bool,
    misses: u32,
}

pub(super) fn failed(cause: impl std::fmt::Display) -> Error {
    let fix = match std::env::consts::OS {
        "windows" => "update the graphics driver, set WGPU_BACKEND to vulkan or dx12, or use `antnest run`",
        "macos" => "update macOS, or use `antnest run`",
        _ => "update the graphics driver, or use `antnest run`",
    };
    Error::failure(format!("drawing failed: {cause}"), fix)
}

impl Surface {
    pub fn new(context: &Context) -> Self {
        let unwinds = Arc::new(AtomicBool::new(false));
        let faults = faults_of(&context.gfx.wgpu().device, unwinds.clone());
        // On Windows this would replace the system's own limit, which is the screen's size.
        if !cfg!(windows) {
            context.gfx.window().set_max_inner_size(Some(PhysicalSize::new(LARGEST, LARGEST)));
        }
        Self { faults, unwinds, fits: false, misses: 0 }
    }

    /// Not every window manager keeps to the largest size, so a window that is past it asks to shrink.
    pub fn resized(&mut self, context: &Context) {
        self.fits = false;
        self.misses = 0;
        let window = context.gfx.window();
        let size = window.inner_size();
        if size.width.max(size.height) > LARGEST {
            let _ = window.request_inner_size(PhysicalSize::new(size.width.min(LARGEST), size.height.min(LARGEST)));
        }
    }

    pub fn has_usable_size(context: &Context) -> bool {
        let size = context.gfx.window().inner_size();
        size.width.min(size.height) > 0 && size.width.max(size.height) <= LARGEST
    }

    /// Returns whether a frame has begun.
    pub fn begin_frame(&mut self, context: &mut Context) -> Result<bool> {
        if !Self::has_usable_size(context) {
            return Ok(false);
        }
        if !self.fits {
            let mut window = context.gfx.window().id();
            let size = context.gfx.window().inner_size();
            ggez::event::process_window_event(context, &mut window, &mut WindowEvent::Resized(size));
        }
        let begun = self.check().and_then(|()| self.try_to_begin(context));
        self.fits = begun.is_ok();
        self.misses = if self.fits { 0 } else { self.misses + 1 };
        if self.misses < MOST_MISSES { Ok(self.fits) } else { begun.map(|()| true) }
    }

    fn try_to_begin(&self, context: &mut Context) -> Result<()> {
        self.unwinds.store(true, Relaxed);
        let begun = panic::catch_unwind(AssertUnwindSafe(|| context.gfx.begin_frame()));
        self.unwinds.store(false, Relaxed);
        self.check()?;
        begun.unwrap_or_else(|other_panic| panic::resume_unwind(other_panic)).map_err(failed)
    }

    pub fn end_frame(&self, context: &mut Context) -> Result<()> {
        context.gfx.end_frame().map_err(failed)?;
        self.check()
    }

    /// Fails with the first of the faults since the last check. The others follow from it.
    pub fn check(&self) -> Result<()> {
        let faults: Vec<String> = self.faults.try_iter().collect();
        faults.first().map_or(Ok(()), |fault| Err(failed(fault.split_whitespace().collect::<Vec<_>>().join(" "))))
    }
}

fn faults_of(device: &wgpu::Device, must_unwind: Arc<AtomicBool>) -> Receiver<String> {
    let (report, faults) = mpsc::channel();
    // wgpu reports a lost device through a callback of its own, and not with other errors.
    let report_loss = report.clone();
    device.set_device_lost_callback(move |_, why| drop(report_loss.send(format!("the graphics card was lost. {why}"))));
    device.on_uncaptured_error(Arc::new(move |fault: wgpu::Error| {
        let _ = report.send(fault.to_string());
        if must_unwind.load(Relaxed) {
            panic::resume_unwind(Box::new(()));
        }
    }));
    faults
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_lost_device_is_reported() {
    use crate::job::finish;

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = finish(instance.request_adapter(&Default::default())).unwrap();
    let (device, _queue) = finish(adapter.request_device(&Default::default())).unwrap();
    let faults = faults_of(&device, Arc::default());
    device.destroy();
    let _ = device.poll(wgpu::PollType::wait_indefinitely());
    assert!(faults.try_recv().unwrap().contains("the graphics card was lost"));
}
