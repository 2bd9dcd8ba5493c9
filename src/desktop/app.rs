//! The event loop: it carries out the life cycle's steps, and takes the pictures.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ggez::Context;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, WindowId};

use super::computer::Computer;
use super::dialog::Dialog;
use super::gpu::Gpu;
use super::life_cycle::{Event, LifeCycle, NextStep};
use super::placing::{is_on_wayland, place};
use super::recorder::Recorder;
use super::showing::Showing;
use crate::error::{Error, Result};
use crate::files::{Disk, Files};
use crate::interrupt;
use crate::workbench::Workbench;
use crate::workbench::scene::png_of;
use crate::world::World;

/// The least time between frames, for screens that give no pace of their own.
const FRAME: Duration = Duration::from_millis(6);
/// How long `--screenshot` waits for a window that it can draw in.
const PATIENCE: Duration = Duration::from_secs(30);

/// On Wayland, a window learns its true scale within this time of opening. A later change of scale comes from a move to
/// another screen, which must not resize the window.
const SETTLING: Duration = Duration::from_secs(2);

pub(super) struct App {
    gpu: Gpu,
    context: Context,
    bench: Workbench,
    dialog: Dialog,
    life: LifeCycle,
    /// From `--screenshot`, until it is taken.
    screenshot: Option<PathBuf>,
    recorder: Option<Recorder>,
    title: String,
    opened: Instant,
    last_frame: Instant,
    failure: Option<Error>,
    farewell: fn(Result<&World>) -> ExitCode,
    exit_code: ExitCode,
}

impl App {
    pub fn new(context: Context, showing: Showing, farewell: fn(Result<&World>) -> ExitCode) -> Result<Self> {
        let Showing { opening, screenshot, record } = showing;
        let mut bench = Workbench::new(opening, Rc::new(Computer::new(screenshot.is_none())))?;
        let failure = screenshot.as_ref().and_then(|_| bench.session.run_to_the_end().err());
        let recorder = record.map(|path| Recorder::start(path, bench.session.world()));
        bench.wishes.recording = recorder.is_some();
        Ok(Self {
            gpu: Gpu::new(&context, screenshot.is_some()),
            context,
            bench,
            dialog: Dialog::default(),
            life: LifeCycle::new(cfg!(target_os = "macos"), Instant::now()),
            screenshot,
            recorder,
            title: String::new(),
            opened: Instant::now(),
            last_frame: Instant::now(),
            failure,
            farewell,
            exit_code: ExitCode::SUCCESS,
        })
    }

    pub fn exit_code(&self) -> ExitCode {
        self.exit_code
    }

    fn awaits_its_scale(&self) -> bool {
        is_on_wayland(self.context.gfx.window()) && self.opened.elapsed() < SETTLING
    }

    fn on(&mut self, event: Event, events: &ActiveEventLoop) {
        let goes_on = match self.life.on(event, Instant::now()) {
            None => return,
            Some(NextStep::Draw) => self.draw_unless_lost(),
            Some(NextStep::RunUnseen) => self.run_unseen(),
            Some(NextStep::Exit) => return events.exit(),
            Some(NextStep::Finish) => return self.finish(),
        };
        self.life.step_ended(Instant::now());
        match goes_on {
            Ok(true) if !interrupt::listen() => self.context.gfx.window().request_redraw(),
            ending => {
                self.failure = self.failure.take().or(ending.err());
                self.on(Event::CloseRequested, events);
            }
        }
    }

    /// wgpu and ggez panic on a device that has been lost. That ends the window as any other failure to draw does.
    fn draw_unless_lost(&mut self) -> Result<bool> {
        catch_unwind(AssertUnwindSafe(|| self.draw())).unwrap_or_else(|panic| {
            self.gpu.check()?;
            let _ = self.bench.session.keep_everything();
            resume_unwind(panic)
        })
    }

    /// Advances the session and draws one frame. Returns whether the window should stay open.
    fn draw(&mut self) -> Result<bool> {
        std::thread::sleep(FRAME.saturating_sub(self.last_frame.elapsed()));
        let began = Instant::now();
        if !self.gpu.is_ready(&self.context) {
            std::thread::sleep(FRAME);
            return self.run_unseen();
        }
        // Ticks run before the frame is opened: wgpu can't unwind through an open one.
        self.advance();
        if !self.gpu.draw(&mut self.context, &mut self.bench, &mut self.dialog)? {
            return Ok(true);
        }
        self.last_frame = began;
        if let Some(path) = self.screenshot.take() {
            return Disk.write(&path, &png_of(&self.gpu.picture(&self.context)?)?).map(|()| false);
        }
        self.dress_the_window();
        self.take_pictures()?;
        Ok(!self.bench.wishes.quit && !self.bench.session.is_finished())
    }

    /// Advances the session while the window can't be drawn. Returns whether the window should stay open.
    fn run_unseen(&mut self) -> Result<bool> {
        self.advance();
        let awaits_a_picture = self.screenshot.is_some() || self.recorder.as_ref().is_some_and(Recorder::is_empty);
        match (self.screenshot.is_some() || self.bench.session.is_finished(), awaits_a_picture) {
            (true, true) if self.last_frame.elapsed() > PATIENCE => {
                Err(Error::failure("the window stayed hidden, so nothing could be drawn", "keep it in view"))
            }
            (true, false) => Ok(false),
            _ => Ok(true),
        }
    }

    fn advance(&mut self) {
        if self.screenshot.is_none() {
            self.bench.session.advance();
        }
    }

    fn finish(&mut self) {
        let recorded = self.recorder.take().map(Recorder::finish).transpose();
        let kept = self.bench.session.keep_everything();
        if let Ok(Some(path)) = &kept {
            let _ = writeln!(
                std::io::stderr(),
                "antnest: your unsaved level is kept as {}, and is in the File menu",
                crate::text::visible(path.display())
            );
        }
        let failure = self.failure.take().or(recorded.err()).or(kept.err());
        let code = (self.farewell)(failure.map_or(Ok(self.bench.session.world()), Err));
        self.exit_code = if interrupt::listen() { interrupt::EXIT_CODE.into() } else { code };
    }

    fn dress_the_window(&mut self) {
        let window = self.context.gfx.window();
        let title = self.bench.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if std::mem::take(&mut self.bench.wishes.toggle_full_screen) {
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
    }

    fn take_pictures(&mut self) -> Result<()> {
        let wishes = &mut self.bench.wishes;
        let session = &mut self.bench.session;
        if std::mem::take(&mut wishes.screenshot) {
            session.hand_over("png", png_of(&self.gpu.picture(&self.context)?));
        }
        match (wishes.recording, self.recorder.take()) {
            (true, recorder) => {
                let start = || Recorder::start(session.new_file("gif"), session.world());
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
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.context.gfx.window().request_redraw();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.on(Event::CloseRequested, events),
            WindowEvent::Occluded(hidden) => self.on(Event::Occluded(hidden), events),
            WindowEvent::RedrawRequested => self.on(Event::RedrawRequested, events),
            WindowEvent::ScaleFactorChanged { .. } if self.awaits_its_scale() => {
                place(self.context.gfx.window(), self.recorder.is_some());
                self.gpu.hear(&self.context, &event);
            }
            input => self.gpu.hear(&self.context, &input),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.on(Event::AboutToWait, events);
        events.set_control_flow(ControlFlow::WaitUntil(self.life.deadline()));
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.on(Event::Exiting, events);
        // On Wayland the clipboard's thread uses the connection, which ends with the event loop.
        self.gpu.stop_listening();
    }
}
