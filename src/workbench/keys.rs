//! The keyboard shortcuts, in one table that both handles them and lists them in the help.
//!
//! Letters and signs are matched by what a key types. The walking keys are matched by their physical position, so that
//! they work on any layout. So are the tools' digits, unless the key types another shortcut.
//!
//! Letters and signs go by what a key types. Walking goes by where the key is, and so does a tool's digit if the key
//! types nothing that has a use, so that they work on any layout.

use egui::{Key, Ui};

use super::host::HostKind;
use super::steering::{Steering, WALK};
use super::theme::LEAST_ROOM;
use super::tools::Tool;

/// What a key or a button asks for.
#[derive(Clone, Copy)]
pub(super) enum Request {
    Pause,
    /// Move along the timeline by this many ticks.
    Skip(i32),
    /// Go this many steps up or down the list of speeds.
    Speed(isize),
    BeforeDeath,
    Call,
    Restart,
    NewSeed,
    Zoom(f32),
    Fit,
    Tint,
    Colony,
    Constants,
    View(View),
    Tool(Tool),
    Remove,
    Close,
    Screenshot,
    Record,
    SaveWorld,
    Open,
    Save,
    SaveAs,
    Link,
    Page,
    Undo,
    Redo,
    FullScreen,
    Help,
    Quit,
}

/// A wide panel that replaces the tabs beside the world while it is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Machine,
    Text,
    Tests,
    Check,
    Arena,
    Class,
}

struct Binding {
    label: &'static str,
    does: &'static str,
    keys: &'static [Key],
    /// Whether holding the key repeats it.
    repeats: bool,
    request: Request,
    /// The one kind of host that has this key. `None` means that every host has it.
    only: Option<HostKind>,
}

impl Binding {
    const fn only_on(self, host: HostKind) -> Self {
        Self { only: Some(host), ..self }
    }
}

const fn once(label: &'static str, keys: &'static [Key], does: &'static str, request: Request) -> Binding {
    Binding { label, does, keys, repeats: false, request, only: None }
}

const fn held(label: &'static str, keys: &'static [Key], does: &'static str, request: Request) -> Binding {
    Binding { repeats: true, ..once(label, keys, does, request) }
}

const SECOND: i32 = crate::time::TICKS_PER_SECOND as i32;

const BINDINGS: &[Binding] = &[
    once("Space", &[Key::Space], "pause or play", Request::Pause),
    held(".", &[Key::Period], "one tick on", Request::Skip(1)),
    held(",", &[Key::Comma], "one tick back", Request::Skip(-1)),
    held("[", &[Key::OpenBracket], "one second back", Request::Skip(-SECOND)),
    held("]", &[Key::CloseBracket], "one second on, after a rewind", Request::Skip(SECOND)),
    once("Home", &[Key::Home], "back as far as possible", Request::Skip(i32::MIN)),
    once("End", &[Key::End], "on to the latest tick", Request::Skip(i32::MAX)),
    once("B", &[Key::B], "back to just before a death", Request::BeforeDeath),
    once("E", &[Key::E], "make a noise, in a game", Request::Call),
    held("-", &[Key::Minus], "slower", Request::Speed(-1)),
    held("+", &[Key::Plus, Key::Equals], "faster", Request::Speed(1)),
    once("R", &[Key::R], "restart", Request::Restart),
    once("N", &[Key::N], "restart on a new seed", Request::NewSeed),
    held("Page Up", &[Key::PageUp], "zoom in", Request::Zoom(1.4)),
    held("Page Down", &[Key::PageDown], "zoom out", Request::Zoom(1.0 / 1.4)),
    once("F", &[Key::F], "fit the whole world", Request::Fit),
    once("T", &[Key::T], "tint and label by state", Request::Tint),
    once("C", &[Key::C], "the colony's view", Request::Colony),
    once("K", &[Key::K], "constants", Request::Constants),
    once("M", &[Key::M], "see and edit a machine", Request::View(View::Machine)),
    once("X", &[Key::X], "edit the level's text", Request::View(View::Text)),
    once("U", &[Key::U], "run its tests", Request::View(View::Tests)),
    once("L", &[Key::L], "look for bugs on many seeds", Request::View(View::Check)),
    once("Delete, Backspace", &[Key::Delete, Key::Backspace], "remove the selected entity", Request::Remove),
    once("Esc", &[Key::Escape], "close this, or deselect", Request::Close),
    once("P", &[Key::P, Key::F12], "screenshot", Request::Screenshot),
    once("G", &[Key::G], "start or stop a GIF", Request::Record).only_on(HostKind::Desktop),
    once("F5", &[Key::F5], "save the running world", Request::SaveWorld).only_on(HostKind::Desktop),
    once("V", &[Key::V], "download the running world", Request::SaveWorld).only_on(HostKind::Page),
    once("F11", &[Key::F11], "fill the screen", Request::FullScreen).only_on(HostKind::Desktop),
    once("H", &[Key::H, Key::F1], "this help", Request::Help),
];

