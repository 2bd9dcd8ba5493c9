//! The `Workbench`, which a host calls once a frame to read the keys, lay out the panels and prepare the scene.

use std::path::PathBuf;
use std::rc::Rc;

use egui::{CentralPanel, Sense, Ui};

use super::camera::Camera;
use super::host::Host;
use super::keys::{Keyboard, Request, View};
use super::panels::{self, Panels, Switches, Tab};
use super::scene::Scene;
use super::session::{Opening, Session};
use super::style::Style;
use super::tools::Hand;
use super::typeahead::Typeahead;
use super::{overlay, speech};
use crate::error::Result;
use crate::scenario::new_seed;
use crate::text::counted;
use crate::world::{Action, Outcome};

pub(crate) struct Workbench {
    pub session: Session,
    pub scene: Scene,
    pub wishes: Wishes,
    camera: Camera,
    hand: Hand,
    keyboard: Keyboard,
    typeahead: Typeahead,
    panels: Panels,
    style: Style,
    shows_help: bool,
    /// The session's counts as they were last seen, to notice when they go up.
    fresh_starts: Option<u32>,
    rebuilds: u32,
}

/// What the user has asked for that only the host can do. The host clears each flag as it acts on it, except
/// `recording`, which stays set while a GIF is being made.
#[derive(Default)]
pub(crate) struct Wishes {
    pub screenshot: bool,
    pub recording: bool,
    pub toggle_full_screen: bool,
    pub quit: bool,
    pub open: bool,
    pub save_as: bool,
    /// Copy a link to the level. Only a web page offers this.
    pub link: bool,
    /// Save the level as a page of its own. Only a web page offers this.
    pub page: bool,
}

impl Workbench {
    pub fn new(opening: Opening, host: Rc<dyn Host>) -> Result<Self> {
        Ok(Self {
            scene: Scene::new(opening.world.catalogue())?,
            session: Session::new(opening, host),
            camera: Camera::new(),
            hand: Hand::default(),
            panels: Panels::default(),
            style: Style::default(),
            wishes: Wishes::default(),
            keyboard: Keyboard::default(),
            typeahead: Typeahead::default(),
            shows_help: false,
            fresh_starts: None,
            rebuilds: 0,
        })
    }

    /// The host calls this before each frame.
    pub fn take_input(&mut self, input: &mut egui::RawInput) {
        self.typeahead.pace(&mut input.events, self.panels.view() == Some(View::Machine));
    }

