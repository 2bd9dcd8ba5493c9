//! The event loop: it carries out the life cycle's steps, and runs the workbench's errands.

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
use super::life_cycle::{LifeCycle, LifeEvent, NextStep};
use super::placing::{is_on_wayland, place};
use super::recorder::GifRecorder;
use super::showing::Showing;
use crate::error::{Error, Result};
use crate::files::{Disk, Files};
use crate::interrupt;
use crate::workbench::Workbench;
use crate::workbench::command::{HostRequest, Keep, Notice};
use crate::workbench::scene::png_of;
use crate::world::World;

/// The least time between frames, for screens that give no pace of their own.
const FRAME: Duration = Duration::from_millis(6);
/// How long `--screenshot` waits for a window that it can draw in.
const PATIENCE: Duration = Duration::from_secs(30);

/// On Wayland, a window learns its true scale within this time of opening. A later change of scale comes from a move to
/// another screen, which must not resize the window.
const SETTLING: Duration = Duration::from_secs(2);

pub(super) struct DesktopApp {
    gpu: Gpu,
    context: Context,
    bench: Workbench,
    dialog: Dialog,
    life: LifeCycle,
    /// From `--screenshot`, until it is taken.
    screenshot: Option<PathBuf>,
    recorder: Option<GifRecorder>,
    title: String,
    opened: Instant,
    last_frame: Instant,
    failure: Option<Error>,
    farewell: fn(Result<&World>) -> ExitCode,
    exit_code: ExitCode,
}

