//! Opening the window, or saying why it can't be opened.

use std::process::ExitCode;

use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::event_loop::EventLoop;
use ggez::{Context, ContextBuilder, GameError};

use super::app::DesktopApp;
use super::placing::place;
use super::showing::Showing;
use crate::error::{Error, Result};
use crate::world::World;

const HAS_X11_OR_WAYLAND: bool = cfg!(all(unix, not(target_os = "macos")));

pub(crate) struct Screen {
    context: Context,
    events: EventLoop<()>,
}

fn cannot_open(cause: impl std::fmt::Display) -> Error {
    let fix = match HAS_X11_OR_WAYLAND {
        true => {
            "on Debian or Ubuntu, install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0"
        }
        false => "start it from a desktop session, or use `antnest run`",
    };
    Error::failure(format!("the window can't open: {cause}"), fix)
}

fn no_driver(cause: GameError) -> Error {
    let fix = match std::env::consts::OS {
        _ if wgpu::Backends::from_env().is_some() => "unset WGPU_BACKEND, or give it another value",
        "windows" => "update the graphics driver, or set WGPU_BACKEND to vulkan or dx12",
        "macos" => "use a Mac that has Metal, with macOS up to date",
        _ => "install a Vulkan driver: on Debian or Ubuntu, libvulkan1 and mesa-vulkan-drivers",
    };
    let cause = format!("there is a display, but no usable graphics driver ({cause})");
    Error::failure(cause, format!("{fix}. `antnest run` needs none"))
}

/// The graphics backend that `WGPU_BACKEND` names. ggez does not read that variable itself.
fn backend() -> Result<Backend> {
    let value = std::env::var("WGPU_BACKEND").unwrap_or_default();
    match wgpu::Backends::from_comma_list(&value) {
        _ if value.is_empty() => Ok(Backend::OnlyPrimary),
        wgpu::Backends::VULKAN => Ok(Backend::Vulkan),
        wgpu::Backends::METAL => Ok(Backend::Metal),
        wgpu::Backends::DX12 => Ok(Backend::Dx12),
        _ => Err(Error::unknown("backend", &value, ["vulkan", "metal", "dx12"]).at("WGPU_BACKEND")),
    }
}

impl Screen {
    /// Opens a hidden window. Returns `None` if there is no display.
    pub fn open(title: &str) -> Result<Option<Self>> {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if HAS_X11_OR_WAYLAND && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
            return Ok(None);
        }
        // The screen's size is known only once there is a window, so that starts small and unseen.
        let mode = WindowMode::default().dimensions(600.0, 360.0).visible(false);
        let builder = ContextBuilder::new("antnest", "antnest")
            .window_setup(WindowSetup::default().title(&format!("antnest: {}", title.replace(char::is_control, " "))))
            .window_mode(mode.resizable(true).resize_on_scale_factor_change(true))
            .backend(backend()?)
            .with_conf_file(false);

        // The window system's crates panic when one of their libraries is not installed.
        match crate::panics::catch(|| builder.build()).map_err(|it| cannot_open(it.message))? {
            Ok((context, events)) => Ok(Some(Self { context, events })),
            Err(GameError::EventLoopError(error)) if error.to_string().to_lowercase().contains("librar") => {
                Err(cannot_open(error))
            }
            Err(GameError::EventLoopError(_)) => Ok(None),
            Err(error) => Err(no_driver(error)),
        }
    }

    /// Runs until the window is closed, and then hands `farewell` the world as it stood. That is the last thing that is
    /// sure to run: after Cmd+Q on a Mac, this never returns.
    pub fn show(self, showing: Showing, farewell: fn(Result<&World>) -> ExitCode) -> Result<ExitCode> {
        place(self.context.gfx.window(), showing.record.is_some());
        let mut app = DesktopApp::new(self.context, showing, farewell)?;
        let lost = |error| Error::failure(format!("the window was lost: {error}"), "start it again");
        self.events.run_app(&mut app).map_err(lost)?;
        Ok(app.exit_code())
    }
}
