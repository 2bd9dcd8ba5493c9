//! The `Workbench`, which a host calls once a frame to read the keys, lay out the panels and prepare the scene.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use egui::{CentralPanel, Pos2, Rect, Sense, Ui};

use super::camera::Camera;
use super::command::{Alter, Command, HostRequest, JobCommand, Notice, OnTape, Play, Purpose, Show, WideView};
use super::host::Platform;
use super::keys::Keyboard;
use super::panels::{self, Panels, Switches, TapeView};
use super::plain::{PlainView, Request, Sheet};
use super::scene::{Drawn, Scene, Spread};
use super::session::{Event, Opening, Session};
use super::style::Appearance;
use super::tools::{Hand, entity_under};
use super::typeahead::Typeahead;
use super::{overlay, speech};
use crate::error::{Error, Result};
use crate::world::Action;

/// For how long frames are drawn after the last thing that happened, so that the camera and the colours come to rest.
const SETTLING: Duration = Duration::from_secs(1);

pub(crate) struct Workbench {
    session: Session,
    pub scene: Scene,
    spread: Spread,
    camera: Camera,
    hand: Hand,
    keyboard: Keyboard,
    typeahead: Typeahead,
    panels: Panels,
    tape: TapeView,
    plain: PlainView,
    style: Appearance,
    shows_help: bool,
    /// What has been asked of the host, until it takes them.
    errands: Vec<HostRequest>,
    /// When the picture will stop changing, if nothing else happens.
    still_from: Duration,
}

/// What the host is doing that the workbench must allow for.
#[derive(Clone, Copy, Default)]
pub(crate) struct HostState {
    /// While a dialog is open, only the keys to quit and to take a screenshot work.
    pub has_a_dialog: bool,
    pub is_recording: bool,
}

