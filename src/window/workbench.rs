//! Everything in the window, put together for one frame.

use egui::{CentralPanel, Sense, Ui};

use super::camera::Camera;
use super::panels::{self, Panels};
use super::scene::{Scene, Style};
use super::session::Session;
use super::tools::Hand;
use super::{Showing, keys, overlay};
use crate::error::Result;
use crate::world::Outcome;

pub(super) struct Workbench {
    pub session: Session,
    pub camera: Camera,
    pub hand: Hand,
    pub panels: Panels,
    pub style: Style,
    pub scene: Scene,
    pub wishes: Wishes,
    generation: Option<u32>,
}

/// What the user has asked of the event loop.
#[derive(Default)]
pub(super) struct Wishes {
    pub screenshot: bool,
    pub recording: bool,
    pub toggle_full_screen: bool,
    pub quit: bool,
}

impl Workbench {
    pub fn new(showing: Showing) -> Result<Self> {
        Ok(Self {
            scene: Scene::new(&showing.world.catalogue)?,
            session: Session::new(showing),
            camera: Camera::new(),
            hand: Hand::default(),
            panels: Panels::default(),
            style: Style::default(),
            wishes: Wishes::default(),
            generation: None,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if self.generation.replace(self.session.generation) != Some(self.session.generation) {
            (self.hand, self.camera.fitted) = (Hand::for_world(self.session.world()), true);
            self.style.highlight.take_if(|&mut (species, _)| !self.session.world().census.of(species).in_cast);
            self.scene.forget();
        }
        keys::obey(ui, self);
        panels::show(ui, self);
        CentralPanel::no_frame().show(ui, |ui| self.show_world(ui));
        panels::float_over(ui, self);
    }

    fn show_world(&mut self, ui: &mut Ui) {
        let view = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(view, Sense::CLICK | Sense::DRAG);
        self.hand.act(ui, &response, &mut self.session, &mut self.camera);

        let (world, blend) = (self.session.world(), self.session.clock.blend());
        let followed =
            self.session.selection.filter(|it| it.follow && !self.hand.is_carrying()).and_then(|it| world.get(it.id));
        if let Some(entity) = followed {
            let pull = 1.0 - (-8.0 * ui.input(|input| input.stable_dt)).exp();
            self.camera.centre = self.camera.centre.lerp(entity.body.came_from.lerp(entity.location(), blend), pull);
        }
        self.camera.frame(view, world.view.ground.bounds());
        self.scene.prepare(world, self.camera, blend, ui.pixels_per_point(), &self.style);
        overlay::draw(&ui.painter_at(view), response.hover_pos(), self);
    }

    /// The title says how things stand, for a task bar or a screen reader.
    pub fn title(&self) -> String {
        let (session, world) = (&self.session, self.session.world());
        let mut parts = vec![format!("antnest: {}", session.scenario.plan.name.replace(char::is_control, " "))];
        parts.extend(session.clock.paused.then(|| format!("paused at tick {}", world.tick().count())));
        parts.extend(session.selection.map(|it| {
            let state = world.get(it.id).map_or("gone", |entity| entity.brain().state());
            format!("{} {} {state}", world.catalogue.species(it.species).name, it.id)
        }));
        parts.extend(panels::flapping_now(world).next().map(|_| "flapping".to_owned()));
        parts.extend(world.outcome().map(|outcome| if outcome == Outcome::Won { "won" } else { "lost" }.to_owned()));
        parts.extend(session.problem.as_ref().map(|_| "error".to_owned()));
        parts.join(", ")
    }
}
