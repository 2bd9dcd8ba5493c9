//! What the mouse does in the world.

use egui::{Key, PointerButton, Pos2, Response, Ui};
use glam::Vec2;

use super::camera::Camera;
use super::level_tools::{Grip, PULL, Placing, cut_walls, snapped};
use super::scene::Drawn;
use super::session::Session;
use super::steering::{Steering, move_camera};
use crate::space::{Id, SpeciesIndex, Wall};
use crate::world::{Action, Placement, World};

/// The radius of the brush and the eraser, in points.
pub(super) const BRUSH: f32 = 18.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Inspect,
    Drop,
    Wall,
    Scent,
    Erase,
    Play,
    Place,
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Inspect, Self::Drop, Self::Wall, Self::Scent, Self::Erase, Self::Play, Self::Place];

    pub fn key(self) -> Key {
        [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7][self as usize]
    }

    pub fn name_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::Inspect => ("Inspect", "Click a creature to see its mind. Drag it to move it."),
            Self::Drop => ("Drop", "Click to drop one. Drag to paint with things such as food."),
            Self::Wall => {
                ("Wall", "Drag to draw a wall. It snaps, unless you hold Shift. With Inspect, drag it or its ends.")
            }
            Self::Scent => ("Scent", "Drag to paint scent."),
            Self::Erase => {
                ("Erase", "Drag to cut doors in walls, and to erase scent and things. Shift takes whole walls.")
            }
            Self::Play => ("Play", "W, A, S and D walk. The mouse aims, a click shoots, and E makes a noise."),
            Self::Place => ("Place", "Place a nest, a gate, a goal or a route. The world starts again."),
        }
    }
}

/// The chosen tool with its settings, and the drag that is under way.
#[derive(Default)]
pub(super) struct Hand {
    pub tool: Tool,
    pub steering: Steering,
    pub species: SpeciesIndex,
    pub scent: usize,
    pub placing: Placing,
    /// Where the wall or the fixture that is being drawn starts.
    pub drawing_from: Option<Vec2>,
    pub grip: Option<Grip>,
    /// Where the pointer is, once it has snapped.
    pub snapped: Vec2,
    carrying: Option<Id>,
    /// Where the brush was last applied in this stroke.
    last_dab: Option<Vec2>,
}

impl Hand {
    pub fn for_world(world: &World) -> Self {
        let species = world
            .species_taking_part()
            .find(|(_, species)| species.is_thing())
            .map(|(index, _)| index)
            .unwrap_or_default();
        Self {
            tool: if world.players().next().is_some() { Tool::Play } else { Tool::Inspect },
            species,
            ..Self::default()
        }
    }

    pub fn is_carrying(&self) -> bool {
        self.carrying.is_some() || self.grip.is_some()
    }

    /// A game that is paused or over has nothing to shoot, so there a click inspects.
    pub fn tool_in_use(&self, session: &Session) -> Tool {
        let is_idle = session.clock.paused || session.world().players().next().is_none();
        if self.tool == Tool::Play && is_idle { Tool::Inspect } else { self.tool }
    }