impl Workbench {
    pub fn new(opening: Opening, host: Rc<dyn Platform>) -> Result<Self> {
        let mut bench = Self {
            scene: Scene::new(opening.world.catalogue())?,
            session: Session::new(opening, host)?,
            spread: Spread::default(),
            camera: Camera::new(),
            hand: Hand::default(),
            panels: Panels::default(),
            tape: TapeView::default(),
            plain: PlainView::default(),
            style: Appearance::default(),
            keyboard: Keyboard::default(),
            typeahead: Typeahead::default(),
            shows_help: false,
            errands: Vec::new(),
            still_from: Duration::ZERO,
        };
        bench.carry_out_the_queue();
        Ok(bench)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Carries out a command at once, with any that follow from it.
    pub fn obey(&mut self, command: impl Into<Command>) {
        self.session.send(command);
        self.carry_out_the_queue();
    }

    /// What some dropped files are to be judged for, unless they are to be opened.
    pub fn purpose_of_a_drop(&self, paths: &[&Path], has_a_folder: bool) -> Option<Purpose> {
        if self.session.tapes.is_in_use() || paths.iter().any(|path| crate::tapes::is_a_tape(path)) {
            return None;
        }
        let has_a_zip = paths.iter().any(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")));
        self.panels.purpose_of_a_drop(paths.len(), has_a_folder || has_a_zip, &self.session)
    }

    pub fn take_errands(&mut self) -> Vec<HostRequest> {
        std::mem::take(&mut self.errands)
    }

    /// Gives time to the world, to long work and to the store. The host calls this even while it draws nothing.
    pub fn advance(&mut self) {
        if self.session.is_busy() {
            self.wake();
        }
        self.session.advance();
        self.carry_out_the_queue();
    }

    /// Runs `--seconds` at once, and holds still there.
    pub fn run_to_the_end(&mut self) -> Result<()> {
        self.session.run_to_the_end()
    }

    /// Stores whatever a drag that is still under way has changed, as the program is about to end.
    pub fn finish(&mut self) -> Result<()> {
        self.session.store()
    }

    /// Keeps frames coming for a moment.
    pub fn wake(&mut self) {
        self.still_from = self.session.host.now() + SETTLING;
    }

    /// Whether the next frame could differ from the last, with no input between them.
    pub fn is_moving(&self) -> bool {
        self.session.is_busy() || self.session.host.now() < self.still_from
    }

    /// The host calls this before each frame.
    pub fn take_input(&mut self, input: &mut egui::RawInput) {
        let is_editing = match self.session.tapes.is_in_use() {
            true => self.tape.is_editing(),
            false => self.panels.view() == Some(WideView::Machine),
        };
        self.typeahead.pace(&mut input.events, is_editing);
    }

    /// Runs one frame of the interface. It asks egui for another only if that could differ.
    pub fn show(&mut self, ui: &mut Ui, host: HostState) {
        let is_held = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if is_held || ui.input(|input| !input.events.is_empty() || !input.keys_down.is_empty()) {
            self.wake();
        }
        if !is_held && self.session.undo.is_open() {
            self.obey(Alter::EndTheGesture);
        }
        for command in self.keyboard.read(ui, &mut self.hand.steering, &self.session) {
            if !host.has_a_dialog
                || matches!(command, Command::HostRequest(HostRequest::Quit | HostRequest::Screenshot))
            {
                self.obey(command);
            }
        }
        if self.session.tapes.is_in_use() {
            let room = self.tape.show(ui, &self.session);
            panels::float_over_a_tape(ui, room, &self.session);
        } else {
            self.show_the_level(ui, host);
        }
        self.carry_out_the_queue();

        if self.is_moving() || host.is_recording {
            ui.ctx().request_repaint();
        } else if let Some((_, left)) = self.session.notices.message() {
            ui.ctx().request_repaint_after(left);
        }
    }

    fn show_the_level(&mut self, ui: &mut Ui, host: HostState) {
        let switches = Switches { recording: host.is_recording, help: self.shows_help, view: self.panels.view() };
        self.panels.show(ui, &self.session, &mut self.hand, &mut self.style, switches);
        self.carry_out_the_queue();
        CentralPanel::no_frame().show(ui, |ui| self.show_world(ui));
        panels::float_over(ui, self.camera.view, &self.session, &self.hand, self.shows_help);
    }

    fn carry_out_the_queue(&mut self) {
        loop {
            for event in self.session.take_events() {
                self.follow(&event);
                self.wake();
            }
            if let Err(error) = self.scene.keep_up_with(self.session.world().catalogue()) {
                self.session.send(Notice::Complain(error));
            }
            let Some(command) = self.session.next_command() else { return };
            self.wake();
            match self.session.obey(command) {
                Some(Command::Show(command)) if self.session.tapes.is_in_use() => {
                    self.tape.change_the_view(&command, &self.session);
                }
                Some(Command::Show(command)) => self.change_the_view(command),
                Some(Command::HostRequest(errand)) => self.errands.push(errand),
                _ => {}
            }
        }
    }

    fn follow(&mut self, event: &Event) {
        if self.session.tapes.is_in_use() {
            return self.tape.follow(event);
        }
        let world = self.session.world();
        if matches!(event, Event::Opened | Event::Restarted) {
            self.hand = Hand::for_world(world);
            self.camera.fitted = true;
        }
        if matches!(event, Event::WorldReplaced) {
            self.style.highlight.take_if(|&mut (species, _)| !world.census().takes_part(species));
            self.scene.forget();
        }
        self.panels.follow(event, &self.session);
        self.plain.follow(event, &self.session);
    }

    fn change_the_view(&mut self, command: Show) {
        let session = &self.session;
        match command {
            Show::Zoom(factor) => self.camera.zoom_at(self.camera.view.center(), factor),
            Show::Fit => self.camera.fitted = true,
            Show::Tint => self.style.by_state ^= true,
            Show::Tab(tab) => self.panels.toggle(tab),
            Show::View(view) => self.panels.toggle_view(view, session),
            Show::Report => self.panels.show_the_report(),
            Show::Tool(tool) => self.hand.tool = tool,
            Show::Field(field) => self.panels.go_to(&field, session),
            Show::InspectAt(point) => {
                let drawn = Drawn { blend: session.playback.clock.blend(), spread: &self.spread };
                if let Some(id) = entity_under(session.world(), self.camera, drawn, point) {
                    session.send(Play::PauseOn(id));
                }
            }
            Show::Remove if self.panels.is_editing_a_part() => self.panels.delete_the_part(session),
            Show::Remove => {
                if let Some(entity) = session.selected() {
                    session.send(Alter::Act(Action::remove(entity.id())));
                    session.send(Alter::EndTheGesture);
                }
            }
            Show::Close if self.shows_help => self.shows_help = false,
            Show::Close if session.playback.is_hurrying() || session.jobs.is_writing_a_test() => {
                session.send(JobCommand::GiveUp);
            }
            Show::Close => {
                session.send(Play::Select(None));
                self.style.highlight = None;
            }
            Show::Name => self.panels.ask_for_another_name(session),
            Show::Help => self.shows_help ^= true,
        }
    }

    fn show_world(&mut self, ui: &mut Ui) {
        let view = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(view, Sense::CLICK | Sense::DRAG);
        panels::name_widget(ui, response.id, "The world");
        let drawn = Drawn { blend: self.session.playback.clock.blend(), spread: &self.spread };
        self.hand.act(ui, &response, &self.session, drawn, &mut self.camera);
        self.carry_out_the_queue();
        self.paint_the_world(ui, view, response.hover_pos());
    }

    fn paint_the_world(&mut self, ui: &Ui, view: Rect, pointer: Option<Pos2>) {
        let session = &self.session;
        let world = session.world();
        // The share of the way that the camera and the crowds move in this frame. It eases alike at any frame rate.
        let pull = 1.0 - (-8.0 * ui.input(|input| input.stable_dt)).exp();
        self.spread.update(world, &self.scene.shown, pull);
        let drawn = Drawn { blend: session.playback.clock.blend(), spread: &self.spread };
        let is_followed = session.playback.selection.is_some_and(|it| it.follow) && !self.hand.is_carrying();
        if let Some(entity) = session.selected().filter(|_| is_followed) {
            self.camera.centre = self.camera.centre.lerp(entity.location_at(drawn.blend), pull);
        }
        self.camera.frame(view, world.view().ground.bounds());
        self.scene.prepare(world, self.camera, drawn, ui.pixels_per_point(), &self.style, session.host.now());
        let painter = ui.painter_at(view);
        overlay::draw(&painter, self.camera, drawn, session, &self.scene, &self.style);
        speech::draw(&painter, self.camera, drawn, session);
        if let Some(pointer) = pointer {
            overlay::draw_tool(&painter, self.camera, drawn, session, &self.hand, pointer);
        }
    }

    pub fn title(&self) -> String {
        super::title::of(&self.session)
    }

    /// Where a point of the world is on the screen.
    #[cfg(test)]
    pub fn on_screen(&self, point: glam::Vec2) -> egui::Pos2 {
        self.camera.to_screen(point)
    }
}

/// A host that shows the plain view calls these in the place of [`show`](Self::show).
#[allow(dead_code, reason = "only a page has a plain view")]
impl Workbench {
    pub fn sheet(&mut self) -> Sheet {
        self.put_any_tape_away();
        let sheet = self.plain.read(&self.session);
        self.carry_out_the_queue();
        sheet
    }

    pub fn request(&mut self, request: Request) {
        self.put_any_tape_away();
        self.plain.take(request, &self.session);
        self.obey(Alter::EndTheGesture);
    }

    /// The plain view shows only levels, and what is typed there must not reach a game's file.
    fn put_any_tape_away(&mut self) {
        while self.session.tapes.is_in_use() {
            self.obey(OnTape::Close);
            let fix = "go to the full workbench, and open the tape there. Any edits to its machines are kept";
            self.obey(Notice::Complain(Error::input("the plain view can't show a tape", fix)));
        }
    }

    /// Fills the screen with the whole world, and takes no input.
    pub fn show_only_the_world(&mut self, ui: &Ui) {
        self.camera.fitted = true;
        self.paint_the_world(ui, ui.max_rect(), None);
        if self.is_moving() {
            ui.ctx().request_repaint();
        }
    }
}