fn bindings(host: HostKind) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.only.is_none_or(|only| only == host))
}

fn command_key(ui: &Ui) -> &'static str {
    if ui.ctx().os().is_mac() { "Cmd" } else { "Ctrl" }
}

pub(super) fn with_command_key(ui: &Ui, key: &str) -> String {
    format!("{}+{key}", command_key(ui))
}

/// Each key, as this host has it, with what it does.
pub(super) fn help(ui: &Ui, host: HostKind) -> Vec<(String, &'static str)> {
    let saving = match host {
        HostKind::Desktop => vec![("Ctrl+O, Ctrl+S", "open, save the level"), ("Ctrl+Q", "quit")],
        HostKind::Page => vec![("Ctrl+O, Ctrl+S", "open, download the level")],
    };
    let others = [
        ("Ctrl and +, -, 0", "size of the panels"),
        ("Ctrl+Z, Ctrl+Y", "undo, redo"),
        ("1 to 7", "choose a tool"),
        ("Arrows, right drag", "pan"),
        ("Wheel, pinch", "zoom"),
        ("W, A, S, D", "walk, by QWERTY's places"),
        ("Mouse, click", "aim and shoot, in a game"),
    ];
    let all = bindings(host).map(|binding| (binding.label, binding.does)).chain(saving).chain(others);
    all.map(|(keys, does)| (keys.replace("Ctrl", command_key(ui)), does)).collect()
}

#[derive(Default)]
pub(super) struct Keyboard {
    was_typing: bool,
}

impl Keyboard {
    /// What this frame's keys ask for. While someone `is_playing`, the keys that walk do nothing else.
    pub fn read(&mut self, ui: &Ui, steering: &mut Steering, is_playing: bool, host: HostKind) -> Vec<Request> {
        // Escape has already taken the focus from a text field by now, so last frame's focus counts too.
        let has_focus = ui.ctx().text_edit_focused();
        let is_typing = std::mem::replace(&mut self.was_typing, has_focus) || has_focus;
        let mut requests = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            steering.note(&event);
            let egui::Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else { continue };
            // With Num Lock off, the number pad's digits are arrows and the like.
            let is_navigation = (Key::ArrowDown..=Key::PageDown).contains(&key);
            let place = physical_key.filter(|_| !is_navigation).unwrap_or(key);
            // In a page, function keys belong to the browser. Other keys belong to the text field that has the focus.
            let is_taken = if (Key::F1..=Key::F12).contains(&key) { host == HostKind::Page } else { is_typing };
            let is_walking = is_playing && WALK.contains(&place);
            // Some systems report AltGr, which AZERTY needs for `[`, as Ctrl with Alt.
            if modifiers.command && !modifiers.alt {
                requests.extend(match (key, modifiers.shift) {
                    (Key::Q, _) if host == HostKind::Desktop => Some(Request::Quit),
                    (Key::O, _) => Some(Request::Open),
                    (Key::S, shift) => Some(if shift { Request::SaveAs } else { Request::Save }),
                    // A text field has an undo of its own.
                    (Key::Z, false) if !is_typing => Some(Request::Undo),
                    (Key::Z | Key::Y, _) if !is_typing => Some(Request::Redo),
                    _ => None,
                });
                if host == HostKind::Desktop {
                    scale_panels(ui, key, place);
                }
            } else if is_walking || is_taken {
                continue;
            } else if let Some(binding) = bindings(host).find(|binding| binding.keys.contains(&key)) {
                if binding.repeats || !repeat {
                    requests.push(binding.request);
                }
            } else if let Some(&tool) = Tool::ALL.iter().find(|tool| tool.key() == place) {
                requests.push(Request::Tool(tool));
            }
        }
        requests
    }
}

/// Ctrl with +, - or 0 changes the size of the panels. They grow only while they would still fit the window.
fn scale_panels(ui: &Ui, key: Key, place: Key) {
    let context = ui.ctx();
    let now = context.zoom_factor();
    let largest = (now * context.content_rect().size() / LEAST_ROOM).min_elem();
    match (key, place) {
        (Key::Plus | Key::Equals, _) if now + 0.125 < largest => context.set_zoom_factor(now + 0.125),
        (Key::Minus, _) => context.set_zoom_factor((now - 0.125).max(0.5)),
        (_, Key::Num0) => context.set_zoom_factor(1.0),
        _ => {}
    }
}
