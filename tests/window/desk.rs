//! A real window on a private X server, worked with xdotool.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use antnest::{Catalogue, World};
use tempfile::TempDir;

/// Long enough for any wait on a slow machine. It is only ever reached by a failing test.
const PATIENCE: Duration = Duration::from_secs(90);

/// Ends its process when dropped, so that a failing test leaves nothing running.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server, and an empty folder that holds nothing but a copy of the program.
pub struct Desk {
    program: Option<Running>,
    window: String,
    display: String,
    folder: TempDir,
    /// Physical pixels to a point.
    pub scale: f32,
    _server: Running,
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(30));
    }
}

impl Desk {
    pub fn new() -> Self {
        Self::with("2560x1800", Path::new(env!("CARGO_BIN_EXE_antnest")))
    }

    /// A screen of this size, and another program in `antnest`'s place.
    pub fn with(screen: &str, program: &Path) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{screen}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb is missing: run scripts/setup"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("cp").arg(program).arg(folder.path().join("antnest")).status().unwrap().success());
        Self {
            program: None,
            window: String::new(),
            display: format!(":{number}"),
            folder,
            scale: 1.0,
            _server: server,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn antnest(&self, arguments: &str) -> Command {
        // Tests that run as a background job ignore Ctrl-C, and the program would inherit that and handle no signal.
        let mut command = self.command("env", "--default-signal");
        command.arg(self.path("antnest")).args(arguments.split_whitespace());
        command
    }

    /// Any program, on this desk.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env("WINIT_X11_SCALE_FACTOR", self.scale.to_string());
        command
    }

    /// Runs the program to its end, and returns what it printed.
    pub fn output_of(&self, arguments: &str) -> String {
        let output = self.antnest(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Opens the window, and pauses it at its first tick.
    pub fn open(&mut self, arguments: &str) {
        self.launch(arguments);
        self.keys("Home");
        self.wait_for_title("paused at tick 0");
    }

    pub fn launch(&mut self, arguments: &str) {
        self.program = Some(Running(self.antnest(arguments).stdout(Stdio::null()).spawn().unwrap()));
        self.window = wait_for("the window", || {
            self.xdotool("search --onlyvisible --name ^antnest:").lines().next().map(str::to_owned)
        });
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let arguments = arguments.replace("WINDOW", &self.window);
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is missing: run scripts/setup").stdout).unwrap()
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 40 {keys}"));
    }

    pub fn type_in(&self, text: &str) {
        let mut command = Command::new("xdotool");
        assert!(
            command
                .args(["type", "--delay", "30", "--", text])
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
        self.settle();
    }

    /// Moves the mouse to a place given in points.
    pub fn point_at(&self, [x, y]: [f32; 2]) {
        self.xdotool(&format!("mousemove --window WINDOW {:.0} {:.0}", x * self.scale, y * self.scale));
    }

    pub fn click(&self, place: [f32; 2]) {
        self.point_at(place);
        self.settle();
        self.xdotool("click 1");
    }

    pub fn drag(&self, button: u8, from: [f32; 2], to: [f32; 2]) {
        self.point_at(from);
        self.settle();
        self.xdotool(&format!("mousedown {button}"));
        self.settle();
        self.point_at(to);
        self.settle();
        self.xdotool(&format!("mouseup {button}"));
        self.settle();
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname WINDOW")
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        wait_for(&format!("`{words}` in the title, which began as {}", self.title()), || {
            self.title().contains(words).then_some(())
        });
    }

    /// Waits for the window to write a file with this extension, and moves it out of the way.
    #[track_caller]
    pub fn written(&self, extension: &str) -> PathBuf {
        let is_it = |name: &String| name.starts_with("antnest-") && name.ends_with(extension);
        let names =
            || fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let name = wait_for(extension, || names().find(is_it));
        let kept = self.path(&format!("kept{extension}"));
        fs::rename(self.path(&name), &kept).unwrap();
        kept
    }

    /// Returns once the window has drawn a frame with all the input so far.
    pub fn settle(&self) {
        self.screenshot();
    }

    pub fn screenshot(&self) -> PathBuf {
        self.keys("F12");
        self.written(".png")
    }

    /// Asks for a size until the window draws at it, or as near to it as it may.
    #[track_caller]
    pub fn resize(&self, width: u32, height: u32) {
        wait_for(&format!("a picture at {width} × {height}"), || {
            self.xdotool(&format!("windowsize WINDOW {width} {height}"));
            (image::image_dimensions(self.screenshot()).unwrap() == (width.min(8192), height.min(8192))).then_some(())
        });
    }

    /// The world as the window has it now.
    pub fn world(&self) -> World {
        self.keys("F5");
        World::load(self.written(".save"), &Catalogue::builtin()).unwrap()
    }

    pub fn signal(&self, name: &str) {
        let id = self.program.as_ref().unwrap().0.id();
        assert!(Command::new("bash").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success());
    }

    pub fn end_by(&mut self, signal: &str) {
        self.signal(signal);
        wait_for("the program to end", || self.program.as_mut().unwrap().0.try_wait().unwrap());
    }

    pub fn quit(&mut self) {
        self.keys("ctrl+q");
        let program = self.program.as_mut().unwrap();
        assert!(wait_for("the program to end", || program.0.try_wait().unwrap()).success());
    }
}