    pub fn act(&mut self, ui: &Ui, response: &Response, session: &mut Session, camera: &mut Camera) {
        let tool = self.tool_in_use(session);
        let clicked = response.clicked_by(PointerButton::Primary);
        let pressed =
            clicked || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down()));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let origin = ui.input(|input| input.pointer.press_origin()).or(pointer);
        let aim = pointer.filter(|_| tool == Tool::Play).map(|it| camera.to_world(it));
        self.steering.steer(ui, aim, pressed, session);
        let may_drag = tool == Tool::Inspect && !self.is_carrying() && !response.drag_started();
        move_camera(ui, response, may_drag, session, camera);

        if let (Some(pointer), Some(origin)) = (pointer, origin) {
            let at = camera.to_world(pointer).round();
            let brush = (BRUSH / camera.zoom).min(2000.0);
            let shift = ui.input(|input| input.modifiers.shift);
            let reach = PULL / camera.zoom;
            let snap = |session: &Session, point: Vec2, moving: Option<&Wall>| {
                if shift { point.round() } else { snapped(session.world(), point, reach, moving) }
            };
            let under = |session: &Session, point| entity_under(session.world(), *camera, session.drawn(), point);
            let has_started = response.drag_started_by(PointerButton::Primary);
            let is_routing = tool == Tool::Place && self.placing == Placing::Route && clicked && !shift;
            // A click with the route tool adds a point, unless nobody is selected or it is on another entity.
            let chooses_an_entity = is_routing
                && session.selection.is_none_or(|selected| under(session, pointer).is_some_and(|id| id != selected.id));
            match tool {
                Tool::Inspect if clicked => match under(session, pointer) {
                    Some(id) => session.select(id),
                    None => session.selection = None,
                },
                Tool::Inspect if has_started => {
                    self.carrying = under(session, origin);
                    self.grip =
                        Grip::at(session.world(), camera.to_world(origin), reach).filter(|_| self.carrying.is_none());
                }
                Tool::Place if chooses_an_entity => {
                    if let Some(id) = under(session, pointer) {
                        session.select(id);
                    }
                    session.set_following(false);
                }
                Tool::Wall | Tool::Place if has_started || (clicked && tool == Tool::Place) => {
                    self.drawing_from = Some(snap(session, camera.to_world(origin), None));
                }
                Tool::Drop | Tool::Scent | Tool::Erase if pressed => self.dab(at, brush, shift, session),
                _ => {}
            }
            let held = self.grip.as_ref();
            let target = camera.to_world(pointer) + held.map_or(Vec2::ZERO, |it| it.offset);
            self.snapped = snap(session, target, held.map(|it| &it.wall));
            if let Some(id) = self.carrying
                && session.world().get(id).is_some_and(|entity| entity.location() != at)
            {
                session.act(Action::move_to(id, at));
            }
            if !pressed || clicked {
                self.let_go(session, shift);
            }
        }
        if !pressed || clicked {
            self.carrying = None;
            self.drawing_from = None;
            self.grip = None;
            self.last_dab = None;
        }
    }

    fn let_go(&mut self, session: &mut Session, shift: bool) {
        match (self.grip.take(), self.drawing_from) {
            (Some(grip), _) => grip.put_at(self.snapped, session),
            (_, Some(from)) if self.tool == Tool::Place => {
                let clears = shift && from == self.snapped;
                if let Some(fixture) = self.placing.fixture(session, from, self.snapped, clears) {
                    session.place(fixture);
                }
            }
            (_, Some(from)) if from != self.snapped => {
                session.act(Action::add_wall(from, self.snapped, Wall::usual_thickness()))
            }
            _ => {}
        }
    }

    /// Uses the tool at even steps along the stroke, so that a quick hand leaves no gaps.
    fn dab(&mut self, at: Vec2, brush: f32, takes_whole_walls: bool, session: &mut Session) {
        let catalogue = session.world().catalogue().clone();
        let species = catalogue.species.get(self.species.index());
        let scents = catalogue.scents();
        let spacing = match (self.tool, species) {
            (Tool::Drop, Some(species)) if species.is_thing() => (2.0 * f32::from(species.radius)).max(brush),
            (Tool::Drop, _) => f32::INFINITY,
            _ => brush / 2.0,
        };
        while self.last_dab.is_none_or(|last| last.distance(at) >= spacing) {
            let point = self.last_dab.map_or(at, |last| last.move_towards(at, spacing));
            self.last_dab = Some(point);
            match (self.tool, scents.get(self.scent)) {
                (Tool::Drop, _) => {
                    if let Some(species) = species {
                        session.act(Action::add(Placement::of(species.name).at(point.round())));
                    }
                }
                (Tool::Scent, Some(scent)) => session.act(Action::paint(scent.name, point, brush, 40.0)),
                (Tool::Erase, _) => {
                    if !takes_whole_walls {
                        cut_walls(session, point, brush);
                    }
                    session.act(Action::erase(point, brush));
                }
                _ => {}
            }
        }
    }
}

/// The entity that is drawn under a point of the screen. A creature wins over a thing that it stands on.
pub(super) fn entity_under(world: &World, camera: Camera, drawn: Drawn, pointer: Pos2) -> Option<Id> {
    let point = camera.to_world(pointer);
    let near = world.entities_in_any_order().filter_map(|entity| {
        let look = Some(super::scene::look_of(world, entity)).filter(|look| !look.hidden)?;
        let reach = (0.45 * look.size).max(9.0 / camera.zoom);
        let distance = drawn.at(entity).distance(point);
        let handicap = if world.catalogue().species(entity.species).is_thing() { reach / 2.0 } else { 0.0 };
        (distance < reach).then_some((distance + handicap, entity.id()))
    });
    near.min_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))).map(|(_, id)| id)
}
