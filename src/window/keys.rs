//! The keys, in one table that both works them and lists them in the help.
//!
//! Letters go by what is printed on them. Walking and the tools' digits go by where the key is, so that they work on any
//! layout.

use egui::{Key, Ui};

use super::panels::Tab;
use super::tools::{Tool, WALK};
use super::workbench::Workbench;
use crate::scenario::new_seed;
use crate::world::Action;

pub(super) struct Binding {
    pub label: &'static str,
    pub does: &'static str,
    keys: &'static [Key],
    /// Whether holding the key repeats it.
    repeats: bool,
    deed: fn(&mut Workbench),
}

const fn once(label: &'static str, keys: &'static [Key], does: &'static str, deed: fn(&mut Workbench)) -> Binding {
    Binding { label, does, keys, repeats: false, deed }
}

const fn held(label: &'static str, keys: &'static [Key], does: &'static str, deed: fn(&mut Workbench)) -> Binding {
    Binding { repeats: true, ..once(label, keys, does, deed) }
}

pub(super) const BINDINGS: &[Binding] = &[
    once("Space", &[Key::Space], "pause or play", |it| it.session.clock.paused ^= true),
    held(".", &[Key::Period], "one tick on", |it| it.session.skip(1)),
    held(",", &[Key::Comma], "one tick back", |it| it.session.skip(-1)),
    held("[", &[Key::OpenBracket], "one second back", |it| it.session.skip(-30)),
    held("]", &[Key::CloseBracket], "one second on, after a rewind", |it| it.session.skip(30)),
    once("Home", &[Key::Home], "back as far as possible", |it| it.session.skip(i32::MIN)),
    once("End", &[Key::End], "on to the latest tick", |it| it.session.skip(i32::MAX)),
    held("-", &[Key::Minus], "slower", |it| it.session.clock.change_speed(-1)),
    held("+", &[Key::Plus, Key::Equals], "faster", |it| it.session.clock.change_speed(1)),
    once("R", &[Key::R], "restart", |it| it.session.restart(Ok(it.session.world().seed()))),
    once("N", &[Key::N], "restart on a new seed", |it| it.session.restart(new_seed())),
    held("Page Up", &[Key::PageUp], "zoom in", |it| it.camera.zoom_at(it.camera.view.center(), 1.4)),
    held("Page Down", &[Key::PageDown], "zoom out", |it| it.camera.zoom_at(it.camera.view.center(), 1.0 / 1.4)),
    once("F", &[Key::F], "fit the whole world", |it| it.camera.fitted = true),
    once("T", &[Key::T], "tint and label by state", |it| it.style.by_state ^= true),
    once("C", &[Key::C], "the colony's view", |it| it.panels.toggle(Tab::Colony)),
    once("K", &[Key::K], "constants", |it| it.panels.toggle(Tab::Constants)),
    once("Delete, Backspace", &[Key::Delete, Key::Backspace], "remove the selected entity", |it| {
        if let Some(selection) = it.session.selection.filter(|selection| it.session.world().get(selection.id).is_some())
        {
            it.session.act(Action::remove(selection.id));
        }
    }),
    once("Esc", &[Key::Escape], "close this, or deselect", |it| {
        if !std::mem::take(&mut it.panels.help) {
            (it.session.selection, it.style.highlight) = (None, None);
        }
    }),
    once("P", &[Key::P, Key::F12], "screenshot", |it| it.wishes.screenshot = true),
    once("G", &[Key::G], "start or stop a GIF", |it| it.wishes.recording ^= true),
    once("F5", &[Key::F5], "save the world", |it| it.session.save()),
    once("F11", &[Key::F11], "fill the screen", |it| it.wishes.toggle_full_screen = true),
    once("H", &[Key::H, Key::F1], "this help", |it| it.panels.help ^= true),
];

const IS_MAC: bool = cfg!(target_os = "macos");

/// What the help lists after the table.
pub(super) const OTHERS: &[(&str, &str)] = &[
    (if IS_MAC { "Cmd+Q" } else { "Ctrl+Q" }, "quit"),
    (if IS_MAC { "Cmd and +, -, 0" } else { "Ctrl and +, -, 0" }, "size of the panels"),
    ("1 to 6", "choose a tool"),
    ("Arrows, right drag", "pan"),
    ("Wheel", "zoom"),
    ("W, A, S, D", "walk, by QWERTY's places"),
    ("Mouse, click", "aim and shoot, in a game"),
];

pub(super) fn obey(ui: &Ui, bench: &mut Workbench) {
    // Escape has already taken the focus from a text field by now, so last frame's focus counts too.
    let has_focus = ui.ctx().text_edit_focused();
    let is_typing = std::mem::replace(&mut bench.panels.was_typing, has_focus) || has_focus;
    for event in ui.input(|input| input.events.clone()) {
        bench.hand.held.note(&event);
        let egui::Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else { continue };
        // With Num Lock off, the number pad's digits are arrows and the like.
        let is_navigation = (Key::ArrowDown..=Key::PageDown).contains(&key);
        let place = physical_key.filter(|_| !is_navigation).unwrap_or(key);
        let is_walking =
            WALK.contains(&place) && !bench.session.clock.paused && bench.session.world().players().next().is_some();
        if modifiers.command {
            bench.wishes.quit |= key == Key::Q;
            scale_panels(ui, key, place);
        } else if is_walking || (is_typing && !(Key::F1..=Key::F12).contains(&key)) {
            continue;
        } else if let Some(&tool) = Tool::ALL.iter().find(|tool| tool.key() == place) {
            bench.hand.tool = tool;
        } else if let Some(binding) =
            BINDINGS.iter().find(|binding| binding.keys.contains(&key) && (binding.repeats || !repeat))
        {
            (binding.deed)(bench);
        }
    }
}

/// They grow only for as long as they would still fit.
fn scale_panels(ui: &Ui, key: Key, place: Key) {
    let (context, now) = (ui.ctx(), ui.ctx().zoom_factor());
    let largest = (now * context.content_rect().size() / super::panels::LEAST_ROOM).min_elem();
    match (key, place) {
        (Key::Plus | Key::Equals, _) if now + 0.125 < largest => context.set_zoom_factor(now + 0.125),
        (Key::Minus, _) => context.set_zoom_factor((now - 0.125).max(0.5)),
        (_, Key::Num0) => context.set_zoom_factor(1.0),
        _ => {}
    }
}