    /// Runs one frame of the interface. While the host has a dialog open, only the keys to quit and to take a
    /// screenshot work.
    pub fn show(&mut self, ui: &mut Ui, has_a_dialog: bool) {
        if !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            self.session.end_undo_step();
        }
        self.keep_up();
        let is_playing = !self.session.clock.paused && self.session.world().players().next().is_some();
        for request in self.keyboard.read(ui, &mut self.hand.steering, is_playing, self.session.host.kind()) {
            if !has_a_dialog || matches!(request, Request::Quit | Request::Screenshot) {
                self.obey(request);
            }
        }
        let switches = Switches { recording: self.wishes.recording, help: self.shows_help, view: self.panels.view() };
        if let Some(request) = self.panels.show(ui, &mut self.session, &mut self.hand, &mut self.style, switches) {
            self.obey(request);
        }
        CentralPanel::no_frame().show(ui, |ui| self.show_world(ui));
        let hint = panels::hint(&self.session, &self.hand);
        panels::float_over(ui, self.camera.view, &mut self.session, hint, self.shows_help);
    }

    /// Resets the tools, the camera and the art when the session has replaced its world.
    fn keep_up(&mut self) {
        if self.fresh_starts.replace(self.session.fresh_starts) != Some(self.session.fresh_starts) {
            self.hand = Hand::for_world(self.session.world());
            self.camera.fitted = true;
            self.panels.start_afresh(&self.session);
        }
        if std::mem::replace(&mut self.rebuilds, self.session.rebuilds) != self.session.rebuilds {
            self.style.highlight.take_if(|&mut (species, _)| !self.session.world().census().takes_part(species));
            self.scene.forget();
        }
        if let Err(error) = self.scene.keep_up_with(self.session.world().catalogue()) {
            self.session.problem = Some(error.to_string());
        }
    }

    fn obey(&mut self, request: Request) {
        let session = &mut self.session;
        if !matches!(request, Request::Screenshot | Request::SaveWorld) {
            session.end_undo_step();
        }
        match request {
            Request::Pause => session.clock.paused ^= true,
            Request::Skip(ticks) => session.skip(ticks),
            Request::Speed(steps) => session.clock.change_speed(steps),
            Request::BeforeDeath => session.go_before_death(),
            Request::Call => {
                let players: Vec<_> = session.world().players().map(|player| player.id).collect();
                for id in players {
                    session.act(Action::send(id, "call"));
                }
            }
            Request::Restart => session.restart_on_the_same_seed(),
            Request::NewSeed => session.restart(new_seed()),
            Request::Zoom(factor) => self.camera.zoom_at(self.camera.view.center(), factor),
            Request::Fit => self.camera.fitted = true,
            Request::Tint => self.style.by_state ^= true,
            Request::Colony => self.panels.toggle(Tab::Colony),
            Request::Constants => self.panels.toggle(Tab::Constants),
            Request::View(view) => self.panels.toggle_view(view),
            Request::Tool(tool) => self.hand.tool = tool,
            Request::Remove if self.panels.delete_in_machine(session) => {}
            Request::Remove => {
                if let Some(selection) = session.selection.filter(|it| session.world().get(it.id).is_some()) {
                    session.act(Action::remove(selection.id));
                }
            }
            Request::Close if self.shows_help => self.shows_help = false,
            Request::Close => {
                if !session.cancel() {
                    session.selection = None;
                    self.style.highlight = None;
                }
            }
            Request::Screenshot => self.wishes.screenshot = true,
            Request::Record => self.wishes.recording ^= true,
            Request::SaveWorld => session.save_the_world(),
            Request::Open => self.wishes.open = true,
            Request::Save | Request::SaveAs => {
                let saves_in_place = matches!(request, Request::Save) && !session.is_in_a_page();
                match session.file().filter(|_| saves_in_place) {
                    Some(path) => session.save_as(&PathBuf::from(path)),
                    None => self.wishes.save_as = true,
                }
            }
            Request::Link => self.wishes.link = true,
            Request::Page => self.wishes.page = true,
            Request::Undo => session.undo(),
            Request::Redo => session.redo(),
            Request::FullScreen => self.wishes.toggle_full_screen = true,
            Request::Help => self.shows_help ^= true,
            Request::Quit => self.wishes.quit = true,
        }
    }

    fn show_world(&mut self, ui: &mut Ui) {
        let view = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(view, Sense::CLICK | Sense::DRAG);
        self.hand.act(ui, &response, &mut self.session, &mut self.camera);

        self.keep_up();
        // The share of the way that the camera and the crowds move in this frame. It eases alike at any frame rate.
        let pull = 1.0 - (-8.0 * ui.input(|input| input.stable_dt)).exp();
        self.session.spread.update(self.session.history.world(), &self.scene.shown, pull);
        let world = self.session.world();
        let drawn = self.session.drawn();
        let followed =
            self.session.selection.filter(|it| it.follow && !self.hand.is_carrying()).and_then(|it| world.get(it.id));
        if let Some(entity) = followed {
            self.camera.centre = self.camera.centre.lerp(entity.location_at(drawn.blend), pull);
        }
        self.camera.frame(view, world.view().ground.bounds());
        self.scene.prepare(world, self.camera, drawn, ui.pixels_per_point(), &self.style, self.session.host.now());
        let painter = ui.painter_at(view);
        overlay::draw(&painter, self.camera, &self.session, &self.scene, &self.style);
        speech::draw(&painter, self.camera, &self.session);
        if let Some(pointer) = response.hover_pos() {
            overlay::draw_tool(&painter, self.camera, &self.session, &self.hand, pointer);
        }
    }

    /// The window's title, which reports the session's state for a task bar or a screen reader.
    pub fn title(&self) -> String {
        let session = &self.session;
        let world = session.world();
        let mut parts = vec![format!("antnest: {}", session.scenario().plan.name.replace(char::is_control, " "))];
        parts.extend(session.clock.paused.then(|| format!("paused at tick {}", world.tick().count())));
        parts.extend(session.selection.map(|it| {
            let state = world.get(it.id).map_or("gone", |entity| entity.brain().state());
            format!("{} {} {state}", world.catalogue().species(it.species).name, it.id)
        }));
        parts.extend(session.findings_now().first().map(|(finding, _)| finding.kind.to_string()));
        parts.extend(world.outcome().map(|outcome| if outcome == Outcome::Won { "won" } else { "lost" }.to_owned()));
        let score = session.score();
        parts.extend(score.map(|[passed, all]| format!("{passed} of {all} checks")));
        parts.extend(session.problem.as_ref().map(|_| "error".to_owned()));
        parts.extend(session.mistake().map(|_| "a mistake in the text".to_owned()));
        parts.extend(session.bug_hunt().and_then(|hunt| hunt.progress()).map(|_| "checking".to_owned()));
        if let Some(class) = session.class() {
            parts.push(format!("{} marked", counted(class.files.so_far().len() as u64, "file")));
        }
        if let Some(tournament) = session.tournament() {
            parts.push(format!("{} played", counted(tournament.games.so_far().len() as u64, "game")));
        }
        parts.extend(world.plan().contest().map(|contest| format!("against {}", contest.rival)));
        parts.extend(session.visit().map(|_| "watching".to_owned()));
        let survey = session.bug_hunt().and_then(|hunt| hunt.survey.as_ref()?.as_ref().ok());
        parts.extend(survey.map(|survey| counted(survey.findings.len() as u64, "finding")));
        parts.join(", ")
    }
}
