//! Opening the window, and its event loop.

use std::panic;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use ggez::winit::window::WindowId;
use ggez::{Context, ContextBuilder, GameError};

use super::Showing;
use super::capture::{self, Recorder};
use super::gpu::Gpu;
use super::surface::LARGEST;
use super::workbench::Workbench;
use crate::error::{Error, Result};
use crate::world::World;

/// The least time between frames, for screens that give no pace of their own.
const FRAME: Duration = Duration::from_millis(6);
/// egui takes a few frames to settle its layout, so pictures start after these.
const SETTLING_FRAMES: u32 = 4;

pub(crate) struct Screen {
    context: Context,
    events: EventLoop<()>,
}

fn missing_libraries(cause: impl std::fmt::Display) -> Error {
    let fix = "on Debian or Ubuntu, install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";
    Error::failure(format!("the window can't open: {cause}"), fix)
}

impl Screen {
    /// `None` if there is no display.
    pub fn open(title: &str) -> Result<Option<Self>> {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if cfg!(all(unix, not(target_os = "macos")))
            && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
        {
            return Ok(None);
        }
        let size = WindowMode { logical_size: Some(LogicalSize::new(1280.0, 720.0)), ..WindowMode::default() };
        let builder = ContextBuilder::new("antnest", "antnest")
            .window_setup(WindowSetup::default().title(&format!("antnest: {}", title.replace(char::is_control, " "))))
            .window_mode(size.resizable(true).resize_on_scale_factor_change(true))
            .backend(Backend::OnlyPrimary)
            .with_conf_file(false);

        // The window system's crates panic when one of their libraries is not installed, and wgpu at a size too large.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let built = panic::catch_unwind(panic::AssertUnwindSafe(|| builder.build()));
        panic::set_hook(usual_hook);

        match built.map_err(|cause| match cause.downcast_ref::<String>() {
            Some(cause) if cause.contains("texture size") => Error::failure(
                format!("the window would be more than {LARGEST} pixels wide or high"),
                "lower the screen's scale factor",
            ),
            cause => missing_libraries(cause.map_or("a library is missing", String::as_str)),
        })? {
            Ok((context, events)) => Ok(Some(Self { context, events })),
            Err(GameError::EventLoopError(error)) if error.to_string().to_lowercase().contains("librar") => {
                Err(missing_libraries(error))
            }
            Err(GameError::EventLoopError(_)) => Ok(None),
            Err(error) => Err(Error::failure(
                format!("there is a display, but no usable graphics driver ({error})"),
                "install a Vulkan driver: on Debian or Ubuntu, libvulkan1 and mesa-vulkan-drivers. `antnest run` needs none",
            )),
        }
    }

    /// Runs until the window is closed. Returns the world as it then stood.
    pub fn show(self, mut showing: Showing) -> Result<World> {
        let (screenshot, record) = (showing.screenshot.take(), showing.record.take());
        let gpu = Gpu::new(&self.context);
        let mut bench = Workbench::new(showing)?;
        if screenshot.is_some() {
            bench.session.run_to_the_end();
        }
        let mut app = App {
            context: self.context,
            gpu,
            bench,
            screenshot,
            record,
            recorder: None,
            frames: 0,
            hidden: false,
            title: String::new(),
            due: Instant::now(),
            result: Ok(()),
        };
        self.events
            .run_app(&mut app)
            .map_err(|error| Error::failure(format!("the window was lost: {error}"), "start it again"))?;
        app.result?;
        app.recorder.map(Recorder::finish).transpose()?;
        Ok(app.bench.session.into_world())
    }
}

struct App {
    gpu: Gpu,
    context: Context,
    bench: Workbench,
    /// From `--screenshot`.
    screenshot: Option<PathBuf>,
    /// From `--record`, until the recording starts.
    record: Option<PathBuf>,
    recorder: Option<Recorder>,
    frames: u32,
    hidden: bool,
    title: String,
    due: Instant,
    result: Result<()>,
}

impl App {
    /// Returns whether to go on.
    fn frame(&mut self) -> Result<bool> {
        // ggez would spin while the window is hidden.
        if self.hidden || !self.gpu.draw(&mut self.context, &mut self.bench)? {
            self.due = Instant::now() + Duration::from_millis(50);
            return Ok(true);
        }
        self.frames = self.frames.saturating_add(1);
        let title = self.bench.title();
        if title != self.title {
            self.context.gfx.window().set_title(&title);
            self.title = title;
        }
        if self.frames < SETTLING_FRAMES {
            return Ok(true);
        }
        if let Some(path) = &self.screenshot {
            return capture::write_png(path, &self.gpu.picture(&self.context)?).map(|()| false);
        }
        self.take_pictures()?;
        Ok(!self.bench.wishes.quit && !self.bench.session.is_finished())
    }

    fn take_pictures(&mut self) -> Result<()> {
        let (wishes, session) = (&mut self.bench.wishes, &mut self.bench.session);
        if std::mem::take(&mut wishes.screenshot) {
            let (path, picture) = (session.new_file("png"), self.gpu.picture(&self.context)?);
            session.report(capture::write_png(&path, &picture).map(|()| path));
        }
        wishes.recording |= self.record.is_some();
        match (wishes.recording, self.recorder.take()) {
            (true, recorder) => {
                let start = || Recorder::start(self.record.take().unwrap_or_else(|| session.new_file("gif")));
                let recorder = self.recorder.insert(recorder.unwrap_or_else(start));
                wishes.recording = !recorder.has_failed();
                if recorder.wants_a_frame() {
                    recorder.add(self.gpu.picture(&self.context)?);
                }
            }
            (false, Some(recorder)) => session.report(recorder.finish()),
            (false, None) => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Occluded(hidden) => self.hidden = hidden && self.screenshot.is_none(),
            _ => {}
        }
        self.gpu.hear(&self.context, &event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !events.exiting() && Instant::now() >= self.due {
            self.due = Instant::now() + FRAME;
            match self.frame() {
                Ok(true) => {}
                ending => {
                    self.result = ending.map(drop);
                    events.exit();
                }
            }
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.due));
    }
}
