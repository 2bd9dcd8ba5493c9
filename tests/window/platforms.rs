//! The window on other people's screens, keyboards and desktops.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::desk::{Desk, Running, wait_for};
use crate::{THREE, checksum_in, first, fitted};

#[test]
#[ignore = "needs Xvfb"]
fn it_opens_whole_on_a_small_screen_and_a_flag_s_picture_keeps_its_size() {
    for (width, height, scale) in [(1366, 768, 1.0), (1920, 1080, 1.5), (2560, 1440, 7.0)] {
        let mut desk = Desk::with(&format!("{width}x{height}"), Path::new(env!("CARGO_BIN_EXE_antnest")));
        desk.scale = scale;
        desk.output_of("--screenshot a.png");
        assert_eq!(image::image_dimensions(desk.path("a.png")).unwrap(), (1280, 720));
        desk.open("");
        let geometry = desk.xdotool("getwindowgeometry --shell WINDOW");
        let [x, y, wide, high] = [1, 2, 3, 4]
            .map(|line| geometry.lines().nth(line).unwrap().split_once('=').unwrap().1.parse::<i32>().unwrap());
        let task_and_title_bars = (72.0 * scale) as i32;
        assert!(x >= 0 && y >= 0 && x + wide <= width && y + high + task_and_title_bars <= height, "{geometry}");
        assert!(wide > width * 8 / 10, "{geometry}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn on_azerty_walking_and_the_tools_go_by_the_key_s_place() {
    // X's numbers for the keys that QWERTY calls W, 3 and 6.
    let forwards = 25;
    let third = "12";
    let sixth = "shift+15";
    let mut desk = Desk::new();
    assert!(desk.command("setxkbmap", "fr").status().unwrap().success());
    desk.open("guard --seed 1");
    let bare = desk.world().checksum();
    desk.keys(third);
    desk.drag(1, [400.0, 600.0], [500.0, 600.0]);
    assert_ne!(desk.world().checksum(), bare, "no wall was drawn");

    desk.keys(&format!("{sixth} space"));
    desk.xdotool(&format!("keydown {forwards} mousedown 1"));
    let has_walked_and_shot = |world: &antnest::World| {
        first(world, "player").location().y < 280.0 && world.summary().counts["shot.spawned"] > 0
    };
    wait_for("the player to walk and shoot", || Some(desk.world()).filter(has_walked_and_shot));
}

#[test]
#[ignore = "needs Xvfb"]
fn on_azerty_the_signs_on_the_row_of_digits_rewind_and_slow_down() {
    let mut desk = Desk::new();
    assert!(desk.command("setxkbmap", "fr").status().unwrap().success());
    desk.open("empty");
    desk.keys(&["period"; 31].join(" "));
    desk.wait_for_title("paused at tick 31");
    desk.keys("bracketleft");
    desk.wait_for_title("paused at tick 1");

    let speed = || image::open(desk.screenshot()).unwrap().crop_imm(210, 688, 50, 26);
    let usual = speed();
    desk.keys("minus");
    wait_for("another speed", || (speed() != usual).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn chinese_names_are_drawn_in_their_own_letters() {
    let desk = Desk::new();
    // As boxes, two names of one length would look alike.
    let [one, other] = ["蚁巢", "花园"].map(|name| {
        fs::write(
            desk.path("a.toml"),
            format!("base = 'empty'\nnests = [{{ name = '{name}' }}, {{ name = 'b', at = [90, 90] }}]"),
        )
        .unwrap();
        desk.output_of("a.toml --seed 1 --screenshot a.png");
        image::open(desk.path("a.png")).unwrap().into_rgb8()
    });
    assert!(one.pixels().zip(other.pixels()).filter(|(one, other)| one != other).count() > 100);
}

#[test]
#[ignore = "needs Xvfb"]
fn backspace_removes_text_pastes_and_ctrl_plus_scales_the_panels() {
    let mut desk = Desk::new();
    fs::write(desk.path("three.toml"), THREE).unwrap();
    fs::write(desk.path("word"), "no such constant").unwrap();
    desk.open("three.toml");
    desk.click(fitted(antnest::vec2(360.0, 270.0), antnest::vec2(640.0, 480.0)));
    desk.wait_for_title("soldier 2");
    desk.keys("BackSpace");
    desk.wait_for_title("soldier 2 gone");

    desk.keys("Escape k");
    let picture = || image::open(desk.screenshot()).unwrap().into_rgb8();
    let is_panel = |picture: &image::RgbImage, x: u32, y: u32| picture.get_pixel(x, y).0 == [31, 28, 25];
    let is_list_empty = || Some(picture()).is_some_and(|picture| (200..600).all(|y| is_panel(&picture, 60, y)));
    desk.click([100.0, 90.0]);
    assert!(!is_list_empty());
    let _owner =
        Running(desk.command("xclip", "-quiet -selection clipboard word").stderr(Stdio::null()).spawn().unwrap());
    wait_for("the pasted search", || (desk.keys("ctrl+v"), is_list_empty().then_some(())).1);

    assert!(!is_panel(&picture(), 440, 400));
    desk.keys("ctrl+equal");
    desk.settle();
    desk.keys("ctrl+equal");
    wait_for("larger panels", || is_panel(&picture(), 440, 400).then_some(()));
    desk.keys("ctrl+0");
    wait_for("the usual panels", || (!is_panel(&picture(), 440, 400)).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn wgpu_backend_chooses_the_backend() {
    let desk = Desk::new();
    for (backend, code, words) in [
        ("vulkan", 0, ""),
        ("metal", 1, "WGPU_BACKEND"),
        ("gl", 2, "choose from"),
        ("vulcan", 2, "did you mean `vulkan`?"),
    ] {
        let output = desk.antnest("--seconds 0").env("WGPU_BACKEND", backend).output().unwrap();
        assert!(
            output.status.code() == Some(code) && String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
    }
}

/// Starts the program under a Weston of its own, which sleeps after so many idle seconds. It returns both. What the
/// program prints goes to `out`, and all that it says to Weston to `log`.
fn under_weston(desk: &Desk, idle_seconds: u32, arguments: &str) -> [Running; 2] {
    let options = format!("--backend=headless-backend.so --socket=wayland --no-config --idle-time={idle_seconds}");
    let weston = desk.command("weston", &options).stderr(Stdio::null()).spawn();
    let weston = Running(weston.expect("Weston is missing: run scripts/setup"));
    wait_for("Weston", || desk.path("wayland").exists().then_some(()));
    let mut antnest = desk.antnest(arguments);
    antnest.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland").env("WAYLAND_DEBUG", "client");
    antnest.stdout(fs::File::create(desk.path("out")).unwrap()).stderr(fs::File::create(desk.path("log")).unwrap());
    [Running(antnest.spawn().unwrap()), weston]
}

/// Weston sends no frames once it has gone to sleep, just as for a window that is out of sight.
#[test]
#[ignore = "needs Weston"]
fn on_wayland_a_hidden_window_still_ends_at_its_seconds() {
    let desk = Desk::new();
    let [mut antnest, _weston] = under_weston(&desk, 1, "--seed 4 --seconds 8");
    assert!(wait_for("the window to end", || antnest.0.try_wait().unwrap()).success());
    let [out, log] = ["out", "log"].map(|name| fs::read_to_string(desk.path(name)).unwrap());
    assert!(log.contains("set_title"), "no window was opened");
    assert_eq!(checksum_in(&out), checksum_in(&desk.output_of("run --seed 4 --seconds 8")));
}

#[test]
#[ignore = "needs Weston"]
fn a_paused_window_draws_nothing_until_its_file_is_saved() {
    let desk = Desk::new();
    fs::write(desk.path("mine.toml"), "").unwrap();
    let _running = under_weston(&desk, 0, "mine.toml --pause-at 0");
    let frames = || fs::read_to_string(desk.path("log")).unwrap().matches(".attach(").count();
    let at_rest = wait_for("three seconds with no frame", || {
        let before = frames();
        std::thread::sleep(std::time::Duration::from_secs(3));
        (before > 0 && frames() == before).then_some(before)
    });
    fs::write(desk.path("mine.toml"), "ant.sight = 7").unwrap();
    wait_for("a frame", || (frames() > at_rest).then_some(()));
}
