//! A whole workbench with no display, which is worked as a person would work it.

use std::rc::Rc;
use std::time::Duration;

use egui::accesskit::Role;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

use super::hosts::{TestHost, opening};
use super::*;
use crate::workbench::{HostState, Session, Workbench, theme};

const FRAME: Duration = Duration::from_millis(50);

pub(super) struct Screen {
    pub harness: Harness<'static, Workbench>,
    pub host: Rc<TestHost>,
    /// Starts the program again, with the same host.
    start: Rc<dyn Fn(Rc<TestHost>) -> Workbench>,
    _folder: Option<Rc<TempDir>>,
}

impl Screen {
    /// A page, and then a desktop, each paused on a level.
    pub fn in_both_hosts(level: &str) -> [Self; 2] {
        [Self::page(link("level", level)), Self::desktop(level)]
    }

    pub fn page(address: PageAddress) -> Self {
        let start = move |host: Rc<TestHost>| {
            let mut bench = Workbench::new(opening(Path::new("empty")), host).unwrap();
            bench.obey(Open::FirstAddress(address.clone()));
            bench
        };
        Self::new(Browser::new().new_tab(), Rc::new(start), None)
    }

    pub fn built_in(name: &str) -> Self {
        Self::page(PageAddress {
            scenario: Some(name.to_owned()),
            seed: Some("1".to_owned()),
            ..PageAddress::default()
        })
    }

    pub fn desktop(level: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        std::fs::write(&path, level).unwrap();
        let host = Rc::new(TestHost::desktop(Some(folder.path().join("store"))));
        Self::new(host, Rc::new(move |host| Workbench::new(opening(&path), host).unwrap()), Some(Rc::new(folder)))
    }

    fn new(host: Rc<TestHost>, start: Rc<dyn Fn(Rc<TestHost>) -> Workbench>, _folder: Option<Rc<TempDir>>) -> Self {
        let mut bench = start(host.clone());
        if !bench.session().playback.clock.paused {
            bench.obey(Play::TogglePause);
        }
        let clock = host.clone();
        let frame = move |ui: &mut egui::Ui, bench: &mut Workbench| {
            clock.pass(FRAME);
            bench.advance();
            bench.show(ui, HostState::default());
        };
        let builder = Harness::builder().with_size(theme::USUAL_SIZE).with_step_dt(FRAME.as_secs_f32());
        let harness = builder.build_ui_state(frame, bench);
        theme::apply(&harness.ctx);
        let mut screen = Self { harness, host, start, _folder };
        screen.settle();
        screen
    }

    /// Ends the program with no warning, and starts it again.
    pub fn crash(self) -> Self {
        Self::new(self.host, self.start, self._folder)
    }

    pub fn session(&self) -> &Session {
        self.harness.state().session()
    }

    pub fn world(&self) -> &World {
        self.session().world()
    }

    pub fn level(&self) -> &str {
        self.session().scenario().document.text()
    }

    pub fn title(&self) -> String {
        self.harness.state().title()
    }

    /// Does what a host would, or skips what another test shows.
    pub fn obey(&mut self, command: impl Into<Command>) {
        self.harness.state_mut().obey(command);
        self.settle();
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(3);
    }

    pub fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME.as_secs_f32()) as usize);
    }

    /// Runs the world on with no frames, and leaves it paused.
    pub fn run_for(&mut self, seconds: u32) {
        for _ in 0..seconds * Tick::SECOND {
            self.harness.state_mut().obey(Play::Skip(1));
        }
        self.settle();
    }

    /// All the words on the screen, a widget to a line.
    pub fn words(&self) -> String {
        let words = |node: Node| node.accesskit_node().label().into_iter().chain(node.value()).collect::<Vec<_>>();
        Vec::from_iter(self.harness.root().children_recursive().flat_map(words)).join("\n")
    }

    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        assert!(self.words().contains(words), "`{words}` is not among:\n{}", self.words());
    }

    #[track_caller]
    pub fn assert_lacks(&self, words: &str) {
        assert!(!self.words().contains(words), "`{words}` is among:\n{}", self.words());
    }

    /// The widget that has this label, or else the first whose label has these words. One that does something comes first.
    #[track_caller]
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let is_only_text = |node: &Node| matches!(node.accesskit_node().role(), Role::Label | Role::TextRun);
        let exact = self.harness.query_all_by_label(label).min_by_key(is_only_text);
        let found = exact.or_else(|| self.harness.query_all_by_label_contains(label).min_by_key(is_only_text));
        found.unwrap_or_else(|| panic!("no widget is called `{label}` among:\n{}", self.words()))
    }

    #[track_caller]
    pub fn place_of(&self, label: &str) -> Rect {
        self.widget(label).rect()
    }

    /// What a text field holds.
    #[track_caller]
    pub fn text_in(&self, label: &str) -> String {
        self.widget(label).value().unwrap()
    }

    pub fn on_screen(&self, x: f32, y: f32) -> Pos2 {
        self.harness.state().on_screen(vec2(x, y))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.place_of(label).center());
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.press_at(place);
        self.release_at(place);
    }

    pub fn double_click_at(&mut self, place: Pos2) {
        self.press_at(place);
        for is_pressed in [false, true, false] {
            self.button(place, is_pressed);
        }
        self.settle();
    }

    pub fn move_to(&mut self, place: Pos2) {
        self.harness.event(Event::PointerMoved(place));
        self.harness.step();
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.move_to(pos);
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.harness.step();
    }

    pub fn press_at(&mut self, place: Pos2) {
        // Otherwise this and the last click would be a double one.
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 1.0);
        self.button(place, true);
    }

    pub fn release_at(&mut self, place: Pos2) {
        self.button(place, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press_at(from);
        self.move_to(from.lerp(to, 0.5));
        self.release_at(to);
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    pub fn press_with_ctrl(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::CTRL, key);
        self.settle();
    }

    /// Types at the cursor of whatever has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Key::Enter);
    }

    /// Clicks in a field, and types in the place of all that it holds.
    #[track_caller]
    pub fn type_over(&mut self, label: &str, text: &str) {
        self.click_at(self.place_of(label).left_top() + egui::vec2(50.0, 8.0));
        self.press_with_ctrl(Key::A);
        self.type_text(text);
    }

    /// Clicks in a field, and types after all that it holds.
    #[track_caller]
    pub fn type_after(&mut self, label: &str, text: &str) {
        self.click_at(self.place_of(label).left_top() + egui::vec2(50.0, 8.0));
        self.press_with_ctrl(Key::End);
        self.type_text(text);
    }

    /// Opens the constants, with only one on show.
    pub fn find_the_constant(&mut self, key: &str) {
        self.press(Key::K);
        self.type_over("Search the constants", key);
        self.press(Key::Escape);
    }

    pub fn constant(&self, key: &str) -> f64 {
        self.session().scenario().value(key).number()
    }
}
