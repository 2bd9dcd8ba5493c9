//! What the mouse does in the world.

use egui::{Key, PointerButton, Pos2, Response, Ui};
use glam::Vec2;

use super::camera::Camera;
use super::command::{Alter, Play, Tool};
use super::level_tools::{Grip, PULL, Placing, snapped};
use super::scene::Drawn;
use super::session::Session;
use super::steering::{Steering, move_camera};
use crate::space::{Id, SpeciesIndex, Wall};
use crate::world::{Action, Placement, World};

/// The radius of the brush and the eraser, in points.
pub(super) const BRUSH: f32 = 18.0;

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
            Self::Play => ("Play", "Steer the creature that is yours."),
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
    /// A second finger has landed, so the tool does nothing until all have lifted.
    is_pinching: bool,
}

/// What the mouse's first button is doing in this frame.
#[derive(Clone, Copy)]
struct Press {
    pointer: Pos2,
    /// Where the button went down.
    origin: Pos2,
    shift: bool,
    /// Whether a drag has begun in this frame.
    has_started: bool,
    is_down: bool,
    clicked: bool,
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
        let is_idle = session.playback.clock.paused || session.world().players().next().is_none();
        if self.tool == Tool::Play && is_idle { Tool::Inspect } else { self.tool }
    }

    pub fn act(&mut self, ui: &Ui, response: &Response, session: &Session, drawn: Drawn, camera: &mut Camera) {
        let tool = self.tool_in_use(session);
        let is_pinching = self.notice_a_pinch(ui, response, session);
        let clicked = response.clicked_by(PointerButton::Primary);
        let is_down = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let pointer = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !is_pinching);
        let aim = pointer.filter(|_| tool == Tool::Play).map(|it| camera.to_world(it));
        self.steering.steer(ui, aim, clicked || is_down, session);
        let may_drag = tool == Tool::Inspect && !self.is_carrying() && !response.drag_started();
        move_camera(ui, response, may_drag, session, camera);

        if let Some(pointer) = pointer {
            let press = Press {
                pointer,
                origin: ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer),
                shift: ui.input(|input| input.modifiers.shift),
                has_started: response.drag_started_by(PointerButton::Primary),
                is_down,
                clicked,
            };
            self.use_the_tool(tool, press, session, drawn, *camera);
            if !is_down {
                self.let_go(session, press.shift);
            }
        }
        if !is_down || is_pinching {
            self.carrying = None;
            self.drawing_from = None;
            self.grip = None;
            self.last_dab = None;
        }
    }

    /// A pinch begins with one finger, which looks like a drag. What that did is taken back when the second lands.
    fn notice_a_pinch(&mut self, ui: &Ui, response: &Response, session: &Session) -> bool {
        let has_two_fingers = ui.input(|input| input.multi_touch().is_some());
        if has_two_fingers && !self.is_pinching && response.contains_pointer() {
            session.send(Alter::CancelTheGesture);
        }
        let is_touched =
            ui.input(|input| input.any_touches() || input.pointer.any_down() || input.pointer.any_released());
        self.is_pinching = has_two_fingers || (self.is_pinching && is_touched);
        self.is_pinching
    }

    fn use_the_tool(&mut self, tool: Tool, press: Press, session: &Session, drawn: Drawn, camera: Camera) {
        let Press { pointer, origin, shift, has_started, is_down, clicked } = press;
        let world = session.world();
        let at = camera.to_world(pointer).round();
        let reach = PULL / camera.zoom;
        let snap = |point: Vec2, moving| if shift { point.round() } else { snapped(world, point, reach, moving) };
        let under = |point| entity_under(world, camera, drawn, point);
        let is_routing = tool == Tool::Place && self.placing == Placing::Route && clicked && !shift;
        // A click with the route tool adds a point, unless nobody is selected or it is on another entity.
        let is_on_another = |selected: Id| under(pointer).is_some_and(|id| id != selected);
        let chooses_an_entity = is_routing && session.playback.selection.is_none_or(|it| is_on_another(it.id));
        match tool {
            Tool::Inspect if clicked => session.send(Play::Select(under(pointer))),
            Tool::Inspect if has_started => {
                self.carrying = under(origin);
                self.grip = Grip::at(world, camera.to_world(origin), reach).filter(|_| self.carrying.is_none());
            }
            Tool::Place if chooses_an_entity => {
                session.send(Play::Select(under(pointer)));
                session.send(Play::Follow(false));
            }
            Tool::Wall | Tool::Place if has_started || (clicked && tool == Tool::Place) => {
                self.drawing_from = Some(snap(camera.to_world(origin), None));
            }
            Tool::Drop | Tool::Scent | Tool::Erase if is_down || clicked => {
                self.dab(at, (BRUSH / camera.zoom).min(2000.0), shift, session);
            }
            _ => {}
        }
        let held = self.grip.as_ref();
        let target = camera.to_world(pointer) + held.map_or(Vec2::ZERO, |it| it.offset);
        self.snapped = snap(target, held.map(|it| &it.wall));
        if let Some(id) = self.carrying.filter(|&id| world.get(id).is_some_and(|entity| entity.location() != at)) {
            session.send(Alter::Act(Action::move_to(id, at)));
        }
    }

    fn let_go(&mut self, session: &Session, shift: bool) {
        let change = match (self.grip.take(), self.drawing_from) {
            (Some(grip), _) => grip.put_at(self.snapped).map(Alter::Act),
            (_, Some(from)) if self.tool == Tool::Place => {
                let clears = shift && from == self.snapped;
                self.placing.fixture(session, from, self.snapped, clears).map(Alter::Fixture)
            }
            (_, Some(from)) if from != self.snapped => {
                Some(Alter::Act(Action::add_wall(from, self.snapped, Wall::usual_thickness())))
            }
            _ => None,
        };
        if let Some(change) = change {
            session.send(change);
        }
    }

    /// Uses the tool at even steps along the stroke, so that a quick hand leaves no gaps.
    fn dab(&mut self, at: Vec2, brush: f32, takes_whole_walls: bool, session: &Session) {
        let catalogue = session.world().catalogue();
        let species = catalogue.species.get(self.species.index());
        let scents = catalogue.scents();
        let act = |action| session.send(Alter::Act(action));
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
                        act(Action::add(Placement::of(species.name).at(point.round())));
                    }
                }
                (Tool::Scent, Some(scent)) => act(Action::paint(scent.name, point, brush, 40.0)),
                (Tool::Erase, _) => {
                    if !takes_whole_walls {
                        session.send(Alter::CutWalls { centre: point, radius: brush });
                    }
                    act(Action::erase(point, brush));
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
