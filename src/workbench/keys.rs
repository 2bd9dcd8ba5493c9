//! The keyboard shortcuts, in one table that both handles them and lists them in the help.
//!
//! Letters and signs are matched by what a key types. The walking keys are matched by their physical position, so that
//! they work on any layout. So are the tools' digits, unless the key types another shortcut.

use egui::{Key, Ui};

use super::command::{Alter, Command, HostRequest, Keep, Play, Show, Tab, Tool, WideView};
use super::host::HostKind;
use super::session::Session;
use super::steering::{Steering, WALK};
use super::theme::LEAST_ROOM;

struct Binding {
    label: &'static str,
    does: &'static str,
    keys: &'static [Key],
    /// Whether holding the key repeats it.
    repeats: bool,
    command: fn() -> Command,
    /// The one kind of host that has this key. `None` means that every host has it.
    only: Option<HostKind>,
}

impl Binding {
    const fn only_on(self, host: HostKind) -> Self {
        Self { only: Some(host), ..self }
    }
}

const fn once(label: &'static str, keys: &'static [Key], does: &'static str, command: fn() -> Command) -> Binding {
    Binding { label, does, keys, repeats: false, command, only: None }
}

const fn held(label: &'static str, keys: &'static [Key], does: &'static str, command: fn() -> Command) -> Binding {
    Binding { repeats: true, ..once(label, keys, does, command) }
}

const SECOND: i32 = crate::time::TICKS_PER_SECOND as i32;

const BINDINGS: &[Binding] = &[
    once("Space", &[Key::Space], "pause or play", || Play::TogglePause.into()),
    held(".", &[Key::Period], "one tick on", || Play::Skip(1).into()),
    held(",", &[Key::Comma], "one tick back", || Play::Skip(-1).into()),
    held("[", &[Key::OpenBracket], "one second back", || Play::Skip(-SECOND).into()),
    held("]", &[Key::CloseBracket], "one second on, after a rewind", || Play::Skip(SECOND).into()),
    once("Home", &[Key::Home], "back as far as possible", || Play::Skip(i32::MIN).into()),
    once("End", &[Key::End], "on to the latest tick", || Play::Skip(i32::MAX).into()),
    once("B", &[Key::B], "back to just before the end, or a death", || Play::BeforeTheEnd.into()),
    once("E", &[Key::E], "make a noise, in a game", || Alter::Call.into()),
    held("-", &[Key::Minus], "slower", || Play::Speed(-1).into()),
    held("+", &[Key::Plus, Key::Equals], "faster", || Play::Speed(1).into()),
    once("R", &[Key::R], "restart", || Alter::Restart.into()),
    once("N", &[Key::N], "restart on a new seed", || Alter::RestartOnANewSeed.into()),
    held("Page Up", &[Key::PageUp], "zoom in", || Show::Zoom(1.4).into()),
    held("Page Down", &[Key::PageDown], "zoom out", || Show::Zoom(1.0 / 1.4).into()),
    once("F", &[Key::F], "fit the whole world", || Show::Fit.into()),
    once("T", &[Key::T], "tint and label by state", || Show::Tint.into()),
    once("C", &[Key::C], "the colony's view", || Show::Tab(Tab::Colony).into()),
    once("K", &[Key::K], "constants", || Show::Tab(Tab::Constants).into()),
    once("M", &[Key::M], "see and edit a machine", || Show::View(WideView::Machine).into()),
    once("X", &[Key::X], "edit the level's text", || Show::View(WideView::Text).into()),
    once("U", &[Key::U], "run its tests", || Show::View(WideView::Tests).into()),
    once("L", &[Key::L], "look for bugs on many seeds", || Show::View(WideView::BugHunt).into()),
    once("Delete, Backspace", &[Key::Delete, Key::Backspace], "remove the selected entity", || Show::Remove.into()),
    once("Esc", &[Key::Escape], "close this, or deselect", || Show::Close.into()),
    once("P", &[Key::P, Key::F12], "screenshot", || HostRequest::Screenshot.into()),
    once("G", &[Key::G], "start or stop a GIF", || HostRequest::ToggleRecording.into()).only_on(HostKind::Desktop),
    once("F5", &[Key::F5], "save the running world", || Keep::SaveTheWorld.into()).only_on(HostKind::Desktop),
    once("V", &[Key::V], "download the running world", || Keep::SaveTheWorld.into()).only_on(HostKind::Page),
    once("F11", &[Key::F11], "fill the screen", || HostRequest::ToggleFullScreen.into()).only_on(HostKind::Desktop),
    once("H", &[Key::H, Key::F1], "this help", || Show::Help.into()),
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
        ("Wheel", "zoom"),
        ("W, A, S, D", "walk, by QWERTY's places"),
        ("Mouse, click", "aim and shoot, in a game"),
        ("Tap, drag", "by touch: select, pan"),
        ("Two fingers", "by touch: zoom and pan"),
    ];
    let all = bindings(host).map(|binding| (binding.label, binding.does)).chain(saving).chain(others);
    all.map(|(keys, does)| (keys.replace("Ctrl", command_key(ui)), does)).collect()
}

#[derive(Default)]
pub(super) struct Keyboard {
    was_typing: bool,
}

impl Keyboard {
    /// What this frame's keys ask for. While someone is playing, the keys that walk do nothing else.
    pub fn read(&mut self, ui: &Ui, steering: &mut Steering, session: &Session) -> Vec<Command> {
        let host = session.host.kind();
        let is_playing = Steering::is_wanted(session);
        // Escape has already taken the focus from a text field by now, so last frame's focus counts too.
        let has_focus = ui.ctx().text_edit_focused();
        let is_typing = std::mem::replace(&mut self.was_typing, has_focus) || has_focus;
        let mut commands = Vec::<Command>::new();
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
                commands.extend(match (key, modifiers.shift) {
                    (Key::Q, _) if host == HostKind::Desktop => Some(HostRequest::Quit.into()),
                    (Key::O, _) => Some(HostRequest::ChooseALevel.into()),
                    (Key::S, true) if host == HostKind::Desktop => Some(HostRequest::ChooseWhereToSave.into()),
                    (Key::S, _) => Some(Keep::Save.into()),
                    // A text field has an undo of its own.
                    (Key::Z, false) if !is_typing => Some(Alter::Undo.into()),
                    (Key::Z | Key::Y, _) if !is_typing => Some(Alter::Redo.into()),
                    _ => None,
                });
                if host == HostKind::Desktop {
                    scale_panels(ui, key, place);
                }
            } else if is_walking || is_taken {
                continue;
            } else if let Some(binding) = bindings(host).find(|binding| binding.keys.contains(&key)) {
                if binding.repeats || !repeat {
                    commands.push((binding.command)());
                }
            } else if let Some(&tool) = Tool::ALL.iter().find(|tool| tool.key() == place) {
                commands.push(Show::Tool(tool).into());
            }
        }
        commands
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
