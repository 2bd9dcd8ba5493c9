//! Keys that are held down: steering a played creature, and moving the camera.

use egui::{Event, InputState, Key, PointerButton, Response, Ui};
use glam::Vec2;

use super::camera::Camera;
use super::command::{Alter, Play};
use super::session::Session;
use crate::space::Controls;
use crate::time::Tick;
use crate::world::{Action, ActionKind};

/// Left, right, up and down, by their places on a QWERTY keyboard.
pub(super) const WALK: [Key; 4] = [Key::A, Key::D, Key::W, Key::S];

#[derive(Default)]
pub(super) struct Steering {
    /// The physical keys that are down. egui tracks only what keys type, which varies with the layout.
    held: Vec<Key>,
    /// The tick in which the trigger was last pressed.
    trigger: Option<Tick>,
}

impl Steering {
    /// Whether a game is being played, or is waiting for its first key.
    pub fn is_wanted(session: &Session) -> bool {
        let playback = &session.playback;
        (!playback.clock.paused || playback.awaits_the_player) && session.world().players().next().is_some()
    }

    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Key { key, physical_key, pressed, .. } => {
                let place = physical_key.unwrap_or(key);
                self.held.retain(|&other| other != place);
                self.held.extend(pressed.then_some(place));
            }
            Event::WindowFocused(false) => self.held.clear(),
            _ => {}
        }
    }

    /// A tap that began and ended within this frame counts too.
    fn is_down(&self, input: &InputState, place: Key) -> bool {
        let is_tap = |event: &Event| matches!(*event, Event::Key { physical_key, pressed: true, .. } if physical_key == Some(place));
        self.held.contains(&place) || input.events.iter().any(is_tap)
    }

    pub fn steer(&mut self, ui: &Ui, aim: Option<Vec2>, pressed: bool, session: &Session) {
        let world = session.world();
        let now = world.tick();
        if !Self::is_wanted(session) {
            return;
        }
        if pressed && aim.is_some() {
            self.trigger = Some(now);
        }
        let walk = way_of(ui, WALK, |input, key| self.is_down(input, key));
        if session.playback.awaits_the_player {
            if walk == Vec2::ZERO {
                return;
            }
            session.send(Play::Resume);
        }
        let controls = Controls { walk, aim: aim.or(world.view().controls.aim), fire: self.trigger == Some(now) };
        // In a replay, only a key or a click takes over; a mouse that merely moves does not.
        let takes_over = !session.run.is_in_the_past() || walk != Vec2::ZERO || controls.fire;
        if controls != world.view().controls && takes_over {
            session.send(Alter::Act(Action(ActionKind::Steer(controls))));
        }
    }
}

fn way_of(ui: &Ui, [left, right, up, down]: [Key; 4], is_down: impl Fn(&InputState, Key) -> bool) -> Vec2 {
    let typing = ui.ctx().text_edit_focused();
    let held = |key| f32::from(!typing && ui.input(|input| is_down(input, key)));
    Vec2::new(held(right) - held(left), held(down) - held(up))
}

pub(super) fn move_camera(ui: &Ui, response: &Response, may_drag: bool, session: &Session, camera: &mut Camera) {
    let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
    let keys = way_of(ui, arrows, |input, key| input.key_down(key) || input.key_pressed(key))
        * ui.input(|input| input.stable_dt.min(0.1));
    let is_dragged = response.dragged() && (may_drag || !response.dragged_by(PointerButton::Primary));
    let fingers = ui.input(InputState::multi_touch).filter(|_| response.contains_pointer());
    let pan = if let Some(fingers) = fingers {
        fingers.translation_delta
    } else if is_dragged {
        response.drag_delta()
    } else {
        egui::vec2(keys.x, keys.y) * -700.0
    };
    if pan != egui::Vec2::ZERO {
        camera.pan(pan);
        session.send(Play::Follow(false));
    }
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
    if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
        camera.zoom_at(fingers.map_or(pointer, |it| it.center_pos), factor);
    }
}