impl DesktopApp {
    pub fn new(context: Context, showing: Showing, farewell: fn(Result<&World>) -> ExitCode) -> Result<Self> {
        let Showing { opening, screenshot, record } = showing;
        let mut bench = Workbench::new(opening, Rc::new(Computer::new(screenshot.is_none())))?;
        let failure = screenshot.as_ref().and_then(|_| bench.run_to_the_end().err());
        let recorder = record.map(|path| GifRecorder::start(path, bench.session().world()));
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

    fn on(&mut self, event: LifeEvent, events: &ActiveEventLoop) {
        let goes_on = match self.life.on(event, Instant::now()) {
            None => return,
            Some(NextStep::Draw) => self.draw_unless_lost(),
            Some(NextStep::RunUnseen) => self.run_unseen(),
            Some(NextStep::Exit) => return events.exit(),
            Some(NextStep::Finish) => return self.finish(),
        };
        self.life.step_ended(Instant::now());
        match goes_on {
            Ok(true) if !interrupt::listen() => self.draw_again_if_need_be(),
            ending => {
                self.failure = self.failure.take().or(ending.err());
                self.on(LifeEvent::CloseRequested, events);
            }
        }
    }

    fn draw_again_if_need_be(&self) {
        if self.gpu.is_stale() || self.bench.is_moving() || self.dialog.is_open() {
            self.context.gfx.window().request_redraw();
        }
    }

    /// wgpu and ggez panic on a device that has been lost. That ends the window as any other failure to draw does.
    fn draw_unless_lost(&mut self) -> Result<bool> {
        catch_unwind(AssertUnwindSafe(|| self.draw())).unwrap_or_else(|panic| {
            self.gpu.check()?;
            let _ = self.bench.finish();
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
        if !self.gpu.draw(&mut self.context, &mut self.bench, &mut self.dialog, self.recorder.is_some())? {
            return Ok(true);
        }
        self.last_frame = began;
        if let Some(path) = self.screenshot.take() {
            return Disk.write(&path, &png_of(&self.gpu.picture(&self.context)?)?).map(|()| false);
        }
        self.dress_the_window();
        let goes_on = self.run_errands()?;
        self.record()?;
        Ok(goes_on && !self.bench.session().is_finished())
    }

    /// Advances the session while the window can't be drawn. Returns whether the window should stay open.
    fn run_unseen(&mut self) -> Result<bool> {
        self.advance();
        let awaits_a_picture = self.screenshot.is_some() || self.recorder.as_ref().is_some_and(GifRecorder::is_empty);
        match (self.screenshot.is_some() || self.bench.session().is_finished(), awaits_a_picture) {
            (true, true) if self.last_frame.elapsed() > PATIENCE => {
                Err(Error::failure("the window stayed hidden, so nothing could be drawn", "keep it in view"))
            }
            (true, false) => Ok(false),
            _ => Ok(true),
        }
    }

    fn advance(&mut self) {
        if self.screenshot.is_none() {
            self.bench.advance();
        }
    }

    fn finish(&mut self) {
        let recorded = self.recorder.take().map(GifRecorder::finish).transpose();
        let kept = self.bench.finish();
        let session = self.bench.session();
        if kept.is_ok() && self.screenshot.is_none() && session.work.is_unsaved(session.scenario()) {
            let _ = writeln!(std::io::stderr(), "antnest: your unsaved level is kept, and is in the File menu");
        }
        let failure = self.failure.take().or(recorded.err()).or(kept.err());
        let code = (self.farewell)(failure.map_or(Ok(self.bench.session().world()), Err));
        self.exit_code = if interrupt::listen() { interrupt::EXIT_CODE.into() } else { code };
    }

    fn dress_the_window(&mut self) {
        let window = self.context.gfx.window();
        let title = self.bench.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
    }

    /// Does what the workbench has asked for. Returns whether the window should stay open.
    fn run_errands(&mut self) -> Result<bool> {
        for errand in self.bench.take_errands() {
            let (session, window) = (self.bench.session(), self.context.gfx.window());
            match errand {
                HostRequest::ChooseALevel => self.dialog.ask_to_open(session),
                HostRequest::ChooseWhereToSave => self.dialog.ask_to_save(session),
                HostRequest::ChooseFiles(purpose) | HostRequest::ChooseAFolder(purpose) => {
                    self.dialog.ask_for_files(session, purpose)
                }
                HostRequest::Screenshot => {
                    self.bench.obey(Keep::HandOver("png", png_of(&self.gpu.picture(&self.context)?)))
                }
                HostRequest::ToggleRecording if self.recorder.is_some() => self.stop_recording(),
                HostRequest::ToggleRecording => {
                    self.recorder = Some(GifRecorder::start(session.new_file("gif"), session.world()))
                }
                HostRequest::ToggleFullScreen => {
                    window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
                }
                HostRequest::Quit => return Ok(false),
                // Only a page's menu has these.
                HostRequest::CopyALink(_) | HostRequest::SaveAsAPage(_) | HostRequest::ShowThePlainView => {}
            }
        }
        Ok(true)
    }

    fn record(&mut self) -> Result<()> {
        match &mut self.recorder {
            Some(recorder) if recorder.has_failed() => self.stop_recording(),
            Some(recorder) if recorder.wants_a_frame() => recorder.add(self.gpu.picture(&self.context)?),
            _ => {}
        }
        Ok(())
    }

    fn stop_recording(&mut self) {
        if let Some(recorder) = self.recorder.take() {
            let wrote = |path: PathBuf| Notice::Say(format!("Wrote {}", path.display()));
            self.bench.obey(recorder.finish().map_or_else(Notice::Complain, wrote));
        }
    }
}

impl ApplicationHandler for DesktopApp {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.context.gfx.window().request_redraw();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.on(LifeEvent::CloseRequested, events),
            WindowEvent::Occluded(hidden) => {
                self.bench.wake();
                self.on(LifeEvent::Occluded(hidden), events);
            }
            WindowEvent::RedrawRequested => self.on(LifeEvent::RedrawRequested, events),
            WindowEvent::ScaleFactorChanged { .. } if self.awaits_its_scale() => {
                place(self.context.gfx.window(), self.recorder.is_some());
                self.gpu.hear(&self.context, &event);
            }
            input => {
                self.gpu.hear(&self.context, &input);
                self.draw_again_if_need_be();
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.on(LifeEvent::AboutToWait, events);
        events.set_control_flow(ControlFlow::WaitUntil(self.life.deadline()));
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.on(LifeEvent::Exiting, events);
        // On Wayland the clipboard's thread uses the connection, which ends with the event loop.
        self.gpu.stop_listening();
    }
}
